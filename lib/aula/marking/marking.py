"""Judge one student's hand-in, whatever state it is in."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from threading import RLock

from aula.core.names import pure
from aula.core.text import Note, Text
from aula.hints.describing import described
from aula.hints.explaining import explained
from aula.judge.judging import judge
from aula.judge.languages import project
from aula.judge.process import STOP, stoppable
from aula.judge.task import SolvedTask, Task
from aula.judge.verdict import Refused, Status, Verdict
from aula.marking.files import unpacked
from aula.marking.progress import Attempt, attempts_in, solved
from aula.marking.students import Student
from aula.marking.work import MAX_PROGRAMS, HandIn, Work


@dataclass(frozen=True)
class Mark:
    student: Student
    verdict: Verdict
    work: Work | None = None
    notes: list[Note] = field(default_factory=list)  # on what was judged
    attempts: list[Attempt] = field(default_factory=list)  # at the lesson's tasks

    @property
    def file(self) -> str:
        is_within = self.work and self.work.path != pure(self.student.place)
        return str(self.work.path) if self.work and is_within else self.student.place

    def located(self, line: int) -> tuple[str, int]:
        """A line's number in its own file, and that file's name if the program has several."""
        if not self.work or len(project.split(self.work.source)) == 1:
            return "", line
        name, line = project.located(self.work.source, line)
        return name or self.work.path.name, line

    @property
    def findings(self) -> list[Note]:
        """The verdict's notes and causes. A line that one of them names is counted in its own file."""
        return [
            Note(note.key, **{name: self._counted(name, value) for name, value in note.values.items()})
            for note in (*self.verdict.notes, *self.verdict.causes)
        ]

    def _counted(self, name: str, value: object) -> object:
        return self.located(value)[1] if name in ("line", "end_line") and isinstance(value, int) else value


def mark_all(task: Task, students: Sequence[Student], text: Text) -> list[Mark]:
    """Each student's mark; or those that were finished, if it is interrupted."""
    marks = []
    with stoppable(), suppress(KeyboardInterrupt):
        for student in _with_bar(students):
            result = _mark(task, student, text.language)
            if STOP.is_set():  # Ctrl+C reaches the student's program too, and would pass for its crash
                break
            marks.append(result)
    return marks


def _with_bar(students: Sequence[Student]) -> Iterator[Student]:
    if not sys.stderr.isatty():
        yield from students
        return
    from tqdm import tqdm

    tqdm.set_lock(RLock())  # its own may start a Python that imports from the current folder
    yield from tqdm(students, leave=False, bar_format="{bar:30} {n}/{total} {remaining}")


def _mark(task: Task, student: Student, language: str) -> Mark:
    try:
        hand_in = HandIn(task.name, unpacked(student.files, language), pure(student.place))
        result = _best_program(task, student, hand_in)
        if not isinstance(task, SolvedTask):
            return result
        tried = [attempts_in(lesson, task, result.verdict.status) for lesson in hand_in.lessons]
        return replace(result, attempts=max(filter(None, tried), key=solved, default=[]))
    except Refused as refusal:
        return Mark(student, refusal.verdict)
    except Exception as error:  # one hand-in must never stop the rest
        return Mark(student, Verdict(Status.NOT_JUDGED, [Note("marking.failed", error=repr(error))]))


def _best_program(task: Task, student: Student, hand_in: HandIn) -> Mark:
    """Of several programs, the one that passes most cases counts."""
    try:
        found = hand_in.programs()
    except Refused as refusal:  # the lesson's other tasks may still be solved
        return Mark(student, refusal.verdict)
    tried = []
    for work in found[:MAX_PROGRAMS]:
        verdict = judge(task, work.source, work.language, scored=True)
        tried.append((work, verdict))
        if verdict.status == Status.ACCEPTED:
            break
    work, verdict = max(tried, key=lambda each: _merit(each[1]))
    notes = list(work.notes)
    if len({each.path for each in found}) > 1:
        is_all = len(found) <= MAX_PROGRAMS or verdict.status == Status.ACCEPTED
        counts = {"name": work.path.name, "count": len(found), "tried": len(tried)}
        notes.insert(0, Note("marking.best" if is_all else "marking.best_tried", **counts))
    verdict = explained(task, work.source, work.language, described(work.source, work.language, verdict))
    return Mark(student, verdict, work, notes)


def _merit(verdict: Verdict) -> tuple[int, bool, bool]:
    """Higher is better. A program that wants a compiler may be right, so it beats one that passes nothing."""
    passed = verdict.score.passed if verdict.score else 0
    return passed, verdict.part == "form", verdict.status == Status.NOT_JUDGED
