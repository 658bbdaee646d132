"""The pieces of the problem that the lesson sets, one by one, before the whole; and its challenges."""

from collections.abc import Callable, Iterable
from dataclasses import astuple
from itertools import product

from aula.core.problem import judge_input
from aula.judge.forbidden import SORTS
from aula.judge.task import FunctionTask, Subtask
from aula.kendama import PROBLEM
from aula.kendama.solver import Decision, solve

GRADES = [
    [9, 5, 7, 10, 6, 8],
    [10, 4, 10, 9],
    [5, 6, 4, 8, 3],
    [7, 9, 7],
    [8, 10, 10, 9, 10, 6],
    [6, 6, 2],
    [3, 10, 5, 7, 9],
    [9, 5, 9, 10, 9],
    [2, 3, 1, 3, 2],
    [9, 8],
    [10],
    [1],
    [6],
    [7],
]
# Registers in which one count leads another by more than one, or is 0.
LOPSIDED = [
    [10, 5, 10, 6],
    [10, 5],
    [10, 4, 10, 6, 9, 6, 10, 5],
    [10, 5, 9, 6, 9, 6, 10, 3],
    [9, 5, 8, 7, 10],
    [9, 8],
    [6, 7, 6],
    [5, 10, 6, 4],
    [7],
]
# Every way in which the three rules can fall; the ties come first.
DECISIONS = [
    solve([*above, *[5] * low, *[6] * (len(above) - lead - low)])
    for lead, above, low in product((0, 1, -1), ([10, 10, 9], [10, 9, 8], [10, 9, 9], [8, 8, 8]), (1, 0, 2))
]
DECISIONS += map(solve, LOPSIDED)


def counting(
    name: str, answer: Callable[[Decision], object], files: tuple[str, str] | None = None
) -> Subtask:
    cases = ((judge_input(each), answer(solve(each))) for each in GRADES)
    return Subtask(f"kendama:{name}", cases, files, captions=() if files else ("N", "notele"))


def deciding(name: str, given: slice, decisions: Iterable[Decision]) -> Subtask:
    """Some of the counters are the input, one a line."""
    cases = (
        ("".join(f"{count}\n" for count in astuple(each)[given]), "DA" if each.gets_toy else "NU")
        for each in decisions
    )
    return Subtask(f"kendama:{name}", cases, captions=("peste_7", "sub_7", "de_10", "de_9", "sub_6")[given])


def side(grade: int) -> str:
    if grade == 7:
        return "egal"
    return "peste" if grade > 7 else "sub"


SUBTASKS = [
    Subtask("kendama:nota", ((f"{grade}\n", side(grade)) for grade in (9, 5, 7, 8, 6, 10, 4, 3, 2, 1))),
    counting("sub-7", lambda counts: counts.below),
    counting("contoare", lambda counts: f"{counts.above} {counts.below}"),
    counting("zece", lambda counts: f"{counts.tens} {counts.nines}"),
    counting("maxim", lambda counts: f"{counts.highest} {counts.low}"),
    deciding("egalitate", slice(2, 5), (each for each in DECISIONS if each.above == each.below)),
    deciding("reguli", slice(5), DECISIONS),
    counting("fisiere", lambda counts: counts.low, (PROBLEM.input_file, PROBLEM.output_file)),
]
ARGUMENTS = [[9, 6, 7, 10], [5, 6, 4, 8, 3], [7, 7], [8, 10, 10, 9, 6], [1], [6]]
CHALLENGES = [
    FunctionTask("peste 7", lambda grades: solve(grades).above, ARGUMENTS),
    FunctionTask("sub 6", lambda grades: solve(grades).low, ARGUMENTS),
    FunctionTask("cea mai mică", min, [*ARGUMENTS, [10, 10]], {"min", *SORTS}),
]
