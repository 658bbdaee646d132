"""The judge's verdict in a notebook."""

import re
from html import escape

import ipywidgets as widgets

from aula.core.problem import Problem, judge_input
from aula.judge import compare
from aula.judge.judging import judge
from aula.judge.verdict import Verdict
from aula.ui import markup
from aula.ui.lesson import Lesson
from aula.ui.view import show, show_html, show_pictures

CONTEXT_LINES, CONTEXT_CHARACTERS = 12, 200


def judge_and_show(lesson: Lesson, source: str) -> None:
    problem = lesson.problem
    bar = widgets.IntProgress(max=len(lesson.exam.cases), layout={"width": "300px"})
    progress = widgets.HBox([widgets.Label(problem.text("judge.working")), bar])
    show(progress, problem.text("judge.title"))
    try:
        verdict = judge(lesson.exam, source, progress=lambda done: setattr(bar, "value", done))
    finally:
        progress.layout.display = "none"
    said = [
        problem.text(f"verdicts.{verdict.verdict}"),
        *(note.plain(problem.text) for note in verdict.notes),
    ]
    show_html(verdict_html(problem, verdict, source), "\n".join(said))
    if verdict.values:
        show_pictures(lesson.picture(verdict.values))


def verdict_html(problem: Problem, verdict: Verdict, source: str) -> str:
    text = problem.text
    kind = {"accepted": "good", "not-judged": "info"}.get(verdict.verdict, "bad")
    sentences = [f"<b>{text.html(f'verdicts.{verdict.verdict}')}</b>", *(n.html(text) for n in verdict.notes)]
    body = markup.note(kind, "<br>".join(sentences))
    lines = source.split("\n")
    if 0 < verdict.line <= len(lines):
        culprit = markup.listing([markup.shorten(lines[verdict.line - 1].strip())], 0)
        body += markup.titled(text("judge.line", line=verdict.line), culprit)
    if verdict.values is not None:
        title = problem.input_file if problem.uses_files else text("judge.input")
        body += markup.titled(title, markup.pre(escape(markup.shorten(judge_input(verdict.values)))))
        expected, got = verdict.expected or "", verdict.got or ""
        if verdict.verdict == "wrong-answer" or (got.strip() and not compare.same(expected, got)):
            body += markup.columns(
                markup.titled(text("judge.expected"), marked(problem, expected, got)),
                markup.titled(text("judge.got"), marked(problem, got, expected)),
            )
    return body


def marked(problem: Problem, output: str, other: str) -> str:
    """An output, from a little before the place where it parts from the other, with that place marked."""
    if not output.strip():
        return markup.pre(f'<i style="{markup.MARKED}">{problem.text.html("judge.nothing")}</i>')
    if compare.same(output, other):
        return markup.pre(escape(markup.shorten(output)))
    row, column = compare.first_difference(output, other)
    lines = [*compare.lines(output), ""]
    line = lines[row]
    before = "\n".join([*lines[max(0, row - CONTEXT_LINES) : row], line[:column]])
    if row > CONTEXT_LINES or len(before) > CONTEXT_LINES * CONTEXT_CHARACTERS:
        before = "…" + before[-CONTEXT_CHARACTERS:]
    word = re.match(r"\w{1,40}|.?", line[column:])
    assert word
    spot = word[0].replace(" ", "␣") or "↵"
    after = "\n".join([line[column + word.end() :], *lines[row + 1 : row + CONTEXT_LINES + 2]])
    after = markup.shorten(after, CONTEXT_LINES, CONTEXT_CHARACTERS)
    return markup.pre(f'{escape(before)}<u style="{markup.MARKED}">{escape(spot)}</u>{escape(after)}')
