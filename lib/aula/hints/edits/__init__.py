"""Small edits of a program, in any of our languages. Each undoes one slip that beginners make."""

from aula.hints.edits import expressions, statements
from aula.hints.edits.code import Code
from aula.hints.edits.edit import Edit

MAX_EDITS = 2500


def small_edits(code: Code) -> list[Edit]:
    """Likeliest first, and no two that give the same program."""
    found = [
        edit
        for node in code.nodes
        for make in (*expressions.MAKERS, *statements.MAKERS)
        for edit in make(code, node)
    ]
    different: dict[str | None, Edit] = {}
    for edit in sorted(found, key=lambda edit: edit.cost):
        different.setdefault(code.edited(edit.changes), edit)
    return [edit for source, edit in different.items() if source not in (None, code.source)][:MAX_EDITS]
