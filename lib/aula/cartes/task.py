"""The cases of cartes, and the parts of its answer."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from aula.cartes import PROBLEM
from aula.cartes.subtasks import CHALLENGES, SUBTASKS
from aula.core import shapes
from aula.core.text import Note
from aula.judge.compare import is_start, numbers, words
from aula.judge.task import STUDENT_MAX_VALUE, SolvedTask, Test

Cards = Sequence[int]
YES_NO = dict.fromkeys(("si", "true", "yes"), "yes") | dict.fromkeys(("no", "false"), "no")


LABELS = {"gran": "largest", "petit": "smallest", "mig": "middle", "escala": "run"}


def _read(output: str) -> dict[str, list[str]]:
    """What an output says of each part. A line with no label that we know takes the next one due."""
    said: dict[str, list[str]] = {part: [] for part in ("cards", *LABELS.values())}
    for line in re.split(r"\n|(?=La carta|Es tracta)", output):
        text = words(line)
        part = next((part for label, part in LABELS.items() if label in "".join(text)), None)
        answers = [YES_NO[word] for word in text if word in YES_NO]
        if not said["cards"] and len(numbers(line)) > 1:
            part = None
        elif not part and text and said["cards"]:
            part = next((part for part in LABELS.values() if not said[part]), "run")
        said[part or "cards"] += answers if part == "run" else numbers(line)
    return said


class CartesTask(SolvedTask):
    subtasks, challenges = SUBTASKS, CHALLENGES
    forbids_sorting = True

    def meaning(self, output: str) -> object:
        return numbers(output), [YES_NO[word] for word in words(output) if word in YES_NO]

    def aspects(self, output: str) -> list[str]:
        return [" ".join(said).replace("yes", "SI").upper() for said in _read(output).values()]

    def parts(self, test: Test, output: str) -> Iterator[tuple[str, Note]]:
        right, said = _read(test.answer), _read(output)
        if Counter(said["cards"]) != Counter(right["cards"]):
            yield "cards", Note("parts.cards")
        if said["cards"] != right["cards"]:
            yield "order", Note("parts.order")
        for part in LABELS.values():
            if said[part] != right[part]:
                yield part, Note("parts.incomplete" if is_start(test.answer, output) else f"parts.{part}")

    def generate(self, rng: Random) -> Iterator[Cards]:
        for count, shape in product((3, 4, 5, 6, 7, 10), shapes.SHAPES):
            yield shapes.draw(PROBLEM, rng, count, shape)
        for place, gap in product(range(1, 5), (0, 2)):  # a run, but for one gap at each place in turn
            cards = [7 + i + (gap - 1 if i >= place else 0) for i in range(5)]
            yield rng.sample(cards, len(cards))
        yield [5, 4, 4, 2, 1]  # the gaps add up to a run's
        yield from ([1, 1, 3], [1, 2, 2], [1, 1], [2, 10], [1, 2], [1, 1, 2])  # for the typical mistakes
        yield [6, 5, 4]  # a run that comes in order
        yield [0]
        yield [0, 3, 0]
        yield [2, 6, 4, 8]
        yield rng.sample(range(STUDENT_MAX_VALUE - 4, STUDENT_MAX_VALUE + 1), 5)
        yield [rng.randrange(10**digits) for digits in (9, 2, 5, 1, 7, 3)]
        for shape in ("ascending", "consecutive", "repeats"):
            yield shapes.draw(PROBLEM, rng, 150, shape)


TASK = CartesTask(PROBLEM)
