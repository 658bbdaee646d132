"""A teacher's folder of cases: a problem of its own, or more cases for a lesson's."""

import copy
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from aula.core import reader
from aula.core.cases import DATA, HOME
from aula.core.errors import InputError
from aula.core.text import Note, Text
from aula.judge import compare
from aula.judge.judging import judge
from aula.judge.pairs import Pair, files_in, read_pairs
from aula.judge.settings import kattis_notices, read_settings
from aula.judge.solution import FindSolution, Solution, answered, read_solution, solution_file
from aula.judge.task import SolvedTask, Task, Test, small_first
from aula.judge.verdict import Status

MAX_QUICK = 2000  # characters of input; a batch passes them through a pipe, which holds 4,096 on Windows


def is_ours(name: str) -> bool:
    """Whether this names one of the lessons' own folders, such as `data/paciencia`."""
    return Path(name).parent == Path(DATA.name) and (HOME / name).is_dir()


def locate(name: str, home: Path) -> Path:
    """A folder is named from `home`. The lessons' own are found from anywhere."""
    return HOME / name if is_ours(name) and not (home / name).is_dir() else home / name


class FolderTask(Task):
    def __init__(
        self,
        name: str,
        folder: Path,
        text: Text,
        more: Path | None = None,  # another folder of cases
        in_notebook: FindSolution = lambda: None,  # for a folder that has no solution of its own
    ) -> None:
        pairs = read_pairs(folder, text) + (read_pairs(more, text) if more else [])
        settings = read_settings(folder, text)
        self.folder, self.text, self.in_notebook = folder, text, in_notebook
        self.tolerance, self.seconds = settings.tolerance, settings.seconds
        self.files = (f"{settings.files}.in", f"{settings.files}.out") if settings.files else None
        self.may_lack_files = not is_ours(f"{folder.parent.name}/{folder.name}")
        self.notices = kattis_notices(folder, settings, text)
        self.stored = [pair for pair in pairs if pair.answer is not None]
        self.pairs = answered(pairs, self, self.solution, text)
        super().__init__(name, sorted(map(_test, self.pairs), key=lambda test: len(test.input)))

    def solution(self) -> Solution | None:
        if path := solution_file(self.folder):
            return read_solution(path, self.text)
        for path in self.folder.glob("[Ss]olution.*.txt"):  # as Notepad saves it
            raise InputError(self.text("folder.txt", name=reader.file_name(path)))
        return self.in_notebook()

    @property
    def quick_tests(self) -> list[Test]:
        return [test for test in self.tests if len(test.input.encode()) <= MAX_QUICK]

    @cached_property
    def is_about_text(self) -> bool:
        return any(re.search(r"[^\W\d]", test.input) for test in self.tests)

    @cached_property
    def is_about_signs(self) -> bool:
        return any(compare.without_signs(test.input) != test.input for test in self.tests)

    def expected(self, test: Test, output: str) -> str:
        return test.answer if self.tolerance is None else compare.nearest(test.answer, output, self.tolerance)

    def meaning(self, output: str) -> object:
        """Capitals and accents are form only where no letter comes from the input, and so are commas and
        full stops where none does."""
        output = compare.without_decimals(compare.without_lists(output))
        if not self.is_about_signs:
            output = compare.without_signs(output.replace(",", " "))
        return (output if self.is_about_text else compare.without_accents(output).lower()).split()

    def doubts(self) -> Iterator[Note]:
        """It runs the solution."""
        if self.pairs[0].path.suffix.lower() == ".in":
            for path in [path for path in files_in(self.folder) if path.suffix.lower() == ".inp"][:1]:
                yield Note("folder.mixed", name=reader.file_name(path))
        if self.stored and (solution := solution_file(self.folder)):
            yield from self._against_the_answer_files(solution)

    def _against_the_answer_files(self, path: Path) -> Iterator[Note]:
        name, stored = reader.file_name(path), {_test(pair): pair for pair in self.stored}
        try:
            solution = read_solution(path, self.text)
        except InputError:
            yield Note("solution.untried", name=name)
            return
        task = copy.copy(self)
        task.tests = sorted(stored, key=small_first)
        verdict = judge(task, solution.source, solution.language)
        if verdict.test:
            yield Note("solution.stale", name=name, answer=reader.file_name(stored[verdict.test].answer_path))
        elif verdict.status != Status.ACCEPTED:
            yield Note("solution.untried", name=name)


def with_cases(task: Task, more: Path | None, text: Text, in_notebook: FindSolution) -> Task:
    """A copy of a lesson's problem or piece that has these cases too."""
    task, pairs = copy.copy(task), read_pairs(more, text) if more else []
    if isinstance(task, SolvedTask):  # all answers are the solver's, whatever a file says
        solved = {pair: _solved(task, pair) for pair in [*read_pairs(DATA / task.name, text), *pairs]}
        task.notices = [
            Note("folder.disagrees", name=reader.file_name(pair.answer_path))
            for pair, test in solved.items()
            if pair.answer is not None and not compare.same(pair.answer, test.answer)
        ]
        added = [solved[pair] for pair in pairs]
    else:
        added = [_test(pair) for pair in answered(pairs, task, in_notebook, text)]
    task.tests = sorted([*task.tests, *added], key=small_first)
    return task


def _test(pair: Pair) -> Test:
    return Test(pair.input, pair.answer or "")


def _solved(task: SolvedTask, pair: Pair) -> Test:
    try:
        return task.test(reader.read(task.problem, pair.input).values)
    except InputError as error:
        raise InputError(f"{reader.file_name(pair.path)}: {error}") from None
