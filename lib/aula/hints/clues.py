"""Faults that no small edit mends, but that the program and its outputs show together."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from aula.core.text import Note
from aula.hints.edits.code import CALLS, FUNCTIONS, JUMPS, LOOPS, STRINGS, Code, field, line
from aula.hints.edits.expressions import is_target
from aula.hints.errors.rules import Finding
from aula.judge import compare
from aula.judge.syntax import within
from aula.judge.task import Task
from aula.judge.verdict import Run

PLACEHOLDER = r"\{[^}]*\}|%\w|\\[nrt]"
PRINTS_A_VALUE = r"^[^#/]*(\bprint\((?!.*file *=)|\bcout\b|System\.out)(?! *(<<|\.\w+\()? *\")"
BY_VALUE = r"\w+\.(index|indexOf|put)\(|(set|dict)\("


def look(task: Task, code: Code, runs: Sequence[Run]) -> list[Finding]:
    """The first clue that points at one line."""
    for clue in (on_screen, repeated_text, loop_else, lost_repeats, idle_function, wrong_text):
        findings = {finding.line: finding for finding in clue(task, code, runs)}
        if len(findings) == 1 or (findings and clue is on_screen):
            return list(findings.values())
    return []


def functions(code: Code) -> Iterator[tuple[str, Node]]:
    for node in code.nodes:
        if node.type in FUNCTIONS:
            name = re.split(r"\W", code.text(field(node, "name", "declarator")))[0]
            if name:
                yield name, node


def never_called(code: Code) -> Finding | None:
    """A function that writes and is never called, in a program that writes no answer at all."""
    called = {
        re.split(r"[.:]", code.text(node).partition("(")[0])[-1].strip()
        for node in code.nodes
        if node.type in CALLS
    }
    for name, node in functions(code):
        writes = re.search(r"print|write|<<", code.text(node))
        if writes and name not in called and (name != "main" or code.is_python) and name[0] != "_":
            return Finding(Note("judge.not_called", name=name), line(node))
    return None


def texts(code: Code) -> Iterator[tuple[str, int]]:
    """The fixed pieces of the program's strings, with their lines."""
    for node in code.nodes:
        if node.type in STRINGS:
            inside = code.text(node).lstrip("fFrR").strip(code.text(node)[-1])
            yield from ((piece, line(node)) for piece in re.split(PLACEHOLDER, inside) if piece.strip())


def on_screen(task: Task, code: Code, runs: Sequence[Run]) -> Iterator[Finding]:
    if task.files and not any(run.output.strip() or run.stopped for run in runs):
        for number, text in enumerate(code.source.split("\n"), 1):
            if re.search(PRINTS_A_VALUE, text):
                yield Finding(Note("clues.on_screen", output=task.files[1]), number)


def repeated_text(task: Task, code: Code, runs: Sequence[Run]) -> Iterator[Finding]:
    for text, number in texts(code):
        is_due_once = max(test.answer.count(text) for test in task.tests) == 1
        if is_due_once and any(run.output.count(text) > 1 for run in runs):
            yield Finding(Note("clues.repeated", text=text.strip()), number)


def loop_else(task: Task, code: Code, runs: Sequence[Run]) -> Iterator[Finding]:
    """Python's `else` after a loop that has no `break`, whose text comes out where it is not due."""
    for node in code.nodes:
        clause = field(node, "alternative") if node.type in LOOPS else None
        if not clause or any(each.type in JUMPS for each in within(node)):
            continue
        inside = [text for text, number in texts(code) if line(clause) <= number <= clause.end_point.row + 1]
        if any(text in run.output and text not in run.test.answer for text in inside for run in runs):
            yield Finding(Note("clues.loop_else"), line(clause))


def lost_repeats(task: Task, code: Code, runs: Sequence[Run]) -> Iterator[Finding]:
    """Only where the first aspect goes wrong: a right sort may well look values up."""
    failed = [run for run in runs if not run.passed]
    if all(task.has_repeats(run.test) for run in failed) and any(0 in run.wrong_aspects for run in failed):
        tables = tuple(f"{name}[" for name, value, _ in code.assignments if value.type == "dictionary")
        for node in code.nodes:
            text = code.text(node)
            by_value = node.type in CALLS and re.match(BY_VALUE, text)
            if (
                by_value
                or node.type.startswith(("set_", "dictionary_"))
                or (is_target(node) and text.startswith(tables))
            ):
                yield Finding(Note("clues.repeats"), line(node))


def idle_function(task: Task, code: Code, runs: Sequence[Run]) -> Iterator[Finding]:
    """A function that does nothing but assign to its own parameters and variables."""
    for name, node in functions(code):
        head, body = field(node, "parameters", "declarator"), field(node, "body")
        inside, own = list(within(body)) if body else [], re.findall(r"\w+|&", code.text(head))
        targets = [code.text(each) for each in inside if is_target(each)]
        acts = any(each.type in CALLS or each.type.startswith("global") for each in inside)
        is_local = all(each in own or (code.is_python and each.isidentifier()) for each in targets)
        returns = any(each.type == "return_statement" for each in inside) and re.search(
            rf"(=|return|\().*\b{name}\(", code.source
        )
        reaches_out = acts or returns or "&" in own or "<<" in code.text(body)
        if set(targets) & set(own) and is_local and not reaches_out:
            yield Finding(Note("clues.idle", name=name), line(node))


def wrong_text(task: Task, code: Code, runs: Sequence[Run]) -> Iterator[Finding]:
    """The string in which an output of the right meaning first goes wrong."""
    run = next((run for run in runs if "form" in run.wrong_parts), None)
    if not run:
        return
    expected = task.expected(run.test, run.output)
    if "order" in compare.form_faults(expected, run.output):  # its texts are right, each on its own
        return
    row, column = compare.first_difference(expected, run.output)
    written = [*compare.lines(run.output), ""][row]
    for text, number in texts(code):
        start = written.find(text.strip(), max(0, column - len(text)))
        if 0 <= start <= column + 1 and len(text.strip()) > 3:
            yield Finding(Note("clues.text"), number)
