"""How our widgets and verdicts are marked in a notebook."""

from typing import Any
from zlib import crc32

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
OURS = "aula"  # in an output's metadata: it has a still version, so saving may drop its widget
STILL = "aula_still"  # marks the call to run a saved activity, and holds the HTML that stands before it
VERDICT = "aula_verdict"  # in a cell's metadata; lesson/progress.py describes it


def source_digest(source: str) -> str:
    """As front/progress.js makes it."""
    trimmed = source.replace("\r\n", "\n").strip(" \t\n")
    return f"{crc32(trimmed.encode(errors='replace')):08x}"


def drop_live_widgets(notebook: dict[str, Any]) -> None:
    """Keep only the still version of our widgets, which needs no kernel."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(OURS):
                output["data"].pop(WIDGET_MIME, None)
