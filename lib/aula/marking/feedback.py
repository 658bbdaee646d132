"""A page to hand back to each student, and the class's page for the teacher. Each is one file."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import count
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

from aula.core import saving
from aula.core.errors import InputError
from aula.core.reader import file_name
from aula.core.text import Note, Text
from aula.judge.languages import project
from aula.judge.task import Task
from aula.judge.verdict import Status
from aula.marking import results
from aula.marking.causes import Cause, class_causes
from aula.marking.marking import Mark
from aula.marking.progress import Attempt, tally
from aula.ui import markup, report
from aula.ui.report import Draw

OURS = '<meta name="generator" content="Aula">'
STYLE = Path(__file__).with_name("feedback.css")
RESERVED = r"(?i)index|con|prn|aux|nul|com\d|lpt\d|"  # the class's page, and what Windows refuses
MAX_LINES = 600  # listed of a file


def write_pages(folder: Path, task: Task, text: Text, draw: Draw, marks: Sequence[Mark]) -> list[str]:
    """Returns a sentence for each earlier page that someone had edited, and that is kept."""
    names = _file_names(marks)
    pages = {
        name: _page(text, f"{mark.student.name} · {task.name}", _student(task, text, draw, mark))
        for name, mark in zip(names, marks, strict=True)
    }
    pages["index.html"] = _page(text, f"{text('feedback.class')} · {task.name}", _class(text, marks, names))
    paths = {name: folder / os.fsdecode(name.encode()) for name in pages}  # in any locale
    try:
        earlier = {name: path.read_bytes() for name, path in paths.items() if path.exists()}
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise saving.failure(text, folder, error) from None
    for name, page in earlier.items():
        if OURS.encode() not in page:
            raise InputError(text("feedback.not_ours", name=file_name(paths[name])))
    edited = {name for name, page in earlier.items() if page != _sealed(page.rpartition(b"<!--")[0])}
    said = [
        saving.save(text, paths[name], _sealed(page.encode(errors="replace")), keep=name in edited)
        for name, page in pages.items()
    ]
    return list(filter(None, said))


def _sealed(page: bytes) -> bytes:
    """With a checksum at its end, which tells next time whether anyone has edited it."""
    return page + b"<!-- %08x -->\n" % crc32(page)


def _file_names(marks: Sequence[Mark]) -> list[str]:
    taken: dict[str, str] = {}
    for mark in marks:
        stem = re.sub(r"[^\w -]+", "_", mark.student.name)[-80:].strip()
        names = (f"{stem} {n}".strip() if n > 1 else stem for n in count(1))
        name = next(each for each in names if each.lower() not in taken and not re.fullmatch(RESERVED, each))
        taken[name.lower()] = f"{name}.html"
    return list(taken.values())


def _page(text: Text, title: str, parts: Iterable[str]) -> str:
    return (
        f'<!doctype html>\n<html lang="{text.language}"><head><meta charset="utf-8">{OURS}'
        f'<meta name="viewport" content="width=device-width"><title>{escape(title)}</title>'
        f"<style>{STYLE.read_text(encoding='utf-8')}</style></head>\n"
        f"<body><h1>{escape(title)}</h1>\n" + "\n".join(parts) + "\n</body></html>\n"
    )


def _student(task: Task, text: Text, draw: Draw, mark: Mark) -> Iterator[str]:
    verdict, score, findings = mark.verdict, mark.verdict.score, mark.findings
    scored = [Note("feedback.score", **vars(score), percent=score.percent)] if score else []
    yield f"<p>{text.sentences([*scored, *results.remarks(mark)])}</p>"
    said = escape(results.place(text, mark)) + text.sentences(findings[: len(verdict.notes)])
    yield report.headline(text, verdict.status, said)
    if hints := [*verdict.causes, *results.pointers(mark)]:
        yield markup.note("info", text.sentences(hints))
    yield from report.evidence(task, text, verdict)
    yield report.picture(text, verdict, draw)
    if mark.attempts:
        rows = [[escape(each.title), _outcome(text, each)] for each in mark.attempts]
        yield _table(text, "marking.tasks", ["feedback.task", "marking.verdict"], rows)
    if not mark.work:
        return
    for part in project.split(mark.work.source):
        lines = markup.shorten(part.source, MAX_LINES).split("\n")
        faulty = {line - part.first_line + 1 for line in (verdict.line, *verdict.lines)}
        top = next((number for number, line in enumerate(lines) if line.strip()), 0)
        yield f"<h2>{text.html('feedback.code', name=part.name or mark.work.path.name)}</h2>"
        yield markup.listing(lines[top:], top + 1, *faulty)


def _class(text: Text, marks: Sequence[Mark], names: Sequence[str]) -> Iterator[str]:
    links = {
        id(mark): f'<a href="{quote(name)}">{escape(mark.student.name)}</a>'
        for mark, name in zip(marks, names, strict=True)
    }
    yield f"<p>{results.total(marks).html(text)}</p>"
    if causes := class_causes(marks):
        rows = [
            [str(len(cause.marks)), _cause(text, cause), ", ".join(links[id(each)] for each in cause.marks)]
            for cause in causes
        ]
        yield _table(text, "feedback.reteach", ["feedback.how_many", "feedback.cause", "feedback.who"], rows)
    if skipped := [mark for mark in marks if mark.verdict.status == Status.NOT_JUDGED]:
        rows = [[links[id(mark)], text.sentences(mark.findings)] for mark in skipped]
        yield _table(text, "feedback.by_hand", ["marking.student", "marking.reason"], rows)
    by_task: dict[str, dict[str, list[str]]] = {}  # the students of each sign
    for mark in marks:
        for each in mark.attempts:
            by_task.setdefault(each.title, defaultdict(list))[each.sign].append(links[id(mark)])
    if by_task:
        rows = [[escape(title), str(len(who["✓"])), ", ".join(who["✗"])] for title, who in by_task.items()]
        yield _table(text, "marking.tasks", ["feedback.task", "feedback.solvers", "feedback.stuck"], rows)
    rows = [
        [
            links[id(mark)],
            text.html(f"verdicts.{mark.verdict.status}"),
            *results.score_cells(mark),
            tally(mark.attempts),
            text.sentences(results.remarks(mark)),
        ]
        for mark in marks
    ]
    heads = ["marking.student", "marking.verdict", "marking.passed", "marking.score"]
    heads += ["marking.tasks", "feedback.remarks"]
    if not by_task:
        for row in (heads, *rows):
            del row[-2]
    yield _table(text, "feedback.marks", heads, rows)


def _outcome(text: Text, attempt: Attempt) -> str:
    return f"{attempt.sign} {text.html(f'verdicts.{attempt.status}')}"


def _cause(text: Text, cause: Cause) -> str:
    """The cause's sentence. The verdict goes before it, where that says more than "wrong"."""
    status, *others = {mark.verdict.status for mark in cause.marks}
    kind = "" if others or status == Status.WRONG_ANSWER else f"<b>{text.html(f'verdicts.{status}')}.</b> "
    return kind + cause.note.html(text)


def _table(text: Text, title: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    head = "".join(f"<th>{text.html(key)}</th>" for key in heads)
    body = "\n".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<h2>{text.html(title)}</h2><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
