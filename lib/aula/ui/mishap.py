"""Explain an error raised in the kernel as the judge would, and add what only a notebook needs:
which cell to run, and the way back from a broken name."""

import linecache
import re
from dataclasses import dataclass, field
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

from aula.core import notebook
from aula.core.problem import Problem
from aula.core.text import Text
from aula.judge.judging import wrong_language
from aula.judge.languages import PYTHON, evident_language
from aula.judge.languages.python_errors import (
    BUILTINS,
    Crash,
    bare,
    explain_crash,
    explain_syntax,
    line_of,
    similar,
    syntax_error,
)
from aula.judge.languages.python_harness import facts
from aula.judge.tracer import AskedForInput, RanTooLong, brief, is_plain
from aula.judge.verdict import Note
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

    def sentences(self, text: Text) -> str:
        return " ".join(note.html(text) for note in self.notes)

    def html(self, text: Text) -> str:
        return markup.stack(
            markup.note("bad", self.sentences(text)),
            quoted_line(self.place(text), self.code, self.line) if self.line else "",
            markup.variables(text("mishap.values"), self.values) if self.values else "",
        )


def quoted_line(title: str, code: str, number: int) -> str:
    return markup.titled(title, markup.listing([markup.shorten(code, most_characters=200)], number, number))


def in_syntax(problem: Problem, source: str) -> Mishap | None:
    """IPython's own SyntaxError will not do: for an open bracket it says "incomplete input"."""
    if not (error := syntax_error(source)):
        return None
    if other := evident_language(source, PYTHON):
        return Mishap([wrong_language(problem.name, other)])
    line = min(error.lineno or 0, len(source.rstrip().split("\n")))
    return Mishap([explain_syntax(error, source)], line, line_of(source, line))


def in_running(problem: Problem, error: BaseException, home: dict[str, Any]) -> Mishap:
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
    words = re.findall(r"(?<![\w.])[^\W\d]\w*", bare(code))
    shown = [word for word in dict.fromkeys(words) if word in scope and is_plain(scope[word])]
    values = {word: brief(scope[word]) for word in shown[:MAX_VALUES]}
    notes = _for_a_notebook(problem, _crash(error, source, line, scope), home)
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


def _for_a_notebook(problem: Problem, crash: Crash, home: dict[str, Any]) -> list[Note]:
    places, name = notebook.definitions(problem), crash.name
    if crash.called in BUILTINS and is_plain(home.get(crash.called, print)):
        del home[crash.called]
        return [explain_crash(crash), Note("mishap.restored", name=crash.called)]
    if crash.called or crash.kind == "AttributeError":
        for used in re.findall(r"(?<![\w.])(\w+)\s*[.(]", crash.code):
            if used in places and not places[used].is_variable and is_plain(home.get(used, print)):
                return [Note("mishap.define_again", name=used, **vars(places[used]))]
    if crash.kind == "NameError" and name in places and places[name].cell != running_cell():
        if other := similar(name, home.keys() - places.keys()):
            return [Note("crash.misspelt", name=name, other=other)]
        return [Note("mishap.run_first", name=name, **vars(places[name]))]
    return [explain_crash(crash)]
