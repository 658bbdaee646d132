"""The student copy of a notebook.

A teacher types answers into the exercises while rehearsing, so an exercise's text is never handed
out. Its starter is: the raw cell just above it, or else what its metadata recorded.
"""

import copy
import re
from functools import cache
from itertools import takewhile

from aula.classroom.judge_line import LIKE_THE_MAGIC, JudgeLine
from aula.core.notebook import Json, editions, first_line, source, tagged
from aula.core.outputs import STILL, drop_live_widgets

STARTER = "aula_starter"  # in a cell's metadata
READS = r"\b(input|open)\s*\(|\bstdin\b|System\.in\b|\b(cin|scanf|ifstream)\b"
WRITES = r"\bprint|\bwrite|<<"


@cache
def lesson_cells() -> dict[str, Json]:
    """Those of every lesson and edition, by id."""
    return {cell["id"]: cell for edition in editions() for cell in edition}


def starter_of(cell: Json) -> str | None:
    """A notebook from the first release has none recorded, but its cells have the lesson's ids."""
    for each in (cell, lesson_cells().get(cell.get("id", ""), {})):
        if STARTER in each.get("metadata", {}):
            return str(each["metadata"][STARTER])
    return None


def is_program(text: str) -> bool:
    return bool(re.search(READS, text) and re.search(WRITES, text))


def is_solution(cell: Json) -> bool:
    """Teachers write the tag in their own language, and some editors drop it."""
    tags = cell.get("metadata", {}).get("tags", [])
    return any(re.match(r"(?i)solu|rezolv", tag) for tag in tags) or first_line(cell) in _solution_titles()


@cache
def _solution_titles() -> set[str]:
    return {first_line(cell) for cell in lesson_cells().values() if tagged(cell, "solution")}


def is_exercise(cell: Json) -> bool:
    is_judged = re.search(LIKE_THE_MAGIC, source(cell)) and cell["cell_type"] == "code"
    return bool(tagged(cell, "exercise") or is_judged) and cell["cell_type"] != "raw"


def for_students(notebook: Json) -> tuple[Json, dict[int, bool]]:
    """Without solutions, and with no cell looking as if it had been run. Also the numbers of the
    exercises whose text was replaced, each with whether a raw cell gave the starter."""
    notebook, replaced = copy.deepcopy(notebook), {}
    cells: list[Json] = []
    for number, cell in enumerate(notebook["cells"], 1):
        if is_solution(cell):
            continue
        if is_exercise(cell):
            raw = cells.pop() if cells and cells[-1]["cell_type"] == "raw" else None
            starter = _starter(cell, raw)
            if raw or starter.strip() != source(cell).strip():
                replaced[number] = bool(raw)
            cell["source"], cell.setdefault("metadata", {})[STARTER] = starter.splitlines(True), starter
            cell |= {"outputs": []} if "outputs" in cell else {}
        elif cell["cell_type"] == "code" and is_program(source(cell)):  # so that nobody is marked on it
            cell.setdefault("metadata", {})[STARTER] = source(cell)
        if cell["cell_type"] == "code":
            _unrun(cell)
        cells.append(cell)
    notebook["cells"] = cells
    notebook.get("metadata", {}).pop("widgets", None)  # a saved hint quotes the teacher's program
    drop_live_widgets(notebook)
    return notebook, replaced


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


def _starter(cell: Json, raw: Json | None) -> str:
    """A new exercise keeps its `%%judge` line and the comments above its code. So does a lesson's, if
    the teacher has turned it to another problem."""
    text, recorded = source(cell), starter_of(cell)
    if raw:
        line = re.search(LIKE_THE_MAGIC, text)
        return f"{line[0]}\n{source(raw)}" if line and not JudgeLine.of_cell(source(raw)) else source(raw)
    now, then = JudgeLine.of_cell(text), JudgeLine.of_cell(recorded or "")
    if recorded is not None and not (now and then and now.problem != then.problem):
        return recorded
    heading = rf"{LIKE_THE_MAGIC}|\s*(#(?!\s*include)|//|$)"
    return "".join(takewhile(lambda line: re.match(heading, line), text.splitlines(keepends=True)))
