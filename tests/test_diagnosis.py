import copy
from collections import defaultdict
from dataclasses import replace
from itertools import combinations_with_replacement, product
from operator import ge, gt, le, lt

import pytest

from aula import cartes, cola, kendama, registry
from aula.hints.casting import mirror_of
from aula.hints.describing import judged
from aula.judge import compare
from aula.judge.example import shrink
from aula.judge.verdict import Run
from aula.registry import PROBLEMS
from helpers import edited
from lessons import data_of, every
from lessons.cartes import BUBBLE
from lessons.cola import LOOPS
from lessons.kendama import COUNTERS


def verdict_of(name, source):
    return judged(registry.task(PROBLEMS[name]), source)


def slips_in(verdict):
    return [note.key.removeprefix("form.") for note in verdict.notes if note.key.startswith("form.")]


@pytest.mark.parametrize(("name", "style"), every("RIGHT"))
def test_right_programs_are_accepted(name, style):
    verdict = verdict_of(name, data_of(PROBLEMS[name]).RIGHT[style])
    assert (verdict.status, [note.key for note in verdict.notes]) == ("accepted", ["judge.passed"])


@pytest.mark.parametrize("style", range(2))
@pytest.mark.parametrize(("name", "mistake"), every("LISTED"))
def test_listed_mistakes_are_named(name, mistake, style):
    verdict = verdict_of(name, data_of(PROBLEMS[name]).LISTED[mistake][style])
    crashes = (mistake, style) == ("drops-duplicates", 0)  # it still takes card N // 2
    assert (verdict.status, verdict.mistake) == ("runtime-error" if crashes else "wrong-answer", mistake)
    assert len(verdict.test.values) <= 6
    assert verdict.test.answer == PROBLEMS[name].answer(verdict.test.values) != verdict.got
    assert bool(slips_in(verdict)) == (style == 1 or mistake == "singular-persona")
    assert PROBLEMS[name].text(f"mistakes.{mistake}").endswith("?")


@pytest.mark.parametrize(("name", "number"), every("UNLISTED"))
def test_other_mistakes_get_a_counter_example_and_no_name(name, number):
    problem = PROBLEMS[name]
    verdict = verdict_of(problem.name, data_of(problem).UNLISTED[number])
    assert (verdict.status, verdict.mistake) == ("wrong-answer", None)
    assert len(verdict.test.values) <= 6
    assert not compare.same(problem.answer(verdict.test.values), verdict.got)


def test_no_variation_of_the_kendama_rules_is_misjudged():
    """Programs that the cases accept, or give one name, must agree on every small register too."""
    task = registry.task(kendama.PROBLEM)
    cases = [values for values in (test.values for test in task.tests) if len(values) < 100]
    everything = [g for n in range(1, 6) for g in combinations_with_replacement((4, 5, 6, 7, 8, 9, 10), n)]

    def program(up, down, first, second, limit, tens_need_tie, low_needs_tie):
        def output(grades):
            above, below = sum(up(g, 7) for g in grades), sum(down(g, 7) for g in grades)
            low, tie = sum(g < limit for g in grades), above == below
            by_tens = second(grades.count(10), grades.count(9)) and (tie or not tens_need_tie)
            toy = first(above, below) or by_tens or (low == 0 and (tie or not low_needs_tie))
            return f"{max(grades) if toy else low}\n"

        return output

    named, mirror = defaultdict(set), mirror_of(task)
    for choices in product(
        (gt, ge), (lt, le), (gt, ge), (gt, ge, lt), (5, 6, 7), (True, False), (True, False)
    ):
        output = program(*choices)
        runs = [Run(task, task.test(values), output(values)) for values in cases]
        if all(run.passed for run in runs):
            assert all(output(grades) == task.problem.answer(grades) for grades in everything), choices
        elif (image := mirror.image_of(runs)) and image.mistake:
            named[image.mistake].add(tuple(map(output, everything)))
    assert len(named) >= 6
    assert {name for name, behaviours in named.items() if len(behaviours) > 1} == set()


@pytest.mark.parametrize(
    ("name", "source", "slips"),
    [
        ("cartes", edited(BUBBLE, "més gran", "mes gran"), ["accent"]),
        ("cartes", edited(BUBBLE, '"SI"', '"SÍ"'), ["accent"]),
        ("cartes", edited(BUBBLE, '"SI"', '"Sí"'), ["accent", "case"]),
        ("cartes", edited(BUBBLE, 'for x in a:\n    print(x, end=" ")\nprint()', "print(a)"), ["list"]),
        ("cartes", edited(BUBBLE, '"SI" if run else "NO"', "run"), ["wording"]),
        ("cartes", edited(BUBBLE, 'gran és:"', 'gran és: "'), ["spacing"]),
        ("cola", edited(LOOPS, "personas.", "personas"), ["punctuation"]),
        ("cola", edited(LOOPS, "personas.", "persona."), ["wording"]),
        ("cola", "print('Escribe la cola')\n" + LOOPS, ["extra"]),
        (
            "kendama",
            edited(COUNTERS, "str(best if toy else low)", "str(float(best if toy else low))"),
            ["decimal"],
        ),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, list) else "",
)
def test_slips_of_form_are_explained_as_such(name, source, slips):
    verdict = verdict_of(name, source)
    assert (verdict.status, verdict.mistake, verdict.notes[0].key) == (
        "wrong-answer",
        None,
        "parts.form",
    )
    assert sorted(slips_in(verdict)) == slips


def test_first_difference():
    assert compare.same("a b\nc\n", "a b  \r\nc")
    assert not compare.same("a\n", " a\n")
    assert compare.first_difference("ab\ncd\n", "ab \r\nce\n") == (1, 0)
    assert compare.first_difference("7 10", "7 1") == (0, 2)
    assert compare.first_difference("ab\n", "ab\ncd") == (1, 0)
    assert compare.first_difference("ab.\n", "ab") == (0, 2)


def test_shrinking_keeps_the_failure():
    assert shrink(tuple(range(500, 620)), lambda values: len(values) > 7) == (1, 2, 3, 4, 5, 6, 7, 8)
    few = shrink(tuple(range(120)), lambda values: 93 in values)
    assert 93 in few
    assert len(few) <= 6


def test_a_long_failing_input_is_shortened_within_the_problems_limits():
    source = edited(LOOPS, "anyone = False", "anyone = False\nif n > 15: t.reverse()")
    assert len(verdict_of("cola", source).test.values) == 16
    narrow = copy.copy(registry.task(PROBLEMS["cola"]))
    narrow.problem = replace(narrow.problem, min_count=20)
    assert len(judged(narrow, source).test.values) == 20


def test_meaning_is_shown_before_form():
    verdict = verdict_of("cola", edited(LOOPS, "personas.", "personas", "t[j] < t[i]", "t[j] <= t[i]"))
    assert verdict.part in ("count", "spare")


def test_a_hint_on_form_is_about_the_example_or_says_that_it_is_not():
    verdict = verdict_of("cola", edited(LOOPS, "personas.", "personas", "COLA EN ORDEN", "Cola en orden"))
    shown, other = ("case", "punctuation") if "orden" in verdict.got else ("punctuation", "case")
    assert slips_in(verdict) == [shown, "elsewhere", other]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("cartes", edited(BUBBLE, "a[0])", "a[0] + 1)")),
        ("cartes", data_of(cartes.PROBLEM).LISTED["last-pair-only"][0]),
        ("cola", data_of(cola.PROBLEM).LISTED["stops-at-first-larger"][0]),
    ],
    ids=["largest", "last pair", "break"],
)
def test_the_example_is_ordinary(name, source):
    values = verdict_of(name, source).test.values
    assert 3 <= len(values) == len(set(values)) <= 6
    assert all(0 < value < 100 for value in values)


def test_an_example_about_tens_and_nines_has_both():
    assert {9, 10} <= set(
        verdict_of("kendama", data_of(kendama.PROBLEM).LISTED["tens-tie-wins"][0]).test.values
    )


HAND = """9 5 2
La carta més gran és: 9
La carta més petita és: 2
La carta del mig és: 5
Es tracta d'una escala: NO
"""
SAID = "La persona con el ticket {} se ha colado por delante de {} personas.\n".format


@pytest.mark.parametrize(
    ("name", "values", "output", "part", "words"),
    [
        ("cartes", (5, 2, 9), edited(HAND, "9 5 2", "9 9 2"), "cards", "n'hi falta"),
        ("cartes", (5, 2, 9), edited(HAND, "9 5 2", "[2, 5, 9]"), "order", "de gran a petita"),
        ("cartes", (5, 2, 9), edited(HAND, "gran és: 9", "gran és: 2"), "largest", "més gran, no"),
        ("cartes", (5, 2, 9), edited(HAND, "petita és: 2", "baixa: 0"), "smallest", "més petita, no"),
        ("cartes", (5, 2, 9), edited(HAND, "2\nLa", "2 La", "és: 5", "és: 1"), "middle", "del mig, no"),
        ("cartes", (5, 2, 9), "Quantes cartes?\n" + edited(HAND, "NO", "Sí"), "run", "l'escala, no"),
        ("cartes", (5, 2, 9), edited(HAND, "més", "mes"), "form", "lletra"),
        ("cartes", (5, 2, 9), "\n", "nothing", "no escriu res"),
        ("cola", (4, 4, 1), SAID(4, 1), "missing", "ticket 4"),
        ("cola", (4, 1), SAID(4, 1) + SAID(1, 0), "spare", " 1"),
        ("cola", (4, 3, 1), SAID(4, 2) + SAID(3, 3), "count", "ticket 3"),
        ("cola", (4, 3, 1), SAID(4, 1) + SAID(3, 1) + SAID(1, 2), "count", "ticket 4"),
        ("cola", (4, 3, 1), SAID(3, 1) + SAID(4, 2), "sequence", "orden de la cola"),
        ("cola", (4, 1), SAID(4, 1) + "COLA EN ORDEN", "in-order", "además"),
        ("cola", (1, 4), "COLA EN ORDEN\n" * 2, "in-order", "una sola vez"),
        ("kendama", (9, 8, 3), "1", "decision", "Matei primește"),
        ("kendama", (9, 4, 3), "9", "decision", "Matei nu primește"),
        ("kendama", (9, 8, 3), "8", "highest", "cea mai mare"),
        ("kendama", (9, 4, 3), "0", "low", "sub 6"),
        ("kendama", (9, 4, 3), "2\n9", "one-number", "mai multe numere"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_the_first_wrong_part_is_named(name, values, output, part, words):
    task = registry.task(PROBLEMS[name])
    first, note = next(iter(task.wrong_parts(task.test(values), output).items()))
    assert first == part
    assert words in note.plain(task.problem.text)
