"""From the paths that a teacher gives to a list of students. Every entry is a student's, or is left out
with a reason."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from aula.core.cases import lesson_names
from aula.core.names import HIDDEN, MOODLE, has_part, pure
from aula.core.reader import file_name
from aula.core.text import Note
from aula.judge.compare import without_accents
from aula.judge.verdict import Refused
from aula.marking import files, projects
from aula.marking.files import File
from aula.marking.naming import owners

MAX_STUDENTS = 1000  # more entries than these are no class
MIN_CLASS = 3  # programs, in a folder that has only documents beside it
PROJECT = r"src|nbproject|.*\.cbp|pom\.xml|build\.gradle(\.kts)?|CMakeLists\.txt"
BY_PRODUCT = rf"(?!src$)({PROJECT}|.*\.(depend|layout|iml))"  # of a student's IDE
OTHER_WORK = r"(?i)\.(py|ipynb|zip)$|^(?!include$)[^.]*$"  # names that are no part of a Java or C++ program
IN_A_LAB = r"data|Untitled\d*\.ipynb|({})\.(\w\w(-Copy\d+)?\.ipynb|\w+)"

Entries = dict[str, list[File]]  # a folder's own files and folders, each with all the files in it


@dataclass
class Student:
    name: str
    place: str  # the file or folder, as the teacher would write it
    files: list[File] = field(default_factory=list)
    moodle: str = ""  # the name of their folder or file in Moodle's download
    doubts: list[Note] = field(default_factory=list)


class Download:
    """A lone folder or zip is a class, unless it is one project. `ours` are the teacher's own files."""

    def __init__(self, paths: Sequence[str], language: str, ours: Collection[Path] = ()) -> None:
        self.language, self.ours = language, ours
        self._left_out: dict[str, list[str]] = {}  # names, by the key of their reason
        entries: Entries = {}
        if len(paths) == 1:
            with suppress(Refused):  # marking it as one student will say why
                entries = self._class(Path(paths[0]))
        if entries:
            found = _students(self._without_wrappers(entries))
            self.students = sorted(found, key=lambda student: without_accents(student.name).lower())
        else:
            self._left_out.clear()
            self.students = _students(self._without_wrappers(self._one_a_path(paths)))

    @property
    def left_out(self) -> list[Note]:
        return [Note(key, names=", ".join(names)) for key, names in self._left_out.items()]

    def _leave_out(self, key: str, place: str) -> None:
        self._left_out.setdefault(key, []).append(pure(place).name)

    def _one_a_path(self, paths: Sequence[str]) -> Entries:
        """A wildcard may take in the teacher's own files."""
        given = [each for each in paths if Path(each).resolve() not in self.ours] or paths
        for each in (each for each in paths if each not in given):
            self._leave_out("download.ours", files.shown(each))
        return {files.shown(each): files.on_disk(Path(each), files.shown_name(Path(each))) for each in given}

    def _class(self, path: Path) -> Entries:
        """No entries, if it is one student's."""
        entries = self._visible(self._listed(path))
        beside: Entries = {}
        for _ in range(files.MAX_DEPTH):  # past the one folder or zip that a download wraps them all in
            if _is_project(entries) or not (wrapper := self._wrapper(entries)):
                break
            place, inner = wrapper
            beside |= {other: held for other, held in entries.items() if other != place}
            entries = self._visible(inner)
        if len(entries) > MAX_STUDENTS:
            raise files.too_much()
        if _is_project(entries):
            return {}
        for place in [place for place in entries if re.fullmatch(BY_PRODUCT, pure(place).name)]:
            if not MOODLE.match(pure(place).name):
                self._leave_out("download.project", place)
                del entries[place]
        return entries | beside

    def _listed(self, path: Path) -> Entries:
        name = files.shown_name(path)
        if not path.is_dir():
            return (
                _entries(name, files.in_zip(path, name, self.language))
                if path.suffix.lower() == ".zip"
                else {}
            )
        entries: Entries = {}
        for each in sorted(path.iterdir()):
            place = files.unique(name / files.shown_name(Path(each.name)), entries)
            if each.resolve() in self.ours:
                self._leave_out("download.ours", str(place))
            else:
                entries[str(place)] = [] if _is_hidden(str(place)) else files.on_disk(each, place)
        return entries

    def _visible(self, entries: Entries) -> Entries:
        for place in filter(_is_hidden, entries):
            self._leave_out("download.hidden", place)
        return {place: held for place, held in entries.items() if not _is_hidden(place)}

    def _wrapper(self, entries: Entries) -> tuple[str, Entries] | None:
        """The entry that holds the whole class, and its own entries. A few documents may lie beside it."""
        places = list(entries) if len(entries) == 1 else _with_programs(entries)
        if len(places) != 1 or MOODLE.match(pure(place := places[0]).name):
            return None
        held = entries[place]
        if len(held) > files.MAX_FILES and not held[0].is_packed:  # they are not all listed
            return None
        is_zip = _is_a_zip(place, held)
        inner = _entries(pure(place), files.opened(held[0], self.language) if is_zip else held)
        shown = {name: each for name, each in inner.items() if not _is_hidden(name)}
        if len(entries) > 1:
            is_a_class = len(_with_programs(shown)) >= MIN_CLASS
        else:
            is_a_class = is_zip or len(shown) > 1 or sum(not file.is_ignored for file in held) > 1
        return (place, inner) if shown and is_a_class and not _is_project(shown) else None

    def _without_wrappers(self, entries: Entries) -> Entries:
        """Moodle's names say whose a file is, however deep it lies: as with two groups' downloads."""
        found: Entries = {}
        for place, held in entries.items():
            inner = held
            if _is_a_zip(place, held) and not _moodle_place(pure(place)):
                with suppress(Refused):
                    inner = files.opened(held[0], self.language)
            named = [(_moodle_place(file.path), file) for file in inner]
            if _moodle_place(pure(place)) or not any(own for own, _ in named):
                found[place] = held
                continue
            for own, file in named:
                if not file.is_ignored or (own and "__MACOSX" not in file.path.parts):
                    found.setdefault(own or place, []).append(file)
        return found


def _moodle_place(path: PurePosixPath) -> str:
    return next((str(each) for each in (*path.parents[::-1], path) if MOODLE.match(each.name)), "")


def _is_hidden(place: str) -> bool:
    return bool(re.fullmatch(HIDDEN, pure(place).name))


def _is_a_zip(place: str, held: list[File]) -> bool:
    return [(file.path, file.is_zip) for file in held] == [(pure(place), True)]


def _entries(folder: PurePosixPath, held: list[File]) -> Entries:
    entries: Entries = {}
    for file in held:
        for name in file.path.parts[len(folder.parts) :][:1]:
            entries.setdefault(str(folder / name), []).append(file)
    return entries


def _with_programs(entries: Entries) -> list[str]:
    apart = rf"{files.BUILT}|tests?"
    return [
        place
        for place, held in entries.items()
        if not re.fullmatch(apart, pure(place).name) and any(map(_may_be_a_program, held))
    ]


def _may_be_a_program(file: File) -> bool:
    if file.is_ignored or file.path.suffix.lower() not in projects.SUFFIXES:
        return not file.is_ignored and bool(
            re.search(r"(?i)\.(py|ipynb|zip)(\.txt|\.json)?$", file.path.name)
        )
    with suppress(Refused):
        return file.size > projects.MAX_SOURCE or projects.Source(file).has_main
    return True


def _is_part_of_a_program(file: File) -> bool:
    """A Java or C++ file with no `main`, which could be nobody's whole hand-in."""
    return file.path.suffix.lower() in projects.SUFFIXES and not _may_be_a_program(file)


def _is_project(entries: Entries) -> bool:
    names = [pure(place).name for place in entries]
    if any(map(MOODLE.match, names)):
        return False
    if "data" in names and all(
        re.fullmatch(IN_A_LAB.format("|".join(lesson_names())), each) for each in names
    ):
        return True
    if has_part(PROJECT, names):
        return len(_with_programs(entries)) <= 1
    own = [file for place, held in entries.items() for file in held if str(file.path) == place]
    sources = [file for file in own if file.path.suffix.lower() in projects.SUFFIXES]
    if len(sources) < 2 or any(re.search(OTHER_WORK, n) for n in names if not re.fullmatch(files.BUILT, n)):
        return False
    with suppress(Refused):
        return [len(parts) for parts in projects.assemble(sources)] == [len(sources)]
    return False


def _students(entries: Entries) -> list[Student]:
    """Moodle gives a student several entries, and so may Google Classroom."""
    students: dict[str, Student] = {}
    stems = {place: _stem(place, held) for place, held in entries.items()}

    def is_a_part(place: str) -> bool:
        return all(map(_is_part_of_a_program, entries[place]))

    for place, owner in owners(stems, is_a_part).items():
        doubts = [Note("download.apart", name=owner.shares)] if owner.shares else []
        student = students.setdefault(owner.key, Student(owner.name, place, [], owner.moodle, doubts))
        student.files += [replace(file, owner=owner.name) for file in entries[place]]
    return list(students.values())


def _stem(place: str, held: list[File]) -> str:
    name = pure(place).name
    if name in ("", ".."):
        return file_name(Path(place).resolve().name)
    is_file = [(file.path, file.is_ignored) for file in held] == [(pure(place), False)]
    return (re.sub(r"( ?\(\d+\))?(\.(py|java|cpp|ipynb))?\.\w+$", "", name) or name) if is_file else name
