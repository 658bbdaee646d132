"""Find a fault by mending it: try small edits until one makes the program right.

The idea is from Singh, Gulwani and Solar-Lezama, "Automated feedback generation for introductory
programming assignments" (PLDI 2013). The work is counted in edits, so that a slow computer finds the same.
"""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice

from aula.hints.edits import new_lines, small_edits
from aula.hints.edits.code import Code, ancestors, is_statement, line
from aula.hints.edits.edit import Edit, Slip
from aula.hints.edits.expressions import is_target
from aula.hints.mend import LEAD, PLAIN, RARE, REMOVALS, Mend, by_one_edit, sure_edits
from aula.hints.mirror import CONSTRUCTS, Image, Mirror, line_digests
from aula.hints.race import STOPPED, Faults, Race
from aula.hints.variants import Builder, Edits
from aula.judge.batch import Batch
from aula.judge.languages.language import Variant
from aula.judge.process import STOP, scratch
from aula.judge.syntax import line_of
from aula.judge.task import Task
from aula.judge.verdict import OVER_LIMIT, Verdict

SECONDS = {"python": 20, "java": 90, "cpp": 90}  # a backstop, after which the search gives up
FIRST_EDITS, SECOND_EDITS = 3, 1000  # the best of the first kind are each given so many of the second
PLAIN_PAIRS = {"python": 2000, "java": 600, "cpp": 600}  # of two plain edits, tried besides
MAX_REWRITTEN = 120_000  # copies with a line written anew, times the program's lines

# In the units of an edit's cost.
MODEL_LINE = 1  # more, to rewrite a line that the model solution has too
EXPECTED = 0.5  # less, for the kind of edit that the mirror expects
USUAL_START = 2  # more, to start from 1 and not 0: that makes up for many a fault elsewhere
FOREIGN = 1.5  # more, for a new construct. It is never proposed, but it keeps far-fetched edits from winning

FEW_TESTS = 10  # with fewer, two edits could fit by luck
MANY_TESTS = 40  # with fewer, an edit that mends only some of them proves nothing
SHARE_MENDED = 1 / 3  # of all faults, by an edit that breaks nothing but mends no whole aspect


class OutOfTime(Exception):
    pass


class Search:
    def __init__(
        self,
        task: Task,
        code: Code,
        mirror: Mirror,
        image: Image | None,
        progress: Callable[[], object],
        last_line: int | None = None,  # that may be edited
    ) -> None:
        self.code, self.image, self.progress, self.last_line = code, image, progress, last_line
        self.task, self.deadline = task, time.monotonic() + SECONDS[code.language.name]
        own = line_digests(code.source, code.language.name)
        self.model_lines = {number for number, each in own.items() if each in mirror.lines}
        self.given_lines = mirror.given_lines(code.source, code.language.name)
        self.is_rearranged = self.model_lines == own.keys()
        self.unknown = set(CONSTRUCTS) - set(mirror.constructs) - set(re.findall(r"\w+", code.source))

    def mend(self, verdict: Verdict) -> Mend:
        try:
            edits = self._proposed(small_edits(self.code, self.task.files, self._pace))
            with scratch() as folder:
                mend = self._mend(edits, Builder(self.code, folder, self._pace), verdict)
        except OutOfTime:
            return Mend()
        if any(map(self._is_foreign, mend.edits)):
            return Mend()
        return replace(mend, edits=[self._fitting(edit) for edit in mend.edits])

    def _fitting(self, edit: Edit) -> Edit:
        """A kind's sentence speaks of a loop, or of looking at a position. The line must have one."""
        node = edit.changes[0].node
        has_loop = re.search(r"\b(for|while)\b", line_of(self.code.source, line(node)))
        is_written = any(map(is_target, (node, *ancestors(node))))
        if (edit.slip == Slip.BOUND and not has_loop) or (edit.slip == Slip.INDEX and is_written):
            return replace(edit, slip=Slip.LINE)
        return edit

    def _proposed(self, edits: Iterable[Edit]) -> list[Edit]:
        """The likeliest first."""
        weighed = [self._weighed(each) for each in edits if each.line <= (self.last_line or each.line)]
        return sorted(filter(None, weighed), key=lambda edit: edit.cost)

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
        if edit.slip == Slip.START and edit.cost <= PLAIN and self.code.text(edit.changes[0].node) == "0":
            cost += USUAL_START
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
        # Removals and resets are tried early too, since one that works casts doubt on a plainer mend.
        first = [(edit,) for edit in edits if edit.cost <= PLAIN or edit.slip in (*REMOVALS, Slip.RESET)]
        if not (unedited := builder.variants([(), *first]).get(())):
            return Mend()
        race = self._race(unedited, verdict)
        if not race.faults:
            return Mend()
        has_few_tests = len(race.tests) < FEW_TESTS
        if self._is_a_wrong_sort(race):  # moving a whole step out of its loop makes another sort
            edits = [edit for edit in edits if edit.slip != Slip.IN_LOOP or len(edit.changes) <= 2]
            first = [each for each in first if each[0] in edits]
        winners = race.winners(builder.variants(first), race.faults)
        if not has_few_tests and any(edit.cost <= PLAIN for (edit,) in winners):
            return by_one_edit(winners)
        singles = builder.variants([(edit,) for edit in edits])
        if winners := race.winners(singles, race.faults):
            return by_one_edit(winners, LEAD if has_few_tests else 0)
        if has_few_tests:
            return Mend()
        nearest = race.nearest(singles)
        quick = [edit for (edit,) in singles if builder.is_switchable(edit)]  # others need a build each
        pair = self._by_two_edits(quick, nearest, builder, race)
        if pair and all(edit.cost <= PLAIN for edit in pair.edits):
            return pair
        return self._by_a_new_line(builder, race) or pair or _in_part(nearest, race)

    def _by_two_edits(
        self, edits: Sequence[Edit], nearest: Mapping[Edits, Faults], builder: Builder, race: Race
    ) -> Mend | None:
        """Give a second edit to those that come nearest, and then pair the plain ones."""
        winners = []
        for same in _best_behaviours(nearest):
            pairs = builder.variants(
                [(*same[0], edit) for edit in edits[:SECOND_EDITS] if (edit,) != same[0]]
            )
            seconds = [pair[1:] for pair in race.winners(pairs, nearest[same[0]])]
            if winners := [first + second for first in same for second in seconds]:
                break
        if not winners:
            plain = combinations([edit for edit in edits if edit.cost <= PLAIN], 2)
            some = islice(plain, PLAIN_PAIRS[self.code.language.name])
            winners = race.winners(builder.variants(list(some)), race.faults)
        if self._is_a_wrong_sort(race):
            winners = [pair for pair in winners if all(edit.cost <= PLAIN for edit in pair)]
        return Mend(sure_edits(winners), is_whole=True) if winners else None

    def _by_a_new_line(self, builder: Builder, race: Race) -> Mend | None:
        """Never one that the model solution has too. A program with many others is left alone."""
        new = (edit for edit in new_lines(self.code, self.task.files) if edit.line not in self.model_lines)
        most = MAX_REWRITTEN // max(10, self.code.source.count("\n"))
        some = list(islice(new, most + 1))
        if len(some) > most or self._is_a_wrong_sort(race):
            return None
        variants = builder.variants([(edit,) for edit in self._proposed(some)])
        winners = race.winners(variants, race.faults)
        return by_one_edit(winners) if winners else None

    def _is_a_wrong_sort(self, race: Race) -> bool:
        """So many programs sort that a large change, or two rare ones, often just makes another."""
        return self.task.is_a_sort and min(aspect for _, aspect in race.faults) <= 0


def _in_part(nearest: Mapping[Edits, Faults], race: Race) -> Mend:
    """An edit that leaves the program wrong may still mend one fault of several."""
    for same in _best_behaviours(nearest):
        likely = [edits for edits in same if edits[0].cost <= RARE]
        if likely and mends_a_fault(race.faults, nearest[same[0]], len(race.tests)):
            return Mend(sure_edits(likely))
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
