"""What a problem tells the judge. Pairs of texts are enough; a solver lets it say more."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from aula.core.cases import load_cases
from aula.core.problem import Problem, judge_input
from aula.judge import compare
from aula.judge.verdict import Note

HANDY = range(3, 7)  # so many values show a fault, and can be followed by hand
STUDENT_MAX_VALUE = 10**9  # most students' programs use 32-bit integers

Values = tuple[int, ...]
Model = Callable[[Sequence[int]], str]
Meaning = Callable[[str], object]


@dataclass(frozen=True)
class Test:
    input: str
    answer: str
    values: Values = ()  # the input's, where the problem has a solver

    @property
    def is_long(self) -> bool:
        return len(self.input) > 200

    @property
    def is_small(self) -> bool:
        return not self.is_long and not re.search(r"[0-9]{4}", self.input)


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
    unless: Collection[str] = ()  # slips that give the same outputs, and of which its name is false


class Task:
    """A problem that is known by its tests alone."""

    files: tuple[str, str] | None = None  # to read and to write, instead of stdin and stdout
    mistakes: Sequence[Mistake] = ()
    forbids_sorting = False
    notices: Sequence[Note] = ()  # for the teacher, about the problem itself
    captions: Sequence[str] = ()  # for the lines of an input, where they are hard to tell apart
    is_light = True  # whether a right program takes few steps on every quick test

    def __init__(self, name: str, tests: Sequence[Test]) -> None:
        self.name = name
        self.tests: Sequence[Test] = sorted(tests, key=small_first)

    @property
    def quick_tests(self) -> list[Test]:
        """Those on which hundreds of edited programs can be tried."""
        return [test for test in self.tests if not test.is_long]

    def meaning(self, output: str) -> object:
        """What an output says, whatever its form."""
        return output.split()

    def wrong_parts(self, test: Test, output: str) -> dict[str, Note]:
        """By id, the most basic first. Each sentence takes the parts before it to be right."""
        if compare.same(test.answer, output):
            return {}
        if self.meaning(test.answer) == self.meaning(output):
            return {"form": Note("parts.form")}
        parts = dict(self.parts(test, output)) or {"output": Note("parts.output")}
        return parts if output.strip() else {"nothing": Note("parts.nothing")} | parts

    def parts(self, test: Test, output: str) -> Iterable[tuple[str, Note]]:
        """Those that the problem can name, of an output that means something wrong."""
        if compare.is_start(test.answer, output):
            yield "output", Note("parts.incomplete")

    def obscurity(self, test: Test) -> tuple[int, ...]:
        """Of several failing tests, the least obscure is shown."""
        return (len(test.input),)


class Subtask(Task):
    """A piece of a lesson's problem, set on the way to the whole. Its name is `PROBLEM:PIECE`."""

    def __init__(
        self,
        name: str,
        cases: Iterable[tuple[str, object]],  # an input and its answer, the clearest first
        files: tuple[str, str] | None = None,
        forbids_sorting: bool = False,
        captions: Sequence[str] = (),
    ) -> None:
        super().__init__(name, [Test(given, f"{answer}".rstrip() + "\n") for given, answer in cases])
        self.files, self.forbids_sorting, self.captions = files, forbids_sorting, captions
        self.has_words = any(compare.words(test.answer) for test in self.tests)

    def meaning(self, output: str) -> object:
        return compare.numbers(output), self.has_words and compare.words(output)

    def obscurity(self, test: Test) -> tuple[int, ...]:
        return (self.tests.index(test),)


class SolvedTask(Task):
    """A built-in problem: any values make a test."""

    subtasks: Sequence[Subtask] = ()

    def __init__(self, problem: Problem) -> None:
        self.name, self.problem = problem.name, problem
        self.files = (problem.input_file, problem.output_file) if problem.uses_files else None

    def named(self, name: str) -> Task | None:
        """This task, or one of its subtasks."""
        return next((task for task in (self, *self.subtasks) if task.name == name), None)

    def generate(self, rng: Random) -> Iterable[Sequence[int]]:
        raise NotImplementedError

    def test(self, values: Sequence[int]) -> Test:
        return Test(judge_input(values), self.problem.answer(values), tuple(values))

    def allows(self, values: Sequence[int]) -> bool:
        problem, most = self.problem, min(self.problem.max_value, STUDENT_MAX_VALUE)
        fits = max(1, problem.min_count) <= len(values) <= problem.max_count
        return fits and all(problem.min_value <= value <= most for value in values)

    def obscurity(self, test: Test) -> tuple[int, ...]:
        """A repeat, a 0 or a huge value suggests that the fault is about it."""
        values = test.values
        odd = (
            (len(set(values)) < len(values))
            + (0 in values)
            + (max(values, default=0) > 99)
            + (len(values) < HANDY[0])
        )
        return max(0, len(values) - HANDY[-1]) + 2 * odd, abs(len(values) - 4), len(test.input)

    @cached_property
    def tests(self) -> Sequence[Test]:  # type: ignore[override]
        """The same for everyone, smallest first."""
        candidates = [
            *(case.values for case in load_cases(self.problem)),
            *(mistake.example for mistake in self.mistakes),
            *self.generate(Random(self.problem.name)),
        ]
        fair = {tuple(values) for values in candidates if self.allows(values)}
        return sorted(map(self.test, sorted(fair, key=size)), key=small_first)


def small_first(test: Test) -> tuple[bool, bool]:
    return test.is_long, not test.is_small


def size(values: Values) -> tuple[int, int, Values]:
    return len(values), sum(values), values
