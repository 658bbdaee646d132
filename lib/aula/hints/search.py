"""Find a fault by mending it: try small edits until one makes the program right.

The idea is from Singh, Gulwani and Solar-Lezama, "Automated feedback generation for introductory
programming assignments" (PLDI 2013).
"""

import time
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

from aula.hints.edits import small_edits
from aula.hints.edits.code import Code
from aula.hints.edits.edit import Edit, Slip
from aula.hints.variants import Edits, build_variants
from aula.judge.batch import Batch
from aula.judge.languages.language import Variant
from aula.judge.process import scratch
from aula.judge.task import Task, Test
from aula.judge.verdict import Run

Faults = frozenset[tuple[int, str]]  # which test, and which part of its answer

SECONDS = {"python": 20, "java": 90, "cpp": 90}  # after which the search gives up
PORTION = 800  # variants between two looks at the clock
# Variants race through the tests. Each round runs them up to one test, and then keeps every faultless
# one and so many of the others: nearly all fail at once, so the later tests see only a few.
ROUNDS = ((2, 150), (6, 50), (20, 12), (None, 99))
FIRST_EDITS = 3  # that are each given a second edit

FEW_TESTS = 10  # with fewer, two edits could fit by luck, and one must have a LEAD
LEAD = 1  # in cost, over the edits of other lines
MANY_TESTS = 40  # with fewer, an edit that mends only some of them proves nothing
MENDED_PER_BROKEN = 4  # an edit that mends a whole part may break a few tests that passed by luck
SHARE_MENDED = 1 / 3  # of all faults, by an edit that mends no whole part
REMOVALS = (Slip.EXTRA, Slip.LEAVES, Slip.OVERWRITES)
RARE = 2  # the cost from which an edit is less likely than removing its line


class OutOfTime(Exception):
    pass


class Search:
    def __init__(self, task: Task, code: Code, progress: Callable[[], object], is_endless: bool) -> None:
        self.task, self.code, self.progress = task, code, progress
        self.tests = task.quick_tests
        # A batch gives up on a test that takes many steps. That is a fault only if the program is
        # known to be endless, or no right one takes so many.
        self.skips_heavy = not (task.is_light or is_endless)
        self.deadline = time.monotonic() + SECONDS[code.language.name]
        self.batch, self.minds_form = Batch(task, code.language.limits), False
        self.tried: dict[tuple[Variant, tuple[int, ...]], Faults] = {}
        self.parts: dict[tuple[Test, str], list[str]] = {}  # by output: most variants write the same few
        self.is_partial = False  # whether the mends leave a fault
        self.runs: list[Run] = []  # of the program as it is

    def mends(self, last_line: int | None = None) -> list[Edit]:
        """One edit or two, in lines up to the last; none where the evidence is weak."""
        edits = [edit for edit in small_edits(self.code) if last_line is None or edit.line <= last_line]
        try:
            with scratch() as folder:
                return self._mends(edits, folder)
        except OutOfTime:
            return []

    def _mends(self, edits: Sequence[Edit], folder: Path) -> list[Edit]:
        variants = build_variants(self.code, [(), *((edit,) for edit in edits)], folder)
        if not (before := self._own_faults(variants)):
            return []
        has_few_tests = len(self.tests) < FEW_TESTS
        if whole := self._race(variants, before):
            return _likeliest([edit for (edit,) in whole], LEAD if has_few_tests else 0)
        if has_few_tests:
            self.is_partial = True
            return []

        # No one edit mends it. Give a second to those that come nearest.
        singles = self._race(variants, before, partly=True)
        firsts = _best_behaviours(singles)
        wanted = [(*same[0], *second) for same in firsts for second in variants if second]
        pairs = build_variants(self.code, wanted, folder)
        for same in firsts:
            own = {pair: variant for pair, variant in pairs.items() if pair[:1] == same[0]}
            if seconds := [second for _, second in self._race(own, singles[same[0]])]:
                return _likeliest([edit for (edit,) in same]) + _likeliest(seconds)

        # Nor do two. One of the first edits may still mend one fault of several.
        self.is_partial = True
        for same in firsts:
            if len(self.tests) >= MANY_TESTS and _mends_a_fault(before, singles[same[0]]):
                return _likeliest([edit for (edit,) in same])
        return []

    def _own_faults(self, variants: Mapping[Edits, Variant]) -> Faults:
        """What the program means comes first. Only if all of that is right does its form count."""
        if () not in variants:
            return frozenset()
        runs = self.runs = self.batch.run([variants[()]], self.tests)[0]
        if self.skips_heavy:
            runs = self.runs = [run for run in runs if not run.over_limit]
            self.tests = [run.test for run in runs]
        self.minds_form = not self._faults(range(len(runs)), runs)
        return self._faults(range(len(runs)), runs)

    def _faults(self, numbers: Sequence[int], runs: Sequence[Run]) -> Faults:
        return frozenset(
            (number, part)
            for number, run in zip(numbers, runs, strict=True)
            for part in self._wrong_parts(run)
            if part != "form" or self.minds_form
        )

    def _wrong_parts(self, run: Run) -> list[str]:
        if run.stopped:
            return ["stopped"]
        if (run.test, run.output) not in self.parts:
            self.parts[run.test, run.output] = list(run.wrong_parts)
        return self.parts[run.test, run.output]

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
            going_on = keep if partly else 0
            faults = {each: faults[each] for i, each in enumerate(ranked) if i < going_on or not faults[each]}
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
        """The tests' numbers: two that fail, if possible in different ways, then one that passes…"""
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
    """Whether an edit that leaves the program wrong has surely mended one of its faults."""
    mended, broken = before - after, after - before
    mends_a_part = {part for _, part in before} - {part for _, part in after}
    if mends_a_part:
        return len(mended) >= MENDED_PER_BROKEN * len(broken)
    return not broken and len(mended) / len(before) >= SHARE_MENDED


def _best_behaviours(singles: Mapping[Edits, Faults]) -> list[list[Edits]]:
    """The edits that leave fewest faults, grouped by the faults that they leave."""
    groups: dict[Faults, list[Edits]] = {}
    for edits in sorted(singles, key=lambda edits: (len(singles[edits]), edits[0].cost)):
        groups.setdefault(singles[edits], []).append(edits)
    return list(groups.values())[:FIRST_EDITS]


def _likeliest(edits: Sequence[Edit], lead: float = 0) -> list[Edit]:
    """The cheapest, unless one that is as cheap is in another line. Where removing a line will do,
    any other edit of it may be a removal in disguise."""
    cheapest = min(edits, key=lambda edit: edit.cost)
    if any(edit.line != cheapest.line and edit.cost <= cheapest.cost + lead for edit in edits):
        return []
    removals = [edit for edit in edits if edit.slip in REMOVALS and edit.line == cheapest.line]
    return [removals[0] if removals and cheapest.cost >= RARE else cheapest]
