"""Buttons, menus and the boxes that hold them. front/desk.css gives the classes their meaning."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from aula.core.text import Text
from aula.ui import markup


class Controls:
    """Makes controls whose failures show on the page: Jupyter hides an exception in a callback."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.trouble = widgets.HTML()

    def guarded(self, action: Callable[[], object]) -> Callable[[object], None]:
        def callback(_: object) -> None:
            self.trouble.value = ""
            try:
                action()
            except Exception as error:
                logging.getLogger("aula").exception("A widget's callback failed")
                self.trouble.value = markup.note("bad", self.text.html("ui.failed", error=repr(error)))

        return callback

    def watch(self, widget: widgets.Widget, action: Callable[[], object]) -> widgets.Widget:
        widget.observe(self.guarded(action), "value")
        return widget

    def button(self, label: str, action: Callable[[], object], **traits: Any) -> widgets.Button:
        button = widgets.Button(description=label, **{"tooltip": label, **traits})
        button.on_click(self.guarded(action))
        return button


class ButtonRow:
    """A button a label, then some fixed ones. Buttons are reused, so that no widgets pile up."""

    def __init__(
        self, controls: Controls, press: Callable[[int], object], *fixed: widgets.Widget, classes: str
    ) -> None:
        self.controls, self.press, self.fixed = controls, press, fixed
        self.buttons: list[widgets.Button] = []
        self.widget = row(*fixed, classes=classes)

    def relabel(self, labels: Sequence[object]) -> None:
        for i in range(len(self.buttons), len(labels)):
            self.buttons.append(self.controls.button("", partial(self._pressed, i)))
        self.widget.children = [*self.buttons, *self.fixed]
        for i, button in enumerate(self.buttons):
            button.description = button.tooltip = str(labels[i]) if i < len(labels) else ""
            reveal(button, i < len(labels))

    def _pressed(self, index: int) -> None:
        if self.buttons[index].description:  # or else the click came before the page had changed
            self.press(index)


def menu(options: Sequence[tuple[str, object]], **traits: Any) -> widgets.Dropdown:
    return widgets.Dropdown(options=options, style={"description_width": "initial"}, **traits)


def row(*children: widgets.Widget, classes: str = "") -> widgets.HBox:
    return widgets.HBox(children, _dom_classes=["aula-row", *classes.split()])


def split(*children: widgets.Widget, classes: str = "") -> widgets.HBox:
    """Side by side, as `markup.columns`."""
    return widgets.HBox(children, _dom_classes=["aula-split", *classes.split()])


def reveal(widget: widgets.Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"
