"""What nbval cannot see: how the notebooks are stored, and how they behave in a student's hands."""

import importlib
import json
import os
import re
import subprocess
import sys

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from aula.classroom.handout import for_students
from aula.core import notebook
from aula.core.cases import HOME, NOTEBOOKS
from aula.core.outputs import WIDGET_MIME
from helpers import ASCII, aula, lay_out
from programs import LOOPS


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
    stored = notebook.load(problem)
    nbformat.validate(nbformat.reads(json.dumps(stored), as_version=4))
    code = [cell for cell in stored["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    assert not re.search(
        f"nbval|{re.escape(WIDGET_MIME)}", json.dumps(stored["metadata"]) + json.dumps(code).lower()
    )
    pictures = [
        output for cell in code for output in cell["outputs"] if "image/png" in output.get("data", {})
    ]
    assert len(pictures) >= 10
    assert all(output["metadata"]["image/png"]["alt"] for output in pictures)


def test_every_exercise_has_a_folded_solution(problem):
    cells = notebook.load(problem)["cells"]
    exercises = [i for i, cell in enumerate(cells) if notebook.tagged(cell, "exercise")]
    assert [i + 1 for i in exercises] == [
        i for i, cell in enumerate(cells) if notebook.tagged(cell, "solution")
    ]
    for i in exercises:
        solution = notebook.source(cells[i + 1])
        if cells[i + 1]["cell_type"] == "markdown":  # it would need a compiler
            assert solution.startswith("<details>")
            continue
        assert cells[i + 1]["metadata"]["jupyter"] == {"source_hidden": True, "outputs_hidden": True}
        assert solution.startswith("# ")
        assert "✗" not in json.dumps(cells[i + 1]["outputs"], ensure_ascii=False)
        for name in re.findall(r"^def (\w+)", notebook.source(cells[i]), re.MULTILINE):
            assert f"def {name}(" not in solution


def test_the_student_copy_has_pictures_and_no_results(problem):
    cells = [cell for cell in for_students(notebook.load(problem))[0]["cells"] if cell["cell_type"] == "code"]
    assert not re.search("_solucio|_rezolvat|source_hidden", json.dumps(cells))
    assert not any(cell["execution_count"] for cell in cells)
    assert not any(cell["outputs"] for cell in cells if notebook.tagged(cell, "exercise"))
    kinds = [
        "picture" if "image/png" in output.get("data", {}) else output.get("data", {}).get("text/plain")
        for cell in cells
        for output in cell["outputs"]
    ]
    assert kinds.count("picture") >= 10
    assert all(kind == "picture" or "".join(kind or "") == problem.text("ui.run_me") for kind in kinds)


def test_the_student_copy_passes_nbval_in_an_awkward_place_with_no_compiler(tmp_path):
    folder = tmp_path / "Clasa a V-a, lliçó ñ"
    assert aula("lab", folder, "--student", "--no-launch").returncode == 0
    (folder / "kendama.in").write_text("mine")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "-p", "no:cacheprovider"]
    done = subprocess.run(command, cwd=folder, env=ASCII | {"PATH": str(tmp_path)}, capture_output=True)
    assert (done.returncode, done.stdout.count(b".ipynb .")) == (0, 3), done.stdout.decode()
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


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


@pytest.mark.parametrize("module", ["cartes.taller", "kendama.atelier", "cola.taller"])
def test_the_toolboxes_are_documented(module):
    reference = (HOME / "docs" / "reference.md").read_text(encoding="utf-8")
    toolbox = importlib.import_module(f"aula.{module}")
    assert all(callable(getattr(toolbox, name)) and f"`{name}" in reference for name in toolbox.__all__)


def test_an_exported_lesson_is_a_clean_page(problem, tmp_path):
    page = tmp_path / "lliçó.html"
    assert aula("export", NOTEBOOKS / problem.notebook, "-o", page).returncode == 0
    html = page.read_text(encoding="utf-8")
    body = html.partition("<body")[2]
    pictures = re.findall("<img [^>]*>", body)
    assert len(pictures) >= 10
    assert all(
        re.search(r'alt="[^"]{15}', picture) and "No description" not in picture for picture in pictures
    )
    assert f'<html lang="{problem.language}"' in html
    assert problem.text.html("quiz.predict") in body
    assert not re.search(r"<script|\$|&lt;(div|b|details|td)|_solucio|_rezolvat|▶</b>", body)
    assert "<script" not in html


@pytest.mark.parametrize("content", [None, "", "[]", '{"cells": []}'])
def test_only_a_lesson_is_exported(tmp_path, content):
    if content is not None:
        (tmp_path / "a.ipynb").write_text(content)
    done = aula("export", tmp_path / "a.ipynb", "-o", tmp_path / "a.html")
    assert (done.returncode, len(done.stderr.splitlines()), (tmp_path / "a.html").exists()) == (2, 1, False)
