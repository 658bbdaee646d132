"""What the explanations of Java's and C++'s errors share: rules, brackets and unknown names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from aula.core.text import clip
from aula.judge.languages.python_errors import line_of, similar
from aula.judge.verdict import Finding, Note

BRACES = {"open": "{", "close": "}"}  # a message cannot hold them itself
NUMBER = r"(?:int|long|short|double|float)"
TYPE = (
    rf"\b(?:{NUMBER}|char|bool|boolean|string|auto|var|void|size_t|[io]?fstream|vector|[A-Z][a-z]\w*)\b"
    r"(?: *<[\w ,<>:]*>)?(?: *\[ *\])*"
)
KEYWORDS = "else while for return break public private static void class import int long double using new"
NOT_CODE = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|//.*|/\*[\s\S]*?\*/"""


@dataclass(frozen=True)
class Rule:
    """Our message, and the patterns that must all be found for it. Named groups fill its fields."""

    key: str
    said: str  # in the tool's message
    code: str = ""  # in the line, whose strings and comments are blank
    rest: str = ""  # in the line, from the place that the compiler points at
    program: str = ""
    other: str = ""  # what to write instead


@dataclass(frozen=True)
class Complaint:
    """A tool's first error."""

    said: str
    source: str
    line: int = 0
    column: int = 0  # from 0

    @cached_property
    def program(self) -> str:
        """The source with its comments and the inside of its strings blank, and all else in place."""

        def blank(found: re.Match[str]) -> str:
            spaces, first = re.sub(r".", " ", found[0]), found[0][0]
            return spaces if first == "/" else first + spaces[2:] + first

        return re.sub(NOT_CODE, blank, self.source)

    @property
    def code(self) -> str:
        return line_of(self.program, self.line)

    @property
    def depth(self) -> int:
        """How many blocks are open where the line starts."""
        above = "".join(self.program.split("\n")[: self.line - 1])
        return above.count("{") - above.count("}")

    def line_at(self, offset: int) -> int:
        return self.program.count("\n", 0, offset) + 1

    def apply(self, rules: Iterable[Rule]) -> Finding | None:
        """The first rule that fits. A group named `here` in the program's pattern gives the line."""
        texts = self.said, self.code, self.code[self.column :], self.program
        for rule in rules:
            values, line = {"other": rule.other}, self.line
            for pattern, text in zip((rule.said, rule.code, rule.rest, rule.program), texts, strict=True):
                if not (found := re.search(pattern, text)):
                    break
                values |= {name: clip(value) for name, value in found.groupdict().items() if value}
                if found.groupdict().get("here"):
                    line = self.line_at(found.start("here"))
            else:
                return Finding(Note(rule.key, **values, **BRACES), line)
        return None


PART = r"(?:[^();:]|\([^()]*\))*"  # of a `for`
# For a line that the compiler could not parse, in either language.
GRAMMAR = [
    Rule("syntax.sign_order", "", r"=<|=>|[<>!=] =(?!=)"),
    Rule("compile.instead", "", r"^[\s}]*(?P<name>elif|elseif)\b", other="else if"),
    Rule("compile.instead", "", r"\b(?:if|while)\b.*(?P<name><>)(?!\s*\()", other="!="),
    Rule("compile.lower_case", "", r"^[\s}]*(?P<name>If|Else|For|While|Return|Public|Using|IF|FOR)\b"),
    Rule("compile.python", "", r"^[\s}]*(?:def\s|for\b[\s(]*\w+\s+in\b|(?:if|else|for|while)\b.*:\s*$)"),
    Rule("compile.parentheses", "", r"^[\s}]*(?:else\s+)?(?P<name>if|while|for)\s+[\w!]"),
    Rule("compile.parentheses", "", r"\b(?P<name>if|while)\s*\((?:[^()]|\([^()]*\))*\)\s*(?:&&|\|\||[<>])"),
    Rule("compile.else_condition", "", r"\belse\s*\("),
    Rule("compile.for", "", rf"\bfor\s*\({PART}(?:;{PART}|(?:;{PART}){{3}})?\)"),
    Rule("compile.half_comparison", "", r"(?:&&|\|\|)\s*(?:[<>]|[=!]=)"),
    Rule("compile.reserved", "", rf"\b{NUMBER}\s+(?P<name>do|new|case|class|final|default|this|switch)\b"),
    Rule("compile.bad_name", "", rf"\b{NUMBER}\s+(?P<name>\d\w+|(?!{NUMBER}\b)\w+[ -]\w+)\s*[=;,]"),
]
ELSE = r"'else' without|expected '}' before 'else'"
# For the messages that javac, g++ and clang word alike.
COMMON = [
    Rule("compile.if_semicolon", ELSE, program=r"(?P<here>\bif)\s*\((?:[^()]|\([^()]*\))*\)\s*;(?!\s*else)"),
    Rule("compile.else", ELSE),
    Rule("compile.break", r"^(?:'?break|'?continue).* (?:outside|not within|not in)"),
]


def unpaired(error: Complaint) -> Finding | None:
    """More opening than closing brackets of one kind, or the reverse."""
    lines = list(enumerate(error.program.split("\n"), 1))
    for left, right in "()", "[]":
        if error.program.count(left) != error.program.count(right):
            odd = [number for number, code in lines if code.count(left) != code.count(right)]
            line = min(odd, key=lambda number: abs(number - error.line))
            divides = re.search(rf"// *\w+ *\{right}", line_of(error.source, line))
            return Finding(Note("compile.division" if divides else "syntax.bracket"), line)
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


def _header_of(error: Complaint, closing: int) -> int:
    """The line above a closing brace, and aligned with it, if it looks as if it should open a block."""
    lines = error.program.expandtabs(4).split("\n")[:closing]
    indents = [len(code) - len(code.lstrip()) if code.strip() else -1 for code in lines]
    aligned = [number for number, indent in enumerate(indents[:-1], 1) if indent == indents[-1]]
    return aligned[-1] if aligned and re.search(r"[\w)]\s*$", lines[aligned[-1] - 1]) else 0


def misspelt_keyword(error: Complaint) -> Finding | None:
    """A word that starts the line, is used nowhere else, and is nearly a keyword."""
    start = re.match(r"[\s}]*([\w ]*)", error.code)
    for word in start[1].split()[:3] if start else []:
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


def unknown_name(error: Complaint, name: str, library: Iterable[str]) -> Finding:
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


def _would_reach(error: Complaint, place: int) -> bool:
    """Whether a declaration further down is in the error's own block, or in one around it."""
    between = "\n".join(error.program[:place].split("\n")[error.line :])
    depth = 0
    for bracket in re.findall(r"[(){}]", between):
        depth = depth + 1 if bracket in "({" else max(depth - 1, 0)
    return depth == 0


def own_words(lines: Iterable[str]) -> str:
    """A tool's text, short enough to show."""
    return "\n".join(clip(line.expandtabs(1).rstrip(), 200) for line in list(lines)[:5])
