"""What a problem gives the shared widgets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from aula.core.problem import Problem
from aula.judge.task import SolvedTask
from aula.ui.picture import Picture
from aula.ui.quiz import Question


@dataclass(frozen=True)
class Activities:
    task: SolvedTask
    picture: Callable[[Sequence[int]], Picture]  # explains the answer for any input
    predictions: Mapping[str, Callable[[], Question]]
    drill: Callable[[Random], Sequence[Question]]  # "be the algorithm" on a random case
    algorithm: Sequence[Callable[..., object]]  # the solver's functions that a student is to read

    @property
    def problem(self) -> Problem:
        return self.task.problem
