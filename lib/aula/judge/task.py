"""What a problem tells the judge. Pairs of texts are enough; a solver lets it say more."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from aula.core.cases import load_cases
from aula.core.problem import Problem, judge_input

STUDENT_MAX_VALUE = 10**9  # most students' programs use 32-bit integers

Values = tuple[int, ...]
Model = Callable[[Sequence[int]], str]
Meaning = Callable[[str], object]


@dataclass(frozen=True)
class Test:
    input: str
    answer: str
    values: Values = ()  # the input's, where the problem has a solver


@dataclass(frozen=True)
class Mistake:
    """A typical mistake, as the outputs of the programs that make it.

    One mistake shows differently in differently written programs, so it may have several models.
    A model raises an exception where such a program would crash.
    """

    id: str
    example: Values  # exposes it
    models: Sequence[Model]
    meaning: Meaning | None = None  # for a mistake that the task's own `meaning` overlooks


class Task:
    """A problem that is known by its tests alone."""

    files: tuple[str, str] | None = None  # to read and to write, instead of stdin and stdout
    mistakes: Sequence[Mistake] = ()
    forbids_sorting = False

    def __init__(self, tests: Sequence[Test]) -> None:
        self.tests = tests

    def meaning(self, output: str) -> object:
        """What an output says, whatever its form."""
        return output.split()


class SolvedTask(Task):
    """A built-in problem: any values make a test."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.files = (problem.input_file, problem.output_file) if problem.uses_files else None

    def generate(self, rng: Random) -> Iterable[Sequence[int]]:
        raise NotImplementedError

    def test(self, values: Sequence[int]) -> Test:
        return Test(judge_input(values), self.problem.answer(values), tuple(values))

    @cached_property
    def tests(self) -> Sequence[Test]:  # type: ignore[override]
        """The same for everyone, smallest first."""
        candidates = [
            *(case.values for case in load_cases(self.problem)),
            *(mistake.example for mistake in self.mistakes),
            *self.generate(Random(self.problem.name)),
        ]
        fair = {tuple(values) for values in candidates if values and max(values) <= STUDENT_MAX_VALUE}
        return [self.test(values) for values in sorted(fair, key=size)]


def size(values: Values) -> tuple[int, int, Values]:
    return len(values), sum(values), values
