"""Plain ways to spoil a right program. Each has a sentence under [mirror], on how the result behaves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product

from tree_sitter import Node

from aula.hints.edits import small_edits
from aula.hints.edits.code import (
    LOOPS,
    SUBSCRIPTS,
    Code,
    above,
    bodies,
    chain,
    condition_of,
    field,
    statements_in,
)
from aula.hints.edits.edit import Change, Edit, Slip, add_after, edit, replace
from aula.hints.edits.expressions import is_target
from aula.hints.edits.statements import is_movable, moved, siblings
from aula.judge.contained import Files
from aula.judge.syntax import parts, within

# Each kind, with the slips that the search would find in a program that really has that fault.
KINDS = {
    "no_swap": "swap missing",
    "bad_swap": "swap order",
    "other_side": "bound comparison",
    "one_turn": "leaves in_loop outside once",
    "outer_once": "leaves in_loop outside once",
    "inner_once": "leaves in_loop outside once bound",
    "stops_at_hit": "leaves",
    "stops_at_miss": "leaves",
    "forgets": "in_loop overwrites extra",
    "no_reset": "reset",
    "unchecked": "unguarded",
    "no_case": "no_else missing condition",
    "wide_else": "else",
    "ties": "comparison else",
    "reversed": "comparison condition",
    "adds": "sum",
    "overwrites": "accumulate",
    "as_text": "text",
    "chained": "chained",
    "unchained": "unchained",
    "bound": "bound start",
    "index": "index variable",
    "position": "position",
    "start": "start",
    "limit": "number comparison",
    "after_loop": "outside in_loop",
}
# What one of the search's own edits does to a program that was right.
BY_SLIP = {
    Slip.BOUND: "bound",
    Slip.INDEX: "index",
    Slip.POSITION: "position",
    Slip.START: "start",
    Slip.UNCHAINED: "chained",
    Slip.CHAINED: "unchained",
    Slip.RESET: "forgets",
}
MAX_COST = 2  # rarer damages would fit a program by luck more often than by right
OPPOSITE = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "!=", "!=": "=="}
AT_A_TIE = {"<": "<=", ">": ">=", "<=": "<", ">=": ">"}


@dataclass(frozen=True)
class Damage:
    kind: str  # empty for one that has no sentence. It still casts doubt on others with the same outputs
    edit: Edit


def damages(code: Code, files: Files) -> list[Damage]:
    """Plainest first."""
    own = [each for node in code.nodes for make in MAKERS for each in make(code, node)]
    made = {code.edited(each.edit.changes) for each in own}
    small = [each for each in small_edits(code, files) if code.edited(each.changes) not in made]
    found = own + [Damage(BY_SLIP.get(each.slip, ""), each) for each in small]
    return sorted((each for each in found if each.edit.cost <= MAX_COST), key=lambda each: each.edit.cost)


def _put(kind: str, cost: float, node: Node, text: str) -> Damage:
    return Damage(kind, replace(Slip.EXTRA, cost, node, text))


def loops(code: Code, node: Node) -> Iterator[Damage]:
    if node.type not in LOOPS or not (inside := statements_in(field(node, "body"))):
        return
    has_inner = any(each.type in LOOPS for each in within(node) if each != node)
    kind = "inner_once" if above(node, LOOPS) else "one_turn"
    stop = Change("after", inside[-1], code.statement("break"))
    yield Damage("outer_once" if has_inner else kind, edit(Slip.EXTRA, 1, node, stop))
    for each in inside:
        is_a_start = re.fullmatch(r"\w+ *= *\d+;?", code.text(each))
        if is_a_start:
            changes = moved(code, [each], Change("before", node))
            yield Damage("no_reset", edit(Slip.EXTRA, 1, each, *changes))
    if len(inside) > 1:
        changes = moved(code, inside[-1:], Change("after", node))
        yield Damage("after_loop", edit(Slip.EXTRA, 1.25, inside[-1], *changes))


def ranges(code: Code, node: Node) -> Iterator[Damage]:
    """In Python."""
    if not code.is_python or node.type != "for_statement" or not (over := field(node, "right")):
        return
    text = code.text(over)
    for cut in ("1:", ":-1"):  # a student's loop may go the other way, so neither end is named
        yield _put("bound", 1, over, f"list({text})[{cut}]")
    for name, items in product(code.counters(node), code.named(node, "list")):
        behind, in_front = f"range({name} + 1, len({items}))", f"range({name})"
        if text == in_front or text.startswith(f"range({name} + 1,"):
            turned = Change("replace", over, behind if text == in_front else in_front)
            for each in within(node):
                if sign := OPPOSITE.get(code.operator(each)):
                    flipped = Change("replace", each.children[1], sign)
                    yield Damage("other_side", edit(Slip.EXTRA, 1.25, node, turned, flipped))


def branches(code: Code, node: Node) -> Iterator[Damage]:
    if node.type not in ("if_statement", "elif_clause") or not (condition := condition_of(node)):
        return
    yes, no = ("True", "False") if code.is_python else ("true", "false")
    yield _put("unchecked", 1.25, condition, yes)
    yield _put("no_case", 1.25, condition, no)
    if node.type != "if_statement" or len(chain(node)) > 1 or not above(node, LOOPS):
        return
    stop, body = code.statement("break"), statements_in(bodies(node)[0])
    otherwise = code.text(node) + ("\nelse: " if code.is_python else " else ")
    if body:
        yield Damage("stops_at_hit", add_after(Slip.EXTRA, 1.25, body[-1], stop))
    yield _put("stops_at_miss", 1.25, node, otherwise + stop)
    for name, value, holder in code.assignments:  # a flag that each turn sets anew
        if holder.end_byte < node.start_byte and re.match(rf"{name} *=", "".join(map(code.text, body[:1]))):
            yield _put("forgets", 1.25, node, otherwise + code.statement(f"{name} = {code.text(value)}"))
    for before in siblings(node)[0][-1:]:
        if before.type == "if_statement":
            negated = f"{'not ' if code.is_python else '!'}({code.text(condition_of(before))})"
            yield _put("wide_else", 1.5, condition, negated)


def comparisons(code: Code, node: Node) -> Iterator[Damage]:
    sign, loop = code.operator(node), above(node, LOOPS)
    if sign not in OPPOSITE or (loop and condition_of(loop) == node):
        return
    left, right = map(code.text, parts(node)[:2])
    yield _put("reversed", 1, node.children[1], OPPOSITE[sign])
    if sign in AT_A_TIE:
        yield _put("limit" if right.isdecimal() else "ties", 1, node.children[1], AT_A_TIE[sign])
    if right.isdecimal():
        for number in (int(right) - 1, int(right) + 1):
            yield _put("limit", 1.25, parts(node)[1], f"({number})")
    elif sign in "<>":  # by exactly one, where any lead was meant
        yield _put("", 2, node, f"{left} == {right} {'+' if sign == '>' else '-'} 1")


def steps(code: Code, node: Node) -> Iterator[Damage]:
    if not is_movable(node):
        return
    places = [each for each in within(node) if each.type in SUBSCRIPTS and is_target(each)]
    if len(places) == 2:
        yield _put("no_swap", 1, node, "")
    if len(places) == 2 and code.is_python and not bodies(node):
        for a, b in permutations(map(code.text, places)):
            yield _put("bad_swap", 1, node, f"{a} = {b}")
    if counting := re.fullmatch(r"(\w+) *(?:\+= *1|\+\+|= *\1 *\+ *1);?", code.text(node)):
        name, guard = counting[1], above(node, {"if_statement"})
        yield _put("overwrites", 1, node, code.statement(f"{name} = 1"))
        tested = condition_of(guard) if guard else None
        for side in parts(tested) if tested else []:
            yield _put("adds", 1.5, node, code.statement(f"{name} += {code.text(side)}"))


def as_text(code: Code, node: Node) -> Iterator[Damage]:
    if code.is_python and code.text(node) == "int" and code.text(node.parent).startswith("(int,"):
        yield _put("as_text", 1, node, "str")


MAKERS = (loops, ranges, branches, comparisons, steps, as_text)
