"""What a lesson asks of its students, and that each of its tasks is judged rightly."""

import ast
import re
from itertools import combinations, groupby, pairwise
from statistics import median

import pytest

from aula import cola, kendama, registry
from aula.classroom.cells import code_lines, without_magic
from aula.core import notebook
from aula.core.cases import DATA, HOME
from aula.judge.explaining import explained
from aula.judge.judging import judge
from aula.judge.languages import PYTHON
from aula.ui.controls import Controls
from aula.ui.puzzle import Puzzle
from helpers import core_of, edited, tasks_of, words

PERIODS = {"cartes": [55, 55], "kendama": [50, 50, 50, 50], "cola": [55, 55]}


def students_code(problem):
    cells = [cell for cell in core_of(problem) if not notebook.tagged(cell, "solution")]
    return [notebook.source(cell) for cell in cells if cell["cell_type"] == "code"]


def test_the_core_is_short_and_built_of_small_cells(problem):
    assert sum(not notebook.tagged(cell, "solution") for cell in core_of(problem)) <= 62
    assert median(len(source.splitlines()) for source in students_code(problem)) <= 4
    assert all(notebook.source(cell).count("<details>") <= 3 for cell in core_of(problem))


def test_the_plan_has_students_write_early_and_often(problem):
    guide = (HOME / "docs" / problem.notebook).with_suffix(".md").read_text(encoding="utf-8")
    tables = [part for part in guide.split("\n\n") if part.startswith("| Minut")]
    periods = [re.findall(r"(?m)^\| (\d+) \| (?:\*\*\w+ (\d+))?", table) for table in tables]
    assert [sum(int(minutes) for minutes, _ in rows) for rows in periods] == PERIODS[problem.name]
    rows = [row for rows in periods for row in rows]
    waits = [
        sum(int(m) for m, _ in run) for writes, run in groupby(rows, lambda row: bool(row[1])) if not writes
    ]
    assert (waits[0] < 15, max(waits[1:]) <= 10) == (True, True)
    count = sum(task.is_core for task in tasks_of(problem))
    assert count >= 8
    assert list(dict.fromkeys(int(task) for _, task in rows if task)) == list(range(1, count + 1))


def test_support_fades(problem):
    predictions, kinds = registry.activities(problem).predictions, []
    for source in students_code(problem):
        asked = re.fullmatch(r'\w+\.\w+\("(.+)"\)', source)
        if source.startswith("%%judge"):
            kinds.append("puzzle" if "--puzzle" in source else "gaps" if "____" in source else "blank")
        elif asked and predictions[asked[1]]().code:
            kinds.append("prediction")
        elif "  # " in source:
            kinds.append("example")
    assert list(dict.fromkeys(kinds)) == ["example", "prediction", "puzzle", "gaps", "blank"]


def test_the_core_uses_only_what_it_teaches(problem):
    untaught = [ast.FunctionDef, ast.With, ast.comprehension, ast.Assert, ast.Break, ast.IfExp, ast.BoolOp]
    untaught += [ast.List, ast.Subscript, ast.AugAssign] * (problem is kendama.PROBLEM)
    for cell in core_of(problem):
        source = without_magic(notebook.source(cell))
        if cell["cell_type"] == "code" and not re.search("taller|atelier|--puzzle", notebook.source(cell)):
            assert not any(isinstance(node, tuple(untaught)) for node in ast.walk(ast.parse(source))), source


def test_no_earlier_cell_holds_most_of_the_whole_program(problem):
    whole = set(code_lines(next(task.solution for task in tasks_of(problem) if "--final" in task.starter)))
    for cell in core_of(problem):
        if "--final" in notebook.first_line(cell):
            break
        assert len(whole & set(code_lines(notebook.source(cell)))) <= 0.7 * len(whole), cell["id"]


def puzzles(problem):
    for task in tasks_of(problem):
        if "--puzzle" in task.starter:
            subtask = registry.task(problem).named(task.starter.split()[1])
            yield task, Puzzle(Controls(problem.text), subtask, task.starter)


def test_a_puzzle_has_one_distractor_which_cannot_stand_for_its_twin(problem):
    for task, puzzle in puzzles(problem):
        given, right = (source.partition("\n\n")[2].split("\n") for source in (task.starter, task.solution))
        for line in right:
            given.remove(line.strip())
        (spare,) = given
        twins = [line.strip() for line in right if line.partition("#")[2] == spare.partition("#")[2]]
        for twin in twins:
            assert words(puzzle.check(edited(task.solution, twin, spare))["html"]).startswith("✗")
        assert twins


def test_any_right_order_passes_and_a_wrong_one_is_explained():
    text, (task, puzzle) = cola.PROBLEM.text, list(puzzles(cola.PROBLEM))[1]
    start, end = "    cuenta = 0  # empieza\n", "    print(cuenta)  # escribe"
    answer = puzzle.check(edited(task.solution, start, "", "for i", start.lstrip() + "for i"))
    assert (text("slips.reset") in words(answer["html"]), len(answer["lines"])) == (True, 1)
    answer = puzzle.check(edited(task.solution, end, end.strip()))
    assert (text("slips.outside") in words(answer["html"]), answer["lines"]) == (True, [11])
    answer = puzzle.check(edited(task.solution, "    cuenta +=", "    # cuenta +=", end, f"#{end}"))
    assert (text("syntax.no_body") in words(answer["html"]), answer["lines"]) == (True, [9])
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


def overtaken_most(queue):
    overtaken = [j for i, j in combinations(range(len(queue)), 2) if queue[i] > queue[j]]
    person = max(range(len(queue)), key=overtaken.count)
    return f"{queue[person]} {overtaken.count(person)}" if overtaken else "COLA EN ORDEN"


def longest_run(cards):
    steps = [b - a == 1 for a, b in pairwise(sorted(set(cards)))]
    return str(1 + max((len(list(run)) for joins, run in groupby(steps) if joins), default=0))


def bicycle(grades):
    high = grades.count(9) + grades.count(10)
    return f"DA {high}" if min(grades) > 4 and 2 * high > len(grades) else f"NU {min(grades)}"


@pytest.mark.parametrize(
    ("name", "answer"), [("paciencia", overtaken_most), ("tirallonga", longest_run), ("bicicleta", bicycle)]
)
def test_the_new_problems_answers(name, answer):
    paths = list((DATA / name).glob("*.in"))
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
        ("kendama:zece", ("input().split", '"10 4 10 9".split'), "clues.constant"),
        ("kendama:zece", ("nota == 10", "nota == 10 sau nota == 9"), "syntax.spoken"),
    ],
)
def test_slips_that_the_lessons_invite_are_explained(name, changes, key):
    problem = registry.PROBLEMS[re.split("[: ]", name)[0]]
    right = next(task.solution for task in tasks_of(problem) if task.starter.startswith(f"%%judge {name}\n"))
    task, source = registry.task(problem).named(name.split()[0]), without_magic(edited(right, *changes))
    verdict = explained(task, source, PYTHON, judge(task, source))
    assert key in [note.key for note in (*verdict.notes, *verdict.causes)]
