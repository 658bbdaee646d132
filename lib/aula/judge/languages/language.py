"""What the judge needs from a programming language."""

import re
from abc import ABC, abstractmethod
from pathlib import Path

from aula.core.reader import to_text
from aula.core.text import clip
from aula.judge.process import Limits, ProcessResult
from aula.judge.task import Task
from aula.judge.verdict import Note


class Language(ABC):
    name: str
    suffixes: tuple[str, ...]
    limits = Limits()

    @abstractmethod
    def build(self, task: Task, source: str, folder: Path) -> list[str]:
        """The command that runs the program. Raises Refused if it cannot or may not be run."""

    @abstractmethod
    def crash(self, source: str, result: ProcessResult, folder: Path) -> tuple[Note, int]:
        """Why a run in this folder ended badly, and on which line."""


def last_words(result: ProcessResult) -> tuple[Note, int]:
    stderr = to_text(result.stderr)
    place = re.search(r"^\s+at (?!java)\S+\.java:([0-9]+)", stderr, re.MULTILINE)
    said = re.search(r"(?:Exception in thread \S+|^(?!Picked up)) *(.+)", stderr, re.MULTILINE)
    note = Note("crash.said", message=clip(said[1], 160)) if said else Note("crash.code", code=result.code)
    return note, int(place[1]) if place else 0
