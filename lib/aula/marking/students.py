"""Whose files are which: from the paths that a teacher gives to a list of students."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from aula.core.cases import lesson_names
from aula.core.names import HIDDEN, MOODLE, has_part, pure
from aula.core.reader import file_name
from aula.judge.compare import without_accents
from aula.judge.verdict import Refused
from aula.marking import files, projects
from aula.marking.files import File

MAX_STUDENTS = 1000  # more entries than these are no class
PROJECT = r"src|nbproject|.*\.cbp|pom\.xml|build\.gradle(\.kts)?|CMakeLists\.txt"
OTHER_WORK = r"(?i)\.(py|ipynb|zip)$|^(?!include$)[^.]*$"  # names that are no part of a Java or C++ program
# Words of a task's title or a file's name, which no person is called.
NOT_A_NAME = r"(?i)\d|\b(main|c[oòó]pi[ae]|copy|final|e[jx]erci\w+|program\w*|problem\w*|{})\b"

Entries = dict[str, list[File]]  # a folder's own files and folders, each with all the files in it


@dataclass
class Student:
    name: str
    place: str  # the file or folder, as the teacher would write it
    files: list[File] = field(default_factory=list)


def find_students(paths: Sequence[str], language: str, ours: Collection[Path] = ()) -> list[Student]:
    """A lone folder or zip is a class, unless it is one project. `ours` are the teacher's own."""
    if len(paths) == 1:
        with suppress(Refused):  # marking it as one student will say why
            if entries := _class(Path(paths[0]), language, ours):
                return sorted(_named(entries), key=lambda student: without_accents(student.name).lower())
    return _named(
        {files.shown(each): files.on_disk(Path(each), files.shown_name(Path(each))) for each in paths}
    )


def _class(path: Path, language: str, ours: Collection[Path]) -> Entries:
    name = files.shown_name(path)
    if path.is_dir():
        inside = [each for each in sorted(path.iterdir()) if each.resolve() not in ours]
        places = {name / files.shown_name(Path(each.name)): each for each in inside}
        entries = {
            str(place): files.on_disk(each, place)
            for place, each in places.items()
            if not re.fullmatch(HIDDEN, place.name)
        }
    else:
        entries = _entries(name, files.in_zip(path, name, language)) if path.suffix.lower() == ".zip" else {}
    for _ in range(files.MAX_DEPTH):  # past the one folder or zip that a download wraps them all in
        if len(entries) != 1 or _is_project(entries):
            break
        [(place, held)] = entries.items()
        is_zip = [(str(file.path), file.is_zip) for file in held] == [(place, True)]
        held = files.opened(held[0], language) if is_zip else held
        inner = _entries(PurePosixPath(place), held) if len(held) > 1 or is_zip else {}
        if MOODLE.match(PurePosixPath(place).name) or not inner or _is_project(inner):
            break
        entries = inner
    if len(entries) > MAX_STUDENTS:
        raise files.too_much()
    return {} if _is_project(entries) else entries


def _entries(folder: PurePosixPath, held: list[File]) -> Entries:
    entries: Entries = {}
    for file in held:
        entries.setdefault(str(folder / file.path.parts[len(folder.parts)]), []).append(file)
    return entries


def _is_project(entries: Entries) -> bool:
    names = [PurePosixPath(place).name for place in entries]
    if any(map(MOODLE.match, names)):
        return False
    of_a_lab = {"data", "Untitled", *lesson_names()}
    is_lab = "data" in names and all(re.split(r"[.\d-]", name)[0] in of_a_lab for name in names)
    if is_lab or has_part(PROJECT, names):
        return True
    own = [file for place, held in entries.items() for file in held if str(file.path) == place]
    sources = [file for file in own if file.path.suffix.lower() in projects.SUFFIXES]
    if len(sources) < 2 or any(re.search(OTHER_WORK, n) for n in names if not re.fullmatch(files.BUILT, n)):
        return False
    with suppress(Refused):
        return [len(parts) for parts in projects.assemble(sources)] == [len(sources)]
    return False


def _named(entries: Entries) -> list[Student]:
    """Moodle gives a student several entries, and so may Google Classroom."""
    stems = {place: _stem(place, held) for place, held in entries.items()}
    sides = Counter(side for stem in stems.values() for side in {*stem.split(" - ")})
    repeats = Counter(stems.values())
    students: dict[object, Student] = {}
    for place, held in entries.items():
        key: object = place
        name, parts = stems[place], pure(place).parts
        if moodle := next(filter(None, map(MOODLE.match, parts)), None):
            key, name = moodle[0], moodle[1].strip("_ ")
            name = f"{name} {moodle[2]}" if re.fullmatch(r"Participante?", name) else name  # blind marking
        elif " - " in name and (people := [side for side in name.split(" - ") if _is_person(side)]):
            key = name = min(people, key=sides.__getitem__)
        elif repeats[name] > 1:  # as in `*/main.py`
            name = place
        students.setdefault(key, Student(name, place)).files += [replace(file, owner=name) for file in held]
    namesakes = Counter(student.name for student in students.values())
    for key, student in students.items():
        if namesakes[student.name] > 1 and (moodle := MOODLE.match(str(key))):
            student.name += f" {moodle[2]}"
    return list(students.values())


def _stem(place: str, held: list[File]) -> str:
    name = pure(place).name
    if name in ("", ".."):
        return file_name(Path(place).resolve().name)
    is_file = [file.path.name for file in held] == [name]
    return (re.sub(r"( ?\(\d+\))?(\.(py|java|cpp|ipynb))?\.\w+$", "", name) or name) if is_file else name


def _is_person(words: str) -> bool:
    is_title = re.search(NOT_A_NAME.format("|".join(lesson_names())), words)
    return sum(word[0].isupper() for word in words.split()) > 1 and not is_title
