"""The one input reader. It returns every value that was written, or raises InputError.

docs/reference.md gives the rules. Counts are checked before anything is done value by value,
so oversized input is refused quickly and in little memory.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

from charset_normalizer import from_bytes

from aula.core.errors import InputError
from aula.core.problem import MAX_DIGITS, Problem
from aula.core.text import clip

MAX_MEGABYTES = 32
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # the last fits any bytes
MAX_TITLES = 100
MAX_TOKEN = 100  # characters: room for leading zeros and a ".00"
QUOTES = "\"'“”‘’"
WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200C)))
SEPARATORS = ",;[]{}\ufeff\x1a" + QUOTES + WIDE_SPACES  # besides ASCII whitespace
SPACE_OR_X = bytes(ord(" " if chr(code).isspace() else "x") for code in range(256))

TOKEN = re.compile(rf"(?<!\S)\S{{1,{MAX_TOKEN + 1}}}")
WHOLE = re.compile(r"([+-]?[0-9]+)(?:\.(?:0{1,2}|0{4,}))?")  # 1.000 may mean a thousand
COMMA_IN_DIGITS = re.compile(r",(?<=[0-9],)[0-9]")
ZERO_LED_GROUP = re.compile(r",(?<=[0-9],)0[0-9]")
OTHER_SEPARATOR = re.compile(rf"[0-9][^0-9\s;{QUOTES}]*[\s;{QUOTES}][^0-9]*[0-9]")
QUOTED_COMMA = re.compile(rf"[{QUOTES}][0-9]+,[0-9]+[{QUOTES}]")
MARKED_NUMBER = re.compile(rf"[0-9]+(?:[.,{QUOTES}][0-9]+)*")
QUOTE_IN_DIGITS = re.compile(rf"[0-9][{QUOTES}][0-9]")


@dataclass(frozen=True)
class Reading:
    values: list[int]
    notice: str = ""  # what was skipped, in the problem's language


def read_stream(problem: Problem, stream: BinaryIO) -> Reading:
    return read(problem, decode(problem, stream.read(MAX_BYTES + 1)))


def decode(problem: Problem, data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise problem.refusal("too_big", megabytes=MAX_MEGABYTES)
    text = to_text(data)
    if "\0" in text:  # as in a spreadsheet, a document or a picture
        raise problem.refusal("not_text")
    return text


def to_text(data: bytes) -> str:
    """Text as editors, spreadsheets and PowerShell save it. With no chunk to judge by, the library
    takes the first encoding that fits; its guesses would misread a short text such as `20°`."""
    return str(
        from_bytes(data, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    )


def file_name(path: str | os.PathLike[str]) -> str:
    """A name as its owner wrote it, even where the system's encoding cannot spell it."""
    return to_text(os.fsencode(path))


def read(problem: Problem, text: str, *, with_count: bool = True) -> Reading:
    """Read judge format (N first) or, without `with_count`, values only."""
    if len(text) > MAX_BYTES:
        raise problem.refusal("too_big", megabytes=MAX_MEGABYTES)
    source = _Source(problem, text)
    titles = source.skip_titles() if with_count else []
    first = TOKEN.search(source.bare, source.start)
    if not first and (with_count or problem.min_count > 0):
        raise problem.refusal("only_title", value=clip(titles[0])) if titles else problem.refusal("empty")

    found = _count_tokens(source.bare[source.start :]) - with_count
    if first and with_count:
        count = _whole(first[0])
        if count is None or not problem.min_count <= count <= problem.max_count:
            raise problem.refusal("count", value=clip(first[0]), line=source.line_at(first.start()))
        mismatch = problem.refusal("mismatch", count=count, found=found) if count != found else None
    else:
        mismatch = problem.refusal("length", found=found) if found > problem.max_count else None
    if mismatch and found > 10_000:
        raise mismatch
    source.refuse_marks()  # in a short input, a bad value explains more than the count that it upsets
    values = source.values(with_count)
    if mismatch:
        raise mismatch
    return Reading(values, problem.text("input.title", value=clip(" / ".join(titles), 80)) if titles else "")


def without_titles(problem: Problem, text: str) -> str:
    """A column of values, without the heading above it."""
    source = _Source(problem, text)
    with suppress(InputError):
        source.skip_titles()
    return source.text[source.start :].strip()


def _whole(token: str) -> int | None:
    match = WHOLE.fullmatch(token) if len(token) <= MAX_TOKEN else None
    return int(match[1]) if match else None


def _count_tokens(bare: str) -> int:
    """`len(bare.split())`, without building millions of strings."""
    shape = bare.encode("ascii", "replace").translate(SPACE_OR_X)
    return shape.count(b" x") + shape.startswith(b"x")


class _Source:
    """The text, and beside it a copy of equal length whose only separator is ASCII whitespace."""

    def __init__(self, problem: Problem, text: str) -> None:
        self.problem = problem
        self.text = self.bare = text.replace("\r\n", "\n").replace("\r", "\n")
        for separator in SEPARATORS:
            self.bare = self.bare.replace(separator, " ")
        self.start = 0

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def line_of_token(self, index: int) -> int:
        return self.line_at(next(islice(TOKEN.finditer(self.bare, self.start), index, None)).start())

    def line_span(self, offset: int) -> tuple[int, int]:
        end = self.text.find("\n", offset)
        return self.text.rfind("\n", 0, offset) + 1, len(self.text) if end < 0 else end

    def skip_titles(self) -> list[str]:
        titles: list[str] = []
        while len(titles) < MAX_TITLES:
            token = TOKEN.search(self.bare, self.start)
            if not token or not self.bare[token.start()].isalpha():
                break
            end = self.line_span(token.start())[1]
            title = self.text[token.start() : end].rstrip().rstrip(",;")
            if "=" in title:
                raise self.problem.refusal("label", value=clip(title), line=self.line_at(token.start()))
            titles.append(title)
            self.start = end
        return titles

    def refuse_marks(self) -> None:
        """Refuse a comma or apostrophe that may be a decimal or thousands mark."""
        quoted = any(quote in self.text for quote in QUOTES)
        for pattern in (ZERO_LED_GROUP, QUOTE_IN_DIGITS, QUOTED_COMMA) if quoted else (ZERO_LED_GROUP,):
            if mark := pattern.search(self.text, self.start):
                raise self.mark_refusal(mark.start() + 1)
        at = self.start
        while comma := COMMA_IN_DIGITS.search(self.text, at):
            begin, at = self.line_span(comma.start())
            if OTHER_SEPARATOR.search(self.text, begin, at):
                raise self.mark_refusal(comma.end() - 1)

    def mark_refusal(self, offset: int) -> InputError:
        start = max(0, offset - 20)
        nearby = MARKED_NUMBER.finditer(self.text, start, offset + 20)
        number = next(match[0] for match in nearby if match.end() > offset)
        return self.problem.refusal("mark", value=number, line=self.line_at(offset))

    def values(self, with_count: bool) -> list[int]:
        problem = self.problem
        values = []
        for index, token in enumerate(islice(self.bare[self.start :].split(), with_count, None)):
            plain = len(token) <= MAX_DIGITS and token.isascii() and token.isdigit()
            value = int(token) if plain else _whole(token)
            if value is None or not problem.min_value <= value <= problem.max_value:
                line = self.line_of_token(index + with_count)
                where = problem.text("input.in_text", position=index + 1, line=line)
                expected = problem.text("input.expected")
                raise problem.refusal("value", value=clip(token), where=where, expected=expected)
            values.append(value)
        return values
