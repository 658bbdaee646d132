"""Test a problem's cases with its own solution: which of its slips would the judge let through?"""

from collections.abc import Iterator, Sequence

from aula.core.text import Text
from aula.hints.damage import damages
from aula.hints.describing import judged
from aula.hints.edits import is_editable
from aula.hints.edits.code import Code
from aula.hints.edits.edit import Edit, Slip
from aula.hints.race import Race
from aula.hints.variants import Builder
from aula.judge.batch import Batch
from aula.judge.judging import judge
from aula.judge.process import scratch
from aula.judge.solution import Solution
from aula.judge.syntax import line_of
from aula.judge.task import Task
from aula.judge.verdict import Status

HARMLESS = (Slip.TEXT, Slip.READING, Slip.PRINTING)  # in a right program, as `int(int(input()))`


def report(task: Task, solution: Solution, text: Text) -> tuple[bool, list[str]]:
    """Whether the solution is right, and the lines to print."""
    verdict = judged(task, solution.source, solution.language)
    if verdict.status != Status.ACCEPTED:
        status = text(f"verdicts.{verdict.status}").lower()
        where = [text("judge.line", line=verdict.line)] if verdict.line else []
        doubts = [note.plain(text) for note in (*task.doubts(), *verdict.notes)]
        return False, [
            text("verify.fails", place=solution.place.plain(text), verdict=status),
            *where,
            *doubts,
        ]
    code, passed = Code(solution.source, solution.language), text("verify.right", count=len(task.tests))
    slips = survivors(task, code) if is_editable(code, task) else None
    if slips is None:
        return True, [passed, text("verify.skipped")]
    return True, [passed, text("verify.survive" if slips else "verify.caught"), *listing(text, code, slips)]


def survivors(task: Task, code: Code) -> list[Edit] | None:
    """The likely slips that pass every case. None if the solution cannot be run in a batch."""
    slips = [(each.edit,) for each in damages(code, task.files) if each.edit.slip not in HARMLESS]
    batch = Batch(task, code.language.limits)
    with scratch() as folder:
        variants = Builder(code, folder).variants([(), *slips])
        own = batch.run([variants.pop(())], task.quick_tests)[0] if () in variants else []
        if not (runs := [run for run in own if run.passed]):
            return None
        left = [edit for (edit,) in Race(batch, runs, lambda: None).winners(variants, frozenset())]
    if len(runs) == len(task.tests):
        return left
    return [edit for edit in left if _is_accepted(task, code, edit)]  # on the long cases too


def _is_accepted(task: Task, code: Code, edit: Edit) -> bool:
    return judge(task, code.edited(edit.changes) or "", code.language).status == Status.ACCEPTED


def listing(text: Text, code: Code, slips: Sequence[Edit]) -> Iterator[str]:
    """Each line of the solution that has a slip, and under it what was done to it."""
    for number in sorted({edit.line for edit in slips}):
        yield f"{text('judge.line', line=number)}: {line_of(code.source, number).strip()}"
        changes = (_change(text, code, edit) for edit in slips if edit.line == number)
        yield from (f"    → {change}" for change in dict.fromkeys(changes))


def _change(text: Text, code: Code, edit: Edit) -> str:
    if len(edit.changes) > 1 and not all(change.text for change in edit.changes):
        return text("verify.moved")
    if not edit.changes[0].text:
        return text("verify.removed")
    before = {line.strip() for line in code.source.split("\n")}
    after = [line.strip() for line in (code.edited(edit.changes) or "").split("\n")]
    new = " ".join(line for line in after if line not in before) or edit.changes[0].text
    return new if edit.changes[0].how == "replace" else f"+ {new}"
