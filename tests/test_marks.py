"""The mark: what each task earns, and marking against a teacher's own notebook."""

import copy
import json

import pytest

from aula import cartes, cola
from aula.cli import main
from helpers import (
    cell,
    check,
    edited,
    first_release,
    lay_out,
    saved,
    stored_lesson,
    student_copy,
    tasks_of,
    text_of,
    typed,
)
from lessons.cartes import BUBBLE
from lessons.cola import LOOPS

pytestmark = pytest.mark.usefixtures("no_search")

# Two answers a case: the double, and whether the number is over 8.
CASES = {f"{n}.in": f"{n}" for n in range(1, 11)} | {
    f"{n}.ans": f"{2 * n}\n{'Sí' if n > 8 else 'No'}" for n in range(1, 11)
}
RIGHT = "n = int(input())\nprint(2 * n)\nprint('Sí' if n > 8 else 'No')"


def marks(*arguments):
    return {name: row["mark"] for name, row in check(*arguments).items()}


def test_credit_goes_by_the_parts_that_are_right_beyond_a_fixed_output(tmp_path):
    programs = {
        "right": (RIGHT, 10),
        "accent": (edited(RIGHT, "Sí", "si"), 9),
        "nearly": (edited(RIGHT, "2 * n", "2 * n + (n == 1)"), 8),  # 8/9 of one part and all of the other
        "always no": (edited(RIGHT, "n > 8", "False"), 5),
        "one yes of two": (edited(RIGHT, "n > 8", "n > 9"), 7.5),
        "then crashes": ("n = int(input())\nprint(2 * n)\nprint('No')\nprint(x)", 5),
        "fixed": ("print(2)\nprint('No')", 0),
        "broken": (RIGHT + "(", 0),
        "empty": ("", 0),
    }
    folder = lay_out(tmp_path / "c", {f"{name}.py": source for name, (source, _) in programs.items()})
    assert marks(lay_out(tmp_path / "p", CASES), folder) == {
        name: mark for name, (_, mark) in programs.items()
    }


def hand_in(folder, books):
    return lay_out(folder, {f"{name}.ipynb": json.dumps(book) for name, book in books.items()})


def test_six_tasks_and_a_missing_accent_beat_a_program_that_always_says_no(tmp_path):
    tasks = tasks_of(cartes.PROBLEM)
    final, line = tasks[7], "%%judge cartes --final\n"
    accent = {task.id: typed(task) for task in tasks[:6]} | {final.id: line + edited(BUBBLE, "més", "mes")}
    always_no = {final.id: line + edited(BUBBLE, '"SI"', '"NO"')}
    books = {"accent": accent, "no": always_no, "nothing": {}}
    folder = hand_in(tmp_path, {name: saved(cartes.PROBLEM, each) for name, each in books.items()})
    # Of 11 points: 6 + 2.7; four parts in five of 3; and all of 3.
    assert marks("cartes", lay_out(folder, {"loose.py": BUBBLE})) == {
        "accent": 7.9,
        "no": 2.2,
        "nothing": 0,
        "loose": 2.7,
    }
    row = check("cartes", folder / "loose.py")["loose"]
    assert (row["mark"], row["reason"]) == (10, None)


def test_a_repair_task_earns_nothing_for_what_it_got_right_already(tmp_path):
    book = student_copy(first_release(cola.PROBLEM))
    repair = next(each for each in book["cells"] if each["id"] == "cola-045")
    repair["source"] = text_of(repair) + "\nx = 0"
    row = check("cola", hand_in(tmp_path, {"a": book}))["a"]
    assert (row["tasks"]["Ejercicio 2. Arregla"], row["mark"]) == ("wrong-answer", 0)
    assert marks("cola", lay_out(tmp_path, {"b.py": repair["source"]}) / "b.py")["b"] > 5  # as one's own work


def test_each_notebook_is_marked_against_its_own_edition(tmp_path):
    old = student_copy(first_release(cola.PROBLEM))
    next(each for each in old["cells"] if each["id"] == "cola-048")["source"] = (
        f"%%judge cola --final\n{LOOPS}"
    )
    new = saved(cola.PROBLEM, {"cola-154": f"%%judge cola --final\n{LOOPS}"})
    rows = check("cola", hand_in(tmp_path, {"a": new, "b": new, "old": old}))
    assert [(row["mark"], "otra versión" in (row["reason"] or "")) for row in rows.values()] == [
        (2.7, False),
        (2.7, False),
        (6, True),
    ]


def test_no_compiler_no_mark(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    files = {"a.cpp": "int main() {}", "b/a.cpp": "int main() {}", "b/a.py": edited(LOOPS, "<", "<=")}
    files |= {"c/a.cpp": "int main() {}", "c/a.py": LOOPS}
    assert marks("cola", lay_out(tmp_path, files)) == {"a": None, "b": None, "c": 10}


SUM = "a, b = map(int, input().split())\nprint(a + b)"
PUZZLE = "%%judge suma --puzzle --points 0,5\na, b = map(int, input().split())\n\nc = a + b\nprint(c)"
GAPS = "%%judge suma\na, b = map(int, input().split())\nprint(____)"


@pytest.fixture
def mine(tmp_path):
    """The cola lesson without tasks 2 to 7 and 9, and with three of the teacher's own on one problem."""
    book = copy.deepcopy(stored_lesson(cola.PROBLEM))
    gone = {task.id for task in tasks_of(cola.PROBLEM)[1:7]} | {"cola-165"}
    cells = [each for each in book["cells"] if each["id"] not in gone]
    for each in cells:
        each["source"] = text_of(each).replace("Tarea 8", "Tarea 5")
        if each["id"] == "cola-113":
            each["source"] = edited(each["source"], "--puzzle", "--puzzle --points 2")
    place = next(n for n, each in enumerate(cells) if each["id"] == "cola-113") + 2
    own = [
        cell("## Suma", kind="markdown"),
        cell(PUZZLE),
        cell(GAPS, kind="raw"),
        cell(f"%%judge suma\n{SUM}"),
    ]
    own += [cell("## Libre", kind="markdown"), cell(f"%%judge suma --points 1.5\n{SUM}")]
    cells[place:place] = [each | {"id": f"own-{n}"} for n, each in enumerate(own)]
    files = {"cola.ipynb": json.dumps(book | {"cells": cells}), "suma/solution.py": SUM}
    lay_out(tmp_path / "mine", files | {f"suma/{n}.in": f"{n} {n * n}" for n in range(5)})
    assert (
        main(["lab", str(tmp_path / "out"), "--student", "--from", str(tmp_path / "mine"), "--no-launch"])
        == 0
    )
    return tmp_path / "mine" / "cola.ipynb"


def answered(mine, answers, added=()):
    book = json.loads((mine.parents[1] / "out" / "cola.ipynb").read_bytes())
    for each in book["cells"]:
        each["source"] = answers.get(each["id"], each["source"])
    return book | {"cells": book["cells"] + [cell(each) for each in added]}


def test_a_teachers_own_edition(mine, tmp_path, capsys):
    answers = {
        "cola-113": typed(tasks_of(cola.PROBLEM)[0]),
        "own-1": PUZZLE,
        "own-3": edited(GAPS, "____", "a + b"),
        "own-5": f"%%judge suma --points 99\n{SUM}",
        "cola-154": f"%%judge cola --final\n{LOOPS}",
    }
    books = {name: answered(mine, {name: source}) for name, source in answers.items()}
    books |= {
        "all": answered(mine, answers),
        "none": answered(mine, {}),
        "apart": answered(mine, {}, [LOOPS]),
    }
    bare = [each | {"id": "", "metadata": {}} for each in books["own-3"]["cells"]]  # as some editors save it
    rows = check(
        mine, lay_out(hand_in(tmp_path / "c", books | {"bare": {"cells": bare}}), {"loose.py": LOOPS})
    )
    assert {name: row["mark"] for name, row in rows.items()} == {  # of 2 + 0.5 + 1 + 1.5 + 3 points
        "cola-113": 2.5,
        "own-1": 0.6,
        "own-3": 1.3,
        "bare": 1.3,
        "own-5": 1.9,
        "cola-154": 3.8,
        "apart": 3.8,
        "loose": 3.8,
        "all": 10,
        "none": 0,
    }
    titles = ["Tarea 1. Ordena las líneas", "Suma (2)", "Suma (3)", "Libre", "Tarea 5. Quién se ha colado"]
    assert list(rows["all"]["tasks"])[:5] == titles
    assert (rows["all"]["verdict"], rows["all"]["reason"]) == ("accepted", None)
    assert rows["own-5"]["reason"] == cola.PROBLEM.text("marking.no_cell", name="cola")
    assert "solo puntúa la tarea principal" in rows["loose"]["reason"]
    assert "Suma (2): 0,5; Suma (3): 1; Libre: 1,5" in capsys.readouterr().err


def test_a_notebook_of_ones_own_has_its_last_task_as_the_main_one(tmp_path):
    book = {
        "cells": [cell("%load_ext aula"), cell("%%judge cola:ultima --points 0"), cell("%%judge p --lang ro")]
    }
    lay_out(tmp_path, {"p/1.in": "1 2", "p/1.ans": "3", "p/2.in": "2 2", "p/2.ans": "4"})
    handed = {"cells": [*book["cells"][:2], cell(f"%%judge p --lang ro\n{SUM}")]}
    row = check(hand_in(tmp_path, {"t": book, "a": handed}) / "t.ipynb", tmp_path)["a"]
    assert (row["mark"], row["tasks"]) == (10, {"Exercițiu 1": "not-judged", "Exercițiu 2": "accepted"})


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("%%judge cola --points dos", "En la celda 1 de «"),
        ("%%judge resta", "pide «resta»"),
        ("%%judge cola --points 0", "tiene puntos"),
        ("print(1)", "ninguna tarea"),
    ],
)
def test_a_notebook_that_cannot_be_marked_against(line, said, tmp_path, capsys):
    hand_in(tmp_path, {"t": {"cells": [cell(line)]}})
    assert main(["check", str(tmp_path / "t.ipynb"), str(tmp_path), "--lang", "es"]) == 2
    assert said in capsys.readouterr().err


def test_identical_code_is_remarked_on_only_where_it_was_freely_written(tmp_path, capsys):
    tasks = tasks_of(cola.PROBLEM)[:7]
    given = {task.id: typed(task) for task in tasks if "____" in task.starter or "--puzzle" in task.starter}
    final = {"cola-154": f"%%judge cola --final\n{LOOPS}"}
    other = {"cola-154": edited(final["cola-154"], "anyone", "alguien")}
    answers = {"Ana": given, "Bea": given, "Eva": final, "Leo": given | final, "Zoe": other}
    check("cola", hand_in(tmp_path, {name: saved(cola.PROBLEM, each) for name, each in answers.items()}))
    assert capsys.readouterr().err == (
        "Hay código idéntico en estas entregas: Eva, Leo. "
        "Tareas en las que coincide: Tarea 8. Quién se ha colado. "
        "Puede ser trabajo en equipo o casualidad; no cambia ninguna nota.\n"
    )


def test_tasks_that_were_not_seen_are_not_called_undone(tmp_path):
    files = {"ana.ipynb": json.dumps(saved(cola.PROBLEM, {})), "cut.ipynb": '{"cells": [', "loose.py": LOOPS}
    main(["check", "cola", str(lay_out(tmp_path / "c", files)), "--feedback", str(tmp_path / "p")])
    pages = {path.stem: path.read_text(encoding="utf-8") for path in (tmp_path / "p").glob("*.html")}
    sentences = {"ana": "Está sin hacer", "cut": "No se ha podido corregir", "loose": "No se ha entregado"}
    for name, own in sentences.items():
        assert [each for each in sentences.values() if each in pages[name]] == [own]
    row = (tmp_path / "p" / "marks.csv").read_text(encoding="utf-8-sig").splitlines()[2]
    assert set(row.split(";")) == {'"cut"', '""'}
