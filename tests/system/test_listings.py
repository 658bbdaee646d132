"""The lessons' Java and C++, which `pytest --nbval` never compiles."""

import json
import re

from aula import registry
from aula.classroom.cells import without_magic
from aula.classroom.handout import for_students
from aula.classroom.judge_line import JudgeLine
from aula.core import notebook
from aula.judge.judging import judge
from helpers import check, lay_out, tasks_of


def test_the_pieces_make_the_program_in_both_languages(problem, tmp_path):
    table = next(
        notebook.source(c) for c in notebook.load(problem)["cells"] if notebook.tagged(c, "optional")
    )
    task = next(task for task in tasks_of(problem) if task.solution.startswith("<details>"))
    language = JudgeLine.of_cell(task.starter).language
    python, other = (re.findall(rf"(?s)```{name}\n(.*?)```", table) for name in ("python", language.name))
    labels = [{*re.findall(r"  (?:#|//) (.*)", piece)} for piece in python + other]
    assert labels[: len(python)] == labels[len(python) :]
    assert judge(registry.task(problem), "".join(python)).status == "accepted"

    pieces, book = iter(other), for_students(notebook.load(problem))[0]
    filled = re.sub("____", lambda _: next(pieces), task.starter)
    next(cell for cell in book["cells"] if cell["id"] == task.id)["source"] = filled
    row = check(problem.name, lay_out(tmp_path, {"a.ipynb": json.dumps(book)}) / "a.ipynb")["a"]
    assert (row["verdict"], row["solved"]) == ("accepted", 2)  # the challenge, and so the whole program

    key = re.search(r"(?s)```\w+\n(.*?)```", task.solution)[1]
    assert judge(registry.task(problem), key, language).status == "accepted"
    empty = judge(registry.task(problem), without_magic(task.starter).replace("____", ""), language)
    assert empty.status == "wrong-answer"  # the frame compiles
