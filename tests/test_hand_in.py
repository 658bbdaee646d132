"""A class's work as it arrives. Java and C++ projects are compiled in system/test_projects.py."""

import copy
import json

import pytest

from aula import cola
from aula.judge.verdict import Score
from helpers import (
    check,
    edited,
    first_release,
    lay_out,
    stored_lesson,
    student_copy,
    text_of,
    zipped,
)
from lessons import data_of
from lessons.cola import LOOPS, SLICES

TEACHERS = first_release(cola.PROBLEM)  # it has a whole program to mend; test_progress.py has today's
WRONG = data_of(cola.PROBLEM).LISTED["counts-equal"][0]
FINAL, REPAIR = "cola-048", "cola-045"


def source_of(cell_id):
    return next(text_of(cell) for cell in TEACHERS["cells"] if cell["id"] == cell_id)


def handed_in(changes=None, added=(), start=None):
    book = copy.deepcopy(start or student_copy(TEACHERS))
    for cell in book["cells"]:
        cell["source"] = (changes or {}).get(cell["id"], cell["source"])
    book["cells"] += [{"cell_type": "code", "source": text, "metadata": {}} for text in added]
    return json.dumps(book)


CELLS = len(json.loads(handed_in())["cells"])
MENDED = edited(source_of(REPAIR), "        else:\n            break\n", "")
UNTAGGED = TEACHERS | {"cells": [cell | {"metadata": {}} for cell in TEACHERS["cells"]]}
BARE = {"cells": [cell | {"id": ""} for cell in UNTAGGED["cells"]]}
HALVES = LOOPS.partition("anyone")


@pytest.mark.parametrize(
    ("book", "verdict", "said"),
    [
        (handed_in({FINAL: f"%%judge cola --final\n{LOOPS}"}), "accepted", None),
        (handed_in({FINAL: f"%%judge cola\n{LOOPS}"}), "accepted", "la celda"),
        (handed_in({FINAL: LOOPS}), "accepted", "la celda"),
        (handed_in({FINAL: f"%judge kola --finl\n{LOOPS}"}), "accepted", "la celda"),
        (handed_in({FINAL: f"%%judge cola --final\n{LOOPS}"}, [source_of(FINAL)]), "accepted", "la celda"),
        (handed_in({REPAIR: f"%%judge cola\n{SLICES}"}), "accepted", "la celda"),
        (handed_in(added=[LOOPS, WRONG]), "accepted", f"la celda {CELLS + 1} "),
        (handed_in(added=[HALVES[0], "".join(HALVES[1:])]), "accepted", f"{CELLS + 1}, {CELLS + 2}."),
        (handed_in({FINAL: f"%%judge cola --final\n{WRONG}"}, [LOOPS]), "wrong-answer", "Mira la línea 8."),
        (handed_in({FINAL: edited(MENDED, "cola\n", "cola --final\n")}), "accepted", "casi igual"),
        (handed_in(), "not-judged", "ningún programa nuevo"),
        (handed_in(start=TEACHERS), "not-judged", "ningún programa nuevo"),
        (handed_in(start=UNTAGGED), "not-judged", "ningún programa nuevo"),
        (handed_in({REPAIR: MENDED}), "not-judged", "ya venían en la lección"),
        (handed_in({REPAIR: MENDED}, start=UNTAGGED), "not-judged", "ya venían en la lección"),
        (
            handed_in(added=[source_of("cola-049").partition("\n")[2]], start=TEACHERS),
            "not-judged",
            "ya venían",
        ),
        (
            handed_in(added=["def cuenta(t):\n    return 3"]),
            "not-judged",
            f"código propio (celdas: {CELLS + 1})",
        ),
        (handed_in(added=[f"%%judge cartes --final\n{LOOPS}"]), "not-judged", "otro problema"),
        (handed_in(added=[f"%%judge colas --final\n{LOOPS}"]), "accepted", "la celda"),
        (handed_in({FINAL: "%%judge cola --final\npass"}, [LOOPS]), "accepted", f"la celda {CELLS + 1} "),
        (
            handed_in({FINAL: f"%%judge cola --final\n{HALVES[0]}"}, ["".join(HALVES[1:])]),
            "accepted",
            "juntas",
        ),
        (
            handed_in(
                {"cola-001": "!pip install x\ntaller.dibuja([1])"},
                ["print(t)", HALVES[0], "".join(HALVES[1:]), "print(1)"],
            ),
            "accepted",
            f": {CELLS + 2}, {CELLS + 3}.",
        ),
        (
            handed_in(added=["print(adelantados([int(input())], 0))"]),
            "runtime-error",
            "se define en la celda",
        ),
        (handed_in({REPAIR: MENDED.replace("cuenta", "k")}), "not-judged", "ya venían en la lección"),
        (handed_in(start=BARE), "not-judged", "ningún programa nuevo"),
        (json.dumps({"cells": [{"cell_type": "markdown", "source": LOOPS}]}), "accepted", "la celda 1 "),
    ],
    ids=lambda value: value if value and len(value) < 40 else "",
)
def test_the_program_in_a_notebook(book, verdict, said, tmp_path):
    row = check("cola", lay_out(tmp_path, {"a.ipynb": book}) / "a.ipynb")["a"]
    assert row["verdict"] == verdict
    assert said in row["reason"] if said else row["reason"] is None


@pytest.mark.parametrize("edition", [stored_lesson, first_release])
def test_no_lesson_holds_a_program_to_credit(problem, edition, tmp_path):
    lesson = edition(problem)
    lay_out(tmp_path, {"a.ipynb": json.dumps(lesson), "b.ipynb": json.dumps(student_copy(lesson))})
    rows = {(row["reason"], row["solved"]) for row in check(problem.name, tmp_path).values()}
    assert rows == {(problem.text("marking.no_cell", name=problem.name), 0)}


MOODLE = {
    "Núria Peña_101_assignsubmission_file/cola.py": LOOPS,
    "Núria Peña_101_assignsubmission_onlinetext/onlinetext.html": "<p>Hecho</p>",
    "B_102_assignsubmission_file_/programa.txt": f"%%judge cola --final\n{LOOPS}",
    "C_103_assignsubmission_file/entrega.zip": zipped({"x/dentro.zip": zipped({"..\\..\\a.py": LOOPS})}),
    "D_104_assignsubmission_file/a viejo.py": WRONG,
    "D_104_assignsubmission_file/b nuevo.py": LOOPS,
    "E_105_assignsubmission_file/cola.py": WRONG,
    "E_105_assignsubmission_file/.ipynb_checkpoints/cola-checkpoint.py": LOOPS,
    "E_105_assignsubmission_file/build/cola.py": LOOPS,
    "F_106_assignsubmission_file_trabajo.docx": "PK",
    "G_107_assignsubmission_file/roto.zip": "PK",
    "H_108_assignsubmission_file/roto.zip": "PK",
    "H_108_assignsubmission_file/cola.py.txt": LOOPS,
    "I_109_assignsubmission_file_a.py": f"import mio\n{LOOPS}",
    "I_109_assignsubmission_file_mio.py": "x = 1",
    "__MACOSX/B_102_assignsubmission_file_/._programa.txt": "\0",
}


@pytest.mark.parametrize("place", ["folder", "hand-in.zip"])
def test_a_moodle_download(place, tmp_path, no_search):
    lay_out(tmp_path / "folder", MOODLE)
    lay_out(tmp_path, {"hand-in.zip": zipped(MOODLE)})
    before = set(tmp_path.rglob("*"))
    rows = check("cola", tmp_path / place)
    assert {name: row["verdict"][0] for name, row in rows.items()} == dict(
        zip([*"BCDEFGHI", "Núria Peña"], "aaawnnana", strict=True)
    )
    assert "«b nuevo.py»" in rows["D"]["reason"]
    assert rows["D"]["file"].endswith(f"{place}/D_104_assignsubmission_file/b nuevo.py")
    assert "trabajo.docx" in rows["F"]["reason"]
    assert "descomprimir «roto.zip»" in rows["G"]["reason"]
    assert set(tmp_path.rglob("*")) == before


def test_the_best_of_a_students_programs_counts(tmp_path, no_search):
    files = {
        "Ana/a.py": "print(0)  # " + "the longest is tried first " * 50,
        "Ana/b.py": WRONG,
        "Ana/c.py": "0",
    }
    assert check("cola", lay_out(tmp_path, files | {"Leo.py": ""}))["Ana"]["file"].endswith("b.py")


def test_a_score_is_never_rounded_up_to_100():
    assert [Score(passed, 400).percent for passed in (1, 398, 399, 400)] == [0, 99, 99, 100]


def test_the_score(tmp_path, no_search):
    cases = {f"{n}.in": f"{n}" for n in range(1, 9)} | {f"{n}.ans": f"Doble: {2 * n}" for n in range(1, 9)}
    programs = {
        "most.py": "n = int(input())\nprint('Doble:', 2 * n if n != 1 else 1 // 0)",
        "form.py": "print('doble:', 2 * int(input()))",
        "both.py": "print('doble:', 2 + int(input()))",
        "loud.py": "n = int(input())\nwhile n > 2: print('x' * 9999)\nprint('Doble:', 2 * n)",
        "broken.py": "print(",
    }
    rows = check(lay_out(tmp_path / "p", cases), lay_out(tmp_path / "c", programs), "--lang", "es")
    assert {name: (row["passed"], row["cases"], row["score"]) for name, row in rows.items()} == {
        "most": (7, 8, 88),
        "form": (0, 8, 0),
        "both": (0, 8, 0),
        "loud": (2, 8, 25),
        "broken": (0, 8, 0),
    }
    assert [name for name, row in rows.items() if "todos los puntos" in row["reason"]] == ["form"]
    assert "Las que faltan (2)" in rows["loud"]["reason"]
