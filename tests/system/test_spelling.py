"""Spell-check all that is written in a lesson's language. words/ lists what hunspell does not know."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from aula.core.cases import HOME
from aula.registry import PROBLEMS
from helpers import stored_lesson, text_of

DICTIONARIES = {"ca": "ca_ES", "ro": "ro_RO", "es": "es_ES"}
NOT_PROSE = r'```.*?```|`[^`]*`|\{[^}]*\}|\$[^$]*\$|</?\w+(?: style="[^"]*")?>|\]\([^)]*\)|\\n'


def prose(problem):
    for cell in stored_lesson(problem)["cells"]:
        source = text_of(cell)
        if cell["cell_type"] == "markdown":
            yield source
        else:
            yield from re.findall(r"# .*", source)
            yield from (string for string in re.findall(r'"([^"\n]*)"', source) if " " in string)
    for key, value in problem.text.table.items():
        if not isinstance(value, int) and not key.startswith("toolbox."):
            yield value if isinstance(value, str) else " ".join(value)
    yield (HOME / "docs" / f"{problem.name}.{problem.language}.md").read_text(encoding="utf-8")


def unknown_words(language, texts):
    text = "\n".join(re.sub(NOT_PROSE, " ", each, flags=re.DOTALL) for each in texts)
    command = ["hunspell", "-l", "-i", "utf-8", "-d", DICTIONARIES[language]]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", env=environment, check=True
    )
    return {word.strip(".-'") for word in done.stdout.split() if re.search(r"[^\W\d]{2}", word)}


@pytest.mark.parametrize("language", DICTIONARIES)
def test_only_the_listed_words_are_unknown(language):
    listed = (Path(__file__).parent / "words" / f"{language}.txt").read_text(encoding="utf-8").split()
    texts = [text for problem in PROBLEMS.values() if problem.language == language for text in prose(problem)]
    assert sorted(unknown_words(language, texts)) == sorted(listed)


@pytest.mark.parametrize(("language", "word"), [("ca", "posicio"), ("ro", "fisier"), ("es", "posicion")])
def test_a_misspelling_is_found(language, word):
    assert unknown_words(language, [f"{word} `code` {{name}}"])
