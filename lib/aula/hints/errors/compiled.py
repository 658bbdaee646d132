"""What the explanations of Java's and C++'s errors share: brackets and unknown names."""

import re
from collections.abc import Iterable, Iterator

from aula.core.text import Note, clip
from aula.hints.errors.rules import BRACES, Finding, Symptom
from aula.hints.errors.spelling import similar
from aula.judge.syntax import line_of

TYPE = (
    r"\b(?:int|long|short|double|float|char|bool|boolean|string|auto|var|void|size_t|[io]?fstream|vector"
    r"|[A-Z][a-z]\w*)\b"
    r"(?: *<[\w ,<>:]*>)?(?: *\[ *\])*"
)
KEYWORDS = "else while for return break public private static void class import int long double using new"


def unpaired(error: Symptom) -> Finding | None:
    """More opening than closing brackets of one kind, or the reverse."""
    lines = list(enumerate(error.program.split("\n"), 1))
    for left, right in "()", "[]":
        if error.program.count(left) != error.program.count(right):
            odd = [number for number, code in lines if code.count(left) != code.count(right)]
            line = min(odd, key=lambda number: abs(number - error.line))
            divides = re.search(rf"// *\w+ *\{right}", line_of(error.source, line))
            return Finding(Note("compile.division" if divides else "syntax.bracket"), line)
    return _unpaired_brace(error, lines)


def divides_with_slashes(error: Symptom) -> int:
    """The line, at the error or just above, whose `;` is lost in a comment, as in `m = n // 2;`."""
    for line in (error.line, error.line - 1):
        if re.search(r"=[^;]*[\w)\]] *// *[\w(][^;]*;\s*$", line_of(error.source, line)):
            return line
    return 0


def _unpaired_brace(error: Symptom, lines: list[tuple[int, str]]) -> Finding | None:
    """The place is the first block that closes at another indent than it opened at."""
    surplus = error.program.count("{") - error.program.count("}")
    if not surplus:
        return None
    opened: list[tuple[int, int]] = []  # the line and the indent of each open block
    place = 0
    for number, code in lines:
        indent = len(code.expandtabs(4)) - len(code.expandtabs(4).lstrip())
        for brace in re.findall(r"[{}]", code):
            if brace == "{":
                opened.append((number, indent))
                continue
            start, depth = opened.pop() if opened else (number, -1)
            if not place and (depth < 0 or code.lstrip()[0] == "}") and (depth - indent) * surplus > 0:
                place = start if surplus > 0 else number
    if surplus > 0:
        return Finding(Note("compile.unclosed", **BRACES), place or opened[-1][0])
    return Finding(Note("compile.unopened", **BRACES), _header_of(error, place) or place or error.line)


def _header_of(error: Symptom, closing: int) -> int:
    """The line above a closing brace, and aligned with it, if it looks as if it should open a block."""
    lines = error.program.expandtabs(4).split("\n")[:closing]
    indents = [len(code) - len(code.lstrip()) if code.strip() else -1 for code in lines]
    aligned = [number for number, indent in enumerate(indents[:-1], 1) if indent == indents[-1]]
    return aligned[-1] if aligned and re.search(r"[\w)]\s*$", lines[aligned[-1] - 1]) else 0


def misspelt_keyword(error: Symptom) -> Finding | None:
    """A word that starts the line, is used nowhere else, and is nearly a keyword."""
    start = re.split(r"[^\w ]", error.code.lstrip(" \t}"))[0]
    for word in start.split()[:3]:
        alone = word not in KEYWORDS.split() and len(re.findall(rf"\b{word}\b", error.program)) == 1
        if alone and (other := similar(word, KEYWORDS.split())):
            return Finding(Note("compile.keyword", name=clip(word), other=other), error.line)
    return None


def declarations(program: str) -> Iterator[tuple[str, int]]:
    """The variables and functions that a program declares, each with its offset."""
    for found in re.finditer(rf"{TYPE}[ \t&*]*(?=(\w+)([^;(){{}}]*))", program):
        yield found[1], found.start(1)
        for more in re.finditer(r",\s*([^\W\d]\w*)\s*(?=[,=\[]|$)", found[2]):
            yield more[1], found.start(2) + more.start(1)


def unknown_name(error: Symptom, name: str, library: Iterable[str]) -> Finding:
    """Why the compiler does not know a name. `library` holds the language's own that may be meant."""
    declared = list(declarations(error.program))
    places = [offset for each, offset in declared if each == name]
    above = [offset for offset in places if error.line_at(offset) <= error.line]
    if later := [offset for offset in places if offset not in above and _would_reach(error, offset)]:
        return Finding(Note("compile.later", name=name, line=error.line_at(later[0])), error.line)
    if places:
        number = error.line_at(above[-1] if above else places[0])
        if above and re.match(r"\s*for\s*\([^{;]*;[^{;]*;[^{;()]*\)\s*;", line_of(error.program, number)):
            return Finding(Note("compile.for_semicolon", name=name), number)
        return Finding(Note("compile.scope", name=name, line=number, **BRACES), error.line)
    if other := similar(name, [*library, *(each for each, _ in declared)]):
        return Finding(Note("compile.misspelt", name=clip(name), other=other), error.line)
    if re.search(rf"\b{re.escape(name)}\s*\(", error.code):
        return Finding(Note("compile.no_function", name=clip(name)), error.line)
    if re.search(rf"\b{re.escape(name)}(?:<.*>|\[\])?\s+\w", error.code):
        return Finding(Note("compile.no_type", name=clip(name)), error.line)
    return Finding(Note("compile.undeclared", name=clip(name)), error.line)


def _would_reach(error: Symptom, place: int) -> bool:
    """Whether a declaration further down is in the error's own block, or in one around it."""
    between = "\n".join(error.program[:place].split("\n")[error.line :])
    depth = 0
    for bracket in re.findall(r"[(){}]", between):
        depth = depth + 1 if bracket in "({" else max(depth - 1, 0)
    return depth == 0
