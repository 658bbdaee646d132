"""A Java or C++ program of several files, kept as one text.

Each file after the first follows a comment with its name. The compiler gets the files apart, but
numbered as in the whole text, so that errors, the ban on sorts and the search need know no more.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

MARK = "// aula-file: "


@dataclass(frozen=True)
class Part:
    name: str
    source: str
    first_line: int = 1  # in the whole text


def joined(parts: Sequence[Part]) -> str:
    return parts[0].source + "".join(f"\n{MARK}{part.name}\n{part.source}" for part in parts[1:])


def split(source: str) -> list[Part]:
    """The first part has no name."""
    pieces, parts, line = ["", *re.split(rf"\n{MARK}(.+)\n", source)], [], 1
    for name, text in zip(pieces[::2], pieces[1::2], strict=True):
        parts.append(Part(name, text, line))
        line += text.count("\n") + 2
    return parts


def located(source: str, line: int) -> tuple[str, int]:
    """The file that has this line of the whole text, and the line's number in it."""
    part = [each for each in split(source) if each.first_line <= max(line, 1)][-1]
    return part.name, line - part.first_line + 1
