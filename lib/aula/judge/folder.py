"""A teacher's folder of cases: a problem of its own, or more cases for a built-in one."""

import copy
import locale
import os
import re
import tomllib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from aula.core import reader
from aula.core.cases import DATA, HOME, natural
from aula.core.errors import InputError
from aula.core.text import Text
from aula.judge import compare
from aula.judge.task import SolvedTask, Task, Test, small_first
from aula.judge.verdict import Note

ANSWERS = (".ans", ".ok", ".out")  # `.out` last: beside one of the others, it is some program's output
SETTINGS = "problem.toml"
MAX_QUICK = 2000  # characters of input; a batch passes them through a pipe, which holds 4,096 on Windows


def system_language() -> str:
    names = [*map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.setlocale(locale.LC_CTYPE)]
    found = re.match(r"(ca)(?:talan|\b|_)|(ro)(?:manian|\b|_)", next(filter(None, names)).lower())
    return found[1] or found[2] if found else "es"


def locate(name: str, home: Path) -> Path:
    """A folder is named from `home`. The lessons' own, in `data`, are found from anywhere."""
    is_ours = Path(name).parent == Path(DATA.name) and (HOME / name).is_dir()
    return HOME / name if is_ours and not (home / name).is_dir() else home / name


class FolderTask(Task):
    is_light = False

    def __init__(self, name: str, folder: Path, text: Text, more: Path | None = None) -> None:
        tests = []
        for path, given, answer in (pair for each in (folder, more) if each for pair in _pairs(each, text)):
            if answer is None:
                raise InputError(text("folder.no_answer", name=reader.file_name(path), stem=path.stem))
            tests.append(Test(given, answer))
        super().__init__(name, sorted(tests, key=lambda test: len(test.input)))
        self.files = _files(folder / SETTINGS, text)
        self.notices = [Note("folder.validator")] if _has_validator(folder) else []

    @property
    def quick_tests(self) -> list[Test]:
        return [test for test in self.tests if len(test.input.encode()) <= MAX_QUICK]

    @cached_property
    def is_about_text(self) -> bool:
        return any(re.search(r"[^\W\d]", test.input) for test in self.tests)

    def meaning(self, output: str) -> object:
        """Capitals and accents are form only where no letter comes from the input."""
        output = compare.without_decimals(compare.without_lists(output))
        return (output if self.is_about_text else compare.without_accents(output).lower()).split()


def with_cases(task: SolvedTask, more: Path | None) -> SolvedTask:
    """A copy that has these cases too. All answers are the solver's, and each answer file that says
    otherwise gets a notice, whether it is here or among the problem's own."""
    task, problem, notices, added = copy.copy(task), task.problem, [], []
    for folder in filter(None, (DATA / problem.name, more)):
        for path, given, answer in _pairs(folder, problem.text):
            try:
                test = task.test(reader.read(problem, given).values)
            except InputError as error:
                raise InputError(f"{reader.file_name(path)}: {error}") from None
            if answer is not None and not compare.same(answer, test.answer):
                notices.append(Note("folder.disagrees", name=reader.file_name(_answer_file(path) or path)))
            if folder is more:
                added.append(test)
    task.tests, task.notices = sorted([*task.tests, *added], key=small_first), notices
    return task


def _pairs(folder: Path, text: Text) -> Iterator[tuple[Path, str, str | None]]:
    """Each input's file and text, and its answer if it has one."""
    if not folder.is_dir():
        raise InputError(text("folder.missing", name=reader.file_name(folder)))
    # A Kattis package has other `.in` files, which are invalid on purpose.
    roots = [each for each in (folder / "data" / "sample", folder / "data" / "secret") if each.is_dir()]
    paths = [
        path
        for root in roots or [folder]
        for path in sorted(root.rglob("*"), key=natural)
        if not any(part.startswith((".", "__")) for part in path.relative_to(root).parts)
    ]
    inputs = [path for path in paths if path.suffix.lower() == ".in" and not path.is_dir()]
    stems = {path.with_suffix("") for path in inputs}
    for path in paths:
        if Path(path.stem).suffix.lower() in (".in", ".toml", *ANSWERS) and path.suffix.lower() == ".txt":
            raise InputError(text("folder.txt", name=reader.file_name(path)))
        if path.suffix.lower() in ANSWERS[:2] and path.with_suffix("") not in stems:
            raise InputError(text("folder.no_input", name=reader.file_name(path), stem=path.stem))
    if not inputs:
        raise InputError(text("folder.empty", name=reader.file_name(folder)))
    for path in inputs:
        given, answer = _read(path, text), _answer_file(path)
        yield path, given.removesuffix("\n") + "\n", _read(answer, text) if answer else None


def _answer_file(path: Path) -> Path | None:
    names = (path.with_suffix(each) for suffix in ANSWERS for each in (suffix, suffix.upper()))
    return next((name for name in names if name.exists()), None)


def _read(path: Path, text: Text) -> str:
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


def _files(path: Path, text: Text) -> tuple[str, str] | None:
    try:
        settings = tomllib.loads(_read(path, text)) if path.exists() else {}
    except tomllib.TOMLDecodeError:
        settings = {"files": None}
    name = settings.get("files")
    if settings and not (len(settings) == 1 and isinstance(name, str) and re.fullmatch(r"[\w-]+", name)):
        raise InputError(text("folder.settings", name=reader.file_name(path)))
    return (f"{name}.in", f"{name}.out") if name else None


def _has_validator(folder: Path) -> bool:
    """Or flags for Kattis's own, such as a tolerance for decimals."""
    path = folder / "problem.yaml"
    settings = reader.to_text(path.read_bytes()) if path.is_file() else ""
    asks = re.search(r"^(validation: *\W?custom|validator_flags: *\w)", settings, re.MULTILINE)
    return bool(asks or any(folder.glob("output_validator*")))
