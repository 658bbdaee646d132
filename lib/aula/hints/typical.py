"""Name a mistake by behaviour: only when exactly one listed mistake explains every run."""

from collections.abc import Sequence

from aula.judge.task import Meaning, Mistake, Model, Task
from aula.judge.verdict import Run, Status


def diagnose(task: Task, runs: Sequence[Run]) -> tuple[Mistake, Model] | None:
    fitting = {
        mistake.id: (mistake, model)
        for mistake in task.mistakes
        for model in mistake.models
        if all(_predicts(model, mistake.meaning or task.meaning, run) for run in runs)
    }
    return next(iter(fitting.values())) if len(fitting) == 1 else None


def _predicts(model: Model, meaning: Meaning, run: Run) -> bool:
    try:
        predicted = model(run.test.values)
    except Exception:
        return run.stopped == Status.RUNTIME_ERROR
    return not run.stopped and meaning(predicted) == meaning(run.output)
