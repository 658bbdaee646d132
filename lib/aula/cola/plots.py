"""Pictures of the queue and of its inversions."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.patches import Circle, Polygon, Rectangle

from aula.cola import PROBLEM, overtaken_counts
from aula.cola.inversions import Pair, inversions, untangling
from aula.core.problem import spaced
from aula.ui import style
from aula.ui.style import MAX_DRAWN, WIDTH, Canvas, Picture, chart

text = PROBLEM.text
MAX_MATRIX = 100
SUMMARY_BARS = 50
LEFT = 1.15  # room for the door and the rows' names


def places(count: int) -> tuple[list[float], float]:
    slot = min(1.0, (WIDTH - LEFT - 0.1) / max(count, 1))
    return [LEFT + slot * (i + 0.5) for i in range(count)], slot


def draw_person(
    canvas: Canvas, x: float, top: float, slot: float, ticket: int, fill: str = style.PAPER
) -> None:
    """0.8 inches of person, with their ticket below."""
    look: dict[str, Any] = {
        "facecolor": fill,
        "edgecolor": style.INK,
        "linewidth": 1.5 if fill == style.PAPER else 3,
        "zorder": 3,
    }
    canvas.add(Circle((x, top + 0.14), 0.14, gid="person", **look))
    body = [(x - 0.13, top + 0.33), (x + 0.13, top + 0.33), (x + 0.22, top + 0.76), (x - 0.22, top + 0.76)]
    canvas.add(Polygon(body, joinstyle="round", **look))
    canvas.box(x, top + 1.05, 0.88 * slot, 0.46, facecolor=fill)
    canvas.number(x, top + 1.05, ticket, 0.84 * slot, 0.42, gid="ticket")


def draw_door(canvas: Canvas, x: float, top: float) -> None:
    canvas.add(
        Rectangle(
            (x - 0.27, top - 0.2), 0.54, 0.96, facecolor=style.FAINT, edgecolor=style.INK, lw=2, gid="door"
        )
    )
    canvas.add(Circle((x + 0.16, top + 0.32), 0.035, color=style.INK))
    canvas.text(x, top - 0.36, text("plot.door"), 13)


def draw_arc(canvas: Canvas, left: float, right: float, base: float, rise: float, **look: object) -> None:
    angles = np.linspace(0, np.pi, 40)
    canvas.line(
        (left + right) / 2 - (right - left) / 2 * np.cos(angles), base - rise * np.sin(angles), **look
    )


def queue(
    tickets: Sequence[int],
    arcs: Collection[Pair],
    counts: Sequence[object],
    focus: int | None = None,
    compared: int | None = None,
) -> Picture:
    """The people, the given arcs and a count each. The arcs of the person in `focus` stand out."""
    top = 0.65 + min(0.85, 0.12 * len(tickets))
    canvas = Canvas(top + 2.15)
    xs, slot = places(len(tickets))
    draw_door(canvas, 0.55, top)
    for y, name in ((1.05, "ticket"), (1.54, "count"), (1.92, "position")):
        canvas.text(LEFT - 0.03, top + y, text(f"plot.{name}"), 13, ha="right", color=style.GREY)
    for i, (x, ticket) in enumerate(zip(xs, tickets, strict=True)):
        passed = compared is None and (focus, i) in arcs
        fill = (
            style.PALE_ORANGE if i == focus else style.PALE_BLUE if i == compared or passed else style.PAPER
        )
        draw_person(canvas, x, top, slot, ticket, fill)
        canvas.text(x, top + 0.56, "★" if i == focus else "?" if i == compared else "", 14)
        canvas.text(
            x,
            top + 1.54,
            counts[i],
            20,
            weight="bold",
            color=style.ORANGE if counts[i] else style.GREY,
            gid="count",
        )
        canvas.text(x, top + 1.92, i, 13, color=style.GREY)
    for i, j in arcs:
        rise = (top - 0.15) * ((j - i) / (len(tickets) - 1)) ** 0.75
        colour, width = (
            (style.ORANGE, 4) if i == focus else (style.BLUE, 2) if focus is None else (style.GREY, 0.9)
        )
        draw_arc(
            canvas, xs[i] + 0.04, xs[j] - 0.04, top, rise, color=colour, linewidth=width, gid=f"arc {i} {j}"
        )
    alt = text("alt.queue", tickets=spaced(tickets)) if tickets else text("alt.empty")
    return Picture(canvas.figure, f"{alt} {text('alt.arcs', count=len(arcs))}" if arcs else alt)


def waiting(tickets: Sequence[int], focus: int | None = None) -> Picture:
    """The queue before anyone has counted."""
    return queue(tickets, [], [""] * len(tickets), focus)


def overview(tickets: Sequence[int], focus: int | None = None) -> Picture:
    """Every inversion, in the picture that suits the queue's length."""
    if len(tickets) <= MAX_DRAWN:
        return queue(tickets, inversions(tickets), overtaken_counts(tickets), focus)
    return matrix(tickets) if len(tickets) <= MAX_MATRIX else summary(tickets)


def crossings(tickets: Sequence[int], focus: int | None = None) -> Picture:
    """A thread for each person, from place in the queue to ticket order. Straight lines could meet
    three at a point; these cross one pair at a time, so that the crossings can be counted."""
    rounds = untangling(tickets) or [[]]
    drop = max(1.3, 0.22 * len(rounds))
    canvas = Canvas(drop + 1.65)
    xs, slot = places(len(tickets))
    people = list(range(len(tickets)))
    threads = [[x] for x in xs]
    ys = np.linspace(0.56, 0.56 + drop, len(rounds) + 1)
    for level, swaps in enumerate(rounds):
        for i in swaps:
            people[i], people[i + 1] = people[i + 1], people[i]
            centre = (xs[i] + xs[i + 1]) / 2, (ys[level] + ys[level + 1]) / 2
            canvas.add(Circle(centre, 0.06, facecolor=style.INK, zorder=4, gid="crossing"))
        for x, person in zip(xs, people, strict=True):
            threads[person].append(x)
    for place, person in enumerate(people):
        colour, width = (style.ORANGE, 4.5) if person == focus else (style.BLUE, 2)
        canvas.line(threads[person], ys, color=colour, linewidth=width)
        for x, y in ((xs[person], 0.33), (xs[place], drop + 0.79)):
            canvas.box(
                x, y, 0.88 * slot, 0.46, facecolor=style.PALE_ORANGE if person == focus else style.PAPER
            )
            canvas.number(x, y, tickets[person], 0.84 * slot, 0.42)
    for y, name in ((0.33, "as_queued"), (drop + 0.79, "by_ticket")):
        canvas.text(LEFT - 0.03, y, text(f"plot.{name}"), 13, ha="right", color=style.GREY)
    caption = text("plot.crossings", count=sum(map(len, rounds)))
    canvas.text(LEFT, drop + 1.38, caption, ha="left")
    return Picture(canvas.figure, f"{text('alt.crossings')} {caption}")


def matrix(tickets: Sequence[int]) -> Picture:
    cells = np.zeros((len(tickets), len(tickets)))
    for pair in inversions(tickets):
        cells[pair] = 1
    title = text("plot.matrix", people=len(tickets), count=int(cells.sum()))
    figure, axes = chart(5.4, text("plot.behind"), text("plot.ahead"), title)
    cells[np.tril_indices(len(tickets))] = -1
    colours = ListedColormap(["#e8e8e8", style.PAPER, style.BLUE])
    axes.imshow(cells, cmap=colours, vmin=-1, vmax=1, interpolation="nearest")
    axes.spines[["top", "right"]].set_visible(True)
    return Picture(figure, title.replace("\n", " "))


def summary(tickets: Sequence[int]) -> Picture:
    counts = overtaken_counts(tickets)
    title = text("plot.summary", people=len(tickets), count=sum(counts))
    figure, axes = chart(4, text("plot.place"), text("plot.mean"), title)
    groups = np.array_split(np.array(counts), SUMMARY_BARS)
    edges = np.cumsum([0, *map(len, groups)])
    axes.stairs([group.mean() for group in groups], edges, fill=True, color=style.BLUE)
    return Picture(figure, title.replace("\n", " "))
