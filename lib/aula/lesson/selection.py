"""Which files of a teacher's folder go to students. Programs, marks and keys may lie in the same
folder, so only what is known to be for students does."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote

from aula.core.errors import InputError
from aula.core.names import HIDDEN, MOODLE, has_part
from aula.hints import mirror
from aula.judge.pairs import ENDINGS
from aula.judge.settings import KATTIS, SETTINGS

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg")
STATEMENT = r"(?i)(problem|statement|readme|enunciado|enunciat|enun[tțţ])(\.\w\w)?\.(md|txt|pdf|html)"
PRIVATE = r"(?i)submissions|(.*[\W_])?(secret|solu[ct]i|soluți|rezolv).*"  # a file's or a folder's name


def files_of(folder: Path, target: Path) -> list[Path]:
    """All of them, named from the folder, but for hidden ones and an earlier copy in `target`."""
    if not any(folder.glob("*.ipynb")):
        raise InputError(f"There is no notebook in {folder}.")
    if target.resolve() == folder.resolve():
        raise InputError(f"The copy needs a folder of its own, not {folder}.")
    inner = target.resolve() if folder.resolve() in target.resolve().parents else None
    found = (path for path in sorted(folder.rglob("*")) if inner not in path.resolve().parents)
    paths = [path.relative_to(folder) for path in found if path.is_file()]
    return [path for path in paths if not has_part(HIDDEN, path.parts)]


def is_for_students(path: Path) -> bool:
    suffix, folders = path.suffix.lower(), path.parts[:-1]
    if has_part(PRIVATE, path.parts) or any(map(MOODLE.match, path.parts)):
        return False
    is_case = suffix in (*ENDINGS, *ENDINGS[".in"]) or path.name in (SETTINGS, KATTIS, mirror.FILE)
    return bool(re.fullmatch(STATEMENT, path.name)) or (is_case if folders else suffix == ".ipynb")


def pictures_shown(paths: list[Path], files: Mapping[Path, bytes]) -> list[Path]:
    texts = unquote(b"".join(files[path] for path in files if path.suffix in (".ipynb", ".md", ".html")))
    return [path for path in paths if path.suffix.lower() in PICTURES and path.name in texts]


def inventory(paths: list[Path], chosen: Collection[Path]) -> Iterator[str]:
    """What goes and what stays behind. A folder that stays whole is named once."""
    taken = {each for path in chosen for each in (path, *path.parents)}
    left = {
        next(each for each in (*path.parents[::-1], path) if each not in taken)
        for path in paths
        if path not in chosen
    }
    if chosen:
        yield f"Taken: {', '.join(sorted({path.parts[0] for path in chosen}))}."
    if left:
        yield f"Left out: {', '.join(sorted(map(str, left)))}."
