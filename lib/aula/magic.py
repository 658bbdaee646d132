"""What `%load_ext aula` adds to a notebook: `%%judge`, and a tutor once a lesson is open."""

from types import ModuleType
from typing import Any

from aula import registry
from aula.classroom import notebook
from aula.classroom.notebook import JudgeLine
from aula.classroom.tutor import Tutor
from aula.core.problem import Problem
from aula.ui.report import judge_and_show
from aula.ui.toolbox import Toolbox


def install(shell: Any, lesson: Problem | None = None) -> None:
    """`lesson` is given when the kernel is known to run that lesson's notebook."""
    if notebook.magic_first in shell.input_transformers_cleanup:
        return
    tutor = Tutor(shell, lambda: lesson or _imported_lesson(shell.user_ns), set_up=lesson is not None)

    def judge(line: str, cell: str) -> None:
        """%%judge PROBLEM [--final] [--java | --cpp]"""
        asked = JudgeLine.parse(f"{notebook.MAGIC} {line}")
        if asked and asked.problem in registry.PROBLEMS:
            # The magic's own line is blank here, so line numbers match the cell's.
            judge_and_show(registry.activities(registry.PROBLEMS[asked.problem]), "\n" + cell, asked.language)
            return
        problem = tutor.lesson()
        for each in [problem] if problem else registry.PROBLEMS.values():
            tutor.explain_first_line(each)

    shell.register_magic_function(judge, "cell")
    shell.input_transformers_cleanup[:0] = [notebook.magic_first, tutor.tidy]


def _imported_lesson(names: dict[str, object]) -> Problem | None:
    """The lesson whose toolbox a notebook has imported."""
    held = [
        each for value in names.values() if isinstance(value, ModuleType) for each in vars(value).values()
    ]
    return next((each.problem for each in held if type(each) is Toolbox), None)
