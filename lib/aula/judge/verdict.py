"""What the judge says about a program."""

from dataclasses import dataclass, field

from aula.core.text import Text
from aula.judge.exam import Values


class Note:
    """One sentence, not yet put into a language or a markup."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def plain(self, text: Text) -> str:
        return text(self.key, **self.values)

    def html(self, text: Text) -> str:
        return text.html(self.key, **self.values)


@dataclass(frozen=True)
class Verdict:
    verdict: str
    notes: list[Note] = field(default_factory=list)
    mistake: str | None = None
    line: int = 0  # of the program, where one is to blame
    values: Values | None = None  # the failing input
    expected: str | None = None
    got: str | None = None


class Refused(Exception):
    """A program that gets its verdict without being run."""

    def __init__(self, verdict: str, note: Note, line: int = 0) -> None:
        super().__init__(verdict)
        self.verdict = Verdict(verdict, [note], line=line)
