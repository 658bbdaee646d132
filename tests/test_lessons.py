"""What a lesson asks of its students, and that each of its tasks is judged rightly."""

import ast
import re
from itertools import product

import pytest

from aula import cola, kendama, registry
from aula.core.cases import DATA, HOME
from aula.hints.describing import judged
from aula.hints.explaining import explained
from aula.judge.judge_line import without_magic
from aula.judge.judging import judge
from aula.judge.languages import PYTHON
from aula.lesson.cell import Cell
from aula.ui.controls import Controls
from aula.ui.puzzle import Puzzle
from helpers import core_of, edited, tasks_of, text_of, words
from lessons import data_of


def test_the_guide_plans_every_core_task_in_order(problem):
    guide = (HOME / "docs" / problem.notebook).with_suffix(".md").read_text(encoding="utf-8")
    planned = re.findall(r"(?m)^\| \d+ \| \*\*\w+ (\d+)", guide)
    count = sum(task.is_core for task in tasks_of(problem))
    assert list(dict.fromkeys(map(int, planned))) == list(range(1, count + 1))


def test_the_core_uses_only_what_it_teaches(problem):
    untaught = tuple(getattr(ast, name) for name in data_of(problem).UNTAUGHT.split())
    for cell in core_of(problem):
        source = without_magic(text_of(cell))
        if cell["cell_type"] == "code" and not re.search(
            f"{data_of(problem).TOOLBOX}|--puzzle", text_of(cell)
        ):
            assert not any(isinstance(node, untaught) for node in ast.walk(ast.parse(source))), source


def code_lines(text):
    return Cell(text).lines


def test_no_earlier_cell_holds_most_of_the_whole_program(problem):
    whole = set(code_lines(next(task.solution for task in tasks_of(problem) if "--final" in task.starter)))
    for cell in core_of(problem):
        if "--final" in text_of(cell).partition("\n")[0]:
            break
        assert len(whole & set(code_lines(text_of(cell)))) <= 0.7 * len(whole), cell["id"]


def puzzles(problem):
    for task in tasks_of(problem):
        if "--puzzle" in task.starter:
            subtask = registry.task(problem).named(task.starter.split()[1])
            yield task, Puzzle(Controls(problem.text), subtask, task.starter)


def test_a_puzzle_holds_its_solution_and_no_spare_line_can_stand_for_its_twin(problem):
    for task, puzzle in puzzles(problem):
        spares, right = (source.partition("\n\n")[2].split("\n") for source in (task.starter, task.solution))
        for line in right:
            spares.remove(line.strip())
        for spare, twin in product(spares, right):
            if twin.partition("#")[2] == spare.partition("#")[2]:
                swapped = without_magic(edited(task.solution, twin.strip(), spare))
                assert judge(puzzle.task, swapped).status != "accepted"


def test_any_right_order_passes_and_a_wrong_one_is_explained():
    text, (task, puzzle) = cola.PROBLEM.text, list(puzzles(cola.PROBLEM))[1]
    start, end = "    cuenta = 0  # empieza\n", "    print(cuenta)  # escribe"
    answer = puzzle.check(edited(task.solution, start, "", "for i", start.lstrip() + "for i"))
    assert (text("mirror.no_reset") in words(answer["html"]), len(answer["lines"])) == (True, 1)
    answer = puzzle.check(edited(task.solution, end, end.strip()))
    assert (text("slips.outside") in words(answer["html"]), answer["lines"]) == (True, [11])
    answer = puzzle.check(edited(task.solution, "    cuenta +=", "    # cuenta +=", end, f"#{end}"))
    assert (text("syntax.no_body") in words(answer["html"]), answer["lines"]) == (True, [9])
    spare = "    for j in range(n):  # visita\n"
    for piece, is_told in ((spare + "        cuenta = 0  # empieza\n", True), (f"#{spare}", False)):
        answer = puzzle.check(edited(task.solution, end, f"{piece}{end.strip()}"))
        assert (text("puzzle.spare") in words(answer["html"])) == is_told
    task, puzzle = list(puzzles(kendama.PROBLEM))[1]
    given, _, lines = task.solution.partition("\n\n")
    lines = lines.split("\n")
    other = [*lines[:2], f"    {lines[-1]}", *lines[2:-1]]  # prints once a grade
    assert words(puzzle.check("\n".join([given, *other]))["html"]).startswith("✗")
    assert words(puzzle.check("\n".join([given, "# sub_7 = 7", *lines]))["html"]).startswith("✓")


def test_no_starter_solves_its_task(problem):
    for task in tasks_of(problem):
        if name := re.match(rf"%%judge ({problem.name}:\S+)", task.starter):
            subtask = registry.task(problem).named(name[1])
            assert judge(subtask, without_magic(task.starter)).status != "accepted"
            assert len(set(subtask.tests)) >= 10  # or the judge looks for one fault only


def test_the_closing_problems_answers(problem):
    paths, answer = list((DATA / data_of(problem).CLOSING).glob("*.in")), data_of(problem).closing_answer
    assert len(paths) >= 10
    for path in paths:
        count, *values = map(int, path.read_text().split())
        assert (count, path.with_suffix(".ans").read_text()) == (len(values), answer(values) + "\n")


IFS = ("elif peste_7", "if peste_7", "elif de_10", "if de_10", "elif sub_6", "if sub_6")
ELIFS = [
    each
    for test in ("< 7", "== 10", "== 9", "< 6", "> maxim")
    for each in (f" if nota {test}", f" elif nota {test}")
]


@pytest.mark.parametrize(
    ("name", "changes", "key"),
    [
        ("cola:frases", ('f"La', '"La'), "slips.f_string"),
        ("cola:inversiones", ("print(total)", "print('Hay', total)"), "form.extra"),
        ("cartes:passada", ("range(n - 1)", "range(4)"), "slips.bound"),
        ("kendama:fisiere", ("fin.readline().split", "input().split"), "slips.keyboard"),
        ("kendama --final", ("fin.readline().split", "input().split"), "slips.keyboard"),
        ("kendama --final", ELIFS, "slips.chained"),
        ("kendama:reguli", IFS, "slips.unchained"),
        ("kendama:reguli", ('"DA"', "DA"), "crash.quotes"),
        ("kendama:zece", ("input().split", '"10 4 10 9".split'), "habits.constant"),
        ("kendama:zece", ("nota == 10", "nota == 10 sau nota == 9"), "syntax.spoken"),
    ],
)
def test_slips_that_the_lessons_invite_are_explained(name, changes, key):
    problem = registry.PROBLEMS[re.split("[: ]", name)[0]]
    right = next(task.solution for task in tasks_of(problem) if task.starter.startswith(f"%%judge {name}\n"))
    task, source = registry.task(problem).named(name.split()[0]), without_magic(edited(right, *changes))
    verdict = explained(task, source, PYTHON, judged(task, source))
    assert key in [note.key for note in (*verdict.notes, *verdict.causes)]
