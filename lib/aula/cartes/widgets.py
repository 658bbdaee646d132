"""What follows the input panel in the cartes lesson."""

from functools import partial

import ipywidgets as widgets

from aula.cartes import plots, questions, sorts
from aula.cartes.mistakes import EXAM
from aula.cartes.plots import text
from aula.ui import markup
from aula.ui.lesson import Lesson
from aula.ui.panel import Panel
from aula.ui.player import Frame, Player
from aula.ui.style import MAX_DRAWN, Picture

LESSON = Lesson(EXAM, plots.facts, questions.PREDICTIONS, questions.drill, questions.EXERCISES)


def sort_chooser(panel: Panel) -> widgets.ToggleButtons:
    options = [(text(f"sorts.{sort}.name"), sort) for sort in sorts.SORTS]
    chooser = widgets.ToggleButtons(options=options, style={"button_width": "auto"})
    return panel.controls.watch(chooser, lambda: panel.stage.show(panel.values))


class PassesStage:
    def __init__(self, panel: Panel) -> None:
        self.sort, self.screen = sort_chooser(panel), widgets.HTML()
        self.widget = widgets.VBox([self.sort, self.screen])

    def show(self, values: list[int]) -> list[Picture]:
        pictures = [plots.passes(self.sort.value, values)] if len(values) <= MAX_DRAWN else []
        pictures.append(plots.facts(values))
        self.screen.value = "".join(map(markup.image, pictures))
        return pictures


class StepStage:
    def __init__(self, panel: Panel) -> None:
        self.sort, self.player = sort_chooser(panel), Player(panel.controls)
        self.widget = widgets.VBox([self.sort, self.player.widget])

    def show(self, values: list[int]) -> list[Picture]:
        if len(values) > MAX_DRAWN:
            return self.player.load_summary(plots.summary(values))
        steps = sorts.steps(self.sort.value, values)
        return self.player.load(len(steps), partial(step_frame, self.sort.value, steps))


def step_frame(sort: str, steps: list[sorts.Step], index: int) -> Frame:
    step = steps[index]
    kind: str = step.kind
    a, b = [step.cards[i] for i in step.pair] or [0, 0]
    if kind == "compare":
        kind = "smaller" if a < b else "not_smaller"
    elif len(step.settled) == len(step.cards):
        kind = "done"
    key = f"steps.{kind}" if kind in ("start", "done") else f"sorts.{sort}.{kind}"
    counts = text.html("steps.counts", passes=step.passes, comparisons=step.comparisons, swaps=step.swaps)
    code = text.table[f"sorts.{sort}.code"].splitlines()
    line = text.table.get(f"sorts.{sort}.lines.{step.kind}")
    return Frame(
        plots.hand(step.cards, step.pair, "compared" if step.kind == "compare" else "moved", step.settled),
        text.html(key, a=a, b=b, number=step.passes),
        markup.block(counts) + markup.listing(code, line and line - 1),
    )
