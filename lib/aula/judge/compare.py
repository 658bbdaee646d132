"""Compare two outputs, and tell faults of form apart."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import takewhile, zip_longest


def lines(output: str) -> list[str]:
    """An output without what judges ignore: CRLF, trailing spaces and the last line ends."""
    return [line.rstrip(" \t\r") for line in output.rstrip(" \t\r\n").split("\n")]


def same(expected: str, got: str) -> bool:
    return lines(expected) == lines(got)


def is_start(expected: str, got: str) -> bool:
    return lines(expected)[: len(lines(got))] == lines(got)


def first_difference(expected: str, got: str) -> tuple[int, int]:
    """The line and column, from 0, of the first number, word or sign in which two outputs differ."""
    for row, (ours, theirs) in enumerate(zip_longest(lines(expected), lines(got))):
        if ours != theirs:
            pairs = zip_longest(*(re.findall(r"\w+|.", line or "") for line in (ours, theirs)))
            return row, sum(len(a) for a, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    raise ValueError("the outputs are the same")


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))  # the combining accents


def without_decimals(text: str) -> str:
    """Without the zeros that end a decimal, and then without its point if nothing follows."""
    return re.sub(r"(?<=[0-9])(?:\.0+|(\.[0-9]*[1-9])0+)\b", r"\1", text)


def without_signs(text: str) -> str:
    return re.sub(r"\.(?![0-9])|[,:;!¡?¿'’´`\"]", "", text)


def after_prompts(output: str) -> list[str]:
    """What follows each `:` or `?` that comes before any number."""
    start = re.split(r"[0-9]", output[:500])[0]
    return [output[found.end() :] for found in re.finditer(r"[:?]", start)]


def data_of(given: str) -> list[str]:
    """The numbers of an input's longest line, but for a first that only counts them."""
    first, *rest = map(numbers, given.split("\n"))
    return max([*rest, first], key=len)


def without_lists(text: str) -> str:
    return re.sub(r"[\[(]([-0-9.,'\s]*)[\])]", lambda match: re.sub(r"[,']", "", match[1]), text)


def numbers(output: str) -> list[str]:
    return re.findall(r"-?[0-9]+", without_decimals(output))


def words(output: str) -> list[str]:
    return re.findall(r"[a-z]+", without_accents(output).lower())


def with_numbers(expected: str, got: str) -> str:
    """The expected text around the other output's numbers: what a wrong program meant to write."""
    theirs = iter(numbers(got))
    return re.sub(r"-?[0-9]+", lambda ours: next(theirs, ours[0]), expected)


FORMS: dict[str, Callable[[str], str]] = {  # each makes one kind of fault invisible
    "list": without_lists,
    "decimal": without_decimals,
    "accent": without_accents,
    "case": str.lower,
    "punctuation": without_signs,
    "spacing": lambda text: "".join(text.split()),
}


def form_faults(expected: str, got: str) -> list[str]:
    """The kinds of fault that separate two outputs of the same meaning."""

    def blind_to(kinds: Iterable[str]) -> tuple[str, str]:
        ours, theirs = "\n".join(lines(expected)), "\n".join(lines(got))
        for kind in kinds:
            ours, theirs = FORMS[kind](ours), FORMS[kind](theirs)
        return ours, theirs

    if sorted(lines(expected)) == sorted(lines(got)):
        return ["order"]
    ours, theirs = blind_to(FORMS)
    if ours != theirs:
        evident = [kind for kind in ("list", "decimal") if FORMS[kind](got) != got]
        return [*evident, "extra" if ours in theirs else "wording"]
    faults = []
    for kind in FORMS:
        ours, theirs = blind_to(other for other in FORMS if other != kind)
        if ours != theirs:
            faults.append("places" if kind == "decimal" and re.search(r"[0-9]\.[0-9]", expected) else kind)
    return faults


NUMBER = re.compile(r"[-+]?(?:[0-9]*\.)?[0-9]+(?:[eE][-+]?[0-9]+)?")


def nearest(expected: str, got: str, tolerance: float) -> str:
    """The expected output, with each number spelt as in the other where the two are close enough."""
    theirs = iter(NUMBER.findall(got))

    def choose(ours: re.Match[str]) -> str:
        other, right = next(theirs, ours[0]), float(ours[0])
        allowed = tolerance * max(1, abs(right)) * (1 + 1e-9)  # floats would put the very limit outside
        return other if abs(float(other) - right) <= allowed < math.inf else ours[0]

    return NUMBER.sub(choose, expected)
