"""The scrambled lines, by mouse and by keyboard, in the student copy."""

import json

import pytest
from browser import both_sizes, button, press
from playwright.sync_api import expect

from aula import cola
from helpers import check, tasks_of, text_of

text = cola.PROBLEM.text


def line(puzzle, code):
    return puzzle.locator("button.aula-piece").filter(has_text=code)


def codes(puzzle):
    return puzzle.locator("button.aula-piece .aula-code").all_inner_texts()


def drag(page, row, down, right):
    box = row.bounding_box()
    x, y = box["x"] + 200, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right * box["height"], y + down * box["height"], steps=6)
    page.mouse.up()


def judged(notebook, puzzle, text, verdict, name):
    press(puzzle, text("puzzle.check"))
    expect(puzzle.get_by_role("status")).to_contain_text(text(f"verdicts.{verdict}"))
    notebook.assert_in_view(puzzle, name)


@pytest.mark.firefox
def test_by_mouse_to_the_marks(sit):
    notebook = sit(cola.PROBLEM)
    puzzle, page = notebook.run("cola:primera"), notebook.page
    judged(notebook, puzzle, text, "compile-error", "puzzle-scrambled")
    drag(page, line(puzzle, "cuenta = 0"), -5, 0)
    drag(page, line(puzzle, "for j"), -3, 0)
    drag(page, line(puzzle, "cuenta += 1"), 1, 2)
    drag(page, line(puzzle, "> tickets"), 0, 1)
    line(puzzle, "< tickets").click()
    press(puzzle, text("puzzle.aside"))
    judged(notebook, puzzle, text, "wrong-answer", "puzzle-distractor")
    expect(puzzle).to_contain_text(text("mirror.reversed"))
    expect(puzzle.locator(".aula-current")).to_contain_text("> tickets")
    line(puzzle, "> tickets").click()
    press(puzzle, text("puzzle.aside"))
    expect(puzzle.locator(".aula-current")).to_have_count(0)
    line(puzzle, "< tickets").click()
    for move in ("aside", "right"):
        press(puzzle, text(f"puzzle.{move}"))
    button(puzzle, text("puzzle.up")).dblclick()
    judged(notebook, puzzle, text, "accepted", "puzzle-solved")
    order = codes(puzzle)
    notebook.command("docmanager:save")
    assert "\n    if tickets[j] < tickets[0]:" in "".join(
        map(text_of, json.loads(notebook.path.read_bytes())["cells"])
    )
    (row,) = check("cola", notebook.path).values()
    assert (row["solved"], next(iter(row["tasks"].values()))) == (1, "accepted")
    notebook.close()

    notebook = sit(cola.PROBLEM)  # next week
    puzzle = notebook.run("cola:primera")
    assert codes(puzzle) == order
    judged(notebook, puzzle, text, "accepted", "puzzle-reopened")


@both_sizes
def test_every_puzzle_by_keyboard_on_one_screen(sit, problem, size):
    notebook, text = sit(problem, size), problem.text
    keyboard, puzzles = (
        notebook.page.keyboard,
        [task for task in tasks_of(problem) if "--puzzle" in task.starter],
    )
    assert len(puzzles) >= 2
    for task in puzzles:
        name = task.starter.split()[1]
        puzzle = notebook.run(name)
        others = [source for source in notebook.sources() if name not in source]
        expect(puzzle.locator("button.aula-piece").first).to_be_focused()
        wanted = task.solution.partition("\n\n")[2].split("\n")
        for index, each in enumerate(wanted):
            place = codes(puzzle).index(each.strip().partition("  #")[0], index)
            puzzle.locator("button.aula-piece").first.focus()
            depth = (len(each) - len(each.lstrip())) // 4
            for key in ["Tab"] * place + ["ArrowUp"] * (place - index) + ["ArrowRight"] * depth:
                keyboard.press(key)
        keyboard.press("Tab")
        keyboard.press("Delete")
        puzzle.locator("button.aula-piece").nth(len(wanted) - 1).focus()
        keyboard.press("Delete")  # one slip: the last line is missing
        judged(
            notebook,
            puzzle,
            text,
            "compile-error" if wanted[-2] == "else:" else "wrong-answer",
            f"{name}-slip".replace(":", "-"),
        )
        puzzle.locator("[aria-pressed=true]").focus()
        keyboard.press("Delete")
        judged(notebook, puzzle, text, "accepted", f"{name}-right".replace(":", "-"))
        assert [source for source in notebook.sources() if name not in source] == others


@pytest.mark.parametrize("action", ["down", "check"])
def test_what_is_typed_in_the_cell_is_not_written_over(sit, action):
    notebook = sit(cola.PROBLEM)
    puzzle = notebook.run("cola:primera")
    notebook.cells.nth(notebook.index("cola:primera")).locator(".cm-line").first.click()
    notebook.page.keyboard.press("Control+End")
    notebook.page.keyboard.type(" mío")
    before = notebook.sources()
    press(puzzle, text(f"puzzle.{action}"))
    expect(puzzle).to_contain_text(text("puzzle.edited"))
    assert notebook.sources() == before
    expect(notebook.run("cola:primera")).to_contain_text("empieza mío")
