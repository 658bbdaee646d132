"""Judge a program: run it on every case, shrink the smallest failure, and explain it."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from aula.judge import compare
from aula.judge.diagnose import diagnose
from aula.judge.exam import Exam, Model, Values, size
from aula.judge.programs import Program, Run, build
from aula.judge.shrink import shrink
from aula.judge.verdict import Note, Refused, Verdict

Progress = Callable[[int], None]  # told how many cases are done


def judge(exam: Exam, source: str, language: str = "python", progress: Progress | None = None) -> Verdict:
    try:
        with build(exam, source, language) as program:
            return _verdict(exam, program, _run_cases(exam, program, progress))
    except Refused as refusal:
        return refusal.verdict


def _run_cases(exam: Exam, program: Program, progress: Progress | None) -> dict[Values, Run]:
    """All the cases, or those up to the first that passes a limit."""
    runs: dict[Values, Run] = {}
    hopeless: list[Values] = []

    def attempt(values: Values) -> Run | None:
        if any(size(other) < size(values) for other in hopeless):
            return None
        run = program.run(values)
        if _over_limit(run):
            hopeless.append(values)
        return run

    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        for run in pool.map(attempt, exam.cases):
            assert run is not None  # only cases after a hopeless one are skipped
            runs[run.values] = run
            if progress:
                progress(len(runs))
            if _over_limit(run):
                break
    finally:
        pool.shutdown(cancel_futures=True)
    return runs


def _over_limit(run: Run) -> bool:
    return run.stopped not in (None, "runtime-error")


def _fault(exam: Exam, run: Run) -> str | None:
    """How a run fails: the verdict that stopped it, "meaning", "form", or not at all."""
    expected = exam.problem.answer(run.values)
    if run.stopped or compare.same(expected, run.output):
        return run.stopped
    return "form" if exam.meaning(expected) == exam.meaning(run.output) else "meaning"


def _verdict(exam: Exam, program: Program, runs: dict[Values, Run]) -> Verdict:
    prompts = [Note("judge.prompt")] if any(run.prompted for run in runs.values()) else []
    faults = {values: fault for values, run in runs.items() if (fault := _fault(exam, run))}
    if not faults:
        return Verdict("accepted", [Note("judge.passed", count=len(runs)), *prompts])

    values = min(faults, key=lambda case: (faults[case] == "form", size(case)))
    fault = faults[values]

    def still_fails(candidate: Values) -> bool:
        if candidate not in runs:
            if any(map(_over_limit, runs.values())):
                return False  # another try could cost the whole time limit again
            runs[candidate] = program.run(candidate)
        return _fault(exam, runs[candidate]) == fault

    run = runs[shrink(values, still_fails)]
    mistake, model = diagnose(exam, list(runs.values())) or (None, exam.problem.answer)
    expected = exam.problem.answer(run.values)
    notes = []
    if mistake:
        notes += [Note(f"mistakes.{mistake.id}.{part}") for part in ("name", "question")]
    elif fault == "form":
        notes.append(Note("judge.only_form"))
    elif not run.note:
        notes.append(Note(f"judge.{_symptom(expected, run.output)}"))
    if run.note:
        notes.append(run.note)
    silent = not any(other.output.strip() for other in runs.values())
    if silent and notes[-1].key in ("judge.no_output", "judge.no_file"):
        notes.append(Note("judge.not_called"))
    notes += [Note(f"slips.{slip}") for slip in _slips(exam, model, list(runs.values()))]
    name = mistake.id if mistake else None
    return Verdict(
        run.stopped or "wrong-answer", notes + prompts, name, run.line, run.values, expected, run.output
    )


def _symptom(expected: str, got: str) -> str:
    if not got.strip():
        return "no_output"
    written = compare.lines(got)
    return "incomplete" if compare.lines(expected)[: len(written)] == written else "unnamed"


def _slips(exam: Exam, model: Model, runs: list[Run]) -> list[str]:
    """Slips of form, measured against what the program means to say."""
    found: dict[str, None] = {}
    for run in runs:
        if not run.stopped and exam.meaning(meant := model(run.values)) == exam.meaning(run.output):
            found |= dict.fromkeys(compare.slips(meant, run.output))
    return list(found)
