"""Each student copy from top to bottom, at a school laptop's size. Nothing here scrolls to what it checks."""

import json
from random import Random

import pytest
from browser import both_sizes, press, type_over
from playwright.sync_api import expect

from aula import cola
from helpers import aula, check, stored_lesson, tagged, tasks_of, text_of, typed

# On a selected cell, JupyterLab would convert, cut, delete, add, fold, merge, move or undo with these.
STRAY = [
    "r",
    "m",
    "x",
    "d d",
    "a",
    "b",
    "z",
    "1",
    "ArrowLeft",
    "Shift+M",
    "Control+Shift+ArrowUp",
    "Control+z",
]


def solve(notebook, task, text):
    """With the task selected. It leaves the next cell selected."""
    cell, keyboard = notebook.cells.nth(notebook.active()), notebook.page.keyboard
    cell.locator(".cm-line").first.click()
    type_over(notebook.page, typed(task))
    keyboard.press("Shift+Enter")
    output = cell.locator(".jp-Cell-outputArea")
    if "--puzzle" in task.starter:
        expect(output.locator("button.aula-piece").first).to_be_focused()
        press(output, text("puzzle.check"))
        keyboard.press("Shift+Enter")
    expect(output).to_contain_text(text("verdicts.accepted"))
    return output


def statuses(problem, path):
    (row,) = json.loads(aula("watch", problem.name, path, "--json").stdout)
    return list(row["tasks"].values())


@pytest.mark.firefox
@both_sizes
def test_a_lesson_is_worked_with_stray_keys_closed_halfway_and_finished(sit, problem, size):
    notebook, rng, text = sit(problem, size), Random(1), problem.text
    cells = [cell for cell in stored_lesson(problem)["cells"] if not tagged(cell, "solution")]
    tasks = {task.id: task for task in tasks_of(problem) if task.is_core}
    notebook.cells.first.click(position={"x": 300, "y": 20})
    for index, cell in enumerate(cells):
        expect(notebook.cells.nth(index)).to_contain_class("jp-mod-active")
        if cell["id"] == list(tasks)[5]:  # the lid is closed, and nobody has saved
            notebook.wait_until_saved(lambda saved: saved.count('"accepted"') == 5)
            notebook.close()
            notebook = sit(problem, size)
            expect(notebook.task_button(4)).to_have_class("aula-solved")
            assert notebook.strip()[:6] == ["solved"] * 5 + ["untouched"]
            notebook.task_button(5).click()
            expect(notebook.cells.nth(index).locator(".cm-line").first).to_be_in_viewport()
        for key in rng.choice(STRAY).split():
            notebook.page.keyboard.press(key)
        if cell["id"] in tasks:
            notebook.assert_in_view(solve(notebook, tasks[cell["id"]], text), f"{problem.name}-{index:02}")
            continue
        notebook.page.keyboard.press("Shift+Enter")
        if not cell.get("outputs"):
            notebook.settle() if cell["cell_type"] == "code" else notebook.page.wait_for_timeout(100)
            continue
        output = notebook.cells.nth(index).locator(".jp-Cell-outputArea")
        notebook.assert_in_view(output, f"{problem.name}-{index:02}")
        expect(output.get_by_text(text("ui.run_me")).filter(visible=True)).to_have_count(0)
        if (answers := output.locator(".aula-answers button")).count():
            answers.first.click()
            notebook.assert_in_view(output, f"{problem.name}-{index:02}-answered")
            notebook.page.keyboard.press("Shift+Enter")  # from the button, on to the next cell
    assert notebook.errors() == []
    expect(notebook.cells.nth(1).locator(".cm-lineNumbers")).to_be_attached()
    assert notebook.strip().count("solved") == len(tasks)
    meant = [typed(tasks[cell["id"]]) if cell["id"] in tasks else text_of(cell) for cell in cells]
    assert notebook.sources()[: len(cells)] == meant
    assert statuses(problem, notebook.path).count("accepted") == len(tasks)
    assert [row["mark"] for row in check(problem.name, notebook.path).values()] == [10]


def test_run_all_leaves_the_page_still(sit):
    notebook = sit(cola.PROBLEM)
    notebook.page.evaluate(
        """() => {
            window.tops = [];
            const view = document.querySelector(".jp-WindowedPanel-outer");
            (function look() {
                const top = view.getBoundingClientRect().top;
                const cells = [...view.querySelectorAll(".jp-Cell")];
                tops.push(cells.findIndex(cell => cell.getBoundingClientRect().bottom > top));
                setTimeout(look, 50);
            })();
        }"""
    )
    notebook.run_all()
    notebook.settle()
    last = len(notebook.sources())
    assert {top for top in notebook.page.evaluate("tops") if 2 < top < last - 8} == set()
