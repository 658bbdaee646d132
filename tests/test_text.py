import re
import string

import pytest

from aula import kendama, registry
from aula.core.cases import HOME
from aula.core.text import MESSAGES, shared
from aula.hints.damage import KINDS
from aula.hints.edits.edit import Slip
from aula.judge.compare import FORMS
from aula.judge.verdict import Status


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.mark.parametrize("language", ["ro", "es"])
def test_shared_messages_exist_in_every_language(language):
    catalan, other = shared("ca"), shared(language)
    assert catalan.keys() == {key for key in other if not key.startswith("in_words.")}
    for key, message in catalan.items():
        assert message != other[key] or len(message) < 20, key
        assert key.startswith("nouns.") or fields(message) == fields(other[key]), key


def test_every_message_can_be_written(problem):
    for key, message in problem.text.table.items():
        if key.startswith("nouns."):
            assert len(message) == (3 if problem.language == "ro" else 2)
        elif isinstance(message, str):
            assert not re.search(r"[`{}]|\*\*", problem.text.html(key, **dict.fromkeys(fields(message), 21)))


@pytest.mark.parametrize(
    ("number", "expected"),
    [(0, "nicio notă"), (1, "o notă"), (2, "2 note"), (19, "19 note"), (20, "20 de note"), (101, "101 note")],
)
def test_romanian_plurals(number, expected):
    assert kendama.PROBLEM.text.format("{n:#grade}", n=number) == expected


def test_romanian_has_no_cedillas():
    paths = [
        HOME / "docs" / "kendama.ro.md",
        HOME / "notebooks" / "kendama.ro.ipynb",
        *MESSAGES.glob("ro.*"),
        kendama.PROBLEM.text.own,
        HOME / "README.md",
    ]
    assert len(paths) == 6
    assert not any(re.search("[şţŞŢ]", path.read_text(encoding="utf-8")) for path in paths)


def test_values_stay_text_in_html(problem):
    assert "&lt;b&gt;**`x`**{y}" in problem.text.html("ui.failed", error="<b>**`x`**{y}")


def test_the_guide_lists_each_mistake(problem):
    guide = (HOME / "docs" / problem.notebook).with_suffix(".md").read_text(encoding="utf-8")
    ids = {path.name.partition(".")[0] for path in problem.folder.glob("mistakes/*/*.py")}
    listed = problem.text.section("mistakes").keys()
    assert ids == listed | problem.text.section("misconceptions").keys()
    assert sorted(each for each in listed if f"`{each}`" not in guide) == []


def test_every_key_in_the_code_has_its_message(problem):
    package, table = HOME / "lib" / "aula", problem.text.table
    paths = [
        path
        for path in package.rglob("*.py")
        if path.parent.name not in registry.PROBLEMS.keys() - {problem.name}
    ]
    code = "".join(path.read_text(encoding="utf-8") for path in paths)
    sections = "|".join({key.partition(".")[0] for key in table if "." in key})
    keys = set(re.findall(rf'"((?:{sections})\.[\w.-]*\w)"', code))
    keys |= set(re.findall(r'(?:Note|text|\.html)\(\s*"([\w.-]+)"', code))
    keys |= {f"slips.{slip}" for slip in Slip} | {f"form.{fault}" for fault in FORMS}
    keys |= {f"mirror.{kind}" for kind in KINDS}
    keys |= {f"verdicts.{status}" for status in Status}
    assert len(keys) > 300
    assert (
        sorted(key for key in keys - table.keys() if not key.endswith((".js", ".json", ".css", ".png"))) == []
    )
