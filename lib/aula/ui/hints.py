"""The rungs above a verdict, one a click: the kind of cause, the line, and the run step by step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

import ipywidgets as widgets

from aula.core.text import Note, Text, clip
from aula.hints.explaining import explained
from aula.hints.stepping import Step, steps_of
from aula.judge.languages import PYTHON
from aula.judge.languages.language import Language
from aula.judge.task import Task
from aula.judge.verdict import Verdict
from aula.ui import markup
from aula.ui.controls import Controls, reveal, row
from aula.ui.player import Frame, Player
from aula.ui.view import show, show_html

AROUND_FAULTS, AROUND_STEP = 2, 6  # lines listed on either side


@dataclass(frozen=True)
class Failure:
    task: Task
    source: str
    language: Language
    verdict: Verdict
    last_line: int | None = None  # of the student's own part of the source

    @property
    def lines(self) -> list[str]:
        return self.source.rstrip().split("\n")[: self.last_line]

    def excerpt(self, line: int, reach: int) -> str:
        """The numbered lines around this one, which is marked."""
        top = next(number for number, each in enumerate(self.lines, 1) if each.strip())
        first = max(top, min(line - reach, len(self.lines) - 2 * reach))
        shown = self.lines[first - 1 : first + 2 * reach]
        return markup.listing([markup.shorten(each, most_characters=200) for each in shown], first, line)


def show_with_hints(
    text: Text, parts: Sequence[str], summary: str, failure: Failure | None, picture: str = ""
) -> None:
    """`parts` are HTML: the verdict, and then its evidence."""
    body = markup.stack(*parts)
    if not failure:
        return show_html(body, summary)
    dead = markup.note("run", text.html("ui.run_me"))
    show(Hints(text, failure, parts, picture).widget, summary, html=body, dead=dead)


class Hints:
    def __init__(self, text: Text, failure: Failure, parts: Sequence[str] = ("",), picture: str = "") -> None:
        self.text, self.failure, self.verdict = text, failure, failure.verdict
        self.controls = Controls(text)
        self.rungs: list[tuple[str, Callable[[], None]]] = [(text("hints.cause"), self.show_cause)]
        self.button = self.controls.button(self.rungs[0][0], self.climb, icon="lightbulb-o")
        self.bar = widgets.FloatProgress(max=1, layout={"width": "160px", "display": "none"})
        self.cause, self.stage = widgets.HTML(), widgets.VBox([widgets.HTML(picture)])
        self.headline, self.body = parts[0], widgets.HTML(markup.stack(*parts))
        self.offer = row(self.button, self.bar)
        self.widget = widgets.VBox([self.body, self.cause, self.offer, self.stage, self.controls.trouble])
        self.widget.add_class("aula-failure")

    def climb(self) -> None:
        if not self.rungs:
            return
        self.button.disabled = True
        try:
            self.rungs[0][1]()
            del self.rungs[0]
        finally:
            self.button.description = self.button.tooltip = self.rungs[0][0] if self.rungs else ""
            self.button.disabled = False
            reveal(self.bar, False)
            reveal(self.offer, bool(self.rungs))

    def show_cause(self) -> None:
        """One that came with the verdict needs no search. That then waits for the next click."""
        text, is_known = self.text, bool(self.verdict.causes)
        if not is_known:
            self._search()
        otherwise = "hints.follow" if self.verdict.cause else "hints.none"
        self.cause.value = markup.note("info", text.sentences(self.verdict.causes) or text.html(otherwise))
        if is_known or set(self.verdict.lines) - {self.verdict.line}:
            self.rungs.append((text("hints.line"), self.show_lines))
        if self.failure.language is PYTHON:
            self.rungs.append((text("hints.steps"), self.show_steps))

    def _search(self) -> None:
        def advance() -> None:  # nobody knows how long it will take
            self.bar.value += (1 - self.bar.value) / 4

        failure = self.failure
        self.button.description = self.text("hints.working")
        reveal(self.bar, True)
        self.verdict = explained(
            failure.task, failure.source, failure.language, self.verdict, advance, failure.last_line
        )

    def show_lines(self) -> None:
        if self.verdict is self.failure.verdict:
            self._search()
        numbers, text, excerpt = self.verdict.lines, self.text, self.failure.excerpt
        is_placed = numbers or any("line" in note.values for note in self.verdict.causes)
        said = self.verdict.causes if is_placed else [*self.verdict.causes, Note("hints.no_line")]
        self.cause.value = markup.note("info", text.sentences(said))
        if numbers:
            reach = max(1, AROUND_FAULTS // len(numbers))
            excerpts = [markup.titled(text("hints.look", line=n), excerpt(n, reach)) for n in numbers]
            self.stage.children[0].value = markup.stack(*excerpts)

    def show_steps(self) -> None:
        failure, player = self.failure, Player(self.controls).add_class("aula-steps")
        assert self.verdict.test
        steps, self.is_whole = steps_of(failure.task, failure.source, self.verdict.test)
        self.given = self.verdict.test.input.strip().replace("\n", " ↵ ")
        self.steps = [step for step in steps if step.line <= len(failure.lines)]
        player.load(len(self.steps) + 2, self.frame)
        self.body.value, self.stage.children[0].value = self.headline, ""  # the player needs the room
        self.stage.children += (player,)

    def frame(self, index: int) -> Frame:
        text, steps = self.text, [Step(0, {}, ""), *self.steps]
        step = steps[min(index, len(self.steps))]
        if index == 0:
            line, said = 0, text.html("hints.start")
        elif index < len(steps):
            line, said = step.line, text.html("hints.ran", line=step.line)
        else:
            line = self.verdict.line or step.line
            said = text.html("hints.end" if self.is_whole else "hints.cut")
        state = _labelled(text("hints.input"), self.given)
        state += markup.variables(text("player.variables"), step.variables)
        if last := step.printed.rstrip().rpartition("\n")[2]:
            state += _labelled(text("hints.printed"), last)
        return Frame(None, said, state, self.failure.excerpt(line, AROUND_STEP))


def _labelled(label: str, value: str) -> str:
    return markup.block(f"<b>{escape(label)}</b> <code>{escape(clip(value, 90))}</code>", "font-size:14px")
