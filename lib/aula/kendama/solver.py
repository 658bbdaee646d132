"""Count the grades, then follow the three rules.

The lesson shows the first two functions to its students, so those are written in their language.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


def numara(note: Sequence[int]) -> tuple[int, int, int, int, int, int]:
    peste_7 = sub_7 = de_10 = de_9 = sub_6 = maxim = 0  # pornește
    for nota in note:  # ia pe rând
        if nota > 7:  # verifică
            peste_7 = peste_7 + 1  # numără
        if nota < 7:
            sub_7 = sub_7 + 1
        if nota == 10:
            de_10 = de_10 + 1
        if nota == 9:
            de_9 = de_9 + 1
        if nota < 6:
            sub_6 = sub_6 + 1
        if nota > maxim:
            maxim = nota
    return peste_7, sub_7, de_10, de_9, sub_6, maxim


def hotaraste(peste_7: int, sub_7: int, de_10: int, de_9: int, sub_6: int) -> bool:
    if peste_7 > sub_7:  # hotărăște
        primeste = True
    elif peste_7 < sub_7:
        primeste = False
    elif de_10 > de_9:
        primeste = True
    elif sub_6 == 0:
        primeste = True
    else:
        primeste = False
    return primeste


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
        """The branch that decides, for the pictures."""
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
        return hotaraste(self.above, self.below, self.tens, self.nines, self.low)

    @property
    def output(self) -> str:
        return f"{self.highest if self.gets_toy else self.low}\n"


def solve(grades: Sequence[int]) -> Decision:
    return Decision(*numara(grades))
