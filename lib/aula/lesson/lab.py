"""Copy the lessons, or a teacher's own folder, to another folder, and open JupyterLab there."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from aula.core.cases import DATA, NOTEBOOKS
from aula.core.errors import InputError
from aula.core.saving import write_whole
from aula.core.text import Text
from aula.hints.casting import mirror_of
from aula.hints.mirror import FILE
from aula.judge.folder import FolderTask, is_ours
from aula.judge.judge_line import POINTS, without_magic
from aula.judge.judging import judge
from aula.judge.pairs import ENDINGS
from aula.judge.solution import solution_file
from aula.judge.task import Task
from aula.judge.verdict import Status
from aula.lesson import notebook
from aula.lesson.handout import for_students
from aula.lesson.notebook import Lesson
from aula.lesson.selection import files_of, inventory, is_for_students, pictures_shown
from aula.lesson.task import LessonTask, scrambled

SHUFFLES = 20  # that are tried for one puzzle; a single piece has no wrong order


class Copy:
    """The files to copy, and lines for the teacher about them. Nothing is written until all are ready."""

    def __init__(
        self, built_in: Callable[[str], Task | None], text_for: Callable[[Lesson | None], Text]
    ) -> None:
        self.built_in, self.text_for = built_in, text_for
        self.files: dict[Path, bytes] = {}  # by path within the copy
        self.lessons: dict[Path, Lesson] = {}  # the notebooks among them that can be read
        self.problems: dict[Path, Task] = {}  # the teacher's own, by folder
        self.said: list[str] = []

    def take_installed(self) -> None:
        self.files = {Path(path.name): path.read_bytes() for path in sorted(NOTEBOOKS.glob("*.??.ipynb"))}
        self._read_notebooks()
        cases = (path.relative_to(DATA.parent) for path in sorted(DATA.rglob("*")))
        self.files |= {path: (DATA.parent / path).read_bytes() for path in cases if is_for_students(path)}

    def take_own(self, folder: Path, target: Path) -> None:
        paths = files_of(folder, target)
        self.files = {path: (folder / path).read_bytes() for path in paths if is_for_students(path)}
        self._read_notebooks()
        for name in (each.name for each in DATA.iterdir()):  # our data goes only with its own lesson
            if not any(lesson.mentions(name) for lesson in self.lessons.values()):
                self.files = {
                    path: each for path, each in self.files.items() if path.parts[:2] != ("data", name)
                }
        self.files |= {path: (folder / path).read_bytes() for path in pictures_shown(paths, self.files)}
        self.said += inventory(paths, self.files)
        self._work_out_answers(folder)

    def _read_notebooks(self) -> None:
        for path, content in self.files.items():
            if path.suffix.lower() == ".ipynb":
                with suppress(*notebook.MALFORMED):
                    self.lessons[path] = notebook.read(content)

    def _work_out_answers(self, folder: Path) -> None:
        """The solutions stay behind, so the answers that they give, and their mirrors, go in their place."""
        inputs = [path for path in self.files if path.suffix.lower() in ENDINGS]
        with_cases = {each for path in inputs for each in path.parents[:-1]}
        for path, lesson in self.lessons.items():
            for task in lesson.tasks:
                if not task.starter.judge or self.built_in(task.problem):
                    continue
                if _place(task) in with_cases:
                    self._add_problem(folder, _place(task), lesson)
                elif not is_ours(task.problem):
                    self.said.append(
                        f"WARNING: {path}, cell {task.cell.number} cannot be judged: "
                        f"the copy has no folder of cases called {task.problem}."
                    )
        for place in sorted(with_cases):
            if solution_file(folder / place):
                self._add_problem(folder, place, None)

    def _add_problem(self, folder: Path, place: Path, lesson: Lesson | None) -> None:
        if place in self.problems:
            return
        text = self.text_for(lesson)
        in_notebook = partial(lesson.solution_for, place.as_posix()) if lesson else lambda: None
        task = self.problems[place] = FolderTask(place.name, folder / place, text, None, in_notebook)
        self.said += [note.plain(text) for note in (*task.notices, *task.doubts())]
        added = {
            pair.answer_path.relative_to(folder): str(pair.answer).encode()
            for pair in task.pairs
            if pair not in task.stored and pair.path.relative_to(folder) in self.files
        }
        self.files |= added
        if (made := mirror_of(task)).cases:
            self.files[place / FILE] = made.to_bytes()
        if added:
            self.said.append(f"{place}: answers worked out from your solution: {len(added)}.")

    def make_student_copies(self) -> None:
        for path in [path for path in self.files if path.suffix.lower() == ".ipynb"]:
            try:
                lesson = self.lessons[path]
                starters = {task: self._starter(task) for task in lesson.tasks}
                stored = for_students(lesson, starters)
            except notebook.MALFORMED:
                raise InputError(f"{path} is not a valid notebook. Nothing was copied.") from None
            self.files[path] = (json.dumps(stored, indent=1, ensure_ascii=False) + "\n").encode(
                errors="replace"
            )
            changes: dict[str, list[str]] = {}
            for task, starter in starters.items():
                if change := _change(task, starter):
                    changes.setdefault(change, []).append(str(task.cell.number))
            self.said += [f"{path}, cell {', '.join(cells)}: {change}" for change, cells in changes.items()]

    def _starter(self, task: LessonTask) -> str:
        """A teacher's own puzzle is scrambled until the judge no longer accepts it."""
        starter = task.starter.text
        if task.is_handed_out_as_is:
            return starter
        problem = self.problems.get(_place(task)) or self.built_in(task.problem)
        for seed in range(1, SHUFFLES):
            if not problem or judge(problem, without_magic(starter)).status != Status.ACCEPTED:
                break
            starter = scrambled(starter, seed)
        return starter

    def write(self, folder: Path) -> Iterator[Path]:
        """Yields the files that were kept, because they were there already."""
        for name, content in self.files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() or path.is_symlink():
                yield path
            else:
                write_whole(path, content)


def _place(task: LessonTask) -> Path:
    return Path(os.path.normpath(task.problem))


def _change(task: LessonTask, starter: str) -> str | None:
    if starter != task.starter.text or not (task.raw or task.is_handed_out_as_is):
        return "the puzzle's lines were scrambled."
    if task.raw:
        return "the starter is the raw cell above."
    if starter.strip() != re.sub(f" *{POINTS}", "", task.cell.text).strip():
        return "what you typed was left out. To change a starter, write it in a raw cell just above."
    return None


def launch(folder: Path) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}"])
