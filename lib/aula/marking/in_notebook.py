"""Find a student's own program in a notebook, among the programs that the lesson gave them."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache

from aula.core.cases import lesson_names
from aula.core.text import Note
from aula.judge.function import program_for
from aula.judge.judge_line import without_magic
from aula.judge.languages import PYTHON, written_in
from aula.judge.languages.language import Language
from aula.judge.syntax import syntax_error
from aula.judge.verdict import Refused, not_judged
from aula.lesson.cell import Cell
from aula.lesson.notebook import Lesson, editions
from aula.lesson.task import LessonTask

BORROWED = 0.8  # the share of its lines at which a program is the lesson's, mended
SHORT = 4  # lines; any two programs of this length look alike
MAX_COPIES = 3  # of one task's cell, that are tried
MAX_NAMED = 20  # cells, in one sentence
DEFINED = r"(?m)^\s*def (\w+)"

Found = tuple[str, Language, list[Note]]


def program_of(task: LessonTask, cell: Cell, lesson: Lesson) -> tuple[str, Language]:
    """What is judged of a task's cell. Any language will do, unless the task asks for Java or C++."""
    if line := task.starter.judge:
        language = cell.judge.language if cell.judge and line.language is PYTHON else line.language
        return without_magic(cell.text), language
    check = cell.check or task.starter.check
    if not check or not cell.statements:  # the judge says what is wrong with its syntax
        return cell.python, PYTHON
    # As if the cells had been run in order. One below may have been run first, to define a helper.
    below = [each for each in lesson.code if each.number > cell.number]
    above = [each for each in lesson.code if each.number < cell.number]
    statements = [statement for each in (*below, *above, cell) for statement in each.statements]
    return program_for(check.function, statements), PYTHON


def for_task(task: LessonTask, lesson: Lesson) -> list[Found]:
    return [(*program_of(task, cell, lesson), []) for cell in lesson.answers(task)[:MAX_COPIES]]


def for_main_task(task: LessonTask, lesson: Lesson) -> list[Found]:
    """Of a teacher's own notebook. Where its cell holds no program, one that is no other task's will do."""
    found = for_task(task, lesson)
    if task.starter.judge and not any(cell.is_program for cell in lesson.answers(task)):
        others = [each for each in task.lesson.tasks if each is not task and not each.is_optional]
        with suppress(Refused):
            found += programs(
                task.starter.problem, lesson, [cell for each in others for cell in lesson.answers(each)]
            )
    if not found:
        raise not_judged("marking.no_cell", name=task.problem)
    return found


def programs(problem: str, lesson: Lesson, taken: Collection[Cell] = ()) -> list[Found]:
    """The last `--final` cell with a program in it; else every other candidate. Raises Refused if
    there is none. Cells that are `taken` count for other tasks."""
    if ":" in problem:
        return _pieces(problem, lesson, taken)
    solutions = [cell.lines for cell in lesson.cells if cell.is_solution]
    given = [cell.given.lines for cell in lesson.cells if cell.given]
    if lesson.edition:  # by their text, since some editors drop a cell's id and metadata
        given += [cell.lines for cell in lesson.edition.code if not cell.is_task]
        given += [task.starter.lines for task in lesson.edition.tasks]
    others = _other_tasks() - {problem}
    code = [
        cell for cell in lesson.cells if _is_code(cell) and _task_of(cell) not in others and cell not in taken
    ]
    written = [cell for cell in code if cell.lines and cell.lines not in given and not _is_example(cell)]
    names = _names_for(problem, {cell.problem for cell in lesson.cells} - others)
    own = [cell for cell in written if cell.problem in names and cell.lines not in solutions]

    finals = [cell for cell in lesson.cells if cell.judge and cell.judge.final and cell.problem in names]
    if last := next((cell for cell in reversed(finals) if cell in own and cell.is_program), None):
        notes = [Note("marking.cell", cell=last.number)] if len(finals) > 1 else []
        if _is_borrowed(last, given) and not _is_set_for(problem, last):
            notes.append(Note("marking.borrowed"))
        return [_found(last, code, notes)]

    fresh = [cell for cell in own if _is_set_for(problem, cell) or not _is_borrowed(cell, given)]
    whole = [cell for cell in fresh if cell.magic or cell.is_program]
    found = [_found(cell, code, [Note("marking.cell", cell=cell.number)]) for cell in whole]
    found += {each[0]: each for each in map(_joined, _stretches(fresh))}.values()
    if found:
        return found
    written = [cell for cell in written if cell.problem in names or not _is_set_for(cell.problem, cell)]
    for key, cells in (
        ("marking.other_problem", [cell for cell in written if cell.problem not in names]),
        ("marking.only_given", [cell for cell in written if cell.is_program]),
        ("marking.only_pieces", written),
    ):
        if cells:
            raise not_judged(key, cells=_numbers(cells))
    raise not_judged("marking.no_cell", name=problem)


def _pieces(problem: str, lesson: Lesson, taken: Collection[Cell]) -> list[Found]:
    """Only the cells that were set or written for this piece of a lesson count for it."""
    cells = [
        cell for cell in lesson.cells if _task_of(cell) == problem and _is_code(cell) and cell.is_changed
    ]
    if not (cells := [cell for cell in cells if cell not in taken]):
        raise not_judged("marking.no_cell", name=problem)
    return [_found(cell, lesson.code, [Note("marking.cell", cell=cell.number)]) for cell in cells]


def _is_code(cell: Cell) -> bool:
    """One stray key turns a code cell into text."""
    is_stray = cell.kind != "code" and (cell.judge or (cell.is_program and not syntax_error(cell.text)))
    return bool(cell.kind == "code" or is_stray) and not cell.is_solution


def _task_of(cell: Cell) -> str:
    """Its problem; or, if its `%%judge` line is damaged, the one that it was handed out with."""
    return cell.problem or (cell.given.problem if cell.given else "")


def _is_example(cell: Cell) -> bool:
    """One that the lesson only asks to run, perhaps with other numbers in it."""
    return bool(cell.released and not cell.released.is_task and not cell.is_program)


def _is_set_for(problem: str, cell: Cell) -> bool:
    """Whether it is a teacher's own task for this problem, whose gaps or puzzle are the whole work."""
    return problem not in lesson_names() and bool(cell.given and cell.given.problem == problem)


def _is_borrowed(cell: Cell, given: Sequence[list[str]]) -> bool:
    """Whether it is nearly a program that was given. In a task's own cell, other names change nothing."""

    def shapes(lines: list[str]) -> list[str]:
        return [re.sub(r"\w+", "x", line) for line in lines]

    pairs = [(cell.lines, each) for each in given]
    if cell.given:
        pairs.append((shapes(cell.lines), shapes(cell.given.lines)))
    is_alike = any(sum(line in theirs for line in own) >= BORROWED * len(own) for own, theirs in pairs)
    return is_alike and len(cell.lines) > SHORT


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
    Trials may lie before and after a program, so a few starts and ends are tried."""
    cells = [cell for cell in cells if not syntax_error(cell.python) and "google.colab" not in cell.text]
    cells = [cell for cell in cells if cell.judge or "exercise" not in cell.tags]
    starts = [i for i, cell in enumerate(cells) if cell.reads][:2]
    ends = [i for i, cell in enumerate(cells) if cell.writes][-3:]
    for start, end in [*((start, end) for start in starts for end in ends if start <= end), (0, len(cells))]:
        above = [cell for cell in cells[:start] if re.search(rf"{DEFINED}|^(import|from) ", cell.text)]
        stretch = above + cells[start : end + 1]
        if len(stretch) > 1 and any(cell.reads for cell in stretch) and any(cell.writes for cell in stretch):
            yield stretch


def _joined(cells: Sequence[Cell]) -> Found:
    return "\n".join(cell.python for cell in cells), PYTHON, [Note("marking.cells", cells=_numbers(cells))]


def _numbers(cells: Sequence[Cell]) -> str:
    numbers = ", ".join(str(cell.number) for cell in cells[:MAX_NAMED])
    return f"{numbers}…" if len(cells) > MAX_NAMED else numbers


@cache
def _other_tasks() -> set[str]:
    """The names of the pieces and folders that the lessons set beside their problems."""
    return {task.starter.problem for edition in editions() for task in edition.tasks} - {"", *lesson_names()}
