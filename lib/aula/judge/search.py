"""Find a fault by mending it: try small edits until one makes the program right.

The idea is from Singh, Gulwani and Solar-Lezama, "Automated feedback generation for introductory
programming assignments" (PLDI 2013).
"""

import time
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, zip_longest
from random import Random

from aula.judge.batch import Batch
from aula.judge.edits import small_edits
from aula.judge.edits.code import Code
from aula.judge.edits.edit import Edit, Slip
from aula.judge.languages.language import Edits, Language, Variant
from aula.judge.process import scratch
from aula.judge.running import Run
from aula.judge.task import Task

Faults = frozenset[tuple[int, str]]  # which test, and which part of its answer
ROUNDS = ((2, 150), (6, 50), (20, 12), (None, 99))  # up to which test; how many variants go on
FIRST_EDITS = 3  # that are given a second
REMOVALS = (Slip.EXTRA, Slip.LEAVES, Slip.OVERWRITES)
FEW_TESTS = 10  # with fewer, two edits could fit by luck
MANY_TESTS = 40  # with fewer, an edit that mends some of them proves nothing
LEAD = 1  # in cost, that one edit must then have over those of other lines
PORTION = 800  # variants between two looks at the clock


class OutOfTime(Exception):
    pass


class Search:
    def __init__(
        self, task: Task, language: Language, code: Code, progress: Callable[[], object], is_endless: bool
    ) -> None:
        self.spares_heavy = not (task.is_light or is_endless)  # a batch gives up on those tests
        self.task, self.language, self.code, self.progress = task, language, code, progress
        self.tests = task.quick_tests
        self.deadline = time.monotonic() + language.search_seconds
        self.batch, self.minds_form = Batch(task, language.limits), False
        self.tried: dict[tuple[Variant, tuple[int, ...]], Faults] = {}
        self.is_partial = False  # whether the mends leave a fault
        self.runs: list[Run] = []  # of the program as it is

    def mends(self, last_line: int | None = None) -> list[Edit]:
        """One edit or two, in lines up to the last; none where the evidence is weak."""
        edits = [edit for edit in small_edits(self.code) if edit.line <= (last_line or edit.line)]
        try:
            with scratch() as folder:
                variants = self.language.build_variants(self.code, [(), *((edit,) for edit in edits)], folder)
                if not (before := self._own_faults(variants)):
                    return []
                if whole := self._race(variants, before):
                    return _likeliest([edit for (edit,) in whole], LEAD * (len(self.tests) < FEW_TESTS))
                if len(self.tests) < FEW_TESTS:
                    self.is_partial = True
                    return []
                singles = self._race(variants, before, partly=True)
                firsts = _best_behaviours(singles)
                wanted = [(*same[0], *second) for same in firsts for second in variants if second]
                pairs = self.language.build_variants(self.code, wanted, folder)
                for same in firsts:
                    own = {pair: variant for pair, variant in pairs.items() if pair[:1] == same[0]}
                    if seconds := [second for _, second in self._race(own, singles[same[0]])]:
                        return _likeliest([edit for (edit,) in same]) + _likeliest(seconds)
                self.is_partial = True
                firsts = firsts if len(self.tests) >= MANY_TESTS else []
                sure = [same for same in firsts if _mends_a_fault(before, singles[same[0]])]
                return _likeliest([edit for same in sure[:1] for (edit,) in same])
        except OutOfTime:
            return []

    def _own_faults(self, variants: Mapping[Edits, Variant]) -> Faults:
        """What the program means comes first. Only if all of that is right does its form count."""
        if () not in variants:
            return frozenset()
        runs = self.runs = self.batch.run([variants[()]], self.tests)[0]
        if self.spares_heavy:
            runs = self.runs = [run for run in runs if not run.over_limit]
            self.tests = [run.test for run in runs]
        self.minds_form = not self._faults(range(len(runs)), runs)
        return self._faults(range(len(runs)), runs)

    def _faults(self, numbers: Sequence[int], runs: Sequence[Run]) -> Faults:
        return frozenset(
            (number, part)
            for number, run in zip(numbers, runs, strict=True)
            for part in (["stopped"] if run.stopped else self.task.wrong_parts(run.test, run.output))
            if part != "form" or self.minds_form
        )

    def _race(
        self, variants: Mapping[Edits, Variant], before: Faults, partly: bool = False
    ) -> dict[Edits, Faults]:
        """The variants with no fault; if `partly`, also those with fewest. Most drop out early."""
        order, done = self._most_telling_first(before), 0
        faults: dict[Edits, Faults] = dict.fromkeys(variants, frozenset())
        for end, keep in ROUNDS:
            numbers, done = tuple(order[done:end]), end or 0
            self._try([variants[each] for each in faults], numbers)
            faults = {each: so_far | self.tried[variants[each], numbers] for each, so_far in faults.items()}
            known = {fault for fault in before if fault[0] in order[:end]}
            better = [each for each, own in faults.items() if known - own and not _stops_more(before, own)]
            ranked = sorted(better, key=lambda each: len(faults[each]))
            faults = {
                each: faults[each] for i, each in enumerate(ranked) if i < keep * partly or not faults[each]
            }
        return faults

    def _try(self, variants: list[Variant], numbers: tuple[int, ...]) -> None:
        new = [variant for variant in variants if (variant, numbers) not in self.tried]
        for start in range(0, len(new), PORTION):
            if time.monotonic() > self.deadline:
                raise OutOfTime
            portion, tests = new[start : start + PORTION], [self.tests[number] for number in numbers]
            for variant, runs in zip(portion, self.batch.run(portion, tests), strict=True):
                self.tried[variant, numbers] = self._faults(numbers, runs)
            self.progress()

    def _most_telling_first(self, faults: Faults) -> list[int]:
        """Tests that fail in different ways, in turn, and among them those that pass."""
        groups: dict[frozenset[str], list[int]] = {}
        for number in Random(0).sample(range(len(self.tests)), len(self.tests)):
            groups.setdefault(frozenset(part for each, part in faults if each == number), []).append(number)
        passing = groups.pop(frozenset(), [])
        failing = [number for number in chain(*zip_longest(*groups.values())) if number is not None]
        turns = zip_longest(failing[::2], failing[1::2], passing)
        return [number for number in chain(*turns) if number is not None]


def _stops_more(before: Faults, after: Faults) -> bool:
    return any(part == "stopped" for _, part in after - before)


def _mends_a_fault(before: Faults, after: Faults) -> bool:
    """Of several. The edit must break next to nothing, and mend a whole part or many tests."""
    mended, broken = before - after, after - before
    parts = {part for _, part in before} - {part for _, part in after}
    return 4 * len(broken) <= len(mended) if parts else not broken and 3 * len(mended) >= len(before)


def _best_behaviours(singles: Mapping[Edits, Faults]) -> list[list[Edits]]:
    """The edits that leave fewest faults, grouped by the faults that they leave."""
    groups: dict[Faults, list[Edits]] = {}
    for edits in sorted(singles, key=lambda edits: (len(singles[edits]), edits[0].cost)):
        groups.setdefault(singles[edits], []).append(edits)
    return list(groups.values())[:FIRST_EDITS]


def _likeliest(edits: Sequence[Edit], lead: float = 0) -> list[Edit]:
    """The cheapest, unless one that is as cheap is in another line. Where removing a line will do,
    any other edit of it may be a removal in disguise."""
    cheapest = [edit for edit in edits if edit.cost == min(each.cost for each in edits)]
    if any(edit.line != cheapest[0].line and edit.cost <= cheapest[0].cost + lead for edit in edits):
        return []
    removals = [edit for edit in edits if edit.slip in REMOVALS and edit.line == cheapest[0].line]
    return (cheapest if not removals or cheapest[0].cost < 2 else removals)[:1]
