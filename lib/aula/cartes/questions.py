"""Predictions and the drill. Every key comes from running the code."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from random import Random

from aula.cartes import PROBLEM, plots, snippets, sorts
from aula.cartes.passes import passes
from aula.cartes.plots import text
from aula.cartes.solver import solve
from aula.core import shapes
from aula.core.problem import spaced
from aula.ui.quiz import Question, what_prints


def middle() -> Question:
    cards = [6, 12, 3, 9]
    result = solve(cards)
    why = text.html("predict.middle.why", cards=spaced(result.cards), middle=result.middle)
    pictures = partial(plots.hand, cards), partial(plots.facts, cards)
    return Question(text.html("predict.middle.ask"), cards, result.middle, why, *pictures)


def first_pass() -> Question:
    cards = [4, 1, 7, 9]
    after = sorts.passes("bubble", cards)[1]
    options = [
        spaced(each) for each in (solve(cards).cards, sorts.passes("selection", cards)[1].cards, after.cards)
    ]
    why = text.html("predict.pass.why", cards=spaced(after.cards), last=after.cards[-1])
    pictures = partial(plots.hand, cards), partial(passes, "bubble", cards)
    return Question(text.html("predict.pass.ask"), options, spaced(after.cards), why, *pictures)


def run_with_repeat() -> Question:
    cards = [5, 7, 6, 6]
    answer = "SI" if solve(cards).is_run else "NO"
    pictures = partial(plots.hand, cards), partial(plots.facts, cards)
    return Question(
        text.html("predict.run.ask"), ["SI", "NO"], answer, text.html("predict.run.why"), *pictures
    )


def twice_the_cards() -> Question:
    few, many = (sorts.comparisons("bubble", range(count)) for count in (6, 12))
    ask, why = text.html("predict.cost.ask", few=few), text.html("predict.cost.why", many=many)
    return Question(
        ask,
        [few + 6, 2 * few, many, 12 * 12],
        many,
        why,
        partial(plots.hand, range(1, 13)),
        partial(plots.worst_cost, 6, 12),
    )


def drill(rng: Random) -> list[Question]:
    """One bubble pass, on a hand that needs both kinds of move."""
    while True:
        cards = shapes.draw(PROBLEM, rng, 6)
        if 1 < sorts.passes("bubble", cards)[1].swaps < len(cards) - 1:
            break
    settled, swap, leave = sorts.passes("bubble", cards)[1].settled, text("drill.swap"), text("drill.leave")
    questions = []
    compared = [step for step in sorts.walk("bubble", cards).steps if step.label.startswith("compare")]
    for i, (step, following) in enumerate(pairwise(compared[: len(cards)])):
        (a, b), swaps = step.items[i : i + 2], step.label == "compare_yes"
        why = text.html(f"sorts.bubble.{step.label}", a=a, b=b)
        picture = partial(plots.hand, step.items, (i, i + 1), "compared")
        if i == len(cards) - 2:
            solved = partial(plots.hand, following.items, settled=settled)
        else:
            solved = partial(plots.hand, following.items, (i, i + 1) if swaps else ())
        ask = text.html("drill.ask", a=a, b=b)
        questions.append(Question(ask, [swap, leave], swap if swaps else leave, why, picture, solved))
    return questions


PREDICTIONS: dict[str, Callable[[], Question]] = {
    "mig": middle,
    "passada": first_pass,
    "escala": run_with_repeat,
    "cost": twice_the_cards,
    "intercanvi": partial(what_prints, text, snippets.lost_card, "9 2 4", "2 9 4", "2 2 4"),
    "voltes": partial(what_prints, text, snippets.shrinking, "3 ↵ 2 ↵ 1 ↵ 0", "3 ↵ 5 ↵ 6", "6"),
    "repetides": partial(what_prints, text, snippets.overwritten, "SI", "SI ↵ NO ↵ NO"),
}
