"""The one engine behind the tables of errors in this folder's TOML files.

A table is a list of rules, and the first that fits counts. A rule names our message in `key`, and
fits if each of its patterns is found:

    said     in the tool's message
    code     in the line, whose strings and comments are blank
    rest     in the line, from the place that the compiler points at
    program  in the whole program; a group named `here` then gives the line to show

Named groups fill the message's fields, and so does `other`, which is what to write instead.
`${NAME}` in a pattern stands for one of the file's [words], and `{ use = "TABLE" }` for a whole table.
Under [names] are the language's own names, which tell a missing import from a slip of spelling.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from string import Template
from typing import Any

from aula.core.text import Note, clip
from aula.judge.syntax import code_only, line_of

PATTERNS = ("said", "code", "rest", "program")
BRACES = {"open": "{", "close": "}"}  # a message cannot hold them itself

Rule = dict[str, str]


@dataclass(frozen=True)
class Finding:
    """What is wrong with a program."""

    note: Note
    line: int = 0  # where that is known
    detail: str = ""  # the tool's own words, in English


def exited(code: int) -> Finding:
    """For a program that ended with this status, and said nothing that we know."""
    return Finding(Note("crash.exit" if 0 < code < 256 else "crash.code", code=code))


@dataclass(frozen=True)
class Symptom:
    """What a compiler or a crash said, and about which place of which program."""

    language: str
    said: str
    source: str
    line: int = 0
    column: int = 0  # from 0

    @cached_property
    def program(self) -> str:
        return code_only(self.source, self.language)

    @property
    def code(self) -> str:
        return line_of(self.program, self.line)

    @property
    def rest(self) -> str:
        return self.code[self.column :]

    def line_at(self, offset: int) -> int:
        return self.program.count("\n", 0, offset) + 1

    def apply(self, *tables: str) -> Finding | None:
        fitting = (self._fit(rule) for table in tables for rule in rules(self.language, table))
        return next(filter(None, fitting), None)

    def _fit(self, rule: Rule) -> Finding | None:
        values, line = {"other": rule.get("other", "")}, self.line
        for name in PATTERNS:
            if name not in rule:
                continue
            if not (found := re.search(rule[name], getattr(self, name))):
                return None
            values |= {group: clip(value) for group, value in found.groupdict().items() if value is not None}
            if found.groupdict().get("here"):
                line = self.line_at(found.start("here"))
        return Finding(Note(rule["key"], **values, **BRACES), line)


@cache
def rules(language: str, table: str) -> list[Rule]:
    tables, words = _load(language)
    found = []
    for row in tables[table]:
        if "use" in row:
            found += rules(language, row["use"])
        else:
            found.append({name: Template(value).safe_substitute(words) for name, value in row.items()})
    return found


def names(language: str) -> dict[str, Any]:
    return dict(_load(language)[0]["names"])


@cache
def _load(language: str) -> tuple[dict[str, Any], dict[str, str]]:
    tables: dict[str, Any] = {}
    words: dict[str, str] = {}
    for name in ["python"] if language == "python" else ["compiled", language]:
        tables |= tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
        words |= tables.pop("words")
    return tables, words
