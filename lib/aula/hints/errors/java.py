"""Plain explanations of javac's and the JVM's common errors."""

import re
from dataclasses import replace

from aula.core.text import Note, clip
from aula.hints.errors.compiled import divides_with_slashes, misspelt_keyword, unknown_name, unpaired
from aula.hints.errors.rules import Finding, Symptom, exited, names
from aula.hints.errors.spelling import similar
from aula.judge.languages.language import own_words

UNPARSED = r"^(?!incompatible).*\bexpected|^illegal (?:start|')|^not a statement|^reached end|^'|^orphaned"


def in_compiling(error: Symptom) -> Finding | None:
    if found := error.apply("letters"):
        return found
    if not re.search(UNPARSED, error.said):
        return error.apply("meaning") or _unknown_symbol(error)
    if line := divides_with_slashes(error):
        return Finding(Note("compile.division"), line)
    above = "".join(error.program.split("\n")[: error.line - 1])
    is_in_method = above.count("{") - above.count("}") >= 2
    tables = ["grammar", "syntax"] if is_in_method else ["grammar", "outside", "syntax"]
    return unpaired(error) or misspelt_keyword(error) or error.apply(*tables)


def _unknown_symbol(error: Symptom) -> Finding | None:
    if not (found := re.search(r"(?:symbol: +\w+ |^package )(\w+)", error.said)):
        return None
    name, known = found[1], names("java")
    if error.said.startswith("cannot") and error.rest.startswith("."):
        if other := similar(name, known["members"].split()):
            return Finding(Note("crash.attribute_misspelt", name=clip(name), other=other), error.line)
        return Finding(Note("crash.attribute", name=clip(name)), error.line)
    for package, members in known["packages"].items():
        if name in members.split():
            return Finding(Note("compile.import", name=name, other=f"import {package}.{name};"), error.line)
    if name in known["instead"] and re.search(r"symbol: +(?:method|class)", error.said):
        return Finding(Note("compile.instead", name=name, other=known["instead"][name]), error.line)
    return unknown_name(error, name, " ".join([known["built_in"], *known["packages"].values()]).split())


def crash(stderr: str, code: int, source: str) -> Finding:
    starts = list(re.finditer(r'Exception in thread "[^"]*" |^Caused by: |^Error: ', stderr, re.MULTILINE))
    if not starts:
        return exited(code)
    said = stderr[starts[-1].end() :]
    place = re.search(r"^\s+at (?!java\.|jdk\.)\S+\.java:(\d+)", said, re.MULTILINE)
    error = Symptom("java", said, source, int(place[1]) if place else 0)
    first = said.partition("\n")[0].rstrip()
    found = error.apply("crashes") or Finding(Note("crash.said", message=clip(first, 160)), error.line)
    return replace(found, detail=own_words(first))
