"""The lessons in real JupyterLab. With AULA_SCREENSHOTS=FOLDER, the tests also keep pictures."""

import re
from random import Random

import pytest
from browser import Notebook, aula_lab, button, launched, press, server
from playwright.sync_api import expect

from aula import cartes, cola, kendama
from aula.core.problem import judge_input, spaced
from aula.core.reader import MAX_BYTES
from aula.registry import PROBLEMS
from helpers import tasks_of
from lessons import data_of


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with server(aula_lab(home / "lliçons d'ahir"), home) as url, launched() as browser:
        yield lambda problem: Notebook(browser, url(problem.notebook))


@pytest.fixture(scope="module")
def running(lab):
    """Each notebook is opened, and run, once."""
    opened, run = {}, set()

    def notebook(problem, unrun=False):
        if problem.name not in opened:
            opened[problem.name] = lab(problem)
        opened[problem.name].page.bring_to_front()
        if not unrun and problem.name not in run:
            run.add(problem.name)
            opened[problem.name].run_all()
        return opened[problem.name]

    return notebook


def send_file(notebook, panel, path, content):
    path.write_bytes(content)
    with notebook.page.expect_file_chooser() as chooser:
        panel.locator(".widget-upload").click()
    chooser.value.set_files(path)


def test_an_unrun_notebook_shows_its_pictures(running, problem):
    notebook = running(problem, unrun=True)
    panel = notebook.output(data_of(problem).CALLS[0])
    panel.scroll_into_view_if_needed()
    expect(panel.locator("img")).to_be_visible()
    expect(panel).to_contain_text(problem.text("ui.run_me"))
    expect(notebook.page.locator(".jp-Notebook")).not_to_contain_text("model not found")
    hint = notebook.page.locator("details").first
    expect(hint.locator("p")).to_be_hidden()
    hint.locator("summary").click()
    expect(hint.locator("p")).to_be_visible()
    notebook.photograph(f"{problem.name}-unrun")


def test_run_all(running, problem):
    notebook = running(problem)
    assert notebook.errors() == []
    expect(notebook.page.get_by_text("Jupyter news")).to_have_count(0)
    expect(notebook.page.get_by_text(problem.text("verdicts.accepted") + ".", exact=True)).to_have_count(
        sum(task.is_core for task in tasks_of(problem))
    )
    expect(notebook.page.get_by_text(problem.text("ui.solution"))).to_have_count(len(tasks_of(problem)) - 1)
    expect(notebook.page.locator(".aula-activity img[alt]").first).to_be_attached()
    assert notebook.failures == []
    expect(notebook.page.locator(".jp-OutputArea img:not([alt])")).to_have_count(0)


def test_the_input_panel(running, problem, tmp_path):
    notebook, text = running(problem), problem.text
    panel = notebook.output(data_of(problem).CALLS[0])
    box = panel.locator("textarea")
    box.fill("")
    box.press_sequentially("2\n10 8", delay=30)
    expect(panel.locator("pre")).to_have_text(problem.answer([2, 10, 8]))
    press(panel, text("panel.offer_count"))
    expect(panel).to_contain_text("N = 2: 10 8")

    box.fill("2\n<b>$x$ 8")
    expect(panel).to_contain_text("<b>$x$")
    expect(panel).to_contain_text(text("panel.stale"))
    expect(box).to_have_value("2\n<b>$x$ 8")
    expect(panel.locator(".aula-stale")).to_have_css("opacity", "0.35")
    notebook.photograph(f"{problem.name}-bad-input")

    press(panel, text("panel.more"))
    for _ in range(2):  # the same file can be sent twice
        send_file(notebook, panel, tmp_path / "a.in", "3\r\n9 4 7\r\n".encode("utf-16"))
        expect(panel).to_contain_text("N = 3: 9 4 7")
        panel.locator("select").first.select_option(index=1)
        expect(panel).not_to_contain_text("N = 3: 9 4 7")
    panel.locator("select").nth(2).select_option(label=text("panel.size", count=13))
    press(panel, text("panel.random"))
    expect(panel).to_contain_text("N = 13:")
    notebook.photograph(f"{problem.name}-panel")


@pytest.mark.parametrize("problem", [cartes.PROBLEM, cola.PROBLEM], ids=lambda problem: problem.name)
def test_long_input(running, problem):
    notebook = running(problem)
    panel = notebook.output(data_of(problem).CALLS[0])
    values = Random(1).sample(range(10**6), 100_000)
    panel.locator("textarea").fill(spaced(values))
    expect(panel).to_contain_text("N = 100000:")
    expect(panel.locator("pre")).to_contain_text(problem.answer(values)[:60])
    expect(panel.get_by_alt_text("100000")).to_be_visible()
    notebook.photograph(f"{problem.name}-long")
    panel.locator("textarea").fill("3 1 2")  # a huge text box slows every later test on this page


def test_huge_uploads(running, tmp_path):
    notebook, problem = running(cola.PROBLEM), cola.PROBLEM
    panel = notebook.output(data_of(problem).CALLS[0])
    if not panel.locator(".widget-upload").is_visible():
        press(panel, problem.text("panel.more"))
    send_file(notebook, panel, tmp_path / "a.in", judge_input(range(10**17, 10**17 + 600_000)).encode())
    expect(panel).to_contain_text("N = 600000:")
    send_file(notebook, panel, tmp_path / "b.in", b"1 " * (MAX_BYTES // 2 + 1))
    expect(panel).to_contain_text(problem.text("input.too_big", megabytes=32))


@pytest.mark.parametrize(
    ("name", "call", "last"), [("cartes", "pas_a_pas(", 30), ("cola", "paso_a_paso(", 31)]
)
def test_the_player(running, name, call, last):
    notebook, text = running(PROBLEMS[name]), PROBLEMS[name].text
    panel = notebook.output(call)
    for label, step in (("next", 1), ("next", 2), ("next", 3), ("back", 2)):
        press(panel, text(f"player.{label}"))
        expect(panel).to_contain_text(text("player.position", step=step, last=last))
    notebook.photograph(f"{name}-player")
    panel.locator(".aula-position").evaluate(
        """screen => {
            window.steps = [];
            new MutationObserver(() => steps.push(+screen.innerText.match(/\\d+/)[0]))
                .observe(screen, {childList: true, subtree: true});
        }"""
    )
    panel.locator("select").last.select_option(label=text("player.fast"))
    press(panel, text("player.play"))
    expect(panel).to_contain_text(text("player.position", step=last, last=last))
    assert notebook.page.evaluate("steps") == list(range(3, last + 1))
    expect(button(panel, text("player.play"))).to_be_visible()


def test_a_judge_cell_from_wrong_to_right(running, problem):
    notebook, mistake = running(problem), data_of(problem).BUG[0]
    magic = f"%%judge {problem.name} --final"
    verdict = notebook.run(magic, f"{magic}\n{data_of(problem).LISTED[mistake][1]}")
    press(verdict, problem.text("hints.cause"))
    expect(verdict).to_contain_text(problem.text(f"mistakes.{mistake}"))
    expect(verdict.locator("img")).to_be_visible()
    notebook.photograph(f"{problem.name}-judge")
    notebook.run(magic, f"{magic}\n{data_of(problem).RIGHT[0]}")
    expect(verdict).to_contain_text(problem.text("verdicts.accepted"))


def test_an_endless_program_shows_progress_and_is_stopped(running):
    verdict = running(cola.PROBLEM).start("%%judge cola --final", "%%judge cola --final\nwhile True: pass")
    expect(verdict.locator(".progress")).to_be_visible()
    expect(verdict).to_contain_text(cola.PROBLEM.text("verdicts.time-limit"))


def test_watching_my_own_sort(running):
    notebook, text = running(cartes.PROBLEM), cartes.PROBLEM.text
    panel = notebook.output("taller.mira(")
    for _ in range(4):
        press(panel, text("player.next"))
    expect(panel).to_contain_text(text("watch.changed", line=5))
    expect(panel).to_contain_text("lloc = 0, i = 1")
    expect(panel.get_by_alt_text("8 3 1 6 5")).to_be_visible()
    notebook.photograph("cartes-watch")
    notebook.run("taller.mira(", "def f(ma):\n    while True:\n        ma.reverse()\ntaller.mira(f)")
    expect(panel).to_contain_text(text("mishap.runaway"))
    panel.locator("textarea").fill("7 2")
    expect(panel.get_by_alt_text("7 2")).to_be_visible()


def test_breaking_a_program(running, problem):
    notebook = running(problem)
    panel = notebook.output(data_of(problem).CALLS[1])
    expect(panel).to_contain_text(problem.text("breaker.holds"))
    panel.locator("textarea").fill(data_of(problem).BUG[1])
    expect(panel).to_contain_text(problem.text("breaker.broken"))
    notebook.photograph(f"{problem.name}-break")


def test_being_the_algorithm(running, problem):
    """By trying each button in turn, since the case is new every time."""
    notebook, text = running(problem), problem.text
    quiz = notebook.output(data_of(problem).CALLS[2])
    options = quiz.locator(".aula-answers button:visible:enabled").filter(
        has_not_text=re.compile(f"{text('player.next')}|{text('quiz.again')}")
    )
    onward = quiz.get_by_role("button", name=text("player.next"))
    ending = quiz.get_by_text("ℹ")
    while True:
        options.evaluate_all("buttons => buttons.forEach(button => button.click())")
        expect(quiz).to_contain_text(text("quiz.right"))
        expect(onward.or_(ending)).to_be_visible()
        if ending.count():
            break
        onward.click()
        expect(onward).to_be_hidden()
    notebook.photograph(f"{problem.name}-drill")
    press(quiz, text("quiz.again"))
    expect(options.first).to_be_visible()


def test_a_prediction(running):
    notebook = running(kendama.PROBLEM)
    question = notebook.output('intrebare("răspuns")')
    expect(question).not_to_contain_text("Matei")
    press(question, "10")
    expect(question).to_contain_text(kendama.PROBLEM.text("why.no_toy", low=0))
    notebook.photograph("kendama-prediction")


def test_editing_grades_in_the_dark_theme(running):
    notebook = running(kendama.PROBLEM)
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    panel = notebook.output(data_of(kendama.PROBLEM).CALLS[0])
    for label, answer in ((kendama.PROBLEM.text("examples.some-low"), "1"), ("+8", "10"), ("−10", "1")):
        press(panel, label)
        expect(panel.locator("pre")).to_have_text(answer)
    expect(panel.locator("textarea")).to_have_value("9 7 6 3 8")
    notebook.photograph("kendama-dark")


def test_picking_and_untangling(running):
    notebook = running(cola.PROBLEM)
    panel = notebook.output(data_of(cola.PROBLEM).CALLS[0])
    panel.locator("textarea").fill("2 7 4 9 3")
    expect(panel.get_by_alt_text("2 7 4 9 3")).to_be_visible()
    press(panel, "7")
    expect(panel).to_contain_text("(4, 3)")
    notebook.photograph("cola-pick")
    panel = notebook.output("desenreda(")
    for pair in ("5 ↔ 1", "5 ↔ 4", "5 ↔ 2", "3 ↔ 1", "4 ↔ 2", "3 ↔ 2"):
        press(panel, pair)
    expect(panel).to_contain_text(cola.PROBLEM.text("untangle.perfect", swaps=6))
    notebook.photograph("cola-untangle")


def test_rerunning_a_cell_leaves_no_widgets_behind(running):
    notebook = running(cola.PROBLEM)
    cell = (
        "taller.explora()\nimport ipywidgets\nprint('widgets', len(ipywidgets.widgets.widget._instances), {})"
    )
    counts = set()
    for number in range(3):
        output = notebook.run(data_of(cola.PROBLEM).CALLS[0], cell.format(number))
        expect(output).to_contain_text(re.compile(rf"widgets \d+ {number}"))
        counts.add(re.search(r"widgets (\d+)", output.inner_text())[1])
    assert len(counts) == 1


def test_a_saved_notebook_reopens_with_its_pictures(running, lab):
    notebook = running(cartes.PROBLEM)
    notebook.command("docmanager:save")
    notebook.close()
    reopened = lab(cartes.PROBLEM)
    player = reopened.output("pas_a_pas(")
    player.scroll_into_view_if_needed()
    expect(player.locator("img")).to_be_visible()
    expect(player.get_by_text(cartes.PROBLEM.text("ui.run_me"))).to_be_visible()
    assert reopened.index("def f(ma)") > 0
    expect(reopened.page.locator(".jp-Notebook")).not_to_contain_text("model not found")
