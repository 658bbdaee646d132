"""The student copy of a notebook: each task at its starter, no solutions, and no results."""

import copy
from collections.abc import Mapping

from aula.core.outputs import STILL, VERDICT, drop_live_widgets
from aula.lesson.cell import STARTER, Json
from aula.lesson.notebook import Lesson
from aula.lesson.outline import DRAFTS, STUDENT, TASKS, tasks_of
from aula.lesson.task import LessonTask


def without_solutions(lesson: Lesson) -> dict[int, Json]:
    """Copies of the stored cells that a student may see, by number. A task's raw cell is not one."""
    raws = [task.raw for task in lesson.tasks]
    cells = {
        cell.number: copy.deepcopy(stored)
        for cell, stored in zip(lesson.cells, lesson.stored["cells"], strict=True)
        if not cell.is_solution and cell not in raws
    }
    for stored in cells.values():
        stored.get("metadata", {}).pop(VERDICT, None)
    return cells


def for_students(lesson: Lesson, starters: Mapping[LessonTask, str] | None = None) -> Json:
    """`starters` holds any that are to go out in place of the tasks' own."""
    cells = without_solutions(lesson)
    for cell in lesson.code:
        _unrun(cells[cell.number])
        if cell.is_program:  # an example, on which nobody is to be marked
            cells[cell.number].setdefault("metadata", {})[STARTER] = cell.text
    for task in lesson.tasks:
        stored, starter = cells[task.cell.number], (starters or {}).get(task, task.starter.text)
        stored["source"] = starter.splitlines(keepends=True)
        stored.setdefault("metadata", {})[STARTER] = starter
        if task.cell.kind == "code":
            stored |= {"outputs": [], "execution_count": None}
    for number, stored in cells.items():  # a task is known by its id, which only format 4.5 keeps
        stored["id"] = stored.get("id") or f"cell-{number}"
    private = ("widgets", DRAFTS)  # a saved hint quotes the teacher's program
    metadata = {key: value for key, value in lesson.stored.get("metadata", {}).items() if key not in private}
    notebook: Json = lesson.stored | {"cells": list(cells.values()), "metadata": metadata}
    notebook |= {"nbformat": 4, "nbformat_minor": max(5, notebook.get("nbformat_minor", 0))}
    metadata |= {STUDENT: True, TASKS: list(tasks_of(Lesson(notebook)))}
    drop_live_widgets(notebook)
    return notebook


def _unrun(cell: Json) -> None:
    """Pictures stay, and results go. nbval refuses outputs in a cell with no count, and JupyterLab
    shows a count of 0 as none."""
    cell["outputs"] = [
        output | {"execution_count": 0} if "execution_count" in output else output
        for output in cell.get("outputs", [])
        if STILL in output.get("metadata", {})
        or any(kind.startswith("image/") for kind in output.get("data", {}))
    ]
    cell["execution_count"] = 0 if cell["outputs"] else None
