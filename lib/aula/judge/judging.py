"""Judge a program: run it, count its score, and choose the failure to show."""

from dataclasses import replace

from aula.core.reader import to_text
from aula.core.text import Note, clip
from aula.judge import compare
from aula.judge.batch import Batch
from aula.judge.contained import is_contained
from aula.judge.example import clearest, shortened
from aula.judge.languages import PYTHON, evident_language
from aula.judge.languages.language import Language
from aula.judge.running import Program, Progress, build, run_each
from aula.judge.task import Task
from aula.judge.verdict import Refused, Run, Score, Status, Verdict

PATIENCE = 4  # runs that may pass a limit while a score is counted; each costs seconds
BLAMELESS = (Status.ACCEPTED, Status.FORBIDDEN, Status.NOT_JUDGED)  # no broken compiler gives these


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
            if verdict.status in BLAMELESS or language.is_sound():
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
        if verdict.status == Status.NOT_JUDGED:
            return verdict
        return replace(verdict, score=Score(0, len(task.tests)))
    if failed:
        status, notes = failed.stopped or Status.WRONG_ANSWER, [_what_happened(failed)]
    else:
        status, notes = Status.ACCEPTED, [Note("judge.passed", count=len(runs))]
    if any(run.prompted for run in runs):
        notes.append(Note("judge.prompt"))
    return Verdict(status, notes, score=score, failed=failed, runs=runs)


def _what_happened(failed: Run) -> Note:
    if failed.over_limit:
        return Note(f"judge.{failed.stopped}")
    if failed.stopped and failed.ending:
        said = failed.crash.partition("\n")[0] or to_text(failed.ending.stderr) or str(failed.ending.code)
        return Note("crash.said", message=clip(said, 160))
    return next(iter(failed.wrong_parts.values()))


def wrong_language(problem: str, language: Language) -> Note:
    line = f"%%judge {problem}" + ("" if language is PYTHON else f" --{language.name}")
    return Note("judge.language", name=language.title, line=line, suffix=language.suffixes[0])


def _run_all(program: Program, progress: Progress) -> tuple[list[Run], Run | None]:
    """The runs, and the failure to show. A contained program's short tests are rehearsed in one process,
    but for the last. That failure is run for real; if it then goes otherwise, so are all the tests."""
    task = program.task
    short = [test for test in task.tests if not test.is_long]
    together = short[:-1] if is_contained(program.source, program.language.name, task.files) else []
    batch = Batch(task, program.language.limits).run([program.built.in_batch], together)[0]
    for rehearsed in ([run for run in batch if not run.over_limit], []):
        runs = _completed(program, rehearsed, max(1, len(short)), progress)
        if all(run.passed for run in runs):  # long tests wait for the short ones to pass
            runs = _completed(program, runs, len(task.tests), progress)
        if all(run.passed for run in runs):
            return runs, None
        chosen = clearest(task, runs)
        real = chosen if chosen.ending else program.run(chosen.test)
        if real.stopped == chosen.stopped and (real.stopped or compare.same(real.output, chosen.output)):
            break
    return runs, shortened(program, real)


def _completed(program: Program, runs: list[Run], end: int, progress: Progress = lambda _: None) -> list[Run]:
    """These runs, and those of the next tests up to `end`."""
    return runs + run_each(program, program.task.tests[len(runs) : end], progress, len(runs))


def _score(program: Program, runs: list[Run]) -> Score:
    cases = len(program.task.tests)
    while len(runs) < cases and sum(run.over_limit for run in runs) < PATIENCE:
        runs = _completed(program, runs, cases)
    failed = [run for run in runs if not run.passed]
    only_form = bool(failed) and all("form" in run.wrong_parts for run in failed)
    written = [replace(run, stopped=None) for run in runs if not run.over_limit]  # even if it then crashed
    count = len(program.task.aspects(runs[0].test.answer))
    aspects = [sum(aspect not in run.wrong_aspects for run in written) for aspect in range(count)]
    return Score(len(runs) - len(failed), cases, only_form, cases - len(runs), aspects)
