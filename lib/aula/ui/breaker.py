"""Break this program: a stage that runs a wrong program on the panel's values."""

from fnmatch import fnmatch

import ipywidgets as widgets

from aula.judge import compare
from aula.judge.programs import build
from aula.ui import markup
from aula.ui.lesson import Lesson
from aula.ui.panel import Panel
from aula.ui.report import side_by_side
from aula.ui.style import Picture

MAX_VALUES = 200


def wrong_programs(lesson: Lesson) -> dict[int, str]:
    """The source of each [programs.N] in the lesson's text.toml."""
    table = lesson.problem.text.table
    return {int(key.split(".")[1]): table[key] for key in table if fnmatch(key, "programs.*.code")}


class BreakStage:
    def __init__(self, lesson: Lesson, number: int, panel: Panel) -> None:
        self.lesson, self.number, self.source = lesson, number, wrong_programs(lesson)[number]
        text = lesson.problem.text
        views = [(text("breaker.title", number=number), "code"), (text("judge.picture"), "picture")]
        self.view = panel.controls.watch(
            widgets.ToggleButtons(options=views), lambda: self.show(panel.values)
        )
        self.screen = widgets.HTML()
        self.widget = widgets.VBox([self.view, self.screen])

    def show(self, values: list[int]) -> list[Picture]:
        picture = self.lesson.picture(values)
        code = markup.listing(self.source.splitlines())
        self.screen.value = markup.columns(
            code if self.view.value == "code" else markup.image(picture),
            self._outcome(values),
            classes="aula-wraps aula-aside aula-breaker",
        )
        return [picture]

    def _outcome(self, values: list[int]) -> str:
        problem, text = self.lesson.problem, self.lesson.problem.text
        if not 1 <= len(values) <= MAX_VALUES:
            return markup.note("info", text.html("breaker.size", most=MAX_VALUES))
        with build(self.lesson.exam, self.source) as program:
            got = program.run(tuple(values)).output
        expected = problem.answer(values)
        if compare.same(expected, got):
            said = markup.note("info", text.html("breaker.holds"))
        else:
            said = markup.note(
                "good", " ".join(map(text.html, ["breaker.broken", f"programs.{self.number}.flaw"]))
            )
        return said + markup.columns(*side_by_side(problem, expected, got, text("breaker.output")))
