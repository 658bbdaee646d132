"""Bring back, on a new kernel, the functions that the student had reached."""

import ast
import builtins
from typing import Any

from aula.core import notebook
from aula.core.notebook import Json


def restore_functions(shell: Any, cells: list[Json], current: str | None) -> None:
    """Define the functions of the cells up to the furthest that was run, or is being run now.
    A function that exists is left as it is, and nothing else in those cells runs."""
    reached = [i for i, cell in enumerate(cells) if cell.get("execution_count") or cell.get("id") == current]
    for cell in reversed(cells[: max(reached, default=-1) + 1]):  # a later definition wins
        missing: list[ast.stmt] = [
            each
            for each in notebook.statements(cell)
            if isinstance(each, ast.FunctionDef)
            and _harmless(each)
            and not callable(shell.user_ns.get(each.name))
        ]
        if missing:
            file = shell.compile.cache(notebook.source(cell))  # so that an error can quote its line
            try:
                exec(compile(ast.Module(missing, []), file, "exec"), shell.user_ns)
            except SyntaxError:  # such as a stray `break`: running that cell will explain it
                continue


def _harmless(function: ast.FunctionDef) -> bool:
    """Whether defining it runs no code, and breaks no built-in name."""
    header = [function.args, *function.decorator_list, *filter(None, [function.returns])]
    inert = all(
        isinstance(node, ast.arguments | ast.arg | ast.Constant) for part in header for node in ast.walk(part)
    )
    return inert and not function.decorator_list and not hasattr(builtins, function.name)
