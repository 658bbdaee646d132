"""One line written anew from the program's own names, for a misconception that no small edit undoes.

Only in Python: there are thousands, and each would have to be compiled.
"""

import re
from collections.abc import Iterator
from itertools import combinations, product

from tree_sitter import Node

from aula.hints.edits.code import (
    ASSIGNMENTS,
    COMPARISONS,
    NUMBERS,
    STRINGS,
    Code,
    condition_of,
    field,
)
from aula.hints.edits.edit import Edit, Slip, replace
from aula.judge.syntax import parts

COST = 4.0
MAX_VALUES = 18  # that are compared with one another in a condition
READS = r"\binput\(|\.read|\bopen\("


def rewritten(code: Code) -> Iterator[Edit]:
    for node in code.nodes if code.is_python else ():
        if condition := condition_of(node):
            yield from _conditions(code, condition)
        elif node.type == "for_statement" and (over := field(node, "right")):
            yield from (replace(Slip.BOUND, COST, over, each) for each in _iterables(code, over))
        elif (value := _value_in(code, node)) and not re.search(READS, code.text(value)):
            yield from (replace(Slip.LINE, COST, value, each) for each in _calculations(code, value))


def _value_in(code: Code, node: Node) -> Node | None:
    """What an assignment gives, a `return` returns, or a list is given."""
    if node.type in ASSIGNMENTS:
        return field(node, "right")
    is_appended = node.type == "argument_list" and code.text(node.prev_sibling).endswith(".append")
    return next(iter(parts(node)), None) if is_appended or node.type == "return_statement" else None


def _values(code: Code, node: Node) -> list[str]:
    """Those that could be meant here, the likeliest first."""
    lists, counters = code.named(node, "list"), code.counters(node)
    places = [*counters, *(f"{name} {sign} 1" for name in counters[:1] for sign in "+-")]
    constants = [code.text(each) for each in code.nodes if each.type in NUMBERS | STRINGS]
    found = [
        *(f"{items}[{place}]" for place, items in product(places, lists)),
        *code.named(node, "int"),
        "0",
        "1",
        *(each for each in constants if len(each) < 6),
        *(form.format(items) for form, items in product(("len({})", "{}[0]", "{}[-1]"), lists)),
    ]
    return list(dict.fromkeys(found))


def _conditions(code: Code, node: Node) -> Iterator[Edit]:
    sides = [code.text(each) for each in parts(node)[:2]] if code.operator(node) in COMPARISONS else []
    values = _values(code, node)
    pairs = [*product(sides, values), *combinations(values[:MAX_VALUES], 2)]
    if sides:
        pairs.append((f"len({sides[0]})", f"len({sides[1]})"))
    for (left, right), sign in product(pairs, COMPARISONS):
        if left != right and not (left + right).isdecimal():
            yield replace(Slip.CONDITION, COST, node, f"{left} {sign} {right}")


def _iterables(code: Code, node: Node) -> Iterator[str]:
    lists = code.named(node, "list")
    lines = ["input()", *(f"{name}.readline()" for name in code.named(node, "file"))]
    for items in (*lists, *(f"{line}.split()" for line in lines)):
        yield from (items, f"map(int, {items})")
    arguments = field(node, "arguments")
    own = [code.text(each) for each in parts(arguments)[:2]] if arguments else []
    ends = dict.fromkeys([*own, "0", *code.counters(node), *(f"len({items})" for items in lists)])
    ends_nearby = [f"{end}{step}" for end in ends for step in ("", " + 1", " - 1")]
    for start, stop in product(ends_nearby, repeat=2):
        yield from (f"range({start}, {stop})", f"range({start}, {stop}, -1)")


def _calculations(code: Code, node: Node) -> Iterator[str]:
    values = _values(code, node)
    yield from values
    yield from (f"{value} {sign} 1" for value in values for sign in "+-")
    for left, right in combinations(values[: MAX_VALUES // 2], 2):
        yield from (f"{left} + {right}", f"{left} - {right}", f"{right} - {left}")
