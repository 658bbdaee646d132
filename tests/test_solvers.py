import ast
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise, permutations
from pathlib import Path
from random import Random

import pytest

import aula
from aula import cartes, cola, kendama
from aula.cartes import listings, sorts
from aula.cartes.subtasks import one_pass
from aula.cola.fast import count_by_bits
from aula.cola.inversions import untangling
from aula.cola.solver import cuentas_de
from aula.core import shapes
from aula.core.cases import load_cases
from aula.judge.forbidden import check_python
from aula.kendama import rules
from helpers import CASES


def random_lists(count=200, longest=14):
    rng = Random(7)
    return [rng.choices(range(rng.choice((3, 15, 10**18))), k=rng.randint(1, longest)) for _ in range(count)]


@pytest.mark.parametrize(
    "case", CASES["samples"] + CASES["edges"], ids=lambda case: case.get("why", "sample")
)
def test_known_answers(case):
    assert getattr(aula, case["problem"]).run(case["input"]) == case["output"]


def test_data_holds_the_known_answers(problem):
    stored = {(case.input, case.answer, case.is_sample) for case in load_cases(problem)}
    for group in ("samples", "edges"):
        known = [case for case in CASES[group] if case["problem"] == problem.name]
        assert {(case["input"], case["output"], group == "samples") for case in known} <= stored


def test_cartes_against_the_builtin_sort():
    for cards in [*random_lists(), Random(1).sample(range(5000), 5000)]:
        hand, order = cartes.solve(cards), sorted(cards, reverse=True)
        assert list(hand.cards) == order
        assert (hand.largest, hand.smallest, hand.middle) == (max(cards), min(cards), order[len(cards) // 2])
        assert hand.is_run == (sorted(cards) == list(range(min(cards), min(cards) + len(cards))))


@pytest.mark.parametrize("module", [cartes.solver, listings])
def test_cartes_sorts_by_hand(module):
    assert check_python(ast.parse(Path(module.__file__).read_text(encoding="utf-8")), True) is None


@pytest.mark.parametrize("sort", sorts.SORTS)
def test_classroom_sorts(sort):
    for cards in [list(range(13)), *random_lists(60)]:
        passes, order = sorts.passes(sort, cards), tuple(sorted(cards, reverse=True))
        assert passes[-1].cards == order
        assert len(passes[-1].settled) == len(cards)
        assert passes[-1].comparisons == sorts.comparisons(sort, cards) <= len(cards) * (len(cards) - 1) // 2
        if sort != "selection":
            assert passes[-1].swaps == sum(a < b for a, b in combinations(cards, 2))
        for before, after in pairwise(passes):
            assert [before.cards[origin] for origin in after.origins] == list(after.cards)
            assert sorted(after.origins) == list(range(len(cards)))
            settled = [after.cards[i] for i in after.settled]
            assert settled == (
                sorted(settled)[::-1] if sort == "insertion" else [order[i] for i in after.settled]
            )
        if sort == "bubble":
            assert tuple(one_pass(cards)) == passes[:2][-1].cards


def test_knuths_first_bubble_pass():
    before = [503, 87, 512, 61, 908, 170, 897, 275, 653, 426, 154, 509, 612, 677, 765, 703]
    after = [87, 503, 61, 512, 170, 897, 275, 653, 426, 154, 509, 612, 677, 765, 703, 908]
    assert [1000 - x for x in sorts.passes("bubble", [1000 - x for x in before])[1].cards] == after


def test_kendama_on_every_small_register():
    for count in range(1, 6):
        for grades in combinations_with_replacement(range(1, 11), count):
            lead = sum((grade > 7) - (grade < 7) for grade in grades)
            rescued = grades.count(10) > grades.count(9) or grades[0] >= 6
            expected = grades[-1] if (lead, rescued) >= (0, True) else len([g for g in grades if g <= 5])
            assert kendama.solve(grades).output == f"{expected}\n"


def test_each_kendama_outcome_has_its_example():
    assert {name: kendama.solve(grades).outcome for name, grades in rules.EXAMPLES.items()} == {
        name: name for name in ("more-above", "fewer-above", "more-tens", "no-low", "some-low")
    }


def test_inversions_of_the_permutations_of_four():
    tally = Counter(cola.solve(queue).inversions for queue in permutations(range(4)))
    assert [tally[k] for k in range(7)] == [1, 3, 5, 6, 5, 3, 1]


def test_cola_counts_against_rank_among_those_behind():
    for queue in random_lists():
        expected = [sorted(queue[i:]).index(ticket) for i, ticket in enumerate(queue)]
        assert cuentas_de(queue) == cola.overtaken_counts(queue) == count_by_bits(queue) == expected
        assert sum(map(len, untangling(queue))) == sum(expected)
        assert sorts.passes("bubble", [-ticket for ticket in queue])[-1].swaps == sum(expected)


@pytest.mark.parametrize("count", [201, 255, 256, 257, 1500])
@pytest.mark.parametrize("top", [4, 10**6, 10**18, 2**64, 10**30])
def test_the_fast_count_matches_the_double_loop(count, top):
    rng = Random(count)
    queue = [rng.choice((0, top - rng.randrange(4), rng.randrange(top))) for _ in range(count)]
    assert cola.overtaken_counts(queue) == cuentas_de(queue)


def test_a_very_long_queue():
    queue = Random(3).choices(range(50_000), k=150_000)
    counts = cola.overtaken_counts(queue)
    for i in range(0, len(queue), 9_973):
        assert counts[i] == sum(ticket < queue[i] for ticket in queue[i + 1 :])
    assert cola.overtaken_counts(range(150_000, 0, -1)) == list(range(149_999, -1, -1))


@pytest.mark.parametrize(
    "values", [[-1], ["8"], [7.5], [None], [10**5000], "8 9", 8], ids=lambda v: type(v).__name__
)
def test_solve_refuses_values_outside_the_rules(problem, values):
    with pytest.raises(aula.InputError):
        getattr(aula, problem.name).solve(values)


def test_solve_leaves_its_argument_alone(problem):
    values = [2, 9, 5]
    getattr(aula, problem.name).solve(values)
    assert values == [2, 9, 5]


@pytest.mark.parametrize("count", [3, 6, 12, 1000])
def test_random_shapes(problem, count):
    drawn = {shape: shapes.draw(problem, Random(2), count, shape) for shape in shapes.SHAPES}
    assert all(len(problem.checked(values)) == count for values in drawn.values())
    assert drawn["ascending"] == sorted(drawn["ascending"])
    assert drawn["descending"] == sorted(drawn["descending"], reverse=True)
    assert len(set(drawn["repeats"])) < count
    assert cartes.solve(drawn["consecutive"]).is_run == (count <= problem.max_value)
