"""The pieces of the problem that the lesson sets, one by one, before the whole; and its challenges."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise, permutations

from aula.cartes.solver import solve
from aula.core.problem import judge_input, spaced
from aula.judge.forbidden import SORTS
from aula.judge.task import FunctionTask, Subtask

HANDS = [
    [3, 8, 1, 6, 5],
    [4, 1, 7, 9],
    [2, 4, 6, 8],
    [21, 20, 22, 19],
    [9, 10, 2, 30, 4, 7],
    [6, 7, 5],
    [9, 4, 5, 3],
    [8, 1, 7, 6],
    [5, 7, 6, 6],
    [7, 6, 3, 2],
    [4, 1, 3, 3],
    [5, 9, 0],
    [8, 6],
    [2, 3],
    [4],
]
IN_ORDER = [solve(hand).cards for hand in HANDS]
THREES = [*permutations([3, 8, 5]), *permutations([2, 10, 9]), (4, 4, 7), (4, 7, 4), (1, 0, 2)]


def subtask(name: str, answer: Callable[[Sequence[int]], object], hands: Iterable[Sequence[int]]) -> Subtask:
    cases = ((judge_input(hand), answer(hand)) for hand in hands)
    return Subtask(f"cartes:{name}", cases, forbids_sorting=True)


def one_pass(hand: Sequence[int]) -> list[int]:
    """The smallest card so far travels to the right, and each larger one stays behind it."""
    cards, travelling = [], hand[0]
    for card in hand[1:]:
        cards.append(max(card, travelling))
        travelling = min(card, travelling)
    return [*cards, travelling]


def after_a_pass(hand: Sequence[int]) -> str:
    return spaced(one_pass(hand))


def gaps(hand: Sequence[int]) -> str:
    return "\n".join(str(a - b) for a, b in pairwise(hand))


SUBTASKS = [
    subtask("tres", after_a_pass, THREES),
    subtask("passada", after_a_pass, HANDS),
    subtask("restes", gaps, IN_ORDER),
    subtask("ordena", lambda hand: spaced(solve(hand).cards), HANDS),
    subtask("intercanvis", lambda hand: sum(a < b for a, b in combinations(hand, 2)), HANDS),
    subtask("dades", lambda hand: "\n".join(solve(hand).output.split("\n")[1:4]), IN_ORDER),
    subtask("escala", lambda hand: "SI" if solve(hand).is_run else "NO", IN_ORDER),
]
CHALLENGES = [
    FunctionTask(
        "ordenada",
        lambda cards: tuple(cards) == solve(cards).cards,
        [[9, 5, 2], [2, 5, 9], [9, 2, 5, 1], [3, 8, 2], [9, 5, 7], [4, 4, 1], [7], [5, 6], [0, 0]],
        SORTS,
    ),
    FunctionTask(
        "posició",
        lambda cards: cards.index(max(cards)),
        [[3, 9, 4], [8, 2, 5], [1, 2, 7], [5, 9, 1, 6], [0], [4, 6, 6]],
        {"max", *SORTS},
    ),
]
