"""Rung 1: what can be said of a failure at once, from the runs that the judge has made."""

import logging
import re
from dataclasses import replace

from aula.core.text import Note, clip
from aula.hints import clues, errors, habits, shapes, traps
from aula.hints.casting import mirror_of
from aula.hints.edits.code import Code
from aula.hints.errors.rules import Finding
from aula.hints.mirror import digest
from aula.judge import compare
from aula.judge.judging import judge
from aula.judge.languages import PYTHON
from aula.judge.languages.language import Language
from aula.judge.running import Progress
from aula.judge.solution import file_in_vain
from aula.judge.syntax import code_only
from aula.judge.task import SolvedTask, Task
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
    """With plainer notes, and with any cause that the outputs alone show."""
    source = source.replace("\r\n", "\n")
    try:
        if verdict.complaint and (found := errors.of_compiler(language.name, source, verdict.complaint)):
            verdict = replace(verdict, notes=[found.note], line=found.line, is_evident=True)
        elif verdict.failed:
            verdict = _with_cause(source, language, verdict, verdict.failed)
    except Exception:
        logging.getLogger(__name__).exception("A verdict could not be described")
    return verdict


def _with_cause(source: str, language: Language, verdict: Verdict, failed: Run) -> Verdict:
    task, (first, *last) = failed.task, verdict.notes
    finding = _evident_cause(source, language, verdict, failed)
    if first.key == "parts.output":
        first = shapes.what_is_wrong(failed, verdict.short_runs)
    notes = [finding.note if finding else first, *_form_faults(failed, verdict), *last]
    if task.may_lack_files and (name := file_in_vain(failed, source, language)):
        notes.append(Note("folder.lacks_files", name=name))
    verdict = replace(verdict, notes=notes)
    if finding:
        verdict = replace(verdict, line=finding.line, detail=finding.detail, is_evident=True)
    return _reflected(code_only(source, language.name), verdict, task)


def _reflected(code: str, verdict: Verdict, task: Task) -> Verdict:
    """A typical mistake says most, then a habit, which is certain, and then a damaged solution."""
    mirror, runs = mirror_of(task), verdict.short_runs
    image, wrong = mirror.image_of(runs), {aspect for run in runs for aspect in run.wrong_aspects}
    if image and image.is_typical:
        is_all = len(wrong) < 2 or 0 in wrong  # whatever follows a wrong first aspect may come of it
        return replace(verdict, causes=image.notes, mistake=image.mistake if is_all else None)
    if verdict.is_evident:
        return verdict
    habit = habits.habit(runs)
    if habit and habit.key == "habits.constant" and not re.search(r"\b(for|while)\b", code):
        is_example = digest(task.meaning(runs[0].output)) in mirror.examples
        habit = Note("habits.example", **habit.values) if is_example else habit
    if image and not habit:
        return replace(verdict, causes=image.notes)
    return replace(verdict, causes=[habit] if habit else [])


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
    if found := _misnamed_file(source, language, run.task):
        return found
    if key := _wrong_channel(source, run):
        return Finding(Note(key, **dict(zip(("input", "output"), run.task.files or (), strict=True))))
    if run.over_limit:
        return Finding(Note(f"judge.{run.stopped}"))
    return errors.of_crash(language.name, source, run) if run.stopped else None


def _misnamed_file(source: str, language: Language, task: Task) -> Finding | None:
    """C++ says nothing when it cannot open one."""
    code = code_only(source, language.name, keep_strings=True)
    for found in re.finditer(r"""["']([\w -]+\.(?:in|out))["']""", code, re.IGNORECASE):
        for name in task.files or ():
            if name not in code and name.endswith(found[1].lower().rpartition(".")[2]):
                line = code.count("\n", 0, found.start()) + 1
                return Finding(Note("judge.file_name", name=clip(found[1]), other=name), line)
    return None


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


def _form_faults(shown: Run, verdict: Verdict) -> list[Note]:
    """Those that the example shows come first."""
    task = shown.task

    def faults(run: Run) -> list[str]:
        if run.stopped or run.passed:
            return []
        expected = task.expected(run.test, run.output)
        meant = expected if task.means(expected, run.output) else compare.with_numbers(expected, run.output)
        if compare.same(meant, run.output) or not task.means(meant, run.output):
            return []
        return compare.form_faults(meant, run.output)

    here = faults(shown)
    if "extra" in here and len({run.output for run in verdict.runs}) == 1 and len(verdict.runs) > 1:
        return []  # a fixed text such as "sub_6" holds no answer
    if not here and not isinstance(task, SolvedTask):  # a wrong program may mean the right thing by luck
        return []
    elsewhere = dict.fromkeys(fault for run in verdict.runs for fault in faults(run) if fault not in here)
    kinds = [*here, "elsewhere", *elsewhere] if elsewhere else here
    return [Note(f"form.{kind}") for kind in kinds]
