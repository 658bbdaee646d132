"""The files of a hand-in, from folders and zips alike. Nothing is ever unpacked to disk."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import IO

from charset_normalizer import from_bytes

from aula.core.names import HIDDEN, has_part
from aula.core.reader import file_name
from aula.core.text import Note
from aula.judge.process import MB
from aula.judge.verdict import Refused, Status, not_judged

# The most that one student may hand in.
MAX_FILES = 10_000
MAX_MEGABYTES = 200
MAX_DEPTH = 3  # of zips within zips

BUILT = r"build|out|bin|obj|target|dist|nbproject|cmake-build-.*|venv|site-packages|node_modules"
CODE_PAGES = {"ca": "cp850", "es": "cp850", "ro": "cp852"}  # in which Windows names a zip's files
UTF8_FLAG = 0x800
BAD_ZIP = (EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # a zip counts as a folder
    size: int
    opener: Callable[[], IO[bytes]]
    is_packed: bool = False
    is_ignored: bool = False  # a hidden file, or a folder: it shows that an entry is there, and no more
    changed: int = 0  # when, on a disk
    owner: str = ""  # a name that the download added to the file's own

    @property
    def own_name(self) -> str:
        """The name by which the student's other files know this one."""
        name = re.sub(r".*_assignsubmission_file_", "", self.path.name)
        return name.replace(f"{self.owner} - ", "").replace(f" - {self.owner}", "") if self.owner else name

    @property
    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip" and not self.is_ignored

    def read(self) -> bytes:
        try:
            with self.opener() as stream:
                return stream.read(self.size + 1)
        except OSError:
            raise Damaged(self.path, "input.unreadable") from None
        except BAD_ZIP:
            raise Damaged(self.path) from None


class Damaged(Refused):
    def __init__(self, path: PurePosixPath, key: str = "marking.damaged") -> None:
        super().__init__(Status.NOT_JUDGED, Note(key, name=path.name))


def too_much() -> Refused:
    return not_judged("marking.too_much", files=MAX_FILES, megabytes=MAX_MEGABYTES, depth=MAX_DEPTH)


def on_disk(path: Path, name: PurePosixPath) -> list[File]:
    """A file, or a folder's files: a few more than one student may have, at most."""
    if path.is_dir():
        found = islice(_walk(path), MAX_FILES + 1)
        return [
            replace(_file(each, name / shown_name(each.relative_to(path))), is_ignored=not is_work)
            for each, is_work in found
        ]
    return [_file(path, name)]


def shown(name: str) -> str:
    """A name as it is to be shown. macOS writes an accent apart from its letter."""
    return unicodedata.normalize("NFC", file_name(name))


def shown_name(path: Path) -> PurePosixPath:
    return PurePosixPath(shown(path.as_posix()))


def unique(path: PurePosixPath, taken: Container[str]) -> PurePosixPath:
    """A zip can hold one path twice, and two names on a disk can look the same."""
    paths = (
        path.with_name(f"{path.stem} ({number}){path.suffix}") if number > 1 else path for number in count(1)
    )
    return next(each for each in paths if str(each) not in taken)


def _walk(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each folder and file, and whether it is a file that may be work."""
    for root, folders, names in os.walk(folder):
        yield from ((Path(root, name), False) for name in sorted(folders))
        yield from ((Path(root, name), not re.fullmatch(HIDDEN, name)) for name in sorted(names))
        folders[:] = sorted(name for name in folders if not re.fullmatch(HIDDEN, name))


def _file(path: Path, name: PurePosixPath) -> File:
    def opener() -> IO[bytes]:
        if not path.is_file():  # opening a pipe would wait for ever
            raise FileNotFoundError(path)
        return path.open("rb")

    try:
        facts = path.stat()
    except OSError:  # opening it will say so
        return File(name, 0, opener)
    return File(name, facts.st_size, opener, changed=facts.st_mtime_ns)


def in_zip(stream: Path | IO[bytes], name: PurePosixPath, language: str) -> list[File]:
    try:
        archive = zipfile.ZipFile(stream)
    except (OSError, *BAD_ZIP):
        raise Damaged(name) from None
    files: dict[str, File] = {}
    for info in archive.infolist():
        written = info.orig_filename
        if not info.flag_bits & UTF8_FLAG and not written.isascii():  # zipfile took it for cp437
            encodings = ["utf_8", CODE_PAGES[language]]
            written = str(from_bytes(written.encode("cp437"), cp_isolation=encodings, threshold=99).best())
        *_, last = parts = re.split(r"[/\\]", unicodedata.normalize("NFC", written))
        parts = [part for part in parts if part.strip(".")]
        if parts:
            path = unique(name.joinpath(*parts), files) if last else name.joinpath(*parts)
            is_ignored = not last or has_part(HIDDEN, parts)
            file = File(path, info.file_size, partial(_open_entry, archive, info), True, is_ignored)
            files[str(path) if last else f"{path}/"] = file
    return sorted(files.values(), key=lambda file: file.path)


def _open_entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # zipfile cannot bound what the other methods expand to
    return archive.open(info)


def opened(file: File, language: str) -> list[File]:
    if file.size > MAX_MEGABYTES * MB:
        raise too_much()
    data = file.read()
    if data.count(b"PK\x01\x02") > MAX_FILES:  # each entry's signature; listing a million takes long
        raise too_much()
    return in_zip(io.BytesIO(data), file.path, language)


def unpacked(files: list[File], language: str) -> list[File]:
    """One student's files, with each zip replaced by its own."""
    found: list[File] = []
    size, waiting = 0, [(file, 0) for file in files]
    for file, depth in waiting:  # it grows as zips are opened
        if (file.is_packed or file.is_zip) and not file.is_ignored:
            size += file.size
        if len(waiting) > MAX_FILES or size > MAX_MEGABYTES * MB or (file.is_zip and depth >= MAX_DEPTH):
            raise too_much()
        if not file.is_zip:
            found.append(file)
            continue
        try:
            waiting += [(each, depth + 1) for each in opened(file, language)]
        except Damaged:
            found.append(file)  # the student's other files may do
    return [file for file in found if not file.is_ignored]
