"""«Kendama»: decide from his grades whether Matei gets the toy. `atelier` is the lesson's toolbox."""

from collections.abc import Iterable

from aula.core import problem as _problem
from aula.core import reader as _reader
from aula.kendama import solver as _solver

__all__ = ["run", "solve"]

PROBLEM = _problem.Problem(
    "kendama", "ro", _solver.solve, min_count=1, max_count=10_000, min_value=1, max_value=10, uses_files=True
)


def solve(values: Iterable[int]) -> _solver.Decision:
    """Apply the rules to the grades. Raises InputError for values outside the rules."""
    return _solver.solve(PROBLEM.checked(values))


def run(text: str) -> str:
    """The text of kendama.in to the text of kendama.out. Raises InputError for bad input."""
    return PROBLEM.answer(_reader.read(PROBLEM, text).values)
