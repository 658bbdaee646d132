"""The hints, one a click, in the student copy. Nothing here scrolls to what it checks."""

from pathlib import Path

import pytest
from browser import both_sizes, button, press
from playwright.sync_api import expect

from aula import cartes, kendama
from helpers import lay_out
from lessons import data_of

SLIPS = Path(__file__).parents[1] / "slips"


def climb(notebook, output, text, name, rungs=("cause", "line", "steps")):
    notebook.assert_in_view(output, f"{name}-verdict")
    for rung in rungs:
        press(output, text(f"hints.{rung}"))
        expect(button(output, text(f"hints.{rung}"))).to_have_count(0)
        expect(button(output, text("hints.working"))).to_have_count(0)
        notebook.assert_in_view(output, f"{name}-{rung}")


@both_sizes
def test_the_hints_one_a_click(sit, problem, size):
    notebook = sit(problem, size)
    output = notebook.run("--final", f"%%judge {problem.name} --final\n{data_of(problem).WRONG}")
    climb(notebook, output, problem.text, f"hints-{problem.name}")
    output.locator("input[type=range]").fill("12")
    expect(output.locator(".aula-current")).to_be_in_viewport(ratio=0.9)
    notebook.assert_in_view(output, f"hints-{problem.name}-step")


@both_sizes
def test_a_teachers_own_problem(sit, size, tmp_path):
    notebook, text = sit(kendama.PROBLEM, size), kendama.PROBLEM.text
    program = "a, b = map(int, input().split())\nprint(a - b)"
    cases = {f"{n}.in": f"{n} 2" for n in range(5)} | {"solution.py": program.replace("-", "+")}
    output = notebook.run("--final", f'%%judge "{lay_out(tmp_path, cases)}"\n{program}')
    climb(notebook, output, text, "own-problem")


@both_sizes
def test_hints_for_an_exercise_and_for_cpp(sit, size):
    notebook, text = sit(kendama.PROBLEM, size), kendama.PROBLEM.text
    function = "def f(note):\n    k = 0\n    for x in note:\n        k += x >= 7\n    return k\n"
    output = notebook.run('"sub 6"', function + 'atelier.verifica("peste 7", f)')
    climb(notebook, output, text, "hints-exercise")
    program = "#include <fstream>\nint main() {\n    int n\n    return 0;\n}"
    output = notebook.run("--final", f"%%judge kendama --final\n{program}")
    expect(output).to_contain_text("%%judge kendama --cpp")
    output = notebook.run("--final", f"%%judge kendama --final --cpp\n{program}")
    expect(output.locator(".aula-current")).to_contain_text("4▶    int n")
    output.get_by_text(text("judge.detail")).filter(visible=True).click()
    notebook.assert_in_view(output, "hints-cpp")


@pytest.mark.parametrize(
    ("problem", "name", "slip", "rungs"),
    [
        (cartes.PROBLEM, "cartes:intercanvis", "tasks/cartes-intercanvis_never_swaps", ("cause", "line")),
        (cartes.PROBLEM, "cartes --final", "cartes/lines_in_wrong_order", ()),
        (kendama.PROBLEM, "kendama:maxim", "tasks/kendama-maxim_assigns_backwards", ("cause", "line")),
    ],
    ids=["no-swap", "line-order", "backwards"],
)
def test_a_cause_from_the_outputs(sit, problem, name, slip, rungs, request):
    notebook, source = sit(problem), (SLIPS / f"{slip}.py").read_text(encoding="utf-8")
    output = notebook.run(f"%%judge {name}", f"%%judge {name}\n{source}")
    for mark in output.locator("u").all():
        expect(mark).to_be_in_viewport()
    climb(notebook, output, problem.text, request.node.callspec.id, rungs)
