"""A student's function as a program for the judge: with all that it needs from the notebook, and a call."""

import ast
from collections.abc import Sequence

from aula.judge.syntax import names_bound, names_used, parse

# What the function prints is no part of its answer. The names are ours, lest they hide a student's.
CALL = """import builtins as _builtins, io as _io, sys as _sys
_argument = _builtins.eval(_sys.stdin.readline())
_screen, _sys.stdout = _sys.stdout, _io.StringIO()
_result = ({})(_argument)
_sys.stdout = _screen
_builtins.print(_builtins.repr(_result))"""


def call_of(function: str) -> str:
    """On one line and inside a string, where the search for a faulty line makes no edit."""
    return f"exec({CALL.format(function)!r}, {{**globals()}})"


def without_call(program: str) -> str:
    """The student's part of it."""
    rest, _, last = program.rpartition("\n")
    return rest if last.startswith("exec(") and CALL.partition("\n")[0] in last else program


def program_for(function: str, statements: Sequence[ast.stmt]) -> str:
    """`function` is a name or any other expression, and `statements` are the notebook's, in order."""
    return "\n".join([*map(ast.unparse, needed_by(function, statements)), call_of(function)])


def needed_by(function: str, statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    """For each name that it uses, the last statement that defines it and the later ones that change it."""
    needed = {each for each in statements if "*" in names_bound(each)}  # as in `from math import *`
    names = list(names_used(parse(function)))
    for name in names:  # it grows as helpers turn up
        for statement in reversed(statements):
            if name in _changed_by(statement):
                needed.add(statement)
                names += names_used(statement) - set(names)
                if _starts_afresh(statement, name):
                    break
    return [each for each in statements if each in needed]


def _changed_by(statement: ast.stmt) -> set[str]:
    """The names that it gives a value, and the lists and dictionaries that it fills."""
    names = names_bound(statement)
    if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
        for node in ast.walk(statement):
            match node:
                case ast.Subscript(ast.Name(name), _, ast.Store()):
                    names.add(name)
                case ast.Attribute(ast.Name(name), "append" | "extend" | "insert" | "add" | "update"):
                    names.add(name)
    return names


def _starts_afresh(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.Assign):
        return name in names_bound(statement) and name not in names_used(statement.value)
    return isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
