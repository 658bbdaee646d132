"""Pictures of the grades and of the decision."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from matplotlib.patches import Rectangle

from aula.core.problem import spaced
from aula.kendama import rules
from aula.kendama.rules import text
from aula.kendama.solver import Decision, solve
from aula.ui import drawing
from aula.ui.drawing import MAX_DRAWN, WIDTH, Canvas
from aula.ui.picture import Picture

GRADES = range(1, 11)
SLOT = 0.4  # a bar's room. The bars fill the picture's width, so that buttons can stand under them.
RULE_X, RULE_WIDTH, LEAF_X, LEAF_WIDTH, PITCH = 1.07, 2.06, 4.32, 1.5, 0.69
LEAVES = list(rules.EXAMPLES)  # from the top
RULE_YS, RULE_HEIGHT = (0.15, 1.38, 2.61), 0.88  # from the first leaf


def histogram(grades: Sequence[int]) -> Picture:
    """A bar a grade, and the boundaries that the rules use."""
    tally, counts = Counter(grades), solve(grades)
    canvas = Canvas(3.2, SLOT * len(GRADES))
    canvas.text(SLOT * 5, 0.15, text("plot.title"), 14)
    floor = 2.8

    def x(grade: float) -> float:
        return SLOT * (grade - 0.5)

    for grade in GRADES:
        height = 1.1 * tally[grade] / max(3, *tally.values())
        fill, hatch = (drawing.PALE_ORANGE, "//") if grade < 7 else (drawing.PALE_BLUE, "..")
        look: dict[str, Any] = (
            {"facecolor": fill, "hatch": hatch} if grade != 7 else {"facecolor": drawing.PAPER}
        )
        canvas.add(
            Rectangle(
                (x(grade - 0.38), floor - height), 0.76 * SLOT, height, ec=drawing.INK, gid="bar", **look
            )
        )
        canvas.text(x(grade), floor + 0.22, grade, 17, weight="bold")
        if tally[grade]:
            size = min(14, 40 / len(str(tally[grade])))
            canvas.text(x(grade), floor - height - 0.14, tally[grade], size, gid="tally")
    canvas.line([x(0.5), x(10.5)], [floor, floor])
    for edge, top, dash in ((6.5, 0.4, "-"), (7.5, 0.4, "-"), (5.5, 1.05, "--")):
        canvas.line(
            [x(edge), x(edge)], [top, floor + 0.35], linestyle=dash, color=drawing.GREY, gid="boundary"
        )
    for name, start, end, y in (("below", 6.5, 0.6, 0.9), ("above", 7.5, 10.4, 0.9), ("low", 5.5, 0.6, 1.32)):
        colour = drawing.BLUE if name == "above" else drawing.ORANGE
        canvas.arrow((x(start), y), (x(end), y), color=colour, linewidth=2)
        label = text(f"plot.{name}", count=getattr(counts, name))
        size = 13 if len(grades) < 20 else 10
        if name == "above" and len(grades) >= 1000:  # it has the shortest arrow
            size = 9
        canvas.text(x((start + end) / 2), y - 0.06, label, size, va="bottom", weight="bold", color=colour)
    bars = "; ".join(text("alt.bar", grade=grade, count=tally[grade]) for grade in GRADES if tally[grade])
    return Picture(canvas.figure, text("alt.histogram", bars=bars))


def tree(decision: Decision | None, heading: str = "") -> Picture:
    """The rules, with the decision's path lit and its counts on the nodes."""
    top = 0.71 if heading else 0.36
    canvas = Canvas(top + PITCH * 4.5, LEAF_X + LEAF_WIDTH / 2 + 0.04)
    canvas.text(0.05, 0.17, heading, 14, ha="left", weight="bold")
    taken = {branch for _, branch in rules.path(decision)} if decision else set()
    edge = RULE_X + RULE_WIDTH / 2
    for level, rule in enumerate(rules.RULES):
        y = top + RULE_YS[level]
        lit = decision is not None and (level == 0 or rule.name in taken)
        ink = _node(canvas, (RULE_X, y, RULE_WIDTH, RULE_HEIGHT), rule.name, lit, decision)
        canvas.text(
            RULE_X, y - 0.2 if decision else y, text(f"tree.{rule.name}.ask"), 12, color=ink, linespacing=1.0
        )
        if decision:
            counts = text(f"tree.{rule.name}.counts", **vars(decision))
            canvas.text(RULE_X, y + 0.2, counts, 11.5, weight="bold", color=ink, linespacing=1.0)
        for branch in rule.branches:
            lit = branch in taken
            look: dict[str, Any] = (
                {"linewidth": 3.5, "color": drawing.BLUE} if lit else {"color": drawing.GREY}
            )
            label, weight = text(f"tree.branch.{branch}"), "bold" if lit else "normal"
            if branch not in LEAVES:
                start, end = y + RULE_HEIGHT / 2, top + RULE_YS[level + 1] - RULE_HEIGHT / 2
                canvas.arrow((0.5, start), (0.5, end), **look)
                canvas.text(0.65, (start + end) / 2, label, 12, ha="left", weight=weight)
                continue
            leaf = top + PITCH * LEAVES.index(branch)
            canvas.line([edge, edge + 0.1, edge + 0.1], [y, y, leaf], zorder=2.5 if lit else 2, **look)
            canvas.arrow((edge + 0.1, leaf), (LEAF_X - LEAF_WIDTH / 2, leaf), **look)
            canvas.text(edge + 0.18, leaf - 0.07, label, 12, ha="left", va="bottom", weight=weight)
            ink = _node(canvas, (LEAF_X, leaf, LEAF_WIDTH, 0.56), branch, lit, decision)
            toy = text("tree.toy" if solve(rules.EXAMPLES[branch]).gets_toy else "tree.no_toy")
            canvas.text(LEAF_X, leaf - 0.12 if lit else leaf, toy, 13, color=ink)
            if decision and lit:
                canvas.text(
                    LEAF_X, leaf + 0.13, text("tree.writes", value=decision.output.strip()), 13, weight="bold"
                )
    said = [*rules.reasons(decision), rules.conclusion(decision)] if decision else []
    return Picture(canvas.figure, " ".join([text("alt.tree"), *said]))


def _node(
    canvas: Canvas, box: tuple[float, float, float, float], name: str, lit: bool, decision: Decision | None
) -> str:
    """Draws the box, and returns the colour for its words."""
    if lit:
        canvas.box(
            *box, facecolor=drawing.PALE_YELLOW, edgecolor=drawing.BLUE, linewidth=3, gid=f"lit {name}"
        )
    else:
        canvas.box(*box, edgecolor=drawing.GREY, linestyle="--" if decision else "-", linewidth=1.2)
    return drawing.GREY if decision and not lit else drawing.INK


def decision(grades: Sequence[int]) -> Picture:
    """The path of these grades, under the grades themselves if they fit on a line."""
    return tree(solve(grades), text("tree.grades", grades=spaced(grades)) if len(grades) <= MAX_DRAWN else "")


def report_card(grades: Sequence[int]) -> Picture:
    """A few grades in a row, as written in the register."""
    width = min(WIDTH, 0.1 + 0.8 * len(grades))
    canvas = Canvas(1.0, width)
    xs, slot = drawing.spread(len(grades), 0.05, width - 0.05, 0.8)
    for x, grade in zip(xs, grades, strict=True):
        canvas.box(x, 0.5, 0.86 * slot, 0.72)
        canvas.number(x, 0.5, grade, 0.8 * slot, 0.6)
    return Picture(canvas.figure, text("alt.grades", grades=spaced(grades)))
