"""Reading notebooks, as plain JSON so that a slightly damaged one still opens."""

import ast
import json
import os
import re
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from aula.core.cases import NOTEBOOKS
from aula.core.problem import Problem

Json = dict[str, Any]


@cache
def load(problem: Problem) -> Json:
    """The lesson as it is installed. Do not change what this returns."""
    notebook: Json = json.loads((NOTEBOOKS / problem.notebook).read_text(encoding="utf-8"))
    return notebook


def saved_cells() -> list[Json]:
    """The cells of this kernel's notebook, as last saved; none if there is no such file to read."""
    try:
        cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
        return [cell for cell in cells if {"cell_type", "source"} <= cell.keys()]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []


def is_lesson(problem: Problem, cells: list[Json]) -> bool:
    """A lesson's cells keep their ids, whatever the file is called. One may have been pasted."""
    return sum(bool(re.fullmatch(rf"{problem.name}-\d+", str(cell.get("id")))) for cell in cells) > 1


def source(cell: Json) -> str:
    return "".join(cell["source"])


def first_line(cell: Json) -> str:
    return source(cell).partition("\n")[0]


def tagged(cell: Json, tag: str) -> bool:
    return tag in cell.get("metadata", {}).get("tags", [])


def statements(cell: Json) -> list[ast.stmt]:
    """What the kernel would run of a cell, but for line magics. A judged cell runs elsewhere."""
    code = source(cell)
    if cell["cell_type"] != "code" or re.search(r"^\s*%%", code, re.MULTILINE):
        return []
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(re.sub(r"^%.*", "", code, flags=re.MULTILINE)).body
    except (SyntaxError, ValueError):
        return []


@dataclass(frozen=True)
class Place:
    """Where the lesson defines a name."""

    section: str
    cell: str  # its id
    line: str  # its first line
    is_variable: bool


def definitions(problem: Problem) -> dict[str, Place]:
    found: dict[str, Place] = {}
    section = ""
    for cell in load(problem)["cells"]:
        if cell["cell_type"] == "markdown":
            section = [section, *re.findall(r"^#+ (.+)", source(cell), re.MULTILINE)][-1]
        for statement in [] if tagged(cell, "solution") else statements(cell):
            place = Place(section, cell["id"], first_line(cell), isinstance(statement, ast.Assign))
            found = dict.fromkeys(_defined(statement), place) | found
    return found


def _defined(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]):
            return [name]
        case ast.ImportFrom(_, names):
            return [alias.asname or alias.name for alias in names]
    return []
