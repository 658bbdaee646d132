"""`aula check` on real Java and C++ programs."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from aula import registry
from aula.hints.describing import judged
from aula.judge.languages import LANGUAGES
from aula.registry import PROBLEMS
from helpers import aula, check, edited, lay_out

CARTES = """\
package institut.cartes;

import java.util.*;

class Utils {
    static void sort(int[] a) { // not Arrays.sort(a)
        for (int k = 0; k < a.length; k++)
            for (int i = 0; i + 1 < a.length; i++)
                if (a[i] < a[i + 1]) { int t = a[i]; a[i] = a[i + 1]; a[i + 1] = t; }
    }
}

public class EscalaDeLaMà {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[] a = new int[n];
        for (int i = 0; i < n; i++) a[i] = in.nextInt();
        Utils.sort(a);
        boolean run = true;
        for (int i = 1; i < n; i++) if (a[i - 1] - a[i] != 1) run = false;
        for (int x : a) System.out.print(x + " ");
        System.out.println();
        System.out.println("La carta més gran és: " + a[0]);
        System.out.println("La carta més petita és: " + a[n - 1]);
        System.out.println("La carta del mig és: " + a[n / 2]);
        System.out.println("Es tracta d'una escala: " + (run ? "SI" : "NO"));
    }
}
"""
KENDAMA = """\
#include <fstream>
#include <vector>
using namespace std;
ifstream fin("kendama.in");
ofstream fout("kendama.out");
int n, x, peste, sub, mici, maxim, f[11];
int main() {
    fin >> n;
    while (n--) { fin >> x; f[x]++; peste += x > 7; sub += x < 7; mici += x < 6; maxim = max(maxim, x); }
    bool da = peste > sub || (peste == sub && (f[10] > f[9] || mici == 0));
    fout << (da ? maxim : mici);
}
"""
SORT = "Utils.sort(a);"
CLASSES = {
    "cartes": {
        "utf8.java": (CARTES.encode("utf-8-sig"), "accepted", None),
        "windows 1252.java": (CARTES.replace("\n", "\r\n").encode("cp1252"), "accepted", None),
        "gap.java": (edited(CARTES, "!= 1", "> 1"), "wrong-answer", "gap-at-most-one"),
        "library.java": (edited(CARTES, SORT, "Arrays.sort(a);"), "forbidden", None),
        "typo.java": (edited(CARTES, SORT, "Utils.sort(a)"), "compile-error", None),
        "crash.java": (edited(CARTES, "a[n - 1]", "a[n]"), "runtime-error", None),
        "endless.java": (edited(CARTES, SORT, "while (n > 0) {}"), "time-limit", None),
        "hog.java": (edited(CARTES, "new int[n]", "new int[1 << 30]"), "memory-limit", None),
        "library.cpp": (
            "#include <algorithm>\nint a[9];\nint main() { std::sort(a, a + 9); }",
            "forbidden",
            None,
        ),
    },
    "kendama": {
        "right.cpp": (KENDAMA, "accepted", None),
        "tie.cpp": (edited(KENDAMA, "peste > sub", "peste >= sub"), "wrong-answer", "tie-wins"),
        "typo.cpp": (edited(KENDAMA, "fin >> n;", "fin >> m;"), "compile-error", None),
        "crash.cpp": (edited(KENDAMA, "fin >> n;", "vector<int>().at(1);"), "runtime-error", None),
        "flood.cpp": (edited(KENDAMA, "fin >> n;", "for (;;) fout << n;"), "output-limit", None),
        "hog.cpp": (
            edited(KENDAMA, "fin >> n;", "for (vector<int> v;;) v.push_back(1);"),
            "memory-limit",
            None,
        ),
        "keyboard.cpp": ("#include <iostream>\nint main() { int n; std::cin >> n; }", "wrong-answer", None),
    },
}
REASONS = {"typo.java": "19:", "crash.java": "25:", "typo.cpp": "8:", "keyboard.cpp": "kendama.in"}


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_in_java_and_cpp(name, tmp_path, monkeypatch, no_search):
    files = CLASSES[name]
    monkeypatch.chdir(lay_out(tmp_path / "grupa ș", {file: each[0] for file, each in files.items()}))
    monkeypatch.setattr(tempfile, "tempdir", str(Path.cwd()))
    java = LANGUAGES["java"]  # the endless program reaches this limit eight times
    monkeypatch.setattr(java, "limits", replace(java.limits, seconds=1))
    rows = {row["file"]: row for row in check(name, *files).values()}
    assert {file: (row["verdict"], row["mistake"]) for file, row in rows.items()} == {
        file: expected[1:] for file, expected in files.items()
    }
    assert all(REASONS[file] in rows[file]["reason"] for file in REASONS.keys() & rows.keys())


SLIPS = Path(__file__).parents[1] / "slips"
BY_VALUE = edited(KENDAMA, "int main() {", "void urca(int m) { if (x > m) m = x; }\nint main() {")


@pytest.mark.parametrize(
    ("file", "source", "verdict", "lines", "words"),
    [
        ("cola/StraySemicolon.java", None, "wrong-answer", [12], "Un ; termina"),
        ("cola/TwoScanners.java", None, "runtime-error", [5], "un solo Scanner"),
        ("cola/online_judge.cpp", None, "accepted", [], ""),
        (
            "kendama/copy.cpp",
            edited(BY_VALUE, "maxim = max(maxim, x)", "urca(maxim)"),
            "wrong-answer",
            [7],
            "locală",
        ),
        (
            "kendama/unset.cpp",
            edited(KENDAMA, "fin >> n;", "int mici;\n    fin >> n;"),
            "wrong-answer",
            [8],
            "",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "/" in value[:8] else "",
)
def test_the_faulty_line(file, source, verdict, lines, words, tmp_path):
    problem, name = file.split("/")
    (tmp_path / name).write_bytes(source.encode() if source else (SLIPS / file).read_bytes())
    (row,) = json.loads(aula("check", problem, name, "--json", cwd=tmp_path).stdout)
    assert (row["verdict"], sorted(row["lines"])) == (verdict, lines)
    assert words in (row["reason"] or "")


@pytest.mark.parametrize(
    ("file", "line", "words"),
    [("cola/huge_array.cpp", 2, "demasiado grande"), ("kendama/helper_no_return.cpp", 6, "citire")],
)
def test_cpp_that_may_stop_in_any_way_is_explained_with_no_search(file, line, words):
    problem, source = PROBLEMS[file.partition("/")[0]], (SLIPS / file).read_text(encoding="utf-8")
    verdict = judged(registry.task(problem), source, LANGUAGES["cpp"])
    assert (verdict.line, words in verdict.notes[0].plain(problem.text)) == (line, True)


def test_two_faults_in_a_notebooks_java_cell(tmp_path):
    source = "%%judge cartes --java --final\n" + edited(
        CARTES, "!= 1", "== 1", "i + 1 < a.length", "i + 2 < a.length"
    )
    (tmp_path / "a.ipynb").write_text(
        json.dumps({"cells": [{"cell_type": "code", "metadata": {}, "source": source}]})
    )
    (row,) = json.loads(aula("check", "cartes", "a.ipynb", "--json", cwd=tmp_path).stdout)
    assert (row["part"], sorted(row["lines"])) in [(part, [9, 22]) for part in ("order", "run")]


SUM = {
    "solution.cpp": "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }",
    "Solution.java": "public class Suma { public static void main(String[] x) {\n"
    "var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }",
}


@pytest.mark.parametrize("name", SUM)
def test_a_compiled_solution_gives_the_answers(name, tmp_path, no_search):
    folder = lay_out(tmp_path / "suma", {name: SUM[name], "1.in": "2 3", "2.in": "10 -4"})
    program = "a, b = map(int, input().split())\nprint(a + abs(b))"
    row = check(folder, lay_out(tmp_path, {"a.py": program}) / "a.py")["a"]
    assert (row["passed"], row["expected"].strip(), row["got"]) == (1, "6", "14\n")
    done = aula("check", folder, tmp_path / "a.py", "--lang", "es", env={"PATH": str(tmp_path)})
    said = done.stderr.decode()
    assert (done.returncode, said.count("\n"), name in said, "compilador" in said) == (2, 1, True, True)
