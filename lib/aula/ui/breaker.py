"""Break this program: a view that runs a wrong program on the panel's values."""

import ipywidgets as widgets

from aula.judge import compare
from aula.judge.languages import PYTHON
from aula.judge.running import build
from aula.ui import markup
from aula.ui.activities import Activities
from aula.ui.panel import Panel
from aula.ui.picture import Picture
from aula.ui.report import side_by_side

MAX_VALUES = 200


def wrong_programs(activities: Activities) -> dict[int, str]:
    """The problem's `suspects/N.py`. Its text.toml says what is wrong with each."""
    paths = sorted(activities.problem.folder.glob("suspects/*.py"))
    return {int(path.stem): path.read_text(encoding="utf-8") for path in paths}


class BreakView:
    def __init__(self, activities: Activities, number: int, panel: Panel) -> None:
        self.activities, self.number, self.source = activities, number, wrong_programs(activities)[number]
        text = activities.problem.text
        views = [(text("breaker.title", number=number), "code"), (text("judge.picture"), "picture")]
        self.choice = panel.controls.watch(
            widgets.ToggleButtons(options=views), lambda: self.show(panel.values)
        )
        self.screen = widgets.HTML()
        self.widget = widgets.VBox([self.choice, self.screen])

    def show(self, values: list[int]) -> list[Picture]:
        picture = self.activities.picture(values)
        code = markup.listing(self.source.splitlines())
        self.screen.value = markup.columns(
            code if self.choice.value == "code" else markup.image(picture),
            self._outcome(values),
            classes="aula-wraps aula-aside aula-breaker",
        )
        return [picture]

    def _outcome(self, values: list[int]) -> str:
        problem, text = self.activities.problem, self.activities.problem.text
        if not 1 <= len(values) <= MAX_VALUES:
            return markup.note("info", text.html("breaker.size", most=MAX_VALUES))
        task = self.activities.task
        with build(task, self.source, PYTHON) as program:
            got = program.run(task.test(values)).output
        expected = problem.answer(values)
        if compare.same(expected, got):
            said = markup.note("info", text.html("breaker.holds"))
        else:
            said = markup.note(
                "good", " ".join(map(text.html, ["breaker.broken", f"suspects.{self.number}"]))
            )
        return said + markup.columns(*side_by_side(text, expected, got, text("breaker.output")))
