"""The decision as a walk through three rules: what the tree, the drill and the worksheet show."""

from dataclasses import dataclass

from aula.kendama import PROBLEM
from aula.kendama.solver import Decision, Outcome

text = PROBLEM.text


@dataclass(frozen=True)
class Rule:
    name: str
    branches: tuple[str, ...]  # an outcome, or the name of the next rule


RULES = (
    Rule("seven", ("more-above", "tens", "fewer-above")),
    Rule("tens", ("more-tens", "low")),
    Rule("low", ("no-low", "some-low")),
)
EXAMPLES: dict[Outcome, tuple[int, ...]] = {
    "more-above": (9, 8, 5, 7, 8),
    "fewer-above": (10, 6, 6, 7, 4),
    "more-tens": (10, 10, 9, 5, 6, 4),
    "no-low": (9, 8, 7, 6, 6),
    "some-low": (10, 9, 7, 6, 3),
}


def path(decision: Decision) -> list[tuple[Rule, str]]:
    """Each rule that gets its turn, with the branch taken."""
    walked: list[tuple[Rule, str]] = []
    for rule in RULES:
        if decision.outcome in rule.branches:
            return [*walked, (rule, decision.outcome)]
        walked.append((rule, rule.branches[1]))
    raise AssertionError("every outcome belongs to a rule")


def reasons(decision: Decision) -> list[str]:
    """A sentence for each rule on the path."""
    return [text(f"why.{branch}", **vars(decision)) for _, branch in path(decision)]


def conclusion(decision: Decision) -> str:
    return text("why.toy" if decision.gets_toy else "why.no_toy", **vars(decision))
