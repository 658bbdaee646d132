"""A notebook as one HTML page that needs no network, for reading or printing."""

import re
from html import escape
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

from aula.core.outputs import STILL, WIDGET_MIME
from aula.lesson.cell import Json
from aula.lesson.handout import without_solutions
from aula.lesson.notebook import Lesson


def page(lesson: Lesson, folder: Path, title: str, language: str) -> str:
    """Without the solutions, and without the calls to run a cell. `folder` is the notebook's."""
    cells: list[Json] = []
    for number, cell in without_solutions(lesson).items():
        for output in cell.get("outputs", []):
            _for_a_page(output)
        blank: Json = {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else {}
        cells.append(blank | {"metadata": {}} | cell | {"id": f"cell-{number}"})  # some editors save less
    exporter = HTMLExporter(
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
        embed_images=True,
        language_code=language,
    )
    whole = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": lesson.stored.get("metadata", {}),
        "cells": cells,
    }
    resources = {"metadata": {"name": title, "path": str(folder)}}
    html, _ = exporter.from_notebook_node(nbformat.v4.to_notebook(whole), resources)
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
