"""`aula watch`, and what a student's copy keeps for it."""

import json
import zlib

import pytest

from aula import cola
from aula.cli import main
from aula.lesson.export import page
from aula.lesson.notebook import Lesson
from helpers import cell, check, lay_out, saved, stored_lesson, student_copy, tasks_of, typed

PROBLEM, text = cola.PROBLEM, cola.PROBLEM.text
TASKS = tasks_of(PROBLEM)


def verdict(source, status, failures=0):
    return {"status": status, "digest": f"{zlib.crc32(source.strip().encode()):08x}", "failures": failures}


def notebook(*works):
    """Each work is a task's text and its saved verdict."""
    book = saved(PROBLEM, {task.id: source for task, (source, _) in zip(TASKS, works, strict=False)})
    cells = {each["id"]: each for each in book["cells"]}
    for task, (_, given) in zip(TASKS, works, strict=False):
        cells[task.id]["metadata"]["aula_verdict"] = given
    return json.dumps(book)


def solved(count):
    return [(typed(task), verdict(typed(task), "accepted")) for task in TASKS[:count]]


def failed(task, times):
    source = f"{task.starter}\nprint(0)"
    return source, verdict(source, "wrong-answer", times)


@pytest.fixture
def watch(tmp_path, monkeypatch, capsys):
    """The rows that are shown after each of these changes to the folder."""

    def rows_after(*changes, lesson="cola"):
        pending, shown = list(changes[1:]), []

        def meanwhile(_):
            shown.append(capsys.readouterr().out.splitlines()[1:-2])
            if not pending:
                raise KeyboardInterrupt
            change = pending.pop(0)
            change() if callable(change) else lay_out(tmp_path, change)

        lay_out(tmp_path, changes[0])
        monkeypatch.setattr("aula.checking.time.sleep", meanwhile)
        main(["watch", lesson, str(tmp_path)])
        return shown

    return rows_after


def signs(row):
    return "".join(each for each in row.split() if each in "✓✗•–")


def test_whoever_is_stuck_comes_first(watch):
    files = {
        "Ana/a.ipynb": notebook(*solved(3)),
        "Blas/b.ipynb": notebook(*solved(1), failed(TASKS[1], 2)),
        "Cruz/c.ipynb": notebook(failed(TASKS[0], 3)),
        "Dani/d.ipynb": notebook(*solved(2), failed(TASKS[2], 7)),
        "Eva/notas.txt": "hola",
    }
    (rows,) = watch(files)
    assert [(row.split()[0], signs(row)[:4]) for row in rows] == [
        ("Dani", "✓✓✗–"),
        ("Cruz", "✗–––"),
        ("Ana", "✓✓✓–"),
        ("Blas", "✓✗––"),
        ("Eva", ""),
    ]
    assert "7 fallos seguidos en «Tarea 3" in rows[0]
    assert text("grid.no_lesson") in rows[4]


@pytest.mark.parametrize("spoilt", [b"", b'{"cells": [{"sou', b"\xff\x00", b"[]", b'{"cells": 3}'])
def test_a_half_written_notebook_keeps_its_row(watch, spoilt):
    first = {"Ana/a.ipynb": notebook(*solved(1)), "Blas/b.ipynb": notebook()}
    shown = watch(first, {"Ana/a.ipynb": spoilt}, {"Ana/a.ipynb": notebook(*solved(2))})
    assert [(signs(rows[0])[:2], text("grid.stale") in rows[0]) for rows in shown] == [
        ("✓–", False),
        ("✓–", True),
        ("✓✓", False),
    ]


def test_a_notebook_that_has_gone_keeps_its_row(watch, tmp_path):
    first = {"Ana/a.ipynb": notebook(*solved(1)), "Blas/b.ipynb": notebook(), "Cruz/c.ipynb": notebook()}
    _, (row, *_) = watch(first, (tmp_path / "Ana" / "a.ipynb").unlink)
    assert (row.split()[0], signs(row)[:2], text("grid.stale") in row) == ("Ana", "✓–", True)


@pytest.mark.parametrize(
    "given",
    [
        verdict("another text", "accepted"),
        None,
        "accepted",
        {"status": []},
        verdict(typed(TASKS[0]), "superb"),
    ],
)
def test_a_task_with_no_verdict_on_its_present_text_is_only_tried(watch, given):
    ((row,),) = watch({"Ana/a.ipynb": notebook((typed(TASKS[0]), given))})
    assert signs(row)[:2] == "•–"


def test_it_runs_no_code_and_marking_believes_no_saved_verdict(tmp_path, capsys, no_search):
    trace = tmp_path / "ran"
    source = f"%%judge cola:primera\nopen({str(trace)!r}, 'w')"
    lay_out(tmp_path, {"class/Ana.ipynb": notebook((source, verdict(source, "accepted")))})
    assert main(["watch", "cola", str(tmp_path / "class"), "--json"]) == 0
    (watched,) = json.loads(capsys.readouterr().out)
    assert not trace.exists()
    marked = check("cola", tmp_path / "class")[watched["student"]]
    assert list(watched["tasks"]) == list(marked["tasks"])
    assert [next(iter(row["tasks"].values())) for row in (watched, marked)] == ["accepted", "wrong-answer"]


def test_a_teachers_own_notebook_gives_the_columns(watch, tmp_path):
    own = {"cells": [cell("%%judge cola:ultima\n# a"), cell("%%judge cola:vecinos\n# b")]}
    book = student_copy(own)
    work = book["cells"][1]
    work["source"] = "%%judge cola:vecinos\nprint(1)"
    work["metadata"]["aula_verdict"] = verdict(work["source"], "accepted")
    files = {"mine.ipynb": json.dumps(own), "Ana/a.ipynb": json.dumps(book)}
    ((row,),) = watch(files, lesson=str(tmp_path / "mine.ipynb"))
    assert signs(row) == "–✓"


@pytest.mark.parametrize(("lesson", "path"), [("cola:ultima", "."), ("cola", "missing")])
def test_refusals(tmp_path, capsys, lesson, path):
    assert main(["watch", lesson, str(tmp_path / path), "--json"]) == 2
    assert (lesson if path == "." else path) in capsys.readouterr().err


def test_a_rehearsals_verdicts_and_drafts_are_not_handed_out(tmp_path):
    book = json.loads(json.dumps(stored_lesson(PROBLEM)))
    book["metadata"]["aula_drafts"] = {TASKS[0].id: ["secreto"]}
    for each in book["cells"]:
        each["metadata"]["aula_verdict"] = verdict("", "secreto")
    copy = student_copy(book)
    assert "secreto" not in json.dumps(copy) + page(Lesson(book), tmp_path, "", "es")
    assert [task["id"] for task in copy["metadata"]["aula_tasks"]] == [task.id for task in TASKS]
    assert (book["metadata"]["aula_student"], copy["metadata"]["aula_student"]) == (False, True)
