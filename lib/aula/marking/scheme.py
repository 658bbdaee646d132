"""What a class is marked on: which tasks, and what each is worth."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from aula.core.text import Text
from aula.judge.task import Task
from aula.lesson.notebook import Lesson
from aula.lesson.task import LessonTask
from aula.ui.report import Draw

MAIN_POINTS = 3


@dataclass(frozen=True, eq=False)
class Item:
    """One task that is marked."""

    task: Task
    text: Text  # its problem's messages
    title: str
    draw: Draw = None
    points: float = 1
    source: LessonTask | None = None  # in the teacher's notebook

    @property
    def is_optional(self) -> bool:
        return bool(self.source and self.source.is_optional)


@dataclass(frozen=True, eq=False)
class Scheme:
    items: Sequence[Item]
    main: Item  # the one whose verdict is the student's
    edition: Lesson | None = None  # the notebook that sets them, if one does

    @property
    def points(self) -> float:
        return sum(item.points for item in self.items)


@dataclass(frozen=True)
class Assignment:
    title: str
    text: Text
    scheme: Scheme
    released: Sequence[Scheme] = ()  # for the hand-ins that come from one of our editions

    def scheme_for(self, lesson: Lesson) -> Scheme | None:
        """None for a notebook that is not this assignment's lesson."""
        if self.scheme.edition:
            return self.scheme if lesson.has_tasks_of_its_edition else None
        return next((each for each in self.released if each.edition is lesson.edition), None)


def scheme_of(lesson: Lesson, text: Text, item_for: Callable[[LessonTask], Item]) -> Scheme:
    """Every task that something checks. The lesson must have one."""
    tasks = [task for task in lesson.tasks if task.problem]
    main = main_task(lesson)
    items = {
        task: replace(item_for(task), title=title, points=_points(task, task is main), source=task)
        for task, title in zip(tasks, _titles(tasks, text), strict=True)
    }
    return Scheme(list(items.values()), items[main], lesson)


def main_task(lesson: Lesson) -> LessonTask:
    """The lesson's own `--final`, else the last `--final`, else the last task before the optional part."""
    tasks = [task for task in lesson.tasks if task.problem]
    finals = [task for task in tasks if task.is_final]
    own = [task for task in finals if task.problem == lesson.name]
    return (own or finals or [task for task in tasks if not task.is_optional] or tasks)[-1]


def _points(task: LessonTask, is_main: bool) -> float:
    if task.points is not None:
        return task.points
    if is_main:
        return MAIN_POINTS
    return 0 if task.is_optional else 1


def _titles(tasks: Sequence[LessonTask], text: Text) -> Iterator[str]:
    """Those that are missing or repeated get the task's number."""
    repeats = Counter(task.title for task in tasks)
    for number, task in enumerate(tasks, 1):
        if not task.title:
            yield f"{text('feedback.task')} {number}"
        else:
            yield f"{task.title} ({number})" if repeats[task.title] > 1 else task.title
