"""«Escala de cartes»: sort a hand of cards and describe it. `taller` is the lesson's toolbox."""

from collections.abc import Iterable

from aula.cartes import solver as _solver
from aula.core import problem as _problem
from aula.core import reader as _reader

__all__ = ["run", "solve"]

PROBLEM = _problem.Problem("cartes", "ca", _solver.solve, min_count=1, max_count=1_000_000)


def solve(values: Iterable[int]) -> _solver.Hand:
    """Sort and describe the cards. Raises InputError for values outside the rules."""
    return _solver.solve(PROBLEM.checked(values))


def run(text: str) -> str:
    """Judge input to judge output. Raises InputError for bad input."""
    return PROBLEM.answer(_reader.read(PROBLEM, text).values)
