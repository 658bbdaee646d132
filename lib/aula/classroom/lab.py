"""Copy the lessons to a folder, and open JupyterLab there."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from aula.classroom import notebook
from aula.core.cases import DATA, NOTEBOOKS
from aula.core.problem import Problem


def copy_lessons(problems: Iterable[Problem], folder: Path, student: bool) -> tuple[list[Path], list[Path]]:
    """Returns the files written, and the files kept because they were there already."""
    written, kept = [], []
    for name, content in _files(problems, student):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(content)
            written.append(path)
        except FileExistsError:
            kept.append(path)
    return written, kept


def _files(problems: Iterable[Problem], student: bool) -> Iterator[tuple[Path, bytes]]:
    for problem in problems:
        content = (NOTEBOOKS / problem.notebook).read_bytes()
        if student:
            handout = notebook.for_students(json.loads(content))
            content = (json.dumps(handout, indent=1, ensure_ascii=False) + "\n").encode()
        yield Path(problem.notebook), content
        for path in sorted((DATA / problem.name).glob("*/*")):
            if path.suffix in (".in", ".ans"):
                yield path.relative_to(DATA.parent), path.read_bytes()


def launch(folder: Path) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}"])
