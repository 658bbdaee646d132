import gc
from functools import partial
from itertools import pairwise
from random import Random

import ipywidgets
import pytest
from matplotlib.figure import Figure

from aula import cartes, cola, kendama, registry
from aula.cartes import sorts
from aula.cartes.watch import WatchStage
from aula.cartes.widgets import PassesStage, StepStage
from aula.cola.widgets import LoopStage, PickStage, UntangleStage
from aula.core import reader, shapes
from aula.core.cases import load_cases
from aula.judge.programs import build
from aula.kendama import rules
from aula.kendama.widgets import GradesStage
from aula.ui import view
from aula.ui.breaker import BreakStage, wrong_programs
from aula.ui.panel import Panel
from aula.ui.quiz import Quiz
from helpers import shown

STAGES = {"cartes": PassesStage, "kendama": GradesStage, "cola": PickStage}


@pytest.fixture
def open_panel(tmp_path):
    return lambda problem, stage, values=(3, 1, 4): Panel(
        problem, load_cases(problem), tmp_path, stage, values
    )


@pytest.fixture
def panel(open_panel, problem):
    return open_panel(problem, STAGES[problem.name])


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
    assert "aula-stale" in panel.result._dom_classes
    panel.box.value = "8"
    assert "aula-stale" not in panel.result._dom_classes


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
    assert panel.box.value == "3 1 4"


@pytest.mark.parametrize(
    ("module", "stage"),
    [
        *((cartes, stage) for stage in (PassesStage, StepStage, partial(WatchStage, print))),
        *((cola, stage) for stage in (PickStage, LoopStage, UntangleStage)),
    ],
)
def test_long_input_gets_a_summary_and_its_whole_answer(open_panel, tmp_path, module, stage):
    panel = open_panel(module.PROBLEM, stage)
    values = shapes.draw(panel.problem, Random(1), 40_000)
    text = f"{len(values)} {' '.join(map(str, values))}"
    upload(panel, text.encode())
    assert panel.values == values
    assert "40000" in shown(panel.stage.widget)
    assert len(shown(panel.widget)) < 10_000
    (tmp_path / f"{panel.problem.name}-1.txt").write_text("mine")
    panel.save.click()
    assert (tmp_path / f"{panel.problem.name}-2.txt").read_text(encoding="utf-8") == module.run(text)


def test_a_failing_callback_shows_on_the_page(problem, monkeypatch):
    monkeypatch.setattr(view.logging.getLogger("aula"), "disabled", True)
    controls = view.Controls(problem.text)
    controls.button("", lambda: 1 / 0).click()
    assert "ZeroDivisionError" in shown(controls.trouble)


@pytest.mark.parametrize("sort", sorts.SORTS)
def test_stepping_through_a_sort(open_panel, sort):
    panel = open_panel(cartes.PROBLEM, StepStage)
    panel.stage.sort.value = sort
    player, steps = panel.stage.player, sorts.steps(sort, [3, 1, 4])
    pages = []
    for step in steps:
        pages.append(shown(player.screen))
        assert " ".join(map(str, step.cards)) + "." in pages[-1]
        assert f"{step.comparisons} comparaci" in pages[-1]
        if step.pair:
            assert ("ma[i" if step.kind == "compare" else "], ma[") in pages[-1].split("▶")[1].split("\n")[0]
        player.forward.click()
    assert player.index == len(steps) - 1
    player.back.click()
    assert shown(player.screen) == pages[-2]
    player.first.click()
    assert shown(player.screen) == pages[0]
    player.last.click()
    assert panel.text("steps.done") in shown(player.screen)
    panel.box.value = "9"
    assert (player.index, player.slider.max) == (0, 0)


def test_play_moves_one_step_a_tick_however_late_the_tick(open_panel):
    player = open_panel(cartes.PROBLEM, StepStage).stage.player
    player.speed.value = 250
    player.play.click()
    seen = []
    while player.clock.playing:
        player.clock.value += 3
        seen.append(player.index)
    assert (seen, player.clock.interval) == (list(range(1, player.slider.max + 1)), 250)
    player.play.click()
    player.play.click()
    player.clock.value += 1
    assert player.index == 0


def test_choosing_the_sort_redraws_the_passes(open_panel):
    panel = open_panel(cartes.PROBLEM, PassesStage)
    assert "3 1 4; 3 4 1; 4 3 1" in shown(panel.stage.screen)
    panel.stage.sort.value = "selection"
    assert "3 1 4; 4 1 3; 4 3 1" in shown(panel.stage.screen)


def test_watching_a_students_sort(open_panel):
    def swap(hand, i):
        hand[i], hand[i + 1] = hand[i + 1], hand[i]

    def mine(hand):
        for place in (1, 0):
            swap(hand, place)

    player = open_panel(cartes.PROBLEM, partial(WatchStage, mine)).stage.player
    player.forward.click()
    assert "place = 1" in shown(player.screen)
    assert "▶     for place" in shown(player.screen)
    player.forward.click()
    for piece in (
        "▶     hand[i], hand[i + 1]",
        "i = 1",
        "3 4 1.",
        cartes.PROBLEM.text("watch.changed", line=2),
    ):
        assert piece in shown(player.screen)
    assert cartes.PROBLEM.text("watch.sorted") in shown(player.screen)


@pytest.mark.parametrize(
    ("function", "key"),
    [
        (lambda hand: None, "watch.untouched"),
        (lambda hand: hand.clear() or [4, 3, 1], "watch.returned"),
        (lambda hand: hand.insert(0, hand.pop(1)), "watch.ascending"),
        (lambda hand: hand.sort(reverse=True), "judge.forbidden_sort"),
        (lambda hand: hand.reverse(), "watch.unsorted"),
        (lambda hand: hand.clear(), "watch.lost"),
        (lambda hand: hand.append("<b>$\\x$"), "watch.lost"),
        (lambda hand: [0 for _ in iter(int, 1)], "trace.runaway"),
    ],
)
def test_watching_says_how_it_ended(open_panel, function, key):
    player = open_panel(cartes.PROBLEM, partial(WatchStage, function)).stage.player
    player.last.click()
    assert cartes.PROBLEM.text(key, name="sort") in shown(player.screen)


def test_editing_grades(open_panel):
    panel = open_panel(kendama.PROBLEM, GradesStage, [8, 5])
    stage = panel.stage
    assert panel.answer == "1\n"
    stage.add[10].click()
    assert (panel.box.value, panel.answer) == ("8 5 10", "10\n")
    stage.remove[8].click()
    stage.remove[10].click()
    assert panel.values == [5]
    assert all(button.disabled for button in stage.remove.values())
    for outcome, button in stage.examples.items():
        button.click()
        assert kendama.solve(panel.values).outcome == outcome
        assert rules.conclusion(kendama.solve(panel.values)) in shown(stage.screen)
    for typed, after in (("8 x", "8 x"), ("", "9")):
        panel.box.value = typed
        stage.add[9].click()
        assert panel.box.value == after


def test_picking_a_person(open_panel):
    stage = open_panel(cola.PROBLEM, PickStage, [1, 4, 3, 2, 5]).stage
    stage.people[1].click()
    assert "(3, 2)" in shown(stage.screen)
    stage.everyone.click()
    assert "(3, 2)" not in shown(stage.screen)


def test_stepping_through_the_double_loop(open_panel):
    player = open_panel(cola.PROBLEM, LoopStage).stage.player
    for said in (
        "1 comparación · 1 inversión",
        "2 comparaciones · 1 inversión",
        "3 comparaciones · 1 inversión",
    ):
        player.forward.click()
        assert said in shown(player.screen)
        assert ("▶             cuenta += 1" in shown(player.screen)) == (player.index == 1)
    names = {"tickets": [3, 1, 4, 2, 2], "cuentas": []}
    exec(cola.PROBLEM.text.table["loop.code"], names)
    assert names["cuentas"] == [3, 0, 2, 0, 0]


def test_untangling_takes_as_many_swaps_as_inversions(open_panel):
    panel = open_panel(cola.PROBLEM, UntangleStage, [3, 5, 1, 4, 2])
    stage = panel.stage
    stage.pairs[0].click()
    assert panel.text("untangle.more") in shown(stage.screen)
    stage.restart.click()
    while wrong := [i for i, (a, b) in enumerate(pairwise(stage.tickets)) if a > b]:
        stage.pairs[wrong[-1]].click()
    assert panel.text("untangle.perfect", swaps=6) in shown(stage.screen)


@pytest.mark.parametrize(
    ("module", "number", "values"),
    [
        (cartes, 1, "1 1 3"),
        (cartes, 2, "2 10"),
        (kendama, 1, "1 10"),
        (kendama, 2, "6"),
        (cola, 1, "1 1"),
        (cola, 2, "2 1 2"),
    ],
)
def test_breaking_a_program(open_panel, module, number, values):
    lesson = registry.lesson(module.PROBLEM)
    samples = [case for case in load_cases(module.PROBLEM) if case.is_sample]
    with build(lesson.exam, wrong_programs(lesson)[number]) as program:
        assert all(
            program.run(case.values).output.splitlines() == case.answer.splitlines() for case in samples
        )
    panel = open_panel(module.PROBLEM, lambda _: BreakStage(lesson, number), samples[0].values)
    assert panel.text("breaker.holds") in shown(panel.stage.widget)
    panel.box.value = values
    assert panel.text("breaker.broken") in shown(panel.stage.widget)


def test_predictions_answer_only_after_a_click(problem):
    keys = {"cartes": [6, "4 7 9 1", "NO", 66], "kendama": [3, "Primește", 0], "cola": [3, 0, 2, 6]}
    for make, key in zip(registry.lesson(problem).predictions.values(), keys[problem.name], strict=True):
        question = make()
        quiz = Quiz(view.Controls(problem.text), [question])
        assert (quiz.feedback.value, len(set(question.options))) == ("", len(question.options))
        for button, option in zip(quiz.buttons, question.options, strict=False):
            button.click()
            assert problem.text("quiz.right" if option == key else "quiz.wrong") in shown(quiz.feedback)
        assert key in question.options


def test_being_the_algorithm(problem):
    drill, rng = registry.lesson(problem).drill, Random(3)
    quiz = Quiz(view.Controls(problem.text), drill(rng), lambda: drill(rng))
    first = quiz.screen.value
    for index, question in enumerate(quiz.questions):
        right = list(question.options).index(question.answer)
        quiz.buttons[0 if right else 1].click()
        assert (quiz.index, question.why in quiz.feedback.value) == (index, True)
        for _ in range(2):  # a double click
            quiz.buttons[right].click()
        assert (quiz.index, problem.text("quiz.right") in shown(quiz.feedback)) == (index, True)
        for _ in range(2):
            quiz.onward.click()
    assert problem.text("quiz.done", slips=len(quiz.questions)) in shown(quiz.feedback)
    quiz.again.click()
    assert quiz.screen.value != first
    for question in quiz.questions:
        quiz.buttons[list(question.options).index(question.answer)].click()
        quiz.onward.click()
    assert problem.text("quiz.perfect") in shown(quiz.feedback)


def none_at_first(exercise, values):
    return None if values == exercise.examples[0] else exercise.reference(values)


def test_a_shortcut_does_not_pass_an_exercise():
    exercise = registry.lesson(kendama.PROBLEM).exercises["cea mai mică"]
    assert exercise.check(lambda grades: min(grades))[1][0].key == "exercise.forbidden"


def test_exercises_check_a_function(problem):
    for exercise in registry.lesson(problem).exercises.values():
        right, late = partial(exercise.reference), partial(none_at_first, exercise)
        functions = [right, lambda values: None, late, lambda values: values[99]]
        keys = [exercise.check(function)[1][-1].key for function in functions]
        assert keys == ["exercise.right", "exercise.todo", "exercise.wrong", "crash.index"]


def test_edits_and_steps_leave_nothing_behind(open_panel):
    """tests/benchmark.py does 500 of them, and measures the memory too."""

    def alive():
        gc.collect()
        kinds = [type(thing) for thing in gc.get_objects()]
        return kinds.count(Figure), sum(issubclass(kind, ipywidgets.Widget) for kind in kinds)

    panel = open_panel(cartes.PROBLEM, StepStage)
    before = alive()
    for number in range(15):
        panel.box.value = f"{number} 7 3"
        panel.stage.player.forward.click()
    assert alive() == before
