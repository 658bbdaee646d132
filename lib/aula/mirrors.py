"""Make the lessons' mirrors ahead, so that no student waits for one: `python -m aula.mirrors`.

A task's typical mistakes are the wrong programs in `LESSON/mistakes/TASK/ID.py`; `ID.2.py` is another
with the same id. Its sentence is in the lesson's text.toml, under [misconceptions]; or under [mistakes],
if the teachers' guide lists it, and `aula check` then gives the id as `mistake` too.

A file may start with `# Slips: condition and_or`. If the search mends the student's program with any
other kind of edit, the search's cause is given instead. Without that line, a listed mistake always stands
and a misconception always gives way.
"""

import re
from collections.abc import Iterator
from functools import cache

from aula import registry
from aula.core.cases import HOME, load_cases
from aula.core.problem import Problem, judge_input
from aula.core.saving import write_whole
from aula.hints.casting import cast, path_of
from aula.hints.mirror import Image, Mirror
from aula.judge.folder import FolderTask
from aula.judge.running import build
from aula.judge.solution import Solution
from aula.judge.task import Task, Test
from aula.lesson import notebook


@cache
def tasks_of(problem: Problem) -> dict[str, tuple[Task, Solution]]:
    """Each that `%%judge` is asked for in the lesson, with its first solution."""
    found: dict[str, tuple[Task, Solution]] = {}
    for each in notebook.installed(problem).tasks:
        if each.starter.judge and each.solution and each.problem not in found:
            task = registry.built_in(each.problem) or FolderTask(
                each.problem, HOME / each.problem, problem.text
            )
            found[each.problem] = task, each.solution
    return found


def made(problem: Problem, name: str) -> Mirror:
    tasks = dict(tasks_of(problem))
    task, solution = tasks.pop(name)
    wrong = {other.source: Image("mirror.other_task") for _, other in tasks.values()}
    for path in sorted(problem.folder.glob(f"mistakes/{name.rpartition(':')[2]}/*.py")):
        source = path.read_text(encoding="utf-8")
        slips = re.match(r"# Slips: (.*)", source)
        mistake = path.name.partition(".")[0]
        section = "mistakes" if mistake in problem.text.section("mistakes") else "misconceptions"
        wrong[source] = Image(f"{section}.{mistake}", slips[1] if slips else "")
    return cast(task, solution, wrong, _examples(problem, task, solution))


def _examples(problem: Problem, task: Task, solution: Solution) -> Iterator[str]:
    """The answers to the samples, or to the first list of numbers in the task's own text."""
    if task.name == problem.name:
        yield from (case.answer for case in load_cases(problem) if case.is_sample)
    lesson = notebook.installed(problem)
    title = next(each.title for each in lesson.tasks if each.problem == task.name)
    text = " ".join(cell.text for cell in lesson.cells if cell.kind == "markdown" and cell.heading == title)
    if values := re.search(r"`(\d+(?: \d+){2,})`", text):
        with build(task, solution.source, solution.language) as program:
            run = program.run(Test(judge_input(list(map(int, values[1].split()))), ""))
        if not run.stopped:
            yield run.output


if __name__ == "__main__":
    for problem in registry.PROBLEMS.values():
        for name, (task, _) in tasks_of(problem).items():
            if path := path_of(task):
                path.parent.mkdir(exist_ok=True)
                write_whole(path, made(problem, name).to_bytes())
                print(path)
