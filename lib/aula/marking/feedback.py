"""The `--feedback` folder: a page a student, all of them in one, the class's page, and the plain marks."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from zlib import crc32

from aula.core import saving
from aula.core.errors import InputError
from aula.core.reader import file_name
from aula.core.text import Note, Text
from aula.marking import results, student_page
from aula.marking.class_page import ClassPage
from aula.marking.marking import Mark
from aula.marking.page import OURS, document, encoded
from aula.marking.scheme import Assignment

INDEX, ALL, MARKS = "index.html", "all.html", "marks.csv"
RESERVED = r"(?i)index|all|con|prn|aux|nul|com\d|lpt\d|"  # the class's pages, and what Windows refuses


class Feedback:
    def __init__(self, assignment: Assignment, marks: Sequence[Mark]) -> None:
        self.text, self.title, self.marks = assignment.text, assignment.title, marks

    @cached_property
    def _sheets(self) -> list[bytes]:
        return [
            encoded(student_page.sheet(self.text, self.title, mark, index))
            for index, mark in enumerate(self.marks)
        ]

    def page(self, index: int) -> bytes:
        """One student's."""
        return document(self.text, f"{self.marks[index].student.name} · {self.title}", [self._sheets[index]])

    def write(self, folder: Path, remarks: Sequence[Note]) -> list[str]:
        """Returns a sentence for each earlier file that someone may have edited, and that is kept."""
        text, names = self.text, _file_names(self.marks)
        title = f"{text('feedback.class')} · {self.title}"
        pages = {name: self.page(index) for index, name in enumerate(names)}
        pages[ALL] = document(text, self.title, self._sheets)
        overview = ClassPage(text, self.marks, names).parts(title, remarks, ALL)
        pages[INDEX] = document(text, title, map(encoded, overview))
        said = _write_pages(text, folder, pages)
        said.append(saving.save(text, folder / MARKS, results.plain_marks(text, self.marks), keep=True))
        return said


def _write_pages(text: Text, folder: Path, pages: Mapping[str, bytes]) -> list[str]:
    """Only pages that Aula made are replaced."""
    paths = {name: folder / os.fsdecode(name.encode()) for name in pages}  # in any locale
    edited = set()
    try:
        for name in (name for name, path in paths.items() if path.exists()):
            earlier = paths[name].read_bytes()
            if OURS.encode() not in earlier:
                raise InputError(text("feedback.not_ours", name=file_name(paths[name])))
            if earlier != _sealed(earlier.rpartition(b"<!--")[0]):
                edited.add(name)
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise saving.failure(text, folder, error) from None
    return [
        saving.save(text, paths[name], _sealed(page), keep=name in edited) for name, page in pages.items()
    ]


def _sealed(page: bytes) -> bytes:
    """With a checksum at its end, which tells next time whether anyone has edited it."""
    return page + b"<!-- %08x -->\n" % crc32(page)


def _file_names(marks: Sequence[Mark]) -> list[str]:
    taken: dict[str, str] = {}
    for mark in marks:
        stem = re.sub(r"[^\w -]+", "_", mark.student.name)[-60:].strip()
        names = (f"{stem} {n}".strip() if n > 1 else stem for n in count(1))
        name = next(each for each in names if each.lower() not in taken and not re.fullmatch(RESERVED, each))
        taken[name.lower()] = f"{name}.html"
    return list(taken.values())
