"""What follows the input panel in the cola lesson."""

from functools import partial
from itertools import combinations

import ipywidgets as widgets

from aula.cola import plots, questions
from aula.cola.inversions import Pair, inversions
from aula.cola.mistakes import EXAM
from aula.cola.plots import text
from aula.ui import markup
from aula.ui.lesson import Lesson
from aula.ui.panel import Panel
from aula.ui.player import Frame, Player
from aula.ui.style import MAX_DRAWN, Picture
from aula.ui.view import relabel, reveal, row

LESSON = Lesson(EXAM, plots.overview, questions.PREDICTIONS, questions.drill, questions.EXERCISES)


class PickStage:
    """Pick a person to see whom they passed."""

    def __init__(self, panel: Panel) -> None:
        self.tickets: list[int] = []
        self.people = [panel.controls.button("", partial(self._pick, i)) for i in range(MAX_DRAWN)]
        self.everyone = panel.controls.button(text("pick.everyone"), partial(self._pick, None))
        self.choices = row(widgets.Label(text("pick.label")), *self.people, self.everyone)
        self.screen = widgets.HTML()
        self.widget = widgets.VBox([self.choices, self.screen])

    def show(self, values: list[int]) -> list[Picture]:
        self.tickets = values
        reveal(self.choices, 0 < len(values) <= MAX_DRAWN)
        relabel(self.people, values[:MAX_DRAWN])
        return self._pick(None)

    def _pick(self, person: int | None) -> list[Picture]:
        for i, button in enumerate(self.people):
            button.icon = "star" if i == person else ""
        pictures = [plots.overview(self.tickets, person)]
        if 0 < len(self.tickets) <= MAX_DRAWN:
            pictures.append(plots.crossings(self.tickets, person))
        said = "" if person is None else markup.note("info", questions.passed(self.tickets, person))
        self.screen.value = said + "".join(map(markup.image, pictures))
        return pictures


class LoopStage:
    """Step through the double loop."""

    def __init__(self, panel: Panel) -> None:
        self.player = Player(panel.controls)
        self.widget = self.player.widget

    def show(self, values: list[int]) -> list[Picture]:
        if len(values) > MAX_DRAWN:
            return self.player.load_summary(plots.overview(values))
        pairs = list(combinations(range(len(values)), 2))
        return self.player.load(len(pairs) + 2, partial(loop_frame, values, pairs))


def loop_frame(tickets: list[int], pairs: list[Pair], index: int) -> Frame:
    """Frame 0 is the start, then one for each pair compared, then the end."""
    found = [pair for pair in inversions(tickets) if pair in pairs[:index]]
    counts = [sum(i == person for i, _ in found) for person in range(len(tickets))]
    line = None
    if index == 0:
        picture, said = plots.waiting(tickets), text.html("loop.start")
    elif index > len(pairs):
        picture, said = plots.queue(tickets, found, counts), text.html("loop.end", count=len(found))
    else:
        i, j = pairs[index - 1]
        kind = "smaller" if (i, j) in found else "not_smaller"
        picture = plots.queue(tickets, found, [*counts[: i + 1], *[""] * (len(tickets) - i - 1)], i, j)
        said = text.html(f"loop.{kind}", i=i, j=j, own=tickets[i], other=tickets[j], count=counts[i])
        line = text.table[f"loop.lines.{kind}"] - 1
    totals = text.html("loop.counts", comparisons=min(index, len(pairs)), inversions=len(found))
    return Frame(
        picture, said, markup.block(totals) + markup.listing(text.table["loop.code"].splitlines(), line)
    )


class UntangleStage:
    """Swap neighbours until the queue is in order."""

    def __init__(self, panel: Panel) -> None:
        self.tickets: list[int] = []
        self.swaps = self.tangles = 0
        self.pairs = [panel.controls.button("", partial(self._swap, i)) for i in range(MAX_DRAWN - 1)]
        self.restart = panel.controls.button(
            text("untangle.restart"), lambda: self.show(panel.values), icon="undo"
        )
        self.screen = widgets.HTML()
        self.widget = widgets.VBox([row(*self.pairs, self.restart), self.screen])

    def show(self, values: list[int]) -> list[Picture]:
        if len(values) > MAX_DRAWN:
            relabel(self.pairs, [])
            picture = plots.overview(values)
            self.screen.value = markup.note(
                "info", text.html("player.too_long", most=MAX_DRAWN)
            ) + markup.image(picture)
            return [picture]
        self.tickets, self.swaps, self.tangles = list(values), 0, len(inversions(values))
        return self._draw("start")

    def _swap(self, i: int) -> None:
        a, b = self.tickets[i : i + 2]
        self.tickets[i : i + 2] = b, a
        self.swaps += 1
        self._draw("fewer" if a > b else "more" if a < b else "same")

    def _draw(self, move: str) -> list[Picture]:
        relabel(self.pairs, [f"{a} ↔ {b}" for a, b in zip(self.tickets, self.tickets[1:], strict=False)])
        left = len(inversions(self.tickets))
        if left == 0:
            move = "in_order" if self.swaps == 0 else "perfect" if self.swaps == self.tangles else "done"
        numbers = {"swaps": self.swaps, "left": left, "total": self.tangles}
        kind = "good" if left == 0 else "bad" if move in ("more", "same") else "info"
        picture = plots.overview(self.tickets)
        said = markup.note(kind, text.html(f"untangle.{move}", **numbers))
        self.screen.value = (
            markup.block(text.html("untangle.counts", **numbers)) + markup.image(picture) + said
        )
        return [picture]
