"""The judge's verdict in a notebook."""

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import zip_longest

import ipywidgets as widgets

from aula.core.text import Text
from aula.hints.describing import judged
from aula.hints.explaining import is_open
from aula.judge import compare
from aula.judge.languages import PYTHON
from aula.judge.languages.language import Language
from aula.judge.task import Task
from aula.judge.verdict import Status, Verdict
from aula.ui import markup
from aula.ui.controls import reveal, row
from aula.ui.hints import Failure, show_with_hints
from aula.ui.picture import Picture
from aula.ui.view import announce, show

CONTEXT_LINES, CONTEXT_CHARACTERS = 4, 120

Draw = Callable[[Sequence[int]], Picture] | None  # a teacher's own problem has no picture

last_judged: dict[str, str] = {}  # by task: the latest Python program, if it ran and stopped in time


def judge_and_show(task: Task, text: Text, draw: Draw, source: str, language: Language) -> None:
    bar = widgets.IntProgress(max=len(task.tests), layout={"width": "200px"})
    progress = row(widgets.Label(text("judge.working")), bar)
    show(progress, text("judge.title"))
    try:
        verdict = judged(task, source, language, lambda done: setattr(bar, "value", done))
    finally:
        reveal(progress, False)
    if language is PYTHON:
        ran = verdict.status in (Status.ACCEPTED, Status.WRONG_ANSWER, Status.RUNTIME_ERROR)
        last_judged[task.name] = source if ran else ""
    notes, lines = [*verdict.notes, *task.notices], source.split("\n")
    parts = [headline(text, verdict.status, text.sentences(notes))]
    if 0 < verdict.line <= len(lines):
        parts.append(
            markup.quoted_line(text("judge.line", line=verdict.line), lines[verdict.line - 1], verdict.line)
        )
    parts.append(failing_case(task, text, verdict))
    if verdict.detail:
        parts.append(markup.fold(text("judge.detail"), markup.pre(escape(verdict.detail))))
    said = "\n".join([text(f"verdicts.{verdict.status}"), *(note.plain(text) for note in notes)])
    failure = Failure(task, source, language, verdict) if is_open(verdict) else None
    # The saved verdict goes without the picture, because nbval would compare its bytes.
    show_with_hints(text, parts, said, failure, picture(text, verdict, draw))
    announce(verdict.status)


def headline(text: Text, status: Status, body: str) -> str:
    kind = {Status.ACCEPTED: "good", Status.NOT_JUDGED: "info"}.get(status, "bad")
    return markup.note(kind, f"<b>{text.html(f'verdicts.{status}')}.</b> {body}")


def failing_case(task: Task, text: Text, verdict: Verdict, got_title: str = "judge.got") -> str:
    if not verdict.test:
        return ""
    title = task.files[0] if task.files else text("judge.input")
    rows = zip_longest(task.captions, markup.shorten(verdict.test.input).split("\n"))
    shown = "\n".join(f"{caption} = {line}" if caption else line for caption, line in rows)
    given = markup.titled(title, markup.pre(escape(shown) or text.html("judge.nothing")))
    got = verdict.got or ""
    expected = task.expected(verdict.test, got)
    differs = verdict.status == Status.WRONG_ANSWER or (got.strip() and not compare.same(expected, got))
    outputs = side_by_side(text, expected, got, "judge.expected", got_title) if differs else []
    return markup.columns(given, *outputs, classes="aula-case")


def picture(text: Text, verdict: Verdict, draw: Draw) -> str:
    """The picture explains the right answer, which is no help with a crash or a missing accent."""
    if not draw or not verdict.test or verdict.part in (None, "form"):
        return ""
    return markup.titled(text("judge.picture"), markup.image(draw(verdict.test.values)))


def side_by_side(text: Text, expected: str, got: str, *titles: str) -> list[str]:
    """`titles` are the keys of their two titles."""
    return [
        markup.titled(text(titles[0]), marked(text, expected, got)),
        markup.titled(text(titles[1]), marked(text, got, expected)),
    ]


def marked(text: Text, output: str, other: str) -> str:
    """An output, from a little before the place where it parts from the other, with that place marked."""
    if not output.strip():
        return markup.pre(f'<i style="{markup.MARKED}">{text.html("judge.nothing")}</i>')
    if compare.same(output, other):
        return markup.pre(escape(markup.shorten(output)))
    line_index, column = compare.first_difference(output, other)
    lines = [*compare.lines(output), ""]
    line = lines[line_index]
    before = "\n".join([*lines[max(0, line_index - CONTEXT_LINES) : line_index], line[:column]])
    if line_index > CONTEXT_LINES or len(before) > CONTEXT_LINES * CONTEXT_CHARACTERS:
        before = "…" + before[-CONTEXT_CHARACTERS:]
    word = re.match(r"\w{1,40}|.?", line[column:])
    assert word
    spot = word[0].replace(" ", "␣") or "↵"
    after = "\n".join([line[column + word.end() :], *lines[line_index + 1 : line_index + CONTEXT_LINES + 2]])
    after = markup.shorten(after, CONTEXT_LINES, CONTEXT_CHARACTERS)
    return markup.pre(f'{escape(before)}<u style="{markup.MARKED}">{escape(spot)}</u>{escape(after)}')
