"""Find a fault by mending it: try small edits until one makes the program right.

The idea is from Singh, Gulwani and Solar-Lezama, "Automated feedback generation for introductory
programming assignments" (PLDI 2013). The work is counted in edits, so that a slow computer finds the same.
"""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

from aula.hints.edits import small_edits
from aula.hints.edits.code import Code, is_statement
from aula.hints.edits.edit import Edit, Slip
from aula.hints.mirror import CONSTRUCTS, Image, Mirror, line_digests, lines_among
from aula.hints.race import STOPPED, Faults, Race
from aula.hints.variants import Builder, Edits
from aula.judge.batch import Batch
from aula.judge.languages.language import Variant
from aula.judge.process import STOP, scratch
from aula.judge.task import Task
from aula.judge.verdict import OVER_LIMIT, Verdict

SECONDS = {"python": 20, "java": 90, "cpp": 90}  # a backstop, after which the search gives up
FIRST_EDITS, SECOND_EDITS = 3, 1000  # the best of the first kind are each given so many of the second
PLAIN_PAIRS = {"python": 2000, "java": 600, "cpp": 600}  # of two plain edits, tried besides

# In the units of an edit's cost.
PLAIN = 1.5  # these are tried first: most mends are among them, and they build quickly
RARE = 2  # from here on, an edit is less likely than removing its line
MODEL_LINE = 1  # more, to rewrite a line that the model solution has too
EXPECTED = 0.5  # less, for the kind of edit that the mirror expects
FOREIGN = 1.5  # more, for a new construct. It is never proposed, but it keeps far-fetched edits from winning
LEAD = 1  # that an edit needs over those of other lines, where there are few tests

FEW_TESTS = 10  # with fewer, two edits could fit by luck
MANY_TESTS = 40  # with fewer, an edit that mends only some of them proves nothing
SHARE_MENDED = 1 / 3  # of all faults, by an edit that breaks nothing but mends no whole aspect
REMOVALS = (Slip.EXTRA, Slip.LEAVES, Slip.OVERWRITES)


class OutOfTime(Exception):
    pass


@dataclass(frozen=True)
class Mend:
    """One edit or two. An edit's line is 0 where its kind is sure and its place is not."""

    edits: Sequence[Edit] = ()
    is_whole: bool = False  # whether some edits make the program right
    stretch: range = range(0)  # the lines of the likeliest edits, where each of them would do


class Search:
    def __init__(
        self, task: Task, code: Code, mirror: Mirror, image: Image | None, progress: Callable[[], object]
    ) -> None:
        self.code, self.mirror, self.image, self.progress = code, mirror, image, progress
        self.task, self.deadline = task, time.monotonic() + SECONDS[code.language.name]
        self.model_lines = lines_among(mirror.lines, code.source, code.language.name)
        self.given_lines = lines_among(mirror.given, code.source, code.language.name, indented=True)
        self.is_rearranged = self.model_lines == line_digests(code.source, code.language.name).keys()
        self.unknown = set(CONSTRUCTS) - set(mirror.constructs) - set(re.findall(r"\w+", code.source))

    def mend(self, verdict: Verdict, last_line: int | None = None) -> Mend:
        """Only the lines up to the last are edited."""
        try:
            edits = small_edits(self.code, self.task.files, self._pace)
            weighed = [self._weighed(each) for each in edits if each.line <= (last_line or each.line)]
            with scratch() as folder:
                builder = Builder(self.code, folder, self._pace)
                mend = self._mend(sorted(filter(None, weighed), key=lambda edit: edit.cost), builder, verdict)
        except OutOfTime:
            return Mend()
        return Mend() if any(map(self._is_foreign, mend.edits)) else mend

    def _pace(self) -> None:
        if STOP.is_set():
            raise KeyboardInterrupt
        if time.monotonic() > self.deadline:
            raise OutOfTime

    def _is_foreign(self, edit: Edit) -> bool:
        """Whether it brings in a construct that neither the student nor the model solution uses."""
        return any(self.unknown.intersection(re.findall(r"\w+", change.text)) for change in edit.changes)

    def _weighed(self, edit: Edit) -> Edit | None:
        """With what the model solution tells of it; None for one that should not be proposed."""
        rewrites = not any(is_statement(change.node) for change in edit.changes)
        if edit.line in self.given_lines:
            return None if rewrites else replace(edit, cost=edit.cost + MODEL_LINE)
        if self._is_foreign(edit):
            return replace(edit, cost=edit.cost + FOREIGN)
        is_expected = self.image and edit.slip in self.image.slips.split()
        cost = edit.cost - EXPECTED if is_expected else edit.cost
        if not rewrites or edit.line not in self.model_lines:
            return replace(edit, cost=cost)
        makes_up_for_another = self.image and not is_expected and edit.cost >= RARE
        return None if makes_up_for_another or self.is_rearranged else replace(edit, cost=cost + MODEL_LINE)

    def _race(self, unedited: Variant, verdict: Verdict) -> Race:
        """On the quick tests. A batch gives up on one that takes many steps; that one is left out, unless
        the program's fault is that it never ends."""
        batch = Batch(self.task, self.code.language.limits, self._pace)
        runs = [run for run in verdict.short_runs if not run.ending]  # these were rehearsed in a batch
        runs += batch.run([unedited], self.task.quick_tests[len(runs) :])[0]
        is_endless = verdict.status in OVER_LIMIT
        return Race(batch, [run for run in runs if is_endless or not run.over_limit], self.progress)

    def _mend(self, edits: Sequence[Edit], builder: Builder, verdict: Verdict) -> Mend:
        plain = [edit for edit in edits if edit.cost <= PLAIN]
        if not (unedited := builder.variants([(), *((edit,) for edit in plain)]).get(())):
            return Mend()
        race = self._race(unedited, verdict)
        if not race.faults:
            return Mend()
        has_few_tests = len(race.tests) < FEW_TESTS
        for stage in [edits] if has_few_tests else [plain, edits]:
            singles = builder.variants([(edit,) for edit in stage])
            if winners := race.winners(singles, race.faults):
                rivals = _rivals(winners, LEAD if has_few_tests else 0)
                if rivals[0][0].cost >= RARE:  # it may only make up for a line that should not be there
                    rivals += [(edit,) for (edit,) in winners if edit.slip in REMOVALS]
                lines = [edit.line for (edit,) in rivals]
                return Mend(_sure(rivals, winners), True, range(min(lines), max(lines) + 1))
        if has_few_tests:
            return Mend()

        # No one edit mends it. Give a second to those that come nearest, and pair the plain ones.
        nearest = race.nearest(singles)
        quick = [(edit,) for (edit,) in singles if builder.is_switchable(edit)]  # others need a build each
        firsts, winners = _best_behaviours(nearest), []
        for same in firsts:
            pairs = builder.variants(
                [same[0] + second for second in quick[:SECOND_EDITS] if second != same[0]]
            )
            seconds = [pair[1:] for pair in race.winners(pairs, nearest[same[0]])]
            if winners := [first + second for first in same for second in seconds]:
                break
        if not winners:
            built = [edit for edit in plain if (edit,) in quick]
            some = islice(combinations(built, 2), PLAIN_PAIRS[self.code.language.name])
            winners = race.winners(builder.variants(list(some)), race.faults)
        if self.task.forbids_sorting and min(aspect for _, aspect in race.faults) <= 0:
            # So many programs sort that two edits, unless both are plain, often just make another.
            winners = [pair for pair in winners if all(edit.cost <= PLAIN for edit in pair)]
        if winners:
            return Mend(_sure(_rivals(winners), winners), is_whole=True)

        # Nor do two. One of the first edits may still mend one fault of several.
        for same in firsts:
            likely = [edits for edits in same if edits[0].cost <= RARE]
            if likely and mends_a_fault(race.faults, nearest[same[0]], len(race.tests)):
                return Mend(_sure(_rivals(likely), likely))
        return Mend()


def mends_a_fault(before: Faults, after: Faults, tests: int) -> bool:
    """Whether an edit that leaves the program wrong has surely mended one of its faults. That must be
    the first that goes wrong: a later aspect can be put right by luck."""
    aspects = {aspect for _, aspect in before} - {STOPPED}
    if all(aspect > min(aspects) for _, aspect in after):
        return {test for test, _ in after} <= {test for test, _ in before}
    is_all_one = len(aspects) == 1 and tests >= MANY_TESTS
    return is_all_one and after < before and len(before - after) / len(before) >= SHARE_MENDED


def _best_behaviours(nearest: Mapping[Edits, Faults]) -> list[list[Edits]]:
    """The best edits, grouped by the faults that they leave."""
    groups: dict[Faults, list[Edits]] = {}
    for edits, faults in nearest.items():
        groups.setdefault(faults, []).append(edits)
    return list(groups.values())[:FIRST_EDITS]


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
        if all(edit.line in [each.line for each in rival] for rival in rivals):
            sure.append(_plainest(edit, mends))
        elif all(edit.slip in [each.slip for each in rival] for rival in rivals):
            sure.append(replace(edit, line=0))
    return sure


def _plainest(edit: Edit, mends: Sequence[Edits]) -> Edit:
    """Where removing a line will do, a rare edit of it may be a removal in disguise."""
    removals = [each for edits in mends for each in edits if each.slip in REMOVALS and each.line == edit.line]
    return removals[0] if removals and edit.cost >= RARE else edit
