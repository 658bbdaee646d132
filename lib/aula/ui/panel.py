"""The input panel: values come in at the top; the judge's output and a stage follow them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from itertools import count
from pathlib import Path
from random import Random
from typing import Protocol

import ipywidgets as widgets

from aula.core import reader, shapes
from aula.core.cases import Case
from aula.core.errors import InputError
from aula.core.problem import Problem, spaced
from aula.core.text import clip
from aula.ui import markup
from aula.ui.style import Picture
from aula.ui.view import Controls, reveal, row, show

SIZES = (3, 5, 6, 8, 12, 40, 1000)
MAX_ECHOED = 40  # values
MAX_IN_BOX = 200_000  # characters of a file; a browser's text box crawls with many more


class Stage(Protocol):
    """What a lesson shows for the panel's values."""

    widget: widgets.Widget

    def show(self, values: list[int]) -> Sequence[Picture]:
        """Draw these values. Returns the pictures that stand for the stage in a saved notebook."""


class Panel:
    def __init__(
        self,
        problem: Problem,
        cases: Sequence[Case],
        folder: Path,
        make_stage: Callable[["Panel"], Stage],
        values: Sequence[int],
    ) -> None:
        self.problem, self.folder = problem, folder
        self.text = text = problem.text
        self.controls = controls = Controls(text)
        self.values: list[int] = []
        self.answer = ""
        self.stale = self._quiet = False
        self._file_text: str | None = None  # a file too long for the box
        self._rng = Random()

        self.box = widgets.Textarea(
            spaced(values), rows=2, placeholder=text("input.placeholder"), layout={"width": "98%"}
        )
        self.format = widgets.ToggleButtons(
            options=[(text("panel.values_only"), False), (text("panel.judge_format"), True)],
            style={"button_width": "auto"},
        )
        self.samples = controls.menu("", [(text("panel.samples"), ""), *((c.name, c) for c in cases)])
        self.shape = controls.menu("", [(text(f"shapes.{shape}"), shape) for shape in shapes.SHAPES])
        self.size = controls.menu("", [(f"N = {size}", size) for size in SIZES], value=6)
        self.random = controls.button(text("panel.random"), self._draw_random, icon="random")
        self.upload = widgets.FileUpload(description=text("panel.upload"), layout={"width": "auto"})
        self.offer = controls.button(text("panel.offer"), self._accept_offer, button_style="info")
        self.save = controls.button(text("panel.save"), self._save_answer, icon="download")
        self.message, self.output = widgets.HTML(), widgets.HTML()
        controls.watch(self.box, self._typed)
        controls.watch(self.format, self._read)
        controls.watch(self.samples, self._pick_sample)
        controls.watch(self.upload, self._take_upload)

        self.stage = make_stage(self)
        self.stage.widget.layout.flex, self.stage.widget.layout.min_width = "5 1 540px", "0"
        side = widgets.VBox([self.output, self.save], layout={"flex": "2 1 240px", "min_width": "0"})
        self.result = widgets.HBox([self.stage.widget, side], layout={"flex_flow": "row wrap"})
        self.result.add_class("aula-result")
        self.stale_style = widgets.HTML("<style>.aula-stale{opacity:.35}</style>", layout={"display": "none"})
        sources = row(self.samples, self.upload, self.random, self.shape, self.size)
        top = [sources, self.box, row(self.format, self.offer), self.message, controls.trouble]
        self.widget = widgets.VBox([*top, self.result, self.stale_style])
        self.pictures: Sequence[Picture] = ()
        self._read()

    def display(self) -> None:
        summary = f"{self._echo()}\n{markup.shorten(self.answer)}"
        show(self.widget, summary, self.pictures)
        self.pictures = ()

    def edit(self, change: Callable[[list[int]], Sequence[int]]) -> None:
        """Let a stage change the values, unless that would overwrite text that is being mended."""
        if not self.stale:
            self.enter(spaced(change(self.values)))
        elif not self.box.value.strip():
            self.enter(spaced(change([])))

    def enter(self, text: str, with_count: bool = False) -> None:
        long = len(text) > MAX_IN_BOX
        with self._quietly():
            self.box.value, self.format.value, self.samples.value = "" if long else text, with_count, ""
        self._file_text = text if long else None
        self._read()

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = False

    def _typed(self) -> None:
        self._file_text = None
        self._read()

    def _read(self) -> None:
        if self._quiet:
            return
        source = self._file_text or self.box.value
        reveal(self.offer, not self.format.value and self._is_judge_format(source))
        try:
            reading = reader.read(self.problem, source, with_count=self.format.value)
        except InputError as error:
            self._refuse(escape(str(error)))
            return
        self.values, self.answer, self.stale = reading.values, self.problem.answer(reading.values), False
        notices = [reading.notice, self.text("panel.long_file") if self._file_text else ""]
        self.message.value = markup.block(escape(self._echo())) + "".join(
            markup.note("info", escape(notice)) for notice in notices if notice
        )
        self._show_answer()
        self.result.remove_class("aula-stale")
        self.pictures = self.stage.show(self.values)

    def _is_judge_format(self, source: str) -> bool:
        try:
            return bool(reader.read(self.problem, source).values)
        except InputError:
            return False

    def _refuse(self, body: str) -> None:
        self.stale = True
        self.message.value = markup.note("bad", f"{body}<br>{self.text.html('panel.stale')}")
        self.result.add_class("aula-stale")

    def _echo(self) -> str:
        more = " …" if len(self.values) > MAX_ECHOED else ""
        values = spaced(self.values[:MAX_ECHOED]) + more
        return self.text("panel.echo", count=len(self.values), values=values or "∅")

    def _show_answer(self) -> None:
        shown = markup.shorten(self.answer)
        cut = shown != self.answer.rstrip("\n")
        body = markup.pre(escape(shown)) + (self.text.html("panel.cut") if cut else "")
        title = self.text("panel.output") + (
            f" ({self.problem.output_file})" if self.problem.uses_files else ""
        )
        self.output.value = markup.titled(title, body)
        reveal(self.save, cut)

    def _accept_offer(self) -> None:
        self.format.value = True

    def _pick_sample(self) -> None:
        if case := self.samples.value:
            self.enter(case.input.strip(), with_count=True)

    def _draw_random(self) -> None:
        self.enter(spaced(shapes.draw(self.problem, self._rng, self.size.value, self.shape.value)))

    def _take_upload(self) -> None:
        if not self.upload.value:
            return
        file = self.upload.value[0]
        self.upload.value = ()  # frees the bytes, and lets the same file be sent again
        try:
            text = reader.decode(self.problem, bytes(file["content"][: reader.MAX_BYTES + 1]))
            reader.read(self.problem, text)
        except InputError as error:
            self._refuse(f"<code>{escape(clip(file['name'], 80))}</code>: {escape(str(error))}")
        else:
            self.enter(text, with_count=True)

    def _save_answer(self) -> None:
        paths = (self.folder / f"{self.problem.name}-{number}.txt" for number in count(1))
        path = next(path for path in paths if not path.exists())
        path.write_text(self.answer, encoding="utf-8")
        self.output.value += markup.note("good", self.text.html("panel.saved", name=path.name))
        reveal(self.save, False)
