"""The cause of a failure, and its line. Every source of explanation may find nothing."""

from collections.abc import Callable
from dataclasses import replace

from aula.judge import clues
from aula.judge.languages.language import Language
from aula.judge.search import Search
from aula.judge.task import Task
from aula.judge.verdict import Finding, Note, Status, Verdict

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
    search = Search(task, language, code, progress)
    mends = search.mends(last_line)
    findings = [Finding(Note(f"slips.{mend.slip}"), mend.line) for mend in mends]
    if not findings and verdict.part and not all(run.passed or run.stopped for run in search.runs):
        findings = clues.look(task, code, search.runs)
    causes = list({finding.note.key: finding.note for finding in findings}.values())
    mistake = next((each for each in task.mistakes if each.id == verdict.mistake), None)
    if mistake and any(mend.slip in mistake.unless for mend in mends):
        mistake = None
    if mistake:
        causes = [Note(f"mistakes.{mistake.id}.{part}") for part in ("name", "question")]
    lines = tuple(dict.fromkeys(finding.line for finding in findings))[:MAX_LINES]
    return replace(verdict, mistake=mistake.id if mistake else None, causes=causes, lines=lines)
