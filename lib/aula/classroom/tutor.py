"""Help in every cell of a lesson: hooks on IPython that do nothing while no lesson is open."""

import ast
import re
import sys
import warnings
from collections.abc import Callable
from typing import Any

from IPython.utils.capture import capture_output

from aula.classroom.judge_line import MAGIC
from aula.core import notebook
from aula.core.errors import InputError
from aula.core.problem import Problem
from aula.judge.languages.python_errors import syntax_error
from aula.judge.verdict import Note
from aula.ui import mishap
from aula.ui.view import running_cell, show_html, show_note

LIKE_THE_MAGIC = re.compile(r"^\W*%[%\s]*judge\b|^\s*judge\s+\w+", re.IGNORECASE | re.MULTILINE)
READS_INPUT = re.compile(r"\b(input|open)\s*\(|\bstdin\b")  # run in the kernel, it would wait or overwrite


class Tutor:
    def __init__(self, shell: Any, lesson: Callable[[], Problem | None], set_up: bool) -> None:
        self.shell, self.lesson, self.set_up = shell, lesson, set_up
        self.typed = self.code = ""  # the running cell, and the same as Python
        shell.events.register("pre_run_cell", self.before_cell)
        # Every error reaches the page through one of these two, which exist to be overridden.
        self.show_traceback, shell._showtraceback = shell._showtraceback, self.explain
        self.show_usage, shell.show_usage_error = shell.show_usage_error, self.explain_usage

    def tidy(self, lines: list[str]) -> list[str]:
        """An input transformer, which runs before IPython's own."""
        # A second `%load_ext` would answer "already loaded", in English.
        lines = ["\n" if line.split() == ["%load_ext", "aula"] else line for line in lines]
        problem, text = self.lesson(), "".join(lines)
        if not problem or text.startswith(f"{MAGIC} "):
            return lines
        mistyped = LIKE_THE_MAGIC.search(text) and syntax_error(text)
        if mistyped or (READS_INPUT.search(text) and _judged_line(problem)):
            return [f"{MAGIC}\n", "#\n"]  # answers with what the first line must be
        # IPython drops leading blank lines, and its line numbers would not be the editor's.
        blank = next((i for i, line in enumerate(lines) if line.strip()), 0)
        return lines if text.lstrip("\n").startswith(("%%", " ")) else ["#\n"] * blank + lines[blank:]

    def explain_first_line(self, problem: Problem) -> None:
        if line := _judged_line(problem):
            show_note(problem.text, "bad", "judge.first_line", line=line)
        else:
            show_note(problem.text, "bad", "judge.usage", name=problem.name)

    def before_cell(self, info: Any) -> None:
        self.typed = info.raw_cell
        if not (problem := self.lesson()):
            return
        self.code = info.transformed_cell or info.raw_cell
        cells = notebook.opened(problem)
        for name in ("exit", "quit"):  # IPython's own would end the kernel
            if self.shell.user_ns.get(name) is self.shell.exiter:
                self.shell.user_ns[name] = sys.exit
                warnings.filterwarnings("ignore", "To exit: use")
        if self.set_up:  # whichever cell comes first, the lesson's first has run
            self.set_up = False
            first = next(cell for cell in cells if cell["cell_type"] == "code")
            with capture_output():
                exec(
                    compile(ast.Module(notebook.statements(first), []), "set-up", "exec"), self.shell.user_ns
                )
        titles = [notebook.first_line(cell) for cell in cells if notebook.tagged(cell, "solution")]
        if info.raw_cell.partition("\n")[0] in titles:
            show_note(problem.text, "info", "ui.solution")
        if _judged_line(problem) and "run_cell_magic" not in self.code:
            self.explain_first_line(problem)

    def explain(self, kind: type[BaseException], error: BaseException, traceback: list[str]) -> None:
        try:
            if problem := self.lesson():
                traceback = self._explained(problem, error)
        finally:
            self.show_traceback(kind, error, traceback)

    def _explained(self, problem: Problem, error: BaseException) -> list[str]:
        """Shows our explanation, and returns what is to stand in the traceback's place."""
        found = mishap.in_syntax(problem, self.code) if isinstance(error, SyntaxError) else None
        found, text = found or mishap.in_running(problem, error, self.shell.user_ns), problem.text
        if isinstance(error, InputError):
            return [f"{found.place(text)}: {error}" if found.line else str(error)]
        if type(error) in mishap.STOPS:
            return [found.plain(text)]
        show_html(found.html(text), found.plain(text))
        return list(self.shell.InteractiveTB.get_exception_only(type(error), error))

    def explain_usage(self, error: Exception) -> None:
        if problem := self.lesson():
            found = mishap.Mishap([Note("mishap.magic", name=problem.name)])
            show_html(found.html(problem.text), found.plain(problem.text))
        self.show_usage(error)


def _judged_line(problem: Problem) -> str | None:
    """The `%%judge` line that the lesson gave the running cell, if it gave it one."""
    for cell in notebook.opened(problem):
        if cell["id"] == running_cell() and notebook.source(cell).startswith(MAGIC):
            return notebook.first_line(cell)
    return None
