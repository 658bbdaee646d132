"""What follows the input panel in the kendama lesson."""

from functools import partial
from html import escape

import ipywidgets as widgets

from aula.kendama import plots, questions, rules
from aula.kendama.mistakes import EXAM
from aula.kendama.rules import text
from aula.kendama.solver import solve
from aula.ui import markup
from aula.ui.lesson import Lesson
from aula.ui.panel import Panel
from aula.ui.style import Picture
from aula.ui.view import row

LESSON = Lesson(EXAM, plots.decision, questions.PREDICTIONS, questions.drill, questions.EXERCISES)


class GradesStage:
    def __init__(self, panel: Panel) -> None:
        button = panel.controls.button
        self.examples = {
            outcome: button(text(f"examples.{outcome}"), partial(panel.enter, " ".join(map(str, grades))))
            for outcome, grades in rules.EXAMPLES.items()
        }
        self.add, self.remove = (
            {
                grade: button(
                    f"{sign}{grade}",
                    partial(panel.edit, partial(change, grade)),
                    tooltip=text(f"edit.{change.__name__}", grade=grade),
                    layout={"width": "auto", "flex": "1 1 0", "padding": "0"},
                )
                for grade in plots.GRADES
            }
            for sign, change in (("+", with_grade), ("−", without_grade))
        )
        self.screen = widgets.HTML()
        editors = [widgets.HBox(list(buttons.values())) for buttons in (self.add, self.remove)]
        self.widget = widgets.VBox([row(*self.examples.values()), *editors, self.screen])

    def show(self, values: list[int]) -> list[Picture]:
        for grade, button in self.remove.items():
            button.disabled = grade not in values or len(values) == 1
        decision = solve(values)
        pictures = [plots.tree(decision), plots.histogram(values)]
        verdict = markup.note("good" if decision.gets_toy else "bad", escape(rules.conclusion(decision)))
        self.screen.value = verdict + "".join(map(markup.image, pictures))
        return pictures


def with_grade(grade: int, grades: list[int]) -> list[int]:
    return [*grades, grade]


def without_grade(grade: int, grades: list[int]) -> list[int]:
    last = max((i for i, each in enumerate(grades) if each == grade), default=None)
    return [each for i, each in enumerate(grades) if i != last]
