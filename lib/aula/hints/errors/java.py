"""Plain explanations of javac's and the JVM's common errors."""

import re
from dataclasses import replace

from aula.core.text import Note, clip
from aula.hints.errors.compiled import misspelt_keyword, unknown_name, unpaired
from aula.hints.errors.rules import Finding, Symptom
from aula.hints.errors.spelling import similar
from aula.judge.languages.language import own_words

PACKAGES = {
    "java.util": "Scanner Arrays ArrayList List LinkedList Collections HashMap Map HashSet Set TreeSet "
    "TreeMap Queue Deque ArrayDeque Stack StringTokenizer Locale Random Comparator",
    "java.io": "BufferedReader InputStreamReader IOException File FileReader FileWriter PrintWriter "
    "BufferedWriter FileNotFoundException PrintStream",
}
LIBRARY = "String System Math Integer StringBuilder int long double boolean void true false null return"
MEMBERS = (
    "out in println print printf nextInt nextLong nextLine next hasNext hasNextInt close length size add get "
    "set remove contains isEmpty parseInt valueOf toString split trim charAt equals substring append "
    "readLine max min abs MAX_VALUE MIN_VALUE"
)
INSTEAD = {
    "print": "System.out.print",
    "println": "System.out.println",
    "bool": "boolean",
    "len": "length",
    "max": "Math.max",
    "min": "Math.min",
    "abs": "Math.abs",
    "parseInt": "Integer.parseInt",
}
UNPARSED = r"^(?!incompatible).*\bexpected|^illegal (?:start|')|^not a statement|^reached end|^'|^orphaned"


def in_compiling(error: Symptom) -> Finding | None:
    if found := error.apply("letters"):
        return found
    if not re.search(UNPARSED, error.said):
        return error.apply("meaning") or _unknown_symbol(error)
    above = "".join(error.program.split("\n")[: error.line - 1])
    is_in_method = above.count("{") - above.count("}") >= 2
    tables = ["grammar", "syntax"] if is_in_method else ["grammar", "outside", "syntax"]
    return unpaired(error) or misspelt_keyword(error) or error.apply(*tables)


def _unknown_symbol(error: Symptom) -> Finding | None:
    if not (found := re.search(r"(?:symbol: +\w+ |^package )(\w+)", error.said)):
        return None
    name, classes = found[1], " ".join(PACKAGES.values()).split()
    if error.said.startswith("cannot") and error.rest.startswith("."):
        if other := similar(name, MEMBERS.split()):
            return Finding(Note("crash.attribute_misspelt", name=clip(name), other=other), error.line)
        return Finding(Note("crash.attribute", name=clip(name)), error.line)
    for package, members in PACKAGES.items():
        if name in members.split():
            return Finding(Note("compile.import", name=name, other=f"import {package}.{name};"), error.line)
    if name in INSTEAD and re.search(r"symbol: +(?:method|class)", error.said):
        return Finding(Note("compile.instead", name=name, other=INSTEAD[name]), error.line)
    return unknown_name(error, name, [*LIBRARY.split(), *classes])


def crash(stderr: str, code: int, source: str) -> Finding:
    starts = list(re.finditer(r'Exception in thread "[^"]*" |^Caused by: |^Error: ', stderr, re.MULTILINE))
    if not starts:
        return Finding(Note("crash.exit" if 0 < code < 256 else "crash.code", code=code))
    said = stderr[starts[-1].end() :]
    place = re.search(r"^\s+at (?!java\.|jdk\.)\S+\.java:(\d+)", said, re.MULTILINE)
    error = Symptom("java", said, source, int(place[1]) if place else 0)
    first = said.partition("\n")[0].rstrip()
    found = error.apply("crashes") or Finding(Note("crash.said", message=clip(first, 160)), error.line)
    return replace(found, detail=own_words(first))
