"""Any notebook is read into the same tasks, and the hand-out, the export and marking agree on them."""

import copy
import json
import re

import pytest

from aula import cola
from aula.cli import main
from aula.core.cases import DATA
from aula.lesson.notebook import Lesson
from helpers import cell, check, contents, lay_out, stored_lesson, student_copy, tasks_of, text_of

pytestmark = pytest.mark.usefixtures("no_search")

DOUBLE = "n = int(input())\nprint(2 * n)"
OWN = [
    cell("# Mi lección", kind="markdown"),
    cell("%load_ext aula"),
    cell("## El doble\n```python\n# no heading\n```", kind="markdown"),
    cell("n = int(input())\nprint(____)", kind="raw"),
    cell(f"%%judge doble --lang es\n{DOUBLE}"),
    cell(f"%%judge doble\n{DOUBLE}  # KEY", "Solución"),
    cell("## Para quien acabe", "optional", kind="markdown"),
    cell("%%judge cola:ultima\n# Escribe aquí\nREHEARSED = 1"),
    cell("Piensa en el último. KEY", "soluzione", kind="markdown"),
]


def test_a_teachers_own_notebook_without_ids():
    first, second = Lesson({"cells": OWN}).tasks
    assert [(task.title, task.problem, task.is_optional) for task in (first, second)] == [
        ("El doble", "doble", False),
        ("Para quien acabe", "cola:ultima", True),
    ]
    assert first.starter.text == "%%judge doble --lang es\nn = int(input())\nprint(____)"
    assert second.starter.text == "%%judge cola:ultima\n# Escribe aquí\n"
    assert (first.solution.source.strip(), second.solution) == (f"{DOUBLE}  # KEY", None)


def without_ids(book):
    return {"cells": [{key: each[key] for key in each.keys() - {"id"}} for each in book["cells"]]}


def with_crlf(book):
    return {"cells": [each | {"source": text_of(each).replace("\n", "\r\n")} for each in book["cells"]]}


@pytest.mark.parametrize("saved", [dict, without_ids, with_crlf])
def test_an_installed_lesson_however_it_was_saved(problem, saved, tmp_path):
    tasks = Lesson(saved(stored_lesson(problem))).tasks
    assert [(task.starter.text, not task.is_optional) for task in tasks] == [
        (task.starter, task.is_core) for task in tasks_of(problem)
    ]
    assert all(task.solution for task in tasks if task.problem)
    lay_out(tmp_path, {"a.ipynb": json.dumps(saved(student_copy(stored_lesson(problem))))})
    assert set(check(problem.name, tmp_path / "a.ipynb")["a"]["tasks"].values()) == {"not-judged"}


def test_the_export_and_the_hand_out_drop_the_same_cells(tmp_path):
    lay_out(tmp_path, {"a.ipynb": json.dumps({"cells": OWN})})
    assert main(["export", str(tmp_path / "a.ipynb"), "-o", str(tmp_path / "a.html")]) == 0
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert re.search('(?s)<html lang="es".*<title>Mi lección</title>.*Para quien acabe', page)
    assert "KEY" not in page.partition("<body")[2] + json.dumps(student_copy({"cells": OWN}))


def test_a_task_turned_to_another_problem_does_not_get_its_old_starter():
    book = copy.deepcopy(stored_lesson(cola.PROBLEM))
    task = next(each for each in book["cells"] if text_of(each).startswith("%%judge cola:una"))
    task["source"] = f"%%judge doble\n{DOUBLE}"
    given = next(each for each in student_copy(book)["cells"] if each["id"] == task["id"])
    assert text_of(given) == "%%judge doble\n"


def handed_out(mine):
    assert main(["lab", str(mine.parent / "out"), "--student", "--from", str(mine), "--no-launch"]) == 0
    return mine.parent / "out"


@pytest.mark.parametrize(
    "pieces",
    [
        ["n = 2 * n", "print(n)"],
        ["m = n + n", "print(m)"],
        ["r = n + n", "print(r)"],
        ["for i in [n]:", "    n += i", "# n -= i", "print(n)"],
    ],
    ids=lambda pieces: pieces[0],
)
def test_a_puzzle_that_was_solved_in_rehearsal_goes_out_scrambled(pieces, tmp_path):
    puzzle = "\n".join(["%%judge doble --puzzle", "n = int(input())", "", *pieces])
    files = {"a.ipynb": json.dumps({"cells": [cell(puzzle)]}), "doble/1.in": "3", "doble/1.ans": "6"}
    out = handed_out(lay_out(tmp_path / "mine", files))
    given = text_of(json.loads((out / "a.ipynb").read_bytes())["cells"][0]).split("\n")
    assert given[:3] == puzzle.split("\n")[:3]
    assert sorted(given[3:]) == sorted(piece.lstrip("# ") for piece in pieces)
    lay_out(tmp_path, {"a.py": "\n".join(given[1:])})
    assert check(out / "doble", tmp_path / "a.py")["a"]["passed"] == 0


def test_one_lesson_goes_out_with_its_own_data(tmp_path):
    files = {f"data/{name}": content for name, content in contents(DATA).items()}
    files["cola.es.ipynb"] = json.dumps(stored_lesson(cola.PROBLEM))
    out = handed_out(lay_out(tmp_path / "mine", files))
    assert sorted(path.name for path in (out / "data").iterdir()) == ["cola", "paciencia"]
