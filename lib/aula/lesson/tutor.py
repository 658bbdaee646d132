"""Help in every cell of a lesson: hooks on IPython that do nothing while no lesson is open."""

import ast
import re
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from IPython.utils.capture import capture_output

from aula.core.errors import InputError
from aula.core.text import Note, Text
from aula.judge.judge_line import MAGIC
from aula.judge.syntax import syntax_error
from aula.lesson import mishap
from aula.lesson.notebook import Lesson
from aula.ui.view import running_cell, show_html, show_note

MISTYPED_MAGIC = re.compile(r"^\W*%[%\s]*judge\b|^\s*judge\s+\w+", re.IGNORECASE | re.MULTILINE)
READS_INPUT = re.compile(r"\b(input|open)\s*\(|\bstdin\b")  # run in the kernel, it would wait or overwrite


@dataclass(frozen=True)
class Subject:
    """The open lesson, as the tutor needs it."""

    lesson: Lesson
    text: Text
    problem: str  # the name to suggest for a `%%judge` line

    def judge_line(self) -> str | None:
        """The `%%judge` line with which the running cell was handed out, if it had one."""
        for cell in self.lesson.cells:
            if cell.id == running_cell() and cell.given and cell.given.judge:
                return cell.given.magic
        return None

    def explain_first_line(self) -> None:
        if line := self.judge_line():
            show_note(self.text, "bad", "judge.first_line", line=line)
        else:
            show_note(self.text, "bad", "judge.usage", name=self.problem)


class Tutor:
    def __init__(self, shell: Any, subject: Callable[[], Subject | None]) -> None:
        self.shell, self.subject = shell, subject
        self.is_set_up = False
        self.typed = self.code = ""  # the running cell, and the same as Python
        shell.events.register("pre_run_cell", self.before_cell)
        # Every error reaches the page through one of these two, which exist to be overridden.
        self.show_traceback, shell._showtraceback = shell._showtraceback, self.explain
        self.show_usage, shell.show_usage_error = shell.show_usage_error, self.explain_usage

    def tidy(self, lines: list[str]) -> list[str]:
        """An input transformer, which runs before IPython's own."""
        # A second `%load_ext` would answer "already loaded", in English.
        lines = ["\n" if line.split() == ["%load_ext", "aula"] else line for line in lines]
        subject, text = self.subject(), "".join(lines)
        if not subject or text.startswith(f"{MAGIC} "):
            return lines
        mistyped = MISTYPED_MAGIC.search(text) and syntax_error(text)
        if mistyped or (READS_INPUT.search(text) and subject.judge_line()):
            return [f"{MAGIC}\n", "#\n"]  # the magic answers with what the first line must be
        if text.lstrip("\n").startswith(("%%", " ")):
            return lines
        # IPython drops leading blank lines, and its line numbers would not be the editor's.
        blank = next((i for i, line in enumerate(lines) if line.strip()), 0)
        return ["#\n"] * blank + lines[blank:]

    def before_cell(self, info: Any) -> None:
        self.typed = info.raw_cell
        if not (subject := self.subject()):
            return
        self.code = info.transformed_cell or info.raw_cell
        for name in ("exit", "quit"):  # IPython's own would end the kernel
            if self.shell.user_ns.get(name) is self.shell.exiter:
                self.shell.user_ns[name] = sys.exit
                warnings.filterwarnings("ignore", "To exit: use")
        edition = subject.lesson.edition
        if edition and edition is not subject.lesson and not self.is_set_up:
            self.is_set_up = True  # whichever cell comes first, the lesson's first has run
            with capture_output():
                exec(
                    compile(ast.Module(edition.code[0].statements, []), "set-up", "exec"), self.shell.user_ns
                )
        titles = [cell.first_line for cell in edition.cells if cell.is_solution] if edition else []
        if info.raw_cell.partition("\n")[0].rstrip() in titles:
            show_note(subject.text, "info", "ui.solution")
        if subject.judge_line() and "run_cell_magic" not in self.code:
            subject.explain_first_line()

    def explain(self, kind: type[BaseException], error: BaseException, traceback: list[str]) -> None:
        try:
            if subject := self.subject():
                traceback = self._explained(subject, error)
        finally:
            self.show_traceback(kind, error, traceback)

    def _explained(self, subject: Subject, error: BaseException) -> list[str]:
        """Shows our explanation, and returns what is to stand in the traceback's place."""
        found = mishap.in_syntax(subject.problem, self.code) if isinstance(error, SyntaxError) else None
        found, text = found or mishap.in_running(subject.lesson, error, self.shell.user_ns), subject.text
        if isinstance(error, InputError):
            return [f"{found.place(text)}: {error}" if found.line else str(error)]
        if type(error) in mishap.STOPS:
            return [found.plain(text)]
        show_html(found.html(text), found.plain(text))
        return list(self.shell.InteractiveTB.get_exception_only(type(error), error))

    def explain_usage(self, error: Exception) -> None:
        if subject := self.subject():
            found = mishap.Mishap([Note("mishap.magic", name=subject.problem)])
            show_html(found.html(subject.text), found.plain(subject.text))
        self.show_usage(error)
