"""A task's model solution, and the answers that it gives."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from aula.core import reader
from aula.core.errors import InputError
from aula.core.text import Note, Text
from aula.judge.languages import BY_SUFFIX, LANGUAGES
from aula.judge.languages.language import Language
from aula.judge.pairs import Pair, read_text
from aula.judge.running import build, run_each
from aula.judge.syntax import code_only
from aula.judge.task import Task, Test
from aula.judge.verdict import Refused, Run, Status


@dataclass(frozen=True)
class Solution:
    source: str
    language: Language
    place: Note  # how a sentence names it: by its file, or by its cell
    starter: str = ""  # what the student is given, where a notebook tells


FindSolution = Callable[[], Solution | None]  # called only when it is needed


class SolutionError(InputError):
    """An answer is missing, and the solution fails to give it."""


class Unsolved(Exception):
    """The solution gives no answer for the input of this index."""

    def __init__(self, why: Note, index: int = 0) -> None:
        self.why, self.index = why, index


def solution_file(folder: Path) -> Path | None:
    """Of several, one in Python, which needs no compiler."""
    named = [path for path in sorted(folder.iterdir()) if path.stem.lower() == "solution"]
    for paths in (named, sorted(folder.glob("submissions/accepted/*"))):
        for language in LANGUAGES.values():
            for path in paths:
                if BY_SUFFIX.get(path.suffix.lower()) is language and path.is_file():
                    return path
    return None


def read_solution(path: Path, text: Text) -> Solution:
    place = Note("solution.file", name=reader.file_name(path))
    return Solution(read_text(path, text), BY_SUFFIX[path.suffix.lower()], place)


def answered(pairs: Sequence[Pair], task: Task, find: FindSolution, text: Text) -> list[Pair]:
    """The pairs, each with an answer: its file's, or else the solution's. Raises InputError."""
    missing = [pair for pair in pairs if pair.answer is None]
    if not missing:
        return list(pairs)
    names = [reader.file_name(pair.path) for pair in missing]
    if not (solution := find()):
        raise InputError(text("folder.no_answer", name=names[0], answer=missing[0].answer_path.name))
    inputs = tuple(pair.input for pair in missing)
    try:
        outputs = iter(_outputs(solution.source, solution.language, task.files, task.seconds, inputs))
    except Unsolved as failure:
        place, why = solution.place.plain(text), failure.why.plain(text)
        raise SolutionError(
            text("solution.unsolved", name=names[failure.index], place=place, why=why)
        ) from None
    return [replace(pair, answer=next(outputs)) if pair.answer is None else pair for pair in pairs]


@lru_cache(maxsize=4)  # a notebook asks again each time that its cell is run
def _outputs(
    source: str,
    language: Language,
    files: tuple[str, str] | None,
    seconds: float | None,
    inputs: tuple[str, ...],
) -> list[str]:
    task = Task("solution")
    task.files, task.seconds = files, seconds
    while True:
        try:
            return _checked(_runs(task, source, language, inputs), source, language)
        except (Unsolved, OSError):
            if language.is_sound():  # or else the next compiler is tried
                raise


def _runs(task: Task, source: str, language: Language, inputs: Sequence[str]) -> list[Run]:
    try:
        with build(task, source, language) as program:
            return run_each(program, [Test(each, "") for each in inputs])
    except Refused as refusal:
        line, key = refusal.verdict.line, refusal.verdict.notes[0].key
        if line:
            raise Unsolved(Note("solution.line", line=line)) from None
        if key in ("judge.no_java", "judge.no_cpp", "judge.broken", "compile.newer_java"):
            raise Unsolved(Note("solution.no_compiler", name=language.title)) from None
        raise Unsolved(Note("solution.incomplete")) from None


def _checked(runs: Sequence[Run], source: str, language: Language) -> list[str]:
    is_silent = not any(run.output.strip() for run in runs)
    for index, run in enumerate(runs):
        if not run.stopped and not is_silent:
            continue
        if name := file_in_vain(run, source, language):
            raise Unsolved(Note("solution.files", name=name), index)
        if run.stopped == Status.TIME_LIMIT:
            raise Unsolved(Note("solution.slow"), index)
        if run.crash and not run.over_limit:  # only Python says where
            kind, line, *_ = run.crash.split("\n")
            raise Unsolved(Note("solution.crashes_at", line=line, error=kind), index)
        if run.stopped:
            raise Unsolved(Note("solution.too_much" if run.over_limit else "solution.crashes"), index)
    if is_silent:
        files = runs[0].task.files
        raise Unsolved(Note("solution.no_file", name=files[1]) if files else Note("solution.silent"))
    return [run.output.replace("\r\n", "\n") for run in runs]


def file_in_vain(run: Run, source: str, language: Language) -> str | None:
    """NAME, if the program looks for `NAME.in` and left unread the input that was typed to it."""
    if run.task.files or not run.ending or run.ending.read_stdin:
        return None
    found = re.search(r"""["']([\w-]+)\.in["']""", code_only(source, language.name, keep_strings=True))
    return found[1] if found else None
