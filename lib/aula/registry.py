"""The list of problems. Their heavier parts are imported only when asked for."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from aula import cartes, cola, kendama
from aula.core.problem import Problem

if TYPE_CHECKING:
    from aula.classroom.worksheet import Sheet
    from aula.judge.exam import Exam
    from aula.ui.lesson import Lesson

PROBLEMS = {problem.name: problem for problem in (cartes.PROBLEM, kendama.PROBLEM, cola.PROBLEM)}


def exam(problem: Problem) -> "Exam":
    return cast("Exam", import_module(f"aula.{problem.name}.mistakes").EXAM)


def lesson(problem: Problem) -> "Lesson":
    return cast("Lesson", import_module(f"aula.{problem.name}.widgets").LESSON)


def sheet(problem: Problem) -> "Sheet":
    return cast("Sheet", import_module(f"aula.{problem.name}.sheet").SHEET)
