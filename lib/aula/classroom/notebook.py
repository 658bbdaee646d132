"""What the class hands out and hands in: the student copy, and the `%%judge` line."""

import copy

from aula.core.notebook import Json, source, tagged
from aula.core.problem import Problem

MAGIC = "%%judge"


def for_students(notebook: Json) -> Json:
    """Without the solutions and the exercises' stored output. No cell looks as if it had been run."""
    cells = [copy.deepcopy(cell) for cell in notebook["cells"] if not tagged(cell, "solution")]
    for cell in cells:
        if tagged(cell, "exercise"):
            cell["outputs"] = []
        for part in (cell, *cell.get("outputs", [])):
            if "execution_count" in part:
                part["execution_count"] = None
    return notebook | {"cells": cells}


def magic_first(lines: list[str]) -> list[str]:
    """Let comments (a solution's title, a student's name) stand above `%%judge`."""
    for index, line in enumerate(lines):
        if line.split()[:1] == [MAGIC]:
            return [line.strip() + "\n", *lines[:index], *lines[index + 1 :], "\n"]
        if line.strip() and not line.lstrip().startswith("#"):
            break
    return lines


def judged_problem(arguments: str) -> str | None:
    """The problem named after `%%judge`, if the rest of the line is in order."""
    words = [word for word in arguments.partition("#")[0].split() if word != "--final"]
    return words[0] if len(words) == 1 else None


def final_program(problem: Problem, notebook: Json) -> str | None:
    """The last `%%judge PROBLEM --final` cell that is not a solution, with that line left blank."""
    for cell in reversed(notebook["cells"]):
        if cell["cell_type"] == "code" and not tagged(cell, "solution"):
            first, *rest = magic_first(source(cell).splitlines(keepends=True)) or [""]
            words = first.partition("#")[0].split()
            if (
                words[:1] == [MAGIC]
                and "--final" in words
                and judged_problem(first[len(MAGIC) :]) == problem.name
            ):
                return "\n" + "".join(rest)
    return None
