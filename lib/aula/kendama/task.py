"""The cases of kendama, and the parts of its answer."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from aula.core.text import Note
from aula.judge.compare import numbers
from aula.judge.task import HANDY, SolvedTask, Test, awkwardness
from aula.kendama import PROBLEM
from aula.kendama.solver import Decision, solve
from aula.kendama.subtasks import CHALLENGES, LOPSIDED, SUBTASKS

Grades = Sequence[int]


def tie(counts: Decision) -> bool:
    return counts.above == counts.below


class KendamaTask(SolvedTask):
    subtasks, challenges = SUBTASKS, CHALLENGES

    def meaning(self, output: str) -> object:
        return numbers(output)

    def parts(self, test: Test, output: str) -> Iterator[tuple[str, Note]]:
        right, said = solve(test.values), numbers(output)
        if len(said) != 1:
            yield "one-number", Note("parts.several" if said else "parts.no_number")
        elif said == [str(right.low if right.gets_toy else right.highest)]:
            yield "decision", Note("parts.gets_toy" if right.gets_toy else "parts.no_toy")
        else:
            part = "highest" if right.gets_toy else "low"
            yield part, Note(f"parts.{part}")

    def traits(self, test: Test) -> Iterator[Note]:
        counts = solve(test.values)
        if tie(counts):
            yield Note("traits.tie")
        if counts.above < counts.below:
            yield Note("traits.fewer")

    def obscurity(self, test: Test) -> tuple[int, ...]:
        """Grades repeat in any register. Where 10s and 9s are compared, some should be there."""
        grades, counts = test.values, solve(test.values)
        oddities = [tie(counts) and 0 in (counts.tens, counts.nines), counts.low == counts.highest]
        return awkwardness(grades, oddities), len(grades) - len(set(grades)), len(grades)

    def generate(self, rng: Random) -> Iterator[Grades]:
        """Every way in which the three rules can fall, whether or not each rule gets its turn."""
        tens_and_nines = ([10, 10, 9], [10, 9, 8], [10, 9, 9], [8, 8, 8])
        for above, lead, low in product(tens_and_nines, (-1, 0, 1), (0, 1, 2)):
            below = [rng.randint(1, 5) for _ in range(low)] + [6] * (len(above) - lead - low)
            grades = above + below + [7] * rng.choice((0, 0, 1, 2))
            yield rng.sample(grades, len(grades))
        for count in [*HANDY] * 4:
            yield rng.sample(range(3, 11), count)
        yield from ([8, 1, 10, 1], [9, 6, 10, 4], [10, 7, 6, 9, 6])
        yield from ([1, 8], [1, 10], [6], [1, 1, 10], [6, 7])  # for the typical mistakes
        yield from LOPSIDED
        yield from ([5], [7], [9], [10], [7, 8], [5, 7, 10], [6, 7, 7, 8])
        yield rng.choices(range(1, 11), k=PROBLEM.max_count)
        yield [*rng.choices((6, 7, 8, 8, 9), k=PROBLEM.max_count - 1), 10]


TASK = KendamaTask(PROBLEM)
