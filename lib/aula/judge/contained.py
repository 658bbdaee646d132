"""Tell whether a program can reach nothing but its own input and output.

Only such a program is rehearsed, since a batch sees nothing else. And only such a program is edited in
search of its fault, since an edit can wake a line that never ran. The allow-lists are in contained.toml.
They guard against accidents, and not against someone who sets out to get past them.
"""

import ast
import builtins
import re
import tomllib
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from aula.judge.function import without_call
from aula.judge.syntax import code_only, names_in, parse, tree_of, within

Files = tuple[str, str] | None

IMPORT = {"java": r"\bimport\s+([^;]*)", "cpp": r"#\s*include\s*(.*)"}
# A name that is called, makes an object, or is a Java class whose methods are called. A C++ file stream
# is opened by its declaration alone, and `filesystem` gives harmless names another meaning.
USE = {
    "java": r"\bnew\s+(?:\w+\s*\.\s*)*(\w+)\s*[<(]|::\s*(\w+)|(\w+)\s*\(|\b([A-Z]\w*)\s*\.",
    "cpp": r"(\w*fstream|filesystem)\b|(\w+)\s*\(",
}
STAND_IN = "opened_"  # a harmless name, in place of a safe opening
DECLARES = ("declarator", "declaration", "specifier", "parameter", "_def")  # endings of tree-sitter's types


@cache
def _allowed(language: str) -> dict[str, Any]:
    return dict(tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))[language])


def openings(source: str, language: str, files: Files) -> list[range]:
    """Where the program opens the task's own files. No edit may change anything in there."""
    code = code_only(source, language, keep_strings=True)
    held = set(re.findall(r"\b(?:File|\w+Writer|File\w+Stream)\s+(\w+)", code))
    held -= set(re.findall(r"\b(?:String|var)\s+(\w+)", code))
    words = {
        "OWN": _any_of([f"{q}{name}{q}" for name in files or () for q in "\"'"]),
        "OPENED": _any_of([*held]),
    }
    patterns = [Template(each).safe_substitute(words) for each in _allowed(language)["openings"]]
    return [range(*found.span()) for pattern in patterns for found in re.finditer(pattern, code)]


def _any_of(texts: list[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, texts))})" if texts else "(?!)"


def is_contained(source: str, language: str, files: Files) -> bool:
    """For a program that compiles."""
    rest = source
    for place in openings(source, language, files):
        rest = rest[: place.start] + STAND_IN.ljust(len(place), "_") + rest[place.stop :]
    if language == "python":
        return _in_python(parse(without_call(rest)))
    imports = re.findall(IMPORT[language], code_only(source, language, keep_strings=True))
    own = tuple(f"{name}." for name in re.findall(r"(?m)^\s*package\s+([\w.]+)\s*;", source))
    imports = [each for each in imports if not each.removeprefix("static ").startswith(own)]
    if not all(re.match(_allowed(language)["imports"], each) for each in imports):
        return False
    code = re.sub(IMPORT[language], "", code_only(rest, language))
    used = {"".join(names) for names in re.findall(USE[language], code)}
    known = {*_allowed(language)["calls"].split(), *_declared(source, language)}
    return all(name in known or name.startswith(STAND_IN) for name in used)


def _declared(source: str, language: str) -> set[str]:
    holders = [node for node in within(tree_of(source, language)) if node.type.endswith(DECLARES)]
    names = [node.child_by_field_name(field) for node in holders for field in ("name", "declarator")]
    return {source[name.start_byte : name.end_byte] for name in names if name}


def _in_python(tree: ast.Module) -> bool:
    allowed, nodes = _allowed("python"), list(ast.walk(tree))
    listed, whole = allowed["built_in"].split(), allowed["modules"].split()
    parts = {module: names.split() for module, names in allowed["parts"].items()}
    own = set().union(*names_in(tree)) - {"open", "exec", "eval"}  # these three are no beginner's own
    owners = {node.value: node.attr for node in nodes if isinstance(node, ast.Attribute)}

    def is_allowed(node: ast.AST) -> bool:
        match node:
            case ast.Import(names):
                return all(each.name in whole or (each.name in parts and not each.asname) for each in names)
            case ast.ImportFrom(module, names):
                return all(
                    each.name[0] != "_" if module in whole else each.name in parts.get(module, ())
                    for each in names
                )
            case ast.Attribute(_, name):
                return name in listed or not name.startswith("_")
            case ast.Name(name) if name in parts and node in owners and name not in own:
                return owners[node] in parts[name]
            case ast.Name(name) if hasattr(builtins, name) and not name[0].isupper():
                return name in listed or name in own
            case ast.Name(name):
                return name != "__builtins__" and (name not in parts or name in own)
        return True

    return all(map(is_allowed, nodes))
