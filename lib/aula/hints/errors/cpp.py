"""Plain explanations of g++'s common errors, and of a C++ program's crashes."""

import re
from dataclasses import replace

from aula.core.text import Note, clip
from aula.hints.errors.compiled import (
    declarations,
    divides_with_slashes,
    misspelt_keyword,
    unknown_name,
    unpaired,
)
from aula.hints.errors.rules import BRACES, Finding, Symptom, exited, names
from aula.judge.languages.language import own_words
from aula.judge.syntax import line_of

UNKNOWN = (
    r"^'(\w+)' (?:was not declared|does not name a type|has not been declared|is not a member of 'std'"
    r"|in namespace 'std' does not)|^(?:use of undeclared identifier|unknown type name) '(\w+)'"
    r"|'std::(\w+) \w+' has (?:initializer but )?incomplete type|undefined template 'std::basic_(\w+)"
)
UNPARSED = r"^expected|without a previous|^a function-definition|^invalid suffix|^unable to find numeric"
NO_END = r"^expected (?:(?:',' or )?';'|initializer)"

# How a program died: a POSIX signal, or a Windows status.
DEATHS = {
    "segmentation fault": (-11, -7, -10, 0xC0000005, 0xC0000374),
    "stack overflow": (0xC00000FD,),
    "division by zero": (-8, 0xC0000094),
}


def in_compiling(error: Symptom) -> Finding | None:
    error = replace(error, source=error.source.expandtabs(8))  # as g++ counts columns
    if found := error.apply("letters") or unpaired(error):
        return found
    if re.search(UNPARSED, error.said):
        if line := divides_with_slashes(error):
            return Finding(Note("compile.division"), line)
        return misspelt_keyword(error) or _where_it_ended(error).apply("syntax")
    if "declared void" in error.said and (kind := re.search(r"\b(?:vector|string)\b", error.code)):
        return _unknown_name(error, kind[0])
    if unknown := re.search(UNKNOWN, error.said):
        return error.apply("grammar") or _unknown_name(error, "".join(filter(None, unknown.groups())))
    return replace(error, said=re.sub(r" \{aka .*?\}|__cxx11::", "", error.said)).apply("meaning")


def _where_it_ended(error: Symptom) -> Symptom:
    """g++ notices that a line lacks its ending only when it meets the first word of the next."""
    above = "\n".join(error.program.split("\n")[: error.line - 1]).rstrip()
    if error.code[: error.column].strip() or not re.search(NO_END, error.said):
        return error
    line = above.count("\n") + 1
    return replace(error, line=line, column=len(line_of(error.program, line)))


def _unknown_name(error: Symptom, name: str) -> Finding:
    own, known = name in dict(declarations(error.program)), names("cpp")
    if name == "begin" and name not in error.code:  # a `for (x : y)` looks for it
        return Finding(Note("compile.not_array"), error.line)
    if "does not name a type" in error.said and re.match(rf"\s*{name}\s*(?:<<|>>|[=\[.]|\+\+)", error.code):
        return Finding(Note("compile.outside", **BRACES), error.line)
    for header, declared in known["headers"].items():
        if own or name not in declared.split():
            continue
        if name in ("max", "min") and not re.search(rf"\b{name}\s*\(", error.code):
            break
        if not re.search(rf"#\s*include\s*<(?:{header}|bits/stdc\+\+\.h)>", error.source):
            return Finding(Note("compile.import", name=name, other=f"#include <{header}>"), error.line)
        if not re.search(r"\busing\s+namespace\s+std\b", error.program):
            return Finding(Note("compile.namespace", name=name), error.line)
    if name in known["instead"] and not own:
        return Finding(Note("compile.instead", name=name, other=known["instead"][name]), error.line)
    if name in ("fin", "fout") and not own:
        kind = "ifstream" if name == "fin" else "ofstream"
        return Finding(Note("compile.stream", name=name, other=kind), error.line)
    library = set(" ".join([known["built_in"], *known["headers"].values()]).split())
    if not re.search(rf"^\s*{name}\s*(?:<<|>>)", error.code):
        library -= {"cin", "cout"}  # a counter is often `cont` or `count`
    return unknown_name(error, name, library)


def crash(stderr: str, code: int, source: str) -> Finding:
    death = [name for name, codes in DEATHS.items() if code in codes or code + 2**32 in codes]
    thrown = re.findall(
        r"^(?:terminate called|libc\+\+abi|  what\(\)|\*\*\* |\w+\(\): |malloc).*", stderr, re.M
    )
    error = Symptom("cpp", "\n".join(death + thrown), source)
    if found := error.apply("crashes"):
        return replace(found, detail=own_words(error.said))
    if thrown:
        said = Note("crash.said", message=clip(thrown[-1].strip(), 160))
        return Finding(said, detail=own_words("\n".join(thrown)))
    ends = list(re.finditer(rf"\b(?:return|exit)\W*{code}\b", error.program))
    is_its_own = len(ends) == 1 and 0 < code < 256
    return replace(exited(code), line=error.line_at(ends[0].start()) if is_its_own else 0)
