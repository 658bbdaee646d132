"""Pictures of the queue and of its inversions."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.patches import Circle, Polygon, Rectangle

from aula.cola import PROBLEM, overtaken_counts
from aula.cola.inversions import Pair, inversions, untangling
from aula.core.problem import spaced
from aula.ui import drawing
from aula.ui.drawing import MAX_DRAWN, WIDTH, Canvas, chart
from aula.ui.picture import Picture

text = PROBLEM.text
MAX_QUEUE = 32  # people drawn one by one: a whole class
MAX_MATRIX = 100
SUMMARY_BARS = 50
LEFT = 1.15  # room for the door and the rows' names


def places(count: int) -> tuple[list[float], float, float]:
    """Each person's x, the room that each has, and the width of the picture."""
    slot = min(0.8, (WIDTH - LEFT - 0.2) / max(count, 1))
    return [LEFT + 0.05 + slot * (i + 0.5) for i in range(count)], slot, LEFT + 0.2 + slot * count


def draw_ticket(
    canvas: Canvas, x: float, y: float, slot: float, ticket: int, fill: str, turn: int | None
) -> None:
    """In a crowd, tickets take turns at two heights, so that each has twice the room."""
    width, height = (0.88 * slot, 0.46) if turn is None else (min(0.6, 1.85 * slot), 0.3)
    y += 0 if turn is None else 0.34 * turn - 0.08
    canvas.box(x, y, width, height, facecolor=fill)
    canvas.number(x, y, ticket, 0.95 * width, 0.92 * height, gid="ticket")


def draw_person(
    canvas: Canvas,
    x: float,
    top: float,
    slot: float,
    ticket: int,
    fill: str = drawing.PAPER,
    turn: int | None = None,
) -> None:
    """0.8 inches of person, with their ticket below."""
    look: dict[str, Any] = {
        "facecolor": fill,
        "edgecolor": drawing.INK,
        "linewidth": 1.5 if fill == drawing.PAPER else 2.5,
        "zorder": 3,
    }
    head, hips = min(0.14, 0.42 * slot), min(0.22, 0.44 * slot)
    canvas.add(Circle((x, top + head), head, gid="person", **look))
    neck = top + 2 * head + 0.05
    body = [(x - 0.6 * hips, neck), (x + 0.6 * hips, neck), (x + hips, top + 0.76), (x - hips, top + 0.76)]
    canvas.add(Polygon(body, joinstyle="round", **look))
    if turn:
        canvas.line([x, x], [top + 0.76, top + 1.2], linewidth=1)
    draw_ticket(canvas, x, top + 1.05, slot, ticket, fill, turn)


def draw_door(canvas: Canvas, x: float, top: float) -> None:
    corner = x - 0.27, top - 0.2
    canvas.add(Rectangle(corner, 0.54, 0.96, fc=drawing.FAINT, ec=drawing.INK, lw=2, gid="door"))
    canvas.add(Circle((x + 0.16, top + 0.32), 0.035, color=drawing.INK))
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
    top, crowded = 0.5 + min(0.6, 0.06 * len(tickets)), len(tickets) > MAX_DRAWN
    xs, slot, width = places(len(tickets))
    canvas = Canvas(top + 2.0, width)
    draw_door(canvas, 0.55, top)
    rows = {"ticket": 1.14, "count": 1.73} if crowded else {"ticket": 1.05, "count": 1.5, "position": 1.83}
    for name, y in rows.items():
        canvas.text(LEFT - 0.08, top + y, text(f"plot.{name}"), 13, ha="right", color=drawing.GREY)
    for i, (x, ticket) in enumerate(zip(xs, tickets, strict=True)):
        passed = compared is None and (focus, i) in arcs
        fill = drawing.PALE_BLUE if i == compared or passed else drawing.PAPER
        if i == focus:
            fill = drawing.PALE_ORANGE
        draw_person(canvas, x, top, slot, ticket, fill, i % 2 if crowded else None)
        if i in (focus, compared):
            canvas.text(x, top + 0.58, "★" if i == focus else "?", 12 if crowded else 14)
        y, size = (1.62 + 0.24 * (i % 2), 14) if crowded else (1.5, 20)
        colour = drawing.ORANGE if counts[i] else drawing.GREY
        canvas.text(x, top + y, counts[i], size, weight="bold", color=colour, gid="count")
        if not crowded:
            canvas.text(x, top + rows["position"], i, 13, color=drawing.GREY)
    for i, j in arcs:
        rise = (top - 0.1) * ((j - i) / (len(tickets) - 1)) ** 0.75
        colour, line, order = (drawing.BLUE, 2.0, 2.0) if focus is None else (drawing.GREY, 0.9, 2.0)
        if i == focus:
            colour, line, order = drawing.ORANGE, 4.0, 2.5
        line *= 0.4 if crowded else 1
        draw_arc(
            canvas, xs[i], xs[j], top, rise, color=colour, linewidth=line, zorder=order, gid=f"arc {i} {j}"
        )
    alt = text("alt.queue", tickets=spaced(tickets)) if tickets else text("alt.empty")
    return Picture(canvas.figure, f"{alt} {text('alt.arcs', count=len(arcs))}" if arcs else alt)


def waiting(tickets: Sequence[int], focus: int | None = None) -> Picture:
    """The queue before anyone has counted."""
    return queue(tickets, [], [""] * len(tickets), focus)


def overview(tickets: Sequence[int], focus: int | None = None) -> Picture:
    """Every inversion, in the picture that suits the queue's length."""
    if len(tickets) <= MAX_QUEUE:
        return queue(tickets, inversions(tickets), overtaken_counts(tickets), focus)
    return matrix(tickets) if len(tickets) <= MAX_MATRIX else summary(tickets)


def crossings(tickets: Sequence[int], focus: int | None = None) -> Picture:
    """A thread for each person, from place in the queue to ticket order. Straight lines could meet
    three at a point; these cross one pair at a time, so that the crossings can be counted."""
    rounds = untangling(tickets) or [[]]
    crowded = len(tickets) > MAX_DRAWN
    start, drop = 0.75 if crowded else 0.53, min(1.9, max(1.3, 0.22 * len(rounds)))
    xs, slot, width = places(len(tickets))
    canvas = Canvas(2 * start + drop + 0.35, max(width, 5.6))
    people = list(range(len(tickets)))
    threads = [[x] for x in xs]
    ys = np.linspace(start, start + drop, len(rounds) + 1)
    dot = min(0.06, 0.35 * drop / len(rounds))
    for level, swaps in enumerate(rounds):
        for i in swaps:
            people[i], people[i + 1] = people[i + 1], people[i]
            centre = (xs[i] + xs[i + 1]) / 2, (ys[level] + ys[level + 1]) / 2
            canvas.add(Circle(centre, dot, facecolor=drawing.INK, zorder=2.6, gid="crossing"))
        for x, person in zip(xs, people, strict=True):
            threads[person].append(x)
    for place, person in enumerate(people):
        colour, line = (drawing.ORANGE, 4.5) if person == focus else (drawing.BLUE, 1 if crowded else 2)
        xs_of_thread = [xs[person], *threads[person], xs[place]]
        ends = 0.3, ys[-1] + 0.2
        if crowded:  # the tickets take turns at two heights
            ends = 0.22 + 0.34 * (person % 2), ys[-1] + 0.2 + 0.34 * (place % 2)
        canvas.line(xs_of_thread, [ends[0], *ys, ends[1]], color=colour, linewidth=line)
        fill = drawing.PALE_ORANGE if person == focus else drawing.PAPER
        for i, y in ((person, 0.3), (place, ys[-1] + 0.25)):
            draw_ticket(canvas, xs[i], y, slot, tickets[person], fill, i % 2 if crowded else None)
    for y, name in ((0.3, "as_queued"), (ys[-1] + 0.25, "by_ticket")):
        canvas.text(LEFT - 0.08, y, text(f"plot.{name}"), 13, ha="right", color=drawing.GREY)
    caption = text("plot.crossings", count=sum(map(len, rounds)))
    canvas.text(LEFT, 2 * start + drop + 0.17, caption, 14, ha="left")
    return Picture(canvas.figure, f"{text('alt.crossings')} {caption}")


def matrix(tickets: Sequence[int]) -> Picture:
    """Its rows and columns are named by ticket where those fit, and otherwise by position."""
    cells = np.zeros((len(tickets), len(tickets)))
    for pair in inversions(tickets):
        cells[pair] = 1
    title = text("plot.matrix", count=int(cells.sum()))
    if len(tickets) > MAX_QUEUE:
        title = f"{text('plot.too_long', people=len(tickets), most=MAX_QUEUE)}\n{title}"
    named = len(tickets) <= MAX_QUEUE and max(tickets) < 10**4
    names = [
        text(f"plot.{axis}", what=text("plot.ticket" if named else "plot.position"))
        for axis in ("behind", "ahead")
    ]
    figure, axes = chart(5.1 if named else 4.2, names[0], names[1], title, width=5.9 if named else WIDTH)
    cells[np.tril_indices(len(tickets))] = -1
    colours = ListedColormap(["#e8e8e8", drawing.PAPER, drawing.BLUE])
    axes.imshow(cells, cmap=colours, vmin=-1, vmax=1, interpolation="nearest", aspect="auto")
    axes.spines[["top", "right"]].set_visible(True)
    if named:
        for axis, turned in ((axes.xaxis, 90), (axes.yaxis, 0)):
            axis.set_ticks(range(len(tickets)), list(map(str, tickets)), fontsize=9, rotation=turned)
    return Picture(figure, title.replace("\n", " "))


def summary(tickets: Sequence[int]) -> Picture:
    counts = overtaken_counts(tickets)
    limit = text("plot.too_long", people=len(tickets), most=MAX_QUEUE)
    title = f"{limit}\n{text('plot.summary', count=sum(counts))}"
    figure, axes = chart(4, text("plot.place"), text("plot.mean"), title)
    groups = np.array_split(np.array(counts), SUMMARY_BARS)
    edges = np.cumsum([0, *map(len, groups)])
    axes.stairs([group.mean() for group in groups], edges, fill=True, color=drawing.BLUE)
    return Picture(figure, title.replace("\n", " "))
