"""The functions that cola.es.ipynb calls, named in Spanish. docs/reference.md explains them.

Those that every lesson has are named under [toolbox] in text.toml.
"""

from collections.abc import Iterable

from aula.cola import PROBLEM, plots
from aula.cola.plots import MAX_MATRIX, MAX_QUEUE
from aula.cola.steps import LoopView
from aula.cola.widgets import ACTIVITIES, PickView, UntangleView
from aula.lesson.toolbox import Toolbox
from aula.ui.drawing import MAX_DRAWN
from aula.ui.view import show_pictures

_tools = Toolbox(ACTIVITIES)


def dibuja(tickets: Iterable[int], /) -> None:
    """Dibuja la cola, sin contar nada todavía."""
    queue = PROBLEM.checked(tickets)
    show_pictures(plots.waiting(queue) if len(queue) <= MAX_QUEUE else plots.overview(queue))


def dibuja_inversiones(tickets: Iterable[int], /) -> None:
    """Dibuja un arco por inversión; si la cola es larga, una matriz o un resumen."""
    queue = PROBLEM.checked(tickets)
    show_pictures(plots.matrix(queue) if MAX_DRAWN < len(queue) <= MAX_MATRIX else plots.overview(queue))


def dibuja_cruces(tickets: Iterable[int], /) -> None:
    """Une el sitio de cada persona con el que le tocaría por su ticket."""
    queue = PROBLEM.checked(tickets)
    show_pictures(plots.crossings(queue) if len(queue) <= MAX_QUEUE else plots.overview(queue))


def explora(tickets: Iterable[int] | None = None, /) -> None:
    """Abre el panel para ver a quién ha adelantado cada persona."""
    _tools.panel(PickView, tickets)


def paso_a_paso(tickets: Iterable[int] | None = None, /) -> None:
    """Abre el panel para seguir el doble bucle."""
    _tools.panel(LoopView, tickets)


def desenreda(tickets: Iterable[int] | None = None, /) -> None:
    """Abre el panel para ordenar la cola intercambiando vecinos."""
    _tools.panel(UntangleView, tickets)


__all__ = _tools.publish(globals())
