"""Name a mistake by behaviour: only when exactly one listed mistake explains every run."""

from collections.abc import Sequence

from aula.judge.exam import Exam, Meaning, Mistake, Model
from aula.judge.programs import Run


def diagnose(exam: Exam, runs: Sequence[Run]) -> tuple[Mistake, Model] | None:
    fitting = {
        mistake.id: (mistake, model)
        for mistake in exam.mistakes
        for model in mistake.models
        if all(_predicts(model, mistake.meaning or exam.meaning, run) for run in runs)
    }
    return next(iter(fitting.values())) if len(fitting) == 1 else None


def _predicts(model: Model, meaning: Meaning, run: Run) -> bool:
    try:
        predicted = model(run.values)
    except IndexError:
        return run.stopped == "runtime-error"
    return not run.stopped and meaning(predicted) == meaning(run.output)
