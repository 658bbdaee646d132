"""Rung 4: a Python program's run on one test, line by line. It is traced in a child process."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from aula.judge.harness import STEPS_FILE
from aula.judge.languages import PYTHON
from aula.judge.languages.python import HARNESS
from aula.judge.process import MB, execute, scratch
from aula.judge.running import lay_out
from aula.judge.task import Task, Test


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
