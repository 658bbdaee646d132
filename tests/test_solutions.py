"""A problem from a solution and some inputs. Java and C++ solutions are in system/test_compilers.py."""

import json
import re

import pytest

from aula.cli import main
from helpers import cell, check, contents, edited, lay_out

pytestmark = pytest.mark.usefixtures("no_search")

INPUTS = {"1.in": "2 3", "2.in": "10 -4\n", "3.in": "0 0", "4.in": "7 8"}
SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
CLASS = {"right.py": SUM, "wrong.py": edited(SUM, "a + b", "a + abs(b)")}
WITH_FILES = edited(SUM, "input()", "open('suma.in').read()", "+ b)", "+ b, file=open('suma.out', 'w'))")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def marked(problem, programs, tmp_path):
    return check(lay_out(tmp_path / "suma", problem), lay_out(tmp_path / "class", programs), "--lang", "es")


def passed(rows):
    return {name: row["passed"] for name, row in rows.items()}


@pytest.mark.parametrize(
    "problem",
    [
        INPUTS | {"solution.py": SUM},
        INPUTS | {"Solution.PY": f"# año\n{SUM}".replace("\n", "\r\n").encode("cp1252"), "1.ans": "5"},
        {f"data/secret/{name}": text for name, text in INPUTS.items()} | {"submissions/accepted/a.py": SUM},
        {f"{name}p": text for name, text in INPUTS.items()} | {"solution.py": SUM},
    ],
    ids=["plain", "windows", "kattis", "jutge"],
)
def test_the_solution_gives_the_answers_and_nothing_is_written(problem, tmp_path, capsys):
    before = contents(lay_out(tmp_path / "suma", problem))
    rows = marked(problem, CLASS, tmp_path)
    assert passed(rows) == {"right": 4, "wrong": 3}
    assert [rows["wrong"][key] for key in ("input", "expected", "got")] == ["10 -4\n", "6\n", "14\n"]
    assert (contents(tmp_path / "suma"), capsys.readouterr().err) == (before, "")


def test_jutges_cases_work_as_they_come(tmp_path):
    problem = {
        "sample-1.inp": "2 3\n",
        "sample-1.cor": "5\n",
        "sample-2.inp": "1 -1\n",
        "sample-2.cor": "0\n",
    }
    assert passed(marked(problem | {"problem.pdf": ""}, CLASS, tmp_path)) == {"right": 2, "wrong": 1}


@pytest.mark.parametrize(
    ("solution", "said"),
    [(edited(SUM, "+", "-"), "no da la respuesta"), ("print(", "No se ha podido ejecutar")],
)
def test_answer_files_win_over_a_stale_solution(solution, said, tmp_path, capsys):
    problem = {"1.in": "2 3", "1.ans": "5", "solution.py": solution}
    assert passed(marked(problem, {"right.py": SUM}, tmp_path)) == {"right": 1}
    (notice,) = capsys.readouterr().err.splitlines()
    assert said in notice
    assert "solution.py" in notice


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (
            {"solution.py": edited(SUM, "a + b", "a // b")},
            ["3.in", "solution.py", "línea 2", "ZeroDivisionError"],
        ),
        ({"solution.py": "exit(3)"}, ["1.in", "solution.py", "con un error"]),
        ({"solution.py": edited(SUM, "a + b)", "a + b")}, ["solution.py", "línea 2"]),
        ({"solution.py": edited(SUM, "a + b", "____")}, ["solution.py", "línea 2"]),
        ({"solution.py": ""}, ["solution.py", "completo"]),
        ({"solution.py": "input()"}, ["solution.py", "no escribe nada"]),
        ({"solution.py": "while True: print('x' * 9999)"}, ["solution.py", "demasiado"]),
        (
            {"solution.py": f"{SUM}while b < 0: pass", "problem.toml": "seconds = 0.5"},
            ["2.in", "solution.py", "a tiempo"],
        ),
        ({"solution.py": WITH_FILES}, ["solution.py", 'files = "suma"']),
        ({"solution.py": SUM, "problem.toml": 'files = "suma"'}, ["solution.py"]),
        ({"solution.py.txt": SUM}, ["solution.py.txt"]),
        ({"solution.py": SUM, "problem.yaml": "type: interactive"}, ["problem.yaml", "interactivo"]),
        ({"solution.py": SUM, "problem.yaml": "validation: custom interactive"}, ["interactivo"]),
        *(
            ({"solution.py": SUM, "problem.toml": f"{name} = {value}"}, ["problem.toml", name])
            for name in ("tolerance", "seconds")
            for value in ("-1", "nan", "inf", "true", '"2"', "[1]", "0,5", "1000")
        ),
        ({"solution.py": SUM, "problem.toml": "seconds = 0"}, ["problem.toml", "seconds"]),
    ],
    ids=lambda value: "" if isinstance(value, dict) else value[-1],
)
def test_a_fault_of_the_problem_gets_one_sentence_and_blames_no_student(files, said, tmp_path, capsys):
    lay_out(tmp_path / "suma", INPUTS | files)
    before = contents(lay_out(tmp_path, CLASS))
    assert main(["check", "suma", *CLASS, "--lang", "es", "--csv", "m.csv", "--feedback", "pages"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), contents(tmp_path)) == ("", 1, before)
    assert [each for each in said if each not in err] == []


MEANS = {"1.in": "1 2 2", "1.ans": "media 1.6667", "2.in": "9000 9001 9001", "2.ans": "media 9000.6667"}
MEAN = "v = list(map(int, input().split()))\nprint('media', sum(v) / 3)"


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("", {"long": 0, "rounded": 0, "whole": 0, "word": 0, "nan": 0, "twice": 0}),
        ("tolerance = 0.001", {"long": 2, "rounded": 1, "whole": 1, "word": 0, "nan": 0, "twice": 0}),
        ("tolerance = 0.01", {"long": 2, "rounded": 2, "whole": 1, "word": 0, "nan": 0, "twice": 0}),
    ],
)
def test_a_tolerance_is_absolute_or_relative_and_only_for_numbers(setting, expected, tmp_path):
    programs = {
        "long.py": MEAN,
        "rounded.py": edited(MEAN, "sum(v) / 3", "round(sum(v) / 3, 2)"),
        "whole.py": edited(MEAN, "/", "//"),
        "word.py": edited(MEAN, "media", "suma"),
        "nan.py": edited(MEAN, "sum(v) / 3", "'nan'"),
        "twice.py": edited(MEAN, "sum(v) / 3", "sum(v) / 3, sum(v) / 3"),
    }
    assert passed(marked(MEANS | {"problem.toml": setting}, programs, tmp_path)) == expected


def test_seconds_sets_the_limit(tmp_path):
    slow = f"import time\nwhile time.process_time() < 1: pass\n{SUM}"
    for seconds, verdict in ((0.5, "time-limit"), (4, "accepted")):
        problem = {"1.in": "2 3", "1.ans": "5", "problem.toml": f"seconds = {seconds}"}
        assert marked(problem, {"a.py": slow}, tmp_path)["a"]["verdict"] == verdict


def test_a_pbinfo_problem_with_files_says_which_line_it_lacks(tmp_path, capsys):
    problem = {"1-suma.in": "2 3", "1-suma.ok": "5"}
    rows = marked(problem, {"files.py": WITH_FILES, "keys.py": SUM}, tmp_path)
    assert passed(rows) == {"files": 0, "keys": 1}  # no setting is inferred
    assert 'files = "suma"' in rows["files"]["reason"]
    assert capsys.readouterr().err.count('files = "suma"') == 1
    rows = marked(problem | {"problem.toml": 'files = "suma"'}, {}, tmp_path)
    assert (passed(rows), capsys.readouterr().err) == ({"files": 1, "keys": 0}, "")


def test_a_lessons_piece_can_be_named(tmp_path, capsys):
    last = "input()\nt = list(map(int, input().split()))\nprint(sum(x > t[-1] for x in t))"
    programs = {"right.py": last, "lucky.py": edited(last, "x > t[-1]", "t[-1] < x < 500")}
    programs["book.ipynb"] = json.dumps({"cells": [cell(f"%%judge cola:ultima\n{last}")]})
    programs["other.ipynb"] = json.dumps({"cells": [cell(f"%%judge cola:primera\n{last}")]})
    lay_out(tmp_path / "class", programs)
    rows = check("cola:ultima", "class", "--cases", lay_out(tmp_path / "secret", {"1.in": "2\n900 1"}))
    assert {name: row["verdict"][0] for name, row in rows.items()} == {
        "right": "a",
        "lucky": "w",
        "book": "a",
        "other": "n",
    }
    assert (rows["lucky"]["expected"], rows["lucky"]["cases"] - rows["lucky"]["passed"]) == ("1\n", 1)
    assert main(["check", "cola:ultma", "class"]) == 2
    assert "cola:ultima" in capsys.readouterr().err


def hand_out(files, cells, tmp_path):
    book = {"cells": [cell("%load_ext aula"), *cells]}
    lay_out(tmp_path / "mine", {"a.ipynb": json.dumps(book)})
    lay_out(tmp_path / "mine" / "suma", files)
    return main(["lab", "out", "--student", "--from", "mine", "--no-launch"])


TRACE = "a + b"
TASK = cell(f"%%judge suma --lang es\n{SUM}")


@pytest.mark.parametrize(
    ("files", "cells"),
    [
        ({"solution.py": SUM, "__pycache__/solution.pyc": SUM, "solution.py.bak": SUM}, [TASK]),
        ({"submissions/accepted/a.py": SUM}, [TASK]),
        ({}, [TASK, cell(f"%%judge suma\n{SUM}", "solution")]),
    ],
    ids=["file", "kattis", "cell"],
)
def test_the_hand_out_judges_alike_and_has_no_trace_of_the_solution(files, cells, tmp_path):
    assert hand_out(INPUTS | files | {"problem.toml": "tolerance = 0"}, cells, tmp_path) == 0
    given = contents(tmp_path / "out")
    assert [given[f"suma/{number}.ans"] for number in "1234"] == [b"5\n", b"6\n", b"0\n", b"15\n"]
    assert len(given) == 11
    assert "suma/mirror.json" in given
    assert not any(TRACE.encode() in content for content in given.values())
    programs = CLASS | {"decimal.py": edited(SUM, "a + b", "float(a + b)")}
    assert passed(check("out/suma", lay_out(tmp_path / "class", programs))) == {
        "right": 4,
        "wrong": 3,
        "decimal": 4,
    }
    assert not list((tmp_path / "mine").rglob("*.ans"))


def test_no_hand_out_is_made_of_a_problem_that_cannot_be_judged(tmp_path, capsys):
    assert hand_out(INPUTS | {"solution.py": edited(SUM, "+", "//")}, [TASK], tmp_path) == 2
    said = capsys.readouterr().err
    assert ("3.in" in said, said.count("\n"), (tmp_path / "out").exists()) == (True, 1, False)


def test_a_task_whose_folder_is_misnamed_gets_a_warning(tmp_path, capsys):
    assert hand_out(INPUTS | {"solution.py": SUM}, [cell("%%judge sumas\n")], tmp_path) == 0
    assert re.search("WARNING: a.ipynb, cell 2 .* sumas", capsys.readouterr().out)
