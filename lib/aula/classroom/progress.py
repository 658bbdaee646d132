"""Which of a lesson's tasks a notebook solves. Its code is judged; its stored outputs are never read."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aula.classroom.cells import without_magic
from aula.classroom.handout import is_solution, lesson_cells, starter_of
from aula.classroom.judge_line import JudgeLine
from aula.core import notebook
from aula.core.cases import HOME
from aula.core.notebook import Json, source, tagged
from aula.judge.folder import FolderTask
from aula.judge.judging import judge
from aula.judge.task import SolvedTask
from aula.judge.verdict import Status

if TYPE_CHECKING:
    from aula.ui.exercise import Exercise

CHECK = r'(?m)^\w+\.\w+\("([^"]+)", *(\w+)\)'  # as in `taller.comprova("ordenada", f)`
MAX_COPIES = 3  # of one task's cell, that are tried


@dataclass(frozen=True)
class Attempt:
    title: str  # the task's heading in the lesson
    is_optional: bool
    status: Status  # NOT_JUDGED if it was left untouched

    @property
    def sign(self) -> str:
        return {Status.ACCEPTED: "✓", Status.NOT_JUDGED: "–"}.get(self.status, "✗")


def tally(attempts: list[Attempt]) -> str:
    """`7/9 +1`: seven of the nine core tasks, and an optional one."""
    core = [each for each in attempts if not each.is_optional]
    extra = solved(attempts) - solved(core)
    return f"{solved(core)}/{len(core)}" + f" +{extra}" * bool(extra) if attempts else ""


def solved(attempts: list[Attempt]) -> int:
    return sum(each.status == Status.ACCEPTED for each in attempts)


@dataclass(frozen=True)
class Lesson:
    task: SolvedTask
    exercises: Callable[[], Mapping[str, "Exercise"]]  # slow to import, and seldom needed

    def attempts(self, cells: list[Json], final: Status) -> list[Attempt]:
        """Empty for another notebook. The whole program has been found and judged already."""
        edition = notebook.edition_of(cells)
        if not notebook.is_lesson(self.task.problem, edition):
            return []
        own = [cell for cell in cells if not is_solution(cell)]
        attempts, is_optional = [], False
        for title, given in notebook.with_headings(edition):
            is_optional |= tagged(given, "optional")
            line, check = JudgeLine.of_cell(_starter(given)), re.search(CHECK, _starter(given))
            if tagged(given, "exercise") and (line or check):
                tried = [final] if line and line.final else self._statuses(given, own)
                attempts.append(Attempt(title, is_optional, min(tried, key=_rank, default=Status.NOT_JUDGED)))
        return attempts

    def _statuses(self, given: Json, cells: list[Json]) -> Iterator[Status]:
        line = JudgeLine.of_cell(_starter(given))
        for cell in _answers(given, cells)[-MAX_COPIES:]:
            if line:
                task = self.task.named(line.problem) or FolderTask(
                    "", HOME / line.problem, self.task.problem.text
                )
                yield judge(task, without_magic(source(cell)), line.language).status
            else:
                yield self._function(given, cell, cells[: cells.index(cell)])

    def _function(self, given: Json, cell: Json, above: list[Json]) -> Status:
        name, function = re.findall(CHECK, _starter(given))[0]
        function = dict(re.findall(CHECK, source(cell))).get(name, function)
        helpers = [s for each in above for s in notebook.statements(each) if isinstance(s, ast.FunctionDef)]
        own = [each for each in notebook.statements(cell) if not isinstance(each, ast.Expr)]
        return self.exercises()[name].judged(helpers, own, function) if own else Status.COMPILE_ERROR


def _answers(given: Json, cells: list[Json]) -> list[Json]:
    """The task's own cell and any copies of it, where they have been changed."""

    def asks(cell: Json) -> object:
        line = JudgeLine.of_cell(source(cell))
        return (
            (line.problem, line.language) if line else [name for name, _ in re.findall(CHECK, source(cell))]
        )

    return [
        cell
        for cell in cells
        if cell.get("id") == given["id"]
        or (cell.get("id") not in lesson_cells() and asks(cell) == asks(given))
        if source(cell).strip() not in (_starter(given).strip(), (starter_of(cell) or "").strip())
    ]


def _starter(cell: Json) -> str:
    """An installed lesson may have been rehearsed in."""
    return starter_of(cell) or source(cell)


def _rank(status: Status) -> tuple[bool, bool]:
    return status != Status.ACCEPTED, status == Status.NOT_JUDGED
