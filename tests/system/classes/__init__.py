"""Beginners' programs, model-written and model-labelled without sight of the judge.

`tuning` was used to build the hints. `fresh` only measures them: whoever tunes on it must replace it.
Each `[[program]]` has its `kind` (logic, error or right), its `faults`, and the `lines` that a teacher
would accept for each. Its `task` is its file's lesson, unless it names another.
"""

import tomllib
from pathlib import Path

from aula import mirrors, registry


def read_class(which):
    """Each program also gets its `lesson`, and the `group` in which it is counted."""
    programs = []
    for path in sorted((Path(__file__).parent / which).glob("*.toml")):
        start = path.stem.partition("-")[0]
        for program in tomllib.loads(path.read_text(encoding="utf-8"))["program"]:
            task = program.get("task", start)
            lesson = start if "/" in task else task.partition(":")[0]
            group = lesson if task == lesson else f"{lesson}'s tasks"
            programs.append(
                program | {"task": task, "lesson": lesson, "group": start if start == "sorts" else group}
            )
    return programs


def task_of(program):
    return mirrors.tasks_of(registry.PROBLEMS[program["lesson"]])[program["task"]][0]
