"""The share of a task's points that a program earns, and the sentence that says why.

The share of cases would not do: always printing `NO` passes three in four, and one missing accent none.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import mean

from aula.core.text import Note
from aula.judge.judging import judge
from aula.judge.task import Task
from aula.judge.verdict import Status, Verdict
from aula.marking.in_notebook import program_of
from aula.marking.scheme import Item

ONLY_FORM = 90  # per cent
MOST_IF_WRONG = 80  # so that no wrong result is worth as much as a missing accent
# Why a program was not judged, where that is the student's doing. Any other reason is not.
UNDONE = {
    "judge.empty": "credit.untouched",
    "judge.gap": "credit.gap",
    "marking.no_cell": "credit.untouched",
    "marking.only_given": "credit.no_program",
    "marking.only_pieces": "credit.no_program",
    "marking.other_problem": "credit.no_program",
}


@dataclass(frozen=True)
class Credit:
    percent: int | None  # None where Aula could not do its part
    why: Note


UNKNOWN = Credit(None, Note("credit.unknown"))
ABSENT = Credit(0, Note("credit.absent"))  # its notebook was not handed in


def credit(item: Item, verdict: Verdict) -> Credit:
    score = verdict.score
    if verdict.status == Status.ACCEPTED:
        return Credit(100, Note("credit.accepted"))
    if not score:
        key = UNDONE.get(verdict.notes[0].key)
        return Credit(0, Note(key)) if key else UNKNOWN
    if not score.aspects:
        return Credit(0, Note("credit.forbidden" if verdict.status == Status.FORBIDDEN else "credit.not_run"))
    if score.only_form:
        return Credit(ONLY_FORM, Note("credit.form"))
    return _in_part(item, score.aspects)


def _in_part(item: Item, right: Sequence[int]) -> Credit:
    """Each aspect counts for the cases that it gets beyond those that come for free."""
    cases, fixed = len(item.task.tests), _of_a_fixed_output(item.task)
    free = [max(pair) for pair in zip(fixed, _of_the_starter(item) or fixed, strict=True)]
    gains = [
        max(0, own - given) / (cases - given) for own, given in zip(right, free, strict=True) if given < cases
    ]
    percent, rival = round(100 * mean(gains or [0])), "fixed" if free == fixed else "starter"
    if percent > MOST_IF_WRONG:
        return Credit(MOST_IF_WRONG, Note("credit.nearly", percent=MOST_IF_WRONG))
    if percent:
        return Credit(percent, Note(f"credit.beyond_{rival}", percent=percent))
    return Credit(0, Note(f"credit.like_{rival}"))


@lru_cache
def _of_a_fixed_output(task: Task) -> list[int]:
    """For each aspect, how many cases its commonest answer gets right."""
    columns = zip(*(task.aspects(test.answer) for test in task.tests), strict=True)
    return [max(Counter(str(task.meaning(each)) for each in column).values()) for column in columns]


@lru_cache
def _of_the_starter(item: Item) -> Sequence[int]:
    """A program that is handed out to be repaired gets many cases right already."""
    if not item.source or not item.source.is_handed_out_as_is:
        return ()
    score = judge(
        item.task, *program_of(item.source, item.source.starter, item.source.lesson), scored=True
    ).score
    return score.aspects if score else ()
