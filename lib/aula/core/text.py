"""Messages in a lesson's language.

A message is a `str.format` template. `{n:#card}` writes a number with its noun from the [nouns]
table, in the right plural, unless [in_words] spells that number out. `code` and **bold** in a
template become HTML; values stay text.
"""

import html
import locale
import os
import re
import string
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

MESSAGES = Path(__file__).parent / "messages"
LANGUAGES = ("ca", "ro", "es")


def system_language() -> str:
    """Spanish, unless the system is in one of our other languages."""
    names = [*map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.setlocale(locale.LC_CTYPE)]
    found = re.match(r"(ca|ro)(talan|manian|\b|_)", next(filter(None, names)).lower())
    return found[1] if found else "es"


def plural_form(language: str, number: int) -> int:
    """Index into a noun's forms. Romanian has a third: 1 notă, 2 note, 20 de note, 101 note."""
    if number == 1:
        return 0
    if language == "ro" and number != 0 and not 1 <= number % 100 <= 19:
        return 2
    return 1


def clip(text: str, length: int = 40) -> str:
    """A user's text, short and printable enough to quote in a sentence."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:length])
    return shown + "…" if len(text) > length else shown


def load(path: Path) -> dict[str, Any]:
    """A TOML file as a flat table with dotted keys."""
    import tomllib  # `aula solve` needs no message when all goes well

    def flatten(table: dict[str, Any], prefix: str) -> dict[str, Any]:
        flat: dict[str, Any] = {}
        for key, value in table.items():
            flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        return flat

    return flatten(tomllib.loads(path.read_text(encoding="utf-8")), "")


def shared(language: str) -> dict[str, Any]:
    return load(MESSAGES / f"{language}.toml") | load(MESSAGES / f"{language}.errors.toml")


class Text(string.Formatter):
    """The shared messages of a language, plus one problem's own."""

    def __init__(self, language: str, own: Path | None = None) -> None:
        self.language = language
        self.own = own

    @cached_property
    def table(self) -> dict[str, Any]:
        return shared(self.language) | (load(self.own) if self.own else {})

    def __call__(self, key: str, /, **values: object) -> str:
        return self.format(self.table[key].replace("**", "").replace("`", ""), **values)

    def html(self, key: str, /, **values: object) -> str:
        template = html.escape(self.table[key], quote=False)
        template = re.sub(r"`(.+?)`", r"<code>\1</code>", template)
        template = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", template)
        safe = {name: v if isinstance(v, int) else html.escape(str(v)) for name, v in values.items()}
        return self.format(template, **safe)

    def sentences(self, notes: "Iterable[Note]") -> str:
        """One after another, in HTML."""
        return " ".join(note.html(self) for note in notes)

    def section(self, name: str) -> dict[str, str]:
        """The templates under one heading, for code that runs in the page."""
        start = f"{name}."
        return {key.removeprefix(start): value for key, value in self.table.items() if key.startswith(start)}

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("#"):
            noun = f"nouns.{format_spec[1:]}"
            if not isinstance(value, int):  # `…`, for counts that differ
                return f"{value} {self.table[noun][1]}"
            in_figures = f"{value} {self.table[noun][plural_form(self.language, value)]}"
            return str(self.table.get(f"in_words.{format_spec[1:]}.{value}", in_figures))
        return format(value, format_spec)


class Note:
    """One sentence, not yet put into a language or a markup."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def plain(self, text: Text) -> str:
        return text(self.key, **self.values)

    def html(self, text: Text) -> str:
        return text.html(self.key, **self.values)
