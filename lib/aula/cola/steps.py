"""The double loop in the player, line by line."""

from functools import partial

from aula.cola import listings, plots
from aula.cola.plots import MAX_QUEUE, text
from aula.ui import markup
from aula.ui.panel import Panel
from aula.ui.picture import Picture
from aula.ui.player import Frame, Player
from aula.ui.walk import Walk


class LoopView:
    def __init__(self, panel: Panel) -> None:
        self.widget = self.player = Player(panel.controls)

    def show(self, values: list[int]) -> list[Picture]:
        if len(values) > MAX_QUEUE:
            return self.player.load_summary(plots.overview(values), MAX_QUEUE)
        walk = Walk(listings.double_loop, values)
        return self.player.load(len(walk.steps), partial(frame, walk))


def frame(walk: Walk, index: int) -> Frame:
    step, so_far = walk.steps[index], walk.steps[: index + 1]
    tickets, names = step.items, step.variables
    found = [(each.variables["i"], each.variables["j"]) for each in so_far if each.label == "count"]
    counts = [sum(i == person for i, _ in found) for person in range(walk.count("reset", index))]
    focus = names.get("i") if step.line else None
    compared = names["j"] if step.label.startswith(("compare", "count")) else None
    people = {"own": focus, "other": compared}
    said = {name: tickets[place] for name, place in people.items() if place is not None}
    totals = text.html("loop.counts", comparisons=walk.count("compare", index), inversions=len(found))
    return Frame(
        plots.queue(tickets, found, [*counts, *[""] * (len(tickets) - len(counts))], focus, compared),
        text.html(f"loop.{step.label}", count=len(found), **names, **said),
        markup.variables(text("player.variables"), names) + markup.tally(totals),
        walk.listing(index),
    )
