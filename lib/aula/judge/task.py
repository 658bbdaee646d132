"""What a problem tells the judge. Pairs of texts are enough; a solver lets it say more."""

import ast
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from aula.core.cases import load_cases
from aula.core.problem import Problem, judge_input
from aula.core.text import Note
from aula.judge import compare

HANDY = range(3, 7)  # so many values show a fault, and can be followed by hand
STUDENT_MAX_VALUE = 10**9  # most students' programs use 32-bit integers

Values = tuple[int, ...]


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


class Task:
    """A problem that is known by its tests alone."""

    files: tuple[str, str] | None = None  # to read and to write, instead of stdin and stdout
    seconds: float | None = None  # for one test, in place of the language's own limit
    forbids_sorting = False
    shortcuts: Collection[str] = ()  # Python's names that would do the task for the student
    notices: Sequence[Note] = ()  # for the teacher, about the problem itself
    captions: Sequence[str] = ()  # for the lines of an input, where they are hard to tell apart
    may_lack_files = False  # whether a teacher may have forgotten the `files` setting

    def __init__(self, name: str, tests: Sequence[Test] = ()) -> None:
        self.name, self._given = name, tests

    def make_tests(self) -> Iterable[Test]:
        return self._given

    @cached_property
    def tests(self) -> Sequence[Test]:
        """Small ones first."""
        return sorted(self.make_tests(), key=small_first)

    @property
    def quick_tests(self) -> list[Test]:
        """Those on which hundreds of edited programs can be tried."""
        return [test for test in self.tests if not test.is_long]

    def doubts(self) -> Iterable[Note]:
        """What the teacher should know about the problem, and no student needs to."""
        return ()

    def expected(self, test: Test, output: str) -> str:
        """The answer to compare this output with. Where several are right, the nearest."""
        return test.answer

    def accepts(self, test: Test, output: str) -> bool:
        return compare.same(self.expected(test, output), output)

    def meaning(self, output: str) -> object:
        """What an output says, whatever its form."""
        return output.split()

    def means(self, expected: str, output: str) -> bool:
        """Whether they differ only in form. A question that is printed before reading is form too."""
        return self.meaning(expected) in map(self.meaning, [output, *compare.after_prompts(output)])

    def aspects(self, output: str) -> list[str]:
        """The pieces of an output that can each be right or wrong, always as many. They are its two words,
        or its lines, where every answer has the same number of them."""
        split, count = self._layout
        pieces = [each for each in split(output) if self.meaning(each) != self.meaning("")]
        return pieces if len(pieces) == count > 1 else [output.strip()] * count

    @cached_property
    def _layout(self) -> tuple[Callable[[str], list[str]], int]:
        if all(len(test.answer.split()) == 2 for test in self.tests):
            return str.split, 2
        counts = {len(compare.lines(test.answer)) for test in self.tests}
        return compare.lines, counts.pop() if len(counts) == 1 else 1

    def traits(self, test: Test) -> Iterable[Note]:
        """What is special about a test, as sentences which say that a program fails only there."""
        if self.has_repeats(test):
            yield Note("habits.with_repeats")
        for number in (5, 4) if self.is_a_list else ():
            if len(compare.data_of(test.input)) > number:
                yield Note("habits.longer", number=number)
        if re.fullmatch(r"[^0-9\n]{1,30}", answer := test.answer.strip()):
            yield Note("habits.only_when", text=answer)

    def has_repeats(self, test: Test) -> bool:
        values = compare.data_of(test.input)
        return self.is_a_list and len(set(values)) < len(values)

    @cached_property
    def is_a_list(self) -> bool:
        """Whether every input has a count, and then a line with so many numbers."""
        return all(
            test.input.split()[:1] == [str(len(compare.data_of(test.input)))] for test in self.quick_tests
        )

    @cached_property
    def is_a_sort(self) -> bool:
        """Whether every answer starts with the input's own values in order, one way or the other."""

        def sorts(test: Test) -> bool:
            values = sorted(compare.data_of(test.input), key=int)
            return compare.numbers(self.aspects(test.answer)[0]) in (values, values[::-1])

        return all(map(sorts, self.quick_tests))

    def wrong_parts(self, test: Test, output: str) -> dict[str, Note]:
        """By id, the most basic first. Each sentence takes the parts before it to be right."""
        expected = self.expected(test, output)
        if compare.same(expected, output):
            return {}
        if self.means(expected, output):
            return {"form": Note("parts.form")}
        parts = dict(self.parts(test, output)) or {"output": Note("parts.output")}
        return parts if output.strip() else {"nothing": Note("parts.nothing")} | parts

    def parts(self, test: Test, output: str) -> Iterable[tuple[str, Note]]:
        """The wrong parts that this problem can name, in an output whose meaning is wrong."""
        return ()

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


class FunctionTask(Task):
    """A challenge whose answer is a function. function.py makes a program of it."""

    def __init__(
        self,
        name: str,
        reference: Callable[..., object],
        examples: Sequence[Any],  # the one argument of each call
        shortcuts: Collection[str] = (),
    ) -> None:
        super().__init__(name)
        self.reference, self.examples, self.shortcuts = reference, examples, shortcuts

    def make_tests(self) -> Iterable[Test]:
        return map(self.test, self.examples)

    def test(self, argument: object) -> Test:
        return Test(repr(argument), repr(self.reference(argument)))

    def expected(self, test: Test, output: str) -> str:
        """Values are compared as Python compares them, so `1` will do for `True`."""
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            if ast.literal_eval(output.strip()) == ast.literal_eval(test.answer):
                return output
        return test.answer


class SolvedTask(Task):
    """A built-in problem: any values make a test."""

    subtasks: Sequence[Task] = ()
    challenges: Sequence[FunctionTask] = ()

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.name)
        self.problem = problem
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
        oddities = [len(set(values)) < len(values), 0 in values, max(values, default=0) > 99]
        return awkwardness(values, oddities), abs(len(values) - 4), len(test.input)

    def make_tests(self) -> Iterable[Test]:
        """The same for everyone, smallest first."""
        candidates = [
            *(case.values for case in load_cases(self.problem)),
            *self.generate(Random(self.problem.name)),
        ]
        fair = {tuple(values) for values in candidates if self.allows(values)}
        return map(self.test, sorted(fair, key=size))


def awkwardness(values: Values, oddities: list[bool]) -> int:
    """As an example to follow by hand. An oddity, or too few values, weighs as two values too many."""
    return max(0, len(values) - HANDY[-1]) + 2 * [*oddities, len(values) < HANDY[0]].count(True)


def small_first(test: Test) -> tuple[bool, bool]:
    return test.is_long, not test.is_small


def size(values: Values) -> tuple[int, int, Values]:
    return len(values), sum(values), values
