"""Watch my own sort: a student's function, line by line, on the cards."""

from collections import Counter
from collections.abc import Callable
from html import escape
from types import CodeType

from aula.cartes import PROBLEM, plots
from aula.cartes.plots import text
from aula.cartes.solver import solve
from aula.core.text import clip
from aula.hints.tracer import RanTooLong, brief, shortcut_in, source_of, trace
from aula.judge.forbidden import SORTS
from aula.lesson import mishap, notebook
from aula.ui import markup
from aula.ui.drawing import MAX_DRAWN
from aula.ui.panel import Panel
from aula.ui.picture import Picture
from aula.ui.player import Frame, Player

RUNAWAY_FRAMES = 200  # enough to see a loop go round


class WatchView:
    def __init__(self, function: Callable[..., object], panel: Panel) -> None:
        self.function = function
        self.widget = self.player = Player(panel.controls)

    def show(self, values: list[int]) -> list[Picture]:
        if len(values) > MAX_DRAWN:
            return self.player.load_summary(plots.summary(values), MAX_DRAWN)
        watched = Watched(self.function, values)
        return self.player.load(len(watched.run.moments) + 2, watched.frame)


class Watched:
    """One run. Its first frame and its last say how it ends."""

    def __init__(self, function: Callable[..., object], values: list[int]) -> None:
        self.function, self.values = function, values
        self.cards: list[object] = list(values)
        self.run = run = trace(function, [self.cards], watched=self.cards)
        home = getattr(function, "__globals__", {})
        self.mishap = run.error and mishap.in_running(notebook.current(PROBLEM), run.error, home)
        if isinstance(run.error, RanTooLong):
            run.complete = False
            del run.moments[RUNAWAY_FRAMES:]

    def frame(self, index: int) -> Frame:
        if 0 < index <= len(self.run.moments):
            return self._step(index)
        found = self.mishap
        if found and found.body:
            listing = _listing(found.body, found.line)
        else:
            listing = _listing(self.function.__code__) if hasattr(self.function, "__code__") else ""
        state = markup.variables(text("mishap.values"), found.values) if found and found.values else ""
        if index == 0:
            return Frame(plots.hand(self.values), self._ending(), state, listing)
        if not self.run.complete:
            state += markup.block(text.html("watch.cut", count=len(self.run.moments)))
        return Frame(_hand(self.cards), self._ending(), state + self._printed(len(self.run.printed)), listing)

    def _step(self, index: int) -> Frame:
        moment = self.run.moments[index - 1]
        before = self.run.moments[index - 2].items if index > 1 else tuple(self.values)
        changed = [i for i, item in enumerate(moment.items) if i >= len(before) or item != before[i]]
        return Frame(
            _hand(list(moment.items), changed),
            text.html("watch.same" if before == moment.items else "watch.changed", line=moment.line),
            markup.variables(text("player.variables"), moment.variables) + self._printed(moment.printed),
            _listing(moment.code, moment.line),
        )

    def _printed(self, length: int) -> str:
        last = self.run.printed[:length].rstrip().rpartition("\n")[2]
        if not last:
            return ""
        return markup.block(f"{text.html('watch.printed')} <code>{escape(clip(last, 60))}</code>")

    def _ending(self) -> str:
        cards, values, right = self.cards, self.values, list(solve(self.values).cards)
        if self.mishap:
            place = f"<b>{escape(self.mishap.place(text))}.</b> " if self.mishap.line else ""
            return markup.note("bad", place + text.sentences(self.mishap.notes))
        if name := shortcut_in(self.function, SORTS):
            return markup.note("bad", text.html("judge.forbidden_sort", name=name))
        if cards == right:
            return markup.note("good", text.html("watch.sorted"))
        if self.run.result == right:
            return markup.note("info", text.html("watch.returned"))
        if Counter(map(repr, cards)) != Counter(map(repr, values)):
            return markup.note("bad", text.html("watch.lost"))
        if cards == values:
            return markup.note("bad", text.html("watch.untouched"))
        return markup.note("bad", text.html("watch.ascending" if cards == right[::-1] else "watch.unsorted"))


def _hand(items: list[object], changed: list[int] | None = None) -> Picture:
    return plots.hand([clip(brief(item), 18) for item in items[: MAX_DRAWN + 2]], changed or ())


def _listing(code: CodeType, line: int | None = None) -> str:
    return markup.listing(*source_of(code), line)
