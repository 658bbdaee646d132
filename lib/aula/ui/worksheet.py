"""Printable A4 exercises, a page a variant, and their key."""

import io
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from matplotlib.backends.backend_pdf import PdfPages

from aula.core.problem import Problem
from aula.judge.task import Values
from aula.ui.drawing import Canvas

WIDTH, HEIGHT = 210 / 25.4, 297 / 25.4
LEFT, RIGHT = 0.65, WIDTH - 0.65
TOP = 1.55  # where a sheet's own exercises start


class Page(Canvas):
    def __init__(self, is_key: bool) -> None:
        super().__init__(HEIGHT, WIDTH)
        self.is_key = is_key

    def paragraph(self, y: float, words: str) -> None:
        self.text(LEFT, y, textwrap.fill(words, 84), 11, ha="left", va="top")

    def blank(self, x: float, y: float, label: str, answer: object, width: float = 0.7) -> None:
        """A label that ends at x, then a line to write on; the key has the answer on it."""
        self.text(x - 0.08, y, label, 11, ha="right")
        self.line([x, x + width], [y + 0.12, y + 0.12], linewidth=0.8)
        if self.is_key:
            self.text(x + width / 2, y, answer, 12, weight="bold")


@dataclass(frozen=True)
class Worksheet:
    problem: Problem
    cases: Callable[[Random], tuple[Values, ...]]
    draw: Callable[[Page, tuple[Values, ...]], None]


def pages(sheet: Worksheet, variants: int, seed: int, is_key: bool) -> Iterator[Page]:
    text = sheet.problem.text
    rng = Random(f"{sheet.problem.name} {seed}")
    drawn: dict[tuple[Values, ...], None] = {}
    while len(drawn) < variants:
        drawn[sheet.cases(rng)] = None
    for number, cases in enumerate(drawn, 1):
        page = Page(is_key)
        page.text(LEFT, 0.7, text("title"), 18, ha="left", weight="bold")
        page.text(RIGHT, 0.7, text("sheet.variant", number=f"{seed}-{number}"), 12, ha="right")
        page.text(LEFT, 1.15, text("sheet.key" if is_key else "sheet.name"), 12, ha="left")
        sheet.draw(page, cases)
        yield page


def pdf(sheet: Worksheet, variants: int, seed: int, is_key: bool) -> bytes:
    buffer = io.BytesIO()
    with PdfPages(buffer, metadata={"Title": sheet.problem.text("title"), "CreationDate": None}) as document:
        for page in pages(sheet, variants, seed, is_key):
            document.savefig(page.figure)
    return buffer.getvalue()
