"""The pieces of the problem that the lesson sets, one by one, before the whole; and its challenges."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from aula.cola import PROBLEM, overtaken_counts
from aula.cola.answer import Sentences
from aula.core.problem import judge_input, spaced
from aula.judge.task import FunctionTask, Subtask

QUEUES = [
    [8, 7, 4, 9, 3],
    [2, 7, 4, 9, 3],
    [6, 1, 8, 2],
    [3, 8, 20, 41],
    [9, 10, 2, 30, 4],
    [5, 2, 5, 4],
    [4, 3, 2, 1],
    [2, 1, 3],
    [1, 3, 2],
    [7, 3, 7, 9, 7],
    [12, 5, 40, 8, 1, 100],
    [6, 6, 2, 5],
    [8, 6],
    [4],
]


class SentencesSubtask(Sentences, Subtask):
    pass


def each_queue(name: str, answer: Callable[[Sequence[int]], object]) -> Subtask:
    return Subtask(f"cola:{name}", ((judge_input(queue), answer(queue)) for queue in QUEUES))


def one_a_line(values: Iterable[int]) -> str:
    return "\n".join(map(str, values))


SUBTASKS = [
    each_queue("primera", lambda queue: overtaken_counts(queue)[0]),
    Subtask(
        "cola:una",
        (
            (f"{judge_input(queue)}{i}\n", count)
            for queue in QUEUES[1:6]
            for i, count in enumerate(overtaken_counts(queue))
        ),
    ),
    each_queue("ultima", lambda queue: sum(ticket > queue[-1] for ticket in queue)),
    each_queue("cuentas", lambda queue: one_a_line(overtaken_counts(queue))),
    each_queue("inversiones", lambda queue: sum(overtaken_counts(queue))),
    each_queue("vecinos", lambda queue: sum(a > b for a, b in pairwise(queue))),
    SentencesSubtask(
        "cola:frases",
        (
            (f"{judge_input(queue)}{spaced(overtaken_counts(queue))}\n", PROBLEM.answer(queue))
            for queue in QUEUES
        ),
    ),
]
ARGUMENTS = [[1, 4, 3, 2, 5], [7, 12, 13], [2, 3, 1], [4, 4], [9, 6, 6, 2], [5], [2, 1, 3], []]
CHALLENGES = [
    FunctionTask("colados", lambda tickets: sum(count > 0 for count in overtaken_counts(tickets)), ARGUMENTS),
    FunctionTask("inversiones", lambda tickets: sum(overtaken_counts(tickets)), ARGUMENTS),
    FunctionTask(
        "perjudicados",
        lambda tickets: [sum(other > own for other in tickets[:i]) for i, own in enumerate(tickets)],
        ARGUMENTS,
    ),
]
