"""Count the grades, then follow the three rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Outcome = Literal["more-above", "fewer-above", "more-tens", "no-low", "some-low"]


@dataclass(frozen=True)
class Decision:
    above: int  # grades above 7
    below: int  # grades below 7
    tens: int
    nines: int
    low: int  # grades below 6
    highest: int

    @property
    def outcome(self) -> Outcome:
        if self.above > self.below:
            return "more-above"
        if self.above < self.below:
            return "fewer-above"
        if self.tens > self.nines:
            return "more-tens"
        if self.low == 0:
            return "no-low"
        return "some-low"

    @property
    def gets_toy(self) -> bool:
        return self.outcome in ("more-above", "more-tens", "no-low")

    @property
    def output(self) -> str:
        return f"{self.highest if self.gets_toy else self.low}\n"


def solve(grades: Sequence[int]) -> Decision:
    return Decision(
        above=sum(grade > 7 for grade in grades),
        below=sum(grade < 7 for grade in grades),
        tens=grades.count(10),
        nines=grades.count(9),
        low=sum(grade < 6 for grade in grades),
        highest=max(grades),
    )
