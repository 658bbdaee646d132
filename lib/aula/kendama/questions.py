"""Predictions and the drill. Every key comes from running the code."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from random import Random

from aula.core.problem import spaced
from aula.kendama import plots, rules, snippets
from aula.kendama.rules import text
from aula.kendama.solver import Decision, Outcome, solve
from aula.ui.quiz import Question, what_prints


def grades_with(rng: Random, outcome: Outcome, count: int) -> list[int]:
    while True:
        grades = rng.choices(range(3, 11), weights=(1, 1, 2, 4, 3, 2, 3, 3), k=count)
        if solve(grades).outcome == outcome:
            return grades


def explained(decision: Decision) -> str:
    return escape(" ".join([*rules.reasons(decision), rules.conclusion(decision)]))


def how_many_above() -> Question:
    grades = [7, 9, 5, 7, 10, 6, 8]
    above = solve(grades).above
    why = text.html("predict.above.why", count=above, grades=spaced(grade for grade in grades if grade > 7))
    pictures = partial(plots.report_card, grades), partial(plots.histogram, grades)
    return Question(text.html("predict.above.ask"), range(2, 6), above, why, *pictures)


def gets_toy(grades: Sequence[int]) -> Question:
    decision = solve(grades)
    yes, no = text("predict.toy.yes"), text("predict.toy.no")
    pictures = partial(plots.report_card, grades), partial(plots.decision, grades)
    answer = yes if decision.gets_toy else no
    return Question(text.html("predict.toy.ask"), [yes, no], answer, explained(decision), *pictures)


def what_is_written() -> Question:
    grades = [10, 6, 6]
    decision = solve(grades)
    pictures = partial(plots.report_card, grades), partial(plots.decision, grades)
    return Question(
        text.html("predict.written"), [0, 2, 6, 10], int(decision.output), explained(decision), *pictures
    )


def drill(rng: Random) -> list[Question]:
    """Choose the branch at each rule, then the number to write. Each outcome is as likely."""
    grades = grades_with(rng, rng.choice(list(rules.EXAMPLES)), 7)
    decision = solve(grades)
    picture, solved = partial(plots.report_card, grades), partial(plots.decision, grades)
    questions = [
        Question(
            text.html(f"drill.{rule.name}"),
            [text(f"drill.branch.{each}") for each in rule.branches],
            text(f"drill.branch.{branch}"),
            escape(why),
            picture,
            picture,
        )
        for (rule, branch), why in zip(rules.path(decision), rules.reasons(decision), strict=True)
    ]
    options = sorted({0, decision.low, decision.below, decision.above, decision.highest, 10})
    why = escape(rules.conclusion(decision))
    return [
        *questions,
        Question(text.html("predict.written"), options, int(decision.output), why, picture, solved),
    ]


PREDICTIONS: dict[str, Callable[[], Question]] = {
    "peste 7": how_many_above,
    "egalitate": partial(gets_toy, [10, 4, 9, 7, 10, 6, 5]),
    "răspuns": what_is_written,
    "dacă": partial(what_prints, text, snippets.boundary, "foarte bine", "mai exersează"),
    "contor": partial(what_prints, text, snippets.restarted, "0", "2", "3"),
    "altfel": partial(what_prints, text, snippets.two_ifs, "A", "A ↵ B ↵ C", "B"),
}
