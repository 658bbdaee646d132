"""The functions that cola.es.ipynb calls, named in Spanish. docs/reference.md explains them."""

from collections.abc import Iterable

from aula.cola import PROBLEM, plots
from aula.cola.plots import MAX_MATRIX, MAX_QUEUE
from aula.cola.steps import LoopView
from aula.cola.widgets import ACTIVITIES, PickView, UntangleView
from aula.ui.drawing import MAX_DRAWN
from aula.ui.toolbox import Toolbox
from aula.ui.view import show_pictures

__all__ = [
    "casos",
    "compara",
    "comprueba",
    "desenreda",
    "dibuja",
    "dibuja_cruces",
    "dibuja_inversiones",
    "ejemplo",
    "explora",
    "haz_de_ordenador",
    "paso_a_paso",
    "pregunta",
    "prepara",
    "referencia",
    "rompe",
]

_tools = Toolbox(ACTIVITIES)
prepara = _tools.prepare
casos = _tools.cases
ejemplo = _tools.sample
pregunta = _tools.predict
comprueba = _tools.check
referencia = _tools.show_solver
compara = _tools.compare
rompe = _tools.break_program
haz_de_ordenador = _tools.drill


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
