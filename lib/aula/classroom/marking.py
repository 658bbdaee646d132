"""Judge a class's files, one verdict each, whatever state they are in."""

import json
from pathlib import Path

from aula.classroom import notebook
from aula.core.reader import file_name, to_text
from aula.judge.explaining import explained
from aula.judge.judging import judge
from aula.judge.languages import BY_SUFFIX
from aula.judge.languages.language import Language
from aula.judge.task import SolvedTask
from aula.judge.verdict import Note, Refused, Status, Verdict

MAX_PROGRAM = 1024 * 1024
MAX_NOTEBOOK = 128 * 1024 * 1024


def mark(task: SolvedTask, path: Path) -> Verdict:
    try:
        source, language = _program(task, path)
        return explained(task, source, language, judge(task, source, language))
    except Refused as refusal:
        return refusal.verdict
    except Exception as error:  # one file must never stop the rest
        return Verdict(Status.NOT_JUDGED, [Note("marking.failed", error=repr(error))])


def _program(task: SolvedTask, path: Path) -> tuple[str, Language]:
    """The source to judge, and its language."""
    suffix = path.suffix.lower()
    unreadable = Refused(Status.NOT_JUDGED, Note("input.unreadable", name=file_name(path.name)))
    if not path.is_file():
        raise unreadable
    if suffix not in (*BY_SUFFIX, ".ipynb"):
        raise Refused(Status.NOT_JUDGED, Note("marking.unknown_kind"))
    if path.stat().st_size > (MAX_PROGRAM if suffix in BY_SUFFIX else MAX_NOTEBOOK):
        raise Refused(Status.NOT_JUDGED, Note("marking.too_big"))
    try:
        text = to_text(path.read_bytes())
    except OSError:
        raise unreadable from None
    if suffix in BY_SUFFIX:
        return text, BY_SUFFIX[suffix]
    try:
        program = notebook.final_program(task.problem, json.loads(text))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refused(Status.NOT_JUDGED, Note("marking.bad_notebook")) from None
    if program is None:
        raise Refused(Status.NOT_JUDGED, Note("marking.no_final", name=task.problem.name))
    return program
