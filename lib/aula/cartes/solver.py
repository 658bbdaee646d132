"""Sort the cards in descending order, by hand, and describe the hand.

The lesson shows the first two functions to its students, so those are written in their language.
"""

from collections.abc import Sequence
from dataclasses import dataclass

SHORT = 32  # a longer hand is merged, because the bubble sort would never finish a million cards


def ordena(ma: list[int]) -> list[int]:
    n = len(ma)
    for fins in range(n - 1, 0, -1):  # repeteix
        for i in range(fins):  # visita
            if ma[i] < ma[i + 1]:  # compara
                ma[i], ma[i + 1] = ma[i + 1], ma[i]  # intercanvia
    return ma


def es_escala(ma: Sequence[int]) -> bool:
    escala = True  # comença
    for i in range(len(ma) - 1):  # visita
        if ma[i] - ma[i + 1] != 1:  # compara
            escala = False  # apunta
    return escala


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
    cards = list(values)
    return describe(ordena(cards) if len(cards) <= SHORT else merge_sort(cards))


def describe(cards: Sequence[int]) -> Hand:
    """The facts about cards that are already in descending order."""
    return Hand(tuple(cards), cards[0], cards[-1], cards[len(cards) // 2], es_escala(cards))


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
