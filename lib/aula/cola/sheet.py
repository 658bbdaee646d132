"""The cola worksheet: draw the arcs, and count, for three queues."""

from random import Random

from aula.cola import PROBLEM, overtaken_counts, plots
from aula.cola.inversions import inversions
from aula.cola.plots import text
from aula.core import shapes
from aula.judge.task import Values
from aula.ui.drawing import spread
from aula.ui.worksheet import LEFT, RIGHT, TOP, Page, Worksheet

QUEUES = ((5, "shuffled", 4), (6, "repeats", 6), (7, "consecutive", 8))  # people, shape, inversions


def cases(rng: Random) -> tuple[Values, ...]:
    return tuple(_queue(rng, *kind) for kind in QUEUES)


def _queue(rng: Random, people: int, shape: str, arcs: int) -> Values:
    while len(inversions(queue := shapes.draw(PROBLEM, rng, people, shape))) != arcs:
        pass
    return tuple(queue)


def draw(page: Page, queues: tuple[Values, ...]) -> None:
    page.paragraph(TOP, text("sheet.task"))
    for number, tickets in enumerate(queues):
        top = 3.25 + 2.95 * number
        page.line([LEFT, RIGHT], [top - 1.0, top - 1.0], linewidth=0.5)
        page.text(LEFT, top - 0.8, f"{number + 1}.", 12, ha="left")
        plots.draw_door(page, LEFT + 0.4, top)
        xs, slot = spread(len(tickets), 1.6, 1.6 + 0.68 * len(tickets), 0.68)
        for i, (x, count) in enumerate(zip(xs, overtaken_counts(tickets), strict=True)):
            plots.draw_person(page, x, top, slot, tickets[i])
            page.blank(x - 0.22, top + 1.6, "" if i else text("plot.count") + ":", count, 0.44)
        page.blank(RIGHT - 0.45, top + 1.6, text("sheet.total"), len(inversions(tickets)), 0.45)
        for i, j in inversions(tickets) if page.is_key else []:
            plots.draw_arc(page, xs[i], xs[j], top, 0.85 * ((j - i) / (len(xs) - 1)) ** 0.75, linewidth=1.2)


WORKSHEET = Worksheet(PROBLEM, cases, draw)
