"""Writing a user's files: whole or not at all, and never over their work."""

import errno
import glob
import os
import re
import shutil
from itertools import count
from pathlib import Path

from aula.core.errors import InputError
from aula.core.reader import file_name
from aula.core.text import Text

OLD = ".old"
CAUSES = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG], "saving.full"),
    **dict.fromkeys([errno.EACCES, errno.EPERM, errno.EROFS], "saving.denied"),
    **dict.fromkeys([errno.ENOENT, errno.ENOTDIR], "saving.no_folder"),
    **dict.fromkeys([errno.EISDIR, errno.EEXIST], "saving.other_kind"),
}


def write_whole(path: Path, content: bytes) -> None:
    """The one place where such a file is written. After an OSError, the folder is as it was."""
    if path.exists() and not path.is_file():  # a device, such as /dev/stdout, cannot be replaced
        path.write_bytes(content)
        return
    path = path.resolve()  # a link stays a link
    draft = path.with_name(f".aula-{os.urandom(4).hex()}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            path.open("ab").close()  # replacing would get round a read-only mark
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def save(text: Text, path: Path, content: bytes, keep: bool = False) -> str:
    """Raises InputError, with the cause. With `keep`, a differing earlier file is copied beside it
    first, and the sentence that says so is returned."""
    said = ""
    try:
        if keep and path.is_file() and (earlier := path.read_bytes()) not in (content, b""):
            kept = beside(path, OLD, earlier)
            write_whole(kept, earlier)
            said = text("saving.kept", name=file_name(path), kept=file_name(kept.name))
        write_whole(path, content)
    except OSError as error:
        raise failure(text, path, error) from None
    return said


def failure(text: Text, path: Path, error: OSError) -> InputError:
    key = CAUSES.get(error.errno or 0, "saving.failed")
    return InputError(text(key, name=file_name(path), error=error.strerror))


def beside(path: Path, mark: str, content: bytes) -> Path:
    """The first of `NAME{mark}-1`, `NAME{mark}-2`… that is free, or has this content already."""
    paths = (path.with_name(f"{path.stem}{mark}-{number}{path.suffix}") for number in count(1))
    return next(
        each for each in paths if not each.exists() or (each.is_file() and each.read_bytes() == content)
    )


def kept_copies(path: Path) -> list[Path]:
    return list(path.parent.glob(f"{glob.escape(path.stem)}{OLD}-*{path.suffix}"))


def refuse_other_kind(text: Text, path: Path, start: bytes) -> None:
    """`start` is a pattern for the first bytes of the kind of file that is to be written."""
    try:
        if path.is_dir() or (path.is_file() and not re.match(start + rb"|\Z", path.read_bytes())):
            raise InputError(text("saving.other_kind", name=file_name(path)))
    except OSError as error:
        raise failure(text, path, error) from None
