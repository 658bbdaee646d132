"""The cola lesson, and what follows its input panel."""

from itertools import pairwise

import ipywidgets as widgets

from aula.cola import plots, questions
from aula.cola.inversions import inversions
from aula.cola.plots import MAX_QUEUE, text
from aula.cola.solver import cuentas_de
from aula.cola.task import TASK
from aula.ui import markup
from aula.ui.activities import Activities
from aula.ui.controls import ButtonRow, reveal, row, split
from aula.ui.drawing import MAX_DRAWN
from aula.ui.panel import Panel
from aula.ui.picture import Picture

ACTIVITIES = Activities(TASK, plots.overview, questions.PREDICTIONS, questions.drill, [cuentas_de])


class PickView:
    """Pick a person to see whom they passed."""

    def __init__(self, panel: Panel) -> None:
        self.tickets: list[int] = []
        self.person: int | None = None
        self.everyone = panel.controls.button(text("pick.everyone"), lambda: self._pick(None))
        self.people = ButtonRow(panel.controls, self._pick, self.everyone, classes="aula-people")
        views = [(text("pick.arcs"), plots.overview), (text("pick.threads"), plots.crossings)]
        self.choice = panel.controls.watch(
            widgets.ToggleButtons(options=views), lambda: self._pick(self.person)
        )
        self.said, self.screen = widgets.HTML(), widgets.HTML()
        self.choices = widgets.VBox([self.people.widget, row(self.said, self.choice, classes="aula-line")])
        results = split(self.screen, panel.output.add_class("aula-long-lines"), classes="aula-wraps")
        self.widget = widgets.VBox([self.choices, results])

    def show(self, values: list[int]) -> list[Picture]:
        self.tickets, self.drawn = values, 0 < len(values) <= MAX_QUEUE
        reveal(self.choices, self.drawn)
        self.people.relabel(values if self.drawn else [])
        return self._pick(None)

    def _pick(self, person: int | None) -> list[Picture]:
        self.person = person
        for i, button in enumerate(self.people.buttons):
            button.button_style = "primary" if i == person else ""
        picture = (self.choice.value if self.drawn else plots.overview)(self.tickets, person)
        said = text.html("pick.label") if person is None else questions.passed(self.tickets, person)
        self.said.value, self.screen.value = markup.block(said), markup.image(picture)
        return [picture]


class UntangleView:
    """Swap neighbours until the queue is in order."""

    def __init__(self, panel: Panel) -> None:
        self.tickets: list[int] = []
        self.swaps = self.tangles = 0
        self.restart = panel.controls.button(
            text("untangle.restart"), lambda: self.show(panel.values), icon="undo"
        )
        self.pairs = ButtonRow(panel.controls, self._swap, self.restart, classes="")
        self.screen = widgets.HTML()
        self.widget = widgets.VBox([self.pairs.widget, self.screen])

    def show(self, values: list[int]) -> list[Picture]:
        if len(values) > MAX_DRAWN:
            self.pairs.relabel([])
            picture = plots.overview(values)
            limit = markup.note("info", text.html("untangle.too_long", most=MAX_DRAWN))
            self.screen.value = limit + markup.image(picture)
            return [picture]
        self.tickets, self.swaps, self.tangles = list(values), 0, len(inversions(values))
        return self._draw("start")

    def _swap(self, i: int) -> None:
        a, b = self.tickets[i : i + 2]
        self.tickets[i : i + 2] = b, a
        self.swaps += 1
        move = "fewer" if a > b else "more"
        self._draw("same" if a == b else move)

    def _draw(self, move: str) -> list[Picture]:
        self.pairs.relabel([f"{a} ↔ {b}" for a, b in pairwise(self.tickets)])
        left = len(inversions(self.tickets))
        kind = "bad" if move in ("more", "same") else "info"
        if left == self.swaps == 0:
            kind, move = "good", "in_order"
        elif left == 0:
            kind, move = "good", "perfect" if self.swaps == self.tangles else "done"
        numbers = {"swaps": self.swaps, "left": left, "total": self.tangles}
        picture = plots.overview(self.tickets)
        self.screen.value = markup.stack(
            markup.image(picture),
            markup.note(kind, text.html(f"untangle.{move}", **numbers)),
            markup.block(text.html("untangle.counts", **numbers)),
        )
        return [picture]
