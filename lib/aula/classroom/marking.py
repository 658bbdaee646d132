"""Judge one student's hand-in, whatever state it is in."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from aula.classroom.files import File, pure, unpacked
from aula.classroom.progress import Attempt, Lesson, solved
from aula.classroom.students import Student
from aula.classroom.work import Work, notebooks, programs
from aula.judge.explaining import explained
from aula.judge.judging import judge
from aula.judge.languages import project
from aula.judge.process import STOP, stoppable
from aula.judge.task import Task
from aula.judge.verdict import Note, Refused, Status, Verdict

MAX_PROGRAMS = 12  # that are tried for one student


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
        """The verdict's sentences, and the causes'. Some name a second line."""
        return [
            Note(note.key, **note.values | {"line": self.located(line)[1]})
            if isinstance(line := note.values.get("line"), int)
            else note
            for note in (*self.verdict.notes, *self.verdict.causes)
        ]


def mark_all(task: Task, students: Iterable[Student], language: str, lesson: Lesson | None) -> list[Mark]:
    """Those that were finished, if it is interrupted."""
    marks = []
    with stoppable(), suppress(KeyboardInterrupt):
        for student in students:
            result = _mark(task, student, language, lesson)
            if STOP.is_set():  # Ctrl+C reaches the student's program too, and would pass for its crash
                break
            marks.append(result)
    return marks


def _mark(task: Task, student: Student, language: str, lesson: Lesson | None) -> Mark:
    try:
        files = unpacked(student.files, language)
        result = _best_program(task, student, files)
        if not lesson:
            return result
        tried = [
            lesson.attempts(cells, result.verdict.status) for cells in islice(notebooks(files), MAX_PROGRAMS)
        ]
        return replace(result, attempts=max(filter(None, tried), key=solved, default=[]))
    except Refused as refusal:
        return Mark(student, refusal.verdict)
    except Exception as error:  # one hand-in must never stop the rest
        return Mark(student, Verdict(Status.NOT_JUDGED, [Note("marking.failed", error=repr(error))]))


def _best_program(task: Task, student: Student, files: Sequence[File]) -> Mark:
    """Of several, the one that passes most cases counts."""
    try:
        found, tried = programs(task.name, files, pure(student.place)), []
        for work in found[:MAX_PROGRAMS]:
            tried.append((work, judge(task, work.source, work.language, scored=True)))
            if tried[-1][1].status == Status.ACCEPTED:
                break
        work, verdict = max(tried, key=lambda each: _merit(each[1]))
        notes = list(work.notes)
        if len({each.path for each in found}) > 1:
            is_all = len(found) <= MAX_PROGRAMS or verdict.status == Status.ACCEPTED
            counts = {"name": work.path.name, "count": len(found), "tried": len(tried)}
            notes.insert(0, Note("marking.best" if is_all else "marking.best_tried", **counts))
        return Mark(student, explained(task, work.source, work.language, verdict), work, notes)
    except Refused as refusal:
        return Mark(student, refusal.verdict)


def _merit(verdict: Verdict) -> tuple[int, bool, bool]:
    """A program that wants a compiler may be the right one, so it goes before one that passes nothing."""
    passed = verdict.score.passed if verdict.score else 0
    return passed, verdict.part == "form", verdict.status == Status.NOT_JUDGED
