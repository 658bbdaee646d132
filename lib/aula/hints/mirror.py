"""What the hints know of a task's model solution, without the solution itself.

A mirror holds a digest of the outputs of each damaged copy of the solution, and of each typical mistake.
A program with the same outputs behaves like that copy, in whatever language and style it is written.
casting.py makes one.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from aula.core.text import Note
from aula.judge import compare
from aula.judge.syntax import code_only
from aula.judge.task import Task, Test
from aula.judge.verdict import Run, first_wrong_aspect

FILE = "mirror.json"  # in a problem's folder
CONSTRUCTS = ("while", "break", "continue")  # that a beginner may not have met
ENOUGH_TESTS = 10


@dataclass(frozen=True)
class Image:
    """What one wrong behaviour means."""

    key: str  # of its sentence
    slips: str = ""  # the kinds of edit that would undo it, between spaces
    step: str = ""  # the label of the solution's line, if the starter has that label too

    @property
    def notes(self) -> list[Note]:
        return [Note(self.key), Note("hints.step", name=self.step)] if self.step else [Note(self.key)]

    @property
    def is_typical(self) -> bool:
        """Whether its sentence was written for this very task."""
        return not self.key.startswith("mirror.")

    @property
    def mistake(self) -> str | None:
        section, _, name = self.key.partition(".")
        return name if section == "mistakes" else None


@dataclass(frozen=True)
class Mirror:
    """All but `constructs` and the images' meanings are digests."""

    cases: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)  # the answers that the statement shows
    lines: list[str] = field(default_factory=list)  # the solution's
    given: list[str] = field(default_factory=list)  # its lines that the starter has too, as deep
    constructs: Sequence[str] = CONSTRUCTS  # those that it uses
    images: dict[str, Image] = field(default_factory=dict)

    def image_of(self, runs: Sequence[Run]) -> Image | None:
        by_case = {case_digest(run.test): run for run in runs}
        if not self.cases or not by_case.keys() >= set(self.cases):
            return None
        return self.images.get(behaviour([by_case[case] for case in self.cases]))

    def given_lines(self, source: str, language: str) -> set[int]:
        """The numbers of those that stand as in the starter and the solution."""
        own = line_digests(source, language, indented=True)
        return {number for number, each in own.items() if each in self.given}

    def to_bytes(self) -> bytes:
        """An image a line, so that a change can be read."""
        head = asdict(self)
        rows = [json.dumps([key, *image.values()]) for key, image in sorted(head.pop("images").items())]
        return ("[" + ",\n".join([json.dumps(head), *rows]) + "]\n").encode()


def stored(path: Path, task: Task) -> Mirror | None:
    """None if the file is missing or damaged, or was made for other cases or answers."""
    try:
        head, *rows = json.loads(path.read_bytes())
        mirror = Mirror(**head, images={key: Image(*image) for key, *image in rows})
        return mirror if set(mirror.cases) <= set(map(case_digest, task.quick_tests)) else None
    except (OSError, ValueError, TypeError):
        return None


def telling_tests(task: Task) -> list[Test]:
    """Those that every program is run on. Huge values would make some slow, so they are left out."""
    small = [test for test in task.tests if test.is_small]
    return small if len(small) >= ENOUGH_TESTS else [test for test in task.tests if not test.is_long]


def behaviour(runs: Sequence[Run]) -> str:
    """A digest of the first aspect that goes wrong."""
    task, wrong = runs[0].task, [run.wrong_aspects for run in runs]
    if not any(wrong):  # all means the right thing, as in "1 persona"
        return digest([compare.words(run.output) for run in runs])
    first = first_wrong_aspect(runs)

    def said(run: Run) -> object:
        aspects = task.aspects(run.output)
        is_a_pair = len(aspects) == 2  # one of two numbers tells too little, as when they are exchanged
        return run.stopped or task.meaning(run.output if is_a_pair else aspects[first])

    return digest([first, [first in aspects and said(run) for run, aspects in zip(runs, wrong, strict=True)]])


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def case_digest(test: Test) -> str:
    return digest([test.input, compare.lines(test.answer)])


def line_digests(source: str, language: str, indented: bool = False) -> dict[int, str]:
    """Of each line of code, by its number. Spaces and comments make no difference."""
    lines = code_only(source, language, keep_strings=True).split("\n")
    return {
        number: digest([indented and len(line) - len(line.lstrip()), "".join(line.split())])
        for number, line in enumerate(lines, 1)
        if line.strip()
    }
