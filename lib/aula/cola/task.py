"""How students' programs for cola go wrong, and the cases that show it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product, takewhile
from random import Random

from aula.cola import PROBLEM
from aula.cola.solver import Queue
from aula.cola.subtasks import CHALLENGES, SUBTASKS
from aula.core import shapes
from aula.core.text import Note, clip
from aula.judge.compare import numbers, words
from aula.judge.task import STUDENT_MAX_VALUE, Mistake, Model, SolvedTask, Test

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


def _people(output: str) -> list[tuple[str, ...]]:
    """The numbers of each sentence: a ticket, and a count."""
    return [tuple(found) for line in re.split(r"\n|(?=La persona)", output) if (found := numbers(line))]


class ColaTask(SolvedTask):
    mistakes, subtasks, challenges = MISTAKES, SUBTASKS, CHALLENGES

    def meaning(self, output: str) -> object:
        return numbers(output), "".join(words(output)).count("orden")

    def parts(self, test: Test, output: str) -> Iterator[tuple[str, Note]]:
        right, said = (_people(each) for each in (test.answer, output))
        due, named = (Counter(ticket for ticket, *_ in each) for each in (right, said))
        first = next((a + b for a, b in zip(right, said, strict=False) if a != b), ())  # the marked line
        found = {
            "missing": list(due - named),
            "spare": list(named - due),
            "count": [
                ticket for ticket, *_ in Counter(said) - Counter(right) if named[ticket] == due[ticket]
            ],
        }
        for part in sorted(filter(found.get, found), key=lambda part: found[part][0] not in first[::2]):
            yield part, Note(f"parts.{part}", ticket=clip(found[part][0]))
        if said != right and Counter(said) == Counter(right):
            yield "sequence", Note("parts.sequence")
        times = "".join(words(output)).count("orden")
        if right and times:
            yield "in-order", Note("parts.not_in_order")
        elif not right and times != 1:
            yield "in-order", Note("parts.once" if times else "parts.in_order")

    def generate(self, rng: Random) -> Iterator[Tickets]:
        for count, shape in product((3, 4, 5, 7, 13), shapes.SHAPES):
            yield shapes.draw(PROBLEM, rng, count, shape)
        yield from ([0], [0, 0, 1], [3, 1, 3, 2], [2, 1, 3], [1, 3, 2])
        yield [STUDENT_MAX_VALUE, 0, STUDENT_MAX_VALUE - 1, STUDENT_MAX_VALUE]
        for shape in ("shuffled", "descending", "repeats"):
            yield shapes.draw(PROBLEM, rng, 150, shape)


TASK = ColaTask(PROBLEM)
