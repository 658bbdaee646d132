"""The programming languages that the judge knows, one a file."""

import re

from aula.judge.languages.cpp import Cpp
from aula.judge.languages.java import Java
from aula.judge.languages.language import Language
from aula.judge.languages.python import Python

PYTHON = Python()
LANGUAGES: dict[str, Language] = {each.name: each for each in (PYTHON, Java(), Cpp())}
BY_SUFFIX = {suffix: each for each in LANGUAGES.values() for suffix in each.suffixes}


def written_in(source: str) -> Language | None:
    """The source's language, if that is plain to see. Python's signs are the least sure, so they go last."""
    return next((each for each in reversed(LANGUAGES.values()) if _looks_like(each, source)), None)


def evident_language(source: str, given: Language) -> Language | None:
    """Another language than the given one, if the source is plainly in that."""
    return None if _looks_like(given, source) else written_in(source)


def _looks_like(language: Language, source: str) -> bool:
    return bool(re.search(language.telltale, source, re.MULTILINE))
