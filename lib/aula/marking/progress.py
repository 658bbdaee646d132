"""Which of a lesson's tasks a notebook solves. Its code is judged; its stored outputs are never read."""

from dataclasses import dataclass

from aula.core.cases import HOME
from aula.judge.folder import FolderTask
from aula.judge.function import program_for
from aula.judge.judge_line import without_magic
from aula.judge.judging import judge
from aula.judge.task import SolvedTask
from aula.judge.verdict import Status
from aula.lesson.cell import Cell
from aula.lesson.notebook import Lesson
from aula.lesson.task import LessonTask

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
    if not attempts:
        return ""
    core = [each for each in attempts if not each.is_optional]
    extra = solved(attempts) - solved(core)
    return f"{solved(core)}/{len(core)} +{extra}" if extra else f"{solved(core)}/{len(core)}"


def solved(attempts: list[Attempt]) -> int:
    return sum(each.status == Status.ACCEPTED for each in attempts)


def attempts_in(lesson: Lesson, whole: SolvedTask, final: Status) -> list[Attempt]:
    """At each task of the edition that the notebook comes from; none if that is another problem's.
    `final` is the whole program's verdict, which has been found and judged already."""
    if not lesson.edition or lesson.name != whole.name:
        return []
    attempts = []
    for task in lesson.edition.tasks:
        if task.is_final:
            attempts.append(Attempt(task.title, task.is_optional, final))
        elif task.problem:
            tried = [_status(lesson, whole, task, cell) for cell in lesson.answers(task)[-MAX_COPIES:]]
            best = min(tried, key=_rank, default=Status.NOT_JUDGED)
            attempts.append(Attempt(task.title, task.is_optional, best))
    return attempts


def _status(lesson: Lesson, whole: SolvedTask, task: LessonTask, cell: Cell) -> Status:
    if line := task.starter.judge:
        problem = whole.named(task.problem) or FolderTask("", HOME / task.problem, whole.problem.text)
        return judge(problem, without_magic(cell.text), line.language).status
    check = cell.check or task.starter.check
    if not check or not cell.statements:
        return Status.COMPILE_ERROR
    # As if the cells had been run in order. One below may have been run first, to define a helper.
    below = [each for each in lesson.code if each.number > cell.number]
    above = [each for each in lesson.code if each.number <= cell.number]
    statements = [statement for each in below + above for statement in each.statements]
    challenge = next(each for each in whole.challenges if each.name == task.problem)
    return judge(challenge, program_for(check.function, statements)).status


def _rank(status: Status) -> tuple[bool, bool]:
    """The best first: accepted, then any other verdict, then none."""
    return status != Status.ACCEPTED, status == Status.NOT_JUDGED
