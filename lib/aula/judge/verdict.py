"""What the judge says about a program."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from aula.core.text import Text

if TYPE_CHECKING:
    from aula.judge.task import Test


class Status(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong-answer"
    COMPILE_ERROR = "compile-error"
    RUNTIME_ERROR = "runtime-error"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    FORBIDDEN = "forbidden"
    NOT_JUDGED = "not-judged"


OVER_LIMIT = (Status.TIME_LIMIT, Status.MEMORY_LIMIT, Status.OUTPUT_LIMIT)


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
class Finding:
    """What is wrong with a program."""

    note: Note
    line: int = 0  # where that is known
    detail: str = ""  # the compiler's or the interpreter's own words, in English


@dataclass(frozen=True)
class Score:
    passed: int
    cases: int
    only_form: bool = False  # stands between the program and full marks
    untried: int = 0  # these count as failed

    @property
    def percent(self) -> int:
        return min(round(100 * self.passed / self.cases), 100 if self.passed == self.cases else 99)


@dataclass(frozen=True)
class Verdict:
    status: Status
    notes: list[Note] = field(default_factory=list)
    mistake: str | None = None
    line: int = 0  # where it stopped, or would not compile
    test: "Test | None" = None  # that it fails
    got: str | None = None
    detail: str = ""
    part: str | None = None  # of the answer, that is wrong
    is_evident: bool = False  # whether the first note gives a cause, rather than the part
    score: Score | None = None
    causes: list[Note] = field(default_factory=list)  # these two come from explaining.py
    lines: tuple[int, ...] = ()


class Refused(Exception):
    """A program that gets its verdict without being run."""

    def __init__(self, status: Status, note: Note, line: int = 0, detail: str = "") -> None:
        super().__init__(status)
        self.verdict = Verdict(status, [note], line=line, detail=detail)
