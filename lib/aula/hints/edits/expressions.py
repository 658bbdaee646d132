"""Edits within a line."""

import re
from collections.abc import Iterator
from itertools import permutations, product

from tree_sitter import Node

from aula.hints.edits.code import (
    ASSIGNMENTS,
    BINARY,
    CALLS,
    COMPARISONS,
    FUNCTIONS,
    LOOPS,
    NUMBERS,
    STRINGS,
    SUBSCRIPTS,
    Code,
    above,
    ancestors,
    condition_of,
    definition_of,
    field,
    holds,
)
from aula.hints.edits.edit import Change, Edit, Slip, edit, replace
from aula.judge.syntax import parts, within

HUGE = "2000000000"  # above every value of a test, and within an `int`
OPERATORS = {  # what may have been meant
    Slip.AND_OR: {"and": "or", "or": "and", "&&": "||", "||": "&&"},
    Slip.SUM: {"+": "-", "-": "+", "/": "// %", "//": "%", "%": "// /", "+=": "-=", "-=": "+="},
    Slip.ACCUMULATE: {"=": "+=", "+=": "="},
}
# For a pattern that is the whole of an expression: the slip, and what may have been meant.
PYTHON_REWRITES = [
    (r".*\.split\([^()]*\)(\[1:\])?", Slip.TEXT, r"list(map(int, \g<0>))"),
    (r"input\(.*\)|.*\.readline\(\)", Slip.TEXT, r"int(\g<0>)"),
    (r"input\(.*\)|.*\.readline\(\)", Slip.READING, r"\g<0>.split()"),
    (r"sum(\(\w+\))", Slip.SUM, r"len\1"),
    (r"(.*)\.readline\(\)", Slip.READING, r"\1.read()"),
    (r"map\(.*\)", Slip.READING, r"list(\g<0>)"),
    (r"(\w+\.pop)\(\)", Slip.INDEX, r"\1(0)"),
    (r"(\w+\.pop)\(0\)", Slip.INDEX, r"\1()"),
    (r"(\w+)\.remove(\(.*\))", Slip.POSITION, r"\1.pop\2"),
    (r"(\w+)\.pop(\(.+\))", Slip.POSITION, r"\1.remove\2"),
    (r"(\w+)\.append\((.*)\)", Slip.LINE, r"\1.insert(0, \2)"),
    (r"(\w+)\.insert\(0, *(.*)\)", Slip.LINE, r"\1.append(\2)"),
    (r"set(\(.*\))", Slip.REPEATS, r"list\1"),
    (r"print\((\w+)\)", Slip.PRINTING, r"print(*\1)"),
    (r"(print\(.+)\)", Slip.PRINTING, r"\1, end=' ')"),
    (r"(print\(.+), *end *=.*\)", Slip.PRINTING, r"\1)"),
    (r"(range\([^,]+,[^,]+)\)", Slip.BOUND, r"\1, -1)"),
    (r"range\([^,]+,([^,]+)\)", Slip.BOUND, r"range(\1)"),
    (r"range\((\w+) *\+ *1,[^,]+\)", Slip.BOUND, r"range(\1)"),
    (r"(.+) is (?!not)(.+)", Slip.IDENTITY, r"\1 == \2"),
    (r"\{(.* for .*)\}", Slip.REPEATS, r"[\1]"),
    (r"((max|min)\(\w+)\)", Slip.TEXT, r"\1, key=int)"),
]
OTHER_REWRITES = [
    (r"(.*)\.println(\([^)].*)", Slip.PRINTING, r"\1.print\2"),
    (r"(.*)\.print(\(.+)", Slip.PRINTING, r"\1.println\2"),
    (r"(\w+) *== *(\".*\")|(\w+\.get\(.*\)) *== *(.+)", Slip.IDENTITY, r"\1\3.equals(\2\4)"),
    (r"([\w\[\]]+)\+\+|\+\+([\w\[\]]+)", Slip.SUM, r"\1\2--"),
    (r"([\w\[\]]+)--|--([\w\[\]]+)", Slip.SUM, r"\1\2++"),
    (r"(\w+ *[<>]=? *)([\w\[\]]+)( *[<>]=? *\w+)", Slip.HALF, r"\1\2 && \2\3"),
    (r"(\w+) *= *\1\+\+", Slip.ACCUMULATE, r"\1++"),
]
REWRITES = [
    (r"((?:Math\.|std::)?)max(\(.*\))", Slip.SUM, r"\1min\2"),
    (r"((?:Math\.|std::)?)min(\(.*\))", Slip.SUM, r"\1max\2"),
    (r"(?:Math\.|std::)?abs(\(.*\))", Slip.SUM, r"\1"),
    (r"(\S+ *==) *(\d+) (or|\|\|) (\d+)", Slip.HALF, r"\1 \2 \3 \1 \4"),
    (r"(\S+ *==) *(\d+) (or|\|\|) (\d+) \3 (\d+)", Slip.HALF, r"\1 \2 \3 \1 \4 \3 \1 \5"),
    (r"(?:not |!)(.+)", Slip.CONDITION, r"\1"),
    (r"(.+) (and|&&) (.+ (or|\|\|) .+)", Slip.AND_OR, r"\1 \2 (\3)"),
    (r"(.+) and (.+) and (.+)", Slip.AND_OR, r"\1 and (\2 or \3)"),
    (r"(.+) && (.+) && (.+)", Slip.AND_OR, r"\1 && (\2 || \3)"),
    (r"(.+ (or|\|\|) .+) (and|&&) (.+)", Slip.AND_OR, r"(\1) \3 \4"),
]


def context(code: Code, node: Node, otherwise: Slip) -> Slip:
    """A slip is better named by what the expression is for than by what it is made of."""
    for each in ancestors(node):
        if each.type in SUBSCRIPTS and not holds(parts(each)[0], node):
            return Slip.INDEX
        if each.type in LOOPS and not holds(field(each, "body"), node):
            return Slip.BOUND
        if each.type == "for_in_clause":
            return Slip.BOUND
    return otherwise


def operators(code: Code, node: Node) -> Iterator[Edit]:
    if not (sign := code.operator(node)):
        return
    token, alone = node.children[1], node.parent and node.parent.type == "expression_statement"
    if sign == "==" and alone:
        yield replace(Slip.EQUALS, 1, token, "=")
    elif sign == "=" and node.type == "assignment_expression" and not alone:
        yield replace(Slip.EQUALS, 1, token, "==")
    elif sign in COMPARISONS:
        for other in COMPARISONS:
            cost = _confusion(sign, other)
            yield replace(context(code, token, Slip.COMPARISON), cost, token, other)
    joins_text = sign == "+" and any(each.type in STRINGS for each in within(node))
    for slip, meant in OPERATORS.items() if not joins_text else ():
        for other in meant.get(sign, "").split():
            adds_nothing = other == "+=" and code.text(parts(node)[-1]).lower() in ("0", "false")  # a removal
            if (code.is_python or other != "//") and not adds_nothing:
                yield replace(context(code, token, slip), 1.5, token, other)
    if node.type in BINARY and sign in ("+", "-", "*", "and", "or", "&&", "||"):
        slip = context(code, node, Slip.CONDITION if sign in OPERATORS[Slip.AND_OR] else Slip.SUM)
        if not any(each.type in STRINGS for each in within(node)):
            for side in parts(node):
                # Taking a `+ 1` away is a little likelier than making up for it in another line.
                yield replace(slip, 1.4 if parts(node)[1].type in NUMBERS else 2.5, node, code.text(side))
    if node.type in BINARY and sign == "-":
        left, right = map(code.text, parts(node))
        yield replace(context(code, node, Slip.SUM), 1.5, node, f"{right} - ({left})")


def _confusion(written: str, meant: str) -> float:
    """The cost of one comparison for another. `<=` for `<` is the commonest slip of all."""
    if written == f"{meant}=":
        return 0.9
    is_opposite = {written, meant} in ({"<", ">"}, {"<=", ">="}, {"==", "!="})
    return 1 if is_opposite or written[0] == meant[0] else 2


def constants(code: Code, node: Node) -> Iterator[Edit]:
    text = code.text(node)
    given = [holder for _, value, holder in code.assignments if value in (node, node.parent)]
    first = {name: holder for name, _, holder in reversed(code.assignments)}.values()
    is_start = any(holder in first for holder in given) and not above(node, {"if_statement"})
    slip = Slip.START if is_start else Slip.VALUE
    if node.type in ("true", "false"):
        opposite = "false" if node.type == "true" else "true"
        yield replace(slip, 1.5, node, opposite.title() if code.is_python else opposite)
    elif node.type in STRINGS and text[0] in "\"'":
        if code.is_python and "{" in text:
            yield replace(Slip.F_STRING, 1, node, f"f{text}")
        for other in code.nodes:
            if other.type in STRINGS and 2 < len(code.text(other)) < 8 and 2 < len(text) < 8:
                yield replace(slip, 2, node, code.text(other))
    elif node.type in NUMBERS and text.isdecimal():
        if re.search(r"(?m)= *[^(\n]*(\([^(\n]*\))?\.split\(\) *$", code.source):  # some list holds text
            yield replace(Slip.TEXT, 2.75, node, f"'{text}'")
        slip, number = context(code, node, Slip.START if is_start else Slip.NUMBER), int(text)
        for step, cost in ((-1, 1.5), (1, 1.5), (-number, 2.75), (-2, 3), (2, 3)):
            yield replace(slip, cost, node, f"({number + step})")
        if slip == Slip.START:
            for start in ("0", HUGE, *(f"{name}[0]" for name in code.named(node, "list"))):
                yield replace(slip, 2, node, start)
        if slip == Slip.BOUND:
            for name in code.counters(node):
                yield replace(slip, 2, node, f"({name} + 1)")
        if slip in (Slip.BOUND, Slip.INDEX) and number > 2:  # the size of the lesson's example
            for name in code.named(node, "int"):
                yield replace(slip, 3, node, f"({name} - 1)")
        if slip != Slip.NUMBER or given or (node.parent and code.operator(node.parent) in COMPARISONS):
            for name in code.named(node, "int"):
                yield replace(slip, 3, node, name)


def is_variable(code: Code, node: Node) -> bool:
    parent = node.parent
    if node.type != "identifier" or not parent or code.text(node) not in code.visible(node):
        return False
    is_label = node in (field(parent, "attribute"), field(parent, "field"), field(parent, "name"))
    return not is_label and (parent.type == "assignment" or not definition_of(node))


def variables(code: Code, node: Node) -> Iterator[Edit]:
    if not is_variable(code, node) or not node.parent:
        return
    name, slip = code.text(node), context(code, node, Slip.VARIABLE)
    sort = code.visible(node)[name]
    line = above(node, {"expression_statement", "parenthesized_expression", "comparison_operator"}) or node
    uses = [each for each in within(line) if code.text(each) == name]
    function = above(node, FUNCTIONS) if code.is_python else None  # whose parameters may be of any sort
    given = re.findall(r"\w+", code.text(field(function, "parameters"))) if function else []
    for other in (*code.named(node, sort), *given):
        was_meant = other in code.unread and not is_target(node) and not above(node, LOOPS)
        yield replace(Slip.VARIABLE if sort == "list" else slip, 1.25 if was_meant else 2, node, other)
        if len(uses) > 1 and uses[0] == node:
            yield edit(slip, 2.5, node, *(Change("replace", use, other) for use in uses))
    if sort == "list" and any(value == node for _, value, _ in code.assignments):
        yield replace(Slip.COPY, 1.5, node, f"{name}[:]" if code.is_python else f"{name}.clone()")
    if sort == "list" and code.is_python and node == field(node.parent, "right"):
        for start in ("1", *(f"{counter} + 1" for counter in code.counters(node))):
            yield replace(Slip.BOUND, 2, node, f"{name}[{start}:]")
        yield replace(Slip.BOUND, 2.5, node, f"{name}[::-1]")
        if node.parent.type == "for_statement":  # the loop may change the list that it goes through
            yield replace(Slip.COPY, 1.5, node, f"{name}[:]")
    if (
        code.is_python
        and sort == "int"
        and code.operator(node.parent) in ("=", *COMPARISONS)
        and not is_target(node)
    ):
        yield replace(Slip.TEXT, 1.5, node, f"int({name})")
    if sort == "int" and not is_target(node):
        if slip == Slip.VARIABLE:
            for items in code.named(node, "list"):
                yield replace(Slip.POSITION, 2, node, f"{items}[{name}]")
                for counter in code.counters(node):
                    yield replace(Slip.VARIABLE, 3, node, f"{items}[{counter}]")
        limits = (
            re.findall(r"[<>=] *(\d+)\b", code.source) if code.operator(node.parent) in COMPARISONS else []
        )
        for number in list(dict.fromkeys(("0", "1", *limits)))[:6]:
            yield replace(slip, 3, node, number)


def is_target(node: Node) -> bool:
    if node.parent and node.parent.type == "pattern_list":  # as in `a, b = b, a`
        node = node.parent
    parent = node.parent
    if parent and parent.type == "binary_expression" and parent.children[1].type == ">>":  # as in `cin >> n`
        return node == parts(parent)[-1]
    changes = parent and parent.type in ASSIGNMENTS | {"update_expression"}
    return bool(parent and changes and node == parts(parent)[0])


def off_by_one(code: Code, node: Node) -> Iterator[Edit]:
    text = code.text(node)
    counts = re.fullmatch(r"len\(\w+\)|\w+\.(length|size\(\))", text)
    whole = is_variable(code, node) and code.visible(node)[text] == "int" and not is_target(node)
    is_a_limit = re.fullmatch(r"(max|min)\(\w+\)", text) and context(code, node, Slip.SUM) == Slip.BOUND
    if counts or whole or is_a_limit or code.operator(node) in ("/", "//"):
        slip = context(code, node, Slip.SUM)
        for sign in "+-":
            yield replace(slip, 3.5 if slip == Slip.SUM else 1.5, node, f"({text} {sign} 1)")
    if whole and code.is_python and context(code, node, Slip.SUM) == Slip.BOUND:
        for items in code.named(node, "list"):  # it may have lost some values since they were counted
            yield replace(Slip.BOUND, 2.25, node, f"len({items})")
    if counts:
        for name in code.named(node, "int"):
            yield replace(context(code, node, Slip.VARIABLE), 3, node, name)


def positions(code: Code, node: Node) -> Iterator[Edit]:
    text = code.text(node)
    if node.type in SUBSCRIPTS and ":" not in text and not is_target(node):
        items, _, index = text.removesuffix("]").partition("[")
        yield replace(Slip.POSITION, 2, node, f"({index})")
        for name in code.named(node, "int"):
            yield replace(Slip.INDEX, 2.5 if name in code.counters(node) else 3, node, f"{items}[{name}]")
        for name in code.named(node, "int"):
            yield replace(Slip.VARIABLE, 3, node, name)
    place = re.fullmatch(r"(\w+) *[-+] *1", text)
    if place and node.type in BINARY and context(code, node, Slip.POSITION) == Slip.POSITION:
        for items in code.named(node, "list"):
            yield replace(Slip.POSITION, 2, node, f"{items}[{place[1] if '+' in text else text}]")
    if node.type in CALLS and (limit := re.fullmatch(r"range\(([^,]+)\)", text)):
        for start in ("1", *(f"{counter} + 1" for counter in code.counters(node))):
            yield replace(Slip.BOUND, 2, node, f"range({start}, {limit[1]})")
        for items in code.named(node, "list") if limit[1] in code.counters(node) else []:
            yield replace(Slip.BOUND, 2, node, f"range({limit[1]} + 1, len({items}))")


def compared(code: Code, node: Node) -> Iterator[Edit]:
    """Both sides of a comparison, or one that is a number, where elements of a list were meant."""
    if code.operator(node) not in COMPARISONS or context(code, node.children[1], Slip.SUM) != Slip.SUM:
        return
    (left, right), sign = map(code.text, parts(node)[:2]), code.operator(node)
    for side in (left, right) if "[" in left and "[" in right else []:
        yield replace(Slip.CONDITION, 3, node, f"{side} {sign} 0")
    for other in (">", "==") if right.isdecimal() and int(right) > 1 else ():  # a count is taken for a value
        yield replace(Slip.CONDITION, 3, node, f"{left} {other} 0")
    for items in code.named(node, "list"):
        if "[" not in left + right and not right.isdecimal():
            yield replace(Slip.POSITION, 1.5, node, f"{items}[{left}] {sign} {items}[{right}]")
        for name in code.counters(node)[:1]:
            if (left, right) == (f"{items}[0]", f"{items}[1]"):
                yield replace(Slip.INDEX, 2, node, f"{items}[{name}] {sign} {items}[{name} + 1]")
        if right.isdecimal() and int(right) > 1:  # a value of the lesson's example
            for place in (
                "0",
                *code.named(node, "int"),
                *(f"{name} - 1" for name in code.named(node, "int")),
            ):
                yield replace(Slip.FIXED, 2.5, parts(node)[1], f"{items}[{place}]")


def assignments(code: Code, node: Node) -> Iterator[Edit]:
    if node.type not in ASSIGNMENTS or len(parts(node)) != 2 or not above(node, LOOPS):
        return
    (left, right), value = map(code.text, parts(node)), parts(node)[1]
    if code.operator(node) == "=" and value.type in {"identifier", *SUBSCRIPTS}:
        yield replace(Slip.BACKWARDS, 1.5, node, f"{right} = {left}")
    if code.operator(node) == "=" and right.startswith("+"):
        yield replace(Slip.ACCUMULATE, 1, node, f"{left} += {right[1:]}")
    guard = above(node, {"if_statement"})
    if not guard or not (condition := condition_of(guard)):
        return
    if code.operator(node) == "=" and code.operator(value) and left not in right:
        yield replace(Slip.SUM, 2.5, node, f"{left} += 1")
    sides = parts(condition) if code.operator(condition) in COMPARISONS else []
    for side, other in permutations(sides, 2):
        kept = code.text(side)
        if kept == left:  # a new record is the value that beat the old one
            yield replace(Slip.RECORD, 2, node, f"{left} = {code.text(other)}")
        elif kept == right and other.type not in NUMBERS:  # and it is the record that has to be beaten
            yield replace(Slip.RIVAL, 1.25, other, left)
        elif kept.endswith(f"[{right}]") and other.type in SUBSCRIPTS:
            yield replace(Slip.RIVAL, 1.25, other, kept.replace(f"[{right}]", f"[{left}]"))


def results(code: Code, node: Node) -> Iterator[Edit]:
    """Whole calculations that were meant to be something simple."""
    parent = node.parent
    if not parent or node.type not in SUBSCRIPTS | BINARY | CALLS | {"identifier"} or is_target(node):
        return
    if code.operator(parent) in ("+", "+=") and above(node, LOOPS) and node == parts(parent)[-1]:
        yield replace(Slip.SUM, 2.5, node, "1")
    if not above(node, LOOPS) and (node.type in SUBSCRIPTS or code.operator(node) in ("/", "//")):
        for items in code.named(node, "list"):
            sizes = [f"len({items})"] if code.is_python else code.named(node, "int")
            for size in sizes:
                for place in (f"{size} - 1", f"{size} {'//' if code.is_python else '/'} 2"):
                    slip = Slip.INDEX if code.text(node).startswith(f"{items}[") else Slip.SUM
                    yield replace(slip, 2.5, node, f"{items}[{place}]")


def exchanges(code: Code, node: Node) -> Iterator[Edit]:
    """The two values of a sentence, each in the other's place."""
    if node.type == "expression_statement" and re.search(r"print|write|<<|[\"']", code.text(node)):
        values = [each for each in within(node) if each.type in SUBSCRIPTS or is_variable(code, each)]
        values = [each for each in values if not above(each, SUBSCRIPTS) and not is_target(each)]
        values = [each for each in values if code.operator(next(ancestors(each))) in ("", "+", "<<")]
        values = [each for each in values if code.visible(node).get(code.text(each), "int") == "int"]
        if len(values) > 1:
            a, b = values[-2:]
            changes = Change("replace", a, code.text(b)), Change("replace", b, code.text(a))
            yield edit(Slip.EXCHANGED, 1.5, a, *changes)


def conditions(code: Code, node: Node) -> Iterator[Edit]:
    if node.type in LOOPS or not (condition := condition_of(node)):
        return
    text, (no, both) = code.text(condition), ("not ", "and") if code.is_python else ("!", "&&")
    yield replace(Slip.CONDITION, 2, condition, f"{no}({text})")
    for guard in guards(code, condition):
        yield replace(Slip.UNGUARDED, 3, condition, f"({text}) {both} {guard}")
    if not above(node, LOOPS):
        for name, joint in product(code.named(node, "int"), (both, "or" if code.is_python else "||")):
            yield replace(Slip.CONDITION, 3.5, condition, f"({text}) {joint} {name} == 0")


def guards(code: Code, node: Node) -> Iterator[str]:
    """Conditions that may have been forgotten here: the cases that other comparisons leave open."""
    for each in code.nodes:
        if not holds(node, each) and code.operator(each) in COMPARISONS:
            names, visible = [code.text(side) for side in parts(each)], code.visible(node)
            if all(name in visible for name in names) and context(code, each, Slip.SUM) != Slip.BOUND:
                yield " == ".join(names)


def rewrites(code: Code, node: Node) -> Iterator[Edit]:
    if node.type == "call" and code.text(node) == "input()":
        for file in re.findall(r"(\w+) *= *open\(.\w+\.in\b", code.source):
            yield replace(Slip.KEYBOARD, 1, node, f"{file}.readline()")
    if re.fullmatch(r"\S*\.read\(\)\.split\(\)", code.text(node)) and "[0]" not in code.source:
        yield replace(Slip.READING, 1.5, node, f"{code.text(node)}[1:]")  # N is taken for a value
    if node.type == "slice" and code.text(node).endswith(":-1"):
        yield replace(Slip.BOUND, 1.5, node, code.text(node).removesuffix("-1"))
    if node.type.endswith(("call", "invocation", "expression", "operator", "comprehension")):
        for pattern, slip, meant in REWRITES + (PYTHON_REWRITES if code.is_python else OTHER_REWRITES):
            if found := re.fullmatch(pattern, code.text(node)):
                # A list that is filled from the other end makes up for any reversal elsewhere.
                yield replace(slip, 2.5 if slip == Slip.LINE else 1.5, node, found.expand(meant))


MAKERS = (
    operators,
    constants,
    variables,
    off_by_one,
    positions,
    compared,
    assignments,
    results,
    exchanges,
    conditions,
    rewrites,
)
