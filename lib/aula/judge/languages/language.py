"""What the judge needs from a programming language."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from aula.core.text import Note, clip
from aula.judge.process import Limits
from aula.judge.task import Task
from aula.judge.verdict import Complaint, Refused, Status


@dataclass(frozen=True)
class Variant:
    """A program, with or without edits, as judge/batch.py runs it."""

    command: tuple[str, ...]
    argument: str = ""


@dataclass(frozen=True)
class Built:
    command: list[str]  # for one run
    in_batch: Variant


class Language(ABC):
    name: str
    title: str
    suffixes: tuple[str, ...]
    telltale: str  # a pattern that only this language's programs have
    limits = Limits()

    @abstractmethod
    def build(self, task: Task, source: str, folder: Path) -> Built:
        """Raises Refused if the program cannot or may not be run."""

    def is_sound(self) -> bool:
        """Whether its tools work. If not, the next build takes others, or is refused."""
        return True


def compile_error(complaint: Complaint, detail: str = "") -> Refused:
    note = Note("compile.said", message=clip(complaint.said.partition("\n")[0], 200))
    return Refused(Status.COMPILE_ERROR, note, complaint.line, detail or own_words(complaint.said), complaint)


def own_words(said: str) -> str:
    """A tool's text, short enough to show."""
    return "\n".join(clip(line.expandtabs(1).rstrip(), 200) for line in said.split("\n")[:5])
