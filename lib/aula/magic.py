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
from aula.judge.folder import FolderTask, locate, system_language
from aula.judge.task import Task
from aula.ui import markup
from aula.ui.puzzle import show_puzzle
from aula.ui.report import Draw, judge_and_show
from aula.ui.toolbox import Toolbox
from aula.ui.view import show_html


def install(shell: Any, lesson: Problem | None = None) -> None:
    """`lesson` is given when the kernel is known to run that lesson's notebook."""
    if magic_first in shell.input_transformers_cleanup:
        return
    tutor = Tutor(shell, lambda: lesson or _imported_lesson(shell.user_ns), set_up=lesson is not None)
    home = Path.cwd()  # a lesson may later move to a scratch folder

    def judge(line: str, cell: str) -> None:
        """%%judge PROBLEM [--final] [--java | --cpp | --puzzle] [--lang ca|ro|es]"""
        asked, problem = JudgeLine.parse(f"{MAGIC} {line}"), tutor.lesson()
        try:
            found = asked and _task(asked, problem, home)
        except InputError as error:
            said = str(error).replace(f"{home}{os.sep}", "")
            return show_html(markup.note("bad", escape(said)), said)
        if not asked or not found:
            for each in [problem] if problem else registry.PROBLEMS.values():
                tutor.explain_first_line(each)
        elif asked.puzzle:
            show_puzzle(*found[:2], tutor.typed)
        else:  # the magic's own line is blank, so line numbers match the cell's
            judge_and_show(*found, "\n" + cell, asked.language)

    shell.register_magic_function(judge, "cell")
    shell.input_transformers_cleanup[:0] = [magic_first, tutor.tidy]


def _task(asked: JudgeLine, lesson: Problem | None, home: Path) -> tuple[Task, Text, Draw] | None:
    """None for a mistyped name."""
    name, folder = asked.problem.partition(":")[0], locate(asked.problem, home)
    if problem := registry.PROBLEMS.get(name):
        task = registry.task(problem).named(asked.problem)
        draw = registry.activities(problem).picture if name == asked.problem else None
        return (task, problem.text, draw) if task else None
    if not folder.is_dir() and get_close_matches(name.lower(), registry.PROBLEMS):
        return None
    text = Text(asked.lang or (lesson.language if lesson else system_language()))
    return FolderTask(asked.problem, folder, text), text, None


def _imported_lesson(names: dict[str, object]) -> Problem | None:
    """The lesson whose toolbox a notebook has imported."""
    held = [
        each for value in names.values() if isinstance(value, ModuleType) for each in vars(value).values()
    ]
    return next((each.problem for each in held if type(each) is Toolbox), None)
