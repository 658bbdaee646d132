"""Pictures of the hand and of the sorts."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise
from random import Random
from statistics import mean

from aula.cartes import PROBLEM, sorts
from aula.cartes.solver import solve
from aula.core.problem import spaced
from aula.ui import drawing
from aula.ui.drawing import MAX_DRAWN, WIDTH, Canvas, chart, spread
from aula.ui.picture import Picture

text = PROBLEM.text
LOOKS = {  # fill, and the sign that says the same without colour
    "plain": (drawing.PAPER, "♠"),
    "compared": (drawing.PALE_YELLOW, "?"),
    "moved": (drawing.PALE_ORANGE, "↔"),
    "settled": (drawing.PALE_BLUE, "✓"),
}
COST_SIZES = range(0, 101, 10)
SUMMARY_POINTS = 400


def draw_card(
    canvas: Canvas, x: float, y: float, width: float, height: float, value: object, look: str
) -> None:
    fill, sign = LOOKS[look]
    canvas.box(
        x, y, width, height, facecolor=fill, linewidth=3 if look in ("compared", "moved") else 1.5, gid=look
    )
    canvas.text(x - width / 2 + 0.05, y - height / 2 + 0.02, sign, min(13, 17 * height), ha="left", va="top")
    canvas.number(x, y + 0.1 * height, value, width, 0.62 * height, gid="card")


def hand(
    cards: Sequence[object], active: Collection[int] = (), look: str = "moved", settled: Collection[int] = ()
) -> Picture:
    """The cards over their positions. The `active` ones are lifted."""
    width = min(WIDTH, 1 + 0.85 * max(1, len(cards)))
    canvas = Canvas(1.7, width)
    xs, slot = spread(len(cards), 0.95, width - 0.05, 0.85)
    for i, (x, card) in enumerate(zip(xs, cards, strict=True)):
        at_rest = "settled" if i in settled else "plain"
        y, own = (0.58, look) if i in active else (0.78, at_rest)
        draw_card(canvas, x, y, 0.88 * slot, min(1.05, 1.7 * slot), card, own)
        canvas.text(x, 1.52, i, color=drawing.GREY)
    canvas.text(0.91, 1.52, text("plot.position"), 14, ha="right", color=drawing.GREY)
    return Picture(canvas.figure, text("alt.hand", cards=spaced(cards)))


def facts(values: Sequence[int]) -> Picture:
    """The sorted hand with what the problem asks about it. For a long hand, a summary."""
    if len(values) > MAX_DRAWN:
        return summary(values)
    result = solve(values)
    width = WIDTH if len(values) > 7 else 6.6
    canvas = Canvas(2.55, width)
    xs, slot = spread(len(values), 0.1, width - 0.1, 0.85)
    height = min(0.9, 1.5 * slot)
    for x, card in zip(xs, result.cards, strict=True):
        draw_card(canvas, x, 1.1, 0.88 * slot, height, card, "plain")
    places = {"largest": (xs[0], -1), "middle": (xs[len(xs) // 2], 0), "smallest": (xs[-1], 1)}
    middle = min(xs[len(xs) // 2], width / 2 + 0.3)
    for name, (x, side) in places.items():
        label = min(max(middle + side * max(1.9, abs(x - middle)), 0.9), width - 0.95)
        canvas.text(label, 0.17, text(f"plot.{name}"), weight="bold", color=drawing.BLUE)
        canvas.arrow((label, 0.33), (x + side * 0.15, 1.08 - height / 2), color=drawing.BLUE, gid=name)
    for (left, a), (right, b) in pairwise(zip(xs, result.cards, strict=True)):
        colour, sign = (drawing.GREEN, "✓") if a - b == 1 else (drawing.ORANGE, "✗")
        x, y = (left + right) / 2, 1.17 + height / 2
        canvas.line([left + 0.08, x, right - 0.08], [y, y + 0.12, y], color=colour, linewidth=2)
        gap = a - b if a - b < 100 else "…"
        canvas.text(x, y + 0.38, f"{gap}\n{sign}", 14, color=colour, weight="bold", gid="gap")
    canvas.text(width / 2, 2.4, text("plot.run" if result.is_run else "plot.no_run"), 13)
    return Picture(canvas.figure, text("alt.facts", output=result.output.strip().replace("\n", ". ")))


def summary(values: Sequence[int]) -> Picture:
    places = range(0, len(values), math.ceil(len(values) / SUMMARY_POINTS))
    shown = [values[place] for place in places]
    title = text("plot.too_long", count=len(values), most=MAX_DRAWN)
    figure, axes = chart(3.8, text("plot.position"), text("plot.value"), title)
    axes.plot(places, shown, "o", color=drawing.ORANGE, markerfacecolor="none", label=text("plot.before"))
    axes.plot(places, solve(shown).cards, color=drawing.BLUE, linewidth=3, label=text("plot.after"))
    figure.legend(loc="outside lower center", ncols=2, fontsize=14, frameon=False)
    return Picture(figure, title)


def cost() -> Picture:
    """Comparisons against N, counted by running the sorts. Two of them nearly coincide, so the
    lines differ in dash and marker."""
    figure, axes = chart(4.2, text("plot.cards"), text("plot.comparisons"), text("plot.cost"))
    rng = Random(1)
    hands = [[rng.sample(range(size), size) for _ in range(5)] for size in COST_SIZES]
    looks = ((drawing.ORANGE, "-", "o", 11), (drawing.INK, "--", "x", 7), (drawing.BLUE, ":", "s", 8))
    totals = {}
    for sort, (colour, dash, marker, size) in zip(sorts.SORTS, looks, strict=True):
        counts = [mean(sorts.comparisons(sort, cards) for cards in same_size) for same_size in hands]
        name = text(f"sorts.{sort}.name")
        axes.plot(
            COST_SIZES, counts, color=colour, ls=dash, marker=marker, ms=size, mfc="none", lw=2, label=name
        )
        totals[sort] = round(counts[-1])
    axes.legend(fontsize=drawing.FONT, frameon=False)
    return Picture(figure, text("alt.cost", count=COST_SIZES[-1], **totals))


def worst_cost(*marked: int) -> Picture:
    """The bubble sort's comparisons on hands that start the wrong way round."""
    figure, axes = chart(3.0, text("plot.cards"), text("plot.comparisons"), text("plot.worst"))
    counts = {size: sorts.comparisons("bubble", range(size)) for size in range(2, max(marked) + 1)}
    fills = [drawing.ORANGE if size in marked else drawing.PALE_BLUE for size in counts]
    bars = axes.bar(list(counts), list(counts.values()), color=fills, edgecolor=drawing.INK)
    axes.bar_label(bars, [counts[size] if size in marked else "" for size in counts], size=drawing.FONT)
    axes.margins(y=0.2)
    said = "; ".join(text("alt.worst", size=size, count=counts[size]) for size in marked)
    return Picture(figure, f"{text('plot.worst')}: {said}.")
