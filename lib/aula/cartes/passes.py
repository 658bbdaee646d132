"""The hand after every pass of a sort, with a line that follows each card."""

from collections.abc import Sequence
from itertools import pairwise

from aula.cartes import sorts
from aula.cartes.plots import text
from aula.core.problem import spaced
from aula.ui import drawing
from aula.ui.drawing import WIDTH, Canvas
from aula.ui.picture import Picture

MAX_ROWS = 5  # more hands than this leave no height for the lines, so each becomes a column
LOOKS = {  # fill, ink and edge: they differ in lightness too
    "plain": (drawing.PAPER, drawing.INK, 1.0),
    "moved": (drawing.PALE_ORANGE, drawing.INK, 2.0),
    "settled": (drawing.BLUE, drawing.PAPER, 1.0),
}


class Rows:
    """Where the cards go when each hand is a row, as on a table."""

    def __init__(self, hands: int, cards: int, digits: int) -> None:
        self.slot, self.pitch = min(0.62, (WIDTH - 2.5) / cards), min(0.95, 3.9 / hands)
        self.card, self.reach = (0.86 * self.slot, 0.36), (0.0, 0.18)
        self.right = max(5.2, 2.5 + self.slot * cards)
        self.canvas = Canvas(self.pitch * (hands - 1) + 1.3, self.right)
        self.canvas.text(self.right - 0.05, 0.42, text("plot.counts"), 12, ha="right")

    def at(self, hand: int, place: int) -> tuple[float, float]:
        return 1.15 + self.slot * (place + 0.5), 0.6 + self.pitch * hand

    def label(self, hand: int, comparisons: int, swaps: int) -> None:
        y = self.at(hand, 0)[1]
        self.canvas.text(
            0.05, y, text("plot.pass", number=hand) if hand else text("plot.start"), 13, ha="left"
        )
        if hand:
            self.canvas.text(self.right - 0.65, y, f"{comparisons} / {swaps}", gid="counts")


class Columns:
    """Where they go when each hand is a column, with position 0 at the top."""

    def __init__(self, hands: int, cards: int, digits: int) -> None:
        self.slot, self.pitch = min(0.44, 3.25 / cards), min(0.9, (WIDTH - 1.05) / (hands - 0.3))
        width = min(0.7 * self.pitch, max(0.5 * self.pitch, 0.12 * digits))
        self.card, self.reach = (width, 0.86 * self.slot), (width / 2, 0.0)
        self.bottom = 0.42 + self.slot * cards
        self.canvas = Canvas(self.bottom + 0.85, 1.05 + self.pitch * (hands - 0.3))
        self.canvas.text(0.05, 0.25, text("plot.pass", number=""), 12, ha="left")
        for y, name in ((0.13, "comparisons"), (0.35, "swaps")):
            self.canvas.text(0.05, self.bottom + y, text(f"plot.{name}"), 12, ha="left")
        for place in (0, cards - 1):
            name = f"{text('plot.position')} {place}"
            self.canvas.text(0.05, self.at(0, place)[1], name, 12, ha="left", color=drawing.GREY)

    def at(self, hand: int, place: int) -> tuple[float, float]:
        return 1.05 + self.pitch * (hand + 0.3), 0.42 + self.slot * (place + 0.5)

    def label(self, hand: int, comparisons: int, swaps: int) -> None:
        x = self.at(hand, 0)[0]
        self.canvas.text(x, 0.25, hand or text("plot.start"), 12, weight="bold")
        if hand:
            self.canvas.text(x, self.bottom + 0.13, comparisons, 12, gid="counts")
            self.canvas.text(x, self.bottom + 0.35, swaps, 12, gid="counts")


def passes(sort: str, values: Sequence[int], followed: int = -1) -> Picture:
    """`followed` is the starting position of a card whose line stands out."""
    hands = sorts.passes(sort, values)
    grid = (Rows if len(hands) <= MAX_ROWS else Columns)(len(hands), len(values), len(str(max(values))))
    canvas, (dx, dy), (width, height) = grid.canvas, grid.reach, grid.card
    worn = set()
    for number, (before, hand) in enumerate(pairwise([hands[0], *hands])):
        grid.label(number, hand.comparisons - before.comparisons, hand.swaps - before.swaps)
        following = followed >= 0
        followed = hand.origins.index(followed) if following else -1
        for place, (card, origin) in enumerate(zip(hand.cards, hand.origins, strict=True)):
            look = "plain" if place == origin else "moved"
            if place in hand.settled:
                look = "settled"
            fill, ink, edge = LOOKS[look]
            worn.add(look)
            x, y = grid.at(number, place)
            canvas.box(
                x, y, width, height, facecolor=fill, linewidth=4 if place == followed else edge, gid=look
            )
            canvas.number(x, y, card, 1.1 * width, min(0.3, 1.1 * height), color=ink, gid="card")
            if number:
                from_x, from_y = grid.at(number - 1, origin)
                if place == followed:
                    line = {"color": drawing.INK, "linewidth": 4}
                elif following or origin == place:
                    line = {"color": drawing.GREY, "linewidth": 0.8}
                else:
                    line = {"color": drawing.ORANGE if origin < place else drawing.BLUE, "linewidth": 2}
                gid = "stay" if origin == place else "move"
                canvas.line([from_x + dx, x - dx], [from_y + dy, y - dy], gid=gid, **line)
    _legend(canvas, sort, worn)
    said = "; ".join(spaced(hand.cards) for hand in hands)
    return Picture(canvas.figure, text("alt.passes", sort=text(f"sorts.{sort}.name"), hands=said))


def _legend(canvas: Canvas, sort: str, worn: set[str]) -> None:
    y = canvas.figure.get_figheight() - 0.18
    canvas.text(0.05, y, text(f"sorts.{sort}.name"), 13, ha="left", weight="bold")
    for x, look, label in ((1.3, "settled", f"sorts.{sort}.settled"), (3.75, "moved", "plot.moved")):
        if look in worn:
            canvas.box(x, y, 0.22, 0.22, facecolor=LOOKS[look][0], linewidth=LOOKS[look][2])
            canvas.text(x + 0.18, y, text(label), 13, ha="left", gid="legend")
