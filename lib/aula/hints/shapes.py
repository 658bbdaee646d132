"""Rung 1, for a problem that names no parts of its own: what is wrong with this one output."""

from collections import Counter
from collections.abc import Callable, Sequence

from aula.core.text import Note, clip
from aula.judge import compare
from aula.judge.verdict import Run

SHORT = 30  # characters; a longer answer is not quoted


def what_is_wrong(run: Run, others: Sequence[Run]) -> Note:
    expected = run.task.expected(run.test, run.output)
    due, said = compare.lines(expected), compare.lines(run.output)
    if not expected.strip():
        return Note("outputs.none_due")
    if stops_short(run, others):
        return Note("parts.incomplete")
    if _is_reordered(compare.lines, run, others):
        return Note("outputs.line_order")
    if len(due) != len(said):
        return Note("outputs.lines", due=len(due), said=len(said))
    row = compare.first_difference(expected, run.output)[0]
    if len(due) > 1:
        return _in_a_line(row + 1, due[row], said[row])
    ours, theirs = compare.numbers(due[0]), compare.numbers(said[0])
    if ours != theirs and _is_reordered(compare.numbers, run, others):
        return Note("outputs.order")
    if max(len(due[0]), len(said[0])) <= SHORT:
        return Note("outputs.other", due=due[0], said=clip(said[0]))
    return _in_a_line(1, due[0], said[0])


def stops_short(run: Run, others: Sequence[Run]) -> bool:
    """One output can be the start of its answer by luck, so all must be."""
    ended = [each for each in (run, *others) if each.output.strip() and not each.stopped]
    return all(compare.is_start(each.task.expected(each.test, each.output), each.output) for each in ended)


def _is_reordered(pieces: Callable[[str], list[str]], run: Run, others: Sequence[Run]) -> bool:
    """One output can hold the right pieces by luck, so all must."""
    return all(
        Counter(pieces(each.task.expected(each.test, each.output))) == Counter(pieces(each.output))
        for each in (run, *others)
        if not each.stopped
    )


def _in_a_line(number: int, due: str, said: str) -> Note:
    for ours, theirs in zip(due.split(), said.split(), strict=False):
        if ours != theirs:
            return Note("outputs.in_line", number=number, due=clip(ours), said=clip(theirs))
    return Note("outputs.line", number=number)
