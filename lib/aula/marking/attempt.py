"""One student's go at one task. Their code is judged; stored outputs and saved verdicts are never read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from aula.core.text import Note
from aula.hints.describing import described
from aula.hints.explaining import explained
from aula.judge.function import without_call
from aula.judge.judging import judge
from aula.judge.languages import project
from aula.judge.verdict import Status, Verdict
from aula.marking.credit import UNKNOWN, Credit, credit
from aula.marking.scheme import Item
from aula.marking.work import MAX_PROGRAMS, Work

MAX_OUTPUT = 30_000  # characters kept of an output; a spreadsheet cell holds 32,767


@dataclass(frozen=True)
class Attempt:
    item: Item
    verdict: Verdict
    credit: Credit
    work: Work | None = None
    notes: list[Note] = field(default_factory=list)  # on what was judged

    @property
    def earned(self) -> float | None:
        return None if self.credit.percent is None else round(self.item.points * self.credit.percent / 100, 2)

    @property
    def is_solved(self) -> bool:
        return self.verdict.status == Status.ACCEPTED

    @property
    def sign(self) -> str:
        return {Status.ACCEPTED: "✓", Status.NOT_JUDGED: "–"}.get(self.verdict.status, "✗")

    def located(self, line: int) -> tuple[str, int]:
        """A line's number in its own file, and that file's name if the program has several."""
        if not self.work or len(project.split(self.work.source)) == 1:
            return "", line
        name, line = project.located(self.work.source, line)
        return name or self.work.path.name, line

    def counted(self, notes: Sequence[Note]) -> list[Note]:
        """With any line that they name counted in its own file."""

        def own(name: str, value: object) -> object:
            is_a_line = name in ("line", "end_line")
            return self.located(value)[1] if is_a_line and isinstance(value, int) else value

        return [
            Note(note.key, **{name: own(name, each) for name, each in note.values.items()}) for note in notes
        ]

    @property
    def place(self) -> str:
        """Where the program stopped, if it did, to go before the explanation."""
        if not self.verdict.line:
            return ""
        name, line = self.located(self.verdict.line)
        return self.item.text("judge.line", line=line) + (f" ({name}): " if name else ": ")

    @property
    def hints(self) -> list[Note]:
        """The causes, and a sentence that points to each line that the search found."""
        places = [self.located(each) for each in self.verdict.lines if each != self.verdict.line]
        return self.counted(self.verdict.causes) + [
            Note("marking.look_in", name=name, line=line) if name else Note("hints.look", line=line)
            for name, line in places
        ]

    @property
    def remarks(self) -> Iterator[Note]:
        """On the score, and on what was judged."""
        if (score := self.verdict.score) and score.only_form:
            yield Note("marking.only_form")
        if score and score.untried:
            yield Note("marking.untried", count=score.untried)
        yield from self.notes

    @property
    def reason(self) -> str:
        findings = self.counted(self.verdict.notes[1:] if self.is_solved else self.verdict.notes)
        return self.place + " ".join(
            note.plain(self.item.text) for note in (*findings, *self.hints, *self.remarks)
        )


def unjudged(item: Item, why: Note) -> Attempt:
    verdict = Verdict(Status.NOT_JUDGED, [why])
    return Attempt(item, verdict, credit(item, verdict))


def untouched(item: Item) -> Attempt:
    return unjudged(item, Note("marking.no_cell", name=item.task.name))


def best_of(item: Item, found: Sequence[Work]) -> Attempt:
    """Of several programs, the one that earns most counts. It is the only one that is explained."""
    if not found:
        return untouched(item)
    tried = []
    for work in found[:MAX_PROGRAMS]:
        verdict = judge(item.task, work.source, work.language, scored=True)
        tried.append(Attempt(item, verdict, credit(item, verdict), work, list(work.notes)))
        if verdict.status == Status.ACCEPTED:
            break
    best = max(tried, key=_merit)
    assert best.work
    if len({each.path for each in found}) > 1:
        key = "marking.best" if len(found) <= MAX_PROGRAMS or best.is_solved else "marking.best_tried"
        best.notes.insert(0, Note(key, name=best.work.path.name, count=len(found), tried=len(tried)))
    unknown = [each for each in tried if each.credit is UNKNOWN and each is not best]
    if unknown and not best.is_solved:  # the one that could not be judged may be right
        best = replace(best, credit=UNKNOWN, notes=best.notes + unknown[0].verdict.notes)
    return replace(best, verdict=_explained(item, best.work or found[0], best.verdict))


def _merit(attempt: Attempt) -> tuple[int, int, bool]:
    """Higher is better. A program that wants a compiler may be right, so it beats one that passes nothing."""
    score = attempt.verdict.score
    return attempt.credit.percent or 0, score.passed if score else 0, attempt.credit is UNKNOWN


def _explained(item: Item, work: Work, verdict: Verdict) -> Verdict:
    """Without what a whole class's verdicts should not hold on to."""
    own = without_call(work.source)
    last_line = own.count("\n") + 1 if own != work.source else None
    verdict = described(work.source, work.language, verdict)
    verdict = explained(item.task, work.source, work.language, verdict, last_line=last_line)
    if last_line and verdict.line > last_line:  # in our call of the function
        verdict = replace(verdict, line=0)
    if run := verdict.failed:
        output = run.output[:MAX_OUTPUT] if run.stopped else run.output
        verdict = replace(verdict, failed=replace(run, output=output, ending=None))
    return verdict
