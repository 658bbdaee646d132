"""The list of problems. Their heavier parts are imported only when asked for."""

from typing import TYPE_CHECKING

from aula import cartes, cola, kendama
from aula.core.problem import Problem

if TYPE_CHECKING:
    from aula.classroom.worksheet import Worksheet
    from aula.judge.task import SolvedTask
    from aula.ui.activities import Activities

PROBLEMS = {problem.name: problem for problem in (cartes.PROBLEM, kendama.PROBLEM, cola.PROBLEM)}


def task(problem: Problem) -> "SolvedTask":
    from aula.cartes.task import TASK as CARTES
    from aula.cola.task import TASK as COLA
    from aula.kendama.task import TASK as KENDAMA

    return next(each for each in (CARTES, KENDAMA, COLA) if each.problem is problem)


def activities(problem: Problem) -> "Activities":
    from aula.cartes.widgets import ACTIVITIES as CARTES
    from aula.cola.widgets import ACTIVITIES as COLA
    from aula.kendama.widgets import ACTIVITIES as KENDAMA

    return next(each for each in (CARTES, KENDAMA, COLA) if each.problem is problem)


def worksheet(problem: Problem) -> "Worksheet":
    from aula.cartes.sheet import WORKSHEET as CARTES
    from aula.cola.sheet import WORKSHEET as COLA
    from aula.kendama.sheet import WORKSHEET as KENDAMA

    return next(each for each in (CARTES, KENDAMA, COLA) if each.problem is problem)
