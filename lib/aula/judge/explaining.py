"""The cause of a failure, and its line. Every source of explanation may find nothing."""

from collections.abc import Callable
from dataclasses import replace

from aula.judge import clues
from aula.judge.languages.language import Language
from aula.judge.search import Search
from aula.judge.task import Task
from aula.judge.verdict import OVER_LIMIT, Finding, Note, Status, Verdict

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
    code = language.parse(source.replace("\r\n", "\n"))
    search = Search(task, language, code, progress, verdict.status in OVER_LIMIT)
    mends = search.mends(last_line)
    findings = [Finding(Note(f"slips.{mend.slip}"), mend.line) for mend in mends]
    if search.is_partial and verdict.part and not all(run.passed or run.stopped for run in search.runs):
        findings += clues.look(task, code, search.runs)
    by_line = {
        finding.line: finding.note for finding in sorted(findings[:MAX_LINES], key=lambda each: each.line)
    }
    causes = list({note.key: note for line, note in by_line.items() if line != verdict.line}.values())
    causes = [Note("hints.several"), *causes] if len(causes) > 1 else causes
    causes = causes or clues.ignores_input(search.runs)
    mistake = next((each for each in task.mistakes if each.id == verdict.mistake), None)
    if not mistake or any(mend.slip in mistake.unless for mend in mends):
        return replace(verdict, mistake=None, causes=causes, lines=tuple(by_line))
    named = [Note(f"mistakes.{mistake.id}.{part}") for part in ("name", "question")]
    return replace(verdict, causes=named + causes * search.is_partial, lines=tuple(by_line))
