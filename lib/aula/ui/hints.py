"""The rungs above a verdict, one a click: the kind of cause, the line, and the run step by step."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

import ipywidgets as widgets

from aula.core.text import Text, clip
from aula.judge.explaining import explained
from aula.judge.languages import PYTHON
from aula.judge.languages.language import Language
from aula.judge.stepping import Step, steps_of
from aula.judge.task import Task
from aula.judge.verdict import Verdict
from aula.ui import markup
from aula.ui.controls import Controls, reveal, row
from aula.ui.player import Frame, Player
from aula.ui.view import show, show_html

MAX_LISTED = 11  # lines, shared among the faults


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


def show_with_hints(text: Text, body: str, summary: str, failure: Failure | None, picture: str = "") -> None:
    if not failure:
        return show_html(body, summary)
    live = widgets.VBox([widgets.HTML(body), Hints(text, failure, picture).widget]).add_class("aula-hints")
    show(live, summary, html=body, dead=markup.note("run", text.html("ui.run_me")))


class Hints:
    def __init__(self, text: Text, failure: Failure, picture: str = "") -> None:
        self.text, self.failure, self.verdict = text, failure, failure.verdict
        self.controls = Controls(text)
        self.rungs: list[tuple[str, Callable[[], None]]] = [(text("hints.cause"), self.show_cause)]
        self.button = self.controls.button(self.rungs[0][0], self.climb, icon="lightbulb-o")
        self.bar = widgets.FloatProgress(max=1, layout={"width": "160px", "display": "none"})
        self.cause, self.stage = widgets.HTML(), widgets.VBox([widgets.HTML(picture)])
        self.offer = row(self.button, self.bar)
        self.widget = widgets.VBox([self.cause, self.offer, self.stage, self.controls.trouble])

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
        def advance() -> None:  # nobody knows how long it will take
            self.bar.value += (1 - self.bar.value) / 4

        failure, text = self.failure, self.text
        self.button.description = text("hints.working")
        reveal(self.bar, True)
        self.verdict = explained(
            failure.task, failure.source, failure.language, self.verdict, advance, failure.last_line
        )
        said = " ".join(note.html(text) for note in self.verdict.causes) or text.html("hints.none")
        self.cause.value = markup.note("info", said)
        if self.verdict.lines:
            self.rungs.append((text("hints.line"), self.show_lines))
        if failure.language is PYTHON:
            self.rungs.append((text("hints.steps"), self.show_steps))

    def show_lines(self) -> None:
        lines, excerpts = self.failure.lines, []
        reach = MAX_LISTED // len(self.verdict.lines) // 2
        for number in sorted(self.verdict.lines):
            first = max(1, number - reach)
            shown = [markup.shorten(line, most_characters=200) for line in lines[first - 1 : number + reach]]
            title = self.text("hints.look", line=number)
            excerpts.append(markup.titled(title, markup.listing(shown, first, number)))
        self.stage.children[0].value = markup.stack(*excerpts)

    def show_steps(self) -> None:
        failure, player = self.failure, Player(self.controls)
        assert self.verdict.test
        steps, self.is_whole = steps_of(failure.task, failure.source, self.verdict.test)
        self.steps = [step for step in steps if step.line <= len(failure.lines)]
        player.load(len(self.steps) + 2, self.frame)
        self.stage.children[0].value = ""
        self.stage.children += (player,)

    def frame(self, index: int) -> Frame:
        text, steps = self.text, [Step(0, {}, ""), *self.steps]
        step = steps[min(index, len(self.steps))]
        if index == 0:
            line, said = None, text.html("hints.start")
        elif index < len(steps):
            line, said = step.line, text.html("hints.ran", line=step.line)
        else:
            line, said = self.verdict.line, text.html("hints.end" if self.is_whole else "hints.cut")
        state = markup.variables(text("player.variables"), step.variables)
        if last := step.printed.rstrip().rpartition("\n")[2]:
            state += markup.block(
                f"<b>{text.html('hints.printed')}</b> <code>{escape(clip(last, 90))}</code>"
            )
        blank = next(i for i, each in enumerate(self.failure.lines) if each.strip())
        return Frame(None, said, state, markup.listing(self.failure.lines[blank:], blank + 1, line))
