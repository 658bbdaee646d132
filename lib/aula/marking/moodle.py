"""Moodle's grading worksheet and its feedback zip.

The worksheet's headers are in the teacher's language and its columns vary, so they are known by what they
hold. The facts are from Moodle's mod/assign: gradingtable.php, classes/downloader.php,
feedback/offline/importgradeslib.php and feedback/file/importziplib.php.
"""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from aula.core.errors import InputError
from aula.core.names import MOODLE
from aula.core.reader import MAX_BYTES, file_name, to_text
from aula.core.text import Note, Text
from aula.judge.compare import without_accents
from aula.marking.marking import Mark

IDENTIFIER = re.compile(r"([^\W\d_][^\d@]*?) ?(\d+)")  # `Participant 12`; some languages have no space
NUMBER = re.compile(r"\d+([.,]\d+)?")


def outputs(sheet: Path) -> tuple[Path, Path]:
    """The two files to upload."""
    return sheet.with_name(f"{sheet.stem}.marked.csv"), sheet.with_name(f"{sheet.stem}.feedback.zip")


class Worksheet:
    def __init__(self, path: Path, text: Text) -> None:
        """Raises InputError if it is no worksheet, or one whose grades are not numbers."""
        name = file_name(path)
        try:
            with path.open("rb") as file:
                content = to_text(file.read(MAX_BYTES))
        except OSError:
            raise InputError(text("input.unreadable", name=name)) from None
        # A spreadsheet saves with any of these.
        tables = {delimiter: _table(content, delimiter) for delimiter in ",;\t"}
        self.delimiter = max(tables, key=lambda delimiter: len(tables[delimiter][0]))
        self.head, *self.rows = tables[self.delimiter]
        columns = [[cell.strip() for cell in column] for column in zip(*self.rows, strict=True)]
        if any(_is_a_scale(*pair) for pair in pairwise(columns)):
            raise InputError(text("moodle.scale", name=name))
        ids = [n for n, column in enumerate(columns) if all(map(IDENTIFIER.fullmatch, column))]
        grades = [n for n in range(len(columns) - 1) if _are_grades(columns[n], columns[n + 1])]
        if not ids or not grades or grades[-1] <= ids[0]:
            raise InputError(text("moodle.no_sheet", name=name))
        self.id, self.grade = ids[0], grades[-1]
        self.maximum = columns[self.grade + 1][0]

    def match(self, marks: Sequence[Mark]) -> dict[int, int]:
        """For each row that has one sure hand-in, that mark's index."""
        claims: dict[int, list[int]] = {}
        for index, mark in enumerate(marks):
            for row in self._rows_of(mark):
                claims.setdefault(row, []).append(index)
        return {row: indices[0] for row, indices in sorted(claims.items()) if len(indices) == 1}

    def _rows_of(self, mark: Mark) -> list[int]:
        """Since Moodle 4.1, a team's folder has the team's own number, which may be anyone's in the
        worksheet. So the name must agree as well."""
        if not (folder := MOODLE.match(mark.student.moodle)):
            return []
        words = _words(folder[1])
        for index, row in enumerate(self.rows):
            known = _words(row[self.id]) + _words(row[self.id + 1])
            if self._number(index) == folder[2] and set(words) & set(known):
                return [index]
        teams = slice(self.id + 2, self.grade)
        return [index for index, row in enumerate(self.rows) if words and words in map(_words, row[teams])]

    def _number(self, row: int) -> str:
        return re.sub(r"\D", "", self.rows[row][self.id])

    def _name(self, row: int) -> str:
        return f"{self.rows[row][self.id + 1]} ({self.rows[row][self.id]})"

    def marked(self, marks: Sequence[Mark]) -> bytes:
        """As Moodle reads it, in UTF-8 and with commas."""
        rows = [list(row) for row in self.rows]
        for row, index in self.match(marks).items():
            if (value := marks[index].value) is not None and not rows[row][self.grade].strip():
                rows[row][self.grade] = self._scaled(value)
        file = io.StringIO()
        csv.writer(file).writerows([self.head, *rows])
        return file.getvalue().encode("utf-8-sig")

    def _scaled(self, mark: float) -> str:
        """Moodle takes a point in every language, and a comma only in its own. A sheet that a spreadsheet
        saved again no longer tells which that is."""
        maximum = _value(self.maximum)
        grade = f"{min(maximum, round(mark * maximum / 10, 2)):.2f}"
        return grade.replace(".", ",") if "," in self.maximum and self.delimiter == "," else grade

    def feedback(self, marks: Sequence[Mark], page: Callable[[int], bytes], name: str) -> bytes:
        """A folder a student, with their page under this name."""
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for row, index in self.match(marks).items():
                student = marks[index].student
                owner = re.sub(r"[^\w' -]|_", " ", student.name).strip()  # Moodle splits at underscores
                ending = "" if re.search(r"_assignsubmission_[a-z]+$", student.moodle) else "_"  # before 4.1
                entry = zipfile.ZipInfo(f"{owner}_{self._number(row)}_assignsubmission_file{ending}/{name}")
                archive.writestr(entry, page(index), zipfile.ZIP_DEFLATED)
        return data.getvalue()

    def remarks(self, marks: Sequence[Mark]) -> Iterator[Note]:
        """Every row that gets no grade, and every hand-in that has no row."""
        matched = self.match(marks)
        kept = [row for row in matched if self.rows[row][self.grade].strip()]
        empty = [row for row, index in matched.items() if row not in kept and marks[index].value is None]
        lists = {
            "moodle.kept": map(self._name, kept),
            "moodle.empty": map(self._name, empty),
            "moodle.no_hand_in": (self._name(row) for row in range(len(self.rows)) if row not in matched),
            "moodle.no_row": (mark.student.name for n, mark in enumerate(marks) if n not in matched.values()),
        }
        yield Note("moodle.filled", count=len(matched) - len(kept) - len(empty), total=len(self.rows))
        for key, names in lists.items():
            if listed := ", ".join(names):
                yield Note(key, names=listed)


def _table(content: str, delimiter: str) -> list[list[str]]:
    """The header and the rows, all as long; or just an empty header."""
    with suppress(csv.Error):
        csv.field_size_limit(MAX_BYTES)  # an online text is one cell
        read = csv.reader(io.StringIO(content, newline=""), delimiter=delimiter)
        rows = [row for row in read if "".join(row).strip()]
        if len(rows) > 1 and all(len(row) <= len(rows[0]) for row in rows):
            return [row + [""] * (len(rows[0]) - len(row)) for row in rows]
    return [[]]


def _are_grades(column: Sequence[str], maxima: Sequence[str]) -> bool:
    """The grade stands just before the maximum, which is the same in every row."""
    if not all(map(NUMBER.fullmatch, maxima)) or len(set(map(_value, maxima))) > 1 or not _value(maxima[0]):
        return False
    return all(not cell or NUMBER.fullmatch(cell) for cell in column)


def _is_a_scale(column: Sequence[str], after: Sequence[str]) -> bool:
    """With a scale, its words stand in place of the maximum, one a line."""
    words = [word.strip() for word in after[0].split("\n")]
    return len(set(after)) == 1 and len(words) > 1 and set(column) <= {"", *words}


def _value(number: str) -> float:
    return float(number.replace(",", "."))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", without_accents(name).lower())
