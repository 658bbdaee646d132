"""The double loop's counts in n log n time, for long queues. Not meant for students.

Replace each ticket by its rank. A larger rank in front of a smaller one first differs from it at
one bit, where it has a 1 and the other a 0. So, from the top bit down: within each group of ranks
that agree on the higher bits, every 1 counts the 0s behind it; then a stable partition by that
bit makes the next groups. With the queue padded to a power of two, all groups have one size and
are half 0s, so a position alone tells how many 0s are behind it.
"""

import numpy as np

COUNT_BITS = 32  # one int64 holds a rank above its count, so that both move together


def count_by_bits(tickets: list[int]) -> list[int]:
    n = len(tickets)
    values = np.array(tickets)
    if values.dtype.kind != "i":  # past 64 bits NumPy would round to floats
        values = np.array(tickets, dtype=object)
    bits = (n - 1).bit_length()
    size = 1 << bits
    order = np.argsort(values, kind="stable")  # of equal tickets, the one in front ranks lower
    people = np.arange(size, dtype=np.int64) << COUNT_BITS  # the padding stands last, in order
    people[order] = people[:n].copy()

    half = np.arange(size // 2)
    spare = np.empty_like(people)
    for bit in reversed(range(bits)):
        is_one = (people & (1 << (COUNT_BITS + bit))) != 0
        ones = np.flatnonzero(is_one)
        people.take(np.flatnonzero(~is_one), out=spare[: size // 2], mode="clip")
        people.take(ones, out=spare[size // 2 :], mode="clip")
        # The k-th 1 has ones[k] - k zeros before it, and (k | mask) + 1 up to the end of its group.
        spare[size // 2 :] += (half | ((1 << bit) - 1)) + 1 + half - ones
        people, spare = spare, people

    by_rank = np.empty(size, dtype=np.int64)
    by_rank[people >> COUNT_BITS] = people & ((1 << COUNT_BITS) - 1)
    counts = np.empty(n, dtype=np.int64)
    counts[order] = by_rank[:n]
    result: list[int] = counts.tolist()
    return result
