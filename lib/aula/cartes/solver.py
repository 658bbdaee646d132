"""Sort the cards in descending order, by hand, and describe the hand."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Hand:
    cards: tuple[int, ...]  # in descending order
    largest: int
    smallest: int
    middle: int
    is_run: bool

    @property
    def output(self) -> str:
        return (
            f"{' '.join(map(str, self.cards))}\n"
            f"La carta més gran és: {self.largest}\n"
            f"La carta més petita és: {self.smallest}\n"
            f"La carta del mig és: {self.middle}\n"
            f"Es tracta d'una escala: {'SI' if self.is_run else 'NO'}\n"
        )


def solve(values: Sequence[int]) -> Hand:
    return describe(merge_sort(list(values)))


def describe(cards: Sequence[int]) -> Hand:
    """The facts about cards that are already in descending order."""
    return Hand(tuple(cards), cards[0], cards[-1], cards[len(cards) // 2], is_run(cards))


def is_run(cards: Sequence[int]) -> bool:
    return all(cards[i] - cards[i + 1] == 1 for i in range(len(cards) - 1))


def merge_sort(cards: list[int]) -> list[int]:
    """Sort each half, then merge the halves: about N log N comparisons."""
    if len(cards) <= 1:
        return cards
    half = len(cards) // 2
    return merge(merge_sort(cards[:half]), merge_sort(cards[half:]))


def merge(left: list[int], right: list[int]) -> list[int]:
    """Two descending piles into one: keep taking the larger of the two top cards."""
    merged = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] >= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]
