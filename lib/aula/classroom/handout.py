"""The student copy of a notebook.

A teacher types answers into the exercises while rehearsing, so an exercise's text is never handed
out. Its starter is: the raw cell just above it, or else what its metadata recorded.
"""

import copy
import json
import re
from functools import cache
from itertools import takewhile

from aula.core.cases import NOTEBOOKS
from aula.core.notebook import Json, source, tagged
from aula.core.outputs import drop_live_widgets

STARTER = "aula_starter"  # in a cell's metadata
READS = r"\b(input|open)\s*\(|\bstdin\b|System\.in\b|\b(cin|scanf|ifstream)\b"
WRITES = r"\bprint|\bwrite|<<"


@cache
def lesson_cells() -> dict[str, Json]:
    """Those of the installed lessons, by id."""
    notebooks = (json.loads(path.read_bytes()) for path in NOTEBOOKS.glob("*.??.ipynb"))
    return {cell["id"]: cell for notebook in notebooks for cell in notebook["cells"]}


def starter_of(cell: Json) -> str | None:
    """A notebook from the first release has none recorded, but its cells have the lesson's ids."""
    for each in (cell, lesson_cells().get(cell.get("id", ""), {})):
        if STARTER in each.get("metadata", {}):
            return str(each["metadata"][STARTER])
    return None


def is_program(text: str) -> bool:
    return bool(re.search(READS, text) and re.search(WRITES, text))


def is_exercise(cell: Json) -> bool:
    is_judged = re.search(r"(?m)^\s*%%judge\b", source(cell)) and cell["cell_type"] == "code"
    return bool(tagged(cell, "exercise") or is_judged) and cell["cell_type"] != "raw"


def for_students(notebook: Json) -> tuple[Json, list[int]]:
    """Without solutions, and with no cell looking as if it had been run. Also the numbers of the
    teacher's exercises that held code and had no starter."""
    notebook, emptied = copy.deepcopy(notebook), []
    cells: list[Json] = []
    for number, cell in enumerate(notebook["cells"], 1):
        if tagged(cell, "solution"):
            continue
        if is_exercise(cell):
            is_given = bool(cells) and cells[-1]["cell_type"] == "raw"
            starter = source(cells.pop()) if is_given else starter_of(cell)
            if starter is None:
                starter = _heading(source(cell))
                emptied += [number] * (starter.strip() != source(cell).strip())
            cell["source"], cell.setdefault("metadata", {})[STARTER] = starter.splitlines(True), starter
            cell |= {"outputs": []} if "outputs" in cell else {}
        elif cell["cell_type"] == "code" and is_program(source(cell)):  # so that nobody is marked on it
            cell.setdefault("metadata", {})[STARTER] = source(cell)
        for part in (cell, *cell.get("outputs", [])):
            if "execution_count" in part:
                part["execution_count"] = None
        cells.append(cell)
    notebook["cells"] = cells
    notebook.get("metadata", {}).pop("widgets", None)  # a saved hint quotes the teacher's program
    drop_live_widgets(notebook)
    return notebook, emptied


def _heading(text: str) -> str:
    """The `%%judge` line, and the comments above the first line of code."""
    lines = text.splitlines(keepends=True)
    return "".join(takewhile(lambda line: re.match(r"\s*(%%judge|#(?!\s*include)|//|$)", line), lines))
