"""Programs that crash, cheat or run away."""

import copy
import os
import re
import runpy
import sys
from types import SimpleNamespace

import psutil
import pytest

from aula import cartes, cola, kendama, registry
from aula.hints import tracer
from aula.hints.describing import judged
from aula.judge import forbidden, process
from aula.judge.languages import PYTHON
from aula.judge.languages.java import java_names
from aula.judge.process import Limits, execute
from aula.judge.running import build
from aula.judge.verdict import Refused
from helpers import edited
from lessons.cartes import BUBBLE
from lessons.cola import LOOPS
from lessons.kendama import COUNTERS


def verdict_of(source, module=cartes):
    """On the three smallest cases, which is all that these programs need."""
    task = copy.copy(registry.task(module.PROBLEM))
    task.tests = task.tests[:3]
    return judged(task, source)


@pytest.fixture
def short_limit(monkeypatch):
    monkeypatch.setattr(PYTHON, "limits", Limits(seconds=0.5))


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("if True\n    pass", "syntax.colon"),
        ("  y = 2", "syntax.extra_indent"),
        ("print('d'una')", "syntax.apostrophe"),
        ("print((1)", "syntax.bracket"),
        ("if x = 1: pass", "syntax.equals"),
        ("print 'a'", "syntax.print"),
        ("print(“a”)", "syntax.character"),
        ("return 1", "syntax.return"),
        ("x = = 1", "syntax.other"),
        ("pritn(x)", "crash.misspelt"),
        ("max = 3; max([1])", "crash.shadowed"),
        ("print(ma)", "crash.name"),
        ("x = true", "crash.capital"),
        ("[] < 6", "crash.int_of_list"),
        ("len([].reverse())", "crash.none"),
        ("[][0]", "crash.index"),
        ("1 // 0", "crash.zero"),
        ("print(input(), input(), input())", "crash.eof"),
        ("int('1 2')", "crash.int_line"),
        ("int([])", "crash.int_of_list"),
        ("'1' + 1", "crash.needs_str"),
        ("[1][1 / 2]", "crash.float_index"),
        ("a, b = [1]", "crash.unpack"),
        ("open('cartes.in')", "crash.file"),
        ("import matplotlib", "crash.module"),
        ("[].afegeix(1)", "crash.attribute"),
        ("(f := lambda: f())()", "crash.recursion"),
        ("import json; json.loads('')", "crash.other"),
    ],
)
def test_errors_point_at_the_students_line(source, key):
    verdict = verdict_of("x = 1\n" + source)
    kind = "compile-error" if key.startswith("syntax") else "runtime-error"
    assert (verdict.status, verdict.line, verdict.notes[0].key) == (kind, 2, key)
    assert "{" not in verdict.notes[0].plain(cartes.PROBLEM.text)


def test_a_half_written_program_is_told_what_is_missing():
    assert [note.key for note in verdict_of(BUBBLE.partition('print("La')[0]).notes] == ["parts.incomplete"]


def test_a_prompt_is_accepted_with_a_note():
    verdict = verdict_of(edited(LOOPS, "int(input())", "int(input('¿Cuántas, de 1 a 9? '))"), cola)
    assert (verdict.status, verdict.notes[-1].key) == ("accepted", "judge.prompt")


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("n = int(input())", "judge.uses_stdin"),
        ("import sys; print(len(sys.stdin.read()))", "judge.uses_stdin"),
        (edited(COUNTERS, "g.write", "print"), "judge.uses_stdout"),
        (edited(COUNTERS, "kendama.out", "kendama.txt"), "judge.no_file"),
        (edited(COUNTERS, "def write", "def scrie", "\nwrite()", "\nscrie"), "judge.not_called"),
        (edited(COUNTERS, "def write", "def scrie", "\nwrite()", "\nprint(n)"), "judge.not_called"),
        (edited(COUNTERS, "g.write", "print") + "input()", "judge.uses_stdout"),
        (edited(COUNTERS, "str(best if toy else low)", "low"), "crash.write"),
    ],
    ids=lambda value: value[:20],
)
def test_kendama_explains_its_files(source, key):
    assert [note.key for note in verdict_of(source, kendama).notes] == key.split()


@pytest.mark.parametrize(
    "line",
    [
        "a = sorted([])",
        "[].sort()",
        "list.sort([])",
        "order = sorted",
        "sorted = sorted([])",
        "import heapq",
        "from heapq import nlargest",
        "import numpy as np",
        "from builtins import sorted as order",
        "import bisect; bisect.insort([], 1)",
        "def sort(a): a.sort()",
        "__import__('heapq')",
    ],
)
def test_library_sorts_are_forbidden_in_cartes(line):
    verdict = verdict_of(f"\n{line}\n{BUBBLE}")
    assert (verdict.status, verdict.line) == ("forbidden", 2)


@pytest.mark.parametrize(
    "line", ["# sorted(a)", "'a.sort()'", "def sorted(a): pass\nsorted(1)", "sorted = True"]
)
def test_a_mention_of_sorting_is_fine(line):
    assert verdict_of(f"{line}\n{BUBBLE}").status == "accepted"


@pytest.mark.parametrize("line", ["import aula", "from aula.cola import run", "__import__('aula.cli')"])
def test_importing_aula_is_forbidden(problem, line):
    assert judged(registry.task(problem), line).status == "forbidden"


@pytest.mark.parametrize(
    ("language", "source", "allowed"),
    [
        ("java", "class A { void f() { Arrays.sort(a); } }", False),
        ("java", "class A { void sort(int[] a) { java.util.Collections . sort(b); } }", False),
        ("java", "class A { void f() { list.sort(null); } }", False),
        ("java", "class A { void f() { s.stream().sorted(); } }", False),
        ("java", 'class A { /* Arrays.sort(a) */ String s = "Arrays.sort(a)"; }', True),
        ("java", "class A { static void sort(int[] a) throws E { } void f() { A.sort(a); } }", True),
        ("cpp", "int main() { std::sort(a, a + n); }", False),
        ("cpp", "using namespace std; int main() { sort(a, a + n); }", False),
        ("cpp", "void sort(V &v) { sort(v.begin(), v.end()); }", False),
        ("cpp", "int main() { qsort(a, n, 4, cmp); }", False),
        ("cpp", "void sort(int a[], int n) { } // std::sort\nint main() { sort(a, n); }", True),
    ],
)
def test_library_sorts_in_java_and_cpp(language, source, allowed):
    if allowed:
        assert forbidden.check_compiled(source, language) is None
    else:
        with pytest.raises(Refused, match="forbidden"):
            forbidden.check_compiled(source, language)


@pytest.mark.parametrize(
    ("source", "names"),
    [
        (
            "// public class Old\npublic final class Cua { public static void main(String[] a) {} }",
            ("Cua", "Cua"),
        ),
        (
            "package a.b; class Card {} class Mà { static class X {} static void main(String[] a) {} }",
            ("Main", "a.b.Mà"),
        ),
        ("public class A { public static class B { public static void main(String[] a) {} } }", ("A", "A$B")),
    ],
)
def test_java_names(source, names):
    assert java_names(source) == names


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("while True: pass", "time-limit"),
        ("while True: print('x' * 100)", "output-limit"),
        ("f = open('x', 'w')\nwhile True: f.write('x' * 100)", "output-limit"),
        ("a = []\nwhile True: a.append('x' * 100_000 + str(len(a)))", "memory-limit"),
        ("a = [0] * 10**12", "memory-limit"),
        ("# only a comment", "not-judged"),
        ("raise SystemExit(3)", "runtime-error"),
    ],
)
def test_accidents_are_stopped(short_limit, source, verdict):
    assert verdict_of(source).status == verdict


def test_a_program_that_only_waits_is_stopped(short_limit, fast_clock):
    assert verdict_of("import time; time.sleep(600)").status == "time-limit"


def test_processor_time_is_limited_before_the_clock_is(short_limit):
    busy = "import time\nwhile time.process_time() < 0.9: pass\n"
    assert verdict_of(busy + BUBBLE).status == "time-limit"


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux has the hard caps")
def test_hard_caps_hold_from_the_start(tmp_path):
    limits = Limits(seconds=2, output=1024, address_space=2**30)
    said = execute(["cat", "/proc/self/limits"], tmp_path, b"", limits).stdout.decode()
    caps = dict(re.findall(r"Max (cpu time|file size) +(\w+)", said))
    assert caps == {"cpu time": "6", "file size": "8192"}
    said = execute(["grep", "address", "/proc/self/limits"], tmp_path, b"", limits).stdout
    assert said.split()[3] == b"1073741824"


def test_a_slow_program_is_not_called_endless(short_limit):
    slow = edited(COUNTERS, "    x = int(word)\n", "    x = int(word)\n    for _ in range(n * 9): pass\n")
    verdict = judged(registry.task(kendama.PROBLEM), slow)
    assert (verdict.status, [note.key for note in verdict.notes]) == ("time-limit", ["judge.slow"])


@pytest.mark.parametrize(
    "source",
    [
        "import os\nprint = lambda *a: os.write(1, (' '.join(map(str, a)) + '\\n').encode())\n" + LOOPS,
        "import builtins\nassert not hasattr(builtins, 'seen')\nbuiltins.seen = 1\n" + LOOPS,
        "for _ in range(9999): pass\n" + LOOPS,
        LOOPS + "import os, sys\nsys.stdout.flush()\nos._exit(0)",
    ],
    ids=["own output", "shared state", "many lines", "own exit"],
)
def test_a_right_program_that_a_batch_cannot_run_is_accepted(source):
    assert verdict_of(source, cola).status == "accepted"


@pytest.mark.parametrize("ending", ["while True: pass", "pass"])
def test_no_process_outlives_the_program(short_limit, tmp_path, ending):
    record = tmp_path / "pids"
    verdict_of(
        "import subprocess, sys\n"
        "command = [sys.executable, '-c', 'import time; time.sleep(60)']\n"
        "child = subprocess.Popen(command, start_new_session=True)\n"
        f"print(child.pid, file=open({str(record)!r}, 'a'))\n{ending}"
    )
    pids = [int(pid) for pid in record.read_text().split()]
    children = [psutil.Process(pid) for pid in pids if psutil.pid_exists(pid)]
    assert pids
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, timeout=1)[1])


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: a += a",
        "while True: print('x' * 999)",
        "x = 9\n    while True: x *= x",
        "return [0 for _ in iter(int, 1)]",
        "while True:\n        try:\n            while True: pass\n        except: pass",
    ],
)
def test_a_runaway_function_is_cut_off(body):
    names = {}
    exec(f"def f(a):\n    {body}", names)
    assert isinstance(tracer.trace(names["f"], [[1, 2]]).error, tracer.RanTooLong)


def test_a_busy_computer_fails_no_right_program(tmp_path, fast_clock):
    busy = "import time\nwhile time.process_time() < 0.7: pass"
    assert execute([sys.executable, "-c", busy], tmp_path, b"", Limits(seconds=1)).exceeded is None


def test_one_slow_start_fails_no_right_program(short_limit, fast_clock, tmp_path):
    seen = repr(str(tmp_path / "seen"))
    slow = f"import os, time\nif not os.path.exists({seen}):\n    os.mkdir({seen})\n    time.sleep(99)\n"
    task = registry.task(cola.PROBLEM)
    with build(task, slow + LOOPS, PYTHON) as program:
        assert program.run(task.tests[0]).passed


def test_macos_refusing_to_show_an_environment_stops_nothing(tmp_path, monkeypatch):
    asked = []

    def refuse(self):
        asked.append(self)
        raise SystemError

    pids = iter([[], [os.getpid()]])  # as if this process had started meanwhile
    monkeypatch.setattr(psutil, "pids", lambda: next(pids))
    monkeypatch.setattr(psutil.Process, "environ", refuse)
    assert (execute([sys.executable, "-c", "pass"], tmp_path, b"", Limits()).code, len(asked)) == (0, 1)


def test_windows_is_told_to_open_no_dialog_for_a_crash(monkeypatch):
    modes = []
    stand_in = SimpleNamespace(SetErrorMode=modes.append, SEM_FAILCRITICALERRORS=1, SEM_NOGPFAULTERRORBOX=2)
    monkeypatch.setitem(sys.modules, "msvcrt", stand_in)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        runpy.run_path(process.__file__)
    assert modes == [3]
