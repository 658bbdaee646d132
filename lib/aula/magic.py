"""What `%load_ext aula` adds to a notebook: `%%judge`, and a tutor once a lesson is open."""

import os
from difflib import get_close_matches
from html import escape
from pathlib import Path
from types import ModuleType
from typing import Any

from aula import registry
from aula.core.errors import InputError
from aula.core.problem import Problem
from aula.core.text import Text, system_language
from aula.judge.folder import FolderTask, locate
from aula.judge.judge_line import MAGIC, JudgeLine, magic_first
from aula.judge.solution import Solution
from aula.judge.task import Task
from aula.lesson import notebook
from aula.lesson.toolbox import Toolbox
from aula.lesson.tutor import Subject, Tutor
from aula.ui import markup
from aula.ui.puzzle import show_puzzle
from aula.ui.report import Draw, judge_and_show
from aula.ui.view import show_html


def install(shell: Any) -> None:
    if magic_first in shell.input_transformers_cleanup:
        return
    tutor = Tutor(shell, lambda: _subject(shell.user_ns))
    home = Path.cwd()  # a lesson may later move to a scratch folder

    def judge(line: str, cell: str) -> None:
        """%%judge PROBLEM [--final] [--java | --cpp | --puzzle] [--lang ca|ro|es] [--points N]"""
        asked, subject = JudgeLine.parse(f"{MAGIC} {line}"), tutor.subject()
        try:
            found = asked and _task(asked, subject, home)
        except InputError as error:
            said = str(error).replace(f"{home}{os.sep}", "")
            return show_html(markup.note("bad", escape(said)), said)
        if not asked or not found:
            for each in [subject] if subject else map(_about, registry.PROBLEMS.values()):
                each.explain_first_line()
        elif asked.puzzle:
            show_puzzle(*found[:2], tutor.typed)
        else:  # the magic's own line is blank, so line numbers match the cell's
            judge_and_show(*found, "\n" + cell, asked.language)

    shell.register_magic_function(judge, "cell")
    shell.input_transformers_cleanup[:0] = [magic_first, tutor.tidy]


def _task(asked: JudgeLine, subject: Subject | None, home: Path) -> tuple[Task, Text, Draw] | None:
    """None for a mistyped name."""
    name, folder = asked.problem, locate(asked.problem, home)
    if problem := registry.problem_of(name):
        task = registry.built_in(name)
        draw = registry.activities(problem).picture if name == problem.name else None
        return (task, problem.text, draw) if task else None
    if not folder.is_dir() and get_close_matches(name.partition(":")[0].lower(), registry.PROBLEMS):
        return None
    text = Text(asked.lang or (subject.text.language if subject else system_language()))
    return FolderTask(name, folder, text, None, lambda: _solution_cell(name)), text, None


def _solution_cell(problem: str) -> Solution | None:
    lesson = notebook.saved()  # read anew: the teacher may just have written it
    return (lesson and lesson.solution_for(problem)) or notebook.installed_solution(problem)


def _subject(names: dict[str, object]) -> Subject | None:
    """One of our lessons, known by its cells or by its toolbox; or else a teacher's own."""
    lesson = notebook.opened()
    if problem := registry.PROBLEMS.get(lesson.name if lesson else "") or _imported(names):
        return _about(problem)
    if lesson and lesson.is_for_aula:
        first = next(cell.judge for cell in lesson.code if cell.judge)
        return Subject(lesson, registry.text_for(lesson), first.problem)
    return None


def _about(problem: Problem) -> Subject:
    return Subject(notebook.current(problem), problem.text, problem.name)


def _imported(names: dict[str, object]) -> Problem | None:
    """The problem whose toolbox a notebook has imported."""
    held = [
        each for value in names.values() if isinstance(value, ModuleType) for each in vars(value).values()
    ]
    return next((each.problem for each in held if type(each) is Toolbox), None)
