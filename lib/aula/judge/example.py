"""Choose the failing input that is clearest to follow by hand."""

from collections.abc import Callable, Iterator

from aula.judge.running import Program
from aula.judge.task import HANDY, SolvedTask, Task, Values, size
from aula.judge.verdict import Run

MAX_TRIES = 60  # each one starts the student's program


def clearest(task: Task, runs: list[Run]) -> Run:
    """A failure of meaning is shown before one of form."""
    failed = (run for run in runs if not run.passed)
    return min(failed, key=lambda run: (_fault(run) == "form", task.obscurity(run.test)))


def shortened(program: Program, run: Run) -> Run:
    """A long input, cut down for as long as it fails in the same way."""
    task = program.task
    if not isinstance(task, SolvedTask) or run.over_limit:  # another try could cost the whole limit again
        return run
    known = {run.test.values: run}

    def still_fails(values: Values) -> bool:
        if not task.allows(values) or any(each.over_limit for each in known.values()):
            return False
        known[values] = program.run(task.test(values))
        return _fault(known[values]) == _fault(run)

    return known[shrink(run.test.values, still_fails)]


def _fault(run: Run) -> str | None:
    """The way in which a run fails."""
    if run.stopped or run.passed:
        return run.stopped
    return "form" if "form" in run.wrong_parts else "meaning"


def shrink(values: Values, still_fails: Callable[[Values], bool]) -> Values:
    tried = {values}
    while len(values) > HANDY[-1]:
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
            break
    return values


def _simpler(values: Values) -> Iterator[Values]:
    """Fewer values first, then smaller ones."""
    chunk = len(values) // 2
    while chunk:
        for start in range(0, len(values), chunk):
            yield values[:start] + values[start + chunk :]
        chunk //= 2
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)), 1)}
    yield tuple(ranks[value] for value in values)
