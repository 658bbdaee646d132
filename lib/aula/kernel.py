"""The IPython extension that kernel.json loads in every kernel. Outside a lesson it does nothing."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: "InteractiveShell") -> None:
    with suppress(KeyError, OSError):
        if b"aula" not in Path(os.environ["JPY_SESSION_NAME"]).read_bytes():
            return  # before any slow import
        from aula.lesson import notebook

        if (lesson := notebook.opened()) and lesson.is_for_aula:
            from aula import magic

            magic.install(shell)
