"""The cases of cola."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from aula.cola import PROBLEM
from aula.cola.answer import Sentences
from aula.cola.subtasks import CHALLENGES, SUBTASKS
from aula.core import shapes
from aula.judge.task import STUDENT_MAX_VALUE, SolvedTask

Tickets = Sequence[int]


class ColaTask(Sentences, SolvedTask):
    subtasks, challenges = SUBTASKS, CHALLENGES

    def generate(self, rng: Random) -> Iterator[Tickets]:
        for count, shape in product((3, 4, 5, 7, 13), shapes.SHAPES):
            yield shapes.draw(PROBLEM, rng, count, shape)
        yield from ([1, 1], [2, 2, 1], [2, 1, 1], [2, 1], [1])  # for the typical mistakes
        yield from ([0], [0, 0, 1], [3, 1, 3, 2], [2, 1, 3], [1, 3, 2])
        yield [STUDENT_MAX_VALUE, 0, STUDENT_MAX_VALUE - 1, STUDENT_MAX_VALUE]
        for shape in ("shuffled", "descending", "repeats"):
            yield shapes.draw(PROBLEM, rng, 150, shape)


TASK = ColaTask(PROBLEM)
