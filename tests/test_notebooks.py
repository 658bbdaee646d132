"""What nbval cannot see: how the notebooks are stored, and how they behave in a student's hands."""

import importlib
import json
import os
import re

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from aula.cli import main
from aula.core.cases import HOME, NOTEBOOKS
from aula.core.outputs import WIDGET_MIME
from helpers import lay_out, stored_lesson, student_copy, tagged, text_of
from lessons import data_of
from lessons.cola import LOOPS


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()
    shell.run_cell("%load_ext aula\nfrom aula.cola import taller")

    def run_cell(source):
        with capture_output() as captured:
            shell.run_cell(source)
        return captured.stdout + "".join(str(output.data.get("text/html", "")) for output in captured.outputs)

    yield run_cell
    InteractiveShell.clear_instance()


def test_stored_outputs_need_no_kernel_and_are_all_compared(problem):
    stored = stored_lesson(problem)
    nbformat.validate(nbformat.reads(json.dumps(stored), as_version=4))
    code = [cell for cell in stored["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    assert not re.search(
        f"nbval|{re.escape(WIDGET_MIME)}", json.dumps(stored["metadata"]) + json.dumps(code).lower()
    )
    pictures = [
        output for cell in code for output in cell["outputs"] if "image/png" in output.get("data", {})
    ]
    assert pictures
    assert all(output["metadata"]["image/png"]["alt"] for output in pictures)


def test_every_exercise_has_a_folded_solution(problem):
    cells = stored_lesson(problem)["cells"]
    exercises = [i for i, cell in enumerate(cells) if tagged(cell, "exercise")]
    assert [i + 1 for i in exercises] == [i for i, cell in enumerate(cells) if tagged(cell, "solution")]
    for i in exercises:
        solution = text_of(cells[i + 1])
        if cells[i + 1]["cell_type"] == "markdown":  # it would need a compiler
            assert solution.startswith("<details>")
            continue
        assert cells[i + 1]["metadata"]["jupyter"] == {"source_hidden": True, "outputs_hidden": True}
        assert solution.startswith("# ")
        assert "✗" not in json.dumps(cells[i + 1]["outputs"], ensure_ascii=False)
        for name in re.findall(r"^def (\w+)", text_of(cells[i]), re.MULTILINE):
            assert f"def {name}(" not in solution


def test_the_student_copy_has_pictures_and_no_results(problem):
    cells = [cell for cell in student_copy(stored_lesson(problem))["cells"] if cell["cell_type"] == "code"]
    assert not re.search("_solucio|_rezolvat|source_hidden", json.dumps(cells))
    assert not any(cell["execution_count"] for cell in cells)
    assert not any(cell["outputs"] for cell in cells if tagged(cell, "exercise"))
    kinds = [
        "picture" if "image/png" in output.get("data", {}) else output.get("data", {}).get("text/plain")
        for cell in cells
        for output in cell["outputs"]
    ]
    assert "picture" in kinds
    assert all(kind == "picture" or "".join(kind or "") == problem.text("ui.run_me") for kind in kinds)


def test_the_judge_in_a_cell(run):
    assert "Aceptado" in run(f"# Grupo B\n\n%%judge cola --final  # mi entrega\n{LOOPS}")
    assert "Sin evaluar" in run("%%judge cola\n# nada")
    assert "%%judge cola</code>" in run("%%judge kola\nprint()")
    assert "%%judge cola</code>" in run("%%judge cola --java --cpp\nprint()")
    assert "%%judge cola --cpp" in run("%%judge cola\n#include <iostream>\nint main() {}")
    assert "%%judge cola --java" in run("%%judge cola\npublic class A {\n}")
    said = run("%%judge cola\nx = 1\nprint('<b>', y)")
    assert "Línea 3" in said
    assert "print(&#x27;&lt;b&gt;&#x27;, y)" in said
    assert "&lt;</u>b&gt;$x$" in run("%%judge cola\nprint('<b>$x$')")


def test_a_subtask_a_gap_and_a_lessons_folder_in_a_cell(run):
    assert "8 7 4 9 3" in run("%%judge cola:primera\nprint(0)")
    assert "%%judge cola</code>" in run("%%judge cola:primra\nprint(0)")
    assert "%%judge cola</code>" in run("%%judge cola --puzzle --java\nprint(0)")
    assert re.search("hueco.*Línea 3", run("%%judge cola\nx = 1\nif ____:\n    print(x)"))
    assert "hueco" not in run("%%judge cola\nprint('____')  # ____")
    assert "Respuesta incorrecta" in run("%%judge data/paciencia\nprint(0)")


def test_a_folder_in_a_cell(run, tmp_path, monkeypatch):
    lay_out(tmp_path, {"mis casos/1.in": "2 3", "mis casos/1.ans": "5", "roto/1.in": ""})
    monkeypatch.chdir(tmp_path / "roto")  # as the kendama lesson does
    assert "Aceptado" in run('%%judge "mis casos" --final\nprint(sum(map(int, input().split())))')
    assert re.search("Răspuns greșit.*>6</u>", run('%%judge "mis casos" --lang ro\nprint(6)'))
    assert f"«roto{os.sep}1.in»" in run("%%judge roto\nprint()")
    assert "la carpeta «resta»" in run("%%judge resta\nprint()")


@pytest.mark.parametrize(
    "call", ["dibuja([1, 'x'])", "explora('1 2')", "pregunta('x')", "rompe(9)", "comprueba('colados', 3)"]
)
def test_a_wrong_argument_gets_a_sentence_and_no_traceback(run, call):
    assert len(run(f"taller.{call}").strip().splitlines()) == 1


def test_the_toolboxes_are_documented(problem):
    reference = (HOME / "docs" / "reference.md").read_text(encoding="utf-8")
    toolbox = importlib.import_module(f"aula.{problem.name}.{data_of(problem).TOOLBOX}")
    assert len(toolbox.__all__) > len(problem.text.section("toolbox"))
    assert all(callable(getattr(toolbox, name)) and f"`{name}" in reference for name in toolbox.__all__)


def test_an_exported_lesson_is_a_clean_page(problem, tmp_path):
    page = tmp_path / "lliçó.html"
    assert main(["export", str(NOTEBOOKS / problem.notebook), "-o", str(page)]) == 0
    html = page.read_text(encoding="utf-8")
    body = html.partition("<body")[2]
    pictures = re.findall("<img [^>]*>", body)
    assert pictures
    assert all(
        re.search(r'alt="[^"]{15}', picture) and "No description" not in picture for picture in pictures
    )
    assert f'<html lang="{problem.language}"' in html
    assert problem.text.html("quiz.predict") in body
    assert not re.search(r"<script|\$|&lt;(div|b|details|td)|_solucio|_rezolvat|▶</b>", body)
    assert "<script" not in html


@pytest.mark.parametrize("content", [None, "", "[]", '{"cells": []}'])
def test_only_a_notebook_is_exported(tmp_path, content, capsys):
    if content is not None:
        (tmp_path / "a.ipynb").write_text(content)
    status = main(["export", str(tmp_path / "a.ipynb"), "-o", str(tmp_path / "a.html")])
    assert (status, capsys.readouterr().err.count("\n"), (tmp_path / "a.html").exists()) == (2, 1, False)
