"""The lessons' mirrors and cases, against their model solutions; and a teacher's own."""

import copy
import json
from dataclasses import astuple
from pathlib import Path
from random import Random

import pytest

from aula import cola, kendama, mirrors
from aula.cli import main
from aula.core.problem import judge_input, spaced
from aula.hints.casting import path_of
from aula.hints.edits.code import Code
from aula.hints.variants import Builder
from aula.hints.verifying import survivors
from aula.judge import task as tasks
from aula.judge.batch import Batch
from aula.judge.compare import same
from aula.judge.languages import PYTHON
from aula.registry import PROBLEMS
from helpers import cell, check, contents, edited, lay_out

TASKS = [(lesson, name) for lesson, problem in PROBLEMS.items() for name in mirrors.tasks_of(problem)]


@pytest.mark.parametrize(("lesson", "name"), TASKS)
def test_a_stored_mirror_is_up_to_date(lesson, name):
    """If not, run `python -m aula.mirrors`."""
    task, _ = mirrors.tasks_of(PROBLEMS[lesson])[name]
    assert (
        path_of(task).read_text().split() == mirrors.made(PROBLEMS[lesson], name).to_bytes().decode().split()
    )


def other_input(lesson, piece, rng):
    if lesson == "kendama":
        values = rng.choices(rng.choice((range(1, 11), range(1, 6), (5, 6, 9, 10))), k=rng.randint(1, 8))
        counts = astuple(kendama.solve(values))
        numbers = {"nota": values[:1], "egalitate": counts[2:5], "reguli": counts[:5]}.get(piece)
        return "".join(f"{each}\n" for each in numbers) if numbers else judge_input(values)
    count = {"tres": 3, "restes": rng.randint(2, 6)}.get(piece, rng.randint(1, 6))
    values = rng.choices(range(rng.choice((3, 5, 12, 30))), k=count)
    if piece in ("restes", "dades", "escala"):
        values.sort(reverse=True)
    third = {"una": [rng.randrange(count)], "frases": cola.overtaken_counts(values)}.get(piece)
    return judge_input(values) + (f"{spaced(third)}\n" if third else "")


@pytest.mark.parametrize(("lesson", "name"), TASKS)
def test_only_equivalent_slips_pass_the_cases(lesson, name, tmp_path):
    task, solution = mirrors.tasks_of(PROBLEMS[lesson])[name]
    code, quick, rng = Code(solution.source, PYTHON), copy.copy(task), Random(2)
    quick.tests = task.quick_tests
    variants = Builder(code, tmp_path).variants([(), *((edit,) for edit in survivors(quick, code))])
    others = [tasks.Test(other_input(lesson, name.partition(":")[2], rng), "") for _ in range(150)]
    right, *slips = Batch(task, PYTHON.limits).run(list(variants.values()), others)
    assert not any(run.stopped for run in right)
    differing = [
        a.test.input
        for runs in slips
        for a, b in zip(right, runs, strict=True)
        if b.stopped or not same(a.output, b.output)
    ]
    assert differing == []


COUNT = """\
n = int(input())
valores = list(map(int, input().split()))
pares = 0
for valor in valores:  # recorre la lista secreta
    if valor % 2 == 0:
        pares += 1
print(pares)
"""
COUNT_JAVA = """\
import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), pares = 0;
        for (int i = 0; i < n; i++) {
            int valor = in.nextInt();
            if (valor % 2 == 0) pares += 1;
        }
        System.out.println(pares);
    }
}
"""
LISTS = ["2 4 7 6", "1 3", "8 5 2 2 10", "3 6 8", "4", "6 2 9 4 4 1"]
INPUTS = {f"pares/{n}.in": f"{len(each.split())}\n{each}\n" for n, each in enumerate(LISTS)}
# No edit adds the missing part, and it is written quite unlike the solution.
STOPS = "input()\nv = input().split() + ['1']\nprint([int(x) % 2 for x in v].index(1))"


@pytest.mark.parametrize(("name", "solution"), [("solution.py", COUNT), ("solution.java", COUNT_JAVA)])
def test_a_teachers_solution_explains_in_the_hand_out_too(name, solution, tmp_path, monkeypatch):
    book = {"cells": [cell("%load_ext aula"), cell("%%judge pares --lang es\n", "exercise")], "metadata": {}}
    lay_out(tmp_path / "mine", INPUTS | {f"pares/{name}": solution, "a.ipynb": json.dumps(book)})
    monkeypatch.chdir(lay_out(tmp_path, {"ana.py": STOPS}))
    assert main(["lab", "out", "--student", "--from", "mine", "--no-launch"]) == 0
    rows = [check(folder, "ana.py", "--lang", "es")["ana"] for folder in ("mine/pares", "out/pares")]
    assert [(row["cause"], row["lines"]) for row in rows] == [("stops-at-miss", [])] * 2
    assert not any(word in each for each in contents(Path("out")).values() for word in (b"valor", b"secreta"))
    for spoilt in ("[{", "[]", '[{"cases": 7}]'):
        Path("out/pares/mirror.json").write_text(spoilt)
        assert check("out/pares", "ana.py")["ana"]["verdict"] == "wrong-answer"


LARGER = "a, b = map(int, input().split())\nif a > b:\n    print('si')\nelse:\n    print('no')\n"


@pytest.mark.parametrize(
    ("files", "status", "said", "unsaid"),
    [
        ({}, 0, "Línea 2: if a > b:\n    → if a >= b:", "detectan"),
        ({"3.in": "4 4"}, 0, "supera 3 pruebas", "a >= b"),
        ({"3.in": "4 4" + " " * 3000}, 0, "supera 3 pruebas", "a >= b"),  # too long for a batch
        ({"1.ans": "no"}, 1, "1.ans", "Línea 2"),
        ({"3.in": "x"}, 1, "3.in", "supera"),
        ({"1.ans": "si", "2.ans": "no", "solution.py": "if"}, 1, "solution.py", "supera"),
        ({"solution.py": "import os\n" + LARGER}, 0, "No he probado ningún cambio", "Línea"),
        ({"solution.py": edited(LARGER, "'si'", "'<b>'")}, 0, "a >= b", "&lt;"),
    ],
)
def test_verify(files, status, said, unsaid, tmp_path, capsys):
    given = {"1.in": "9 2", "2.in": "2 9", "solution.py": LARGER} | files
    assert main(["verify", str(lay_out(tmp_path, given)), "--lang", "es"]) == status
    out = capsys.readouterr().out
    assert (said in out, unsaid in out) == (True, False)
    assert contents(tmp_path).keys() == given.keys()


def test_verify_takes_a_lessons_piece_and_needs_a_solution(tmp_path, capsys):
    assert main(["verify", "cola:vecinos"]) == 0
    assert "<= tickets" not in capsys.readouterr().out
    assert main(["verify", str(lay_out(tmp_path, {"1.in": "1", "1.ans": "1"}))]) == 2
    assert "solution.py" in capsys.readouterr().err
