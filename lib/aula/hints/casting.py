"""Make a task's mirror from its model solution, or find the one that was made ahead."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from aula.core.cases import PACKAGE
from aula.core.errors import InputError
from aula.hints import mirror
from aula.hints.damage import KINDS, Damage, damages
from aula.hints.edits import is_editable
from aula.hints.edits.code import Code
from aula.hints.mirror import Image, Mirror, behaviour, line_digests
from aula.hints.variants import Builder
from aula.judge.batch import Batch
from aula.judge.folder import FolderTask
from aula.judge.languages import PYTHON
from aula.judge.languages.language import Variant
from aula.judge.languages.python import IN_BATCH
from aula.judge.process import scratch
from aula.judge.solution import Solution
from aula.judge.syntax import code_only, line_of
from aula.judge.task import SolvedTask, Subtask, Task
from aula.judge.verdict import Refused, Run, first_wrong_aspect

PLAINEST = 1.25  # only such damages are named from a yes or a no, which tells little
RIVAL = 0.25  # a damage that costs this much more than the plainest with the same outputs may be the true one
UNPLACED = ("after_loop", "forgets", "unchecked")  # a fault in another step gives the same outputs
MIN_WRONG, MIN_SHARE = 2, 0.05  # of the tests; a few wrong numbers tell too little

_made: dict[object, Mirror] = {}  # a notebook asks again each time that its cell is run


def path_of(task: Task) -> Path | None:
    """Where a mirror that was made ahead is kept."""
    if isinstance(task, FolderTask):
        return task.folder / mirror.FILE
    if isinstance(task, SolvedTask | Subtask):
        lesson, _, piece = task.name.partition(":")
        return PACKAGE / lesson / "mirrors" / f"{piece or lesson}.json"
    return None


def mirror_of(task: Task) -> Mirror:
    """An empty one, where there is no solution that works."""
    path = path_of(task)
    if path and (found := mirror.stored(path, task)):
        return found
    with suppress(InputError, Refused):  # the second, where there is no compiler
        if isinstance(task, FolderTask) and (solution := task.solution()):
            key = solution.source, solution.starter, task.files, task.tolerance, *task.quick_tests
            if key not in _made:
                _made[key] = cast(task, solution)
            return _made[key]
    return Mirror()


def cast(
    task: Task, solution: Solution, wrong: Mapping[str, Image] = {}, examples: Iterable[str] = ()
) -> Mirror:
    """`wrong` has Python programs, each with what it means. A typical mistake comes before any damage."""
    code, tests = Code(solution.source, solution.language), mirror.telling_tests(task)
    language = solution.language.name
    if not tests or not is_editable(code, task):
        return Mirror()
    plain = damages(code, task.files)
    with scratch() as folder:
        built = Builder(code, folder).variants([(), *((each.edit,) for each in plain)])
        results = dict(
            zip(built, Batch(task, code.language.limits).run([*built.values()], tests), strict=True)
        )
    if () not in results or not all(run.passed for run in results[()]):  # the answer files win
        return Mirror()
    damaged = [(each, results[each.edit,]) for each in plain if (each.edit,) in results]
    images = dict(_of_damages(code, solution.starter, damaged))
    variants = [Variant(IN_BATCH, source) for source in wrong]
    for image, runs in zip(wrong.values(), Batch(task, PYTHON.limits).run(variants, tests), strict=True):
        if image.is_typical:
            images[behaviour(runs)] = image
        elif _is_telling(runs):
            images.setdefault(behaviour(runs), image)
    own, starter = (line_digests(each, language, indented=True) for each in (code.source, solution.starter))
    return Mirror(
        cases=[mirror.case_digest(test) for test in tests],
        examples=sorted({mirror.digest(task.meaning(answer)) for answer in examples}),
        lines=sorted(set(line_digests(code.source, language).values())),
        given=sorted(set(own.values()) & set(starter.values())),
        constructs=[
            word for word in mirror.CONSTRUCTS if word in re.findall(r"\w+", code_only(code.source, language))
        ],
        images=images,
    )


def _of_damages(
    code: Code, starter: str, damaged: Iterable[tuple[Damage, list[Run]]]
) -> Iterator[tuple[str, Image]]:
    """Where the plainest damages with the same outputs are of different kinds, nothing is sure."""
    alike: dict[str, list[Damage]] = {}
    for each, runs in damaged:
        if _is_telling(runs, 2 if each.edit.cost <= PLAINEST else 3):
            alike.setdefault(behaviour(runs), []).append(each)
    for key, group in alike.items():
        rivals = [each for each in group if each.edit.cost <= group[0].edit.cost + RIVAL]
        if (kind := group[0].kind) and all(each.kind in (kind, "") for each in rivals):
            steps = {_label(code, each.edit.line, starter) for each in rivals}
            yield (
                key,
                Image(
                    f"mirror.{kind}",
                    KINDS[kind],
                    steps.pop() if len(steps) == 1 and kind not in UNPLACED else "",
                ),
            )


def _is_telling(runs: Sequence[Run], answers: int = 2) -> bool:
    """Any number of faults make a program crash, or give fewer than so many different answers."""
    wrong = [run for run in runs if run.wrong_aspects]
    if len(wrong) < max(MIN_WRONG, MIN_SHARE * len(runs)) or any(run.stopped for run in runs):
        return False
    first = first_wrong_aspect(wrong)
    return len({str(run.task.meaning(run.task.aspects(run.output)[first])) for run in runs}) >= answers


def _label(code: Code, line: int, starter: str) -> str:
    """Only one that the student has been given, since any other comment is part of the solution."""
    found = re.search(r"\s(?:#|//) (\w[\w ]{0,20})$", line_of(code.source, line))
    return found[1] if found and re.search(rf"(?:#|//).*\b{found[1]}\b", starter) else ""
