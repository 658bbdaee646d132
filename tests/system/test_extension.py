"""The JupyterLab extension: the guard, the strip, saved verdicts and recovery."""

import json
import tarfile
from pathlib import Path

import pytest
from browser import NOTEBOOK, press
from playwright.sync_api import expect

from aula import cola
from aula.core.cases import NOTEBOOKS
from helpers import cell, student_copy, tasks_of, typed

PROBLEM, text = cola.PROBLEM, cola.PROBLEM.text
TASK = tasks_of(PROBLEM)[2]
RIGHT = typed(TASK)
WRONG = RIGHT.replace(">", "<")
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
OWN = [cell("%load_ext aula"), cell("## Suma", kind="markdown"), cell("%%judge cola:ultima\n# aquí")]


def book(cells):
    """With no cell ids, as an older editor saves it."""
    unrun = {"outputs": [], "execution_count": None}
    cells = [each | unrun if each["cell_type"] == "code" else each for each in cells]
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": KERNEL, "cells": cells}


def earlier_student_copy():
    with tarfile.open(Path(__file__).parent / "releases" / "version-2.tar.xz") as archive:
        name = next(name for name in archive.getnames() if name.endswith(f"handout/{PROBLEM.notebook}"))
        return json.load(archive.extractfile(name))


def kinds(notebook):
    return notebook.page.evaluate(f"{NOTEBOOK}.widgets.map(cell => cell.model.type)")


def saved_verdict(notebook, task):
    cells = json.loads(notebook.path.read_bytes())["cells"]
    return next(each for each in cells if each["id"] == task.id)["metadata"].get("aula_verdict")


@pytest.mark.parametrize(
    ("stored", "has_strip", "is_guarded"),
    [
        pytest.param(
            lambda: json.loads((NOTEBOOKS / PROBLEM.notebook).read_bytes()), True, False, id="teacher"
        ),
        pytest.param(lambda: book(OWN), True, False, id="own"),
        pytest.param(lambda: student_copy(book(OWN)), True, True, id="own handed out"),
        pytest.param(earlier_student_copy, True, True, id="earlier release"),
        pytest.param(lambda: book([cell("x = 1")]), False, False, id="no lesson"),
    ],
)
def test_only_a_students_copy_is_guarded(sit, stored, has_strip, is_guarded):
    notebook = sit(PROBLEM, stored=stored())
    if has_strip:
        notebook.task_button(0).click()
        expect(notebook.cells.nth(notebook.index("%%judge"))).to_be_focused()
    else:
        notebook.cells.first.locator(".jp-InputPrompt").click()
    assert bool(notebook.strip()) == has_strip
    before = kinds(notebook)
    notebook.page.keyboard.press("r")
    notebook.settle()
    assert (kinds(notebook) == before) == is_guarded
    expect(notebook.page.get_by_text(text("desk.click_to_type"))).to_have_count(int(is_guarded))


@pytest.mark.firefox
def test_a_verdict_is_saved_and_holds_until_the_task_is_edited(sit):
    notebook = sit(PROBLEM)
    notebook.run("cola:ultima")  # only run past
    assert set(notebook.strip()) == {"untouched"}
    for failures in (1, 2):
        notebook.run("cola:ultima", f"{WRONG}\n# intento {failures}: ¿ñ?")
        notebook.wait_until_saved(lambda saved, failures=failures: f'"failures": {failures}' in saved)
    assert saved_verdict(notebook, TASK)["status"] == "wrong-answer"
    assert notebook.strip()[2] == "tried"
    notebook.run("cola:ultima", f"{RIGHT}\n# ¿así? 🙂\n")
    expect(notebook.task_button(2)).to_have_class("aula-solved")
    notebook.wait_until_saved(lambda saved: '"failures": 0' in saved)
    notebook.cells.nth(notebook.index("cola:ultima")).locator(".cm-line").last.click()
    notebook.page.keyboard.type("x")
    expect(notebook.task_button(2)).to_have_class("aula-tried")
    notebook.page.keyboard.press("Backspace")
    expect(notebook.task_button(2)).to_have_class("aula-solved")


@pytest.mark.parametrize(
    "accident", [pytest.param("cut-cell", marks=pytest.mark.firefox), "change-cell-to-markdown", "typed over"]
)
def test_a_spoilt_task_gets_its_work_or_its_starter_back(sit, accident):
    notebook = sit(PROBLEM)
    starters, place = notebook.sources(), notebook.index("cola:ultima")
    notebook.run("cola:ultima", WRONG)
    notebook.cells.nth(place).locator(".cm-line").first.click()
    if accident == "typed over":
        notebook.page.keyboard.press("Control+a")
        notebook.page.keyboard.type("q")
    else:
        notebook.command(f"notebook:{accident}")
        expect(notebook.task_button(2)).to_have_class("aula-lost")
    notebook.command("docmanager:save")
    notebook = sit(PROBLEM)  # the next day
    notebook.task_button(2).click()
    if accident == "typed over":
        notebook.task_button(-1).click()
    dialog = notebook.page.locator(".aula-dialog")
    notebook.photograph("recovery")
    press(dialog.locator("section").filter(has_text="print("), text("desk.recover"))
    assert notebook.sources() == [*starters[:place], WRONG, *starters[place + 1 :]]
    expect(notebook.run("cola:ultima")).to_contain_text(text("verdicts.wrong-answer"))
    notebook.task_button(-1).click()
    press(dialog, text("desk.start_over"))
    assert notebook.sources() == starters
    notebook.task_button(-1).click()
    expect(dialog).to_contain_text(WRONG.split("\n")[-1])
    press(dialog, text("desk.close"))


@pytest.mark.firefox
def test_undo_in_an_activity_leaves_an_earlier_task_alone(sit):
    notebook = sit(PROBLEM)
    keyboard = notebook.page.keyboard
    notebook.cells.nth(notebook.index("cola:ultima")).locator(".cm-line").last.click()
    keyboard.type("mío")
    before = notebook.sources()
    for call, control in (("cola:primera", ".aula-piece"), ('pregunta("iguales")', ""), ("explora(", "")):
        output = notebook.run(call)
        output.locator("textarea" if call == "explora(" else f"button{control}:visible").first.click()
        for _ in range(3):
            keyboard.press("Control+z")
        assert notebook.sources() == before


@pytest.mark.firefox
def test_a_solved_puzzle_reopens_with_its_verdict_and_a_quiet_console(sit):
    notebook, task = sit(PROBLEM), tasks_of(PROBLEM)[0]
    puzzle = notebook.run("cola:primera", typed(task))
    press(puzzle, text("puzzle.check"))
    notebook.wait_until_saved(lambda saved: '"accepted"' in saved)
    complaints = []
    notebook.page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    notebook = sit(PROBLEM)
    notebook.task_button(0).click()
    still = notebook.output("cola:primera").locator(".aula-still")
    expect(still).to_be_in_viewport()
    notebook.settle()
    notebook.photograph("puzzle-next-day")
    assert text("verdicts.accepted") in still.evaluate("each => getComputedStyle(each, '::before').content")
    assert [each for each in complaints if "model" in each] == []


def test_two_saves_at_once_raise_no_question(sit):
    notebook = sit(PROBLEM)
    expect(notebook.task_button(0)).to_be_visible()
    notebook.page.evaluate(
        """async () => {
            const { context } = window.jupyterapp.shell.currentWidget, saves = [];
            for (let count = 0; count < 12; count++) {
                context.model.cells.get(1).sharedModel.setSource(`# intento ${count}`);
                saves.push(context.save());
                await new Promise((done) => setTimeout(done, 25));
            }
            Promise.all(saves).then(() => (window.allSaved = true));
        }"""
    )
    notebook.page.wait_for_function("window.allSaved")
    assert "# intento 11" in notebook.path.read_text(encoding="utf-8")


def test_input_asks_in_the_lessons_language(sit):
    notebook = sit(PROBLEM)
    notebook.start("linea =", "print(2 * input())")
    box = notebook.page.get_by_placeholder(text("desk.type_here"))
    expect(box).to_be_focused()
    notebook.page.keyboard.type("dx\n")
    expect(notebook.output("2 * input")).to_contain_text("dxdx")
