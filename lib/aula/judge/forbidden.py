"""What a program may not use."""

import ast
import re
from collections.abc import Collection, Iterator

from aula.core.text import Note
from aula.judge.syntax import code_only, names_bound, names_in, names_used, without_directives
from aula.judge.verdict import Refused, Status

SORTING_MODULES = {"heapq", "numpy", "pandas", "sortedcontainers"}
SORTING_NAMES = {"sorted", "insort", "insort_left", "insort_right", "PriorityQueue"}
SORTS = {"sort", *SORTING_NAMES, *SORTING_MODULES}

LIBRARY_SORTS = {
    "java": r"\b(?:Arrays|Collections)\s*\.\s*(?:sort|parallelSort)\b"
    r"|\bnew\s+[\w.]*(?:TreeSet|TreeMap|PriorityQueue)\b",
    "cpp": r"\b(?:std|ranges)\s*::\s*(?:stable_|partial_|q)?sort\b|\b(?:priority_queue|multiset|sort_heap)\b"
    r"|\bsort(?=\s*\(\s*(?:\w+\s*\.\s*r?begin\b|r?begin\s*\(|(\w+)(?:\s*\+\s*1)?\s*,\s*\1\s*\+))",
}
SORT_CALL = r"\b(sort|sorted|stable_sort|partial_sort|qsort)\s*\("
DEFINITION_END = r"\s*\([^(){};]*\)[\w\s,]*\{"


def check_python(tree: ast.Module, forbids_sorting: bool) -> None:
    for line, module in _imports(tree):
        if module == "aula":
            raise Refused(Status.FORBIDDEN, Note("judge.forbidden_aula"), line)
        if forbids_sorting and module in SORTING_MODULES:
            raise Refused(Status.FORBIDDEN, Note("judge.forbidden_sort", name=module), line)
    if forbids_sorting and (found := min(_python_sorts(tree), default=None)):
        raise Refused(Status.FORBIDDEN, Note("judge.forbidden_sort", name=found[1]), found[0])


def check_shortcuts(tree: ast.Module, shortcuts: Collection[str]) -> None:
    """Refuse these built-ins, methods and modules. The program may have names of its own like them."""
    if not shortcuts:
        return
    own = {name for each in tree.body for name in names_bound(each)}
    used = {name for each in tree.body for name in names_used(each)} - own
    used |= {module for _, module in _imports(tree)}
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(_, name) | ast.alias(name):
                used.add(name)
    if found := sorted(used.intersection(shortcuts)):
        raise Refused(Status.FORBIDDEN, Note("exercise.forbidden", name=found[0]))


def check_compiled(source: str, language: str) -> None:
    code = without_directives(code_only(source, language))
    calls = (call for call in re.finditer(SORT_CALL, code) if not re.search(call[1] + DEFINITION_END, code))
    if found := re.search(LIBRARY_SORTS[language], code) or next(calls, None):
        name = found[0].removeprefix("new").strip("( \t\n")
        raise Refused(
            Status.FORBIDDEN, Note("judge.forbidden_sort", name=name), code.count("\n", 0, found.start()) + 1
        )


def _imports(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from ((node.lineno, alias.name.partition(".")[0]) for alias in names)
            case (
                ast.ImportFrom(str(module))
                | ast.Call(ast.Name("__import__" | "import_module"), [ast.Constant(str(module)), *_])
                | ast.Call(ast.Attribute(_, "import_module"), [ast.Constant(str(module)), *_])
            ):
                yield node.lineno, module.partition(".")[0]


def _python_sorts(tree: ast.Module) -> Iterator[tuple[int, str]]:
    nodes = list(ast.walk(tree))
    variables, functions = names_in(tree)
    members = {
        node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    }
    methods = [
        member
        for node in nodes
        if isinstance(node, ast.ClassDef)
        for member in node.body
        if isinstance(member, ast.FunctionDef)
    ]
    members |= {method.name for method in methods}
    inside_own_sort = {node for method in methods if method.name == "sort" for node in ast.walk(method)}
    for node in nodes:
        match node:
            # `sorted = False` is a fine flag for a bubble sort, as long as nothing calls it.
            case ast.Call(ast.Name("sorted")) if "sorted" not in functions:
                yield node.lineno, "sorted"
            case ast.Name(name) if name in SORTING_NAMES - functions - variables:
                yield node.lineno, name
            case ast.alias(name) | ast.Attribute(_, name) if name in SORTING_NAMES - members:
                yield node.lineno, name
            case ast.Attribute(owner, "sort"):
                wraps_builtin = node in inside_own_sort and ast.unparse(owner) != "self"
                if "sort" not in members or wraps_builtin:
                    yield node.lineno, ".sort"
