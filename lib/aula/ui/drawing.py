"""How every figure looks: opaque, large type, Okabe-Ito colours that are never the only cue.

Figures are made without pyplot, so nothing keeps them alive and no user setting is touched.
"""

import math
import textwrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import BoxStyle, FancyArrowPatch, FancyBboxPatch
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import Affine2D

from aula.ui.label import Label
from aula.ui.picture import DPI

INK, GREY, FAINT, PAPER = "#111111", "#595959", "#c8c8c8", "#ffffff"
BLUE, ORANGE, GREEN = "#0072b2", "#c65400", "#00795a"
PALE_BLUE, PALE_ORANGE, PALE_YELLOW = "#cfe8f9", "#ffd9a8", "#fff6b0"
WIDTH = 8.0  # inches
FONT = 15  # points
MAX_DRAWN = 13  # values that fit across a figure one by one: a suit of cards


class Canvas:
    """A sheet to draw on in inches, with y growing downwards.

    Artists go straight on the figure: creating an Axes would cost more than all the rest of a frame.
    """

    def __init__(self, height: float, width: float = WIDTH) -> None:
        self.figure = Figure((width, height), DPI, facecolor=PAPER)
        self.inches = Affine2D().scale(1, -1).translate(0, height) + self.figure.dpi_scale_trans

    def add(self, artist: Any) -> None:
        artist.set_transform(self.inches)
        self.figure.add_artist(artist)

    def text(self, x: float, y: float, words: object, size: float = FONT, **style: Any) -> None:
        middle = "center" if "\n" in str(words) else "center_baseline"
        style = {"ha": "center", "va": middle, "color": INK, "zorder": 5, **style}
        self.add(Label(x, y, str(words), fontsize=size, **style))

    def box(self, x: float, y: float, width: float, height: float, **style: Any) -> None:
        """A rounded box around the centre (x, y)."""
        style = {"facecolor": PAPER, "edgecolor": INK, "linewidth": 1.5, "zorder": 3, **style}
        corners = BoxStyle.Round(pad=0, rounding_size=min(0.07, width / 4))
        self.add(FancyBboxPatch((x - width / 2, y - height / 2), width, height, corners, **style))

    def line(self, xs: Any, ys: Any, **style: Any) -> None:
        style = {"color": INK, "linewidth": 1.5, "zorder": 2, **style}
        self.add(Line2D(xs, ys, **style))

    def arrow(self, start: tuple[float, float], end: tuple[float, float], **style: Any) -> None:
        style = {"color": INK, "linewidth": 1.5, "zorder": 2, "arrowstyle": "-|>", **style}
        self.add(FancyArrowPatch(start, end, mutation_scale=16, shrinkA=0, shrinkB=0, **style))

    def number(self, x: float, y: float, value: object, width: float, height: float, **style: Any) -> None:
        """A value as large as fits in the box, on several lines if it is very long."""
        digits = str(value)
        rows = textwrap.wrap(digits, math.ceil(len(digits) / math.ceil(len(digits) / 6))) if digits else [""]
        size = min(26, 72 * 1.15 * width / max(2, len(rows[0])), 72 * 0.75 * height / len(rows))
        self.text(x, y, "\n".join(rows), round(size, 1), weight="bold", linespacing=1.0, **style)


def chart(
    height: float, x_label: str, y_label: str, title: str = "", width: float = WIDTH
) -> tuple[Figure, Axes]:
    figure = Figure((width, height), DPI, facecolor=PAPER, layout="constrained")
    axes = figure.add_subplot(facecolor=PAPER)
    axes.set_xlabel(x_label, fontsize=FONT, color=INK)
    axes.set_ylabel(y_label, fontsize=FONT, color=INK)
    figure.suptitle(title, fontsize=FONT, color=INK, weight="bold")
    axes.tick_params(labelsize=FONT - 1, colors=INK)
    axes.spines[["top", "right"]].set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}".replace(",", "\u202f")))
    return figure, axes


def spread(count: int, left: float, right: float, widest: float) -> tuple[list[float], float]:
    """The centres of `count` equal slots, centred between `left` and `right`, and their width."""
    slot = min(widest, (right - left) / max(count, 1))
    first = (left + right - slot * (count - 1)) / 2
    return [first + slot * i for i in range(count)], slot
