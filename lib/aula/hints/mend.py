"""Of the edits that make a program right, what can be said for sure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aula.hints.edits.code import bodies
from aula.hints.edits.edit import Edit, Slip
from aula.hints.variants import Edits

# In the units of an edit's cost.
PLAIN = 1.5  # these are tried first: most mends are among them, and they build quickly
RARE = 2  # from here on, an edit is less likely than removing its line
FAR_FETCHED = 3.25
LEAD = 1  # that an edit needs over its rivals, where it may fit by luck
FEW_MENDS = 3  # in one line
REMOVALS = (Slip.EXTRA, Slip.LEAVES, Slip.OVERWRITES)
MOVES_OUT = (Slip.IN_LOOP, Slip.IN_BRANCH)
# A rare edit of these kinds can do anything.
VAGUE = (Slip.SUM, Slip.NUMBER, Slip.VARIABLE, Slip.ORDER, Slip.INDEX)


@dataclass(frozen=True)
class Mend:
    """One edit or two. An edit's line is 0 where its kind is sure and its place is not."""

    edits: Sequence[Edit] = ()
    is_whole: bool = False  # whether some edits make the program right
    stretch: range = range(0)  # the lines of the likeliest edits, where each of them would do


def by_one_edit(winners: Sequence[Edits], lead: float = 0) -> Mend:
    removals = [(edit,) for (edit,) in winners if edit.slip in REMOVALS]
    # Moving a block to where it does nothing is a removal too.
    idle = {edit.line for (edit,) in removals if bodies(edit.changes[0].node)}
    winners = [(edit,) for (edit,) in winners if edit.slip != Slip.IN_LOOP or edit.line not in idle]
    # So is `count + 0`, where the whole line could go.
    spare = {edit.line for (edit,) in removals if not bodies(edit.changes[0].node)}
    winners = [(edit,) for (edit,) in winners if edit.slip not in VAGUE or edit.line not in spare]
    rivals = _rivals(winners, max(lead, _lead_needed(winners)))
    best = rivals[0][0]
    if best.cost >= RARE or best.slip == Slip.RESET:
        rivals += removals  # it may only make up for a line that should not be there
    if best.slip == Slip.COMPARISON:  # `>=` for `>` can hide a variable that keeps its old value
        rivals += [(edit,) for (edit,) in winners if edit.slip == Slip.RESET and edit.cost < RARE]
    lines = [edit.line for (edit,) in rivals]
    return Mend(_sure(rivals, winners), True, range(min(lines), max(lines) + 1))


def _lead_needed(winners: Sequence[Edits]) -> float:
    best = min((edit for (edit,) in winners), key=lambda edit: edit.cost)
    alike = [edit for (edit,) in winners if edit.line == best.line and edit.slip in VAGUE]
    if best.cost >= RARE and len(alike) > FEW_MENDS:  # almost anything would do there
        return math.inf
    return LEAD if best.cost >= RARE + LEAD else 0


def sure_edits(mends: Sequence[Edits]) -> list[Edit]:
    """Of pairs, or of edits that mend a part. These fit by luck more often than one that mends all."""
    sure = _sure(_rivals(mends), mends)
    return [edit for edit in sure if edit.cost <= PLAIN or edit.slip not in (*VAGUE, Slip.LINE)]


def _rivals(mends: Sequence[Edits], lead: float = 0) -> list[Edits]:
    """The cheapest mend, and after it those that it does not beat by the lead."""

    def cost(edits: Edits) -> float:
        return round(sum(edit.cost for edit in edits), 2)

    ranked = sorted(mends, key=cost)
    return [edits for edits in ranked if cost(edits) <= cost(ranked[0]) + lead]


def _sure(rivals: Sequence[Edits], mends: Sequence[Edits]) -> list[Edit]:
    """Of the first rival's edits, what the others have too: an edit's line, or failing that its kind."""
    sure = []
    for edit in rivals[0]:
        is_telling = edit.cost < RARE and edit.slip not in VAGUE
        if all(edit.line in [each.line for each in rival] for rival in rivals):
            sure.append(_named(edit, mends))
        elif is_telling and all(edit.slip in [each.slip for each in rival] for rival in rivals):
            sure += [replace(edit, line=0)] if _named(edit, mends) is edit else []
    return sure


def _named(edit: Edit, mends: Sequence[Edits]) -> Edit:
    """An edit that works may be another in disguise, most often a removal. Then its kind is not named."""
    if edit.slip in REMOVALS:
        return edit
    removals = [each for edits in mends for each in edits if each.slip in REMOVALS]
    if edit.cost >= RARE or edit.slip not in MOVES_OUT:
        own = [each for each in removals if each.line == edit.line and not bodies(each.changes[0].node)]
        if own or any(len(edits) == 1 and edits[0] in removals for edits in mends):
            return own[0] if own else replace(edit, slip=Slip.LINE)
    rivals = [each for edits in mends for each in edits if each.line == edit.line and each.slip != edit.slip]
    is_doubted = edit.cost >= RARE and any(each.cost < edit.cost + LEAD for each in rivals)
    is_far_fetched = edit.slip in VAGUE and edit.cost > RARE
    return replace(edit, slip=Slip.LINE) if is_doubted or is_far_fetched else edit
