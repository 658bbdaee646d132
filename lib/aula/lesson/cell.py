"""One cell of a notebook, and what it says of itself."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aula.core.names import pure
from aula.judge.judge_line import LIKE_THE_MAGIC, JudgeLine
from aula.judge.syntax import code_only, parse

Json = dict[str, Any]

STARTER = "aula_starter"  # in a cell's metadata: its text when it was handed out
READS = r"\b(input|open)\s*\(|\bstdin\b|System\.in\b|\b(cin|scanf|ifstream)\b"
WRITES = r"\bprint|\bwrite|<<"
CHECKS = ("comprova", "verifica", "comprueba")  # the toolboxes' names for checking a function


@dataclass(frozen=True)
class Check:
    """A call such as `taller.comprova("ordenada", f)`."""

    challenge: str
    function: str  # its name, or any other expression
    call: str


@dataclass(eq=False)
class Cell:
    text: str
    kind: str = "code"
    number: int = 0  # from 1, as JupyterLab's status bar counts
    id: str = ""
    tags: tuple[str, ...] = ()
    heading: str = ""  # the last one up to here
    given: "Cell | None" = None  # as it was handed out, where that is known
    released: "Cell | None" = None  # the cell of our lessons that it comes from
    is_solution: bool = False
    verdict: object = None  # as it was saved

    @property
    def first_line(self) -> str:
        return self.text.partition("\n")[0]

    @cached_property
    def judge(self) -> JudgeLine | None:
        return JudgeLine.of_cell(self.text)

    @cached_property
    def magic(self) -> str:
        """Its `%%judge` line, even a mistyped one."""
        found = re.search(LIKE_THE_MAGIC, self.text)
        return found[0] if found else ""

    @property
    def problem(self) -> str:
        """Of a folder, only the last name: teachers move them."""
        return pure(self.judge.problem).name if self.judge else ""

    @cached_property
    def check(self) -> Check | None:
        if not any(name in self.text for name in CHECKS):  # which spares most cells a parse
            return None
        for statement in self.statements:
            match statement:
                case ast.Expr(ast.Call(called, [ast.Constant(str(challenge)), function])):
                    if ast.unparse(called).rpartition(".")[2] in CHECKS:
                        call = ast.get_source_segment(self.python, statement) or ""
                        return Check(challenge, ast.unparse(function), call)
        return None

    @property
    def asks(self) -> object:
        """Equal for a task and its copies; None where the cell asks for no verdict."""
        if self.judge:
            return self.judge.problem, self.judge.language
        return self.check.challenge if self.check else None

    @property
    def python(self) -> str:
        """Without IPython's own lines."""
        return re.sub(r"(?m)^[%!].*", "", self.text)

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """What the kernel would run of it. A judged cell runs elsewhere."""
        if self.kind != "code" or re.search(r"(?m)^\s*%%", self.text):
            return []
        try:
            return parse(self.python).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return []

    @cached_property
    def lines(self) -> list[str]:
        """Without comments, magics and spacing, for telling one program from another."""
        code = code_only(self.text, self.judge.language.name if self.judge else "python", keep_strings=True)
        lines = ("".join(line.split()) for line in code.split("\n"))
        return [line for line in lines if line and not line.startswith(("%", "!", "#", "//"))]

    @property
    def reads(self) -> bool:
        return bool(re.search(READS, self.text))

    @property
    def writes(self) -> bool:
        return bool(re.search(WRITES, self.text))

    @property
    def is_program(self) -> bool:
        return self.reads and self.writes

    @property
    def is_changed(self) -> bool:
        return not self.given or self.text.strip() != self.given.text.strip()

    @property
    def is_task(self) -> bool:
        """Some editors drop the tags, so a lesson's own challenge is also known by its call."""
        if self.kind == "raw" or self.is_solution:
            return False
        is_challenge = self.released and self.released.check and self.released.is_task and self.check
        return "exercise" in self.tags or (self.kind == "code" and bool(self.magic or is_challenge))


def text_of(stored: str | list[str]) -> str:
    """Jupyter stores a text whole or in lines, and VS Code on Windows ends them with CRLF. JSON can
    also hold half a character, which no file can."""
    return "".join(stored).replace("\r\n", "\n").encode(errors="replace").decode()
