"""The student copy on a school laptop: default JupyterLab, a low window, Shift+Enter and slips.

Nothing here scrolls to what it checks.
"""

import json
from random import Random

import pytest
from browser import SIZES, both_sizes, button, press
from playwright.sync_api import expect

from aula import cartes, cola, kendama
from aula.core.problem import spaced
from helpers import aula, edited, tasks_of, typed

SUIT = "7 12 3 9 1 11 5 8 2 10 4 6 13"
CLASS = spaced(Random(2).sample(range(1, 40), 30))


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
    assert size != SIZES[0] or panel.locator("pre").bounding_box()["height"] > 200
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


@pytest.mark.firefox
def test_a_wrong_program_stays_beside_its_verdict_on_every_rung(sit):
    notebook, text = sit(cola.PROBLEM), cola.PROBLEM.text
    task = next(task for task in tasks_of(cola.PROBLEM) if "--final" in task.starter)
    verdict = notebook.run("--final", edited(typed(task), "] < ", "] <= "))
    faulty = notebook.cells.nth(notebook.index("--final")).locator(".cm-line").filter(has_text="<=")
    for rung in ("cause", "line", "steps", None):
        notebook.assert_in_view(verdict, f"beside-{rung}")
        expect(faulty).to_be_in_viewport()
        expect(verdict.get_by_text(text("verdicts.wrong-answer"))).to_be_in_viewport()
        if rung:
            press(verdict, text(f"hints.{rung}"))


@pytest.mark.parametrize(
    ("lesson", "call"), [(cartes, "pas_a_pas("), (cola, "paso_a_paso(")], ids=["ca", "es"]
)
def test_a_zoomed_projector(sit, lesson, call):
    notebook = sit(lesson.PROBLEM, (683, 433))
    player = notebook.run(call)
    for step in range(9):
        notebook.assert_in_view(player, f"projector-{lesson.PROBLEM.name}-{step}")
        assert player.locator("img").bounding_box()["height"] >= 140
        button(player, lesson.PROBLEM.text("player.next")).press("Enter")


def test_the_menus_export_is_a_clean_page(sit):
    notebook = sit(cola.PROBLEM)
    expect(notebook.task_button(0)).to_be_visible()
    with notebook.page.expect_download() as download:
        notebook.command("notebook:export-to-format", format="html")
    page = download.value.path().read_text(encoding="utf-8")
    assert "<summary>Pista 1</summary>" in page
    assert "&lt;details" not in page
