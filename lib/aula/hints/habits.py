"""What a program does on every input, read from the shape of its outputs. Each has a sentence under
[habits]. They need no solution, and no look at the program."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import comb

from aula.core.text import Note, clip
from aula.judge import compare
from aula.judge.verdict import Run, first_wrong_aspect

MIN_WRONG = 3  # runs that show a habit, lest it be chance
CHANCE = 0.02  # that failures at random would all fall on tests with some trait, below which it is blamed


@dataclass(frozen=True)
class Seen:
    """One run's numbers: those of the input's longest line, of the right answer and of the output."""

    data: list[int]
    due: list[int]
    said: list[int]


def habit(runs: Sequence[Run]) -> Note | None:
    """The first that holds in every run that ended."""
    ended = [run for run in runs if not run.stopped]
    wrong = [run for run in ended if run.wrong_aspects]
    if len(wrong) < MIN_WRONG:
        return None
    if len({run.output.strip() for run in runs}) == 1 and len(ended) == len(runs) and runs[0].output.strip():
        is_due = len({run.test.answer for run in runs}) == 1
        return None if is_due else Note("habits.constant", text=clip(" ".join(runs[0].output.split())))
    return next(_habits(ended, first_wrong_aspect(wrong)), None)


def _habits(runs: Sequence[Run], aspect: int) -> Iterator[Note]:
    task = runs[0].task
    due, said = ([task.aspects(text)[aspect] for text in each] for each in _texts(runs))
    yield from _of_lines(runs)
    whole = [_seen(run, run.test.answer, run.output) for run in runs]
    if all(each.said == each.due[::-1] for each in whole) and _differ(whole):
        yield Note("habits.backwards")
    if len(set(said)) == 1 and len(set(due)) > 1 and said[0].strip():
        yield Note("habits.stuck", text=clip(said[0].strip()))
    if len(set(due)) == 2 and set(said) == set(due) and not any(map(str.__eq__, due, said)):
        yield Note("habits.opposite")
    seen = [_seen(*each) for each in zip(runs, due, said, strict=True)]
    if _differ(seen):
        yield from _of_numbers(seen)
        if all(Counter(each.due) == Counter(each.data) for each in seen):
            yield from _of_a_rearrangement(seen)


def _texts(runs: Sequence[Run]) -> tuple[list[str], list[str]]:
    return [run.test.answer for run in runs], [run.output for run in runs]


def _seen(run: Run, due: str, said: str) -> Seen:
    texts = compare.data_of(run.test.input), compare.numbers(due), compare.numbers(said)
    return Seen(*([int(number[:30]) for number in numbers] for numbers in texts))


def _differ(seen: Sequence[Seen]) -> bool:
    return sum(each.due != each.said for each in seen) >= MIN_WRONG


def _of_lines(runs: Sequence[Run]) -> Iterator[Note]:
    meaning = runs[0].task.meaning
    pairs = [
        [[meaning(line) for line in compare.lines(text) if line] for text in texts]
        for texts in zip(*_texts(runs), strict=True)
    ]
    if sum(due != said for due, said in pairs) < MIN_WRONG:
        return
    lengths = {len(said) for _, said in pairs}
    if len({len(due) for due, _ in pairs}) == 1 and len(lengths) > 2 and max(lengths) > len(pairs[0][0]):
        yield Note("habits.many_lines")
    cuts = {
        "only_last": slice(-1, None),
        "only_first": slice(1),
        "no_last": slice(-1),
        "no_first": slice(1, None),
    }
    for name, cut in cuts.items():
        if all(said == due[cut] for due, said in pairs):
            yield Note(f"habits.{name}")
    if all(said and due in (said[:-1], said[1:]) for due, said in pairs):
        yield Note("habits.one_more")


def _of_numbers(seen: Sequence[Seen]) -> Iterator[Note]:
    if any(len(each.due) != len(each.said) for each in seen):
        return
    pairs = [(each.data, *pair) for each in seen for pair in zip(each.due, each.said, strict=True)]
    pairs_that_differ = [(data, due, said) for data, due, said in pairs if due != said]
    if len({due for _, due, _ in pairs}) < MIN_WRONG:
        return
    if len(gaps := {said - due for _, due, said in pairs}) == 1:
        gap = gaps.pop()
        yield Note("habits.over" if gap > 0 else "habits.under", number=abs(gap))
    for name, factor in (("habits.negated", -1), ("habits.double", 2)):
        if all(said == factor * due for _, due, said in pairs):
            yield Note(name)
    for start in (0, 1):
        if all(data[said - start : said - start + 1] == [due] for data, due, said in pairs_that_differ):
            yield Note("habits.positions")


def _of_a_rearrangement(seen: Sequence[Seen]) -> Iterator[Note]:
    """Where the answer is the input's own values in another order, as in a sort."""

    def always(holds: Callable[[Seen], bool]) -> bool:
        return all(map(holds, seen))

    if always(lambda each: each.said == each.data):
        yield Note("habits.unmoved")
    if always(lambda each: each.said == each.data[::-1]):
        yield Note("habits.turned")
    if always(lambda each: each.said == list(dict.fromkeys(each.due))):
        yield Note("habits.no_repeats")
    if always(lambda each: Counter(each.said) == Counter(each.data)):
        if always(lambda each: each.said[-1:] == each.data[-1:]):
            yield Note("habits.last_stays")
        if always(lambda each: each.said[:1] == each.data[:1]):
            yield Note("habits.first_stays")
    elif always(lambda each: Counter(each.said) <= Counter(each.data)):
        yield Note("habits.loses")
    elif always(lambda each: Counter(each.said) >= Counter(each.data)):
        yield Note("habits.gains")
    elif always(lambda each: len(each.said) == len(each.data) and set(each.said) <= set(each.data)):
        yield Note("habits.overwrites")


def circumstance(runs: Sequence[Run]) -> Note | None:
    """A trait of the tests without which the program never fails, where that can hardly be chance."""
    traits = [{(note.key, *note.values.values()): note for note in run.task.traits(run.test)} for run in runs]
    failing = [own for own, run in zip(traits, runs, strict=True) if run.wrong_aspects]
    for trait, note in failing[0].items() if failing else ():
        having = sum(trait in own for own in traits)
        chance = comb(having, len(failing)) / comb(len(runs), len(failing))
        if all(trait in own for own in failing) and chance < CHANCE:
            return note
    return None
