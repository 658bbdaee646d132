"""Mark each student's hand-in, whatever state it is in."""

import math
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from threading import RLock

from aula.core.names import pure
from aula.core.text import Note, clip
from aula.judge.process import STOP, stoppable
from aula.judge.verdict import Refused
from aula.marking.attempt import Attempt, best_of, unjudged, untouched
from aula.marking.credit import ABSENT, UNKNOWN
from aula.marking.files import unpacked
from aula.marking.scheme import Assignment, Item, Scheme
from aula.marking.students import Student
from aula.marking.work import HandIn


@dataclass(frozen=True)
class Mark:
    student: Student
    scheme: Scheme
    attempts: list[Attempt]  # one for each of its items
    has_lesson: bool = False  # whether the lesson's notebook was handed in
    unread: list[Note] = field(default_factory=list)  # why some file, which may hold work, could not be read
    notes: list[Note] = field(default_factory=list)

    @property
    def main(self) -> Attempt:
        return next(each for each in self.attempts if each.item is self.scheme.main)

    @property
    def file(self) -> str:
        work = self.main.work
        return str(work.path) if work and work.path != pure(self.student.place) else self.student.place

    @property
    def earned(self) -> float:
        return round(sum(each.earned or 0 for each in self.attempts), 2)

    @property
    def value(self) -> float | None:
        """From 0 to 10, and never rounded up to 10. None where work that was not judged might raise it."""
        if all(each.is_solved for each in self.attempts if each.item.points):
            return 10.0
        if self.unread or any(each.credit is UNKNOWN and each.item.points for each in self.attempts):
            return None
        tenths = math.floor(round(100 * self.earned / self.scheme.points, 6) + 0.5)
        return min(tenths, 99) / 10

    @property
    def remarks(self) -> list[Note]:
        """On the hand-in as a whole."""
        said = [note.key for note in self.main.verdict.notes]
        return [*self.student.doubts, *(note for note in self.unread if note.key not in said), *self.notes]


def mark_all(assignment: Assignment, students: Sequence[Student]) -> list[Mark]:
    """Each student's mark; or those that were finished, if it is interrupted."""
    marks = []
    with stoppable(), suppress(KeyboardInterrupt):
        for student in _with_bar(students):
            result = _mark(assignment, student)
            if STOP.is_set():  # Ctrl+C reaches the student's program too, and would pass for its crash
                break
            marks.append(result)
    editions = Counter(mark.scheme for mark in marks if mark.has_lesson)
    [(usual, _)] = editions.most_common(1) or [(assignment.scheme, 0)]
    return [_among(mark, usual) for mark in marks]


def _with_bar(students: Sequence[Student]) -> Iterator[Student]:
    if not sys.stderr.isatty():
        yield from students
        return
    from tqdm import tqdm

    tqdm.set_lock(RLock())  # its own may start a Python that imports from the current folder
    yield from tqdm(students, leave=False, bar_format="{bar:30} {n}/{total} {remaining}")


def _among(mark: Mark, usual: Scheme) -> Mark:
    """Where the class has a lesson, a loose program is its main task alone: handing in less never pays."""
    if mark.has_lesson:
        return mark if mark.scheme is usual else replace(mark, notes=[*mark.notes, Note("marking.edition")])
    main = replace(mark.main, item=usual.main)
    rest = UNKNOWN if mark.unread or mark.value is None else ABSENT  # an unread file may be the notebook
    attempts = [main if item is usual.main else replace(untouched(item), credit=rest) for item in usual.items]
    notes = [Note("marking.loose")] if len(attempts) > 1 and rest is ABSENT else []
    return replace(mark, scheme=usual, attempts=attempts, notes=mark.notes + notes)


def _mark(assignment: Assignment, student: Student) -> Mark:
    scheme = assignment.scheme
    try:
        hand_in = HandIn(assignment, unpacked(student.files, assignment.text.language), pure(student.place))
    except Exception as error:  # one hand-in must never stop the rest
        why = _why(error)
        return Mark(student, scheme, [unjudged(scheme.main, why)], unread=[why])
    scheme, count = hand_in.scheme or scheme, len(hand_in.lessons)
    attempts = [_attempt(item, item is scheme.main, hand_in) for item in scheme.items]
    notes = [Note("marking.notebooks", count=count)] if count > 1 else []
    return Mark(student, scheme, attempts, bool(count), hand_in.unread, notes)


def _attempt(item: Item, is_main: bool, hand_in: HandIn) -> Attempt:
    try:
        attempt = best_of(item, hand_in.programs() if is_main else hand_in.answers(item))
        attempt.reason  # noqa: B018 - a sentence that cannot be written must fail here, and not in the report
    except Exception as error:
        return unjudged(item, _why(error))
    return attempt


def _why(error: Exception) -> Note:
    if isinstance(error, Refused):
        return error.verdict.notes[0]
    return Note("marking.failed", error=clip(repr(error), 200))
