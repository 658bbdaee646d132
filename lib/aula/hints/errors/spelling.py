"""Tell a mistyped name."""

from collections.abc import Iterable
from difflib import get_close_matches

from aula.judge.compare import without_accents


def similar(name: str, names: Iterable[str]) -> str | None:
    """Another name that looks like this one, mistyped."""
    plain = {without_accents(each).lower(): each for each in sorted(names) if each != name and each[0] != "_"}
    typed = without_accents(name).lower()
    shuffled = [each for each in plain if sorted(each) == sorted(typed) and (len(each) > 2 or each == typed)]
    close = get_close_matches(typed, plain, n=1, cutoff=0.8) if len(typed) > 2 else []
    return next((plain[each] for each in [*shuffled, *close]), None)
