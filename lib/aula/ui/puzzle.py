"""Scrambled lines. The puzzle is its cell's own text: front/puzzle.js rearranges it, and the judge
runs it. So any right order passes, and saving the notebook saves the student's work."""

from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import Dict, Unicode

from aula.core.text import Note, Text
from aula.hints.casting import mirror_of
from aula.hints.describing import judged
from aula.hints.explaining import explained
from aula.hints.mirror import line_digests
from aula.judge.judge_line import without_magic
from aula.judge.languages import PYTHON
from aula.judge.syntax import code_only
from aula.judge.task import Task
from aula.judge.verdict import Status
from aula.ui import markup, report
from aula.ui.controls import Controls
from aula.ui.view import FRONT, announce, running_cell, show_activity


def show_puzzle(task: Task, text: Text, source: str) -> None:
    controls = Controls(text)
    widget = widgets.VBox([Puzzle(controls, task, source), controls.trouble])
    show_activity(text, widget, text("puzzle.summary"), [])


class Puzzle(AnyWidget):
    _esm = FRONT / "puzzle.js"
    _css = FRONT / "controls.css"
    words: Any = Dict().tag(sync=True)
    cell = Unicode().tag(sync=True)  # its id
    source = Unicode().tag(sync=True)  # its text when it was run

    def __init__(self, controls: Controls, task: Task, source: str) -> None:
        words, cell = controls.text.section("puzzle"), running_cell() or ""
        super().__init__(words=words, cell=cell, source=source, _dom_classes=["aula-puzzle"])
        self.task, self.text = task, controls.text
        self.on_msg(lambda _, source, __: controls.guarded(lambda: self.send(self.check(source)))(None))

    def _has_spare(self, program: str) -> bool:
        """Whether it has all the model solution's lines, and another."""
        model = set(mirror_of(self.task).lines)
        return bool(model) and model < set(line_digests(program, PYTHON.name).values())

    def check(self, source: str) -> dict[str, object]:
        """What to say of this arrangement, and which lines to mark."""
        task, text, program = self.task, self.text, without_magic(source)
        verdict = explained(task, program, PYTHON, judged(task, program))
        announce(verdict.status, source, self.cell)
        spare = (
            [Note("puzzle.spare")] if verdict.status != Status.ACCEPTED and self._has_spare(program) else []
        )
        said = text.sentences([*verdict.notes, *verdict.causes, *spare])
        # Python finds a block empty only at the end of the text, past the lines that are set aside.
        last = code_only(program).rstrip().count("\n") + 1
        lines = [min(line, last) for line in verdict.lines or [verdict.line] if line]
        pointers = "".join(" " + text.html("hints.look", line=line) for line in lines)
        body = markup.stack(
            report.headline(text, verdict.status, said + pointers), report.failing_case(task, text, verdict)
        )
        return {"source": source, "html": body, "lines": lines}
