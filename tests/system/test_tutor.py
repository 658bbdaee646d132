"""Slips in a lesson's cells, on a real kernel that is started as JupyterLab starts it."""

import json
import re
import threading
from contextlib import ExitStack

import pytest
from kernel import opened

from aula import cola, kendama
from helpers import (
    cell,
    check,
    first_release,
    lay_out,
    stored_lesson,
    student_copy,
    text_of,
)
from lessons.cola import LOOPS

text = cola.PROBLEM.text


def handout(problem):
    return student_copy(stored_lesson(problem))


@pytest.fixture
def fresh(tmp_path):
    with ExitStack() as stack:
        yield lambda content: stack.enter_context(opened(content, tmp_path))


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """Only its first cell has been run."""
    with opened(handout(cola.PROBLEM), tmp_path_factory.mktemp("lesson")) as kernel:
        kernel.run("%load_ext")
        yield kernel


def test_a_skipped_first_cell_is_no_dead_end(fresh):
    kernel = fresh(handout(kendama.PROBLEM))
    assert kernel.run('"Matei are"') == ""
    assert "Matei are 15 note." in kernel.run("arata_fisierele")
    assert "Neevaluat" in kernel.run("--final")
    assert "Graficul notelor" in kernel.run("deseneaza_notele")
    assert "Ai vrut să scrii deseneaza_notele?" in kernel.run("deseneaza_notele", "deseneaza", "desenează")
    said = kernel.run("contor = 0  # pornește\nfor", "contor = 0", "contr = 0")
    assert "seamănă cu contr" in said
    assert "secțiunea" not in said


def test_the_first_cell_may_be_run_again(kernel):
    assert kernel.run("%load_ext") == "ℹ " + text("ui.every_time")  # the saved version
    assert kernel.type("%load_ext aula\nfrom aula.cola import run, taller") == ""


def test_another_notebook_is_left_alone(fresh):
    pasted = stored_lesson(cola.PROBLEM)["cells"][:1]
    kernel = fresh({"cells": pasted})
    said = kernel.type("pritn(1)")
    assert said.startswith("!---")
    assert "Traceback" in said
    assert "UsageError" in kernel.type("%%judge cola\nprint()")
    untouched = "import sys; 'matplotlib' in sys.modules, 'taller' in dir(), exit is sys.exit"
    assert kernel.type(untouched) == "(False, False, False)"


@pytest.mark.parametrize(
    ("source", "line", "key", "python"),
    [
        ("x = 1\nif x > 0\n    x = 2", "2▶if x > 0", "syntax.colon", "SyntaxError"),
        ("\n\nif True:\n    x = 1\n      x = 2", "5▶      x = 2", "syntax.extra_indent", "IndentationError"),
        ("x = 1\nprint(x", "2▶print(x", "syntax.bracket", "Error"),
        ("x = 1\nreturn x", "2▶return x", "syntax.return", "SyntaxError"),
        ("\nfor x in [0]:\n    1 / x", "3▶    1 / x", "crash.zero", "ZeroDivisionError"),
        ("x = 9**9999\nx // 0", "2▶x // 0", "crash.zero", "ZeroDivisionError"),
        ("print('<b>' + 1)", "1▶print('<b>' + 1)", "crash.needs_str", "TypeError"),
    ],
)
def test_an_error_is_explained_before_pythons_own_text(kernel, source, line, key, python):
    ours, theirs = kernel.type(source).split("\n!")
    assert text(key) in ours
    assert line in ours
    assert python in theirs


def test_a_missing_function_says_which_cell_to_run(kernel):
    said = kernel.run("def cuantos_colados")
    assert "«E. Con funciones» que empieza por def adelantados(tickets, i):" in said
    assert "4▶        total += adelantados(tickets, i)" in said
    assert "se parece a se_le_han_colao." in kernel.type("def se_le_han_colao(): pass\nse_le_han_colado()")
    assert "«" not in kernel.type("otro_nombre")


def test_a_notebook_from_the_first_release_is_sent_to_its_own_sections(fresh):
    kernel = fresh(first_release(cola.PROBLEM))
    assert "«2. Una sola persona» que empieza por def adelantados" in kernel.run("def cuantos_colados")
    assert "--final" in kernel.type(LOOPS, kernel.cell("--final")["id"])


def test_a_teachers_own_notebook_gets_help_and_its_solution_cell_gives_the_answers(fresh, tmp_path):
    lay_out(tmp_path, {"doble/1.in": "4", "doble/2.in": "7"})
    line, right = "%%judge doble --lang ro\n", "print(2 * int(input()))"
    kernel = fresh({"cells": [cell("%load_ext aula"), cell(line), cell(line + right, "solution")]})
    assert kendama.PROBLEM.text("syntax.colon") in kernel.type("if 1\n    pass")
    assert re.search("(?s)Răspuns greșit.*14", kernel.type(line + "print(int(input()) + 4)"))
    assert "✓ Corect." in kernel.type(line + right)


@pytest.mark.parametrize(
    ("helper", "sign", "verdict"),
    [
        ("def una(t, i): return t[i] > min(t[i:])", "✓", "accepted"),
        ("globals()['otra'] = lambda t, i: t[i] > min(t[i:])", "✗", "runtime-error"),  # only a kernel has it
    ],
)
def test_a_challenges_cell_and_its_mark_agree(kernel, helper, sign, verdict, tmp_path):
    name = re.search("una|otra", helper)[0]
    own = f"def f(t):\n    return sum({name}(t, i) for i in range(len(t)))\ntaller.comprueba('colados', f)"
    assert (kernel.type(helper), kernel.type(own)[0]) == ("", sign)
    book = handout(cola.PROBLEM)
    book["cells"] += [cell(helper), cell(own)]
    row = check("cola", lay_out(tmp_path, {"a.ipynb": json.dumps(book)}) / "a.ipynb")["a"]
    assert set(row["tasks"].values()) == {"not-judged", verdict}


def test_a_broken_name_has_a_way_back(kernel):
    assert kernel.type("max = max([1, 2])") == ""
    assert text("mishap.restored", name="max") in kernel.type("max([1, 2])")
    assert kernel.type("max([1, 2])") == "2"
    assert "que empieza por def adelantados" in kernel.type("adelantados = 2\nadelantados([1], 0)")
    assert "que empieza por %load_ext" in kernel.type("taller = 3\ntaller.dibuja([1])")
    kernel.run("%load_ext")


@pytest.mark.parametrize(
    "source",
    [
        LOOPS,
        *(
            f"{first}\n{LOOPS}"
            for first in (
                "Marta\n%%judge cola",
                "x = 1\n%%judge cola",
                "%judge cola",
                "%% judge",
                "%%Judge cola",
                "%%judge",
            )
        ),
    ],
    ids=lambda source: source[:12],
)
def test_the_judges_cell_says_what_its_first_line_must_be(kernel, source):
    expected = "✗ " + text("judge.first_line", line="%%judge cola --final")
    assert kernel.type(source, kernel.cell("--final")["id"]) == expected


def test_other_code_in_the_judges_cell_still_runs(kernel):
    said = kernel.type("print(6 * 7)", kernel.cell("--final")["id"])
    assert said.split("\n")[:2] == ["✗ " + text("judge.first_line", line="%%judge cola --final"), "42"]


def test_the_judges_line_in_a_new_cell(kernel):
    assert kernel.type("Marta\n%%judge cola\nprint()") == "✗ " + text("judge.usage", name="cola")
    assert kernel.type("%%jugde cola\nprint()").startswith("✗ " + text("mishap.magic", name="cola"))
    assert kernel.type('len("""\n%%judge\n""")') == "9"
    assert "4▶print(y)" in kernel.type("\n# yo\n%%judge cola\nprint(y)")


def test_exit_leaves_the_kernel_alive(kernel):
    assert kernel.type("x = 7\nexit()") == "!Línea 2: " + text("mishap.exit")
    assert text("mishap.exit") in kernel.type("def f(t):\n    quit()\ntaller.comprueba('colados', f)")
    assert kernel.type("x") == "7"


@pytest.mark.parametrize("first", ["x = 1", "%%judge cola"])
def test_the_stop_button_gets_one_sentence(kernel, first):
    threading.Timer(1, kernel.manager.interrupt_kernel).start()
    said = kernel.type(f"{first}\nimport time\nwhile True: time.sleep(0.1)").partition("!")[2]
    assert said.removeprefix("Línea 3: ") == text("mishap.interrupted")


def test_an_exercise_shows_what_the_failing_call_printed(kernel):
    said = kernel.type("def f(t):\n    print('veo', t)\n    return 2\ntaller.comprueba('colados', f)")
    assert re.findall(r"veo .*", said) == ["veo [7, 12, 13]"]


def test_a_solutions_output_is_labelled(kernel):
    solution = next(cell for cell in stored_lesson(cola.PROBLEM)["cells"] if "(haz clic" in text_of(cell))
    assert kernel.type(text_of(solution)).startswith("ℹ " + text("ui.solution"))


def test_a_panel_keeps_what_was_typed_unless_its_cell_changes(kernel):
    kernel.run("taller.explora")
    kernel.type("next(reversed(taller._tools.panels.values()))[1].box.value = '9 8'")
    assert "N = 2: 9 8" in kernel.run("taller.explora")
    assert "N = 5: 1 7" in kernel.run("taller.explora", "[2", "[1")
