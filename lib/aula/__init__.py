"""Three programming lessons. docs/reference.md lists what is public; the rest may change."""

import os
import sys

# `python -m` puts the current folder first on the path, where a student's random.py would be imported.
if sys.orig_argv[-len(sys.argv) :][:1] in (["aula"], ["-maula"]) and sys.path[0] == os.getcwd():  # noqa: PTH109
    del sys.path[0]

from typing import TYPE_CHECKING

from aula import cartes, cola, kendama
from aula.core.errors import InputError

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

__all__ = ["InputError", "cartes", "cola", "kendama"]


def load_ipython_extension(shell: "InteractiveShell") -> None:
    """Called by `%load_ext aula`."""
    from aula import magic

    magic.install(shell)
