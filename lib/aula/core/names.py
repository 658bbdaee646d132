"""What a file's name says about it."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

HIDDEN = r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*"
# In a download: a student's or a team's name, and their number. The default team has none.
MOODLE = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_")


def has_part(pattern: str, parts: Iterable[str]) -> bool:
    return any(re.fullmatch(pattern, part) for part in parts)


def pure(place: str) -> PurePosixPath:
    """A path as any system writes it."""
    return PurePosixPath(place.replace("\\", "/"))
