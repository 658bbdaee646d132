"""Check a student's function from its own cell.

A plain `def` gets the judge's verdict, from the same program that marking builds. A traced call in
the kernel says what went wrong, and is the only check of a callable that has no such source.
"""

import ast
import copy
import inspect
import linecache
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from html import escape

from aula.core.text import Note, clip
from aula.hints.describing import judged
from aula.hints.tracer import brief, shortcut_in, source_of, trace
from aula.judge.function import call_of, needed_by, program_for
from aula.judge.languages import PYTHON
from aula.judge.task import FunctionTask, SolvedTask
from aula.judge.verdict import Status
from aula.lesson import mishap, notebook
from aula.lesson.cell import Cell
from aula.ui import markup
from aula.ui.hints import Failure, show_with_hints
from aula.ui.view import announce

Function = Callable[..., object]

STATUSES = {"good": Status.ACCEPTED, "bad": Status.WRONG_ANSWER, "info": Status.NOT_JUDGED}


@dataclass(frozen=True)
class Outcome:
    kind: str  # of note to show
    notes: Sequence[Note]
    printed: str = ""  # by the call that the notes are about
    error: BaseException | None = None
    example: object = None  # on which the function fails


def show_check(whole: SolvedTask, task: FunctionTask, function: Function) -> None:
    text, outcome = whole.problem.text, check(task, function)
    body = markup.note(outcome.kind, text.sentences(outcome.notes))
    summary = " ".join(note.plain(text) for note in outcome.notes)
    if outcome.error:
        home = getattr(function, "__globals__", {})
        found = mishap.in_running(notebook.current(whole.problem), outcome.error, home)
        found.notes[:0] = outcome.notes
        body, summary = found.html(text), found.plain(text)
    parts = [body]
    if outcome.printed.strip():
        parts.append(
            markup.titled(text("exercise.printed"), markup.pre(escape(markup.shorten(outcome.printed, 12))))
        )
    show_with_hints(text, parts, summary, failure(whole, task, function, outcome.example))
    announce(Status.RUNTIME_ERROR if outcome.error else STATUSES[outcome.kind])


def check(task: FunctionTask, function: Function) -> Outcome:
    if not (statements := _statements_run(function)):
        return _traced(task, function)
    verdict = judged(task, program_for(function.__name__, statements))
    if verdict.status == Status.ACCEPTED:
        return _right(task)
    if verdict.status == Status.FORBIDDEN:
        return Outcome("bad", verdict.notes)
    outcome = _traced(task, function)
    if outcome.kind == "good":  # it leans on something that only this kernel has
        return Outcome("bad", [Note("exercise.alone"), *verdict.notes])
    return outcome


def _right(task: FunctionTask) -> Outcome:
    return Outcome("good", [Note("exercise.right", count=len(task.examples))])


def _traced(task: FunctionTask, function: Function) -> Outcome:
    if name := shortcut_in(function, task.shortcuts):
        return Outcome("bad", [Note("exercise.forbidden", name=name)])
    runs = []
    for example in task.examples:
        call = f"{getattr(function, '__name__', '')}({example!r})"
        run = trace(function, [copy.copy(example)])
        if run.error:
            return Outcome("bad", [Note("exercise.stopped", call=call)], run.printed, run.error, example)
        runs.append((call, example, run))
    if all(run.result is None for _, _, run in runs):
        return Outcome("info", [Note("exercise.todo")], runs[0][2].printed)
    for call, example, run in runs:
        if run.result != (expected := task.reference(example)):
            note = Note("exercise.wrong", call=call, expected=repr(expected), got=clip(brief(run.result), 80))
            return Outcome("bad", [note], run.printed, example=example)
    return _right(task)


def _statements_run(function: Function) -> list[ast.stmt]:
    """Those of the cells that this kernel has run, if the function is the last plain `def` of its name."""
    if not inspect.isfunction(function) or function.__globals__.get(function.__name__) is not function:
        return []
    home = function.__globals__
    history = home.get("_ih") or ["".join(linecache.getlines(function.__code__.co_filename))]
    statements = [statement for text in history for statement in Cell(text).statements]
    is_defined = any(_defines(each, function) for each in statements)
    return statements if is_defined else []


def _defines(statement: ast.stmt, function: Function) -> bool:
    return isinstance(statement, ast.FunctionDef) and statement.name == function.__name__


def failure(whole: SolvedTask, task: FunctionTask, function: Function, example: object) -> Failure | None:
    """For the hints: a program that starts with the function, on its own lines. The whole problem's
    small tests join the examples, so that no edit passes by luck."""
    if example is None or not (statements := _statements_run(function)):
        return None
    lines, first = source_of(function.__code__)
    if not lines:
        return None
    own = [""] * (first - 1) + lines
    others = [each for each in needed_by(function.__name__, statements) if not _defines(each, function)]
    source = "\n".join([*own, *map(ast.unparse, others), call_of(function.__name__)])
    small = [list(test.values) for test in whole.tests if test.is_small]
    wider = FunctionTask(task.name, task.reference, [example, *task.examples, *small])
    verdict = judged(wider, source)
    if not verdict.failed:
        return None
    shown = next((run for run in verdict.runs if run.test == wider.test(example)), verdict.failed)
    return Failure(wider, source, PYTHON, replace(verdict, failed=shown, line=0), len(own))
