"""The programming languages that the judge knows, one a file."""

from aula.judge.languages.cpp import Cpp
from aula.judge.languages.java import Java
from aula.judge.languages.language import Language
from aula.judge.languages.python import Python

PYTHON = Python()
LANGUAGES: dict[str, Language] = {each.name: each for each in (PYTHON, Java(), Cpp())}
BY_SUFFIX = {suffix: each for each in LANGUAGES.values() for suffix in each.suffixes}
