"""Make a failing input small enough to follow by hand."""

from collections.abc import Callable, Iterator

from aula.judge.running import Program, Run
from aula.judge.task import SolvedTask, Values, size

MAX_TRIES = 60  # each one starts the student's program


def counter_example(program: Program, runs: list[Run]) -> Run:
    """The run to show. Any further runs are added to `runs`."""
    task = program.task

    def fault(run: Run) -> object:
        only_form = task.meaning(run.test.answer) == task.meaning(run.output)
        return None if run.passed else run.stopped or only_form

    first = min((run for run in runs if not run.passed), key=lambda run: fault(run) is True)
    if not isinstance(task, SolvedTask):
        return first
    known = {run.test.values: run for run in runs}

    def still_fails(values: Values) -> bool:
        if values not in known:
            if any(run.over_limit for run in runs):
                return False  # another try could cost the whole time limit again
            known[values] = program.run(task.test(values))
            runs.append(known[values])
        return fault(known[values]) == fault(first)

    return known[shrink(first.test.values, still_fails)]


def shrink(values: Values, still_fails: Callable[[Values], bool]) -> Values:
    tried = {values}
    while True:
        for candidate in _simpler(values):
            if candidate in tried or size(candidate) >= size(values):
                continue
            if len(tried) > MAX_TRIES:
                return values
            tried.add(candidate)
            if still_fails(candidate):
                values = candidate
                break
        else:
            return values


def _simpler(values: Values) -> Iterator[Values]:
    """Fewer values first, then smaller ones. Never an empty input, and no new value below 1."""
    chunk = len(values) // 2
    while chunk:
        for start in range(0, len(values), chunk):
            yield values[:start] + values[start + chunk :]
        chunk //= 2
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)), 1)}
    yield tuple(ranks[value] for value in values)
    yield tuple(value - min(values) + 1 for value in values)
