"""Pictures of the grades and of the decision."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from matplotlib.patches import Rectangle

from aula.core.problem import spaced
from aula.kendama import rules
from aula.kendama.rules import text
from aula.kendama.solver import Decision, solve
from aula.ui import style
from aula.ui.style import WIDTH, Canvas, Picture

GRADES = range(1, 11)
RULE_WIDTH, LEAF_WIDTH, PITCH = 3.0, 1.55, 1.25
SIDES = {
    "more-above": 1,
    "fewer-above": -1,
    "more-tens": 1,
    "no-low": 1,
    "some-low": -1,
}  # the toy is on the right


def histogram(grades: Sequence[int]) -> Picture:
    """A bar a grade, and the boundaries that the rules use."""
    tally, counts = Counter(grades), solve(grades)
    canvas = Canvas(3.15)
    floor, slot = 2.65, 0.7

    def x(grade: float) -> float:
        return 0.5 + slot * grade

    for grade in GRADES:
        height = 1.35 * tally[grade] / max(3, *tally.values())
        fill, hatch = (style.PALE_ORANGE, "//") if grade < 7 else (style.PALE_BLUE, "..")
        look: dict[str, Any] = (
            {"facecolor": fill, "hatch": hatch} if grade != 7 else {"facecolor": style.PAPER}
        )
        canvas.add(
            Rectangle((x(grade - 0.38), floor - height), 0.76 * slot, height, ec=style.INK, gid="bar", **look)
        )
        canvas.text(x(grade), floor + 0.25, grade, 18, weight="bold")
        if tally[grade]:
            canvas.text(
                x(grade), floor - height - 0.15, tally[grade], 14 if len(grades) < 1000 else 12, gid="tally"
            )
    canvas.line([x(0.5), x(10.5)], [floor, floor])
    canvas.text(0.1, floor + 0.25, text("plot.grade"), 14, ha="left")
    canvas.text(0.3, floor - 0.75, text("plot.how_many"), 14, rotation=90, va="center")
    for edge, top, dash in ((6.5, 0.3, "-"), (7.5, 0.3, "-"), (5.5, 0.8, "--")):
        canvas.line([x(edge), x(edge)], [top, floor + 0.4], linestyle=dash, color=style.GREY, gid="boundary")
    for name, start, end, y in (
        ("below", 6.5, 0.6, 0.45),
        ("above", 7.5, 10.5, 0.45),
        ("low", 5.5, 0.6, 0.93),
    ):
        colour = style.BLUE if name == "above" else style.ORANGE
        canvas.arrow((x(start), y), (x(end), y), color=colour, linewidth=2)
        label = text(f"plot.{name}", count=getattr(counts, name))
        canvas.text(x((start + end) / 2), y - 0.19, label, weight="bold", color=colour)
    bars = "; ".join(text("alt.bar", grade=grade, count=tally[grade]) for grade in GRADES if tally[grade])
    return Picture(canvas.figure, text("alt.histogram", bars=bars))


def tree(decision: Decision | None) -> Picture:
    """The rules, with the decision's path lit and its counts on the nodes."""
    canvas = Canvas(3 * PITCH - 0.2)
    walked = rules.path(decision) if decision else []
    taken = {branch for _, branch in walked}
    centre = WIDTH / 2
    for level, rule in enumerate(rules.RULES):
        y = 0.52 + PITCH * level
        counts = text(f"tree.{rule.name}.counts", **vars(decision)) if decision else ""
        lit = decision is not None and (level == 0 or rule.name in taken)
        _node(
            canvas,
            centre,
            y,
            RULE_WIDTH,
            [text(f"tree.{rule.name}.ask"), counts],
            rule.name,
            lit,
            not decision,
        )
        for branch in rule.branches:
            side = SIDES.get(branch, 0)
            lit = branch in taken
            look = {"linewidth": 4, "color": style.BLUE} if lit else {"linewidth": 1.2, "color": style.GREY}
            label = text(f"tree.branch.{branch}")
            weight = "bold" if lit else "normal"
            if side:
                leaf = centre + side * (centre - LEAF_WIDTH / 2 - 0.06)
                start, end = centre + side * RULE_WIDTH / 2, leaf - side * LEAF_WIDTH / 2
                canvas.arrow((start, y + 0.2), (end, y + 0.2), **look)
                canvas.text(
                    (start + end) / 2, y + 0.08, label.replace(" ", "\n"), 13, va="bottom", weight=weight
                )
                _node(
                    canvas,
                    leaf,
                    y,
                    LEAF_WIDTH,
                    _leaf(side > 0, decision if lit else None),
                    branch,
                    lit,
                    not decision,
                )
            else:
                canvas.arrow((centre, y + 0.42), (centre, y + PITCH - 0.42), **look)
                canvas.text(centre + 0.18, y + PITCH / 2, label, 13, ha="left", weight=weight)
    if decision:
        return Picture(
            canvas.figure, " ".join([text("alt.tree"), *rules.reasons(decision), rules.conclusion(decision)])
        )
    return Picture(canvas.figure, text("alt.tree"))


def _leaf(toy: bool, decision: Decision | None) -> list[str]:
    name = "toy" if toy else "no_toy"
    said = text("tree.writes", value=decision.output.strip()) if decision else ""
    return [text(f"tree.{name}"), said]


def _node(
    canvas: Canvas, x: float, y: float, width: float, lines: list[str], name: str, lit: bool, plain: bool
) -> None:
    if lit:
        canvas.box(
            x,
            y,
            width,
            0.84,
            facecolor=style.PALE_YELLOW,
            edgecolor=style.BLUE,
            linewidth=4,
            gid=f"lit {name}",
        )
    else:
        canvas.box(x, y, width, 0.84, edgecolor=style.GREY, linestyle="-" if plain else "--", linewidth=1.2)
    colour = style.INK if lit or plain else style.GREY
    canvas.text(x, y - 0.17 * bool(lines[1]), lines[0], 13, color=colour)
    canvas.text(x, y + 0.19, lines[1], 14 if len(lines[1]) < 23 else 11.5, weight="bold", color=colour)


def decision(grades: Sequence[int]) -> Picture:
    return tree(solve(grades))


def report_card(grades: Sequence[int]) -> Picture:
    """A few grades in a row, as written in the register."""
    canvas = Canvas(1.0)
    xs, slot = style.spread(len(grades), 0.1, WIDTH - 0.1, 0.85)
    for x, grade in zip(xs, grades, strict=True):
        canvas.box(x, 0.5, 0.86 * slot, 0.72)
        canvas.number(x, 0.5, grade, 0.8 * slot, 0.6)
    return Picture(canvas.figure, text("alt.grades", grades=spaced(grades)))
