"""The judge's verdict in a notebook."""

import re
from html import escape

import ipywidgets as widgets

from aula.core.problem import Problem
from aula.judge import compare
from aula.judge.explaining import is_open
from aula.judge.judging import judge
from aula.judge.languages.language import Language
from aula.judge.verdict import Status, Verdict
from aula.ui import markup
from aula.ui.activities import Activities
from aula.ui.controls import reveal, row
from aula.ui.hints import Failure, show_with_hints
from aula.ui.mishap import quoted_line
from aula.ui.view import show

CONTEXT_LINES, CONTEXT_CHARACTERS = 4, 120


def judge_and_show(activities: Activities, source: str, language: Language) -> None:
    problem, task, text = activities.problem, activities.task, activities.problem.text
    bar = widgets.IntProgress(max=len(task.tests), layout={"width": "200px"})
    progress = row(widgets.Label(text("judge.working")), bar)
    show(progress, text("judge.title"))
    try:
        verdict = judge(task, source, language, lambda done: setattr(bar, "value", done))
    finally:
        reveal(progress, False)
    said = [text(f"verdicts.{verdict.status}"), *(note.plain(text) for note in verdict.notes)]
    # The picture explains the right answer, which is no help with a crash or a missing accent. The
    # saved verdict goes without it, because nbval would compare its bytes.
    picture = ""
    if verdict.test and verdict.part not in (None, "form"):
        picture = markup.titled(text("judge.picture"), markup.image(activities.picture(verdict.test.values)))
    failure = Failure(task, source, language, verdict)
    body = verdict_html(problem, verdict, source)
    show_with_hints(text, body, "\n".join(said), failure if is_open(verdict) else None, picture)


def verdict_html(problem: Problem, verdict: Verdict, source: str) -> str:
    text = problem.text
    kind = {Status.ACCEPTED: "good", Status.NOT_JUDGED: "info"}.get(verdict.status, "bad")
    sentences = [
        f"<b>{text.html(f'verdicts.{verdict.status}')}.</b>",
        *(n.html(text) for n in verdict.notes),
    ]
    parts = [markup.note(kind, " ".join(sentences))]
    lines = source.split("\n")
    if 0 < verdict.line <= len(lines):
        parts.append(
            quoted_line(text("judge.line", line=verdict.line), lines[verdict.line - 1], verdict.line)
        )
    if verdict.test:
        title = problem.input_file if problem.uses_files else text("judge.input")
        given = markup.titled(title, markup.pre(escape(markup.shorten(verdict.test.input))))
        expected, got = verdict.test.answer, verdict.got or ""
        differs = verdict.status == Status.WRONG_ANSWER or (got.strip() and not compare.same(expected, got))
        outputs = side_by_side(problem, expected, got, text("judge.got")) if differs else []
        parts.append(markup.columns(given, *outputs, classes="aula-case"))
    if verdict.detail:
        parts.append(markup.fold(text("judge.detail"), markup.pre(escape(verdict.detail))))
    return markup.stack(*parts)


def side_by_side(problem: Problem, expected: str, got: str, title: str) -> list[str]:
    return [
        markup.titled(problem.text("judge.expected"), marked(problem, expected, got)),
        markup.titled(title, marked(problem, got, expected)),
    ]


def marked(problem: Problem, output: str, other: str) -> str:
    """An output, from a little before the place where it parts from the other, with that place marked."""
    if not output.strip():
        return markup.pre(f'<i style="{markup.MARKED}">{problem.text.html("judge.nothing")}</i>')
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
