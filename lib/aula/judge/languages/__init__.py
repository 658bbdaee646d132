"""The programming languages that the judge knows, one a file."""

import re

from aula.judge.languages.cpp import Cpp
from aula.judge.languages.java import Java
from aula.judge.languages.language import Language
from aula.judge.languages.python import Python

PYTHON = Python()
LANGUAGES: dict[str, Language] = {each.name: each for each in (PYTHON, Java(), Cpp())}
BY_SUFFIX = {suffix: each for each in LANGUAGES.values() for suffix in each.suffixes}


def evident_language(source: str, given: Language) -> Language | None:
    """Another language than the given one, if the source is plainly in that."""
    fitting = [each for each in LANGUAGES.values() if re.search(each.telltale, source, re.MULTILINE)]
    return fitting[0] if fitting and given not in fitting else None
