"""Views that run a program on the panel's values: a wrong one to break, or the student's own."""

from collections.abc import Callable

import ipywidgets as widgets

from aula.hints.describing import why_no_answer
from aula.judge.languages import PYTHON
from aula.judge.running import build
from aula.judge.task import SolvedTask
from aula.judge.verdict import Run
from aula.ui import markup, report
from aula.ui.activities import Activities
from aula.ui.panel import Panel
from aula.ui.picture import Picture

MAX_VALUES = 200


def wrong_programs(activities: Activities) -> dict[int, str]:
    """The problem's `suspects/N.py`. Its text.toml says what is wrong with each."""
    paths = sorted(activities.problem.folder.glob("suspects/*.py"))
    return {int(path.stem): path.read_text(encoding="utf-8") for path in paths}


def _trial(task: SolvedTask, source: str, values: list[int], say: Callable[[Run], str], *titles: str) -> str:
    """A sentence on the run, and then the right output and the program's, under these titles."""
    text = task.problem.text
    if not 1 <= len(values) <= MAX_VALUES:
        return markup.note("info", text.html("breaker.size", most=MAX_VALUES))
    with build(task, source, PYTHON) as program:
        run = program.run(task.test(values))
    return say(run) + markup.columns(*report.side_by_side(text, run.test.answer, run.output, *titles))


class BreakView:
    def __init__(self, activities: Activities, number: int, panel: Panel) -> None:
        self.activities, self.number, self.source = activities, number, wrong_programs(activities)[number]
        self.text = text = panel.text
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
            _trial(self.activities.task, self.source, values, self._say, "judge.expected", "breaker.output"),
            classes="aula-wraps aula-aside aula-breaker",
        )
        return [picture]

    def _say(self, run: Run) -> str:
        html = self.text.html
        if run.passed:
            return markup.note("info", html("breaker.holds"))
        return markup.note("good", f"{html('breaker.broken')} {html(f'suspects.{self.number}')}")


class CompareView:
    """The solver's output, and that of the program that was last judged."""

    def __init__(self, activities: Activities, panel: Panel) -> None:
        self.activities, self.text, self.widget = activities, panel.text, widgets.HTML()

    def show(self, values: list[int]) -> list[Picture]:
        task, picture = self.activities.task, self.activities.picture(values)
        self.source = report.last_judged.get(task.name, "")
        if self.source:
            outcome = _trial(task, self.source, values, self._say, "reference.solver", "judge.got")
        else:
            outcome = markup.note("info", self.text.html("reference.no_program"))
        self.widget.value = markup.stack(outcome, markup.image(picture))
        return [picture]

    def _say(self, run: Run) -> str:
        if run.passed:
            return markup.note("good", self.text.html("reference.same"))
        finding = why_no_answer(self.source, PYTHON, run)
        why = f" {finding.note.html(self.text)}" if finding else ""
        return markup.note("bad", self.text.html("reference.different") + why)
