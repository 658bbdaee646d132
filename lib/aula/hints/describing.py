"""Rung 1: what can be said of a failure at once, from the runs that the judge has made."""

import logging
import re
from dataclasses import replace

from aula.core.text import Note
from aula.hints import clues, errors, traps
from aula.hints.edits.code import Code
from aula.hints.errors.rules import Finding
from aula.hints.typical import diagnose
from aula.judge import compare
from aula.judge.judging import judge
from aula.judge.languages import PYTHON
from aula.judge.languages.language import Language
from aula.judge.running import Progress
from aula.judge.solution import file_in_vain
from aula.judge.task import Model, SolvedTask, Task
from aula.judge.verdict import Run, Status, Verdict


def judged(
    task: Task,
    source: str,
    language: Language = PYTHON,
    progress: Progress = lambda _: None,
    scored: bool = False,
) -> Verdict:
    """The judge's verdict, described."""
    return described(source, language, judge(task, source, language, progress, scored))


def described(source: str, language: Language, verdict: Verdict) -> Verdict:
    """With plainer notes, and without the runs, which a whole class's verdicts should not hold on to."""
    source = source.replace("\r\n", "\n")
    try:
        if verdict.complaint and (found := errors.of_compiler(language.name, source, verdict.complaint)):
            verdict = replace(verdict, notes=[found.note], line=found.line)
        elif verdict.failed:
            verdict = _with_cause(source, language, verdict, verdict.failed)
    except Exception:
        logging.getLogger(__name__).exception("A verdict could not be described")
    return replace(verdict, runs=())


def _with_cause(source: str, language: Language, verdict: Verdict, failed: Run) -> Verdict:
    task, (first, *last) = failed.task, verdict.notes
    mistake, model = diagnose(task, verdict.runs) or (None, None)
    finding = _evident_cause(source, language, verdict, failed)
    notes = [finding.note if finding else first, *_form_faults(model, failed, verdict), *last]
    if task.may_lack_files and (name := file_in_vain(failed, source, language)):
        notes.append(Note("folder.lacks_files", name=name))
    verdict = replace(verdict, notes=notes, mistake=mistake.id if mistake else None)
    return replace(verdict, line=finding.line, detail=finding.detail, is_evident=True) if finding else verdict


def _evident_cause(source: str, language: Language, verdict: Verdict, failed: Run) -> Finding | None:
    """What can be told with no search."""
    if language.name == "cpp" and (found := traps.in_cpp(Code(source, language))):
        return found
    is_silent = not any(run.output.strip() or run.stopped for run in verdict.runs)
    if is_silent and (found := clues.never_called(Code(source, language))):
        return found
    small = [run for run in verdict.runs if run.test.is_small]
    is_right = small and all(run.passed for run in small) and not failed.test.is_small
    if is_right and failed.stopped in (Status.TIME_LIMIT, Status.MEMORY_LIMIT):
        return Finding(Note("judge.slow" if failed.stopped == Status.TIME_LIMIT else "judge.hungry"))
    return why_no_answer(source, language, failed)


def why_no_answer(source: str, language: Language, run: Run) -> Finding | None:
    """If the run stopped, or did not use the problem's files."""
    if key := _wrong_channel(source, run):
        return Finding(Note(key, **dict(zip(("input", "output"), run.task.files or (), strict=True))))
    if run.over_limit:
        return Finding(Note(f"judge.{run.stopped}"))
    return errors.of_crash(language.name, source, run) if run.stopped else None


def _wrong_channel(source: str, run: Run) -> str | None:
    files, ending = run.task.files, run.ending
    if not files or not ending or run.output.strip():
        return None
    shows_answer = re.search(rb"[0-9]", ending.stdout)
    is_a_pause = shows_answer and files[0] in source  # it read the file, and then waited for a key
    if ending.read_stdin and not is_a_pause:
        return "judge.uses_stdin"
    if run.stopped:
        return None
    return "judge.uses_stdout" if shows_answer else "judge.no_file"


def _form_faults(model: Model | None, shown: Run, verdict: Verdict) -> list[Note]:
    """Against what the program means to say, which is its typical mistake's answer if it has one.
    Those that the example shows come first."""
    task = shown.task

    def faults(run: Run) -> list[str]:
        if run.stopped:
            return []
        meant = model(run.test.values) if model else task.expected(run.test, run.output)
        if compare.same(meant, run.output) or task.meaning(meant) != task.meaning(run.output):
            return []
        return compare.form_faults(meant, run.output)

    here = faults(shown)
    if not here and not isinstance(task, SolvedTask):  # a wrong program may mean the right thing by luck
        return []
    elsewhere = dict.fromkeys(fault for run in verdict.runs for fault in faults(run) if fault not in here)
    kinds = [*here, "elsewhere", *elsewhere] if elsewhere else here
    return [Note(f"form.{kind}") for kind in kinds]
