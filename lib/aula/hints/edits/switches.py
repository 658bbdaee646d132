"""Many edits in one Java or C++ program, each behind a switch, so that one build serves them all.

switch.h and Switch.java supply `SWITCH(k)`, which tells whether edit k is on, and `FUEL()`, which ends an
endless loop. Each edit has lines of its own, so that one that does not compile can be told.
"""

import re
from collections.abc import Mapping

from tree_sitter import Node

from aula.hints.edits.code import (
    DECLARATIONS,
    DECLARATORS,
    FUNCTIONS,
    LOOPS,
    Code,
    above,
    ancestors,
    condition_of,
    field,
    is_statement,
)
from aula.hints.edits.edit import Change, Edit
from aula.judge.syntax import parts

SWITCH, FUEL = "AULA_ON", "AULA_FUEL"
NUMERIC = ("int", "long", "short", "byte", "char", "float", "double")
FIRST_VALUES = dict.fromkeys(NUMERIC, "0") | {"boolean": "false"}


def host_of(code: Code, change: Change) -> Node | None:
    """The smallest condition, initial value or statement that can be written twice."""
    if change.how != "replace":
        return change.node
    for node in (change.node, *ancestors(change.node)):
        if not (parent := node.parent) or node.type in FUNCTIONS:
            break
        if parent.type in DECLARATORS and node == field(parent, "value") and node.type != "argument_list":
            is_fixed = re.search(r"\b(const|constexpr|final)\b|\{", code.text(parent.parent))
            return None if is_fixed else node
        if is_condition(node) or (is_statement(node) and node.type not in DECLARATIONS):
            return node
    return None


def is_condition(node: Node) -> bool:
    return any(condition_of(each) == node for each in ancestors(node) if is_statement(each))


def with_switches(code: Code, edits: Mapping[int, Edit]) -> str:
    """The program with each change behind its edit's switch. One that has no host is simply made."""
    hosted: dict[Node, list[tuple[int, Change]]] = {}
    made: dict[Node, str] = {}
    for number, edit in edits.items():
        for change in edit.changes:
            if host := host_of(code, change):
                hosted.setdefault(host, []).append((number, change))
            else:
                made[change.node] = change.text

    def written(node: Node) -> str:
        text, done = "", node.start_byte
        for child in parts(node):
            text += code.source[done : child.start_byte] + written(child)
            done = child.end_byte
        text = made.get(node, text + code.source[done : node.end_byte])
        return _switched(code, node, text, hosted[node]) if node in hosted else text

    return written(code.root)


def _switched(code: Code, node: Node, plain: str, changes: list[tuple[int, Change]]) -> str:
    pieces = {"before": "", "replace": "", "after": ""}
    as_bool = "!!" if is_condition(node) else ""  # both sides of a `?:` need the same type
    for number, change in changes:
        text, on = change.text, f"{SWITCH}({number})"
        if change.how == "replace":
            text = code.source[node.start_byte : change.node.start_byte] + text
            text += code.source[change.node.end_byte : node.end_byte]
        if is_statement(node):
            text = f"if ({on}) {{ {text} \n}}" + (" else" if change.how == "replace" else "")
        else:
            text = f"{on} ? {as_bool}({text}) :"
        pieces[change.how] += f"\n/*<{number}*/ {text} /*>*/\n"
    if not is_statement(node):
        return f"({pieces['replace']} {as_bool}({plain}))"
    text = pieces["before"] + pieces["replace"] + plain + pieces["after"]
    return text if node.type in DECLARATIONS else f"{{ {text} }}"


def with_fuel(code: Code) -> str:
    """The program with FUEL in each loop. In Java, every variable also gets a first value and every
    method an ending, because javac cannot see that they have one whatever the switches."""
    added: list[tuple[int, str]] = []
    for node in code.nodes:
        body = field(node, "body")
        if node.type in LOOPS and body:
            added.append((body.start_byte, f" if ({FUEL}()) ; else "))
        elif node.type == "method_declaration" and body and code.text(field(node, "type")) != "void":
            added += [(body.start_byte, "{ if (true) "), (body.end_byte, " throw new Error(); }")]
        elif node.type == "variable_declarator" and not field(node, "value") and above(node, FUNCTIONS):
            kind = code.text(field(next(ancestors(node)), "type")) + code.text(field(node, "dimensions"))
            added.append((node.end_byte, f" = {FIRST_VALUES.get(kind, 'null')}"))
    source = code.source
    for place, text in sorted(added, reverse=True):
        source = source[:place] + text + source[place:]
    return source


def blamed(source: str, lines: set[int]) -> set[int]:
    """The edits that stand on these lines."""
    found, line, done = set(), 1, 0
    for piece in re.finditer(r"/\*<(\d+)\*/.*?/\*>\*/", source, re.DOTALL):
        line += source.count("\n", done, piece.start())
        done = piece.start()
        if lines.intersection(range(line, line + piece[0].count("\n") + 1)):
            found.add(int(piece[1]))
    return found
