"""Check a student's function against a reference on a few examples."""

import ast
import copy
import inspect
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from aula.core.text import clip
from aula.judge.forbidden import shortcut_in
from aula.judge.judging import judge
from aula.judge.languages import PYTHON
from aula.judge.languages.python_errors import names_in
from aula.judge.task import Task, Test
from aula.judge.tracer import brief, is_plain, source_of, trace
from aula.judge.verdict import Note, Status, Verdict
from aula.ui.hints import Failure

CALL = """import contextlib, io
with contextlib.redirect_stdout(io.StringIO()):
    result = {}(eval(input()))
print({})"""


@dataclass(frozen=True)
class Outcome:
    kind: str  # of note to show
    note: Note
    printed: str = ""  # by the call that the note is about
    error: BaseException | None = None
    example: object = None  # on which the function fails


@dataclass(frozen=True)
class Exercise:
    reference: Callable[..., object]
    examples: Sequence[Any]  # the one argument of each call
    shortcuts: Collection[str] = ()  # names that would do the exercise for the student

    def check(self, function: Callable[..., object]) -> Outcome:
        if name := shortcut_in(function, self.shortcuts):
            return Outcome("bad", Note("exercise.forbidden", name=name))
        runs = []
        for example in self.examples:
            call = f"{getattr(function, '__name__', '')}({example!r})"
            run = trace(function, [copy.copy(example)])
            if run.error:
                return Outcome("bad", Note("exercise.stopped", call=call), run.printed, run.error, example)
            runs.append((call, example, run))
        if all(run.result is None for _, _, run in runs):
            return Outcome("info", Note("exercise.todo"), runs[0][2].printed)
        for call, example, run in runs:
            if run.result != (expected := self.reference(example)):
                got = clip(brief(run.result), 80)
                note = Note("exercise.wrong", call=call, expected=repr(expected), got=got)
                return Outcome("bad", note, run.printed, example=example)
        return Outcome("good", Note("exercise.right", count=len(self.examples)))

    def judged(self, helpers: Sequence[ast.stmt], own: Sequence[ast.stmt], function: str) -> Status:
        """For marking: the same check on saved code, in the judge's child process."""
        tree = ast.Module(list(own), [])
        used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree)}
        if used.difference(*names_in(tree)).intersection(self.shortcuts):
            return Status.FORBIDDEN
        tests = [Test(f"{each!r}\n{self.reference(each)!r}\n", "True") for each in self.examples]
        call = CALL.format(function, "result == eval(input())")
        source = "\n".join([*map(ast.unparse, [*helpers, *own]), f"exec({call!r}, dict(globals()))"])
        return judge(Task(function, tests), source).status

    def failure(self, function: Callable[..., object], example: object, task: Task) -> Failure | None:
        """The function as a whole program, for the judge's hints. The problem's own small tests join
        the examples, so that no edit passes by luck."""
        if example is None or not inspect.isfunction(function) or not function.__name__.isidentifier():
            return None
        lines, first = source_of(function.__code__)
        if not lines:
            return None
        arguments = [example, *self.examples, *(list(test.values) for test in task.tests if test.is_small)]
        tests = [Test(repr(each), repr(self.reference(each))) for each in arguments]
        own = [""] * (first - 1) + lines
        call = f"exec({CALL.format(function.__name__, 'repr(result)')!r}, dict(globals()))"
        source = "\n".join([*own, *_surroundings(function), call])
        verdict = Verdict(Status.WRONG_ANSWER, test=tests[0])
        return Failure(Task(task.name, tests), source, PYTHON, verdict, len(own))


def _surroundings(function: FunctionType) -> Iterator[str]:
    """Source for the notebook's values and functions that this one uses."""
    home, functions = function.__globals__, [function]
    for each in functions:  # it grows as helpers turn up
        for name in dict.fromkeys(re.findall(r"\w+", "\n".join(source_of(each.__code__)[0]))):
            value = home.get(name, ...)
            if inspect.isfunction(value) and value.__globals__ is home and value not in functions:
                functions.append(value)
                yield from source_of(value.__code__)[0]
            elif is_plain(value) and name not in each.__code__.co_varnames:
                yield f"{name} = {value!r}"
