"""The three classroom sorts, descending, reporting each thing that they do.

Pictures, questions and keys are all made from these steps.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal["start", "compare", "swap", "pass"]
# (kind, i, j): the two positions compared or swapped; after a pass, positions i to j - 1 are settled.
Event = tuple[Kind, int, int]


def bubble(cards: list[int]) -> Iterator[Event]:
    n = len(cards)
    for last in range(n - 1, 0, -1):
        swapped = False
        for i in range(last):
            yield "compare", i, i + 1
            if cards[i] < cards[i + 1]:
                cards[i], cards[i + 1] = cards[i + 1], cards[i]
                swapped = True
                yield "swap", i, i + 1
        yield "pass", last if swapped and last > 1 else 0, n
        if not swapped:
            break


def selection(cards: list[int]) -> Iterator[Event]:
    n = len(cards)
    for place in range(n - 1):
        best = place
        for i in range(place + 1, n):
            yield "compare", best, i
            if cards[best] < cards[i]:
                best = i
        if best != place:
            cards[place], cards[best] = cards[best], cards[place]
            yield "swap", place, best
        yield "pass", 0, place + 1 if place < n - 2 else n


def insertion(cards: list[int]) -> Iterator[Event]:
    """Here "settled" means in order among themselves: later cards may still push them along."""
    for new in range(1, len(cards)):
        for i in range(new, 0, -1):
            yield "compare", i - 1, i
            if cards[i - 1] >= cards[i]:
                break
            cards[i - 1], cards[i] = cards[i], cards[i - 1]
            yield "swap", i - 1, i
        yield "pass", 0, new + 1


SORTS: dict[str, Callable[[list[int]], Iterator[Event]]] = {
    "bubble": bubble,
    "selection": selection,
    "insertion": insertion,
}


@dataclass(frozen=True)
class Step:
    kind: Kind
    cards: tuple[int, ...]
    pair: tuple[int, ...]  # the positions compared or swapped
    origins: tuple[int, ...]  # where each card stood when this pass began
    settled: range
    passes: int
    comparisons: int
    swaps: int


def steps(sort: str, values: Sequence[int]) -> list[Step]:
    """The starting hand, then the hand after every comparison, swap and pass."""
    cards = list(values)
    settled = range(1 if len(cards) == 1 else 0)
    origins = list(range(len(cards)))
    done = {"pass": 0, "compare": 0, "swap": 0}
    trace = [Step("start", tuple(cards), (), tuple(origins), settled, 0, 0, 0)]
    for kind, i, j in SORTS[sort](cards):
        done[kind] += 1
        if kind == "swap":
            origins[i], origins[j] = origins[j], origins[i]
        if kind == "pass":
            settled = range(i, j)
        pair = () if kind == "pass" else (i, j)
        trace.append(Step(kind, tuple(cards), pair, tuple(origins), settled, *done.values()))
        if kind == "pass":
            origins = list(range(len(cards)))
    return trace


def passes(sort: str, values: Sequence[int]) -> list[Step]:
    """The starting hand, then the hand after every pass."""
    return [step for step in steps(sort, values) if step.kind in ("start", "pass")]


def comparisons(sort: str, values: Sequence[int]) -> int:
    return sum(kind == "compare" for kind, _, _ in SORTS[sort](list(values)))
