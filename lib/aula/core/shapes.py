"""Random cases of a chosen shape."""

from random import Random

from aula.core.problem import Problem

SHAPES = ("shuffled", "ascending", "descending", "repeats", "consecutive", "nearly")


def draw(problem: Problem, rng: Random, count: int, shape: str = "shuffled") -> list[int]:
    """Small values, all different unless the shape or the problem's range makes them repeat."""
    low = max(1, problem.min_value)
    pool = range(low, min(problem.max_value, low + max(19, 2 * count)) + 1)
    if shape == "repeats" and count == 3:
        return rng.sample(rng.sample(pool, 2), 3, counts=[2, 1])
    if shape == "repeats":
        few = rng.sample(pool, min(len(pool), max(1, count // 2)))
        return rng.choices(few, k=count)
    if count > len(pool) or (shape != "consecutive" and 2 * count > len(pool)):
        values = rng.choices(pool, k=count)
    elif shape == "consecutive":
        first = rng.randrange(len(pool) - count + 1)
        values = rng.sample(pool[first : first + count], count)
    else:
        values = rng.sample(pool, count)
    if shape in ("ascending", "descending", "nearly"):
        values.sort(reverse=shape == "descending")
    if shape == "nearly" and count > 1:
        position = rng.randrange(1, count)
        values.insert(rng.randrange(position), values.pop(position))
    return values
