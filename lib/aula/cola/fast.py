"""The double loop's counts in n log n time, for long queues. Not meant for students.

Replace each ticket by its rank. A larger rank in front of a smaller one first differs from it at
one bit, where it has a 1 and the other a 0. So, from the top bit down: within each group of ranks
that agree on the higher bits, every 1 counts the 0s behind it; then a stable partition by that
bit makes the next groups. With the queue padded to a power of two, all groups have one size and
are half 0s, so a position alone tells how many 0s are behind it.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.int64]
COUNT_BITS = 32  # one int64 holds a rank above its count, so that both move together
CACHE_BITS = 15  # a group of this size is finished on its own, while it is in the processor's cache


def count_by_bits(tickets: list[int]) -> list[int]:
    n = len(tickets)
    bits = (n - 1).bit_length()
    order = _order(tickets, bits)
    people = np.arange(1 << bits, dtype=np.int64) << COUNT_BITS  # the padding stands last, in order
    people[order] = people[:n].copy()

    low_bits = min(bits, CACHE_BITS)
    by_rank = np.empty_like(people)
    for group in _count(people, range(low_bits, bits)).reshape(-1, 1 << low_bits):
        done = _count(group, range(low_bits))
        by_rank[done >> COUNT_BITS] = done & ((1 << COUNT_BITS) - 1)

    counts = np.empty(n, dtype=np.int64)
    counts[order] = by_rank[:n]
    result: list[int] = counts.tolist()
    return result


def _order(tickets: list[int], bits: int) -> Array:
    """Positions from the smallest ticket up; of equal tickets, the one in front comes first."""
    values = np.array(tickets)
    if values.dtype.kind != "i":  # past 64 bits NumPy would round to floats
        return np.argsort(np.array(tickets, dtype=object), kind="stable")
    if max(-int(values.min()), int(values.max())) >> (62 - bits):
        return np.argsort(values, kind="stable")
    # A plain sort of ticket and position in one number is several times faster than a stable one.
    packed: Array = np.sort(values << bits | np.arange(len(values)))
    return packed & ((1 << bits) - 1)


def _count(people: Array, bits: range) -> Array:
    half = len(people) // 2
    k = np.arange(half)
    spare = np.empty_like(people)
    for bit in reversed(bits):
        is_one = (people & (1 << (COUNT_BITS + bit))) != 0
        ones = np.flatnonzero(is_one)
        people.take(np.flatnonzero(~is_one), out=spare[:half], mode="clip")
        people.take(ones, out=spare[half:], mode="clip")
        # The k-th 1 has ones[k] - k zeros before it, and (k | mask) + 1 up to the end of its group.
        spare[half:] += (k | ((1 << bit) - 1)) + 1 + k - ones
        people, spare = spare, people
    return people
