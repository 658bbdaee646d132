"""What the three classroom sorts do, pass by pass. It is all found by running their listings."""

from collections.abc import Sequence
from dataclasses import dataclass

from aula.cartes import listings
from aula.ui.walk import Walk

SORTS = {"bubble": listings.bubble, "selection": listings.selection, "insertion": listings.insertion}


class Card(int):
    """Equal cards are still different objects, so each can be followed."""


@dataclass(frozen=True)
class Pass:
    """The hand when a pass has ended."""

    cards: tuple[int, ...]
    origins: tuple[int, ...]  # where each card stood when the pass began
    settled: range
    comparisons: int  # since the sort began, as are the swaps
    swaps: int


def walk(sort: str, values: Sequence[int]) -> Walk:
    return Walk(SORTS[sort], [Card(value) for value in values])


def passes(sort: str, values: Sequence[int]) -> list[Pass]:
    """The starting hand, then the hand after every pass."""
    return passes_in(sort, walk(sort, values))


def passes_in(sort: str, run: Walk) -> list[Pass]:
    ends = [index for index, step in enumerate(run.steps) if step.label in ("pass", "done")]
    found, before = [], run.steps[0].items
    for number, index in enumerate(ends):  # a pass ends where the next begins
        cards, places = run.steps[index].items, list(map(id, before))
        origins = tuple(places.index(id(card)) for card in cards)
        settled = range(len(cards)) if index == ends[-1] else _settled(sort, number, len(cards))
        counts = run.count("compare", index), run.count("swap", index)
        found.append(Pass(tuple(map(int, cards)), origins, settled, *counts))
        before = cards
    return found


def _settled(sort: str, done: int, count: int) -> range:
    """The positions that so many passes have settled. In the insertion sort that means in order among
    themselves: later cards may still push them along."""
    if sort == "bubble":
        return range(count - done, count)
    return range(done + 1 if sort == "insertion" and done else done)


def comparisons(sort: str, values: Sequence[int]) -> int:
    """For hands too long to walk through: the cards themselves count."""
    made = 0

    class Counting(int):
        def __lt__(self, other: int) -> bool:
            nonlocal made
            made += 1
            return int(self) < int(other)

        def __ge__(self, other: int) -> bool:
            return not self < other

    SORTS[sort]([Counting(value) for value in values])
    return made
