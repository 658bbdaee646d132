"""The list of problems, and what a name stands for. Their heavier parts are imported only when asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from aula import cartes, cola, kendama
from aula.core.problem import Problem
from aula.core.text import Text, system_language

if TYPE_CHECKING:
    from aula.judge.task import SolvedTask, Task
    from aula.lesson.notebook import Lesson
    from aula.ui.activities import Activities
    from aula.ui.worksheet import Worksheet

PROBLEMS = {problem.name: problem for problem in (cartes.PROBLEM, kendama.PROBLEM, cola.PROBLEM)}


def task(problem: Problem) -> "SolvedTask":
    found: SolvedTask = import_module(f"aula.{problem.name}.task").TASK
    return found


def activities(problem: Problem) -> "Activities":
    found: Activities = import_module(f"aula.{problem.name}.widgets").ACTIVITIES
    return found


def worksheet(problem: Problem) -> "Worksheet":
    found: Worksheet = import_module(f"aula.{problem.name}.sheet").WORKSHEET
    return found


def problem_of(name: str) -> Problem | None:
    """The problem that this names, or of which it names a piece."""
    return PROBLEMS.get(name.partition(":")[0])


def built_in(name: str) -> "Task | None":
    """A lesson's problem, such as `cola`, or a piece, such as `cola:ultima`."""
    problem = problem_of(name)
    return task(problem).named(name) if problem else None


def text_for(lesson: "Lesson | None") -> Text:
    """The messages for a notebook, or for none."""
    if lesson and lesson.name in PROBLEMS:
        return PROBLEMS[lesson.name].text
    return Text((lesson.language if lesson else None) or system_language())
