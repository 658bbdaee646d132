"""The cartes worksheet: fill in the passes of two sorts, then write the output."""

from random import Random

from aula.cartes import PROBLEM, sorts
from aula.cartes.plots import text
from aula.cartes.solver import solve
from aula.core import shapes
from aula.judge.task import Values
from aula.ui.worksheet import LEFT, TOP, Page, Worksheet

CARDS = 6
PITCH = 0.56
SWAPS = {"bubble": 9, "selection": 4}  # the same in every variant


def cases(rng: Random) -> tuple[Values, ...]:
    return _hand(rng, "bubble", rng.choice(("shuffled", "consecutive"))), _hand(rng, "selection", "shuffled")


def _hand(rng: Random, sort: str, shape: str) -> Values:
    while True:
        cards = shapes.draw(PROBLEM, rng, CARDS, shape)
        passes = sorts.passes(sort, cards)
        if (len(passes), passes[-1].swaps) == (CARDS, SWAPS[sort]):  # so that no row stays empty
            return tuple(cards)


def draw(page: Page, hands: tuple[Values, ...]) -> None:
    _passes(page, TOP, "bubble", hands[0])
    page.paragraph(5.55, text("sheet.facts"))
    for row, line in enumerate(solve(hands[0]).output.splitlines()[1:]):
        label, answer = line.split(": ")
        page.blank(3.0 + 3.5 * (row % 2), 6.05 + 0.42 * (row // 2), label + ":", answer)
    _passes(page, 7.05, "selection", hands[1])


def _passes(page: Page, top: float, sort: str, cards: Values) -> None:
    page.paragraph(top, text(f"sheet.{sort}"))
    swaps = 0
    for number, step in enumerate(sorts.passes(sort, cards)):
        y = top + 0.78 + PITCH * number
        page.text(LEFT, y, text("plot.pass", number=number) if number else text("plot.start"), 11, ha="left")
        for i, card in enumerate(step.cards):
            page.box(2.0 + 0.62 * i, y, 0.52, 0.47, linewidth=1)
            if page.is_key or not number:
                page.text(2.0 + 0.62 * i, y, card, 14, weight="bold")
        if number:
            page.blank(6.85, y, text("sheet.swaps"), step.swaps - swaps)
        swaps = step.swaps


WORKSHEET = Worksheet(PROBLEM, cases, draw)
