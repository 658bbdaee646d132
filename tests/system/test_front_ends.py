"""A lesson in Notebook 7, and in a JupyterLab where the extension does not load."""

import json
import sys

import pytest
from browser import Notebook, aula_lab, launched, press, server
from playwright.sync_api import expect

from aula import cola
from helpers import aula, check, lay_out, tasks_of, typed

PROBLEM, text = cola.PROBLEM, cola.PROBLEM.text


@pytest.mark.parametrize("front_end", ["notebook", "bare"])
def test_a_lesson_works(tmp_path, front_end):
    folder, tasks = tmp_path / "aula", tasks_of(PROBLEM)
    if front_end == "notebook":
        assert aula("lab", folder, "--student", "--no-launch").returncode == 0
        command = [sys.executable, "-m", "notebook", str(folder), "--no-browser", "--expose-app-in-browser"]
    else:
        lay_out(tmp_path, {"labconfig/page_config.json": json.dumps({"disabledExtensions": {"aula": True}})})
        command = aula_lab(folder, "--student")
    with server(command, tmp_path) as url, launched() as browser:
        address = url(PROBLEM.notebook)
        notebook = Notebook(
            browser, address.replace("lab/tree", "notebooks") if front_end == "notebook" else address
        )
        puzzle = notebook.run("cola:primera", typed(tasks[0]))
        puzzle.locator("button.aula-piece").first.click()
        for key in ("ArrowDown", "ArrowUp", "x"):
            notebook.page.keyboard.press(key)
        press(puzzle, text("puzzle.check"))
        expect(puzzle).to_contain_text(text("verdicts.accepted"))
        if front_end == "notebook":
            notebook.task_button(1).click()
            notebook.page.keyboard.type("x")
        player = notebook.run("paso_a_paso(")
        press(player, text("player.next"))
        expect(player).to_contain_text(text("player.position", step=1, last=31))
        expect(player.get_by_text(text("ui.run_me")).filter(visible=True)).to_have_count(0)
        notebook.photograph(f"{front_end}-player")
        verdict = notebook.run("cola:ultima", typed(tasks[2]).replace(">", "<"))
        press(verdict, text("hints.cause"))
        expect(verdict).to_contain_text(text("mirror.reversed"))
        notebook.photograph(f"{front_end}-verdict")
        assert notebook.strip()[:3] == (["solved", "untouched", "tried"] if front_end == "notebook" else [])
        notebook.command("docmanager:save")
        assert [each for each in notebook.failures if "labextensions/aula" in each] == []
    (row,) = check("cola", folder / PROBLEM.notebook).values()
    assert list(row["tasks"].values())[:3] == ["accepted", "not-judged", "wrong-answer"]
