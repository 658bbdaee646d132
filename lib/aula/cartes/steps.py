"""A classroom sort in the player, line by line."""

from collections.abc import Callable
from functools import lru_cache, partial

import ipywidgets as widgets

from aula.cartes import plots, sorts
from aula.cartes.plots import text
from aula.ui import markup
from aula.ui.drawing import MAX_DRAWN
from aula.ui.panel import Panel
from aula.ui.picture import Picture
from aula.ui.player import Frame, Player
from aula.ui.walk import Walk

SORT_NAMES = [(text(f"sorts.{sort}.name"), sort) for sort in sorts.SORTS]
# The positions that a line is about, from the listing's variables.
POSITIONS: dict[str, Callable[..., tuple[int, ...]]] = {
    "bubble.compare": lambda i, **_: (i, i + 1),
    "bubble.swap": lambda i, **_: (i, i + 1),
    "bubble.count": lambda i, **_: (i, i + 1),
    "selection.reset": lambda gran, **_: (gran,),
    "selection.compare": lambda gran, i, **_: (gran, i),
    "selection.best": lambda gran, **_: (gran,),
    "selection.check": lambda gran, lloc, **_: (lloc, gran),
    "selection.swap": lambda gran, lloc, **_: (lloc, gran),
    "insertion.pass": lambda nova, **_: (nova,),
    "insertion.compare": lambda i, **_: (i - 1, i),
    "insertion.swap": lambda i, **_: (i - 1, i),
}

_hand = lru_cache(maxsize=2)(plots.hand)  # many a line leaves the cards as they were


class StepView:
    def __init__(self, panel: Panel) -> None:
        self.sort, self.player = widgets.ToggleButtons(options=SORT_NAMES), Player(panel.controls)
        panel.controls.watch(self.sort, lambda: self.show(panel.values))
        self.widget = widgets.VBox([self.sort, self.player])

    def show(self, values: list[int]) -> list[Picture]:
        if len(values) > MAX_DRAWN:
            return self.player.load_summary(plots.summary(values), MAX_DRAWN)
        sort = self.sort.value
        walk = sorts.walk(sort, values)
        return self.player.load(len(walk.steps), partial(frame, sort, walk, sorts.passes_in(sort, walk)))


def frame(sort: str, walk: Walk, passes: list[sorts.Pass], index: int) -> Frame:
    step = walk.steps[index]
    line = f"{sort}.{step.label.partition('_')[0]}"
    places = POSITIONS[line](**step.variables) if line in POSITIONS else ()
    cards = dict(zip("ab", (step.items[place] for place in places), strict=False))
    number = walk.count("pass", index)
    pass_is_over = line in ("bubble.check", "bubble.stop") or step.line is None
    settled = passes[number if pass_is_over else number - 1].settled
    moved = line.endswith(("swap", "count"))
    key = f"sorts.{sort}.{step.label}" if step.line else f"steps.{step.label}"
    totals = {"comparisons": walk.count("compare", index), "swaps": walk.count("swap", index)}
    return Frame(
        _hand(step.items, places, "moved" if moved else "compared", settled),
        text.html(key, number=number, **cards, **step.variables),
        markup.variables(text("player.variables"), step.variables)
        + markup.tally(text.html("steps.counts", **totals)),
        walk.listing(index),
    )
