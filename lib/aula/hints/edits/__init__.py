"""Small edits of a program, in any of our languages. Each undoes one slip that beginners make."""

from collections.abc import Callable, Iterator

from aula.hints.edits import expressions, rewriting, statements
from aula.hints.edits.code import Code
from aula.hints.edits.edit import Edit
from aula.judge.contained import Files, is_contained, openings
from aula.judge.syntax import parts
from aula.judge.task import Task

MAX_EDITS = 2500
# A larger program is not edited: the work grows with the square of its size, and the cube of its depth.
MAX_LINES, MAX_NODES, MAX_DEPTH = 150, 1500, 40
MAX_CHARACTERS = 20_000


def is_editable(code: Code, task: Task) -> bool:
    lines = {node.start_point.row for node in code.nodes}
    if len(code.source) > MAX_CHARACTERS or len(lines) > MAX_LINES or len(code.nodes) > MAX_NODES:
        return False
    level = [code.root]
    for _ in range(MAX_DEPTH):
        level = [part for node in level for part in parts(node)]
    return not level and is_contained(code.source, code.language.name, task.files)


def small_edits(code: Code, files: Files = None, pace: Callable[[], object] = lambda: None) -> list[Edit]:
    """Likeliest first, and no two that give the same program. `pace` may raise, to stop the work."""
    found: list[Edit] = []
    for node in code.nodes:
        pace()
        found += [edit for make in (*expressions.MAKERS, *statements.MAKERS) for edit in make(code, node)]
    frozen = openings(code.source, code.language.name, files)
    seen, edits = {hash(None), hash(code.source)}, []
    for edit in sorted(found, key=lambda edit: edit.cost):
        source = code.edited(edit.changes)
        if hash(source) not in seen and not any(_alters(edit, place) for place in frozen):
            seen.add(hash(source))
            edits.append(edit)
        if len(edits) == MAX_EDITS:
            break
    return edits


def new_lines(code: Code, files: Files = None) -> Iterator[Edit]:
    frozen = openings(code.source, code.language.name, files)
    return (edit for edit in rewriting.rewritten(code) if not any(_alters(edit, place) for place in frozen))


def _alters(edit: Edit, place: range) -> bool:
    return any(each.node.start_byte in place and each.node.end_byte <= place.stop for each in edit.changes)
