"""Watch my own sort: a student's function, line by line, on the cards."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from html import escape

from aula.cartes import plots
from aula.cartes.plots import text
from aula.cartes.solver import solve
from aula.core.text import clip
from aula.judge.tracer import Trace, source_of, trace
from aula.ui import markup
from aula.ui.exercise import shortcut_in
from aula.ui.panel import Panel
from aula.ui.player import Frame, Player
from aula.ui.style import MAX_DRAWN, Picture

RUNAWAY_FRAMES = 200  # enough to see a loop go round


class WatchStage:
    def __init__(self, function: Callable[..., object], panel: Panel) -> None:
        self.function, self.player = function, Player(panel.controls)
        self.widget = self.player.widget

    def show(self, values: list[int]) -> list[Picture]:
        if len(values) > MAX_DRAWN:
            return self.player.load_summary(plots.summary(values))
        cards: list[object] = list(values)
        run = trace(self.function, [cards], watched=cards)
        if run.trouble and run.trouble.key == "trace.runaway":
            del run.moments[RUNAWAY_FRAMES:]
        verdict = outcome(values, cards, run)
        if name := shortcut_in(self.function, ("sorted", "sort")):
            verdict = markup.note("bad", text.html("judge.forbidden_sort", name=name))
        return self.player.load(len(run.moments) + 1, partial(frame, values, run, verdict))


def outcome(values: list[int], cards: list[object], run: Trace) -> str:
    right = list(solve(values).cards)
    if run.trouble:
        return markup.note("bad", run.trouble.html(text))
    if cards == right:
        return markup.note("good", text.html("watch.sorted"))
    if run.result == right:
        return markup.note("info", text.html("watch.returned"))
    if cards == values:
        return markup.note("info", text.html("watch.untouched"))
    if Counter(map(repr, cards)) != Counter(map(repr, values)):
        return markup.note("bad", text.html("watch.lost"))
    return markup.note("bad", text.html("watch.ascending" if cards == right[::-1] else "watch.unsorted"))


def frame(values: list[int], run: Trace, verdict: str, index: int) -> Frame:
    if index == 0:
        source = markup.listing(source_of(run.moments[0].code)[0]) if run.moments else ""
        return Frame(plots.hand(values), text.html("steps.start"), source + verdict)
    moment = run.moments[index - 1]
    before = run.moments[index - 2].items if index > 1 else tuple(values)
    items = moment.items[: MAX_DRAWN + 2]
    changed = [i for i, item in enumerate(items) if i >= len(before) or item != before[i]]
    lines, first = source_of(moment.code)
    key = "watch.changed" if changed or len(before) != len(moment.items) else "watch.same"
    variables = " ".join(
        f"<code>{escape(name)} = {escape(value)}</code>," for name, value in moment.variables.items()
    )
    return Frame(
        plots.hand([clip(str(item), 18) for item in items], changed),
        text.html(key, line=moment.line - first + 1),
        markup.block(f"{text.html('watch.variables')} {variables.rstrip(',') or '—'}")
        + markup.listing(lines, moment.line - first)
        + verdict,
    )
