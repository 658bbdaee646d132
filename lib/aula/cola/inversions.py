"""The queue's inversions, one by one, for the pictures and the widgets."""

from collections.abc import Sequence

from aula.cola.solver import overtaken_by

Pair = tuple[int, int]  # positions in the queue, the one in front first


def inversions(tickets: Sequence[int]) -> list[Pair]:
    return [(i, j) for i in range(len(tickets)) for j in overtaken_by(tickets, i)]


def untangling(tickets: Sequence[int]) -> list[list[int]]:
    """Rounds of neighbour swaps that put the queue in order; i stands for swapping i and i + 1.
    The swaps of one round share nobody, so they can be drawn side by side."""
    queue = list(tickets)
    rounds: list[list[int]] = []
    while True:
        swaps: list[int] = []
        for i in range(len(queue) - 1):
            if queue[i] > queue[i + 1] and i - 1 not in swaps:
                queue[i], queue[i + 1] = queue[i + 1], queue[i]
                swaps.append(i)
        if not swaps:
            return rounds
        rounds.append(swaps)
