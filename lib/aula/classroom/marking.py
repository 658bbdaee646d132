"""Judge a class's files, one verdict each, whatever state they are in."""

import json
from pathlib import Path

from aula.classroom import notebook
from aula.core.reader import file_name, to_text
from aula.judge.exam import Exam
from aula.judge.judging import judge
from aula.judge.programs import LANGUAGES
from aula.judge.verdict import Note, Refused, Verdict

MAX_PROGRAM = 1024 * 1024
MAX_NOTEBOOK = 128 * 1024 * 1024


def mark(exam: Exam, path: Path) -> Verdict:
    try:
        return judge(exam, *_program(exam, path))
    except Refused as refusal:
        return refusal.verdict
    except Exception as error:  # one file must never stop the rest
        return Verdict("not-judged", [Note("marking.failed", error=repr(error))])


def _program(exam: Exam, path: Path) -> tuple[str, str]:
    """The source to judge, and its language."""
    suffix = path.suffix.lower()
    unreadable = Refused("not-judged", Note("input.unreadable", name=file_name(path.name)))
    if not path.is_file():
        raise unreadable
    if suffix not in (*LANGUAGES, ".ipynb"):
        raise Refused("not-judged", Note("marking.unknown_kind"))
    if path.stat().st_size > (MAX_PROGRAM if suffix in LANGUAGES else MAX_NOTEBOOK):
        raise Refused("not-judged", Note("marking.too_big"))
    try:
        text = to_text(path.read_bytes())
    except OSError:
        raise unreadable from None
    if suffix in LANGUAGES:
        return text, LANGUAGES[suffix]
    try:
        source = notebook.final_program(exam.problem, json.loads(text))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refused("not-judged", Note("marking.bad_notebook")) from None
    if source is None:
        raise Refused("not-judged", Note("marking.no_final", name=exam.problem.name))
    return source, "python"
