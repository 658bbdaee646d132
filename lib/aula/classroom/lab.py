"""Copy the lessons, or a teacher's own folder, to another folder, and open JupyterLab there."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from aula.classroom.files import HIDDEN, has_part
from aula.classroom.handout import for_students
from aula.classroom.students import MOODLE
from aula.core.cases import DATA, NOTEBOOKS
from aula.core.errors import InputError
from aula.core.problem import Problem
from aula.judge.folder import ANSWERS, SETTINGS

Files = dict[Path, bytes]  # by path within the copy
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg")
STATEMENT = r"(?i)(problem|statement|readme|enun\w+)\b.*\.(md|txt|pdf|html)"
PRIVATE = r"(?i)secret\w*|submissions"  # folders, as in a Kattis package


def installed(problems: Iterable[Problem]) -> Files:
    files = {}
    for problem in problems:
        files[Path(problem.notebook)] = (NOTEBOOKS / problem.notebook).read_bytes()
        for path in sorted((DATA / problem.name).glob("*/*")):
            if path.suffix in (".in", ".ans"):
                files[path.relative_to(DATA.parent)] = path.read_bytes()
    return files


def teachers(folder: Path, copy: Path) -> tuple[Files, list[str]]:
    """Only what is known to be for students: programs, marks and keys may lie in the same folder.
    Also the lines that say what stays behind."""
    if not any(folder.glob("*.ipynb")):
        raise InputError(f"There is no notebook in {folder}.")
    if copy.resolve() == folder.resolve():
        raise InputError(f"The copy needs a folder of its own, not {folder}.")
    paths = [
        path.relative_to(folder)
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and copy.resolve() not in path.resolve().parents[: len(path.relative_to(folder).parts) - 1]
    ]
    paths = [path for path in paths if not has_part(HIDDEN, path.parts)]
    files = {path: (folder / path).read_bytes() for path in paths if _is_for_students(path)}
    left = [str(path) for path in paths if path not in files]
    more = f" and {len(left) - 10} more" if len(left) > 10 else ""
    return files, [f"Left out: {', '.join(left[:10])}{more}."] if left else []


def _is_for_students(path: Path) -> bool:
    suffix, folders = path.suffix.lower(), path.parts[:-1]
    if has_part(PRIVATE, folders) or any(map(MOODLE.match, path.parts)):
        return False
    if suffix in PICTURES or re.fullmatch(STATEMENT, path.name):
        return True
    is_case = suffix in (".in", *ANSWERS) or path.name in (SETTINGS, "problem.yaml")
    return is_case if folders else suffix == ".ipynb"


def without_answers(files: Files) -> tuple[Files, list[str]]:
    """Also a line for each exercise that is handed out empty."""
    files, said = dict(files), []
    for path in [path for path in files if path.suffix.lower() == ".ipynb"]:
        try:
            notebook, emptied = for_students(json.loads(files[path]))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(f"{path} is not a valid notebook. Nothing was copied.") from None
        files[path] = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")
        said += [
            f"{path}, cell {number}: its code was left out. A starter goes in a raw cell just above."
            for number in emptied
        ]
    return files, said


def write(files: Files, folder: Path) -> Iterator[Path]:
    """Yields the files that were kept, because they were there already."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            yield path


def launch(folder: Path) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}"])
