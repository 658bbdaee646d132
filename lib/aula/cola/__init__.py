"""«Orden en la cola»: count whom each person has overtaken. `taller` is the lesson's toolbox."""

from collections.abc import Iterable, Sequence

from aula.cola import solver as _solver
from aula.core import problem as _problem
from aula.core import reader as _reader

__all__ = ["overtaken_counts", "run", "solve"]

_SHORT = 200  # up to here, the double loop ends before NumPy would have started


def overtaken_counts(tickets: Iterable[int]) -> list[int]:
    """For each person, the number of strictly smaller tickets behind them, in n log n time."""
    queue = tickets if isinstance(tickets, list) else list(tickets)
    if len(queue) <= _SHORT:
        return _solver.cuentas_de(queue)
    from aula.cola.fast import count_by_bits

    return count_by_bits(queue)


def _solve(tickets: Sequence[int]) -> _solver.Queue:
    return _solver.Queue(tuple(tickets), tuple(overtaken_counts(tickets)))


PROBLEM = _problem.Problem("cola", "es", _solve, min_count=0, max_count=1_000_000)


def solve(values: Iterable[int]) -> _solver.Queue:
    """Count for every person in the queue. Raises InputError for values outside the rules."""
    return _solve(PROBLEM.checked(values))


def run(text: str) -> str:
    """Judge input to judge output. Raises InputError for bad input."""
    return PROBLEM.answer(_reader.read(PROBLEM, text).values)
