"""The functions that cartes.ca.ipynb calls, named in Catalan. docs/reference.md explains them.

Those that every lesson has are named under [toolbox] in text.toml.
"""

from collections.abc import Callable, Iterable
from functools import partial

from aula.cartes import PROBLEM, plots
from aula.cartes.passes import passes
from aula.cartes.steps import StepView
from aula.cartes.watch import WatchView
from aula.cartes.widgets import ACTIVITIES, PassesView
from aula.lesson.toolbox import Toolbox
from aula.ui.drawing import MAX_DRAWN
from aula.ui.view import show_pictures

_tools = Toolbox(ACTIVITIES)


def dibuixa(cartes: Iterable[int], /) -> None:
    """Dibuixa la mà tal com està."""
    cards = PROBLEM.checked(cartes)
    show_pictures(plots.hand(cards) if len(cards) <= MAX_DRAWN else plots.summary(cards))


def dibuixa_passades(cartes: Iterable[int], metode: str = "bombolla", /) -> None:
    """Dibuixa totes les passades de "bombolla", "selecció" o "inserció"."""
    sort = _tools.pick({"bombolla": "bubble", "selecció": "selection", "inserció": "insertion"}, metode)
    cards = PROBLEM.checked(cartes)
    show_pictures(passes(sort, cards) if len(cards) <= MAX_DRAWN else plots.summary(cards))


def dibuixa_resultat(cartes: Iterable[int], /) -> None:
    """Dibuixa la mà ordenada, amb tot el que demana el problema."""
    show_pictures(plots.facts(PROBLEM.checked(cartes)))


def dibuixa_cost() -> None:
    """Dibuixa quantes comparacions fa cada mètode segons el nombre de cartes."""
    show_pictures(plots.cost())


def explora(cartes: Iterable[int] | None = None, /) -> None:
    """Obre el tauler per veure les passades i el resultat de qualsevol mà."""
    _tools.panel(PassesView, cartes)


def pas_a_pas(cartes: Iterable[int] | None = None, /) -> None:
    """Obre el tauler per seguir cada comparació i cada intercanvi."""
    _tools.panel(StepView, cartes)


def mira(funcio: Callable[..., object], cartes: Iterable[int] | None = None, /) -> None:
    """Segueix línia per línia una funció teva que ordena la llista que rep."""
    _tools.panel(partial(WatchView, _tools.function(funcio)), cartes)


__all__ = _tools.publish(globals())
