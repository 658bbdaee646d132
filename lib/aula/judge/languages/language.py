"""What the judge needs from a programming language."""

from abc import ABC, abstractmethod
from pathlib import Path

from aula.judge.process import Limits, ProcessResult
from aula.judge.task import Task
from aula.judge.verdict import Finding


class Language(ABC):
    name: str
    suffixes: tuple[str, ...]
    limits = Limits()

    @abstractmethod
    def build(self, task: Task, source: str, folder: Path) -> list[str]:
        """The command that runs the program. Raises Refused if it cannot or may not be run."""

    @abstractmethod
    def crash(self, source: str, result: ProcessResult, folder: Path) -> Finding:
        """Why a run in this folder ended badly."""
