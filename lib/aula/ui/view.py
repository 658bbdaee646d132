"""Put widgets in a notebook so that they stay in view, and survive saving, testing and re-running."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display
from PIL import Image

from aula.core.outputs import OURS, STILL, VERDICT, WIDGET_MIME, source_digest
from aula.core.text import Text
from aula.ui import markup
from aula.ui.picture import DPI, Picture, base64_png

FRONT = Path(__file__).parent / "front"
# Even where the extension is missing, a live activity hides its saved note, and a button fits its label.
LIVE = """<style>
.jp-OutputArea-child:has(+ * .aula-activity) .aula-still { display: none }
.aula-activity .jupyter-button { width: auto }
</style>"""

_shown: dict[str, tuple[int, list[widgets.Widget]]] = {}  # cell id -> its last run and that run's widgets


def announce(status: str, source: str | None = None, cell: str | None = None) -> None:
    """Tell front/progress.js a cell's verdict: by default, the running cell's. It goes as an update to a
    display that does not exist, which any other front end ignores."""
    shell: Any = get_ipython()
    if cell := cell or running_cell():
        judged = shell.get_parent()["content"]["code"] if source is None else source
        verdict = {"cell": cell, "status": status, "digest": source_digest(judged)}
        shell.display_pub.publish({}, {VERDICT: verdict}, transient={"display_id": VERDICT}, update=True)


def show_activity(
    text: Text, widget: widgets.Widget, summary: str, pictures: Sequence[Picture], intro: str = ""
) -> None:
    """Something with controls. Saved, it is its `intro`, a call to run the cell, and its pictures."""
    call = markup.note("run", text.html("ui.run_me"))
    data = {"text/html": markup.block(intro + call, classes="aula-still"), "text/plain": text("ui.run_me")}
    display(data, metadata={STILL: intro}, raw=True)
    show(widget, summary, pictures, html="" if pictures else "<div></div>", dead=call)


def show_pictures(*pictures: Picture) -> None:
    """As a widget, because JupyterLab gives a plain PNG output no alt text."""
    summary = "\n".join(picture.alt for picture in pictures)
    show(widgets.HTML("".join(map(markup.image, pictures))), summary, pictures)


def show_html(body: str, summary: str) -> None:
    show(widgets.HTML(body), summary, html=body)


def show_note(text: Text, kind: str, key: str, **values: object) -> None:
    show_html(markup.note(kind, text.html(key, **values)), text(key, **values))


def show(
    widget: widgets.Widget, summary: str, pictures: Sequence[Picture] = (), html: str = "", dead: str = ""
) -> None:
    """Display one bundle: the live widget; a still picture or `html`, for when there is no kernel;
    and a text summary, which nbval compares. `dead` is to cover the controls when the kernel is gone."""
    cover = widgets.HTML(dead + LIVE if dead else "", layout={"display": "none"}).add_class("aula-dead")
    framed = widgets.VBox([cover, widget]).add_class("aula-activity")
    data: dict[str, Any] = {
        "text/plain": summary,
        WIDGET_MIME: {"version_major": 2, "version_minor": 0, "model_id": framed.model_id},
    }
    metadata: dict[str, Any] = {OURS: True}
    if html:
        data["text/html"] = html
    if pictures:
        still = _stack([picture.image for picture in pictures])
        data["image/png"] = base64_png(still, effort=6)
        alt = " ".join(picture.alt for picture in pictures)
        metadata["image/png"] = {"width": still.width * 100 // DPI, "alt": alt}
    _replace_in_cell(framed)
    display(data, metadata=metadata, raw=True)


def running_cell() -> str | None:
    """The id of the notebook cell that is being run. Only a notebook's front end sends it."""
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    cell: str | None = request.get("metadata", {}).get("cellId")
    return cell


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
    if (cell := running_cell()) is None:
        return
    shell: Any = get_ipython()
    now = shell.execution_count
    run, shown = _shown.get(cell, (0, []))
    while shown and run != now:
        close(shown.pop())
    _shown[cell] = now, [*shown, widget]


def _stack(images: Sequence[Image.Image]) -> Image.Image:
    stack = Image.new("RGB", (max(i.width for i in images), sum(i.height for i in images)), "white")
    top = 0
    for image in images:
        stack.paste(image, (0, top))
        top += image.height
    return stack
