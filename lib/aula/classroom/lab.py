"""Copy the lessons, or a teacher's own folder, to another folder, and open JupyterLab there."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from aula.classroom.files import HIDDEN, has_part
from aula.classroom.handout import for_students
from aula.classroom.students import MOODLE
from aula.core.cases import DATA, NOTEBOOKS
from aula.core.errors import InputError
from aula.core.notebook import MALFORMED
from aula.core.problem import Problem
from aula.core.saving import write_whole
from aula.judge.folder import ANSWERS, SETTINGS

Files = dict[Path, bytes]  # by path within the copy
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg")
STATEMENT = r"(?i)(problem|statement|readme|enunciado|enunciat|enun[tțţ])(\.\w\w)?\.(md|txt|pdf|html)"
PRIVATE = r"(?i)submissions|(.*[\W_])?(secret|solu[ct]i|soluți|rezolv).*"  # a file's or a folder's name
OUTCOMES = {
    True: "the starter is the raw cell above.",
    False: "what you typed was left out. To change a starter, write it in a raw cell just above.",
}


def installed(problems: Iterable[Problem]) -> Files:
    files = {}
    for problem in problems:
        files[Path(problem.notebook)] = (NOTEBOOKS / problem.notebook).read_bytes()
    for path in sorted(DATA.rglob("*")):
        if _is_for_students(name := path.relative_to(DATA.parent)):
            files[name] = path.read_bytes()
    return files


def teachers(folder: Path, copy: Path) -> tuple[Files, list[str]]:
    """Only what is known to be for students: programs, marks and keys may lie in the same folder.
    Also the lines that say what goes and what stays behind."""
    if not any(folder.glob("*.ipynb")):
        raise InputError(f"There is no notebook in {folder}.")
    if copy.resolve() == folder.resolve():
        raise InputError(f"The copy needs a folder of its own, not {folder}.")
    inner = copy.resolve() if folder.resolve() in copy.resolve().parents else None
    found = (path for path in sorted(folder.rglob("*")) if inner not in path.resolve().parents)
    paths = [path.relative_to(folder) for path in found if path.is_file()]
    paths = [path for path in paths if not has_part(HIDDEN, path.parts)]
    files = {path: (folder / path).read_bytes() for path in paths if _is_for_students(path)}
    texts = unquote(b"".join(files[path] for path in files if path.suffix in (".ipynb", ".md", ".html")))
    shown = [path for path in paths if path.suffix.lower() in PICTURES and path.name in texts]
    files |= {path: (folder / path).read_bytes() for path in shown}
    taken = {each for path in files for each in (path, *path.parents)}
    left = {
        next(each for each in (*path.parents[::-1], path) if each not in taken)
        for path in paths
        if path not in files
    }
    lists = {"Taken": sorted({path.parts[0] for path in files}), "Left out": sorted(map(str, left))}
    return files, [f"{title}: {', '.join(names)}." for title, names in lists.items() if names]


def _is_for_students(path: Path) -> bool:
    suffix, folders = path.suffix.lower(), path.parts[:-1]
    if has_part(PRIVATE, path.parts) or any(map(MOODLE.match, path.parts)):
        return False
    is_case = suffix in (".in", *ANSWERS) or path.name in (SETTINGS, "problem.yaml")
    return bool(re.fullmatch(STATEMENT, path.name)) or (is_case if folders else suffix == ".ipynb")


def without_answers(files: Files) -> tuple[Files, list[str]]:
    """Also the lines that say which exercises were changed."""
    files, said = dict(files), []
    for path in [path for path in files if path.suffix.lower() == ".ipynb"]:
        try:
            notebook, replaced = for_students(json.loads(files[path]))
        except MALFORMED:
            raise InputError(f"{path} is not a valid notebook. Nothing was copied.") from None
        files[path] = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")
        for has_raw, outcome in OUTCOMES.items():
            if numbers := [str(number) for number in replaced if replaced[number] == has_raw]:
                said.append(f"{path}, cell {', '.join(numbers)}: {outcome}")
    return files, said


def write(files: Files, folder: Path) -> Iterator[Path]:
    """Yields the files that were kept, because they were there already."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            yield path
        else:
            write_whole(path, content)


def launch(folder: Path) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}"])
