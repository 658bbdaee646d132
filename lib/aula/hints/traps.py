"""C++ that compiles, and yet may stop a program in any way."""

import math
import re

from aula.core.text import Note
from aula.hints.edits.code import FUNCTIONS, Code, above, field, line
from aula.hints.errors.rules import Finding
from aula.judge.process import MB, Limits
from aula.judge.syntax import within

STACK = 8 * MB
INT_SIZE = 4  # bytes


def in_cpp(code: Code) -> Finding | None:
    for node in code.nodes:
        name = re.split(r"\W", code.text(field(node, "declarator")))[0]
        if node.type in FUNCTIONS and code.text(field(node, "type")) not in ("void", ""):
            is_called = name != "main" and len(re.findall(rf"\b{name}\s*\(", code.source)) > 1
            if is_called and all(each.type != "return_statement" for each in within(node)):
                return Finding(Note("judge.no_return", name=name), line(node))
        elif node.type == "array_declarator":
            cells = math.prod(map(int, re.findall(r"\[\s*(\d+)\s*\]", code.text(node))))
            room = STACK if above(node, FUNCTIONS) else Limits().address_space
            if room and INT_SIZE * cells > room:
                return Finding(Note("judge.huge_array", name=name), line(node))
    return None
