"""The IPython extension that kernel.json loads in every kernel. Outside a lesson it does nothing."""

from typing import TYPE_CHECKING

from aula import registry
from aula.core import notebook

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: "InteractiveShell") -> None:
    cells = notebook.saved_cells()
    for problem in registry.PROBLEMS.values():
        if notebook.is_lesson(problem, cells):
            from aula import magic

            magic.install(shell, problem)
            return
