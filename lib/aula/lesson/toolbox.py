"""What every notebook can call. Each lesson publishes these under names in its own language."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import ipywidgets as widgets

from aula.core.cases import load_cases, local_data
from aula.core.errors import InputError
from aula.core.problem import judge_input
from aula.lesson.challenge import show_check
from aula.ui import markup
from aula.ui.activities import Activities
from aula.ui.controls import Controls
from aula.ui.panel import Panel, PanelView
from aula.ui.quiz import Question, Quiz
from aula.ui.trials import BreakView, CompareView, wrong_programs
from aula.ui.view import running_cell, show, show_activity, show_html
from aula.ui.walk import body_of

Key = TypeVar("Key")
Item = TypeVar("Item")


class Toolbox:
    def __init__(self, activities: Activities) -> None:
        self.activities, self.problem, self.text = activities, activities.problem, activities.problem.text
        # Taken now: a lesson may later move to a scratch folder.
        self.folder, self.data = Path.cwd(), local_data(self.problem)
        self.panels: dict[str, tuple[list[int], Panel]] = {}  # by cell: its values, its panel

    def publish(self, module: dict[str, Any]) -> list[str]:
        """Put the shared tools in a lesson's module, under the names in its text.toml. Returns all the
        names that the module then offers."""
        own = [
            name for name, value in module.items() if getattr(value, "__module__", "") == module["__name__"]
        ]
        shared = {name: getattr(self, tool) for tool, name in self.text.section("toolbox").items()}
        module.update(shared)
        return sorted([*shared, *(name for name in own if not name.startswith("_"))])

    def prepare(self) -> None:
        ready = widgets.HTML(markup.note("good", self.text.html("ui.ready")))
        later = markup.note("info", self.text.html("ui.every_time"))  # "ready" holds for this kernel only
        show(ready, self.text("ui.ready"), html=later, dead=later)

    def cases(self) -> list[tuple[str, str]]:
        return [(judge_input(case.values), case.answer) for case in load_cases(self.problem, self.data)]

    def sample(self, number: int, /) -> str:
        samples = [case for case in load_cases(self.problem, self.data) if case.is_sample]
        return judge_input(self.pick(dict(enumerate(samples, 1)), number).values)

    def predict(self, name: str, /) -> None:
        question = self.pick(self.activities.predictions, name)()
        prompt = html.unescape(re.sub("<[^>]+>", "", question.prompt))
        intro = markup.block(f"{self.text.html('quiz.predict')} {question.prompt}", "font-size:17px")
        quiz = Quiz(Controls(self.text), [question])
        stills = [question.picture()] if question.picture else []
        show_activity(self.text, quiz.widget, prompt, stills, intro + question.code)

    def drill(self) -> None:
        def fresh() -> list[Question]:
            return list(self.activities.drill(Random()))

        still = self.activities.drill(Random(1))[0].picture
        quiz = Quiz(Controls(self.text), fresh(), fresh)
        show_activity(self.text, quiz.widget, self.text("drill.summary"), [still()] if still else [])

    def check(self, name: str, function: Callable[..., object], /) -> None:
        challenges = {task.name: task for task in self.activities.task.challenges}
        show_check(self.activities.task, self.pick(challenges, name), self.function(function))

    def show_solver(self) -> None:
        """Its functions' bodies alone, since the lesson teaches neither `def` nor `return`."""
        bodies = [body_of(function) for function in self.activities.algorithm]
        bodies = [[line for line in body if not line.startswith("return ")] for body in bodies]
        title = self.text("reference.title", name=f"lib/aula/{self.problem.name}/solver.py")
        listings = markup.columns(*map(markup.listing, bodies), classes="aula-wraps aula-aside")
        show_html(markup.titled(title, listings), "\n\n".join([title, *map("\n".join, bodies)]))

    def compare(self, values: Iterable[int] | None = None, /) -> None:
        self.panel(partial(CompareView, self.activities), values)

    def break_program(self, number: int, /) -> None:
        source = self.pick(wrong_programs(self.activities), number)
        intro = markup.titled(self.text("breaker.title", number=number), markup.listing(source.splitlines()))
        self.panel(partial(BreakView, self.activities, number), None, intro)

    def panel(
        self, view: Callable[[Panel], PanelView], values: Iterable[int] | None, intro: str = ""
    ) -> None:
        """Running the cell again keeps what was typed, unless the cell now gives other values."""
        cases = load_cases(self.problem, self.data)
        if values is None:
            values = cases[0].values if cases else [self.problem.min_value]
        given = self.problem.checked(values)
        panel = Panel(self.problem, cases, self.folder, view, given)
        if cell := running_cell():
            before, earlier = self.panels.get(cell, (None, panel))
            if before == given and earlier.entry != panel.entry:
                panel.enter(earlier.entry)
            self.panels[cell] = given, panel
        show_activity(self.text, panel.widget, panel.summary, panel.pictures, intro)

    def pick(self, table: Mapping[Key, Item], key: Key) -> Item:
        if key not in list(table):
            raise InputError(self.text("ui.unknown", value=repr(key), known=", ".join(map(repr, table))))
        return table[key]

    def function(self, function: Callable[..., object]) -> Callable[..., object]:
        if not callable(function):
            raise InputError(self.text("ui.not_function"))
        return function
