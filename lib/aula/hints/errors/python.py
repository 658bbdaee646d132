"""Plain explanations of Python's common errors: the judge's, and those of any cell of a lesson."""

import ast
import builtins
import keyword
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from io import TextIOWrapper

from aula.core.text import Note, clip
from aula.hints.errors.rules import Finding, Symptom, exited
from aula.hints.errors.spelling import similar
from aula.judge.syntax import code_only, line_of, names_in, parse

BUILTINS = [name for name in dir(builtins) if name[0].islower()]
BRACED = r"[\s}]*(?:if|elif|else|for|while|def)\b[^:]*(?<!in )(?<!= )\{\s*$"
# What no rule explains, by its kind: in a program for the judge, and in a notebook's cell.
KINDS = {
    "NameError": ("crash.name", "crash.name_in_cell"),
    "UnboundLocalError": ("crash.local", "crash.local"),
    "AttributeError": ("crash.attribute", "crash.attribute"),
    "IndexError": ("crash.index", "crash.index"),
    "EOFError": ("crash.eof", "crash.no_more"),
    "FileNotFoundError": ("crash.file", "crash.file_in_cell"),
    "ModuleNotFoundError": ("crash.module", "crash.module_in_cell"),
}
TYPES = {"list": list, "str": str, "dict": dict, "_io.TextIOWrapper": TextIOWrapper}
MODULES = ("sys", "math", "random", "os", "time")


@dataclass(frozen=True)
class Crash:
    kind: str
    message: str
    name: str  # the missing variable, attribute, module or file
    source: str
    line: int
    variables: Collection[str]  # the program's names that hold a value
    functions: Collection[str]  # its other names; for an AttributeError, the attributes that exist
    facts: Mapping[str, int]  # numbers and lengths at that moment: see the harness
    in_cell: bool = False

    @property
    def said(self) -> str:
        return clip(f"{self.kind}: {self.message}".removesuffix(": "), 240)

    @cached_property
    def program(self) -> str:
        return code_only(self.source)

    @property
    def code(self) -> str:
        return line_of(self.program, self.line)

    @property
    def called(self) -> str:
        """The variable that the line tried to call, if that is what went wrong."""
        words = re.findall(r"(?<![\w.])(\w+)\s*\(", self.code) if "is not callable" in self.message else []
        return next((word for word in words if word in self.variables), "")


def in_syntax(error: Symptom) -> Finding:
    if any(re.match(BRACED, line) for line in error.program.split("\n")[: error.line or None]):
        return Finding(Note("syntax.braces"), error.line)
    return error.apply("syntax") or Finding(_in_words(error.code), error.line)


def _in_words(code: str) -> Note:
    """A name with a space in it, a misspelt keyword, or two values with nothing between them."""
    if words := re.match(r"\s*(\w+(?: \w+)+)\s*[-+]?=[^=:]*$", code):
        return Note("compile.bad_name", name=clip(words[1]))
    first = re.match(r"\s*(\w+)(?:\s+[\w(\[]|\s*:\s*$|\s*\(.*:\s*$)", code)
    if first and not keyword.iskeyword(first[1]) and (meant := similar(first[1], keyword.kwlist)):
        return Note("syntax.keyword", name=clip(first[1]), other=meant)
    pairs = re.findall(r"(\w+|[)\]]) +(?=(\w+))", code)
    if any(not any(map(keyword.iskeyword, pair)) for pair in pairs):
        return Note("syntax.comma")
    return Note("syntax.other")


def from_report(report: str, code: int, source: str) -> Finding:
    """`report` is the harness's, and `code` the exit status."""
    parts = re.fullmatch(r"(\w+)\n([0-9]+)\n(.*)\n(.*)\n([\s\S]*)", report)
    if not parts:
        return exited(code)
    kind, line, name, known, message = parts.groups()
    facts = {each: int(value) for each, value in re.findall(r"(\S+)=(-?[0-9]{1,18})", known)}
    crash = Crash(kind, message, name, source, int(line), *names_in(parse(source)), facts)
    return Finding(explain_crash(crash), crash.line, crash.said)


def explain_crash(crash: Crash) -> Note:
    if found := Symptom("python", crash.said, crash.source, crash.line).apply("crashes"):
        return found.note
    for look in _unknown_name, _misspelt_attribute, _wrong_call, _outside_a_list, _pause:
        if note := look(crash):
            return note
    if crash.kind in KINDS:
        in_program, in_cell = KINDS[crash.kind]
        return Note(in_cell if crash.in_cell else in_program, name=clip(_name(crash)))
    return Note("crash.other", message=clip(crash.said, 140))


def _name(crash: Crash) -> str:
    quoted = re.search(r"'(\w+)'", crash.message)
    return crash.name or (quoted[1] if quoted else "")


def _unknown_name(crash: Crash) -> Note | None:
    if crash.kind not in ("NameError", "UnboundLocalError"):
        return None
    name, lines = _name(crash), crash.program.split("\n")
    word = re.escape(name)

    def uses(each: str) -> int:
        return sum(bool(re.search(rf"\b{re.escape(each)}\b", line)) for line in lines)

    other = similar(name, [*crash.variables, *crash.functions, *BUILTINS])
    if other and name in crash.variables and (other in BUILTINS or min(uses(name), uses(other)) > 1):
        other = None  # both are names in their own right
    if crash.kind == "UnboundLocalError":
        if other:
            return Note("crash.local_misspelt", name=name, other=other)
        return Note("crash.outer", name=name) if any(re.match(rf"{word}\s*=", x) for x in lines) else None
    if any(re.match(rf"def\s+{word}\b", line) for line in lines[crash.line :]):
        return Note("crash.before_def", name=name)
    if name in MODULES and re.search(rf"\b{word}\.", crash.code):
        return Note("compile.import", name=name, other=f"import {name}")
    if other:
        return Note("crash.misspelt", name=clip(name), other=other)
    if re.search(rf"\b{word}\s*(?:[-+*]=|=\s*{word}\s*[-+*])", crash.code):
        return Note("crash.counter", name=clip(name))
    if _is_only_in_branches(crash, name):
        return Note("crash.no_case", name=clip(name))
    if name in crash.variables:
        return Note("crash.unset", name=clip(name))
    return Note("crash.quotes", name=name) if name in ("SI", "NO", "DA", "NU") else None


def _is_only_in_branches(crash: Crash, name: str) -> bool:
    """Whether it is given a value only above, in two branches or more of `if`s that are in no loop."""
    if crash.in_cell:
        return False
    setters = [each for each in parse(crash.source).body if name in names_in(each)[0]]
    is_above = all(isinstance(each, ast.If) and (each.end_lineno or 0) < crash.line for each in setters)
    return is_above and len(re.findall(rf"\b{re.escape(name)} *=(?!=)", crash.program)) > 1


def _misspelt_attribute(crash: Crash) -> Note | None:
    if crash.kind != "AttributeError":
        return None
    other = similar(crash.name, [*crash.functions, *_attributes(crash.message)])
    return Note("crash.attribute_misspelt", name=clip(crash.name), other=other) if other else None


def _wrong_call(crash: Crash) -> Note | None:
    if name := crash.called:
        return Note("crash.shadowed" if name in BUILTINS else "crash.not_a_function", name=name)
    return Note("crash.not_callable") if "is not callable" in crash.message else None


def _outside_a_list(crash: Crash) -> Note | None:
    """The first `name[position]` of the line that, with the values of that moment, does not exist."""
    if crash.kind != "IndexError":
        return None
    for name, position in re.findall(r"(?<![\w.])(\w+)\[([^\[\]:]+)\]", crash.code):
        length, index = crash.facts.get(f"len({name})"), _sum(position, crash.facts)
        if length == 0 and "assignment" in crash.message:
            return Note("crash.fill_empty", name=name)
        if length == 0:
            return Note("crash.is_empty", name=name)
        if length and index is not None and not -length <= index < length:
            value = re.match(r"\s*(\w*)", position)
            if (
                value
                and re.search(rf"\bfor {value[1]} in {name}\s*:", crash.program)
                and _is_set_once(crash, value[1])
            ):
                return Note("crash.value_as_position", name=value[1], other=name)
            return Note("crash.position", name=name, index=index, last=length - 1)
    return None


def _is_set_once(crash: Crash, name: str) -> bool:
    return len(re.findall(rf"\bfor {name}\b|\b{name} *[-+]?=(?!=)", crash.program)) == 1


def _sum(expression: str, facts: Mapping[str, int]) -> int | None:
    """The value of something like `len(ma) - i + 1`."""
    total = 0
    for sign, term in re.findall(r"([-+]?)([^-+]+)", expression.replace(" ", "")):
        value = int(term) if re.fullmatch(r"[0-9]{1,18}", term) else facts.get(term)
        if value is None:
            return None
        total += -value if sign == "-" else value
    return total


def _pause(crash: Crash) -> Note | None:
    """A last `input()` whose answer nothing uses."""
    below = "".join(crash.program.split("\n")[crash.line :])
    unused = r"\s*input\s*\(" if below.strip() else r"\s*input\s*\(|\w+\s*=\s*input\s*\([^()]*\)\s*$"
    if crash.kind == "EOFError" and "input" not in below and re.match(unused, crash.code):
        return Note("crash.pause")
    return None


def _attributes(message: str) -> list[str]:
    kind = re.match(r"'([\w.]+)' object", message)
    return dir(TYPES[kind[1]]) if kind and kind[1] in TYPES else []
