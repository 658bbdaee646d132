"""The student copy on a school laptop: default JupyterLab, a low window, Shift+Enter and slips.

Nothing here scrolls to what it checks.
"""

import json
from random import Random

from browser import both_sizes, button, press
from playwright.sync_api import expect

from aula import cartes, cola, kendama
from aula.core.problem import spaced
from helpers import aula, lay_out, stored_lesson, tagged
from lessons import data_of

SUIT = "7 12 3 9 1 11 5 8 2 10 4 6 13"
CLASS = spaced(Random(2).sample(range(1, 40), 30))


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


@both_sizes
def test_a_full_suit(sit, size):
    notebook, text = sit(cartes.PROBLEM, size), cartes.PROBLEM.text
    panel = notebook.run("explora(")
    panel.locator("textarea").fill(SUIT)
    expect(panel.get_by_alt_text("després de cada passada: 7 12 3")).to_be_visible()
    notebook.assert_in_view(panel, "suit")
    press(panel, text("panel.more"))
    panel.locator("select").last.select_option(index=5)
    notebook.assert_in_view(panel, "suit-unfolded")
    panel = notebook.run("pas_a_pas(")
    panel.locator("textarea").fill(SUIT)
    expect(panel).to_contain_text("N = 13")
    panel.locator("input[type=range]").fill("100")
    notebook.assert_in_view(panel, "suit-player")
    panel.locator("textarea").fill(SUIT + " 14")
    expect(panel).to_contain_text(text("player.too_long", most=13))
    notebook.assert_in_view(panel, "suit-and-one")
    panel = notebook.run("trenca(1)")
    panel.locator("textarea").fill("1 1 3")
    expect(panel).to_contain_text(text("breaker.broken"))
    notebook.assert_in_view(panel, "broken")


@both_sizes
def test_a_class_of_thirty(sit, size):
    notebook, text = sit(cola.PROBLEM, size), cola.PROBLEM.text
    panel = notebook.run("explora(")
    panel.locator("textarea").fill(CLASS)
    press(panel, "24")
    expect(panel).to_contain_text("El ticket 24 tiene detrás 17")
    notebook.assert_in_view(panel, "class")
    press(panel, text("pick.threads"))
    notebook.assert_in_view(panel, "class-threads")
    panel.locator("textarea").press("Shift+Enter")  # out of habit
    notebook.assert_in_view(panel, "class-entered")
    assert notebook.active() == notebook.index("explora(") + 1
    expect(notebook.run("explora(").locator("textarea")).to_have_value(CLASS)
    panel.locator("textarea").fill("3 x")
    notebook.assert_in_view(panel, "class-refused")
    panel = notebook.run("paso_a_paso(")
    panel.locator("textarea").fill(CLASS)
    expect(panel).to_contain_text("N = 30")
    press(panel, text("player.last"))
    expect(panel).to_contain_text("Hemos terminado")
    notebook.assert_in_view(panel, "class-player")


@both_sizes
def test_slips_on_a_kernel_whose_first_cell_was_skipped(sit, size):
    notebook, text = sit(kendama.PROBLEM, size), kendama.PROBLEM.text
    expect(notebook.page.get_by_text(text("ui.ready"))).to_have_count(0)
    for name, cell, source, said in [
        ("colon", "Am citit nota", "for nota in [1]\n    print(nota)", text("syntax.colon")),
        ("typo", "deseneaza_notele", "atelier.desenează_notele([1])", "Ai vrut să scrii deseneaza_notele?"),
        ("pritn", "def note_mici", "def f(note):\n    pritn(note)\natelier.verifica('sub 6', f)", "cu print"),
        ("pasted", "--final", "zz = int(input())", "%%judge kendama --final"),
        ("crash", "zz = int(input())", "%%judge kendama --final\nif 1:\n    print(x)", "3▶    print(x)"),
        ("long", "count(8)", "for i in range(40):\n    print(i)\n1 / 0", "3▶1 / 0"),
        ("exit", "recordul este", "exit()", text("mishap.exit")),
    ]:
        output = notebook.run(cell, source)
        expect(output).to_contain_text(said)
        notebook.assert_in_view(output.locator(".jp-OutputArea-child").filter(has_text=said), f"slip-{name}")
    output = notebook.start("--final", "%%judge kendama --final\nwhile True: pass")
    expect(output.locator(".progress")).to_be_visible()
    notebook.page.locator("[data-command='notebook:interrupt-kernel']").click()
    expect(output).to_contain_text(text("mishap.interrupted"))
    notebook.assert_in_view(output, "slip-stopped")


def test_no_key_in_a_control_edits_the_notebook(sit):
    notebook, text = sit(cartes.PROBLEM), cartes.PROBLEM.text
    panel, keyboard = notebook.run("pas_a_pas("), notebook.page.keyboard
    press(panel, text("panel.more"))
    shape = panel.locator("select").nth(3)
    expect(shape).to_be_visible()
    before = notebook.sources()
    shape.focus()
    keyboard.press("ArrowDown")
    expect(shape).to_have_value(text("shapes.ascending"))
    assert notebook.active() == notebook.index("pas_a_pas(")
    controls = panel.locator("button:visible, select:visible, input:visible").all()
    panel.locator("img").click()
    for control in [None, *controls, notebook.page.locator("summary").first]:
        if control:
            control.focus()
        keyboard.type("ddxabm1")
    keyboard.press("Enter")
    expect(notebook.page.locator("details").first).to_have_attribute("open", "")
    assert notebook.sources() == before
    assert notebook.index("pas_a_pas(") >= 0


def test_ctrl_s_saves_from_every_control(sit):
    notebook = sit(cola.PROBLEM)
    panel = notebook.run("paso_a_paso(")
    for number, control in enumerate(["textarea", "select:visible", "button:visible", "input[type=range]"]):
        notebook.run("linea =", f"linea = 'intento {number}'")
        panel.locator(control).first.focus()
        with notebook.page.expect_response(
            lambda response: response.request.method == "PUT" and "contents" in response.url
        ):
            notebook.page.keyboard.press("Control+s")
        assert f"intento {number}" in json.dumps(json.loads(notebook.path.read_bytes()))


def test_a_drill_and_a_player_by_keyboard_alone(sit):
    notebook, text = sit(cartes.PROBLEM), cartes.PROBLEM.text
    quiz, keyboard = notebook.run("fes_d_ordinador"), notebook.page.keyboard
    for key in ("ArrowUp", "Tab"):
        keyboard.press(key)
    expect(button(quiz, text("drill.swap"))).to_be_focused()
    for question in range(5):
        a, b = map(int, quiz.locator(".aula-activity b:visible").all_inner_texts()[:2])
        expect(button(quiz, text("drill.swap"))).to_be_focused()
        if a > b:
            keyboard.press("Tab")
        keyboard.press("Enter")
        expect(button(quiz, text("player.next" if question < 4 else "quiz.again"))).to_be_focused()
        notebook.assert_in_view(quiz, f"drill-{question}")
        if question < 4:
            keyboard.press("Space")
            notebook.settle()
    expect(quiz).to_contain_text(text("quiz.perfect"))
    player = notebook.run("pas_a_pas(")
    button(player, text("player.next")).focus()
    for key in ("Enter", "Space", "ArrowRight", "ArrowRight", "ArrowLeft"):
        keyboard.press(key)
    expect(player).to_contain_text(text("player.position", step=3, last=30))


def test_a_double_click_is_one_action(sit):
    notebook, text = sit(cola.PROBLEM), cola.PROBLEM.text
    panel = notebook.run("desenreda(")
    button(panel, "5 ↔ 1").dblclick(delay=60)
    notebook.settle()
    expect(panel.get_by_alt_text("3 1 5 4 2")).to_be_visible()
    panel = notebook.run("paso_a_paso(")
    button(panel, text("player.next")).dblclick()
    notebook.settle()
    expect(panel).to_contain_text(text("player.position", step=1, last=31))
    hint = notebook.page.locator("details").first
    hint.locator("summary").dblclick()
    expect(hint.locator("p")).to_be_visible()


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


def test_a_dead_activity_says_to_run_its_cell(sit):
    notebook, text = sit(cartes.PROBLEM), cartes.PROBLEM.text
    panel = notebook.run("pas_a_pas(")
    call = panel.get_by_text(text("ui.run_me")).filter(visible=True)
    notebook.page.evaluate(
        "async () => { await window.jupyterapp.shell.currentWidget.sessionContext.restartKernel() }"
    )
    expect(call).to_be_in_viewport()
    notebook.photograph("dead")
    call.click()
    notebook.page.keyboard.press("Shift+Enter")
    notebook.assert_in_view(panel, "revived")
    expect(call).to_have_count(0)


def test_an_exported_lesson_shows_without_a_network(classroom, tmp_path):
    folder, _, browser = classroom
    assert aula("export", folder / cola.PROBLEM.notebook, "-o", tmp_path / "cola.html").returncode == 0
    page, fetched = browser.new_page(offline=True), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "cola.html").as_uri())
    expect(page.get_by_alt_text("los tickets son 1 4 3 2 5").first).to_be_visible()
    assert fetched == [(tmp_path / "cola.html").as_uri()]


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
    cases = {f"{n}.in": f"{n} 2" for n in range(5)} | {f"{n}.ok": str(n + 2) for n in range(5)}
    program = "a, b = map(int, input().split())\nprint(a - b)"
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
