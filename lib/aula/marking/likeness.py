"""Hand-ins whose freely written code is the same. That proves nothing, but a teacher wants to know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aula.judge.function import without_call
from aula.lesson.cell import Cell
from aula.marking.attempt import Attempt
from aula.marking.marking import Mark

# Lines that must be the same. The lessons suggest the names, so one short task often is by chance.
MIN_LINES, MIN_IN_THE_MAIN_TASK = 8, 3


@dataclass(frozen=True)
class Likeness:
    marks: list[Mark]
    titles: list[str]  # of the tasks


def likenesses(marks: Sequence[Mark]) -> Iterator[Likeness]:
    writers: dict[tuple[str, tuple[str, ...]], list[int]] = {}  # by task and code
    for index, mark in enumerate(marks):
        for attempt in mark.attempts:
            if lines := _freely_written(attempt):
                writers.setdefault((attempt.item.title, lines), []).append(index)
    shared: dict[tuple[int, ...], dict[str, int]] = {}  # by group: the lines in each task
    for (title, lines), group in writers.items():
        if len(group) > 1:
            shared.setdefault(tuple(group), {})[title] = len(lines)
    for indices, sizes in shared.items():
        in_main = sizes.get(marks[indices[0]].scheme.main.title, 0)
        if sum(sizes.values()) >= MIN_LINES or in_main >= MIN_IN_THE_MAIN_TASK:
            yield Likeness([marks[index] for index in indices], list(sizes))


def _freely_written(attempt: Attempt) -> tuple[str, ...]:
    """Without comments, spacing and the starter's lines. A puzzle or a gap leaves no freedom."""
    starter = attempt.item.source.starter if attempt.item.source else Cell("")
    if not attempt.work or "____" in starter.text or (starter.judge and starter.judge.puzzle):
        return ()
    lines = Cell(without_call(attempt.work.source)).lines
    return tuple(line for line in lines if line not in starter.lines)
