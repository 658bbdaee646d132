"""Judge a program: run it, choose a counter-example, and say which part of its answer is wrong."""

from dataclasses import replace

from aula.judge import clues, compare
from aula.judge.batch import Batch
from aula.judge.example import clearest, shortened
from aula.judge.languages import PYTHON, evident_language
from aula.judge.languages.language import Language
from aula.judge.running import Program, Progress, Run, build, run_each
from aula.judge.task import Model, SolvedTask, Task
from aula.judge.typical import diagnose
from aula.judge.verdict import Finding, Note, Refused, Score, Status, Verdict

PATIENCE = 4  # runs that may pass a limit while a score is counted; each costs seconds


def judge(
    task: Task,
    source: str,
    language: Language = PYTHON,
    progress: Progress = lambda _: None,
    scored: bool = False,
) -> Verdict:
    """A verdict stops at what it needs to show. One that is `scored` goes on to the other tests.
    Nobody is blamed until the language's tools have been shown to work."""
    while True:
        try:
            verdict = _verdict(task, source, language, progress, scored)
            if (
                verdict.status in (Status.ACCEPTED, Status.FORBIDDEN, Status.NOT_JUDGED)
                or language.is_sound()
            ):
                return verdict
        except OSError:  # as when the system refuses to start a program
            if language.is_sound():
                raise


def _verdict(task: Task, source: str, language: Language, progress: Progress, scored: bool) -> Verdict:
    try:
        with build(task, source, language) as program:
            runs, failed = _run_all(program, progress)
            score = _score(program, runs) if scored else None
    except Refused as refusal:
        verdict = refusal.verdict
        if verdict.status != Status.FORBIDDEN and (other := evident_language(source, language)):
            verdict = Verdict(Status.COMPILE_ERROR, [wrong_language(task.name, other)])
        return replace(
            verdict, score=None if verdict.status == Status.NOT_JUDGED else Score(0, len(task.tests))
        )
    prompts = [Note("judge.prompt")] if any(run.prompted for run in runs) else []
    if not failed:
        return Verdict(Status.ACCEPTED, [Note("judge.passed", count=len(runs)), *prompts], score=score)
    mistake, model = diagnose(task, runs) or (None, None)
    parts = {} if failed.stopped else task.wrong_parts(failed.test, failed.output)
    finding = _evident_cause(program, failed, runs)
    notes = [finding.note] if finding else [next(iter(parts.values()))]
    return Verdict(
        failed.stopped or Status.WRONG_ANSWER,
        [*notes, *_form_faults(task, model, failed, runs), *prompts],
        mistake=mistake.id if mistake else None,
        line=finding.line if finding else 0,
        test=failed.test,
        got=failed.output,
        detail=finding.detail if finding else "",
        part=next(iter(parts), None),
        is_evident=bool(finding),
        score=score,
    )


def wrong_language(problem: str, language: Language) -> Note:
    line = f"%%judge {problem}" + ("" if language is PYTHON else f" --{language.name}")
    return Note("judge.language", name=language.title, line=line, suffix=language.suffixes[0])


def _run_all(program: Program, progress: Progress) -> tuple[list[Run], Run | None]:
    """Short tests are rehearsed in one process. The failure to show is run for real; if it then goes
    otherwise, so are all the tests. Long tests wait for the short ones to pass."""
    task = program.task
    *short, last = [test for test in task.tests if not test.is_long] or task.tests[:1]
    rehearsed = Batch(task, program.language.limits).run([program.built.in_batch], short)[0]
    for runs in ([run for run in rehearsed if not run.over_limit], []):
        runs += run_each(program, [*short[len(runs) :], last], progress, len(runs))
        if all(run.passed for run in runs):
            runs += run_each(program, task.tests[len(runs) :], progress, len(runs))
        if all(run.passed for run in runs):
            return runs, None
        chosen = clearest(task, runs)
        real = program.run(chosen.test) if chosen.rehearsed else chosen
        if real.stopped == chosen.stopped and (real.stopped or compare.same(real.output, chosen.output)):
            break
    return runs, shortened(program, real)


def _score(program: Program, runs: list[Run]) -> Score:
    task, runs = program.task, list(runs)
    while len(runs) < len(task.tests) and sum(run.over_limit for run in runs) < PATIENCE:
        runs += run_each(program, task.tests[len(runs) :], lambda _: None)
    failed, untried = [run for run in runs if not run.passed], len(task.tests) - len(runs)
    forms = [not run.stopped and "form" in task.wrong_parts(run.test, run.output) for run in failed]
    return Score(len(runs) - len(failed), len(task.tests), bool(forms) and all(forms), untried)


def _evident_cause(program: Program, failed: Run, runs: list[Run]) -> Finding | None:
    """What can be told with no search."""
    code = program.language.parse(program.source)
    is_silent = not any(run.output.strip() or run.stopped for run in runs)
    if found := program.language.trap(code) or (is_silent and clues.never_called(code)):
        return found
    small = [run for run in runs if run.test.is_small]
    is_right = small and all(run.passed for run in small) and not failed.test.is_small
    if is_right and failed.stopped in (Status.TIME_LIMIT, Status.MEMORY_LIMIT):
        return Finding(Note("judge.slow" if failed.stopped == Status.TIME_LIMIT else "judge.hungry"))
    return failed.finding


def _form_faults(task: Task, model: Model | None, shown: Run, runs: list[Run]) -> list[Note]:
    """Measured against what the program means to say. Those that the example shows come first."""

    def faults(run: Run) -> list[str]:
        meant = model(run.test.values) if model and not run.stopped else run.test.answer
        same_meaning = not run.stopped and task.meaning(meant) == task.meaning(run.output)
        return compare.form_faults(meant, run.output) if same_meaning else []

    here = faults(shown)
    if not here and not isinstance(task, SolvedTask):  # a wrong program may mean the right thing by luck
        return []
    elsewhere = dict.fromkeys(fault for run in runs for fault in faults(run) if fault not in here)
    return [Note(f"form.{fault}") for fault in [*here, *["elsewhere"] * bool(elsewhere), *elsewhere]]
