"""A verdict that is saved with its cell. front/progress.js writes it, and marking never reads it.

It is the cell's metadata `aula_verdict`: the `status`, the `digest` of the text that was judged, and how
many `failures` there have been in a row.
"""

from dataclasses import dataclass

from aula.core.outputs import source_digest
from aula.judge.verdict import Status
from aula.lesson.cell import Cell

TRIED = "tried"  # in place of a status, for a text that has had no verdict


@dataclass(frozen=True)
class Standing:
    status: str = Status.NOT_JUDGED
    failures: int = 0


def standing(cell: Cell) -> Standing:
    """Of a task's cell that has been changed."""
    match cell.verdict:
        case {"status": str(status), "digest": digest, "failures": int(failures)} if status in list(Status):
            is_current = digest == source_digest(cell.text) and status != Status.NOT_JUDGED
            return Standing(status if is_current else TRIED, failures)
    return Standing(TRIED)
