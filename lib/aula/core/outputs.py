"""How our widgets are marked in a notebook's outputs."""

from typing import Any

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
OURS = "aula"  # in an output's metadata: it has a still version, so saving may drop its widget
STILL = "aula_still"  # marks the call to run a saved activity, and holds the HTML that stands before it


def drop_live_widgets(notebook: dict[str, Any]) -> None:
    """Keep only the still version of our widgets, which needs no kernel."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(OURS):
                output["data"].pop(WIDGET_MIME, None)
