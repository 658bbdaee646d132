"""What follows the input panel in the kendama lesson."""

from functools import partial
from html import escape

import ipywidgets as widgets

from aula.core.problem import spaced
from aula.kendama import plots, questions, rules
from aula.kendama.rules import text
from aula.kendama.solver import hotaraste, numara, solve
from aula.kendama.task import TASK
from aula.ui import markup
from aula.ui.activities import Activities
from aula.ui.controls import row, split
from aula.ui.panel import Entry, Panel
from aula.ui.picture import Picture

ACTIVITIES = Activities(TASK, plots.decision, questions.PREDICTIONS, questions.drill, [numara, hotaraste])


class GradesView:
    def __init__(self, panel: Panel) -> None:
        button = panel.controls.button
        self.examples = {
            outcome: button(text(f"examples.{outcome}"), partial(panel.enter, Entry(spaced(grades))))
            for outcome, grades in rules.EXAMPLES.items()
        }
        self.add, self.remove = (
            {
                grade: button(
                    f"{sign}{grade}",
                    partial(panel.edit, partial(change, grade)),
                    tooltip=text(f"edit.{change.__name__}", grade=grade),
                )
                for grade in plots.GRADES
            }
            for sign, change in (("+", with_grade), ("−", without_grade))
        )
        self.bars, self.tree, self.said = widgets.HTML(), widgets.HTML(), widgets.HTML()
        editors = [row(*buttons.values(), classes="aula-even") for buttons in (self.add, self.remove)]
        left = widgets.VBox([self.bars, *editors]).add_class("aula-grades")
        examples = row(*self.examples.values(), classes="aula-examples")
        result = row(self.said, panel.output, classes="aula-line")
        self.widget = widgets.VBox([examples, split(left, self.tree), result])

    def show(self, values: list[int]) -> list[Picture]:
        for grade, button in self.remove.items():
            button.disabled = grade not in values or len(values) == 1
        decision = solve(values)
        pictures = [plots.tree(decision), plots.histogram(values)]
        self.tree.value, self.bars.value = map(markup.image, pictures)
        self.said.value = markup.note(
            "good" if decision.gets_toy else "bad", escape(rules.conclusion(decision))
        )
        return pictures


def with_grade(grade: int, grades: list[int]) -> list[int]:
    return [*grades, grade]


def without_grade(grade: int, grades: list[int]) -> list[int]:
    last = max((i for i, each in enumerate(grades) if each == grade), default=None)
    return [each for i, each in enumerate(grades) if i != last]
