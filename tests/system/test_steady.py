"""The judge and the search touch nothing else, say the same everywhere, and stop when told."""

import _thread
import threading
from contextlib import nullcontext
from pathlib import Path

import psutil
import pytest

from aula import registry
from aula.hints import search
from aula.hints.describing import judged
from aula.hints.explaining import explained
from aula.judge import process
from aula.judge.judging import judge
from aula.judge.languages import LANGUAGES, PYTHON
from aula.judge.task import Task
from aula.judge.task import Test as Case
from helpers import check, edited, lay_out
from lessons.cola import LOOPS
from lessons.kendama import COUNTERS

SLIPS = Path(__file__).parents[1] / "slips"
DOUBLE = Task("double", [Case(f"{n}\n", f"{2 * n}\n") for n in range(12)])
CPP = "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; %s std::cout << n + n + 1; }"
JAVA = """class A { public static void main(String[] a) throws Exception {
    int n = new java.util.Scanner(System.in).nextInt(); %s System.out.println(n + n + 1); } }"""


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "n = int(input())\nopen('NOTES', 'r')\nprint(n + n + 1, 'w'[:0])"),
        ("python", "import os\nn = int(input())\nif n < 0:\n    os.remove('NOTES')\nprint(n + n + 1)"),
        ("cpp", CPP % 'if (n < 0) remove("NOTES");'),
        ("java", JAVA % 'if (n < 0) new java.io.FileWriter("NOTES").close();'),
    ],
)
def test_no_edited_copy_touches_another_file(language, source, tmp_path):
    notes = lay_out(tmp_path, {"notes.txt": "mine"}) / "notes.txt"
    given = DOUBLE, source.replace("NOTES", str(notes)), LANGUAGES[language]
    assert explained(*given, judged(*given)).cause == "over"
    assert notes.read_text() == "mine"


def test_a_set_of_strings_gets_the_same_row_each_time(monkeypatch):
    rows = []
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        rows.append(check("cola", SLIPS / "cola/set_of_strings.py"))
    assert rows[0] == rows[1]


def test_a_program_that_clears_the_screen(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert check("cola", SLIPS / "cola/clears_the_screen.py")["clears_the_screen"]["score"] == 100


def test_what_a_rehearsal_would_not_see_is_run_for_real():
    source = "import os\nn = int(input())\nif n == 3:\n    os.write(1, b'7')\nprint(2 * n)"
    assert judge(DOUBLE, source, scored=True).score.passed == 11


def test_java_and_cpp_ignore_the_computers_language(monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Duser.language=es -Duser.country=ES")
    monkeypatch.setenv("LANGUAGE", "es")
    halves = Task("half", [Case("1.5\n", "0.75\n")])
    body = 'System.out.printf("%.2f", new java.util.Scanner(System.in).nextDouble() / 2);'
    java = f"class A {{ public static void main(String[] a) {{ {body} }} }}"
    assert judge(halves, java, LANGUAGES["java"]).status == "accepted"
    sees = Task("sees", [Case("", "None\n")])
    assert judge(sees, "import os\nprint(os.environ.get('LANGUAGE'))").status == "accepted"


def test_javas_static_variables_start_afresh_in_a_batch():
    source = JAVA.replace("class A {", "class A { static int runs;").replace("+ 1", "+ runs++") % ""
    assert judge(DOUBLE, source, LANGUAGES["java"], scored=True).score.passed == 12


@pytest.mark.parametrize(
    ("start", "status"),
    [
        ("import os\nfor name in os.listdir():\n    os.remove(name)\n", "accepted"),
        (
            "import os\nos.mkdir('d')\nfor k in range(9):\n    open(f'd/{k}', 'w').write('x' * 10**6)\n",
            "output-limit",
        ),
    ],
    ids=["empties it", "fills a subfolder"],
)
def test_a_program_and_its_own_folder(start, status):
    assert judge(Task("one", DOUBLE.tests[:1]), start + "print(2 * int(input()))").status == status


@pytest.mark.parametrize("how", ["SIGTERM", "the stop button"])
def test_the_search_stops_when_told(how, monkeypatch):
    """It is told while its first batch runs, in which every copy hangs for a while."""
    source = edited(LOOPS, "c > 0", "c > 1")
    given = registry.built_in("cola"), source, PYTHON
    verdict, started, execute = judged(*given), [], process.execute

    def hang(command, *rest):
        started.append(command)
        if len(started) == 1:
            threading.Timer(0.1, process.STOP.set if how == "SIGTERM" else _thread.interrupt_main).start()
        return execute(["sleep", "60"], *rest)

    monkeypatch.setattr("aula.judge.batch.execute", hang)
    with pytest.raises(KeyboardInterrupt), process.stoppable() if how == "SIGTERM" else nullcontext():
        explained(*given, verdict)
    assert (len(started), process.STOP.is_set()) == (1, False)
    assert "sleep" not in [each.name() for each in psutil.Process().children(recursive=True)]


def test_the_clock_also_covers_making_the_edits(monkeypatch):
    monkeypatch.setitem(search.SECONDS, "python", 0)
    monkeypatch.setattr(search, "Builder", None)
    given = registry.built_in("kendama"), edited(COUNTERS, "x < 6", "x < 5"), PYTHON
    verdict = explained(*given, judged(*given))
    assert (verdict.status, verdict.lines) == ("wrong-answer", ())
