"""Make a failing input small enough to follow by hand."""

from collections.abc import Callable, Iterator

from aula.judge.exam import Values, size

MAX_TRIES = 60  # each one starts the student's program


def shrink(values: Values, still_fails: Callable[[Values], bool]) -> Values:
    tried = {values}
    while True:
        for candidate in _simpler(values):
            if candidate in tried or size(candidate) >= size(values):
                continue
            if len(tried) > MAX_TRIES:
                return values
            tried.add(candidate)
            if still_fails(candidate):
                values = candidate
                break
        else:
            return values


def _simpler(values: Values) -> Iterator[Values]:
    """Fewer values first, then smaller ones. Never an empty input, and no new value below 1."""
    chunk = len(values) // 2
    while chunk:
        for start in range(0, len(values), chunk):
            yield values[:start] + values[start + chunk :]
        chunk //= 2
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)), 1)}
    yield tuple(ranks[value] for value in values)
    yield tuple(value - min(values) + 1 for value in values)
