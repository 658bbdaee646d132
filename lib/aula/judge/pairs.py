"""The inputs in a teacher's folder, each with its answer if it has one."""

import re
from dataclasses import dataclass
from pathlib import Path

from aula.core import reader
from aula.core.cases import natural
from aula.core.errors import InputError
from aula.core.text import Text

# The endings of an input, and of its answer. `.out` is last: beside another, it is some program's output.
ENDINGS = {".in": (".ans", ".ok", ".out", ".cor"), ".inp": (".cor", ".ans", ".ok", ".out")}
NEED_AN_INPUT = {".in": (".ans", ".ok"), ".inp": (".cor",)}  # answers that are a mistake on their own


@dataclass(frozen=True)
class Pair:
    path: Path  # the input's
    input: str
    answer_path: Path  # where the answer is, or would go
    answer: str | None


def files_in(folder: Path) -> list[Path]:
    """Those among which the cases are. A Kattis package has other inputs, invalid on purpose."""
    roots = [each for each in (folder / "data" / "sample", folder / "data" / "secret") if each.is_dir()]
    return [
        path
        for root in roots or [folder]
        for path in sorted(root.rglob("*"), key=natural)
        if not any(part.startswith((".", "__")) for part in path.relative_to(root).parts)
        if not path.is_dir()
    ]


def read_pairs(folder: Path, text: Text) -> list[Pair]:
    """Jutge.org's `.inp` files count where there is no `.in`, since that may be a renamed copy."""
    if not folder.is_dir():
        raise InputError(text("folder.missing", name=reader.file_name(folder)))
    paths = files_in(folder)
    present = {path.suffix.lower() for path in paths}
    ending = ".inp" if ".inp" in present and ".in" not in present else ".in"
    inputs = [path for path in paths if path.suffix.lower() == ending]
    stems = {path.with_suffix("") for path in inputs}
    for path in paths:
        suffix, inner = path.suffix.lower(), Path(path.stem).suffix.lower()
        if suffix == ".txt" and inner in (ending, ".toml", *ENDINGS[ending][:3]):  # as Notepad saves it
            raise InputError(text("folder.txt", name=reader.file_name(path)))
        if suffix in NEED_AN_INPUT[ending] and path.with_suffix("") not in stems:
            raise InputError(text("folder.no_input", name=reader.file_name(path), input=path.stem + ending))
    if not inputs:
        raise InputError(text("folder.empty", name=reader.file_name(folder)))
    return [_pair(path, text) for path in inputs]


def _pair(path: Path, text: Text) -> Pair:
    given = read_text(path, text).removesuffix("\n") + "\n"
    names = [path.with_suffix(each) for end in ENDINGS[path.suffix.lower()] for each in (end, end.upper())]
    for name in names:
        if name.exists():
            return Pair(path, given, name, read_text(name, text))
    return Pair(path, given, names[0], None)


def read_text(path: Path, text: Text) -> str:
    name = reader.file_name(path)
    try:
        if path.stat().st_size > reader.MAX_BYTES:
            raise InputError(f"{name}: {text('input.too_big', megabytes=reader.MAX_MEGABYTES)}")
        content = reader.to_text(path.read_bytes())
    except OSError:
        raise InputError(text("input.unreadable", name=name)) from None
    if "\0" in content:
        raise InputError(f"{name}: {text('input.not_text')}")
    return re.sub(r"\r\n?", "\n", content)
