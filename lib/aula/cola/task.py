"""How students' programs for cola go wrong, and the cases that show it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product, takewhile
from random import Random

from aula.cola import PROBLEM
from aula.cola.solver import Queue
from aula.core import shapes
from aula.judge.compare import numbers, words
from aula.judge.task import STUDENT_MAX_VALUE, Mistake, Model, SolvedTask

Tickets = Sequence[int]


def meaning_and_plurals(output: str) -> object:
    return TASK.meaning(output), words(output).count("personas")


def counting(count: Callable[[Tickets, int, Tickets], int]) -> Model:
    """A program whose count for a person is `count(in front, own ticket, behind)`."""

    def model(queue: Tickets) -> str:
        counts = [count(queue[:i], ticket, queue[i + 1 :]) for i, ticket in enumerate(queue)]
        return Queue(tuple(queue), tuple(counts)).output

    return model


def silent_when_ordered(queue: Tickets) -> str:
    return PROBLEM.answer(queue).replace("COLA EN ORDEN\n", "")


def singular_persona(queue: Tickets) -> str:
    return PROBLEM.answer(queue).replace(" 1 personas", " 1 persona")


MISTAKES = [
    Mistake("counts-equal", (1, 1), [counting(lambda _, own, behind: sum(t <= own for t in behind))]),
    Mistake(
        "stops-at-first-larger",
        (2, 2, 1),
        [
            counting(lambda _, own, behind: len(list(takewhile(lambda t: t < own, behind)))),
            counting(lambda _, own, behind: sum(t < own for t in takewhile(lambda t: t <= own, behind))),
        ],
    ),
    Mistake("neighbour-only", (2, 1, 1), [counting(lambda _, own, behind: sum(t < own for t in behind[:1]))]),
    Mistake("looks-in-front", (2, 1), [counting(lambda front, own, _: sum(t > own for t in front))]),
    Mistake("silent-when-ordered", (1,), [silent_when_ordered]),
    Mistake("singular-persona", (2, 1), [singular_persona], meaning_and_plurals),
]


class ColaTask(SolvedTask):
    mistakes = MISTAKES

    def meaning(self, output: str) -> object:
        return numbers(output), "orden" in "".join(words(output))

    def generate(self, rng: Random) -> Iterator[Tickets]:
        for count, shape in product((4, 7, 13), shapes.SHAPES):
            yield shapes.draw(PROBLEM, rng, count, shape)
        yield from ([0], [0, 0, 1], [3, 1, 3, 2], [2, 1, 3], [1, 3, 2])
        yield [STUDENT_MAX_VALUE, 0, STUDENT_MAX_VALUE - 1, STUDENT_MAX_VALUE]
        for shape in ("shuffled", "descending", "repeats"):
            yield shapes.draw(PROBLEM, rng, 150, shape)


TASK = ColaTask(PROBLEM)
