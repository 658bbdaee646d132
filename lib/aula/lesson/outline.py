"""A lesson's tasks as the page needs them, for front/progress.js. A student's copy keeps the list, so that
a task can be made again when its cell is gone."""

import re
from collections.abc import Iterator

from aula.core.text import Text
from aula.lesson.cell import Json
from aula.lesson.notebook import Lesson

STUDENT, TASKS, DRAFTS = "aula_student", "aula_tasks", "aula_drafts"  # in a notebook's metadata


def outline(lesson: Lesson, text: Text) -> Json:
    metadata = lesson.stored.get("metadata", {})
    is_students = metadata.get(STUDENT, _is_an_earlier_student_copy(lesson))
    ids, kept = {cell.id for cell in lesson.cells}, metadata.get(TASKS, []) if is_students else []
    fits = any(task["id"] in ids or task["after"] in ids for task in kept)  # some editors drop the ids
    return {
        "is_students": is_students,
        "tasks": kept if fits else list(tasks_of(lesson)),
        "words": text.section("desk") | {"verdicts": text.section("verdicts")},
    }


def _is_an_earlier_student_copy(lesson: Lesson) -> bool:
    return bool(lesson.edition) and not any(cell.is_solution for cell in lesson.cells)


def tasks_of(lesson: Lesson) -> Iterator[Json]:
    """A copy of a released task's cell is no further task."""
    own = [task.starter.text for task in lesson.tasks if task.cell.released]
    tasks = [task for task in lesson.tasks if task.cell.released or task.starter.text not in own]
    numbers = [re.match(r"(\w)\w* (\d+)\b", task.title) for task in tasks]
    labels = [
        found and (found[1] if task.is_optional else "") + found[2]  # `3`, and `R1` for `Reto 1`
        for task, found in zip(tasks, numbers, strict=True)
    ]
    is_numbered = all(labels) and len(set(labels)) == len(labels)
    for place, task in enumerate(tasks):
        index = task.cell.number - 1
        yield {
            "id": task.cell.id,
            "kind": "code" if task.starter.asks else task.cell.kind,
            "label": labels[place] if is_numbered else str(place + 1),
            "title": task.title or str(place + 1),
            "starter": task.starter.text,
            "index": index,
            "after": lesson.cells[index - 1].id if index else "",
        }
