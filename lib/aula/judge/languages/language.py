"""What the judge needs from a programming language."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from aula.judge.edits.code import Code
from aula.judge.edits.edit import Edit
from aula.judge.process import Limits, ProcessResult
from aula.judge.task import Task
from aula.judge.verdict import Finding

Edits = tuple[Edit, ...]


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
    grammar: object  # tree-sitter's
    telltale: str  # a pattern that only this language's programs have
    limits = Limits()
    search_seconds = 20  # after which the search for a faulty line gives up

    @abstractmethod
    def build(self, task: Task, source: str, folder: Path) -> Built:
        """Raises Refused if the program cannot or may not be run."""

    @abstractmethod
    def build_variants(self, code: Code, wanted: Sequence[Edits], folder: Path) -> dict[Edits, Variant]:
        """Those of the edited programs that can be built."""

    @abstractmethod
    def crash(self, source: str, result: ProcessResult, folder: Path) -> Finding:
        """Why a run in this folder ended badly."""

    def is_sound(self) -> bool:
        """Whether its tools work. If not, the next build takes others, or is refused."""
        return True

    def trap(self, code: Code) -> Finding | None:
        """Something that compiles, and yet may stop a program in any way."""
        return None

    def parse(self, source: str) -> Code:
        return Code(source, self.grammar)
