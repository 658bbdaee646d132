"""Find a student's own program in a notebook, among the programs that the lesson gave them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

from aula.classroom.handout import is_program, lesson_cells, starter_of
from aula.classroom.judge_line import JudgeLine, magic_first
from aula.core.cases import lesson_names
from aula.core.notebook import Json, first_line, source, tagged
from aula.judge.languages import PYTHON, written_in
from aula.judge.languages.language import Language
from aula.judge.verdict import Note, Refused, Status

LIKE_THE_MAGIC = r"(?im)^[ \t]*%+ *judge\b.*"
BORROWED = 0.8  # the share of its lines at which a program is the lesson's, mended

Found = tuple[str, Language, list[Note]]


def without_magic(text: str) -> str:
    """Every line stays in its place."""
    return re.sub(LIKE_THE_MAGIC, "", text, count=1)


def code_lines(text: str) -> list[str]:
    """Without comments, magics and spacing."""
    lines = (re.sub(r"#(?!\s*include).*|^\s*(//|%).*|\s", "", line) for line in text.split("\n"))
    return list(filter(None, lines))


@dataclass(frozen=True)
class Cell:
    number: int  # from 1, as JupyterLab's status bar counts
    text: str
    is_code: bool

    @property
    def line(self) -> JudgeLine | None:
        return JudgeLine.parse("".join(magic_first(self.text.splitlines(keepends=True))[:1]))

    @property
    def problem(self) -> str:
        return PurePosixPath(self.line.problem.replace("\\", "/")).name if self.line else ""

    def found(self, *notes: Note) -> Found:
        language = self.line.language if self.line and self.line.final else written_in(self.text)
        language = language or (self.line.language if self.line else PYTHON)
        return without_magic(self.text), language, list(notes)


def programs(problem: str, cells: Sequence[Json]) -> list[Found]:
    """The last `--final` cell with work in it; else every other candidate. Raises Refused if there
    is none."""
    solutions = [code_lines(source(cell)) for cell in cells if _is_solution(cell)]
    given = [code_lines(text) for cell in cells if (text := starter_of(cell) or _lessons_own(cell))]
    every = [Cell(n, source(cell), cell["cell_type"] == "code") for n, cell in enumerate(cells, 1)]
    # A mistyped name will do, unless it is a lesson's, or some cell has the right one.
    names = {"", problem} | ({cell.problem for cell in every} - lesson_names())
    names = {"", problem} if any(cell.problem == problem for cell in every) else names
    written = [
        cell
        for cell in every
        if (cell.is_code or cell.line)
        and cell.problem in names
        and not _is_solution(cells[cell.number - 1])
        and code_lines(cell.text) not in ([], *given)
    ]
    own = [cell for cell in written if code_lines(cell.text) not in solutions]
    finals = [cell for cell in every if cell.line and cell.line.final and cell.problem in names]

    def is_borrowed(cell: Cell) -> bool:
        lines = code_lines(cell.text)
        return any(sum(line in each for line in lines) >= BORROWED * len(lines) for each in given)

    if last := next((cell for cell in reversed(finals) if cell in own), None):
        notes = [Note("marking.cell", cell=last.number)] if len(finals) > 1 else []
        return [last.found(*notes, *[Note("marking.borrowed")] * is_borrowed(last))]
    fresh = [cell for cell in own if not is_borrowed(cell)]
    whole = [cell for cell in fresh if re.search(LIKE_THE_MAGIC, cell.text) or is_program(cell.text)]
    found = [cell.found(Note("marking.cell", cell=cell.number)) for cell in whole]
    plain = [cell for cell in fresh if not cell.line and not tagged(cells[cell.number - 1], "exercise")]
    if len(plain) > 1 and is_program(text := "\n".join(cell.text for cell in plain)):
        found.append((text, PYTHON, [Note("marking.cells", cells=_numbers(plain))]))
    if found:
        return found
    if lent := [cell for cell in written if cell not in fresh and is_program(cell.text)]:
        raise Refused(Status.NOT_JUDGED, Note("marking.only_given", cells=_numbers(lent)))
    if written:
        raise Refused(Status.NOT_JUDGED, Note("marking.only_pieces", cells=_numbers(written)))
    raise Refused(Status.NOT_JUDGED, Note("marking.no_cell", name=problem))


def _numbers(cells: Sequence[Cell]) -> str:
    return ", ".join(str(cell.number) for cell in cells[:20]) + "…" * (len(cells) > 20)


def _lessons_own(cell: Json) -> str:
    own = lesson_cells().get(cell.get("id", ""))
    return source(own) if own and own["cell_type"] == "code" and not tagged(own, "solution") else ""


def _is_solution(cell: Json) -> bool:
    """Some editors drop a cell's tags."""
    return tagged(cell, "solution") or first_line(cell) in _solution_titles()


@cache
def _solution_titles() -> set[str]:
    return {first_line(cell) for cell in lesson_cells().values() if tagged(cell, "solution")}
