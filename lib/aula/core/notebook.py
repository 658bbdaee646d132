"""Reading notebooks, as plain JSON so that a slightly damaged one still opens."""

import ast
import json
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from aula.core.cases import NOTEBOOKS, PACKAGE
from aula.core.problem import Problem

Json = dict[str, Any]
MALFORMED = (ValueError, LookupError, TypeError, AttributeError)  # what reading a file of another kind raises


@cache
def load(problem: Problem) -> Json:
    """The lesson as it is installed. Do not change what this returns."""
    notebook: Json = json.loads((NOTEBOOKS / problem.notebook).read_text(encoding="utf-8"))
    return notebook


@cache
def editions() -> list[list[Json]]:
    """The cells of each installed lesson, and of each that was released before. An `edition-N.json`
    keeps the code and the headings, by which a notebook from that release is helped and marked."""
    paths = [*NOTEBOOKS.glob("*.??.ipynb"), *PACKAGE.glob("*/edition-*.json")]
    return [json.loads(path.read_bytes())["cells"] for path in paths]


def edition_of(cells: Sequence[Json]) -> list[Json]:
    """The one that these cells come from, if any. Some editors drop the ids, so the text counts too."""
    ids, texts = {str(cell.get("id")) for cell in cells}, set(map(source, cells))

    def shared(edition: list[Json]) -> int:
        return sum((cell["id"] in ids) + (source(cell) in texts) for cell in edition)

    best = max(editions(), key=shared)
    return best if shared(best) > 2 else []


@cache
def opened(problem: Problem) -> list[Json]:
    """The lesson's own cells, in the edition that this kernel's notebook comes from."""
    edition = edition_of(saved_cells())
    return edition if is_lesson(problem, edition) else list(load(problem)["cells"])


def cells_in(content: str | bytes) -> list[Json]:
    return [cell | {"source": source(cell)} for cell in json.loads(content)["cells"] if "cell_type" in cell]


def saved_cells() -> list[Json]:
    """The cells of this kernel's notebook, as last saved; none if there is no such file to read."""
    try:
        return cells_in(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())
    except (OSError, *MALFORMED):
        return []


def is_lesson(problem: Problem, cells: list[Json]) -> bool:
    """A lesson's cells keep their ids, whatever the file is called. One may have been pasted."""
    return sum(bool(re.fullmatch(rf"{problem.name}-\d+", str(cell.get("id")))) for cell in cells) > 1


def source(cell: Json) -> str:
    return "".join(cell.get("source", ""))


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


def with_headings(cells: list[Json]) -> Iterator[tuple[str, Json]]:
    """Each cell, after the last heading up to it."""
    heading = ""
    for cell in cells:
        if cell["cell_type"] == "markdown":
            prose = re.sub(r"(?s)```.*?```", "", source(cell))
            heading = [heading, *re.findall(r"(?m)^#+ (.+)", prose)][-1]
        yield heading, cell


def definitions(problem: Problem) -> dict[str, Place]:
    found: dict[str, Place] = {}
    for section, cell in with_headings(opened(problem)):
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
