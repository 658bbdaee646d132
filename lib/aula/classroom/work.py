"""The programs that a student may have meant to hand in."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from aula.classroom import cells, projects
from aula.classroom.files import BUILT, Damaged, File, has_part
from aula.core.notebook import MALFORMED, Json, cells_in
from aula.core.reader import to_text
from aula.core.text import clip
from aula.judge.languages import BY_SUFFIX, PYTHON, project, written_in
from aula.judge.languages.language import Language
from aula.judge.process import MB
from aula.judge.verdict import Note, Refused, Status

MAX_NOTEBOOK = 128 * MB


@dataclass(frozen=True)
class Work:
    path: PurePosixPath
    source: str
    language: Language
    notes: list[Note] = field(default_factory=list)  # on where in the file it was found


def programs(problem: str, files: Sequence[File], folder: PurePosixPath) -> list[Work]:
    """The likeliest first. Raises Refused if there are none, with what there is instead."""
    own = [file for file in files if not has_part(BUILT, file.path.parts[len(folder.parts) : -1])]
    found: list[Work] = []
    refusals = []
    try:
        found += _projects([file for file in own if file.path.suffix.lower() in projects.SUFFIXES])
    except Refused as refusal:
        refusals.append(refusal)
    has_main = bool(found)
    for file in sorted(own, key=lambda file: problem not in file.path.name.lower()):
        try:
            found += [] if has_main and file.path.suffix.lower() in projects.SUFFIXES else _in(problem, file)
        except Refused as refusal:
            refusals.append(refusal)
    found = _without_modules(found, own, refusals)
    if found:
        sizes = {work.path: len(work.source) for work in found}  # a notebook's keep their own order
        return sorted(found, key=lambda work: (problem not in work.path.name.lower(), -sizes[work.path]))
    names = clip(", ".join(file.path.name for file in files), 200)
    instead = Note("marking.no_program", names=names) if files else Note("marking.no_files")
    raise refusals[0] if refusals else Refused(Status.NOT_JUDGED, instead)


def notebooks(files: Sequence[File]) -> Iterator[list[Json]]:
    """The cells of each one that can be read."""
    for file in files:
        if ".ipynb" in file.path.name.lower() and file.size <= MAX_NOTEBOOK:
            with suppress(Refused, *MALFORMED):
                yield cells_in(to_text(file.read()))


def _without_modules(found: list[Work], files: Sequence[File], refusals: list[Refused]) -> list[Work]:
    """A Python program of several files cannot be judged, and deserves no 0 for that."""
    modules = {file.own_name[:-3]: file.path for file in files if file.own_name.endswith(".py")}
    apart = set()
    for work in found:
        for name in re.findall(r"(?m)^(?:import|from) (\w+)", work.source) if work.language is PYTHON else ():
            if modules.get(name, work.path) != work.path:
                apart |= {work.path, modules[name]}
                refusals.insert(
                    0, Refused(Status.NOT_JUDGED, Note("marking.module", name=modules[name].name))
                )
    return [work for work in found if work.path not in apart]


def _projects(files: Sequence[File]) -> Iterator[Work]:
    for main, *others in projects.assemble(files):
        parts = [project.Part(clip(each.file.own_name, 200), each.text) for each in (main, *others)]
        notes = [Note("marking.together", names=", ".join(part.name for part in parts))] if others else []
        language = BY_SUFFIX[".java" if main.is_java else ".cpp"]
        yield Work(main.file.path, cells.without_magic(project.joined(parts)), language, notes)


def _in(problem: str, file: File) -> list[Work]:
    """A `.txt` name is often another with `.txt` added."""
    name = file.path.name.lower()
    suffix = PurePosixPath(name.removesuffix(".txt")).suffix
    if file.is_zip:
        raise Damaged(file.path)
    if suffix not in (*BY_SUFFIX, ".ipynb") and not name.endswith(".txt") and suffix and file.size:
        return []
    if file.size > (MAX_NOTEBOOK if suffix == ".ipynb" else projects.MAX_SOURCE):
        raise Refused(Status.NOT_JUDGED, Note("marking.too_big"))
    text = to_text(file.read())
    if suffix == ".ipynb" or re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
        try:
            return [Work(file.path, *each) for each in cells.programs(problem, cells_in(text))]
        except MALFORMED:
            raise Refused(Status.NOT_JUDGED, Note("marking.bad_notebook")) from None
    language = BY_SUFFIX.get(suffix) or ("\0" not in text and written_in(text))
    return [Work(file.path, cells.without_magic(text), language)] if language else []
