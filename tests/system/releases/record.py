"""Keep what users could store with a release, and what it made of that: `python record.py VERSION COMMIT`.

Everything in the archive comes from that commit's own code. It needs a git clone.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1]))

from aula.registry import PROBLEMS  # noqa: E402
from helpers import cell, lay_out, tagged, text_of  # noqa: E402
from lessons import data_of  # noqa: E402

KEYS = ("verdict", "part", "passed", "cases", "score", "solved", "tasks")
TOOLS = """import inspect, json, sys
from importlib import import_module
modules = {name: import_module(name) for name in sys.argv[1:]}
print(json.dumps({f"{name}.{each}": len(inspect.signature(getattr(module, each)).parameters)
                  for name, module in modules.items() for each in module.__all__}))"""
SUM = "a, b = map(int, open('suma.in').read().split())\nprint(a + b, file=open('suma.out', 'w'))"
OWN_CELLS = [
    cell("# Suma", kind="markdown"),
    cell("%load_ext aula"),
    cell(SUM.replace("a + b", "____"), kind="raw"),
    cell(f"%%judge suma --final --lang ro\n{SUM}"),
    cell("%%judge suma --puzzle --lang ro\n\n" + "\n".join(SUM.split("\n")[::-1]), kind="raw"),
    cell(f"%%judge suma --puzzle --lang ro\n\n{SUM}"),
]
OWN = {
    "mine/suma.ipynb": json.dumps({"cells": OWN_CELLS, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}),
    "mine/suma/problem.toml": 'files = "suma"',
    **{f"mine/suma/{n}.in": f"{n} {2 - n}\r\n" for n in range(5)},
    **{f"mine/suma/{n}.ok": "2" for n in range(5)},
    "class/suma/right.py": SUM,
    "class/suma/wrong.py": SUM.replace("+ b", "+ abs(b)"),
    "class/suma/keyboard.py": "print(sum(map(int, input().split())))",
}


def worked(teachers, handed_out, every):
    """A hand-out with the teacher's solution typed into every so many tasks, and a slip in the others."""
    book, cells = json.loads(handed_out.read_bytes()), json.loads(teachers.read_bytes())["cells"]
    tasks = [index for index, each in enumerate(cells) if tagged(each, "exercise")]
    for number, index in enumerate(tasks):
        own = next(each for each in book["cells"] if each["id"] == cells[index]["id"])
        code = re.sub("_solucion?|_rezolvat", "", text_of(cells[index + 1]).partition("\n")[2])
        if code.startswith("%%"):
            code = text_of(own).partition("\n")[0] + code[code.index("\n") :]
        if cells[index + 1]["cell_type"] == "code":
            own["source"] = code.replace(" < ", " > ").replace("+= 1", "+= 2") if number % every else code
    return json.dumps(book)


def record(version, commit, code, kept):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(code / "lib")}
        done = subprocess.run([sys.executable, *arguments], cwd=kept, env=environment, capture_output=True)
        assert done.returncode < 2, done.stderr
        return done.stdout

    def marks(problem, folder):
        files = sorted(str(path.relative_to(kept)) for path in (kept / folder).iterdir())
        rows = json.loads(python("-m", "aula", "check", problem, *files, "--json"))
        return {row["file"]: {key: row[key] for key in KEYS if key in row} for row in rows}

    archive = subprocess.check_output(["git", "archive", commit], cwd=HERE.parents[2])
    subprocess.run(["tar", "x"], input=archive, cwd=code, check=True)
    python("-m", "aula", "lab", "mine", "--no-launch")
    has_folders, classes = version > 1, {name: f"class/{name}" for name in PROBLEMS}
    if has_folders:
        lay_out(kept, OWN)
        classes["mine/suma"] = "class/suma"
    python("-m", "aula", "lab", "handout", "--student", "--no-launch", *["--from", "mine"][: 2 * has_folders])
    for path in kept.glob("*/*.ipynb"):  # the pictures' bytes are most of the size
        path.write_bytes(re.sub(rb'"image/png": "[^"]+"', b'"image/png": "AA=="', path.read_bytes()))
    for name, problem in PROBLEMS.items():
        books, data = [kept / each / problem.notebook for each in ("mine", "handout")], data_of(problem)
        files = {"untouched.ipynb": books[1].read_bytes(), "right.py": data.RIGHT[0], "wrong.py": data.WRONG}
        lay_out(
            kept / classes[name], files | {"all.ipynb": worked(*books, 1), "half.ipynb": worked(*books, 2)}
        )
    modules = [
        f"aula.{name}{part}" for name, p in PROBLEMS.items() for part in ("", f".{data_of(p).TOOLBOX}")
    ]
    said = {
        "marks": {problem: marks(problem, folder) for problem, folder in classes.items()},
        "functions": json.loads(python("-c", TOOLS, *modules)),
    }
    (kept / "said.json").write_text(json.dumps(said, indent=1), encoding="utf-8")
    shutil.make_archive(str(HERE / f"version-{version}"), "xztar", kept)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as code, tempfile.TemporaryDirectory() as kept:
        record(int(sys.argv[1]), sys.argv[2], Path(code), Path(kept))
