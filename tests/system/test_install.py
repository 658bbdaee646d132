"""The project away from its checkout, and the notebooks' worth as tests."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from aula.core.cases import HOME
from helpers import contents, edited, lay_out, stored_lesson, tagged, text_of
from lessons import data_of


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "origin", ["wheel", *(pytest.param(each, marks=pytest.mark.thorough) for each in ("offline", "git"))]
)
def test_installed_elsewhere(origin, tmp_path):
    call(sys.executable, "-m", "venv", tmp_path / "entorn è")
    python, aula = (tmp_path / "entorn è" / "bin" / name for name in ("python", "aula"))
    pins = [line for line in (HOME / "requirements.txt").read_text().splitlines() if "==" in line]
    install, wheels = [python, "-m", "pip", "install", "--no-compile"], tmp_path / "wheels"
    if origin == "wheel":  # the other packages are borrowed from this environment
        call(*install, "--no-deps", HOME)
        (site,) = (tmp_path / "entorn è").glob("lib/*/site-packages")
        (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    elif origin == "offline":  # as docs/school.md does it
        call(sys.executable, "-m", "pip", "wheel", "-r", "requirements.txt", "-w", wheels, cwd=HOME)
        call(*install, "--no-index", "--find-links", wheels, "aula", *pins)
    else:
        call(*install, f"git+{HOME.as_uri()}", *pins)
    assert str(tmp_path) in call(python, "-c", "import aula; print(aula.__file__)", cwd=tmp_path)
    assert call(aula, "solve", "cola", input="2\n1 2\n", cwd=tmp_path) == "COLA EN ORDEN\n"

    # A student runs every cell on a computer with no compiler, and no file of theirs changes.
    folder = lay_out(tmp_path / "Clasa a V-a, lliçó ñ", {"kendama.in": "mine"})
    call(aula, "lab", folder, "--student", "--no-launch")
    before, options = contents(folder), ["--nbval-lax", "--nbval-current-env", "-p", "no:cacheprovider"]
    report = call(python, "-m", "pytest", *options, cwd=folder, env=os.environ | {"PATH": str(folder)})
    assert contents(folder) == before
    assert all(f"{name}.ipynb ." in report for name in ("cartes.ca", "kendama.ro", "cola.es"))


def test_an_editable_install_needs_no_pth_file(tmp_path):
    """Windows misreads one with an accent, and macOS skips a hidden one. Other packages are borrowed."""
    clone, target = tmp_path / "Álvaro Muñoz", tmp_path / "site"
    for name in ("lib", "data", "notebooks"):
        shutil.copytree(HOME / name, clone / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(HOME / name, clone)
    call(sys.executable, "-m", "pip", "install", "--no-deps", "-t", target, "-e", clone)
    assert all(path.read_bytes().isascii() for path in target.glob("*.pth"))
    solver = clone / "lib" / "aula" / "cola" / "solver.py"
    solver.write_bytes(solver.read_bytes().replace(b"COLA EN ORDEN", b"changed"))
    environment = os.environ | {"PYTHONPATH": str(target)}  # where Python reads no .pth file
    assert call(sys.executable, "-m", "aula", "solve", "cola", input="1 1", env=environment) == "changed\n"


def test_the_committed_exercises_are_their_starters(problem):
    """Or else `refresh --starters` is due, or an answer was saved."""
    exercises = [cell for cell in stored_lesson(problem)["cells"] if tagged(cell, "exercise")]
    assert [cell["metadata"]["aula_starter"] for cell in exercises] == list(map(text_of, exercises))


def test_a_broken_solver_fails_its_notebook(problem, tmp_path):
    for folder in ("lib", "data", "notebooks"):
        shutil.copytree(HOME / folder, tmp_path / folder)
    solver = tmp_path / "lib" / "aula" / problem.name / "solver.py"
    solver.write_text(
        edited(solver.read_text(encoding="utf-8"), *data_of(problem).BREAKAGE), encoding="utf-8"
    )
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--nbval",
        "--nbval-current-env",
        f"notebooks/{problem.notebook}",
    ]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "lib")}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert problem.text("verdicts.wrong-answer") in done.stdout  # for the lesson's own solutions
