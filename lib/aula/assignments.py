"""What the name of a problem or of a teacher's notebook stands for, on the command line."""

from functools import lru_cache, partial
from pathlib import Path

from aula import registry
from aula.core.cases import HOME
from aula.core.errors import InputError
from aula.core.problem import Problem
from aula.core.reader import file_name
from aula.core.text import Text, system_language
from aula.judge import folder
from aula.judge.solution import Solution
from aula.judge.task import Task
from aula.lesson import notebook
from aula.lesson.notebook import installed_solution
from aula.lesson.task import LessonTask
from aula.marking.scheme import Assignment, Item, Scheme, main_task, scheme_of


def task_named(name: str, language: str | None, cases: Path | None = None) -> tuple[Task, Text]:
    """A lesson's problem, a piece of one, or a folder. Raises InputError."""
    path, problem = folder.locate(name, Path()), registry.problem_of(name)
    in_notebook = partial(installed_solution, name)
    if problem and (task := registry.built_in(name)):
        return folder.with_cases(task, cases, problem.text, in_notebook), problem.text
    text = Text(language or (problem.language if problem else system_language()))
    if not path.is_dir():
        known = [each.name for each in registry.task(problem).subtasks] if problem else registry.PROBLEMS
        raise InputError(text("folder.no_problem", name=file_name(path), known=", ".join(known)))
    return folder.FolderTask(file_name(path.resolve().name), path, text, cases, in_notebook), text


def assignment_named(name: str, language: str | None, cases: Path | None = None) -> Assignment:
    """A teacher's notebook, or one problem."""
    if name.lower().endswith(".ipynb") and not Path(name).is_dir():
        return _of_notebook(Path(name), language, cases)
    task, text = task_named(name, language, cases)
    if not (problem := registry.PROBLEMS.get(name)):
        tasks = (each for edition in notebook.editions() for each in edition.tasks if each.problem == name)
        alone = Item(task, text, next((each.title for each in tasks), task.name))
        return Assignment(alone.title, text, Scheme([alone], alone))
    whole = _of_problem(problem, task)
    editions = [each for each in notebook.editions() if each.name == name]

    def item_for(each: LessonTask) -> Item:
        return whole if each.is_final else _item(each, text, HOME, None)

    released = [scheme_of(each, text, item_for) for each in editions]
    return Assignment(whole.title, text, Scheme([whole], whole), released)


def _of_notebook(path: Path, language: str | None, cases: Path | None) -> Assignment:
    text, name = Text(language or system_language()), file_name(path)
    try:
        lesson = notebook.read(path.read_bytes())
    except OSError:
        raise InputError(text("input.unreadable", name=name)) from None
    except notebook.MALFORMED:
        raise InputError(text("scheme.bad_notebook", name=name)) from None
    text = Text(language) if language and not lesson.name else registry.text_for(lesson)
    for task in lesson.tasks:
        if task.cell.magic and not task.cell.judge:
            raise InputError(text("scheme.bad_line", name=name, cell=task.cell.number, line=task.cell.magic))
    if not any(task.problem for task in lesson.tasks):
        raise InputError(text("scheme.no_tasks", name=name))
    main = main_task(lesson)
    scheme = scheme_of(
        lesson, text, lambda task: _item(task, text, path.parent, cases if task is main else None)
    )
    if not scheme.points:
        raise InputError(text("scheme.no_points", name=name))
    return Assignment(lesson.title or file_name(path.stem), text, scheme)


def _item(task: LessonTask, text: Text, home: Path, cases: Path | None) -> Item:
    """What judges a notebook's task. Its folder is found from `home`."""
    name, lesson = task.problem, task.lesson

    def in_notebook() -> Solution | None:
        return lesson.solution_for(name) or installed_solution(name)

    if not task.starter.judge:
        for whole in map(registry.task, registry.PROBLEMS.values()):
            for challenge in whole.challenges:
                if challenge.name == name:
                    return Item(challenge, text, name)
    elif (problem := registry.problem_of(name)) and (found := registry.built_in(name)):
        found = folder.with_cases(found, cases, problem.text, in_notebook) if cases else found
        return _of_problem(problem, found) if name == problem.name else Item(found, problem.text, name)
    elif (path := folder.locate(name, home)).is_dir():
        return Item(
            folder.FolderTask(file_name(path.resolve().name), path, text, cases, in_notebook), text, name
        )
    raise InputError(text("scheme.no_problem", name=name, cell=task.cell.number))


def _of_problem(problem: Problem, task: Task) -> Item:
    draw = lru_cache(16)(
        lambda values: registry.activities(problem).picture(values)
    )  # many fail on one input
    return Item(task, problem.text, problem.text("title"), draw)
