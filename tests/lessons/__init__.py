"""Each lesson's own test data is in NAME.py here. The tests find it, and check every lesson alike.

RIGHT           right programs, in different styles
LISTED          by typical mistake's id: a program that makes it, and one that also has slips of form
UNLISTED        wrong programs that make no single listed mistake
WRONG           a wrong program for which every rung of the hints has something to say
BUG             a mistake's id, and values that expose it in suspect 1
BREAKS_SUSPECT  by number, values that expose each wrong program in the lesson's `suspects/`
BREAKAGE        a piece of solver.py, and a wrong one in its place that the notebook must notice
TOOLBOX, VIEW   the names of the toolbox's module, and of the input panel's view in widgets.py
CALLS           a piece of the cells with the input panel, suspect 1 and the drill
PREDICTIONS     the right answer to each, in order
UNTAUGHT        the kinds of Python's syntax that the core must not use
TRANSLATED      the piece that the optional part shows in Java or C++
CLOSING         the last problem's folder; `closing_answer(values)` is a second solver for it
KEY             a worksheet's cases, and the bold numbers on its key
`worksheet_work(cases)` measures how much work a worksheet's cases are
"""

from importlib import import_module

from aula.registry import PROBLEMS


def data_of(problem):
    return import_module(f"lessons.{problem.name}")


def every(name):
    """Each lesson's name with each key of one of its dictionaries, or each index of a list."""
    held = {lesson: getattr(data_of(problem), name) for lesson, problem in PROBLEMS.items()}
    return [
        (lesson, key)
        for lesson, items in held.items()
        for key in (items if isinstance(items, dict) else range(len(items)))
    ]
