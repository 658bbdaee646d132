"""How students' programs for cartes go wrong, and the cases that show it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from random import Random

from aula.cartes import PROBLEM
from aula.cartes.solver import describe, es_escala, solve
from aula.cartes.subtasks import CHALLENGES, SUBTASKS, one_pass
from aula.core import shapes
from aula.core.text import Note
from aula.judge.compare import is_start, numbers, words
from aula.judge.task import STUDENT_MAX_VALUE, Mistake, Model, SolvedTask, Test

Cards = Sequence[int]
YES_NO = dict.fromkeys(("si", "true", "yes"), "yes") | dict.fromkeys(("no", "false"), "no")


def with_run_test(test: Callable[[Cards], bool]) -> Model:
    def model(values: Cards) -> str:
        hand = solve(values)
        return replace(hand, is_run=test(hand.cards)).output

    return model


def with_order(order: Callable[[Cards], Cards]) -> list[Model]:
    """Programs that put the cards in a wrong order. Each later fact is then either read off
    that line, or found in a way that does not depend on it (such as `max`)."""
    run_tests: list[Callable[[Cards], bool]] = [
        es_escala,
        lambda line: all(abs(a - b) == 1 for a, b in pairwise(line)),
        lambda line: solve(line).is_run,
    ]

    def variant(true_ends: bool, true_middle: bool, run_test: Callable[[Cards], bool]) -> Model:
        def model(values: Cards) -> str:
            line, right = order(values), solve(values)
            hand = replace(describe(line), is_run=run_test(line))
            if true_ends:
                hand = replace(hand, largest=right.largest, smallest=right.smallest)
            return (replace(hand, middle=right.middle) if true_middle else hand).output

        return model

    return [variant(*choice) for choice in product((False, True), (False, True), run_tests)]


def as_text(values: Cards) -> Cards:
    cards: list[int] = []
    for value in values:
        cards.insert(sum(str(card) > str(value) for card in cards), value)
    return cards


def one_pass_from_the_right(values: Cards) -> Cards:
    return [-value for value in reversed(one_pass([-value for value in reversed(values)]))]


def without_repeats(values: Cards) -> str:
    return solve(list(set(values))).output


def without_repeats_keeping_n(values: Cards) -> str:
    hand = solve(list(set(values)))
    return replace(hand, middle=hand.cards[len(values) // 2]).output


def without_repeats_but_no_run(values: Cards) -> str:
    return replace(solve(list(set(values))), is_run=solve(values).is_run).output


def middle_too_early(values: Cards) -> str:
    hand = solve(values)
    return replace(hand, middle=hand.cards[(len(values) - 1) // 2]).output


MISTAKES = [
    Mistake("range-only", (1, 1, 3), [with_run_test(lambda c: c[0] - c[-1] == len(c) - 1)]),
    Mistake("last-pair-only", (1, 2, 2), [with_run_test(lambda c: es_escala(c[-2:]))]),
    Mistake("gap-at-most-one", (1, 1), [with_run_test(lambda c: all(a - b <= 1 for a, b in pairwise(c)))]),
    Mistake(
        "drops-duplicates", (1, 1), [without_repeats, without_repeats_keeping_n, without_repeats_but_no_run]
    ),
    Mistake("sorts-as-text", (2, 10), with_order(as_text)),
    Mistake("ascending", (1, 2), with_order(lambda values: solve(values).cards[::-1])),
    Mistake("one-pass", (1, 1, 2), with_order(one_pass) + with_order(one_pass_from_the_right)),
    Mistake("middle-too-early", (1, 2), [middle_too_early]),
]


LABELS = {"gran": "largest", "petit": "smallest", "mig": "middle", "escala": "run"}


def _read(output: str) -> dict[str, list[str]]:
    """What an output says of each part. A line with no label that we know takes the next one due."""
    said: dict[str, list[str]] = {part: [] for part in ("cards", *LABELS.values())}
    for line in re.split(r"\n|(?=La carta|Es tracta)", output):
        text = words(line)
        part = next((part for label, part in LABELS.items() if label in "".join(text)), None)
        answers = [YES_NO[word] for word in text if word in YES_NO]
        if not said["cards"] and len(numbers(line)) > 1:
            part = None
        elif not part and text and said["cards"]:
            part = next((part for part in LABELS.values() if not said[part]), "run")
        said[part or "cards"] += answers if part == "run" else numbers(line)
    return said


class CartesTask(SolvedTask):
    mistakes, subtasks, challenges = MISTAKES, SUBTASKS, CHALLENGES
    forbids_sorting = True

    def meaning(self, output: str) -> object:
        return numbers(output), [YES_NO[word] for word in words(output) if word in YES_NO]

    def parts(self, test: Test, output: str) -> Iterator[tuple[str, Note]]:
        right, said = _read(test.answer), _read(output)
        if Counter(said["cards"]) != Counter(right["cards"]):
            yield "cards", Note("parts.cards")
        if said["cards"] != right["cards"]:
            yield "order", Note("parts.order")
        for part in LABELS.values():
            if said[part] != right[part]:
                yield part, Note("parts.incomplete" if is_start(test.answer, output) else f"parts.{part}")

    def generate(self, rng: Random) -> Iterator[Cards]:
        for count, shape in product((3, 4, 5, 6, 7, 10), shapes.SHAPES):
            yield shapes.draw(PROBLEM, rng, count, shape)
        for place, gap in product(range(1, 5), (0, 2)):  # a run, but for one gap at each place in turn
            cards = [7 + i + (gap - 1 if i >= place else 0) for i in range(5)]
            yield rng.sample(cards, len(cards))
        yield [5, 4, 4, 2, 1]  # the gaps add up to a run's
        yield [0]
        yield [0, 3, 0]
        yield [2, 6, 4, 8]
        yield rng.sample(range(STUDENT_MAX_VALUE - 4, STUDENT_MAX_VALUE + 1), 5)
        yield [rng.randrange(10**digits) for digits in (9, 2, 5, 1, 7, 3)]
        for shape in ("ascending", "consecutive", "repeats"):
            yield shapes.draw(PROBLEM, rng, 150, shape)


TASK = CartesTask(PROBLEM)
