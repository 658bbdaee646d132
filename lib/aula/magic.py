"""What `%load_ext aula` adds to a notebook: `%%judge`, and advice when cells run out of order."""

import sys

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

from aula import registry
from aula.classroom import notebook
from aula.core.problem import Problem
from aula.ui import markup
from aula.ui.report import judge_and_show
from aula.ui.view import show_html


def install(shell: InteractiveShell) -> None:
    shell.register_magic_function(judge, "cell")
    if notebook.magic_first not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(notebook.magic_first)
        shell.events.register("post_run_cell", say_what_to_run)


def judge(line: str, cell: str) -> None:
    """%%judge PROBLEM [--final]"""
    name = notebook.judged_problem(line)
    if name in registry.PROBLEMS:
        # The magic's own line is blank here, so line numbers match the cell's.
        judge_and_show(registry.lesson(registry.PROBLEMS[name]), "\n" + cell)
        return
    for problem in _open_lessons() or registry.PROBLEMS.values():
        _advise(problem, "judge.usage", name=problem.name)


def say_what_to_run(result: ExecutionResult | None) -> None:
    error = result.error_in_exec if result else None
    if isinstance(error, NameError) and error.name:
        for problem in _open_lessons():
            if place := notebook.where_defined(problem, error.name):
                _advise(problem, "ui.run_first", name=error.name, section=place[0], line=place[1])


def _open_lessons() -> list[Problem]:
    return [problem for name, problem in registry.PROBLEMS.items() if f"aula.{name}.widgets" in sys.modules]


def _advise(problem: Problem, key: str, **values: object) -> None:
    show_html(markup.note("info", problem.text.html(key, **values)), problem.text(key, **values))
