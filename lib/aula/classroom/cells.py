"""Find a student's own program in a notebook, among the programs that the lesson gave them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property

from aula.classroom.files import pure
from aula.classroom.handout import READS, WRITES, is_program, is_solution, lesson_cells, starter_of
from aula.classroom.judge_line import LIKE_THE_MAGIC, JudgeLine
from aula.core.cases import lesson_names
from aula.core.notebook import Json, edition_of, source, tagged
from aula.judge.languages import PYTHON, written_in
from aula.judge.languages.language import Language
from aula.judge.languages.python_errors import syntax_error
from aula.judge.verdict import Note, Refused, Status

BORROWED = 0.8  # the share of its lines at which a program is the lesson's, mended
DEFINED = r"(?m)^\s*def (\w+)"

Found = tuple[str, Language, list[Note]]


def without_magic(text: str) -> str:
    """Every line stays in its place."""
    return re.sub(LIKE_THE_MAGIC, "", text, count=1)


def code_lines(text: str) -> list[str]:
    """Without comments, magics and spacing."""
    lines = (re.sub(r"#(?!\s*include).*|^\s*(//|%|!).*|\s", "", line) for line in text.split("\n"))
    return list(filter(None, lines))


@dataclass(eq=False)
class Cell:
    number: int  # from 1, as JupyterLab's status bar counts
    stored: Json

    @cached_property
    def text(self) -> str:
        return source(self.stored)

    @cached_property
    def lines(self) -> list[str]:
        return code_lines(self.text)

    @cached_property
    def judge(self) -> JudgeLine | None:
        return JudgeLine.of_cell(self.text)

    @property
    def problem(self) -> str:
        return pure(self.judge.problem).name if self.judge else ""

    @property
    def task(self) -> str:
        """Its problem; or, if its `%%judge` line is damaged, the one that the lesson gave it."""
        return self.problem or Cell(self.number, {"source": starter_of(self.stored) or ""}).problem

    @property
    def is_code(self) -> bool:
        """One key turns a code cell into text."""
        is_stray = self.judge or (is_program(self.text) and not syntax_error(self.text))
        return self.stored["cell_type"] == "code" or bool(is_stray)

    @property
    def is_lessons(self) -> bool:
        """One that the lesson only asks to run, perhaps with other numbers in it."""
        own = lesson_cells().get(self.stored.get("id", ""))
        return bool(own and not tagged(own, "exercise") and not is_program(self.text))

    def is_borrowed(self, given: Sequence[list[str]]) -> bool:
        """In an exercise's own cell, other names for the variables change nothing."""

        def shapes(lines: list[str]) -> list[str]:
            return [re.sub(r"\w+", "x", line) for line in lines]

        pairs = [(self.lines, each) for each in given]
        pairs.append((shapes(self.lines), shapes(code_lines(starter_of(self.stored) or ""))))
        is_alike = any(sum(line in theirs for line in own) >= BORROWED * len(own) for own, theirs in pairs)
        return is_alike and len(self.lines) > 4


def programs(problem: str, stored: Sequence[Json]) -> list[Found]:
    """The last `--final` cell with a program in it; else every other candidate. Raises Refused if
    there is none."""
    every = [Cell(number, cell) for number, cell in enumerate(stored, 1)]
    solutions = [cell.lines for cell in every if is_solution(cell.stored)]
    given = [*_lessons_code(stored), *(code_lines(starter_of(cell) or "") for cell in stored)]
    others = _lessons_tasks() - {problem}
    code = [
        cell for cell in every if cell.is_code and not is_solution(cell.stored) and cell.task not in others
    ]
    written = [cell for cell in code if cell.lines not in ([], *given) and not cell.is_lessons]
    names = _names_for(problem, {cell.problem for cell in every} - others)
    own = [cell for cell in written if cell.problem in names and cell.lines not in solutions]
    finals = [cell for cell in every if cell.judge and cell.judge.final and cell.problem in names]
    if last := next((cell for cell in reversed(finals) if cell in own and is_program(cell.text)), None):
        notes = [Note("marking.cell", cell=last.number)] * (len(finals) > 1)
        return [_found(last, code, notes + [Note("marking.borrowed")] * last.is_borrowed(given))]
    fresh = [cell for cell in own if not cell.is_borrowed(given)]
    whole = [cell for cell in fresh if re.search(LIKE_THE_MAGIC, cell.text) or is_program(cell.text)]
    found = [_found(cell, code, [Note("marking.cell", cell=cell.number)]) for cell in whole]
    found += {each[0]: each for each in map(_joined, _stretches(fresh))}.values()
    if found:
        return found
    for key, cells in (
        ("marking.other_problem", [cell for cell in written if cell.problem not in names]),
        ("marking.only_given", [cell for cell in written if is_program(cell.text)]),
        ("marking.only_pieces", written),
    ):
        if cells:
            raise Refused(Status.NOT_JUDGED, Note(key, cells=_numbers(cells)))
    raise Refused(Status.NOT_JUDGED, Note("marking.no_cell", name=problem))


def _names_for(problem: str, named: set[str]) -> set[str]:
    """The problem's name or a mistyped one. If no cell has it, the teacher may have renamed the folder."""
    others = named - lesson_names()
    return {"", problem, *(get_close_matches(problem, others, cutoff=0.7) if problem in named else others)}


def _found(cell: Cell, code: Sequence[Cell], notes: list[Note]) -> Found:
    called = set(re.findall(r"(?<![\w.])(\w+)\(", cell.text)) - set(re.findall(DEFINED, cell.text))
    away = [(name, each) for each in code for name in re.findall(DEFINED, each.text) if name in called]
    asked = cell.judge.language if cell.judge else PYTHON
    language = asked if cell.judge and cell.judge.final else written_in(cell.text) or asked
    if away and language is PYTHON:
        notes = [*notes, Note("marking.other_cell", name=away[0][0], cell=away[0][1].number)]
    return without_magic(cell.text), language, notes


def _stretches(cells: Sequence[Cell]) -> Iterator[list[Cell]]:
    """From a cell that reads to one that writes, with the definitions above; and then all the cells.
    Trials may lie before and after a program."""
    cells = [cell for cell in cells if not syntax_error(_python(cell)) and "google.colab" not in cell.text]
    cells = [cell for cell in cells if cell.judge or not tagged(cell.stored, "exercise")]
    starts = [i for i, cell in enumerate(cells) if re.search(READS, cell.text)][:2]
    ends = [i for i, cell in enumerate(cells) if re.search(WRITES, cell.text)][-3:]
    for start, end in [*((start, end) for start in starts for end in ends if start <= end), (0, len(cells))]:
        above = [cell for cell in cells[:start] if re.search(rf"{DEFINED}|^(import|from) ", cell.text)]
        stretch = above + cells[start : end + 1]
        if len(stretch) > 1 and is_program("".join(cell.text for cell in stretch)):
            yield stretch


def _joined(cells: Sequence[Cell]) -> Found:
    return "\n".join(map(_python, cells)), PYTHON, [Note("marking.cells", cells=_numbers(cells))]


def _python(cell: Cell) -> str:
    return re.sub(r"(?m)^[%!].*", "", cell.text)


def _numbers(cells: Sequence[Cell]) -> str:
    return ", ".join(str(cell.number) for cell in cells[:20]) + "…" * (len(cells) > 20)


@cache
def _lessons_tasks() -> set[str]:
    """The names of the subtasks and folders that the lessons set beside their problems."""
    return {Cell(0, cell).problem for cell in lesson_cells().values()} - {"", *lesson_names()}


def _lessons_code(stored: Sequence[Json]) -> list[list[str]]:
    """By its text, since some editors drop a cell's id and tags."""
    cells = [cell for cell in edition_of(stored) if cell["cell_type"] == "code" and not is_solution(cell)]
    return [code_lines(starter_of(cell) or source(cell)) for cell in cells]
