import gc
import re
from functools import partial
from importlib import import_module
from itertools import pairwise
from random import Random

import ipywidgets
import pytest
from matplotlib.figure import Figure

from aula import cartes, cola, kendama, registry
from aula.cartes.steps import StepView
from aula.cartes.watch import WatchView
from aula.cartes.widgets import PassesView
from aula.cola.steps import LoopView
from aula.cola.widgets import PickView, UntangleView
from aula.core import reader, shapes
from aula.core.cases import load_cases
from aula.judge.languages import PYTHON
from aula.judge.running import build
from aula.kendama import rules
from aula.kendama.widgets import GradesView
from aula.lesson import challenge
from aula.lesson.toolbox import Toolbox
from aula.ui import controls, report
from aula.ui.controls import Controls
from aula.ui.quiz import Quiz
from aula.ui.trials import BreakView, CompareView, wrong_programs
from helpers import shown
from lessons import data_of, every


@pytest.fixture
def panel(open_panel, problem):
    return open_panel(problem, getattr(import_module(f"aula.{problem.name}.widgets"), data_of(problem).VIEW))


def upload(panel, content, name="a.in"):
    file = {
        "name": name,
        "type": "",
        "size": len(content),
        "last_modified": 0,
        "content": memoryview(content),
    }
    panel.upload.set_state({"value": [file]})


def test_typing_shows_the_values_and_the_exact_output(panel):
    panel.box.value = "[10, 8, 9]"
    assert "N = 3: 10 8 9" in shown(panel.message)
    assert panel.problem.answer([10, 8, 9]).strip() in shown(panel.output)


def test_bad_input_is_kept_and_the_result_marked(panel):
    before = panel.output.value
    panel.box.value = "8 <b>$x$"
    assert "<b>$x$" in shown(panel.message)
    assert panel.text("panel.stale") in shown(panel.message)
    assert (panel.box.value, panel.output.value) == ("8 <b>$x$", before)
    assert "aula-stale" in panel.view.widget._dom_classes
    panel.box.value = "8"
    assert "aula-stale" not in panel.view.widget._dom_classes


def test_judge_format_is_offered_and_never_guessed(panel):
    assert not shown(panel.offer)
    panel.box.value = "2\n8 9"
    assert (panel.values, bool(shown(panel.offer))) == ([2, 8, 9], True)
    panel.offer.click()
    assert (panel.values, panel.format.value, shown(panel.offer)) == ([8, 9], True, "")


def test_samples_and_random_cases_set_the_switch(panel):
    panel.samples.index = 2
    assert (panel.values, panel.format.value) == (load_cases(panel.problem)[1].values, True)
    assert panel.samples.index == 0
    panel.shape.value, panel.size.value = "descending", 8
    panel.random.click()
    assert (panel.values, len(panel.values), panel.format.value) == (sorted(panel.values)[::-1], 8, False)


def test_upload(panel):
    upload(panel, "Col·lecció\r\n2\r\n9 8\r\n".encode("utf-16"))
    assert (panel.values, panel.format.value) == ([9, 8], True)
    assert "Col·lecció" in shown(panel.message)


@pytest.mark.parametrize("size", [0, reader.MAX_BYTES])
def test_a_refused_upload_keeps_what_was_typed(panel, size):
    upload(panel, b"2\n8" + b" " * size, "<i>.in")
    assert "<i>.in" in shown(panel.message)
    assert ("32" in shown(panel.message)) == bool(size)
    assert (panel.box.value, panel.stale, panel.view.widget._dom_classes) == ("3 1 4", False, ())


def test_a_spreadsheet_is_told_how_to_become_text(panel):
    upload(panel, b"PK\x03\x04\x14\x00\x06\x00=\xe9\x81", "notes.xlsx")
    assert "CSV" in shown(panel.message)
    assert "PK" not in shown(panel.message)


@pytest.mark.parametrize("heading", [b"", b"Nota\r\n"])
def test_a_file_without_n_is_offered_as_values(panel, heading):
    upload(panel, heading + b"9\r\n4\r\n7\r\n")
    assert (panel.values, shown(panel.offer)) == ([3, 1, 4], panel.text("panel.offer_values"))
    panel.offer.click()
    assert panel.values == [9, 4, 7]


@pytest.mark.parametrize("values", [[5, 4, 3, 2, 1], [4, 1, 2, 3, 5]])
def test_typing_over_a_sample_loses_no_value(panel, values):
    panel.samples.index = 1
    panel.box.value = " ".join(map(str, values))
    assert (panel.values, panel.format.value, shown(panel.offer)) == (values, False, "")


def test_a_chosen_format_stays_and_the_other_is_offered(panel):
    panel.box.value = "2 8 9"
    assert not shown(panel.offer)
    panel.format.value = True
    for typed, read in (("4 1 2 3 5", [1, 2, 3, 5]), ("5 4 3", [1, 2, 3, 5])):
        panel.box.value = typed
        assert (panel.values, shown(panel.offer)) == (read, panel.text("panel.offer_values"))
    panel.offer.click()
    assert panel.values == [5, 4, 3]


def test_the_general_controls_are_folded_away(panel):
    assert panel.text("panel.random") not in shown(panel.widget)
    panel.more.click()
    assert panel.text("panel.random") in shown(panel.widget)


def test_three_values_with_repeats_are_a_pair_and_another(problem):
    assert {len(set(shapes.draw(problem, Random(seed), 3, "repeats"))) for seed in range(30)} == {2}


@pytest.mark.parametrize(
    ("module", "view"),
    [
        *((cartes, view) for view in (PassesView, StepView, partial(WatchView, print))),
        *((cola, view) for view in (PickView, LoopView, UntangleView)),
    ],
)
def test_long_input_gets_a_summary_and_its_whole_answer(open_panel, tmp_path, module, view):
    panel = open_panel(module.PROBLEM, view)
    values = shapes.draw(panel.problem, Random(1), 40_000)
    text = f"{len(values)} {' '.join(map(str, values))}"
    upload(panel, text.encode())
    assert panel.values == values
    assert "40000" in shown(panel.view.widget)
    assert len(shown(panel.widget)) < 10_000
    (tmp_path / f"{panel.problem.name}-1.txt").write_text("mine")
    for _ in range(2):
        panel.save.click()
    assert len(list(tmp_path.iterdir())) == 2
    assert (tmp_path / f"{panel.problem.name}-2.txt").read_text(encoding="utf-8") == module.run(text)


def test_a_failing_callback_shows_on_the_page(problem, monkeypatch):
    monkeypatch.setattr(controls.logging.getLogger("aula"), "disabled", True)
    guard = Controls(problem.text)
    guard.button("", lambda: 1 / 0).click()
    assert "ZeroDivisionError" in shown(guard.trouble)


def test_choosing_the_sort_redraws_the_passes(open_panel):
    panel = open_panel(cartes.PROBLEM, PassesView)
    assert "3 1 4; 3 4 1; 4 3 1" in shown(panel.view.screen)
    panel.view.choice.value = "selection"
    assert "3 1 4; 4 1 3; 4 3 1" in shown(panel.view.screen)


def test_editing_grades(open_panel):
    panel = open_panel(kendama.PROBLEM, GradesView, [8, 5])
    view = panel.view
    assert panel.answer == "1\n"
    view.add[10].click()
    assert (panel.box.value, panel.answer) == ("8 5 10", "10\n")
    view.remove[8].click()
    view.remove[10].click()
    assert panel.values == [5]
    assert all(button.disabled for button in view.remove.values())
    for outcome, button in view.examples.items():
        button.click()
        assert kendama.solve(panel.values).outcome == outcome
        assert rules.conclusion(kendama.solve(panel.values)) in shown(view.said)
    for typed, after in (("8 x", "8 x"), ("", "9")):
        panel.box.value = typed
        view.add[9].click()
        assert panel.box.value == after


def test_picking_a_person(open_panel):
    view = open_panel(cola.PROBLEM, PickView, [1, 4, 3, 2, 5]).view
    view.people.buttons[1].click()
    assert "(3, 2)" in shown(view.widget)
    view.everyone.click()
    assert "(3, 2)" not in shown(view.widget)


def test_picking_in_a_class_of_thirty(open_panel):
    view = open_panel(cola.PROBLEM, PickView, [*range(1, 28), 30, 29, 28]).view
    view.people.buttons[27].click()
    assert "El ticket 30 tiene detrás 2 tickets menores (29, 28)" in shown(view.widget)
    view.choice.index = 1
    assert "3 cruces" in shown(view.screen)


def test_untangling_takes_as_many_swaps_as_inversions(open_panel):
    panel = open_panel(cola.PROBLEM, UntangleView, [3, 5, 1, 4, 2])
    view = panel.view
    view.pairs.buttons[0].click()
    assert panel.text("untangle.more") in shown(view.screen)
    view.restart.click()
    while wrong := [i for i, (a, b) in enumerate(pairwise(view.tickets)) if a > b]:
        view.pairs.buttons[wrong[-1]].click()
    assert panel.text("untangle.perfect", swaps=6) in shown(view.screen)
    assert "se ha colado" not in shown(panel.widget)


@pytest.mark.parametrize(("name", "number"), every("BREAKS_SUSPECT"))
def test_breaking_a_program(open_panel, name, number):
    problem = registry.PROBLEMS[name]
    lesson = registry.activities(problem)
    samples = [case for case in load_cases(problem) if case.is_sample]
    with build(lesson.task, wrong_programs(lesson)[number], PYTHON) as program:
        assert all(
            program.run(lesson.task.test(case.values)).output.splitlines() == case.answer.splitlines()
            for case in samples
        )
    panel = open_panel(problem, partial(BreakView, lesson, number), samples[0].values)
    assert panel.text("breaker.holds") in shown(panel.view.widget)
    panel.box.value = data_of(problem).BREAKS_SUSPECT[number]
    assert panel.text("breaker.broken") in shown(panel.view.widget)


def test_predictions_answer_only_after_a_click(problem):
    for make, key in zip(
        registry.activities(problem).predictions.values(), data_of(problem).PREDICTIONS, strict=True
    ):
        question = make()
        quiz = Quiz(Controls(problem.text), [question])
        assert (quiz.feedback.value, len(set(question.options))) == ("", len(question.options))
        for button, option in zip(quiz.options.buttons, question.options, strict=False):
            button.click()
            assert problem.text("quiz.right" if option == key else "quiz.wrong") in shown(quiz.feedback)
        assert key in question.options


def test_my_program_beside_the_solver(open_panel, monkeypatch):
    monkeypatch.setattr(report, "last_judged", {})
    activities, text = registry.activities(cola.PROBLEM), cola.PROBLEM.text
    panel = open_panel(cola.PROBLEM, partial(CompareView, activities))
    for source, values, key in [
        (data_of(cola.PROBLEM).LISTED["counts-equal"][0], "2 1", "same"),
        (data_of(cola.PROBLEM).LISTED["counts-equal"][0], "1 1", "different"),
        ("if", "2 2", "no_program"),
    ]:
        report.judge_and_show(activities.task, text, None, source, PYTHON)
        panel.box.value = values
        assert text(f"reference.{key}") in shown(panel.view.widget)
        assert ("COLA EN ORDEN" in shown(panel.view.widget)) == (key == "different")


def test_being_the_algorithm(problem):
    drill, rng = registry.activities(problem).drill, Random(3)
    quiz = Quiz(Controls(problem.text), drill(rng), lambda: drill(rng))
    first = quiz.screen.value
    for index, question in enumerate(quiz.questions):
        right = list(question.options).index(question.answer)
        for _ in range(2):  # the same slip counts once
            quiz.options.buttons[0 if right else 1].click()
        assert (quiz.index, question.why in quiz.feedback.value) == (index, True)
        for _ in range(2):  # a double click
            quiz.options.buttons[right].click()
        assert (quiz.index, problem.text("quiz.right") in shown(quiz.feedback)) == (index, True)
        for _ in range(2):
            quiz.onward.click()
    assert problem.text("quiz.done", slips=len(quiz.questions)) in shown(quiz.feedback)
    quiz.again.click()
    assert quiz.screen.value != first
    for question in quiz.questions:
        quiz.options.buttons[list(question.options).index(question.answer)].click()
        quiz.onward.click()
    assert problem.text("quiz.perfect") in shown(quiz.feedback)


def test_the_drill_swaps_the_cards_that_it_says():
    for seed in range(5):
        questions = registry.activities(cartes.PROBLEM).drill(Random(seed))
        hand = numbers_in(questions[0].picture())
        for i, question in enumerate(questions):
            assert numbers_in(question.picture()) == hand
            assert question.answer == ("Les intercanvio" if hand[i] < hand[i + 1] else "Les deixo")
            hand[i : i + 2] = max(hand[i : i + 2]), min(hand[i : i + 2])
            assert numbers_in(question.solved()) == hand


def test_the_drill_counts_the_smaller_tickets_behind():
    for seed in range(5):
        for i, question in enumerate(registry.activities(cola.PROBLEM).drill(Random(seed))):
            tickets = numbers_in(question.picture())[:6]
            assert question.answer == sum(ticket < tickets[i] for ticket in tickets[i:])


def numbers_in(picture):
    return [int(number) for number in re.findall(r"\d+", picture.alt)]


def none_at_first(exercise, values):
    return None if values == exercise.examples[0] else exercise.reference(values)


@pytest.mark.parametrize(
    ("module", "name", "function", "key"),
    [
        (kendama, "cea mai mică", lambda grades: min(grades), "forbidden"),
        (cartes, "ordenada", lambda ma: ma == sorted(ma, reverse=True), "forbidden"),
        (cartes, "ordenada", lambda ma: not any(a - b < -1 for a, b in pairwise(ma)), "wrong"),
        (cartes, "ordenada", lambda ma: not any(a - b < 0 for a, b in pairwise(ma)), "right"),
    ],
)
def test_a_shortcut_or_a_near_miss_does_not_pass_an_exercise(module, name, function, key):
    task = next(each for each in registry.task(module.PROBLEM).challenges if each.name == name)
    assert challenge.check(task, function).notes[0].key == f"exercise.{key}"


def test_exercises_check_a_function(problem):
    for exercise in registry.task(problem).challenges:
        right, late = partial(exercise.reference), partial(none_at_first, exercise)
        functions = [right, lambda values: None, late, lambda values: values[99]]
        keys = [challenge.check(exercise, function).notes[0].key for function in functions]
        assert keys == ["exercise.right", "exercise.todo", "exercise.wrong", "exercise.stopped"]


def test_edits_and_steps_leave_nothing_behind(open_panel):
    """tests/benchmark.py does 500 of them, and measures the memory too."""

    def alive():
        gc.collect()
        kinds = [type(thing) for thing in gc.get_objects()]
        return kinds.count(Figure), sum(issubclass(kind, ipywidgets.Widget) for kind in kinds)

    panel = open_panel(cartes.PROBLEM, StepView)
    counts = []
    for number in range(15):
        panel.box.value = f"{number} 7 3"
        panel.view.player.frame(3).html()
        counts += [alive()] if number in (2, 14) else []
    assert counts[0] == counts[1]


def test_a_teachers_cases_beside_the_notebook_are_used(tmp_path, monkeypatch):
    folder = tmp_path / "data" / "kendama" / "extra"
    folder.mkdir(parents=True)
    (folder / "mine.in").write_text("2\n9 8\n")
    monkeypatch.chdir(tmp_path)
    assert Toolbox(registry.activities(kendama.PROBLEM)).cases() == [("2\n9 8\n", "9\n")]
