"""Run many edited copies of a program on a task's tests, dropping each as soon as it has lost."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, zip_longest
from random import Random

from aula.hints.variants import Edits
from aula.judge.batch import Batch
from aula.judge.languages.language import Variant
from aula.judge.task import Test
from aula.judge.verdict import Run

Faults = frozenset[tuple[int, int]]  # which test, and which aspect of its answer
STOPPED, FORM = -1, 99  # count as the first aspect, and as the last

# Each round runs the copies up to one test. Nearly all fail at once, so the later tests see only a few.
TO_WIN = (1, 6, None)
# To find those that come nearest, so many go on after each round.
TO_PLACE = ((2, 150), (6, 50), (20, 12), (None, 99))
PORTION = 800  # copies in one batch


class Race:
    def __init__(self, batch: Batch, runs: Sequence[Run], progress: Callable[[], object]) -> None:
        """`runs` are the program's own. What it means comes first: only if that is right does form count."""
        self.batch, self.progress, self.tests = batch, progress, [run.test for run in runs]
        self.minds_form = not any(run.wrong_aspects for run in runs)
        self.judged: dict[tuple[Test, str], list[int]] = {}  # most copies write the same few outputs
        self.tried: dict[tuple[Variant, int], list[int]] = {}
        self.faults = frozenset(
            (number, each) for number, run in enumerate(runs) for each in self._wrong(run)
        )

    def winners(self, variants: Mapping[Edits, Variant], before: Faults) -> list[Edits]:
        """Those with no fault. The tests that tell most about `before` come first."""
        order, left = self._most_telling_first(before), list(variants)
        for end in TO_WIN:
            faults = self._faults({each: variants[each] for each in left}, order[:end])
            left = [each for each in left if not faults[each]]
        return left

    def nearest(self, variants: Mapping[Edits, Variant]) -> dict[Edits, Faults]:
        """Those that mend most, the best first."""
        order, left = self._most_telling_first(self.faults), list(variants)
        for end, keep in TO_PLACE:
            faults = self._faults({each: variants[each] for each in left}, order[:end])
            known = {fault for fault in self.faults if fault[0] in order[:end]}
            better = [each for each in left if known - faults[each] and not _stops(faults[each] - known)]
            left = sorted(better, key=lambda each: self._badness(faults[each]))[:keep]
        return {each: faults[each] for each in left}

    def _badness(self, faults: Faults) -> tuple[int, int]:
        """To mend a later aspect while the first stays wrong is mostly luck."""
        first = min(aspect for _, aspect in self.faults)
        return sum(aspect <= max(first, 0) for _, aspect in faults), len(faults)

    def _faults(self, variants: Mapping[Edits, Variant], numbers: list[int]) -> dict[Edits, Faults]:
        by_need: dict[tuple[int, ...], list[Variant]] = {}
        for variant in variants.values():
            if need := tuple(number for number in numbers if (variant, number) not in self.tried):
                by_need.setdefault(need, []).append(variant)
        for need, new in by_need.items():
            for start in range(0, len(new), PORTION):
                self._try(new[start : start + PORTION], need)
        return {
            edits: frozenset((number, aspect) for number in numbers for aspect in self.tried[variant, number])
            for edits, variant in variants.items()
        }

    def _try(self, variants: list[Variant], numbers: Sequence[int]) -> None:
        results = self.batch.run(variants, [self.tests[number] for number in numbers])
        for variant, runs in zip(variants, results, strict=True):
            self.tried |= {(variant, n): self._wrong(run) for n, run in zip(numbers, runs, strict=True)}
        self.progress()

    def _wrong(self, run: Run) -> list[int]:
        if run.stopped:
            return [STOPPED, *run.wrong_aspects]
        key = run.test, run.output
        if key not in self.judged:
            self.judged[key] = run.wrong_aspects or ([FORM] if self.minds_form and not run.passed else [])
        return self.judged[key]

    def _most_telling_first(self, faults: Faults) -> list[int]:
        """The tests' numbers: two that fail, if possible in different ways, then one that passes…"""
        groups: dict[frozenset[int], list[int]] = {}
        for number in Random(0).sample(range(len(self.tests)), len(self.tests)):
            groups.setdefault(frozenset(part for each, part in faults if each == number), []).append(number)
        passing = groups.pop(frozenset(), [])
        by_first_aspect = sorted(groups, key=min)
        failing = [n for n in chain(*zip_longest(*map(groups.__getitem__, by_first_aspect))) if n is not None]
        turns = zip_longest(failing[::2], failing[1::2], passing)
        return [number for number in chain(*turns) if number is not None]


def _stops(faults: Faults) -> bool:
    return any(aspect == STOPPED for _, aspect in faults)
