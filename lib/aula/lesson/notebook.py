"""Any notebook, read once into its cells and tasks. It is read as plain JSON, so that a slightly
damaged one still opens."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from aula.core.cases import NOTEBOOKS, PACKAGE
from aula.core.names import pure
from aula.core.outputs import VERDICT
from aula.core.problem import Problem
from aula.core.reader import to_text
from aula.judge.solution import Solution
from aula.lesson.cell import STARTER, Cell, Json, text_of
from aula.lesson.task import LessonTask

MALFORMED = (ValueError, LookupError, TypeError, AttributeError)  # what reading a file of another kind raises
SOLUTION_TAG = r"(?i)solu|rezolv"  # teachers write it in their own language
MIN_SHARED = 3  # ids and texts, with an edition; a single pasted cell gives two


class Lesson:
    def __init__(self, stored: Json, name: str = "", edition: "Lesson | None" = None) -> None:
        """`name` is given only for the editions that we released, and `edition` for a hand-in that is marked
        against a teacher's own notebook. Raises one of MALFORMED."""
        self.stored, self.cells = stored, list(_cells(stored))
        self.edition = self if name else edition or _edition_of(self.cells)  # which it comes from, if any
        self.name: str = name or (self.edition.name if self.edition else "")
        if not name:
            self._recognise_cells([edition] if edition else editions(), is_own=bool(edition))
        self.tasks = self._find_tasks()

    def _recognise_cells(self, known: Sequence["Lesson"], is_own: bool) -> None:
        """By their ids. Some editors drop ids and tags, so a solution is also known by its title, and a
        task by what it asks."""
        by_id = {cell.id: cell for edition in known for cell in edition.cells if cell.id}
        tasks: dict[Cell | None, LessonTask] = {
            task.cell: task for edition in known for task in edition.tasks
        }
        titles = {cell.first_line for edition in editions() for cell in edition.cells if cell.is_solution}
        for cell in self.cells:
            cell.is_solution |= cell.first_line in titles
            cell.released = by_id.get(cell.id)
            if (
                is_own
                and cell.released in tasks
                and cell.given
                and cell.given.asks != tasks[cell.released].starter.asks
            ):
                cell.released = None  # the teacher has made another task of it since
        found = [cell.released for cell in self.cells]
        lost = [task for task in self.edition.tasks if task.cell not in found] if self.edition else []
        for cell in self.cells:
            alike = [task for task in lost if _asks_the_same(task.starter, cell)]
            if alike and not cell.released and not cell.is_solution:
                task = next((each for each in alike if each.title == cell.heading), alike[0])
                cell.released = task.cell
                lost.remove(task)
            if cell.released and not cell.given:  # the first release recorded no starters
                source = tasks.get(cell.released)
                cell.given = source.starter if source and source.is_handed_out_as_is else None

    def _find_tasks(self) -> list[LessonTask]:
        tasks: list[LessonTask] = []
        is_optional, above = False, None
        for cell in self.cells:
            is_optional |= "optional" in cell.tags or bool(cell.released and "optional" in cell.released.tags)
            if cell.is_task:
                tasks.append(
                    LessonTask(self, cell, is_optional, above if above and above.kind == "raw" else None)
                )
            if not cell.is_solution:
                above = cell
            elif tasks and not tasks[-1].key:
                tasks[-1].key = cell
        return tasks

    @cached_property
    def code(self) -> list[Cell]:
        """The code cells, but for the solutions."""
        return [cell for cell in self.cells if cell.kind == "code" and not cell.is_solution]

    @property
    def title(self) -> str:
        return next((cell.heading for cell in self.cells if cell.heading), "")

    @property
    def language(self) -> str | None:
        """The first that a `%%judge` line asks for."""
        return next((cell.judge.lang for cell in self.code if cell.judge and cell.judge.lang), None)

    @property
    def is_for_aula(self) -> bool:
        """One of our lessons, or a teacher's own with tasks for the judge."""
        loads_us = any(re.search(r"(?m)^%load_ext +aula\b", cell.text) for cell in self.code)
        return bool(self.edition or (loads_us and any(cell.judge for cell in self.code)))

    def mentions(self, problem: str) -> bool:
        """As a task does, or the import of a toolbox."""
        return any(re.search(rf"\b{re.escape(problem)}\b", cell.text) for cell in self.code)

    def solution_for(self, problem: str) -> Solution | None:
        solutions = (task.solution for task in self.tasks if pure(task.problem) == pure(problem))
        return next(filter(None, solutions), None)

    def task_of(self, cell: Cell) -> LessonTask | None:
        """The task of its edition whose own cell this is, or a copy. A cell is never two tasks'."""
        tasks = self.edition.tasks if self.edition and not cell.is_solution else []
        if cell.released:
            return next((task for task in tasks if task.cell is cell.released), None)
        own = {each.released: each for each in self.cells}

        def likeness(task: LessonTask) -> tuple[bool, bool]:
            return cell.judge == task.starter.judge, cell.heading == own.get(task.cell, task.cell).heading

        return max(
            (task for task in tasks if cell.asks and cell.asks == task.starter.asks),
            key=likeness,
            default=None,
        )

    @cached_property
    def _answers(self) -> dict[LessonTask, list[Cell]]:
        found: dict[LessonTask, list[Cell]] = {}
        for cell in self.cells:
            if (cell.released or cell.asks) and (task := self.task_of(cell)):
                found.setdefault(task, []).append(cell)
        return found

    @property
    def has_tasks_of_its_edition(self) -> bool:
        return bool(self._answers)

    def answers(self, task: LessonTask) -> list[Cell]:
        """A task's own cell and then its copies, the latest first, where they have been changed."""
        cells = sorted(self._answers.get(task, []), key=lambda cell: (not cell.released, -cell.number))
        given = task.starter.text.strip() if task.is_handed_out_as_is else None
        return [cell for cell in cells if cell.is_changed and cell.text.strip() != given]


def _cells(stored: Json) -> Iterator[Cell]:
    heading = ""
    for number, each in enumerate(stored["cells"], 1):
        kind, metadata = each.get("cell_type", ""), each.get("metadata", {})
        text = text_of(each.get("source", ""))
        if kind == "markdown":
            prose = re.sub(r"(?s)```.*?```", "", text)
            heading = [heading, *re.findall(r"(?m)^#+ (.+)", prose)][-1]
        tags = tuple(metadata.get("tags", ()))
        given = Cell(text_of(metadata[STARTER])) if STARTER in metadata else None
        is_solution = any(re.match(SOLUTION_TAG, tag) for tag in tags)
        name, verdict = str(each.get("id", "")), metadata.get(VERDICT)
        yield Cell(text, kind, number, name, tags, heading, given, is_solution=is_solution, verdict=verdict)


def _asks_the_same(starter: Cell, cell: Cell) -> bool:
    return cell.judge == starter.judge if starter.judge else bool(cell.asks and cell.asks == starter.asks)


def _edition_of(cells: Sequence[Cell]) -> Lesson | None:
    ids, texts = {cell.id for cell in cells}, {cell.text for cell in cells}

    def shared(edition: Lesson) -> int:
        return sum((cell.id in ids) + (cell.text in texts) for cell in edition.cells)

    best = max(editions(), key=shared)
    return best if shared(best) >= MIN_SHARED else None


def read(content: bytes) -> Lesson:
    """Raises one of MALFORMED."""
    return Lesson(json.loads(to_text(content)))


@cache
def editions() -> list[Lesson]:
    """Each installed lesson, and then each that was released before. An `edition-N.json` keeps the
    code and the headings, by which a notebook from that release is helped and marked."""
    names = {path: path.name.partition(".")[0] for path in sorted(NOTEBOOKS.glob("*.??.ipynb"))}
    names |= {path: path.parent.name for path in sorted(PACKAGE.glob("*/edition-*.json"))}
    return [Lesson(json.loads(path.read_bytes()), name) for path, name in names.items()]


def installed(problem: Problem) -> Lesson:
    return next(each for each in editions() if each.name == problem.name)


def installed_solution(problem: str) -> Solution | None:
    return next(filter(None, (each.solution_for(problem) for each in editions())), None)


def saved() -> Lesson | None:
    """This kernel's notebook as it was last saved, if there is such a file to read."""
    with suppress(OSError, *MALFORMED):
        return read(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())
    return None


opened = cache(saved)  # as it was when the kernel first looked


def current(problem: Problem) -> Lesson:
    """The notebook that is open on this problem. Only Jupyter's server says which file that is."""
    return opened() or installed(problem)
