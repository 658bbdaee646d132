"""What `%load_ext aula` adds to a notebook: `%%judge`, and a tutor once a lesson is open."""

import os
from difflib import get_close_matches
from html import escape
from pathlib import Path
from types import ModuleType
from typing import Any

from aula import registry
from aula.classroom.judge_line import MAGIC, JudgeLine, magic_first
from aula.classroom.tutor import Tutor
from aula.core.errors import InputError
from aula.core.problem import Problem
from aula.core.text import Text
from aula.judge.folder import FolderTask, system_language
from aula.ui import markup
from aula.ui.report import judge_and_show
from aula.ui.toolbox import Toolbox
from aula.ui.view import show_html


def install(shell: Any, lesson: Problem | None = None) -> None:
    """`lesson` is given when the kernel is known to run that lesson's notebook."""
    if magic_first in shell.input_transformers_cleanup:
        return
    tutor = Tutor(shell, lambda: lesson or _imported_lesson(shell.user_ns), set_up=lesson is not None)
    home = Path.cwd()  # a lesson may later move to a scratch folder

    def judge(line: str, cell: str) -> None:
        """%%judge PROBLEM [--final] [--java | --cpp] [--lang ca|ro|es]"""
        asked, problem = JudgeLine.parse(f"{MAGIC} {line}"), tutor.lesson()
        source = "\n" + cell  # the magic's own line is blank, so line numbers match the cell's
        if asked and asked.problem in registry.PROBLEMS:
            activities = registry.activities(registry.PROBLEMS[asked.problem])
            judge_and_show(
                activities.task, activities.problem.text, activities.picture, source, asked.language
            )
        elif asked and ((home / asked.problem).is_dir() or not _is_mistyped(asked.problem)):
            text = Text(asked.lang or (problem.language if problem else system_language()))
            try:
                task = FolderTask(asked.problem, home / asked.problem, text)
            except InputError as error:
                said = str(error).replace(f"{home}{os.sep}", "")
                return show_html(markup.note("bad", escape(said)), said)
            judge_and_show(task, text, None, source, asked.language)
        else:
            for each in [problem] if problem else registry.PROBLEMS.values():
                tutor.explain_first_line(each)

    shell.register_magic_function(judge, "cell")
    shell.input_transformers_cleanup[:0] = [magic_first, tutor.tidy]


def _is_mistyped(name: str) -> bool:
    return bool(get_close_matches(name.lower(), registry.PROBLEMS))


def _imported_lesson(names: dict[str, object]) -> Problem | None:
    """The lesson whose toolbox a notebook has imported."""
    held = [
        each for value in names.values() if isinstance(value, ModuleType) for each in vars(value).values()
    ]
    return next((each.problem for each in held if type(each) is Toolbox), None)
