import html
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from contextlib import redirect_stdout
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

from aula.cli import main
from aula.core.cases import NOTEBOOKS
from aula.lesson.handout import for_students
from aula.lesson.notebook import Lesson

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))
# A locale that can spell no accent. In it, Python loads no compiled module from a path that has one.
ASCII = os.environ | {
    "LC_ALL": "C",
    "PYTHONUTF8": str(int(not sys.prefix.isascii())),
    "PYTHONCOERCECLOCALE": "0",
}


def aula(*arguments, stdin=b"", **options):
    command = [sys.executable, "-m", "aula", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, **options)


def check(*arguments):
    """The rows of `aula check`, by student. It runs in this process."""
    with redirect_stdout(io.StringIO()) as said:
        main(["check", *map(str, arguments), "--json"])
    rows = json.loads(said.getvalue())
    assert len({row["student"] for row in rows}) == len(rows)
    return {row["student"]: row for row in rows}


@cache
def stored_lesson(problem):
    """As JSON. Do not change what this returns."""
    return json.loads((NOTEBOOKS / problem.notebook).read_bytes())


def text_of(cell):
    return "".join(cell["source"])


def tagged(cell, tag):
    return tag in cell["metadata"].get("tags", [])


def cell(source, *tags, kind="code"):
    return {"cell_type": kind, "source": source, "metadata": {"tags": list(tags)}}


def student_copy(book):
    return for_students(Lesson(book))


def first_release(problem):
    """Its notebook's code and headings, as that release stored them."""
    cells = json.loads((problem.folder / "edition-1.json").read_bytes())["cells"]
    for cell in cells:
        cell["metadata"].pop("aula_starter", None)
    return {"cells": cells}


def core_of(problem):
    """The lesson's cells up to the optional part."""
    cells = stored_lesson(problem)["cells"]
    return cells[: next(i for i, cell in enumerate(cells) if tagged(cell, "optional"))]


def tasks_of(problem):
    """Each exercise, with the text of the solution after it. The core's come first."""
    return [
        SimpleNamespace(
            id=cell["id"],
            starter=text_of(cell),
            solution=text_of(after),
            is_core=cell in core_of(problem),
        )
        for cell, after in pairwise(stored_lesson(problem)["cells"])
        if tagged(cell, "exercise")
    ]


def typed(task):
    """Its solution, as a student would have it in the task's own cell."""
    code = re.sub("_solucion?|_rezolvat", "", task.solution.partition("\n")[2])
    return task.starter.partition("\n")[0] + code[code.index("\n") :] if code.startswith("%%") else code


def saved(problem, answers, added=()):
    book = student_copy(stored_lesson(problem))
    for cell in book["cells"]:
        cell["source"] = answers.get(cell["id"], cell["source"])
    book["cells"] += [{"cell_type": "code", "source": each, "metadata": {}} for each in added]
    return book


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def contents(folder):
    """The opposite of `lay_out`."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def shown(widget):
    """The text that a widget puts on the page, with its pictures' alt text."""
    if widget.layout.display == "none":
        return ""
    if hasattr(widget, "children"):
        return " ".join(map(shown, widget.children))
    if hasattr(widget, "film"):
        return words(widget.film["opening"])
    return words(widget.value) if type(widget).__name__ == "HTML" else widget.description


def words(markup):
    with_alt = re.sub(r'<img [^>]*alt="([^"]*)"[^>]*>', r" \1 ", markup)
    return html.unescape(re.sub("<[^>]+>", "", with_alt)).replace("\xa0", " ")


def edited(source, *changes):
    """The source with each (old, new) pair applied."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source
