"""One task of a lesson: what it asks, what a student starts from, and its model solution."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from random import Random
from typing import TYPE_CHECKING

from aula.core.text import Note
from aula.judge.judge_line import LIKE_THE_MAGIC, without_magic
from aula.judge.languages import PYTHON
from aula.judge.solution import Solution
from aula.lesson.cell import Cell

if TYPE_CHECKING:
    from aula.lesson.notebook import Lesson

OPENING = re.compile(rf"{LIKE_THE_MAGIC}|\s*(#(?!\s*include)|//|$)")  # the lines above a program's code


@dataclass(eq=False)
class LessonTask:
    lesson: "Lesson"
    cell: Cell
    is_optional: bool
    raw: Cell | None  # just above it
    key: Cell | None = None  # the first solution cell after it

    @property
    def title(self) -> str:
        return self.cell.heading

    @cached_property
    def starter(self) -> Cell:
        """A teacher types answers into a task while rehearsing, so its own text is never the starter."""
        cell, given = self.cell, self.cell.given
        if self.raw:
            lacks_line = cell.magic and not self.raw.judge
            return Cell(f"{cell.magic}\n{self.raw.text}" if lacks_line else self.raw.text)
        is_retargeted = given and given.judge and cell.judge and given.judge.problem != cell.judge.problem
        if given and not is_retargeted:
            return given
        if cell.judge and cell.judge.puzzle:
            return Cell(scrambled(cell.text))
        opening = "".join(takewhile(OPENING.match, cell.text.splitlines(keepends=True)))
        return Cell(f"{opening}\n\n{cell.check.call}" if cell.check else opening)

    @property
    def is_handed_out_as_is(self) -> bool:
        """A teacher's own puzzle may be scrambled further."""
        return self.starter is self.cell.given or not (self.starter.judge and self.starter.judge.puzzle)

    @property
    def problem(self) -> str:
        """The name on its `%%judge` line, or its challenge's; empty if nothing checks it."""
        judge, check = self.starter.judge, self.starter.check
        if judge:
            return judge.problem
        return check.challenge if check else ""

    @property
    def is_final(self) -> bool:
        line = self.cell.judge or self.starter.judge
        return bool(line and line.final)

    @property
    def points(self) -> float | None:
        """Those that its line or its raw cell's asks for. A starter in the metadata is older than either."""
        lines = [self.cell.judge, self.raw.judge if self.raw else None]
        return next((line.points for line in lines if line and line.points is not None), None)

    @property
    def solution(self) -> Solution | None:
        found, starter = self._key_as_program(), without_magic(self.starter.text)
        if (
            self.starter.judge and self.starter.judge.puzzle
        ):  # its pieces have no place yet: only their labels count
            given, _, pieces = starter.strip().partition("\n\n")
            starter = "\n".join([given, *re.findall(r"#.*", pieces)])
        return replace(found, starter=starter) if found else None

    def _key_as_program(self) -> Solution | None:
        """Its key, if that is a program for this task. A key that would need a compiler is a listing
        in a text cell."""
        key, judge = self.key, self.starter.judge
        if not key or not self.problem:
            return None
        place, language = Note("solution.cell", cell=key.number), judge.language if judge else PYTHON
        if key.kind == "markdown":
            listing = re.search(rf"(?s)```{language.name}\n(.*?)```", key.text)
            return Solution(listing[1], language, place) if listing and Cell(listing[1]).is_program else None
        if key.judge:
            is_for_it = key.problem == self.starter.problem
            return Solution(without_magic(key.text), key.judge.language, place) if is_for_it else None
        is_for_it = key.is_program if judge else key.asks == self.problem
        return Solution(key.text, language, place) if is_for_it else None


def scrambled(puzzle: str, seed: int = 0) -> str:
    """A puzzle with its pieces unindented, none set aside, and in an order that does not depend on the
    one that they had. The lines down to the first blank one are given, as in front/puzzle.js."""
    lines = puzzle.rstrip().split("\n")
    magic = next((i for i, line in enumerate(lines) if line.lstrip().startswith("%%")), -1)
    first = next((i for i, line in enumerate(lines) if i > magic and not line.strip()), magic) + 1
    pieces = sorted(line.strip().removeprefix("#").strip() for line in lines[first:] if line.strip("# \t"))
    Random(seed).shuffle(pieces)
    return "\n".join(lines[:first] + pieces)
