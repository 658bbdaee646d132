"""The kendama worksheet: follow the rules for four sets of grades."""

from random import Random

from aula.judge.task import Values
from aula.kendama import PROBLEM, rules
from aula.kendama.questions import grades_with
from aula.kendama.rules import text
from aula.kendama.solver import Outcome, solve
from aula.ui.worksheet import LEFT, RIGHT, TOP, Page, Worksheet


def cases(rng: Random) -> tuple[Values, ...]:
    """Each row needs the same number of rules in every variant."""
    early: list[Outcome] = ["more-above", "fewer-above"]
    late: list[Outcome] = ["no-low", "some-low"]
    rng.shuffle(late)
    outcomes: list[Outcome] = [rng.choice(early), late[0], "more-tens", late[1]]
    return tuple(tuple(grades_with(rng, outcome, 9)) for outcome in outcomes)


def draw(page: Page, classes: tuple[Values, ...]) -> None:
    for line, y in enumerate((0, 0.45, 0.72, 0.99, 1.44), 1):
        page.paragraph(TOP + y, text(f"sheet.rule{line}"))
    for number, grades in enumerate(classes):
        y = 3.95 + 1.87 * number
        decision = solve(grades)
        page.line([LEFT, RIGHT], [y - 0.4, y - 0.4], linewidth=0.5)
        page.text(LEFT, y, text("sheet.grades", number=number + 1), 11, ha="left")
        for i, grade in enumerate(grades):
            page.box(2.2 + 0.6 * i, y, 0.5, 0.45, linewidth=1)
            page.text(2.2 + 0.6 * i, y, grade, 14, weight="bold")
        for i, name in enumerate(("above", "below", "tens", "nines", "low")):
            page.blank(1.4 + 1.42 * i, y + 0.6, text(f"sheet.{name}"), getattr(decision, name), 0.5)
        page.blank(2.25, y + 1.1, text("sheet.rule"), len(rules.path(decision)), 0.5)
        page.blank(
            4.85, y + 1.1, text("sheet.toy"), text("sheet.yes" if decision.gets_toy else "sheet.no"), 0.5
        )
        page.blank(7.08, y + 1.1, PROBLEM.output_file + ":", decision.output.strip(), 0.5)


WORKSHEET = Worksheet(PROBLEM, cases, draw)
