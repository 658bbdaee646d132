"""Rungs 2 and 3: the cause of a failure, and its line. Every source of explanation may find nothing."""

import logging
from collections.abc import Callable
from dataclasses import replace

from aula.core.text import Note
from aula.hints import clues, habits
from aula.hints.casting import mirror_of
from aula.hints.edits import is_editable
from aula.hints.edits.code import Code
from aula.hints.edits.edit import Slip
from aula.hints.errors.rules import Finding
from aula.hints.mend import FAR_FETCHED, Mend
from aula.hints.mirror import Image
from aula.hints.search import Search
from aula.hints.stepping import last_change
from aula.judge.languages.language import Language
from aula.judge.task import Task
from aula.judge.verdict import Status, Verdict

MAX_LINES = 3
MAX_STRETCH = 7  # lines; a longer one says too little
SURE_CLUES = {"clues.repeats", "clues.idle", "clues.loop_else"}
# Crashes whose explanation is their whole cause. An edit that got round one would only mislead.
EXPLAINED = {"crash.scanners", "crash.no_case", "crash.value_as_position"}


def is_open(verdict: Verdict) -> bool:
    """Whether there may be more to say. The line of a crash is not always the line of its cause."""
    return bool(verdict.test) and (not verdict.line or verdict.status == Status.RUNTIME_ERROR)


def explained(
    task: Task,
    source: str,
    language: Language,
    verdict: Verdict,
    progress: Callable[[], object] = lambda: None,
    last_line: int | None = None,
) -> Verdict:
    """The verdict with its `causes` and `lines`. This takes seconds. It drops the runs, which a whole
    class's verdicts should not hold on to."""
    if is_open(verdict) and not EXPLAINED.intersection(note.key for note in verdict.notes):
        try:
            verdict = _explained(
                task, Code(source.replace("\r\n", "\n"), language), verdict, progress, last_line
            )
        except Exception:
            logging.getLogger(__name__).exception("The search for a cause failed")
    return replace(verdict, runs=())


def _explained(
    task: Task, code: Code, verdict: Verdict, progress: Callable[[], object], last_line: int | None
) -> Verdict:
    mirror, runs = mirror_of(task), verdict.short_runs
    image, may_edit = mirror.image_of(runs), is_editable(code, task)
    mend = Search(task, code, mirror, image, progress, last_line).mend(verdict) if may_edit else Mend()
    is_wrong_answer = verdict.part and not all(run.passed or run.stopped for run in runs)
    found = clues.look(task, code, runs) if is_wrong_answer else []
    if len(mend.edits) > 1 and any(each.note.key in SURE_CLUES for each in found):
        mend = Mend()  # two edits that get round the fault
    findings = _findings(mend, found)
    given = mirror.given_lines(code.source, code.language.name)
    lines = tuple(dict.fromkeys(each.line for each in findings if each.line and each.line not in given))
    causes = list({each.note.key: each.note for each in findings}.values())
    if len(causes) > 1 and len(lines) > 1:
        causes.insert(0, Note("hints.several"))
    verdict = _with_causes(replace(verdict, lines=lines), causes, mend, image)
    if not verdict.causes and verdict.part:
        may_trace = may_edit and code.is_python and not last_line
        return replace(verdict, causes=_last_resort(code, verdict, may_trace))
    return verdict


def _findings(mend: Mend, clued: list[Finding]) -> list[Finding]:
    """In the program's order, and one sentence a line."""
    sure = [edit for edit in mend.edits if edit.line or mend.is_whole]
    findings = [Finding(Note(f"slips.{edit.slip}"), edit.line) for edit in sure]
    if not mend.is_whole:
        findings += clued
    by_line = {each.line or each.note.key: each for each in findings[:MAX_LINES]}
    return sorted(by_line.values(), key=lambda each: each.line)


def _with_causes(verdict: Verdict, causes: list[Note], mend: Mend, image: Image | None) -> Verdict:
    """The search's causes join those that came with the verdict, or take their place."""
    is_vague = all(edit.slip == Slip.LINE or edit.cost > FAR_FETCHED for edit in mend.edits)
    is_certain = verdict.causes and not verdict.causes[0].key.startswith("mirror.")
    if not mend.is_whole or not causes:
        causes = verdict.causes + causes
    elif _accounts_for(image, verdict, mend):
        causes = verdict.causes[:1]  # its step's label says less than a line
    elif is_vague and is_certain:
        causes = verdict.causes
    else:  # the program itself tells more than its outputs
        verdict = replace(verdict, mistake=None)
    if not verdict.lines and 1 < len(mend.stretch) <= MAX_STRETCH:
        causes = [*causes, Note("hints.between", line=mend.stretch[0], end_line=mend.stretch[-1])]
    return replace(verdict, causes=causes)


def _last_resort(code: Code, verdict: Verdict, may_trace: bool) -> list[Note]:
    if trait := habits.circumstance(verdict.short_runs):
        return [trait]
    return last_change(code.source, verdict.failed) if may_trace and verdict.failed else []


def _accounts_for(image: Image | None, verdict: Verdict, mend: Mend) -> bool:
    """Whether the cause that came with the verdict is the mirror's, and these edits bear it out."""
    if not image or image.key not in [note.key for note in verdict.causes]:
        return False
    if image.mistake and not image.slips:
        return True
    return all(edit.slip in image.slips.split() for edit in mend.edits)
