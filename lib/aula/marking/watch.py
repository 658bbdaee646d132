"""The class's grid while it works, from the verdicts that are saved with each notebook. It runs no code."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from aula.core.reader import to_text
from aula.core.text import Text, clip
from aula.judge.verdict import Refused, Status
from aula.lesson.notebook import MALFORMED, Lesson
from aula.lesson.outline import tasks_of
from aula.lesson.progress import TRIED, Standing, standing
from aula.marking.files import File
from aula.marking.scheme import Assignment, Item, Scheme
from aula.marking.students import Student
from aula.marking.work import MAX_NOTEBOOK

STUCK = 3  # failures in a row at one task
SIGNS = {Status.ACCEPTED.value: "✓", Status.NOT_JUDGED.value: "–", TRIED: "•"}


@dataclass(frozen=True)
class Row:
    name: str
    tasks: dict[Item, Standing]  # none, if the student has no notebook of this lesson
    is_stale: bool = False

    @property
    def worst(self) -> tuple[int, str]:
        """The most failures in a row at one task, and its title."""
        return max(((each.failures, item.title) for item, each in self.tasks.items()), default=(0, ""))


class Watch:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        # Each notebook's size and time when it was last read, and what it held.
        self._read: dict[PurePosixPath, tuple[object, dict[Item, Standing]]] = {}
        self._rows: dict[str, Row] = {}

    def rows(self, students: Sequence[Student]) -> list[Row]:
        """Whoever has gone from the folder, or cannot be read just now, keeps their last row."""
        rows = {name: Row(name, row.tasks, is_stale=True) for name, row in self._rows.items() if row.tasks}
        for student in students:
            row = self._row(student)
            if row.tasks or student.name not in rows:
                rows[student.name] = row
        self._rows = rows
        order = {student.name: place for place, student in enumerate(students)}
        return sorted(rows.values(), key=lambda row: order.get(row.name, len(order)))

    def _row(self, student: Student) -> Row:
        notebooks = [
            each for each in student.files if each.path.suffix.lower() == ".ipynb" and not each.is_ignored
        ]
        unread = [file for file in notebooks if not self._take(file)]
        states = [self._read[file.path][1] for file in notebooks if file.path in self._read]
        best = max(states, key=lambda tasks: (_count(tasks), len(tasks)), default={})
        of_this_lesson = [file for file in unread if file.path not in self._read or self._read[file.path][1]]
        return Row(student.name, best, is_stale=bool(of_this_lesson))

    def _take(self, file: File) -> bool:
        """Whether it could be read."""
        stamp = file.size, file.changed
        if file.path in self._read and self._read[file.path][0] == stamp:
            return True
        if file.size > MAX_NOTEBOOK:
            return False
        try:
            lesson = Lesson(json.loads(to_text(file.read())), edition=self.assignment.scheme.edition)
        except (Refused, RecursionError, *MALFORMED):
            return False
        scheme = self.assignment.scheme_for(lesson)
        self._read[file.path] = (
            stamp,
            {item: _standing(item, lesson) for item in scheme.items} if scheme else {},
        )
        return True


def _standing(item: Item, lesson: Lesson) -> Standing:
    found = [standing(cell) for cell in lesson.answers(item.source)] if item.source else []
    return next((each for each in found if each.status == Status.ACCEPTED), found[0] if found else Standing())


def _count(tasks: dict[Item, Standing]) -> tuple[int, int]:
    """Solved, and begun. Of a student's notebooks, the furthest along is shown."""
    statuses = [each.status for each in tasks.values()]
    return statuses.count(Status.ACCEPTED), len(statuses) - statuses.count(Status.NOT_JUDGED)


def records(rows: Sequence[Row]) -> list[dict[str, object]]:
    return [
        {"student": row.name, "tasks": {item.title: each.status for item, each in row.tasks.items()} or None}
        for row in rows
    ]


def grid(text: Text, scheme: Scheme, rows: Sequence[Row]) -> str:
    """Those who are stuck come first. `scheme` gives the columns."""
    labels = {each["index"] + 1: each["label"] for each in tasks_of(scheme.edition)} if scheme.edition else {}
    heads = [labels.get(item.source.cell.number, "") if item.source else "" for item in scheme.items]
    table = [(text("marking.student"), heads, "")]
    for row in sorted(rows, key=lambda row: -row.worst[0] if row.worst[0] >= STUCK else 0):
        signs = [SIGNS.get(each.status, "✗") for each in row.tasks.values()]
        table.append((clip(row.name, 30), signs, _remark(text, row, scheme)))
    solved = [
        sum(row.tasks.get(item, Standing()).status == Status.ACCEPTED for row in rows)
        for item in scheme.items
    ]
    table.append((text("feedback.solvers"), list(map(str, solved)), ""))
    width = max(len(name) for name, _, _ in table)
    lines = [
        f"{name:{width}} {''.join(each.rjust(3) for each in cells):{3 * len(heads)}}  {remark}".rstrip()
        for name, cells, remark in table
    ]
    return "\n".join([*lines, text("grid.legend")])


def _remark(text: Text, row: Row, scheme: Scheme) -> str:
    failures, title = row.worst
    said = [text("grid.stuck", count=failures, task=title)] if failures >= STUCK else []
    if row.is_stale:
        said.append(text("grid.stale"))
    elif not row.tasks:
        said.append(text("grid.no_lesson"))
    elif scheme.main not in row.tasks:
        said.append(text("grid.edition"))
    return " ".join(said)
