"""Rungs 2 and 3: the cause of a failure, and its line. Every source of explanation may find nothing."""

import logging
from collections.abc import Callable
from dataclasses import replace

from aula.core.text import Note
from aula.hints import clues
from aula.hints.edits.code import Code
from aula.hints.errors.rules import Finding
from aula.hints.search import Search
from aula.judge.languages.language import Language
from aula.judge.task import Task
from aula.judge.verdict import OVER_LIMIT, Status, Verdict

MAX_LINES = 3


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
    """The verdict with its `causes` and `lines`. This takes seconds."""
    if not is_open(verdict):
        return verdict
    try:
        return _explained(task, Code(source.replace("\r\n", "\n"), language), verdict, progress, last_line)
    except Exception:
        logging.getLogger(__name__).exception("The search for a cause failed")
        return verdict


def _explained(
    task: Task, code: Code, verdict: Verdict, progress: Callable[[], object], last_line: int | None
) -> Verdict:
    search = Search(task, code, progress, is_endless=verdict.status in OVER_LIMIT)
    mends = search.mends(last_line)
    findings = [Finding(Note(f"slips.{mend.slip}"), mend.line) for mend in mends]
    if search.is_partial and verdict.part and not all(run.passed or run.stopped for run in search.runs):
        findings += clues.look(task, code, search.runs)
    by_line = {each.line: each.note for each in sorted(findings[:MAX_LINES], key=lambda each: each.line)}
    # The verdict has explained its own line already.
    causes = list({note.key: note for line, note in by_line.items() if line != verdict.line}.values())
    if len(causes) > 1:
        causes.insert(0, Note("hints.several"))
    if not causes and clues.ignores_input(search.runs):
        causes = [Note("clues.constant")]
    mistake = next((each for each in task.mistakes if each.id == verdict.mistake), None)
    if not mistake or any(mend.slip in mistake.unless for mend in mends):
        return replace(verdict, mistake=None, causes=causes, lines=tuple(by_line))
    named = [Note(f"mistakes.{mistake.id}.{part}") for part in ("name", "question")]
    return replace(verdict, causes=named + causes if search.is_partial else named, lines=tuple(by_line))
