"""What users stored with each release still works. releases/record.py made the archives."""

import inspect
import json
import pkgutil
import re
import shutil
from pathlib import Path

import pytest
from kernel import opened

from aula.cli import main
from helpers import ASCII, check, contents, stored_lesson, tagged, text_of

ARCHIVES = sorted(Path(__file__).parent.glob("releases/version-*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name.partition(".")[0])
def said(request, tmp_path, monkeypatch):
    """What that release said of its files, which are then in the current folder."""
    shutil.unpack_archive(request.param, tmp_path)
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("said.json").read_bytes())


def cells_of(path):
    return json.loads(Path(path).read_bytes())["cells"]


def test_a_class_is_marked_as_it_was(said, no_search):
    assert len(said["marks"]) >= 3
    for problem, marks in said["marks"].items():
        rows = {row["file"]: row for row in check(problem, *marks).values()}
        for file, mark in marks.items():
            row = rows[file]
            if row["cases"] != mark.get("cases", row["cases"]):  # cases were added, which catch more slips
                assert row["cases"] - mark["cases"] >= row["passed"] - mark["passed"] >= 0
                mark = {key: value for key, value in mark.items() if key not in ("cases", "passed", "score")}
            assert {key: row[key] for key in mark} == mark


def test_a_teachers_folder_is_handed_out_as_it_was(said):
    def readable(folder):
        files = {name: each for name, each in contents(Path(folder)).items() if "mirror.json" not in name}
        notebooks = [name for name in files if name.endswith(".ipynb")]
        return files | {name: list(map(text_of, cells_of(Path(folder, name)))) for name in notebooks}

    assert main(["lab", "again", "--student", "--from", "mine", "--no-launch"]) == 0
    assert readable("again") == readable("handout")


def test_its_functions_take_as_many_arguments(said):
    assert len(said["functions"]) > 40
    for name, count in said["functions"].items():
        assert inspect.signature(pkgutil.resolve_name(name)).bind(*range(count))


def test_a_teachers_notebook_runs_and_its_solutions_are_right(said, problem, tmp_path):
    cells = cells_of(Path("mine", problem.notebook))
    if list(map(text_of, cells)) == list(map(text_of, stored_lesson(problem)["cells"])):
        pytest.skip("it is today's, which nbval runs")
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    with opened({"cells": cells}, tmp_path / "mine", ASCII, "a.ipynb") as kernel:
        shown = [kernel.type(text_of(cell), cell["id"]) for cell in code]
    assert [text for text in shown if re.search("(?m)^!", text)] == []
    verdicts = [
        text
        for cell, text in zip(code, shown, strict=True)
        if tagged(cell, "solution") and re.search(r"%%judge|\.(comprova|verifica|comprueba)\(", text_of(cell))
    ]
    assert len(verdicts) >= 4
    assert [text for text in verdicts if "✓" not in text or "✗" in text] == []
    assert main(["export", f"mine/{problem.notebook}", "-o", "page.html"]) == 0
