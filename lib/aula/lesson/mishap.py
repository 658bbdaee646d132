"""Explain an error raised in the kernel as the judge would, and add what only a notebook needs:
which cell to run, and the way back from a broken name."""

import ast
import linecache
import re
from dataclasses import dataclass, field
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

from aula.core.text import Note, Text
from aula.hints.errors import python
from aula.hints.errors.python import BUILTINS, Crash, explain_crash
from aula.hints.errors.rules import Symptom
from aula.hints.errors.spelling import similar
from aula.hints.tracer import AskedForInput, RanTooLong, brief, is_plain
from aula.judge.harness import facts
from aula.judge.judging import wrong_language
from aula.judge.languages import PYTHON, evident_language
from aula.judge.syntax import code_only, line_of, names_bound, syntax_error
from aula.lesson.cell import Cell
from aula.lesson.notebook import Lesson
from aula.ui import markup
from aula.ui.view import running_cell

MAX_VALUES = 6
STOPS: dict[type[BaseException], str] = {
    KeyboardInterrupt: "mishap.interrupted",
    SystemExit: "mishap.exit",
    RanTooLong: "mishap.runaway",
    AskedForInput: "mishap.input",
}


@dataclass(frozen=True)
class Mishap:
    notes: list[Note]
    line: int = 0
    code: str = ""
    body: CodeType | None = None  # the function that holds the line, if one does
    values: dict[str, str] = field(default_factory=dict)  # of the variables on that line

    def place(self, text: Text) -> str:
        if self.body:
            return text("mishap.line_in", line=self.line, name=self.body.co_name)
        return text("judge.line", line=self.line)

    def plain(self, text: Text) -> str:
        said = " ".join(note.plain(text) for note in self.notes)
        return f"{self.place(text)}: {said}" if self.line else said

    def html(self, text: Text) -> str:
        return markup.stack(
            markup.note("bad", text.sentences(self.notes)),
            markup.quoted_line(self.place(text), self.code, self.line) if self.line else "",
            markup.variables(text("mishap.values"), self.values) if self.values else "",
        )


def in_syntax(problem: str, source: str) -> Mishap | None:
    """IPython's own SyntaxError will not do: for an open bracket it says "incomplete input"."""
    if not (error := syntax_error(source)):
        return None
    if other := evident_language(source, PYTHON):
        return Mishap([wrong_language(problem, other)])
    line = min(error.lineno or 0, len(source.rstrip().split("\n")))
    found = python.in_syntax(Symptom("python", error.msg, source, error.lineno or 0))
    return Mishap([found.note], line, line_of(source, line))


def in_running(lesson: Lesson, error: BaseException, home: dict[str, Any]) -> Mishap:
    """`home` is the notebook's namespace. If a value there hides the built-in function that this
    error tried to call, the value is removed: nothing that the student could undo would do it."""
    own = [(frame, line) for frame, line in walk_tb(error.__traceback__) if frame.f_globals is home]
    frame, line = own[-1] if own else (None, 0)
    source = "".join(linecache.getlines(frame.f_code.co_filename)) if frame else ""
    code = line_of(source, line).rstrip()
    named = [each.f_code for each, _ in own if each.f_code.co_name.isidentifier()]
    function = named[-1] if named else None
    if not code or code.startswith("get_ipython()"):  # a magic, as IPython rewrote it
        line = 0
    if key := STOPS.get(type(error)):
        return Mishap([Note(key)], line, code, function)
    scope = _scope(home, frame)
    words = re.findall(r"(?<![\w.])[^\W\d]\w*", code_only(code))
    shown = [word for word in dict.fromkeys(words) if word in scope and is_plain(scope[word])]
    values = {word: brief(scope[word]) for word in shown[:MAX_VALUES]}
    notes = _for_a_notebook(lesson, _crash(error, source, line, scope), home)
    return Mishap(notes, line, code, function, values)


def _scope(home: dict[str, Any], frame: FrameType | None) -> dict[str, Any]:
    names = home | dict(frame.f_locals if frame else {})
    return {name: value for name, value in names.items() if name[0] != "_" and name not in ("In", "Out")}


def _crash(error: BaseException, source: str, line: int, scope: dict[str, Any]) -> Crash:
    name = getattr(error, "name", None) or getattr(error, "filename", None) or ""
    variables = [each for each in scope if not callable(scope[each])]
    others = scope.keys() - variables
    if isinstance(error, AttributeError):
        others = set(getattr(error.obj, "__all__", None) or dir(error.obj))
    kind = type(error).__name__
    return Crash(kind, str(error), str(name), source, line, variables, others, facts(scope), in_cell=True)


def _for_a_notebook(lesson: Lesson, crash: Crash, home: dict[str, Any]) -> list[Note]:
    variables, others = _definitions(lesson)
    places, name = variables | others, crash.name
    if crash.called in BUILTINS and _is_a_value(home, crash.called):
        del home[crash.called]
        return [explain_crash(crash), Note("mishap.restored", name=crash.called)]
    if crash.called or crash.kind == "AttributeError":
        for used in re.findall(r"(?<![\w.])(\w+)\s*[.(]", crash.code):
            if used in others and _is_a_value(home, used):
                return [_pointer("mishap.define_again", used, others[used])]
    if crash.kind == "NameError" and name in places and places[name].id != running_cell():
        if other := similar(name, home.keys() - places.keys()):
            return [Note("crash.misspelt", name=name, other=other)]
        return [_pointer("mishap.run_first", name, places[name])]
    return [explain_crash(crash)]


def _is_a_value(home: dict[str, Any], name: str) -> bool:
    return name in home and is_plain(home[name])


def _pointer(key: str, name: str, cell: Cell) -> Note:
    return Note(key, name=name, section=cell.heading, line=cell.first_line)


def _definitions(lesson: Lesson) -> tuple[dict[str, Cell], dict[str, Cell]]:
    """The first cell, under a heading, that defines each variable; and each function or toolbox."""
    variables: dict[str, Cell] = {}
    others: dict[str, Cell] = {}
    for cell in [each for each in lesson.code if each.heading]:
        for statement in cell.statements:
            match statement:
                case ast.Assign([ast.Name(name)]) if name not in others:
                    variables.setdefault(name, cell)
                case ast.FunctionDef() | ast.ImportFrom():
                    for name in names_bound(statement) - variables.keys():
                        others.setdefault(name, cell)
    return variables, others
