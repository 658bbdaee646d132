"""Each student copy from top to bottom, at a school laptop's size. Nothing here scrolls to what it checks."""

from browser import both_sizes
from playwright.sync_api import expect

from aula import cola
from helpers import stored_lesson, tagged


@both_sizes
def test_a_lesson_from_top_to_bottom(sit, problem, size):
    notebook, cells = sit(problem, size), stored_lesson(problem)["cells"]
    cells = [cell for cell in cells if not tagged(cell, "solution")]
    notebook.cells.first.click(position={"x": 300, "y": 20})
    for index, cell in enumerate(cells):
        expect(notebook.cells.nth(index)).to_contain_class("jp-mod-active")
        notebook.page.keyboard.press("Shift+Enter")
        if not cell.get("outputs"):
            notebook.settle() if cell["cell_type"] == "code" else notebook.page.wait_for_timeout(100)
            continue
        output = notebook.cells.nth(index).locator(".jp-Cell-outputArea")
        notebook.assert_in_view(output, f"{problem.name}-{index:02}")
        expect(output.get_by_text(problem.text("ui.run_me")).filter(visible=True)).to_have_count(0)
        if (answers := output.locator(".aula-answers button")).count():
            answers.first.click()
            notebook.assert_in_view(output, f"{problem.name}-{index:02}-answered")
            notebook.page.keyboard.press("Shift+Enter")  # from the button, on to the next cell
    assert notebook.errors() == []
    expect(notebook.cells.nth(1).locator(".cm-lineNumbers")).to_be_attached()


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
