"""The programs that a student may have meant to hand in."""

import html
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath

from aula.core.names import has_part
from aula.core.reader import to_text
from aula.core.text import Note, clip
from aula.judge.judge_line import without_magic
from aula.judge.languages import BY_SUFFIX, PYTHON, project, written_in
from aula.judge.languages.language import Language
from aula.judge.process import MB
from aula.judge.syntax import syntax_error
from aula.judge.verdict import Refused, not_judged
from aula.lesson.notebook import MALFORMED, Lesson
from aula.marking import in_notebook, projects
from aula.marking.files import BUILT, Damaged, File
from aula.marking.scheme import Assignment, Item, Scheme

MAX_NOTEBOOK = 128 * MB
MAX_PROGRAMS = 12  # that are tried for one student
ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
NO_PROGRAM = {"marking.no_cell", "marking.only_given", "marking.only_pieces", "marking.other_problem"}


@dataclass(frozen=True)
class Work:
    path: PurePosixPath
    source: str
    language: Language
    notes: list[Note] = field(default_factory=list)  # on where in the file it was found


class HandIn:
    """One student's files, each read once."""

    def __init__(self, assignment: Assignment, files: Sequence[File], folder: PurePosixPath) -> None:
        self.assignment, self.problem, self.files = assignment, assignment.scheme.main.task.name, files
        self.scheme: Scheme | None = None  # that of the lesson which was handed in
        self.lessons: dict[PurePosixPath, Lesson] = {}  # its notebooks
        self._found: list[Work] = []
        self._refusals: list[Refused] = []  # why some file holds no program
        own = [file for file in files if not has_part(BUILT, file.path.parts[len(folder.parts) : -1])]
        compiled = [file for file in own if file.path.suffix.lower() in projects.SUFFIXES]
        self._add(lambda: list(_projects(compiled)))
        # Where none has a `main`, each is still judged, so that the compiler says what is wrong.
        taken = set(compiled) if self._found else set()
        others = [file for file in own if file not in taken]
        for file in sorted(others, key=lambda file: self.problem not in file.path.name.lower()):
            self._add(partial(self._in, file))
        self._found = _without_modules(self._found, own, self._refusals)

    @property
    def unread(self) -> list[Note]:
        """Why some files, which may hold work, could not be read."""
        notes = [refusal.verdict.notes[0] for refusal in self._refusals]
        return list({note.key: note for note in notes if note.key not in NO_PROGRAM}.values())

    def answers(self, item: Item) -> list[Work]:
        """To one of the lesson's other tasks."""
        return [
            Work(path, *each)
            for path, lesson in self.lessons.items()
            for each in (in_notebook.for_task(item.source, lesson) if item.source else ())
        ]

    def programs(self) -> list[Work]:
        """For the main task, the likeliest first. Raises Refused if there are none, with the reason."""
        if self._found:
            sizes = {work.path: len(work.source) for work in self._found}
            return sorted(
                self._found, key=lambda work: (self.problem not in work.path.name.lower(), -sizes[work.path])
            )
        if self._refusals:
            raise self._refusals[0]
        names = clip(", ".join(file.path.name for file in self.files), 200)
        raise not_judged("marking.no_program", names=names) if self.files else not_judged("marking.no_files")

    def _add(self, find: Callable[[], list[Work]]) -> None:
        try:
            self._found += find()
        except Refused as refusal:
            self._refusals.append(refusal)

    def _in(self, file: File) -> list[Work]:
        """Editors and browsers often add `.txt` or `.json` to a file's own name."""
        if file.is_zip:
            raise Damaged(file.path)
        name = re.sub(r"(?<=\.ipynb)\.json$", "", file.path.name.lower())
        suffix = PurePosixPath(name.removesuffix(".txt")).suffix
        if suffix in ARCHIVES:
            raise not_judged("marking.archive", name=file.path.name)
        if name.endswith("onlinetext.html") and file.size <= projects.MAX_SOURCE:
            return _in_online_text(file)
        if suffix in (*BY_SUFFIX, ".ipynb"):
            if file.size > (MAX_NOTEBOOK if suffix == ".ipynb" else projects.MAX_SOURCE):
                raise not_judged("marking.too_big")
        elif file.size > projects.MAX_SOURCE or (
            suffix and file.size and not name.endswith((".txt", ".json"))
        ):
            return []
        text = to_text(file.read())
        if suffix == ".ipynb" or re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
            return self._in_notebook(file, text)
        language = BY_SUFFIX.get(suffix) or ("\0" not in text and written_in(text))
        return [Work(file.path, without_magic(text), language)] if language else []

    def _in_notebook(self, file: File, text: str) -> list[Work]:
        main = self.assignment.scheme.main
        try:
            lesson = Lesson(json.loads(text), edition=self.assignment.scheme.edition)
        except (*MALFORMED, RecursionError):
            raise not_judged("marking.bad_notebook") from None
        scheme = self.assignment.scheme_for(lesson)
        if scheme and scheme is (self.scheme or scheme) and len(self.lessons) < MAX_PROGRAMS:
            self.scheme, self.lessons[file.path] = scheme, lesson
        if main.source:
            return [Work(file.path, *each) for each in in_notebook.for_main_task(main.source, lesson)]
        return [Work(file.path, *each) for each in in_notebook.programs(self.problem, lesson)]


def _in_online_text(file: File) -> list[Work]:
    """What was typed into Moodle's own editor, which may have lost the indentation."""
    lines = re.sub(r"(?i)(<br\b[^>]*>|</(p|div|li|pre)>)\r?\n?", "\n", to_text(file.read()))
    text = without_magic(html.unescape(re.sub(r"<[^>]*>", "", lines)).replace("\xa0", " "))
    language = written_in(text)
    if language is PYTHON and syntax_error(text):
        raise not_judged("marking.online_text")
    return [Work(file.path, text, language)] if language else []


def _without_modules(found: list[Work], files: Sequence[File], refusals: list[Refused]) -> list[Work]:
    """A Python program of several files cannot be judged, and deserves no 0 for that."""
    modules = {file.own_name[:-3]: file.path for file in files if file.own_name.endswith(".py")}
    apart = set()
    for work in [each for each in found if each.language is PYTHON]:
        for name in re.findall(r"(?m)^(?:import|from) (\w+)", work.source):
            if modules.get(name, work.path) != work.path:
                apart |= {work.path, modules[name]}
                refusals.insert(0, not_judged("marking.module", name=modules[name].name))
    return [work for work in found if work.path not in apart]


def _projects(files: Sequence[File]) -> Iterator[Work]:
    for main, *others in projects.assemble(files):
        parts = [project.Part(clip(each.file.own_name, 200), each.text) for each in (main, *others)]
        notes = [Note("marking.together", names=", ".join(part.name for part in parts))] if others else []
        language = BY_SUFFIX[".java" if main.is_java else ".cpp"]
        yield Work(main.file.path, without_magic(project.joined(parts)), language, notes)
