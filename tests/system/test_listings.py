"""The lessons' Java and C++, which `pytest --nbval` never compiles."""

import json
import re

from aula import registry
from aula.judge.judge_line import JudgeLine, without_magic
from aula.judge.judging import judge
from helpers import check, lay_out, stored_lesson, student_copy, tagged, tasks_of, text_of
from lessons import data_of


def test_the_pieces_and_the_key_are_right_in_both_languages(problem, tmp_path):
    table = next(text_of(c) for c in stored_lesson(problem)["cells"] if tagged(c, "optional"))
    task = next(task for task in tasks_of(problem) if task.solution.startswith("<details>"))
    language = JudgeLine.of_cell(task.starter).language
    python, other = (re.findall(rf"(?s)```{name}\n(.*?)```", table) for name in ("python", language.name))
    labels = [{*re.findall(r"  (?:#|//) (.*)", piece)} for piece in python + other]
    assert labels[: len(python)] == labels[len(python) :]
    subtask = registry.task(problem).named(data_of(problem).TRANSLATED)
    assert judge(subtask, "".join(python)).status == "accepted"
    framed = without_magic(task.starter).replace("____", "".join(other), 1).replace("____", "")
    assert judge(subtask, framed, language).status == "accepted"

    key, book = re.search(r"(?s)```\w+\n(.*?)```", task.solution)[1], student_copy(stored_lesson(problem))
    cell = next(cell for cell in book["cells"] if cell["id"] == task.id)
    cell["source"] = f"{task.starter.splitlines()[0]}\n{key}"
    row = check(problem.name, lay_out(tmp_path, {"a.ipynb": json.dumps(book)}) / "a.ipynb")["a"]
    assert (row["verdict"], row["solved"]) == ("accepted", 2)  # the challenge, and so the whole program
