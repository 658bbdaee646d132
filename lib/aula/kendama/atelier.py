"""The functions that kendama.ro.ipynb calls, named in Romanian. docs/reference.md explains them.

Those that every lesson has are named under [toolbox] in text.toml.
"""

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path

from aula.core.reader import to_text
from aula.kendama import PROBLEM, plots
from aula.kendama.widgets import ACTIVITIES, GradesView
from aula.lesson.toolbox import Toolbox
from aula.ui import markup
from aula.ui.view import show_html, show_pictures

_tools = Toolbox(ACTIVITIES)


def deseneaza_notele(note: Iterable[int], /) -> None:
    """Desenează câte note sunt de fiecare fel."""
    show_pictures(plots.histogram(PROBLEM.checked(note)))


def deseneaza_regulile() -> None:
    """Desenează cele trei reguli."""
    show_pictures(plots.tree(None))


def deseneaza_drumul(note: Iterable[int], /) -> None:
    """Desenează drumul acestor note printre reguli."""
    show_pictures(plots.decision(PROBLEM.checked(note)))


def exploreaza(note: Iterable[int] | None = None, /) -> None:
    """Deschide panoul în care poți schimba notele."""
    _tools.panel(GradesView, note)


def pune_datele(text: str, /) -> None:
    """Scrie textul în kendama.in și golește kendama.out, într-un dosar de lucru temporar."""
    os.chdir(_scratch())
    # In place: Windows cannot replace a file that a student's cell has left open.
    (_scratch() / PROBLEM.input_file).write_text(str(text), encoding="utf-8")
    (_scratch() / PROBLEM.output_file).write_bytes(b"")


def ia_raspunsul() -> str:
    """Dă textul din kendama.out."""
    return _content(PROBLEM.output_file)


def arata_fisierele() -> None:
    """Arată ce este acum în kendama.in și în kendama.out."""
    files = {
        name: markup.shorten(_content(name)) or PROBLEM.text("judge.nothing")
        for name in (PROBLEM.input_file, PROBLEM.output_file)
    }
    body = markup.columns(*(markup.titled(name, markup.pre(escape(shown))) for name, shown in files.items()))
    show_html(body, "\n".join(f"{name}:\n{shown}" for name, shown in files.items()))


def _content(name: str) -> str:
    path = Path(name)
    return to_text(path.read_bytes()).replace("\r\n", "\n") if path.is_file() else ""


@cache
def _scratch() -> Path:
    """The lesson's files live away from the notebook, so that nobody's own kendama.in is overwritten."""
    folder = tempfile.mkdtemp(prefix="kendama-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    atexit.register(os.chdir, Path.home().anchor)  # runs first: Windows cannot delete the current folder
    return Path(folder)


__all__ = _tools.publish(globals())
