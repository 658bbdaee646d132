"""Reading source code: without its comments and strings, or as a tree."""

import ast
import re
import warnings
from collections.abc import Iterator

import tree_sitter
import tree_sitter_cpp
import tree_sitter_java
import tree_sitter_python
from tree_sitter import Node

GRAMMARS = {"python": tree_sitter_python, "java": tree_sitter_java, "cpp": tree_sitter_cpp}
# In triple quotes, a string may go on for several lines.
STRING = r"(?P<quote>(?P<long>\"{3}|'{3})|[\"'])(?P<inside>(?:\\[\s\S]|(?(long)[^\\]|[^\\\n]))*?)(?P=quote)"
IN_PYTHON = re.compile(rf"(?P<comment>#.*)|(?P<prefix>\b(?i:r?f|fr))?{STRING}")
C_COMMENT = r"//.*|/\*[\s\S]*?\*/|#if 0\b[\s\S]*?#(?:endif|else)"
IN_OTHERS = re.compile(rf"(?P<comment>{C_COMMENT})|(?P<prefix>){STRING}")


def code_only(source: str, language: str = "python", keep_strings: bool = False) -> str:
    """The source with spaces for its comments and the inside of its strings, and all else in place.
    It does not need the program to be right, as a lexer would. The fields of an f-string are code."""

    def blanked(found: re.Match[str]) -> str:
        if found["comment"]:
            return re.sub(r".", " ", found[0])
        if keep_strings:
            return found[0]
        fields = r"(\{[^{}\"']*\})|." if found["prefix"] else r"()."
        inside = re.sub(fields, lambda each: each[1] or " ", found["inside"])
        return f"{found['prefix'] or ''}{found['quote']}{inside}{found['quote']}"

    return (IN_PYTHON if language == "python" else IN_OTHERS).sub(blanked, source)


def without_directives(code: str) -> str:
    """C++ without the lines that start with `#`."""
    return re.sub(r"(?m)^[ \t]*#.*", "", code)


def line_of(source: str, number: int) -> str:
    lines = source.split("\n")
    return lines[number - 1] if 0 < number <= len(lines) else ""


def tree_of(source: str, language: str) -> Node:
    parser = tree_sitter.Parser(tree_sitter.Language(GRAMMARS[language].language()))
    # With one byte a character, the tree's offsets are the source's.
    return parser.parse(re.sub(r"[^\0-\x7f]", "x", source).encode()).root_node


def within(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (each := pending.pop())
        pending += reversed(parts(each))


def parts(node: Node) -> list[Node]:
    """Its named children, but for comments and the backslash that continues a line."""
    return [child for child in node.named_children if not child.is_extra]


def parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def syntax_error(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "program", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    return None


def names_in(tree: ast.AST) -> tuple[set[str], set[str]]:
    """The variables, and the functions, that a program defines anywhere."""
    nodes = list(ast.walk(tree))
    variables = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    variables |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return variables, {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def names_bound(statement: ast.stmt) -> set[str]:
    """The global names to which a top-level statement gives a value."""
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import(names) | ast.ImportFrom(_, names):
            return {alias.asname or alias.name.partition(".")[0] for alias in names}
    return set().union(*names_in(statement))


def names_used(node: ast.AST) -> set[str]:
    """The global and built-in names that a top-level statement mentions."""
    nodes = list(ast.walk(node))
    names = {each.id for each in nodes if isinstance(each, ast.Name)}
    if not isinstance(node, ast.FunctionDef):
        return names
    declared = {name for each in nodes if isinstance(each, ast.Global) for name in each.names}
    return names.difference(*names_in(node)) | declared
