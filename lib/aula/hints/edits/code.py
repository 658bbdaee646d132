"""A program's syntax tree, with one set of words for Python, Java and C++."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from tree_sitter import Node

from aula.hints.edits.edit import Change
from aula.judge.languages.language import Language
from aula.judge.syntax import code_only, parts, tree_of, within

BLOCKS = {"module", "block", "compound_statement"}
FUNCTIONS = {"function_definition", "method_declaration"}
LOOPS = {"for_statement", "enhanced_for_statement", "for_range_loop", "while_statement", "do_statement"}
DECLARATIONS = {"declaration", "local_variable_declaration", "field_declaration"}
DECLARATORS = {"init_declarator", "variable_declarator"}
PARAMETERS = {"parameter_declaration", "formal_parameter"}
ASSIGNMENTS = {"assignment", "augmented_assignment", "assignment_expression"}
BINARY = {"binary_operator", "boolean_operator", "comparison_operator", "binary_expression"}
SUBSCRIPTS = {"subscript", "array_access", "subscript_expression"}
CALLS = {"call", "method_invocation", "call_expression"}
NUMBERS = {"integer", "decimal_integer_literal", "number_literal"}
STRINGS = {"string", "string_literal"}
JUMPS = {"break_statement", "continue_statement", "return_statement"}
DEFINES = {  # the field that holds a new name, where that is not `declarator`
    **dict.fromkeys(["assignment", "for_statement", "for_in_clause"], "left"),
    **dict.fromkeys(["formal_parameter", "enhanced_for_statement"], "name"),
}
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Code:
    def __init__(self, source: str, language: Language) -> None:
        self.source, self.language = source, language
        self.root = tree_of(source, language.name)
        self.nodes = list(within(self.root))
        self.is_python = language.name == "python"
        self.is_java = language.name == "java"

    def text(self, node: Node | None) -> str:
        """A node's source, as if it began at the left margin."""
        if not node:
            return ""
        return self.source[node.start_byte : node.end_byte].replace("\n" + self.indent(node), "\n")

    def indent(self, node: Node) -> str:
        start = self.source[node.start_byte - node.start_point.column : node.start_byte]
        return start.removesuffix(start.lstrip())

    def statement(self, text: str) -> str:
        return text if self.is_python else f"{text};"

    def guarded(self, condition: str, node: Node) -> str:
        if self.is_python:
            return f"if {condition}:\n{self.text(node)}".replace("\n", "\n ")
        return f"if ({condition}) {{ {self.text(node)} }}"

    def edited(self, changes: Iterable[Change]) -> str | None:
        """The source with these changes; None if two of them overlap."""
        parts, done = [], 0
        for start, end, text in sorted(map(self._span, changes), key=lambda span: span[:2]):
            if start < done:
                return None
            parts += [self.source[done:start], text]
            done = end
        return "".join(parts) + self.source[done:]

    def _span(self, change: Change) -> tuple[int, int, str]:
        node, indent = change.node, self.indent(change.node)
        start, end, text = node.start_byte, node.end_byte, change.text.replace("\n", "\n" + indent)
        if change.how == "replace":
            return start, end, text or ("pass" if self.is_python else "{}")
        gap = "; " if self.is_python and len(indent) < node.start_point.column else "\n" + indent
        return (start, start, text + gap) if change.how == "before" else (end, end, gap + text)

    @cached_property
    def assignments(self) -> list[tuple[str, Node, Node]]:
        """Every `name = value`: the name, the value, and the node that holds both."""
        found = []
        for node in self.nodes:
            if node.type in DECLARATORS or (node.type in ASSIGNMENTS and self.operator(node) == "="):
                value = field(node, "right", "value")
                while value and value.type in ASSIGNMENTS:
                    value = field(value, "right")
                if value and parts(node)[0].type == "identifier":
                    found.append((self.text(parts(node)[0]), value, node))
        return found

    @cached_property
    def unread(self) -> set[str]:
        """The variables that a loop adds to, and that nothing else reads."""
        adding = r"\b(\w+) *(?:\+=|\+\+|= *\1 *\+)"
        others = re.findall(
            r"\b\w+\b(?! *=[^=])", re.sub(adding, "", code_only(self.source, self.language.name))
        )
        return set(re.findall(adding, self.source)) - set(others)

    @cached_property
    def _variables(self) -> list[tuple[str, str, Node, int]]:
        """Each one's name, its sort, and the node and the offset from which it can be seen."""
        found = []
        for node in self.nodes:
            if node.type != "identifier" or not (holder := definition_of(node)):
                continue
            name = self.text(node)
            if self.is_python:
                found.append((name, self._python_sort(name), above(node, FUNCTIONS) or self.root, 0))
                continue
            scope = holder if holder.type in LOOPS else holder.parent
            if scope := above(node, FUNCTIONS) if holder.type in PARAMETERS else scope:
                whole = node.parent if node.parent and node.parent.type in DECLARATORS else node
                found.append((name, self._declared_sort(node, holder), scope, whole.end_byte))
        return found

    def _python_sort(self, name: str) -> str:
        """Python declares nothing, so it goes by how the name is used."""
        if re.search(rf"\b{name} *= *open|\bas {name}\b", self.source):
            return "file"
        as_a_list = (
            rf"(?m)\b{name}(\[|\.append| *= *(\[|list\(|.*\.split\(\) *$))|(\bin |(len|max|min)\(|\*){name}\b"
        )
        return "list" if re.search(as_a_list, self.source) else "int"

    def _declared_sort(self, name: Node, holder: Node) -> str:
        kind = self.text(field(holder, "type"))
        if kind.startswith("String") and self.text(name) == "args":
            return "unused"
        declarator = self.text(name.parent if name.parent != holder else name).partition("=")[0]
        return "list" if re.search(r"[\[<*]", kind + declarator) else re.sub(r".*(long|short).*", "int", kind)

    def visible(self, node: Node) -> dict[str, str]:
        """The variables that may stand here, with their sorts: `list`, `int`, or another type."""
        return {
            name: sort
            for name, sort, scope, start in self._variables
            if holds(scope, node) and start <= node.start_byte
        }

    def named(self, node: Node, sort: str | None) -> list[str]:
        return [name for name, own in self.visible(node).items() if own == sort]

    def operator(self, node: Node) -> str:
        return self.text(node.children[1]) if node.type in BINARY | ASSIGNMENTS else ""

    def counters(self, node: Node) -> list[str]:
        """The variables of the loops around a node."""
        loops = [each for each in ancestors(node) if each.type in LOOPS | {"list_comprehension"}]
        heads = [field(loop, "left", "init", "initializer", "condition") for loop in loops]
        names = [name for head in heads if head for name in within(head) if name.type == "identifier"]
        return [name for name in dict.fromkeys(map(self.text, names)) if name in self.named(node, "int")]


def line(node: Node) -> int:
    return node.start_point.row + 1


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def above(node: Node, types: set[str]) -> Node | None:
    return next((each for each in ancestors(node) if each.type in types), None)


def holds(outer: Node | None, node: Node) -> bool:
    return outer is not None and outer.start_byte <= node.start_byte and node.end_byte <= outer.end_byte


def field(node: Node, *names: str) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


def definition_of(name: Node) -> Node | None:
    """If this identifier is given its first meaning here, the node that does so."""
    node = name
    while parent := node.parent:
        defined = parent.children_by_field_name("declarator")
        if parent.type in DEFINES:
            defined += parent.children_by_field_name(DEFINES[parent.type])
        if parent.type == "parameters" or (node in defined and "declarator" not in parent.type):
            return parent
        wraps = parent.type.endswith(("declarator", "pattern_list")) and parent.type != "function_declarator"
        if not wraps or node in (field(parent, "value"), field(parent, "size")):
            return None
        node = parent
    return None


def is_statement(node: Node) -> bool:
    kinds = LOOPS | DECLARATIONS | {"compound_statement"}
    is_header = node.parent and node.parent.type == "for_statement" and node != field(node.parent, "body")
    is_lone_block = node.type == "block" and node.parent is not None and node.parent.type == "block"
    return (node.type.endswith("_statement") or node.type in kinds or is_lone_block) and not is_header


def statements_in(body: Node | None) -> list[Node]:
    if not body:
        return []
    return parts(body) if body.type in BLOCKS else [body]


def condition_of(node: Node) -> Node | None:
    condition = field(node, "condition")
    while condition and condition.type in ("parenthesized_expression", "condition_clause"):
        condition = parts(condition)[-1]
    return condition


def chain(node: Node) -> list[Node]:
    """An `if`, each of its `else if`s, and the body of its `else`."""
    if any(child.type == ":" for child in node.children):  # Python lists them side by side
        clauses = node.children_by_field_name("alternative")
        return [node, *(field(clause, "body") or clause for clause in clauses)]
    if not (rest := field(node, "alternative")):
        return [node]
    rest = parts(rest)[0] if rest.type == "else_clause" else rest
    return [node, *(chain(rest) if rest.type == "if_statement" else [rest])]


def bodies(node: Node) -> list[Node]:
    """The blocks that a loop, an `if` or a `with` runs."""
    if node.type == "if_statement":
        return [field(each, "consequence") or each for each in chain(node)]
    return [body] if node.type in LOOPS | {"with_statement"} and (body := field(node, "body")) else []


def is_else_if(node: Node) -> bool:
    parent = node.parent
    chained = parent and (parent.type == "else_clause" or field(parent, "alternative") == node)
    return node.type == "if_statement" and bool(chained)
