"""Re-run notebooks and store their outputs: `python -m aula.lesson.refresh [--starters] [NOTEBOOK...]`.

`--starters` also records each exercise, as it now stands, as the one to hand out.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from aula.core.cases import NOTEBOOKS
from aula.core.outputs import drop_live_widgets
from aula.core.saving import write_whole
from aula.lesson.cell import STARTER
from aula.lesson.notebook import Lesson


def refresh(path: Path, starters: bool) -> None:
    notebook = nbformat.read(path, as_version=4)
    if starters:
        for task in Lesson(notebook).tasks:
            notebook.cells[task.cell.number - 1].metadata[STARTER] = task.cell.text
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(
        notebook, resources=resources, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    drop_live_widgets(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python"}
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode())


if __name__ == "__main__":
    given = [Path(name) for name in sys.argv[1:] if name != "--starters"]
    for each in given or sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(each, "--starters" in sys.argv)
        print(each)
