"""The lesson's solver, for a student: to read, and to set their own program beside."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from aula.core.problem import Problem
from aula.judge.languages import PYTHON
from aula.judge.running import build
from aula.ui import markup, report
from aula.ui.activities import Activities
from aula.ui.breaker import MAX_VALUES
from aula.ui.panel import Panel
from aula.ui.picture import Picture
from aula.ui.view import show_html
from aula.ui.walk import body_of


def show_solver(problem: Problem, functions: Sequence[Callable[..., object]]) -> None:
    """Their bodies alone, since the lesson teaches neither `def` nor `return`."""
    bodies = [[line for line in body_of(each) if not line.startswith("return ")] for each in functions]
    title = problem.text("reference.title", name=f"lib/aula/{problem.name}/solver.py")
    listings = markup.columns(*map(markup.listing, bodies), classes="aula-wraps aula-aside")
    show_html(markup.titled(title, listings), "\n\n".join([title, *map("\n".join, bodies)]))


class CompareView:
    """The solver's output for the panel's values, and that of the program that was last judged."""

    def __init__(self, activities: Activities, panel: Panel) -> None:
        self.activities, self.text, self.widget = activities, panel.text, widgets.HTML()

    def show(self, values: list[int]) -> list[Picture]:
        picture = self.activities.picture(values)
        self.widget.value = markup.stack(self._outcome(values), markup.image(picture))
        return [picture]

    def _outcome(self, values: list[int]) -> str:
        task, text = self.activities.task, self.text
        if not (source := report.last_judged.get(task.name)):
            return markup.note("info", text.html("reference.no_program"))
        if not 1 <= len(values) <= MAX_VALUES:
            return markup.note("info", text.html("breaker.size", most=MAX_VALUES))
        with build(task, source, PYTHON) as program:
            run = program.run(task.test(values))
        said = text.html("reference.same" if run.passed else "reference.different")
        why = f" {run.finding.note.html(text)}" if run.finding else ""
        return markup.note("good" if run.passed else "bad", said + why) + markup.columns(
            markup.titled(text("reference.solver"), report.marked(text, run.test.answer, run.output)),
            markup.titled(text("judge.got"), report.marked(text, run.output, run.test.answer)),
        )
