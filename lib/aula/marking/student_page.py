"""The page that a student gets back: their mark, why, and every task with their code."""

import logging
from collections.abc import Iterator
from html import escape

from aula.core.text import Note, Text
from aula.judge.function import without_call
from aula.judge.languages import project
from aula.marking.attempt import Attempt
from aula.marking.marking import Mark
from aula.marking.page import table
from aula.marking.results import decimal, written
from aula.ui import markup, report

MAX_LINES = 600  # listed of a file
FOR_THE_TEACHER = ("download.apart", "marking.edition")


def anchor(student: int, task: int) -> str:
    """Unique in the class, since all the pages are also printed from one file."""
    return f"t{student}-{task}"


def sheet(text: Text, title: str, mark: Mark, number: int) -> str:
    """`number` is the student's place in the class."""
    heading = f"<h1>{escape(mark.student.name)} · {escape(title)}</h1>"
    return '<article class="sheet">' + "\n".join([heading, *_parts(text, mark, number)]) + "</article>"


def _parts(text: Text, mark: Mark, number: int) -> Iterator[str]:
    points = {"earned": decimal(mark.earned), "points": decimal(mark.scheme.points)}
    said = (
        Note("feedback.pending")
        if mark.value is None
        else Note("feedback.mark", mark=written(mark), **points)
    )
    yield f'<p class="mark">{said.html(text)}</p>'
    if remarks := [note for note in mark.remarks if note.key not in FOR_THE_TEACHER]:
        yield f"<p>{text.sentences(remarks)}</p>"
    rows, sections = [], []
    for place, attempt in enumerate(mark.attempts, 1):
        title, name = escape(attempt.item.title), anchor(number, place)
        if attempt.work or attempt.verdict.notes[0].key != "marking.no_cell":
            kind = "right" if attempt.is_solved else ""
            heading = f'<h2 id="{name}">{attempt.sign} {title}</h2>'
            sections.append(f'<section class="{kind}">{heading}{_guarded(attempt)}</section>')
        else:
            title = f'<span id="{name}">{title}</span>'
        rows.append([title, _points(text, attempt), attempt.credit.why.html(text)])
    yield table(map(text.html, ("feedback.task", "feedback.points", "feedback.why")), rows, "tasks")
    yield from sections


def _points(text: Text, attempt: Attempt) -> str:
    if not attempt.item.points:
        return f"{attempt.sign} {text.html('feedback.no_points')}"
    return f"{attempt.sign} {decimal(attempt.earned) or '?'} / {decimal(attempt.item.points)}"


def _guarded(attempt: Attempt) -> str:
    """One task that cannot be drawn must not cost the class its pages."""
    try:
        return "\n".join(_task(attempt))
    except Exception:
        logging.getLogger(__name__).exception("A task could not be shown")
        return f"<p>{escape(attempt.reason)}</p>"


def _task(attempt: Attempt) -> Iterator[str]:
    item, verdict = attempt.item, attempt.verdict
    if attempt.reason:  # a plain success is in the table already
        notes = [*attempt.counted(verdict.notes), *attempt.remarks]
        yield report.headline(item.text, verdict.status, escape(attempt.place) + item.text.sentences(notes))
    if attempt.hints:
        yield markup.note("info", item.text.sentences(attempt.hints))
    yield report.failing_case(item.task, item.text, verdict)
    yield report.picture(item.text, verdict, item.draw)
    if not attempt.work:
        return
    for part in project.split(without_call(attempt.work.source)):
        lines = markup.shorten(part.source.rstrip(), MAX_LINES).split("\n")
        faulty = {line - part.first_line + 1 for line in (verdict.line, *verdict.lines)}
        top = next((number for number, line in enumerate(lines) if line.strip()), 0)
        listing = markup.listing(lines[top:], top + 1, *faulty)
        yield f"<h3>{escape(part.name)}</h3>{listing}" if part.name else listing
