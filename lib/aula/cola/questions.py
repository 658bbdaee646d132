"""Predictions and the drill. Every key comes from running the code."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from aula.cola import PROBLEM, overtaken_counts, plots, snippets
from aula.cola.inversions import inversions, untangling
from aula.cola.plots import text
from aula.cola.solver import overtaken_by
from aula.core import shapes
from aula.ui.markup import shorten
from aula.ui.picture import Picture
from aula.ui.quiz import Question, what_prints


def passed(tickets: Sequence[int], person: int) -> str:
    """One sentence, in HTML, on whom this person has overtaken."""
    others = [str(tickets[j]) for j in overtaken_by(tickets, person)]
    key = "passed.some" if others else "passed.nobody"
    said = text.html(key, ticket=tickets[person], count=len(others), others=shorten(", ".join(others), 1, 36))
    return f"{said} {text.html('passed.equal')}" if tickets[person] in tickets[person + 1 :] else said


def count_of(tickets: Sequence[int], person: int) -> Question:
    ask = text.html("predict.count", ticket=tickets[person])
    pictures = partial(plots.waiting, tickets, person), partial(plots.overview, tickets, person)
    return Question(
        ask, range(len(tickets)), overtaken_counts(tickets)[person], passed(tickets, person), *pictures
    )


def gaps() -> Question:
    tickets = [3, 8, 20, 41]
    jumpers = sum(count > 0 for count in overtaken_counts(tickets))
    pictures = partial(plots.waiting, tickets), partial(plots.overview, tickets)
    return Question(
        text.html("predict.gaps.ask"), range(5), jumpers, text.html("predict.gaps.why"), *pictures
    )


def fewest_swaps() -> Question:
    tickets = [4, 2, 5, 1, 3]
    swaps = sum(map(len, untangling(tickets)))
    pictures = partial(plots.waiting, tickets), partial(plots.crossings, tickets)
    return Question(
        text.html("predict.swaps.ask"),
        range(3, 9),
        swaps,
        text.html("predict.swaps.why", count=swaps),
        *pictures,
    )


def drill(rng: Random) -> list[Question]:
    """Give each person's count."""
    while True:
        tickets = shapes.draw(PROBLEM, rng, 6, rng.choice(("shuffled", "shuffled", "repeats")))
        if len(inversions(tickets)) > 3:
            break
    counts = overtaken_counts(tickets)

    def counted(people: int, focus: int) -> Picture:
        arcs = [pair for pair in inversions(tickets) if pair[0] < people]
        return plots.queue(tickets, arcs, [*counts[:people], *[""] * (len(tickets) - people)], focus)

    return [
        Question(
            text.html("predict.count", ticket=ticket),
            range(len(tickets)),
            counts[person],
            passed(tickets, person),
            partial(counted, person, person),
            partial(counted, person + 1, person),
        )
        for person, ticket in enumerate(tickets)
    ]


PREDICTIONS: dict[str, Callable[[], Question]] = {
    "cuenta": partial(count_of, [2, 6, 3, 9, 1, 5], 1),
    "huecos": gaps,
    "iguales": partial(count_of, [5, 2, 5, 4], 0),
    "intercambios": fewest_swaps,
    "contador": partial(what_prints, text, snippets.counter, "1", "3", "4"),
    "anidados": partial(what_prints, text, snippets.no_reset, "2 ↵ 1 ↵ 0", "1 ↵ 2 ↵ 3", "3"),
    "texto": partial(what_prints, text, snippets.still_text, "9 es menor"),
    "aviso": partial(what_prints, text, snippets.too_soon, "colado", "en orden", "en orden ↵ colado"),
}
