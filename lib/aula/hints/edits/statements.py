"""Edits that add, remove or move whole statements."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from textwrap import indent

from tree_sitter import Node

from aula.hints.edits.code import (
    ASSIGNMENTS,
    BLOCKS,
    COMPARISONS,
    DECLARATIONS,
    FUNCTIONS,
    JUMPS,
    LOOPS,
    NUMBERS,
    STRINGS,
    SUBSCRIPTS,
    Code,
    above,
    ancestors,
    bodies,
    chain,
    condition_of,
    field,
    holds,
    is_else_if,
    is_statement,
    statements_in,
)
from aula.hints.edits.edit import Change, Edit, Slip, add_after, edit, replace
from aula.hints.edits.expressions import guards, is_target
from aula.judge.syntax import parts, within

SETS_A_FLAG = r"\w+ *= *([Tt]rue|[Ff]alse|[01]|[\"']\w*[\"']);?"


def is_movable(node: Node) -> bool:
    stays = node.type in DECLARATIONS | BLOCKS or node.type.startswith("import") or is_else_if(node)
    return is_statement(node) and not stays


def siblings(node: Node) -> tuple[list[Node], list[Node]]:
    """The statements of its block before it, and after it."""
    every = parts(node.parent) if node.parent and node.parent.type in BLOCKS else [node]
    return every[: every.index(node)], every[every.index(node) + 1 :]


def owners(node: Node) -> list[Node]:
    """The loops, `if`s and `with`s around a statement, from the inside out."""
    return [each for each in ancestors(node) if bodies(each) and not is_else_if(each)]


def moved(code: Code, nodes: Sequence[Node], to: Change) -> list[Change]:
    text = "\n".join(map(code.text, nodes))
    return [Change(to.how, to.node, text), *(Change("replace", node) for node in nodes)]


def can_leave(code: Code, nodes: Sequence[Node], owner: Node) -> bool:
    """Whether they would compile outside it. One edit that does not costs a second build of all."""
    inside = [each for node in nodes for each in within(node)]
    lost = code.visible(nodes[0]).keys() - code.visible(owner).keys()
    jumps = any(each.type in JUMPS for each in inside) and owner.type in LOOPS and not above(owner, LOOPS)
    is_stranded = jumps and not any(each.type in LOOPS | {"return_statement"} for each in inside)
    return not is_stranded and lost.isdisjoint(map(code.text, inside))


def changes_in(code: Code, node: Node, name: str) -> bool:
    return any(code.text(each) == name and is_target(each) for each in within(node))


def removals(code: Code, node: Node) -> Iterator[Edit]:
    if is_movable(node):
        slip, cost = Slip.EXTRA, 4.0 if bodies(node) else 3.0
        if above(node, LOOPS) and node.type in JUMPS:
            slip, cost = Slip.LEAVES, 2
        elif above(node, LOOPS) and re.fullmatch(SETS_A_FLAG, code.text(node)):
            is_otherwise = above(node, {"else_clause"}) and not any(siblings(node))
            slip, cost = Slip.OVERWRITES, 1.5 if is_otherwise else cost
        yield replace(slip, cost, node, "")
    if node.type == "break_statement":
        yield replace(Slip.LEAVES, 2, node, code.statement("continue"))
    if node.type == "if_statement" and not is_else_if(node):
        for branch in chain(node):
            if condition := condition_of(branch):
                yield replace(Slip.CONDITION, 3.5, condition, "True" if code.is_python else "true")
            elif len(inside := statements_in(branch)) > 1:
                yield edit(Slip.EXTRA, 3, inside[0], *(Change("replace", each) for each in inside))


def moves_out(code: Code, node: Node) -> Iterator[Edit]:
    if not is_movable(node):
        return
    before, after = siblings(node)
    for depth, owner in enumerate(owners(node)[:3]):
        slip = Slip.IN_LOOP if owner.type in LOOPS else Slip.IN_BRANCH
        for group in ([node], [node, *after]):
            if all(map(is_movable, group)) and can_leave(code, group, owner):
                leaves_some = len(after) >= len(group)  # behind it, in its old block
                cost = (2.5 if leaves_some else 1.5) + depth / 2
                if slip == Slip.IN_BRANCH and not (before or leaves_some) and len(chain(owner)) == 1:
                    cost += 1  # it leaves an `if` with nothing to do
                if slip == Slip.IN_BRANCH and len(group) > 2:
                    cost += 2.25  # then it is the condition that is too much
                yield edit(slip, cost, node, *moved(code, group, Change("after", owner)))
        if not bodies(node) and can_leave(code, [node], owner):
            is_all_of_a_branch = (
                slip == Slip.IN_BRANCH and not after
            )  # which then stands for a missing `else`
            cost = 2.5 if before else 1.5
            cost += 2 if is_all_of_a_branch else depth / 2
            yield edit(slip, cost, node, *moved(code, [node], Change("before", owner)))


def moves_in(code: Code, node: Node) -> Iterator[Edit]:
    if not is_movable(node):
        return
    before, after = siblings(node)
    reads = re.search(r">>|\.next|\binput\(|\.readline\(", code.text(node))
    loops = [each for each in (after if reads else after[:1]) if each.type in LOOPS]
    if loops and not bodies(node) and not re.fullmatch(SETS_A_FLAG, code.text(node)):
        for first in statements_in(field(loops[0], "body"))[:1]:  # done once, where each turn needs it
            yield edit(Slip.OUTSIDE, 2, node, *moved(code, [node], Change("before", first)))
    owner, depth = before[-1] if before else None, 0
    while owner and bodies(owner) and (inside := statements_in(bodies(owner)[-1])):
        slip = Slip.OUTSIDE if bodies(owner)[-1].type in BLOCKS else Slip.BRACES
        for count in range(min(3, len(after) + 1)):
            if all(map(is_movable, group := [node, *after[:count]])):
                yield edit(slip, 1.5 + depth / 2, node, *moved(code, group, Change("after", inside[-1])))
        owner, depth = inside[-1], depth + 1


def reorderings(code: Code, node: Node) -> Iterator[Edit]:
    """A statement that runs too early. A declaration stays, and its value is given again later."""
    later = [each for each in siblings(node)[1] if is_statement(each)] if is_statement(node) else []
    for index, other in enumerate(later):
        if is_movable(node) and (index == 0 or (bodies(other) and not bodies(node))):
            yield edit(Slip.ORDER, 2.5, node, *moved(code, [node], Change("after", other)))
        if node.type not in DECLARATIONS or not bodies(other):
            continue
        for name, value, holder in code.assignments:
            if holder.parent == node and value.type in SUBSCRIPTS:
                yield edit(Slip.ORDER, 2.5, node, Change("after", other, f"{name} = {code.text(value)};"))


def branches(code: Code, node: Node) -> Iterator[Edit]:
    if node.type != "if_statement" or is_else_if(node):
        return
    links, start = chain(node), node.start_byte
    source, margin = code.source[start : node.end_byte], "\n" + code.indent(node)
    joints = [link for link in links[1:] if condition_of(link)]

    def unchained(cuts: Sequence[Node]) -> Change:
        text = source
        for link in reversed(cuts):
            at = link.start_byte - start
            if code.is_python:
                text = text[:at] + text[at:].removeprefix("el")
            else:
                text = "".join(text[:at].rsplit("else", 1)) + text[at:]
        return Change("replace", node, text.replace(margin, "\n"))

    for index, link in enumerate(joints):
        yield edit(Slip.CHAINED, 1, link, unchained([link]))
        yield edit(Slip.CHAINED, 2 - index / 100, link, unchained(joints[index:]))  # the fewer, the likelier
    before, after = siblings(node)
    run = [*before[-1:], node, *takewhile(lambda each: each.type == "if_statement", after)]
    for first, *rest in (run[:2], run):
        follows_an_if = before and first.type == "if_statement"
        if follows_an_if and all(condition_of(chain(each)[-1]) for each in (first, *rest[:-1])):
            joined = ("\nel" if code.is_python else "\nelse ").join(map(code.text, (first, *rest)))
            changes = [Change("replace", first, joined), *(Change("replace", each) for each in rest)]
            yield edit(Slip.UNCHAINED, 1.5 if len(rest) == 1 else 2, node, *changes)
    if condition_of(links[-1]) and not above(node, LOOPS):
        end = [node, *statements_in(bodies(node)[-1])][-1]
        for body in bodies(node):
            inside = code.text(statements_in(body)[-1]) if statements_in(body) else ""
            added = f"\nelse:\n {inside}" if code.is_python else f"\nelse {inside}"
            yield edit(Slip.NO_ELSE, 3, end, Change("replace", node, code.text(node) + added))
    for one, other in pairwise(map(statements_in, bodies(node))):
        if len(one) == len(other) == 1:  # two answers, each in the other's branch
            changes = [
                Change("replace", one[0], code.text(other[0])),
                Change("replace", other[0], code.text(one[0])),
            ]
            yield edit(Slip.VALUE, 2.25, one[0], *changes)
    if len(links) == 1:
        yield replace(Slip.ONCE, 2, node, "while" + code.text(node).removeprefix("if"))


def wide_else(code: Code, node: Node) -> Iterator[Edit]:
    """An `else` that also takes the case of equals."""
    if node.type != "if_statement" or is_else_if(node) or condition_of(last := chain(node)[-1]):
        return
    tested = [each for link in chain(node)[:-1] if (test := condition_of(link)) for each in within(test)]
    place = next(each for each in next(ancestors(last)).children if each.type == "else")
    for each in tested:
        if code.operator(each) in COMPARISONS:
            for sign in ("<", ">", "=="):
                guard = f" {sign} ".join(map(code.text, parts(each)))
                if code.is_python:
                    yield replace(Slip.ELSE, 3.25, place, f"elif {guard}")
                else:
                    yield edit(Slip.ELSE, 3.25, place, Change("replace", last, code.guarded(guard, last)))


def missing_else(code: Code, node: Node) -> Iterator[Edit]:
    """The statement after an `if` is taken to run only when no branch did."""
    if node.type != "if_statement" or is_else_if(node) or not condition_of(chain(node)[-1]):
        return
    for after in filter(is_movable, siblings(node)[1][:1]):
        otherwise = "\nelse:\n" if code.is_python else "\nelse\n"
        text = code.text(node) + otherwise + indent(code.text(after), " ")
        if not bodies(after):
            yield edit(Slip.UNGUARDED, 2.5, after, Change("replace", node, text), Change("replace", after))


def stray_else(code: Code, node: Node) -> Iterator[Edit]:
    """In Python, one that stands under the wrong `if`."""
    if not code.is_python or node.type != "else_clause":
        return
    outermost = [each for each in ancestors(node) if bodies(each) and each.end_byte == node.end_byte][-1:]
    for top in outermost:
        head = code.source[top.start_byte : node.start_byte].rstrip()
        for other in within(top):
            is_open = other.type == "if_statement" and condition_of(chain(other)[-1])
            if is_open and other.end_byte in (node.end_byte, top.start_byte + len(head)):
                text = head + "\n" + indent(code.text(node), code.indent(other))
                text = text.replace("\n" + code.indent(top), "\n")
                yield edit(Slip.STRAY_ELSE, 1.5, node, Change("replace", top, text))


def dangling_else(code: Code, node: Node) -> Iterator[Edit]:
    """Without braces an `else` goes with the nearest `if`, however it is indented."""
    inner = field(node, "consequence")
    if not inner or inner.type != "if_statement" or not (rest := field(inner, "alternative")):
        return
    word = next(each for each in (*inner.children, *rest.children) if each.type == "else")
    if not field(node, "alternative") and word.start_point.column < inner.start_point.column:
        source, cuts = code.source, (node.start_byte, inner.start_byte, word.start_byte, node.end_byte)
        head, first, second = (source[start:end] for start, end in pairwise(cuts))
        yield edit(Slip.STRAY_ELSE, 0.75, word, Change("replace", node, f"{head}{{ {first} }} {second}"))


def open_cases(code: Code, node: Node) -> Iterator[Edit]:
    if node.type in ("case_statement", "switch_block_statement_group") and node.next_named_sibling:
        last = parts(node)[-1]
        if is_statement(last) and last.type not in JUMPS:
            yield add_after(Slip.FALLS, 1, last, "break;")


def missing_guards(code: Code, node: Node) -> Iterator[Edit]:
    if not is_movable(node) or node.type in LOOPS:
        return
    needed = list(guards(code, node))
    if not bodies(node) and any(each.type in STRINGS for each in within(node)):
        for name, sort in code.visible(node).items():
            flags = [name, f"not {name}" if code.is_python else f"!{name}"]
            needed += flags if code.is_python or sort.startswith("bool") else []
            needed += [f"{name} > 0", f"{name} == 0"] if sort == "int" and not code.is_python else []
    for guard in needed:
        yield replace(Slip.UNGUARDED, 3, node, code.guarded(guard, node))


def resets(code: Code, node: Node) -> Iterator[Edit]:
    if node.type not in LOOPS or not (inside := statements_in(field(node, "body"))):
        return
    starts = {
        name: (value, holder) for name, value, holder in code.assignments if holder.end_byte < node.start_byte
    }
    for name in code.visible(node):
        if changes_in(code, node, name) or f"{name}.append" in code.text(node):
            value, holder = starts.get(name, (None, node))
            counter = code.counters(inside[0])[:1] if code.visible(node)[name] == "int" else []
            for again in (code.text(value) or "0", *counter):
                change = Change("before", inside[0], code.statement(f"{name} = {again}"))
                yield edit(Slip.RESET, 1.75 if again == code.text(value) else 2.25, holder, change)


def missing_statements(code: Code, node: Node) -> Iterator[Edit]:
    for body in bodies(node):
        if is_else_if(node) or not (inside := statements_in(body)):
            continue
        needed = []
        if node.type == "if_statement" and above(node, LOOPS):
            yield add_after(Slip.MISSING, 2.5, inside[-1], code.statement("break"))
            for name, value, _ in code.assignments:
                if name in code.visible(node) and code.text(value).lower() in ("true", "false", "0", "1"):
                    opposite = f"not {code.text(value)}" if code.is_python else f"!{code.text(value)}"
                    needed += [f"{name} = {opposite}"] if value.type not in NUMBERS else [f"{name} += 1"]
        elif node.type == "while_statement":
            needed += [f"{name} {sign}= 1" for name in code.counters(inside[0]) for sign in "+-"]
        if node.type in LOOPS:  # "the one before" is never brought up to date
            for each in within(node):
                if code.operator(each) in (*COMPARISONS, "-") and holds(body, each):
                    sides = [code.text(side) for side in parts(each)][:2]
                    needed += [
                        f"{a} = {b}" for a, b in (sides, sides[::-1]) if code.visible(node).get(a) == "int"
                    ]
        inner = (
            {name for each in within(body) for name in code.visible(each)}
            if needed and not code.is_python
            else set()
        )
        for text in needed:
            if not (inner - code.visible(inside[-1]).keys()).isdisjoint(re.findall(r"\w+", text)):
                continue  # it would not compile
            yield add_after(Slip.MISSING, 3 + len(owners(node)) / 8, inside[-1], code.statement(text))


def swaps(code: Code, node: Node) -> Iterator[Edit]:
    """Assignments in a row that touch two places of a list are meant to swap them."""

    def assigns(each: Node) -> bool:
        inner = parts(each)[:1] if each.type == "expression_statement" else []
        return each.type in DECLARATIONS or any(part.type in ASSIGNMENTS for part in inner)

    if not is_statement(node):
        return
    for count in (1, 2, 3, 4):
        group = [node, *siblings(node)[1]][:count]
        used = [each for member in group for each in within(member) if each.type in SUBSCRIPTS]
        places = list({code.text(each).replace(" ", ""): each for each in used})
        written = [
            member for member in group if any(is_target(each) and holds(member, each) for each in used)
        ]
        if len(places) == 2 and all(map(assigns, group)) and group[-1] in written:
            a, b = places
            kind = "var" if code.is_java else "auto"
            right = (
                f"{a}, {b} = {b}, {a}" if code.is_python else f"{{ {kind} _t = {a}; {a} = {b}; {b} = _t; }}"
            )
            rest = [Change("replace", each) for each in written[1:]]
            place = written[0] if group == written else written[-1]  # with a spare variable, its use is last
            yield edit(Slip.SWAP, 2.25, place, Change("replace", written[0], right), *rest)


def stray_semicolons(code: Code, node: Node) -> Iterator[Edit]:
    if not code.is_python and bodies(node) and code.text(bodies(node)[-1]) == ";":
        holder = next(each for each in (node, *ancestors(node)) if each.parent and each.parent.type in BLOCKS)
        for following in siblings(holder)[1][:1]:
            text = code.text(node).removesuffix(";") + code.text(following)
            yield edit(Slip.SEMICOLON, 1, node, Change("replace", node, text), Change("replace", following))


def unset(code: Code, node: Node) -> Iterator[Edit]:
    if node.type in DECLARATIONS and is_statement(node) and above(node, FUNCTIONS) and not code.is_java:
        for name in node.children_by_field_name("declarator"):
            if name.type == "identifier":
                yield edit(Slip.UNSET, 1, name, Change("after", node, f"{code.text(name)} = 0;"))
            elif name.type == "array_declarator":
                items = code.text(parts(name)[0])
                yield edit(Slip.UNSET, 1, name, Change("after", node, f"for (auto &_e : {items}) _e = 0;"))


def locals_(code: Code, node: Node) -> Iterator[Edit]:
    """A variable of its own, where the one outside was meant."""
    outer = {name for name, _, holder in code.assignments if not above(holder, FUNCTIONS)}
    for name, _, holder in code.assignments:
        if node.type in DECLARATIONS and holder.parent == node and name in code.visible(node):
            yield replace(Slip.LOCAL, 1, node, code.text(holder) + ";")
        elif code.is_python and node.type in FUNCTIONS and name in outer and holds(node, holder):
            first = statements_in(field(node, "body"))[0]
            yield edit(Slip.LOCAL, 1.5, holder, Change("before", first, f"global {name}"))
    function, parameter = above(node, FUNCTIONS), field(node, "declarator")
    if function and node.type == "parameter_declaration" and parameter and parameter.type == "identifier":
        name = code.text(parameter)
        if re.search(
            rf"\b{name}(\[[^]]*\])? *([-+]?=(?!=)|\+\+|\.push)|(>> *|swap\(){name}\b", code.text(function)
        ):
            yield replace(Slip.LOCAL, 1, parameter, f"&{name}")


def unclosed(code: Code, node: Node) -> Iterator[Edit]:
    if not code.is_java or node.type != "block":
        return
    for name, value, holder in code.assignments:
        if holder.parent in parts(node) and "Writer(" in code.text(value):
            closing = Change("after", parts(node)[-1], f"{name}.close();")
            yield edit(Slip.UNCLOSED, 1, node.children[-1], closing)


def calls(code: Code, node: Node) -> Iterator[Edit]:
    text = code.text(node)
    if node.type == "expression_statement":
        if re.fullmatch(r"[\w.]+;?", text):
            yield replace(Slip.NOT_CALLED, 1, node, code.statement(text.removesuffix(";") + "()"))
        elif call := re.fullmatch(r"\w+\((\w+).*|(\w+) *[-+] *\w+;?", text):
            yield replace(Slip.RESULT, 2, node, f"{call[1] or call[2]} = {text}")
    if code.is_python and node.type in FUNCTIONS:
        last = statements_in(field(node, "body"))[-1]
        variables = {} if last.type == "return_statement" else code.visible(last)
        for result in (*variables, "True", "False"):
            yield add_after(Slip.MISSING, 2, last, f"return {result}")


MAKERS = (
    removals,
    moves_out,
    moves_in,
    reorderings,
    branches,
    wide_else,
    missing_else,
    stray_else,
    dangling_else,
    open_cases,
    missing_guards,
    resets,
    missing_statements,
    swaps,
    stray_semicolons,
    unset,
    locals_,
    unclosed,
    calls,
)
