"""The cartes lesson, and what follows its input panel."""

import ipywidgets as widgets

from aula.cartes import plots, questions
from aula.cartes.passes import passes
from aula.cartes.plots import text
from aula.cartes.solver import es_escala, ordena
from aula.cartes.steps import SORT_NAMES
from aula.cartes.task import TASK
from aula.ui import markup
from aula.ui.activities import Activities
from aula.ui.controls import menu, reveal, row, split
from aula.ui.drawing import MAX_DRAWN
from aula.ui.panel import Panel
from aula.ui.picture import Picture

ACTIVITIES = Activities(TASK, plots.facts, questions.PREDICTIONS, questions.drill, [ordena, es_escala])


class PassesView:
    def __init__(self, panel: Panel) -> None:
        self.cards: list[int] = []
        self.choice = widgets.ToggleButtons(options=[*SORT_NAMES, (text("plot.result"), None)], index=0)
        self.follow = menu([(text("plot.follow"), -1)])
        for control in (self.choice, self.follow):
            panel.controls.watch(control, self._draw)
        self.screen = widgets.HTML()
        below = split(self.screen, panel.output, classes="aula-wraps aula-aside aula-short-lines")
        self.widget = widgets.VBox([row(self.choice, self.follow), below])

    def show(self, values: list[int]) -> list[Picture]:
        self.cards, self.follow.value = values, -1
        cards = [
            (text("plot.follow_card", card=card, place=i), i) for i, card in enumerate(values[:MAX_DRAWN])
        ]
        self.follow.options = [self.follow.options[0], *cards]
        return self._draw()

    def _draw(self) -> list[Picture]:
        with_passes = self.choice.value is not None and len(self.cards) <= MAX_DRAWN
        reveal(self.follow, with_passes)
        picture = (
            passes(self.choice.value, self.cards, self.follow.value)
            if with_passes
            else plots.facts(self.cards)
        )
        self.screen.value = markup.image(picture)
        return [picture]
