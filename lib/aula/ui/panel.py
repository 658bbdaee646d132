"""The input panel: values come in at the top, and a view follows them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path
from random import Random
from typing import Protocol

import ipywidgets as widgets

from aula.core import reader, saving, shapes
from aula.core.cases import Case
from aula.core.errors import InputError
from aula.core.problem import Problem, spaced
from aula.core.text import clip
from aula.ui import markup
from aula.ui.controls import Controls, menu, reveal, row
from aula.ui.picture import Picture

SIZES = (3, 5, 6, 8, 13, 30, 100, 1000)
MAX_ECHOED = 130  # characters
MAX_IN_BOX = 200_000  # characters of a file; a browser's text box crawls with many more
ONE_ROW = 44  # characters that fit across the box in a narrow window
COUNT_ON_ITS_OWN = re.compile(r"^\W*\d+\W*\n\W*\d", re.MULTILINE)


class PanelView(Protocol):
    """What a lesson shows for the panel's values. It may find a place for the panel's `output`."""

    widget: widgets.Widget

    def show(self, values: list[int]) -> Sequence[Picture]:
        """Draw these values. Returns the pictures that stand for the view in a saved notebook."""


@dataclass(frozen=True)
class Entry:
    """Text for the panel, and how to read it."""

    text: str
    with_count: bool = False


class Panel:
    def __init__(
        self,
        problem: Problem,
        cases: Sequence[Case],
        folder: Path,
        make_view: Callable[["Panel"], PanelView],
        values: Sequence[int],
    ) -> None:
        self.problem, self.folder = problem, folder
        self.text = text = problem.text
        self.controls = controls = Controls(text)
        self.values: list[int] = []
        self.answer = ""
        self.stale = self._quiet = self._format_chosen = False
        self._file_text: str | None = None  # a file too long for the box
        self._offered: Entry | None = None
        self._rng = Random()

        self.box = controls.watch(widgets.Textarea(placeholder=text("input.placeholder")), self._typed)
        self.more = controls.button(text("panel.more"), self._toggle_fold, icon="caret-down")
        self.offer = controls.button("", self._accept_offer, button_style="primary")
        self.message, self.output = widgets.HTML(), widgets.HTML()

        self.samples = menu([(text("panel.samples"), ""), *((case.name, case) for case in cases)])
        self.upload = widgets.FileUpload(description=text("panel.upload"))
        self.save = controls.button(text("panel.save"), self._save_answer, icon="download")
        self.random = controls.button(text("panel.random"), self._draw_random, icon="random")
        self.size = menu([(text("panel.size", count=size), size) for size in SIZES], value=6)
        self.shape = menu([(text(f"shapes.{shape}"), shape) for shape in shapes.SHAPES])
        self.format = menu([(text("panel.values_only"), False), (text("panel.judge_format"), True)])
        controls.watch(self.format, self._choose_format)
        controls.watch(self.samples, self._pick_sample)
        controls.watch(self.upload, self._take_upload)
        self.fold = row(self.samples, self.upload, self.format, self.random, self.size, self.shape, self.save)
        reveal(self.fold, False)

        self.view = make_view(self)
        top = [
            row(self.box, self.more, classes="aula-line"),
            self.fold,
            row(self.message, self.offer, classes="aula-line aula-echo"),
        ]
        self.widget = widgets.VBox([*top, controls.trouble, self.view.widget])
        self.pictures: Sequence[Picture] = ()
        self.enter(Entry(spaced(values)))

    @property
    def entry(self) -> Entry:
        return Entry(self._file_text or self.box.value, self.format.value)

    @property
    def summary(self) -> str:
        return f"{self._echo()}\n{markup.shorten(self.answer)}"

    def edit(self, change: Callable[[list[int]], Sequence[int]]) -> None:
        """Let a view change the values, unless that would overwrite text that is being mended."""
        if not self.stale:
            self.enter(Entry(spaced(change(self.values))))
        elif not self.box.value.strip():
            self.enter(Entry(spaced(change([]))))

    def enter(self, entry: Entry) -> None:
        long = len(entry.text) > MAX_IN_BOX
        with self._quietly():
            self.box.value = "" if long else entry.text
            self.format.value, self.samples.value = entry.with_count, ""
        self._file_text, self._format_chosen = entry.text if long else None, False
        self._read()

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = False

    def _typed(self) -> None:
        if self._quiet:
            return
        self._file_text = None
        # Whoever types over a sample did not ask for its format, and N has gone with it.
        if not self._format_chosen and not COUNT_ON_ITS_OWN.search(self.box.value[:1000]):
            with self._quietly():
                self.format.value = False
        self._read()

    def _choose_format(self) -> None:
        if not self._quiet:
            self._format_chosen = True
            self._read()

    def _read(self) -> None:
        entry = self.entry
        self.box.rows = 1 if len(self.box.value) <= ONE_ROW and "\n" not in self.box.value else 2
        try:
            reading = reader.read(self.problem, entry.text, with_count=entry.with_count)
        except InputError as error:
            self.stale = True
            self.view.widget.add_class("aula-stale")
            self.message.value = markup.note("bad", f"{escape(str(error))} {self.text.html('panel.stale')}")
            as_values = Entry(reader.without_titles(self.problem, entry.text))
            self._offer(Entry(entry.text, not entry.with_count), as_values)
            return
        self.values, self.answer, self.stale = reading.values, self.problem.answer(reading.values), False
        notices = [reading.notice, self.text("panel.long_file") if self._file_text else ""]
        self.message.value = markup.block(escape(self._echo()), classes="aula-read") + "".join(
            markup.note("info", escape(notice)) for notice in notices if notice
        )
        looks_counted = bool(COUNT_ON_ITS_OWN.search(entry.text[:1000]))
        self._offer(None if looks_counted == entry.with_count else Entry(entry.text, looks_counted))
        self._show_answer()
        self.view.widget.remove_class("aula-stale")
        self.pictures = self.view.show(self.values)

    def _offer(self, *entries: Entry | None) -> None:
        """Offer the first of these other readings of the text that works."""
        self._offered = entry = next((each for each in entries if each and self._is_readable(each)), None)
        key = "panel.offer_count" if entry and entry.with_count else "panel.offer_values"
        self.offer.description = self.offer.tooltip = self.text(key)
        reveal(self.offer, bool(entry))

    def _is_readable(self, entry: Entry) -> bool:
        try:
            return bool(reader.read(self.problem, entry.text, with_count=entry.with_count).values)
        except InputError:
            return False

    def _accept_offer(self) -> None:
        if self._offered:
            self.enter(self._offered)

    def _echo(self) -> str:
        values = markup.shorten(spaced(self.values[:MAX_ECHOED]), most_characters=MAX_ECHOED)
        return self.text("panel.echo", count=len(self.values), values=values or "∅")

    def _show_answer(self) -> None:
        shown = markup.shorten(self.answer)
        cut = markup.block(self.text.html("panel.cut")) if shown != self.answer.rstrip("\n") else ""
        file = f" ({self.problem.output_file})" if self.problem.uses_files else ""
        self.output.value = markup.titled(self.text("panel.output") + file, markup.pre(escape(shown)) + cut)

    def _toggle_fold(self) -> None:
        opening = self.more.icon == "caret-down"
        self.more.icon = "caret-up" if opening else "caret-down"
        reveal(self.fold, opening)

    def _pick_sample(self) -> None:
        if case := self.samples.value:
            self.enter(Entry(case.input.strip(), with_count=True))

    def _draw_random(self) -> None:
        self.enter(Entry(spaced(shapes.draw(self.problem, self._rng, self.size.value, self.shape.value))))

    def _take_upload(self) -> None:
        if not self.upload.value:
            return
        file = self.upload.value[0]
        self.upload.value = ()  # frees the bytes, and lets the same file be sent again
        text = ""
        try:
            text = reader.decode(self.problem, bytes(file["content"][: reader.MAX_BYTES + 1]))
            reader.read(self.problem, text)
        except InputError as error:  # what was typed, and its result, stay as they are
            said = f"<code>{escape(clip(file['name'], 80))}</code>: {escape(str(error))}"
            self.message.value = markup.note("bad", said)
            self._offer(Entry(reader.without_titles(self.problem, text)))
        else:
            self.enter(Entry(text.strip(), with_count=True))

    def _save_answer(self) -> None:
        answer = self.answer.encode()
        path = saving.beside(self.folder / f"{self.problem.name}.txt", "", answer)
        try:
            saving.save(self.text, path, answer)
        except InputError as error:
            self.message.value = markup.note("bad", escape(str(error)))
        else:
            self.message.value = markup.note("good", self.text.html("panel.saved", name=path.name))
