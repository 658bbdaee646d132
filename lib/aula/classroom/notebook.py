"""Reading and trimming notebooks, as plain JSON so that a slightly damaged one still opens."""

import ast
import copy
import json
import re
from typing import Any

from aula.core.cases import NOTEBOOKS
from aula.core.problem import Problem

Json = dict[str, Any]
MAGIC = "%%judge"


def load(problem: Problem) -> Json:
    notebook: Json = json.loads((NOTEBOOKS / problem.notebook).read_text(encoding="utf-8"))
    return notebook


def source(cell: Json) -> str:
    return "".join(cell["source"])


def tagged(cell: Json, tag: str) -> bool:
    return tag in cell.get("metadata", {}).get("tags", [])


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


def where_defined(problem: Problem, name: str) -> tuple[str, str] | None:
    """The section, and the first line, of the lesson's first cell that defines `name`."""
    section = ""
    for cell in load(problem)["cells"]:
        text = source(cell)
        if cell["cell_type"] == "markdown":
            section = [section, *re.findall(r"^#+ (.+)", text, re.MULTILINE)][-1]
        elif not tagged(cell, "solution") and MAGIC not in text and name in _defined(text):
            return section, text.partition("\n")[0]
    return None


def _defined(code: str) -> set[str]:
    names = set()
    for statement in ast.parse(re.sub(r"^%.*", "", code, flags=re.MULTILINE)).body:
        if isinstance(statement, ast.FunctionDef):
            names.add(statement.name)
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.alias):
                names.add(node.asname or node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.add(node.id)
    return names
