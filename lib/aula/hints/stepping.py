"""Rung 4: a Python program's run on one test, line by line. It is traced in a child process."""

import ast
import json
import re
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from aula.core.text import Note
from aula.judge import compare
from aula.judge.harness import STEPS_FILE
from aula.judge.languages import PYTHON
from aula.judge.languages.python import HARNESS
from aula.judge.process import MB, execute, scratch
from aula.judge.running import lay_out
from aula.judge.syntax import code_only, parse
from aula.judge.task import Task, Test
from aula.judge.verdict import Run


@dataclass(frozen=True)
class Step:
    """The state just after a line has run."""

    line: int
    variables: dict[str, int | str]
    printed: str  # the end of the output so far


def steps_of(task: Task, source: str, test: Test) -> tuple[list[Step], bool]:
    """The steps, and whether they reach the end of the run."""
    with scratch() as folder:
        path, report = folder / "program.py", folder / STEPS_FILE
        path.write_text(source, encoding="utf-8")
        keys, limits = lay_out(task, test, folder), replace(PYTHON.limits, output=16 * MB)
        result = execute([*HARNESS, "steps", str(path), str(Path(__file__).parent)], folder, keys, limits)
        if result.exceeded or not report.exists():
            return [], False
        steps, is_whole = json.loads(report.read_text(encoding="utf-8"))
    return [Step(*step) for step in steps], is_whole


def last_change(source: str, run: Run) -> list[Note]:
    """Where no line is sure: the variable that holds the first wrong thing in the output, and the line
    after which it holds that."""
    if run.stopped or not run.wrong_aspects:
        return []
    said = compare.numbers(run.task.aspects(run.output)[run.wrong_aspects[0]])
    steps, is_whole = steps_of(run.task, source, run.test) if said else ([], False)
    if not steps or not is_whole:
        return []
    writing = " ".join(re.findall(r"\b(?:print|write)\(.*", code_only(source)))
    written = {
        name: value for name, value in steps[-1].variables.items() if re.search(rf"\b{name}\b", writing)
    }
    names = [name for name, value in written.items() if compare.numbers(str(value)) == said]
    if len(names) != 1 or re.search(rf"\bfor {names[0]}\b", source):
        return []
    name, value = names[0], written[names[0]]
    statements = [each for each in parse(source).body if not isinstance(each, ast.FunctionDef)]
    holder = {line: each for each in statements for line in range(each.lineno, (each.end_lineno or 0) + 1)}
    history = [(holder[step.line], step.variables.get(name)) for step in steps if step.line in holder]
    changes = [each for (_, old), (each, new) in pairwise([(statements[0], None), *history]) if old != new]
    if len(changes) < 2:  # one that never changes may well be right, and be the wrong one to write
        return []
    line, end_line = changes[-1].lineno, changes[-1].end_lineno
    key = "hints.already" if line == end_line else "hints.already_after"
    return [Note(key, name=name, value=value, line=line, end_line=end_line)]
