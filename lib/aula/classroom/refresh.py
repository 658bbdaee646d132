"""Re-run notebooks and store their outputs: `python -m aula.classroom.refresh [NOTEBOOK...]`."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from aula.core.cases import NOTEBOOKS
from aula.core.outputs import drop_live_widgets


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(
        notebook, resources=resources, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    drop_live_widgets(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python"}
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for each in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(each)
        print(each)
