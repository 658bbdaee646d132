"""`aula check` on a class that hands in all kinds of things, some of them huge."""

import copy
import csv
import json
import re
import zipfile

from aula import cola
from helpers import ASCII, aula, check, lay_out, stored_lesson, zipped
from lessons import data_of
from lessons.cola import LOOPS


def test_check_marks_a_whole_class(tmp_path):
    lesson = copy.deepcopy(stored_lesson(cola.PROBLEM))
    handed_in = [
        {"cell_type": "code", "source": f"%%judge {line}\n{source}", "metadata": {"tags": tags}}
        for line, source, tags in [
            ("cola --final", "old(", []),
            ("--final cola", LOOPS, []),
            ("cola", "trial(", []),
            ("cartes --final", "other(", []),
            ("cola --final", "solution(", ["solution"]),
        ]
    ]
    files = {
        "a endless.py": ("while True: print('x' * 9999)", "output-limit"),
        "b Muñoz.py": (data_of(cola.PROBLEM).LISTED["counts-equal"][0], "wrong-answer"),
        "c.py": (data_of(cola.PROBLEM).LISTED["counts-equal"][1], "wrong-answer"),
        "d.ipynb": (json.dumps({"cells": lesson["cells"] + handed_in}), "accepted"),
        "e untouched.ipynb": (json.dumps(lesson), "not-judged"),
        "f broken.ipynb": ('{"cells": [1]}', "not-judged"),
        "g.java": ("class A {}", "not-judged"),
        "h.cpp": ("int main() {}", "not-judged"),
        "i.docx": ("PK", "not-judged"),
        "j.py": ("\0\0", "compile-error"),
        "=1+1.py": (r"""print('=1+1;"a"')""", "wrong-answer"),
    }
    for name, (source, _) in files.items():
        (tmp_path / name).write_text(source, encoding="utf-8")
    no_compilers = ASCII | {"PATH": str(tmp_path)}
    done = aula(
        "check", "cola", *files, "gone.py", "--json", "--csv", "m.csv", cwd=tmp_path, env=no_compilers
    )
    rows = json.loads(done.stdout)
    assert done.returncode == 1
    assert [(row["file"], row["verdict"]) for row in rows[:-1]] == [
        (name, v) for name, (_, v) in files.items()
    ]
    assert rows[-1]["verdict"] == "not-judged"
    assert [rows[1][key] for key in ("mistake", "input", "part", "lines")] == [
        "counts-equal",
        "4\n3 1 3 2\n",
        "count",
        [7],
    ]
    nothing = dict.fromkeys(["mistake", "input", "expected", "got", "part", "detail"])
    assert rows[3].items() >= (nothing | {"lines": [], "student": "d", "score": 100}).items()
    assert 0 == rows[0]["score"] == rows[9]["score"] != rows[4]["score"]
    assert "javac" in rows[6]["reason"]
    with (tmp_path / "m.csv").open(encoding="utf-8-sig", newline="") as file:
        sheet = list(csv.reader(file, delimiter=";"))
    assert (len(sheet), sheet[2][0], sheet[11][0], sheet[11][6]) == (
        13,
        "b Muñoz.py",
        "'=1+1.py",
        '\'=1+1;"a"',
    )
    assert (sheet[11][10:12], sheet[4][13], sheet[5][13]) == (["'=1+1", "0"], "100", "")

    table = aula("check", "cola", "[bc]*.py", "i.docx", cwd=tmp_path, env=ASCII).stdout.decode().splitlines()
    assert table[1].startswith("b Muñoz.py ")
    assert cola.PROBLEM.text("marking.total", accepted=0, judged=2, skipped=1) in table
    assert re.fullmatch(
        r" +2 .*\[counts-equal\]", table[table.index(cola.PROBLEM.text("marking.common")) + 1]
    )


def test_an_oversized_archive_costs_one_row(tmp_path):
    deep = zipped({"a.py": LOOPS})
    for _ in range(3):
        deep = zipped({"a.zip": deep})
    files = {
        "big.zip": zipped({"a.py": LOOPS} | {f"{n}.txt": bytes(2**20) for n in range(201)}),
        "many.zip": zipped({"a.py": LOOPS} | {f"{n}.txt": "" for n in range(10_001)}),
        "deep.zip": deep,
        "odd.zip": zipped({"a.py": LOOPS}, zipfile.ZIP_BZIP2),
        "right.py": LOOPS,
    } | {f"loose/{n}.ipynb": bytes(70 * 2**20) for n in range(3)}
    rows = check("cola", lay_out(tmp_path, {"class.zip": zipped(files)}) / "class.zip")
    assert all(
        "sobrepasa alguno de estos límites" in rows[name]["reason"]
        for name in ("big", "many", "deep", "loose")
    )
    assert ("compresión" in rows["odd"]["reason"], rows["right"]["score"]) == (True, 100)
    assert list(check("cola", lay_out(tmp_path, {"many.zip": files["many.zip"]}) / "many.zip")) == ["many"]
