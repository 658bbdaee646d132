"""Which of a lesson's tasks `aula check` finds solved."""

import csv
import json
import re

import pytest

from aula import cartes, cola
from aula.cli import main
from helpers import (
    check,
    edited,
    first_release,
    lay_out,
    saved,
    stored_lesson,
    student_copy,
    tagged,
    tasks_of,
    text_of,
    typed,
    words,
)
from lessons.cola import LOOPS


def marked(problem, book, folder):
    return check(problem.name, lay_out(folder, {"a.ipynb": json.dumps(book)}) / "a.ipynb")["a"]


def signs(row):
    return "".join({"accepted": "✓", "not-judged": "-"}.get(each, "✗") for each in row["tasks"].values())


def test_every_task_solved(problem, tmp_path):
    tasks = [task for task in tasks_of(problem) if not task.solution.startswith("<details>")]
    row = marked(problem, saved(problem, {task.id: typed(task) for task in tasks}), tmp_path)
    core = sum(task.is_core for task in tasks)
    assert (row["verdict"], row["reason"], signs(row)) == ("accepted", None, "✓" * core + "-✓✓")
    assert row["solved"] == core + 2


TASKS = tasks_of(cola.PROBLEM)


def test_the_code_counts_and_the_stored_output_does_not(tmp_path):
    first, second, third, fourth, *_, final, new, _, _, _ = TASKS
    answers = {
        first.id: typed(first),
        second.id: edited(typed(second), "<", "<="),
        third.id: typed(third).partition("\n")[2],  # without its %%judge line
        new.id: typed(new),
    }
    book = saved(cola.PROBLEM, answers, added=[typed(fourth)])
    accepted = next(cell for cell in stored_lesson(cola.PROBLEM)["cells"] if tagged(cell, "solution"))
    for cell in book["cells"]:
        cell["outputs"] = accepted["outputs"] * (cell.get("id") in (second.id, final.id))
    row = marked(cola.PROBLEM, book, tmp_path)
    assert signs(row) == "✓✗✓✓----✓---"
    assert (row["verdict"], row["reason"]) == (
        "not-judged",
        cola.PROBLEM.text("marking.no_cell", name="cola"),
    )
    assert check("data/paciencia", tmp_path / "a.ipynb")["a"].items() >= {"score": 100, "tasks": None}.items()
    book["cells"] = [cell | {"id": "", "metadata": {}} for cell in book["cells"]]  # as some editors save it
    assert signs(marked(cola.PROBLEM, book, tmp_path)).startswith("✓✗-✓")


def test_the_best_copy_of_a_task_counts(tmp_path):
    right, wrong = typed(TASKS[1]), edited(typed(TASKS[1]), "<", ">")
    assert (
        signs(marked(cola.PROBLEM, saved(cola.PROBLEM, {TASKS[1].id: wrong}, [right, wrong]), tmp_path))[1]
        == "✓"
    )


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("return ma.index(max(ma))", "forbidden"),
        ("return 0", "wrong-answer"),
        ("return (", "compile-error"),
        ("return ma[9]", "runtime-error"),
        (
            "max = 0\n    for i in range(len(ma)):\n        if ma[i] > ma[max]: max = i\n    return max",
            "accepted",
        ),
    ],
)
def test_a_function(body, verdict, tmp_path):
    task = next(task for task in tasks_of(cartes.PROBLEM) if "posició" in task.starter)
    source = edited(task.starter, "return None", f"print(ma)\n    {body}", "posicio_de_la_gran", "meva")
    row = marked(cartes.PROBLEM, saved(cartes.PROBLEM, {task.id: source}), tmp_path)
    assert row["tasks"]["Repte 3. On és la més gran?"] == verdict


def test_a_notebook_from_the_first_release(tmp_path):
    book = student_copy(first_release(cola.PROBLEM))
    changes = {
        "cola-042": ("total += adelantados(tickets, i)", "total += adelantados(tickets, i) > 0"),
        "cola-045": ("break", "continue"),
        "cola-048": ("--final\n", f"--final\n{LOOPS}\n"),
        "cola-064": ("return None", "return 3"),
    }
    for cell in book["cells"]:
        cell["source"] = edited(text_of(cell), *changes.get(cell["id"], ()))
    row = marked(cola.PROBLEM, book, tmp_path)
    assert (row["score"], signs(row), next(iter(row["tasks"]))) == (100, "✓✓✓✗-", "Ejercicio 1. Modifica")


def test_the_table_the_spreadsheet_and_the_pages(tmp_path, capsys):
    first, second, *_, function, _ = TASKS
    books = {
        "Ana": {first.id: typed(first), second.id: typed(second), function.id: typed(function)},
        "Leo": {first.id: typed(first), second.id: edited(typed(second), "<", ">")},
    }
    files = {f"{name}.ipynb": json.dumps(saved(cola.PROBLEM, each)) for name, each in books.items()}
    folder = lay_out(tmp_path / "clase", files | {"Zoe.py": LOOPS})
    main(["check", "cola", str(folder), "--csv", str(tmp_path / "n.csv"), "--feedback", str(tmp_path / "f")])
    assert re.findall(r"[✓✗–]+ \d+/\d+(?: \+\d)?", capsys.readouterr().out) == [
        "✓✓––––––––✓– 2/9 +1",
        "✓✗–––––––––– 1/9",
    ]
    with (tmp_path / "n.csv").open(encoding="utf-8-sig", newline="") as file:
        _, ana, leo, zoe = csv.reader(file, delimiter=";")
    assert (ana[14], leo[15].split("\n")[1], zoe[14:16]) == ("3", "✗ Tarea 2. Rellena los huecos", ["", ""])
    assert (ana[17], leo[17], zoe[17]) == ("1,8", "0,9", "2,7")
    with (tmp_path / "f" / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        head, ana, *_ = csv.reader(file, delimiter=";")
    assert (head[:3], ana) == (
        ["Estudiante", "Nota", "Tarea 1. Ordena las líneas"],
        ["Ana", "1,8", *"110000000000"],
    )
    index, page = (words((tmp_path / "f" / name).read_text("utf-8")) for name in ("index.html", "Leo.html"))
    assert "Leo0,9✓✗––––––––––\nZoe2,7–––––––✓––––\nLa han resuelto210000010010" in index
    assert "Nota: 0,9 sobre 10. Puntos: 1 de 11." in page
    assert "Tarea 2. Rellena los huecos✗ 0 / 1El programa no acierta más" in page
    assert re.search(r"(?s)✗ Tarea 2. Rellena los huecos✗ Respuesta incorrecta.*Falla con.*▶ *if .* > ", page)
