"""A notebook as one HTML page that needs no network, for reading or printing."""

import re
from html import escape

import nbformat
from nbconvert import HTMLExporter

from aula.core.notebook import Json, tagged
from aula.core.outputs import STILL, WIDGET_MIME


def page(notebook: Json, title: str, language: str) -> str:
    """Without the solutions, and without the calls to run a cell."""
    cells = [cell for cell in notebook["cells"] if not tagged(cell, "solution")]
    for cell in cells:
        for output in cell.get("outputs", []):
            _for_a_page(output)
    exporter = HTMLExporter(
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
        language_code=language,
    )
    trimmed = nbformat.v4.to_notebook(notebook | {"cells": cells})
    html, _ = exporter.from_notebook_node(trimmed, {"metadata": {"name": title}})
    return re.sub(r"<script\b.*?</script>", "", html, flags=re.DOTALL)  # they all fetch something


def _for_a_page(output: Json) -> None:
    data, metadata = output.get("data", {}), output.get("metadata", {})
    data.pop(WIDGET_MIME, None)
    if STILL in metadata:
        data["text/html"] = metadata[STILL]
    elif "alt" in (look := metadata.get("image/png", {})):  # nbconvert would lose the alt text
        source = "data:image/png;base64," + "".join(data.pop("image/png"))
        size = f'width="{int(look["width"])}" style="max-width:100%"'
        data["text/html"] = f'<img src="{escape(source)}" alt="{escape(look["alt"])}" {size}>'
