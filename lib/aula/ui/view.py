"""Put widgets in a notebook so that they survive saving, testing and re-running."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display
from PIL import Image

from aula.core.outputs import OURS, WIDGET_MIME
from aula.core.text import Text
from aula.ui import markup
from aula.ui.style import DPI, Picture, base64_png

_shown: dict[str, tuple[int, list[widgets.Widget]]] = {}  # cell id -> its last run and that run's widgets


def show(widget: widgets.Widget, summary: str, pictures: Sequence[Picture] = ()) -> None:
    """Display one bundle: the live widget, a still picture for when there is no kernel, and a
    text summary, which is what nbval compares."""
    data: dict[str, Any] = {
        "text/plain": summary,
        WIDGET_MIME: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id},
    }
    metadata: dict[str, Any] = {OURS: True}
    if pictures:
        still = _stack([picture.image for picture in pictures])
        data["image/png"] = base64_png(still, effort=6)
        alt = " ".join(picture.alt for picture in pictures)
        metadata["image/png"] = {"width": still.width * 100 // DPI, "alt": alt}
    _replace_in_cell(widget)
    display(data, metadata=metadata, raw=True)


def show_pictures(*pictures: Picture) -> None:
    """As a widget, because JupyterLab gives a plain PNG output no alt text."""
    summary = "\n".join(picture.alt for picture in pictures)
    show(widgets.HTML("".join(map(markup.image, pictures))), summary, pictures)


def show_html(body: str, summary: str) -> None:
    display({"text/html": body, "text/plain": summary}, raw=True)


def close(widget: widgets.Widget) -> None:
    for part in (
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ):
        if part is not None:
            close(part)
    widget.close()


def _replace_in_cell(widget: widgets.Widget) -> None:
    """Close what an earlier run of this cell showed: ipywidgets would keep it for ever."""
    shell: Any = get_ipython()
    cell = shell.get_parent().get("metadata", {}).get("cellId") if hasattr(shell, "get_parent") else None
    if cell is None:
        return
    run, shown = _shown.get(cell, (0, []))
    while shown and run != shell.execution_count:
        close(shown.pop())
    _shown[cell] = shell.execution_count, [*shown, widget]


def _stack(images: Sequence[Image.Image]) -> Image.Image:
    stack = Image.new("RGB", (max(i.width for i in images), sum(i.height for i in images)), "white")
    top = 0
    for image in images:
        stack.paste(image, (0, top))
        top += image.height
    return stack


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
        traits = {"tooltip": label, "layout": {"width": "auto", "height": "34px"}} | traits
        button = widgets.Button(description=label, style={"font_size": "15px"}, **traits)
        button.on_click(self.guarded(action))
        return button

    def menu(self, label: str, options: Sequence[tuple[str, object]], **traits: Any) -> widgets.Dropdown:
        layout, style = {"width": "max-content"}, {"description_width": "initial"}
        return widgets.Dropdown(description=label, options=options, layout=layout, style=style, **traits)


def row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def relabel(buttons: Sequence[widgets.Button], labels: Sequence[object]) -> None:
    """Reuse a row of buttons, hiding those left over, so that no widgets pile up."""
    for i, button in enumerate(buttons):
        button.description = button.tooltip = str(labels[i]) if i < len(labels) else ""
        reveal(button, i < len(labels))


def reveal(widget: widgets.Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"
