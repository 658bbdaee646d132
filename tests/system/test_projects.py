"""A Moodle download with Java and C++ projects, and its pages in Chromium."""

import os
from pathlib import Path

import pytest
from browser import launched

from aula import cartes
from helpers import check, edited, lay_out, zipped
from lessons import data_of
from lessons.cartes import BUBBLE

MAIN = """\
package cat.escola;

import java.util.Scanner;
import static cat.eines.Utils.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[] a = new int[n];
        for (int i = 0; i < n; i++) a[i] = in.nextInt();
        ordena(a);
        boolean run = true;
        for (int i = 1; i < n; i++) if (a[i - 1] - a[i] != 1) run = false;
        for (int x : a) System.out.print(x + " ");
        System.out.println("\\nLa carta més gran és: " + a[0] + "\\nLa carta més petita és: " + a[n - 1]);
        System.out.println("La carta del mig és: " + a[n / 2]);
        System.out.println("Es tracta d'una escala: " + (run ? "SI" : "NO"));
    }
}
"""
UTILS = """\
package cat.eines;

public class Utils {
    public static void ordena(int[] a) {
        for (int k = 0; k < a.length; k++)
            for (int i = 0; i + 1 < a.length; i++)
                if (a[i] < a[i + 1]) { int t = a[i]; a[i] = a[i + 1]; a[i + 1] = t; }
    }
}
"""
MAIN_CPP = """\
#include <iostream>
#include "include\\Ordena.h"
using namespace std;
const int MOST = 200;
int main() {
    int n, a[MOST];
    cin >> n;
    for (int i = 0; i < n; i++) cin >> a[i];
    ordena(a, n);
    bool run = true;
    for (int i = 1; i < n; i++) if (a[i - 1] - a[i] != 1) run = false;
    for (int i = 0; i < n; i++) cout << a[i] << " ";
    cout << "\\nLa carta més gran és: " << a[0] << "\\nLa carta més petita és: " << a[n - 1];
    cout << "\\nLa carta del mig és: " << a[n / 2] << "\\nEs tracta d'una escala: " << (run ? "SI" : "NO");
}
"""
ORDENA = """\
#include "ordena.h"
const int MOST = 200;
void ordena(int a[], int n) {
    for (int k = 0; k < n; k++)
        for (int i = 0; i + 1 < n; i++)
            if (a[i] < a[i + 1]) { int t = a[i]; a[i] = a[i + 1]; a[i + 1] = t; }
}
"""


def java(*changes):
    return {
        "P/src/cat/escola/Main.java": MAIN,
        "P/src/cat/eines/Utils.java": edited(UTILS, *changes),
        "P/src/cat/escola/Hola.java": "class Hola { public static void main(String[] a) { broken } }",
        "P/out/production/Utils.java": UTILS,
        "P/nbproject/project.xml": "",
        "vell/Utils.java": "class Utils {}",
    }


def cpp(*changes):
    header = {"include/ordena.h": "#pragma once\nvoid ordena(int a[], int n);\n", "a.cbp": "", "old.cpp": "?"}
    return header | {"main.cpp": MAIN_CPP, "src/ordena.cpp": edited(ORDENA, *changes)}


STUDENTS = {  # their files; the verdict; what the reason says
    "Java": (java(), "accepted", "Main.java, Utils.java"),
    "Java zip": ({"p.zip": zipped(java())}, "accepted", "Main.java, Utils.java"),
    "Java text": (
        {
            "a.txt": edited(MAIN, "import static cat.eines.Utils.*;", "", "ordena(a)", "Utils.ordena(a)")
            + UTILS.partition("public ")[2]
        },
        "accepted",
        "",
    ),
    "Java wrong": (java("a[i] < a", "a[i] > a"), "wrong-answer", "línia 7 de «Utils.java»"),
    "Java crash": (java("i + 1 < a", "i < a"), "runtime-error", "Línia 7 (Utils.java)"),
    "Java typo": (java("= t;", "= t"), "compile-error", "Línia 7 (Utils.java)"),
    "Java library": (
        java("{\n        for", "{ java.util.Arrays.sort(a);\n for"),
        "forbidden",
        "Línia 4 (Utils.java)",
    ),
    "Cpp": (cpp(), "accepted", "main.cpp, ordena.h, ordena.cpp"),
    "Cpp included": (
        {"main.cpp": edited(MAIN_CPP, "include\\Ordena.h", "o.cpp"), "o.cpp": ORDENA.split("\n", 2)[2]},
        "accepted",
        "main.cpp, o.cpp",
    ),
    "Cpp wrong": (cpp("k = 0; k < n", "k = 2; k < n"), "wrong-answer", "línia 4 de «ordena.cpp»"),
    "Cpp typo": (cpp("= t;", "= tt;"), "compile-error", "Línia 6 (ordena.cpp)"),
    "Núria Puig": ({"a.py": data_of(cartes.PROBLEM).LISTED["range-only"][0]}, "wrong-answer", ""),
    "Àlex Serra": ({"a.py": edited(BUBBLE, "més petita", "mes petita")}, "wrong-answer", "tots els punts"),
    "<b>Pau": ({"a.py": "print('</pre><script>document.title=1</script>' * 20)"}, "wrong-answer", ""),
    "Roc": ({"treball.pdf": ""}, "not-judged", "treball.pdf"),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    files = {
        f"{student}_{number}_assignsubmission_file/{name}": content
        for number, (student, (own, _, _)) in enumerate(STUDENTS.items())
        for name, content in own.items()
    }
    files |= {f"Drive Cpp - {Path(name).name}": content for name, content in cpp().items()}
    lay_out(folder, {"hand-in.zip": zipped(files)})
    return check("cartes", folder / "hand-in.zip", "--feedback", folder / "pages"), folder / "pages"


@pytest.mark.parametrize("student", STUDENTS)
def test_a_project_is_compiled_whole(marked, student):
    row, (_, verdict, said) = marked[0][student], STUDENTS[student]
    assert (row["verdict"], said in (row["reason"] or "")) == (verdict, True), row["reason"]


def test_files_that_drive_renamed_still_find_each_other(marked):
    assert marked[0]["Drive Cpp"]["verdict"] == "accepted"


@pytest.mark.parametrize("width", [1024, 680])  # the second is A4's, within its margins
def test_the_pages_fit_and_fetch_nothing(marked, width):
    with launched() as browser:
        page, requests = browser.new_page(viewport={"width": width, "height": 650}), []
        page.on("request", lambda request: requests.append(request.url))
        paths = sorted(marked[1].glob("*.html"))
        for path in paths:
            page.goto(path.as_uri())
            assert page.title().endswith("Escala de cartes")
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
            if folder := os.environ.get("AULA_SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"{width}-page-{path.stem}.png", full_page=True)
        assert len(requests) == len(paths) == len(STUDENTS) + 3  # Drive's student, the index and all
        page.goto((marked[1] / "index.html").as_uri())
        page.get_by_role("link", name="Java wrong").first.click()
        assert "a[i] > a[i + 1]" in page.locator(".aula-current").inner_text()
