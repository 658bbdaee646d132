"""What a problem tells the judge: its cases, its typical mistakes, and what an output means."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from aula.core.cases import load_cases
from aula.core.problem import Problem

STUDENT_MAX_VALUE = 10**9  # most students' programs use 32-bit integers

Values = tuple[int, ...]
Model = Callable[[Sequence[int]], str]
Meaning = Callable[[str], object]


@dataclass(frozen=True)
class Mistake:
    """A typical mistake, as the outputs of the programs that make it.

    One mistake shows differently in differently written programs, so it may have several models.
    A model raises IndexError where such a program would crash.
    """

    id: str
    example: Values  # exposes it
    models: Sequence[Model]
    meaning: Meaning | None = None  # for a mistake that the exam's own `meaning` overlooks


@dataclass(frozen=True)
class Exam:
    problem: Problem
    mistakes: Sequence[Mistake]
    meaning: Meaning  # what an output says, whatever its form
    generate: Callable[[Random], Iterable[Sequence[int]]]
    forbids_sorting: bool = False

    @cached_property
    def cases(self) -> list[Values]:
        """The same cases for everyone, smallest first."""
        candidates = [
            *(case.values for case in load_cases(self.problem)),
            *(mistake.example for mistake in self.mistakes),
            *self.generate(Random(self.problem.name)),
        ]
        fair = {tuple(values) for values in candidates if values and max(values) <= STUDENT_MAX_VALUE}
        return sorted(fair, key=size)


def size(values: Values) -> tuple[int, int, Values]:
    return len(values), sum(values), values
