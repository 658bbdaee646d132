"""Judge a program: run it, find a counter-example, and explain it."""

from aula.judge import compare
from aula.judge.example import counter_example
from aula.judge.languages import PYTHON
from aula.judge.languages.language import Language
from aula.judge.running import Progress, Run, build, run_each
from aula.judge.task import Model, Task
from aula.judge.typical import diagnose
from aula.judge.verdict import Note, Refused, Status, Verdict


def judge(
    task: Task, source: str, language: Language = PYTHON, progress: Progress = lambda _: None
) -> Verdict:
    try:
        with build(task, source, language) as program:
            runs = run_each(program, task.tests, progress)
            prompts = [Note("judge.prompt")] if any(run.prompted for run in runs) else []
            if all(run.passed for run in runs):
                return Verdict(Status.ACCEPTED, [Note("judge.passed", count=len(runs)), *prompts])
            run = counter_example(program, runs)
    except Refused as refusal:
        return refusal.verdict
    notes, mistake = _explain(task, run, runs)
    return Verdict(
        run.stopped or Status.WRONG_ANSWER, notes + prompts, mistake, run.line, run.test, run.output
    )


def _explain(task: Task, run: Run, runs: list[Run]) -> tuple[list[Note], str | None]:
    mistake, model = diagnose(task, runs) or (None, None)
    notes = []
    if mistake:
        notes += [Note(f"mistakes.{mistake.id}.{part}") for part in ("name", "question")]
    elif not run.stopped and task.meaning(run.test.answer) == task.meaning(run.output):
        notes.append(Note("judge.only_form"))
    elif not run.note:
        notes.append(Note(f"judge.{_symptom(run.test.answer, run.output)}"))
    if run.note:
        notes.append(run.note)
    silent = not any(other.output.strip() for other in runs)
    if silent and notes[-1].key in ("judge.no_output", "judge.no_file"):
        notes.append(Note("judge.not_called"))
    return notes + [
        Note(f"form.{fault}") for fault in _form_faults(task, model, runs)
    ], mistake.id if mistake else None


def _symptom(expected: str, got: str) -> str:
    if not got.strip():
        return "no_output"
    written = compare.lines(got)
    return "incomplete" if compare.lines(expected)[: len(written)] == written else "unnamed"


def _form_faults(task: Task, model: Model | None, runs: list[Run]) -> list[str]:
    """Measured against what the program means to say."""
    found: dict[str, None] = {}
    for run in runs:
        if not run.stopped:
            meant = model(run.test.values) if model else run.test.answer
            if task.meaning(meant) == task.meaning(run.output):
                found |= dict.fromkeys(compare.form_faults(meant, run.output))
    return list(found)
