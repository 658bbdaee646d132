"""The step player: a picture, a sentence and the running line of code move together."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import ipywidgets as widgets

from aula.ui import markup
from aula.ui.style import MAX_DRAWN, Picture
from aula.ui.view import Controls, row

SPEEDS = {"slow": 2000, "normal": 1000, "fast": 250}  # milliseconds a step


@dataclass(frozen=True)
class Frame:
    picture: Picture
    narration: str  # HTML, as is `below`
    below: str = ""

    def html(self) -> str:
        # A fixed height keeps the picture still when the sentence takes a second line.
        narration = markup.block(self.narration, "font-size:18px;min-height:2.9em")
        return narration + markup.image(self.picture) + self.below


class Player:
    def __init__(self, controls: Controls) -> None:
        self.text = text = controls.text
        self._page: Callable[[int], str] = str
        self._last_shown = 0
        self.slider = controls.watch(
            widgets.IntSlider(readout=False, layout={"flex": "1 1 120px"}), self._draw
        )
        self.first = controls.button(
            "", lambda: self._jump(0), icon="fast-backward", tooltip=text("player.first")
        )
        self.back = controls.button(
            text("player.back"), lambda: self._jump(self.index - 1), icon="arrow-left"
        )
        self.forward = controls.button(
            text("player.next"), lambda: self._jump(self.index + 1), icon="arrow-right"
        )
        self.last = controls.button(
            "", lambda: self._jump(self.slider.max), icon="fast-forward", tooltip=text("player.last")
        )
        self.play = controls.button(text("player.play"), self._toggle, icon="play", button_style="primary")
        self.speed = controls.menu(
            "", [(text(f"player.{name}"), ms) for name, ms in SPEEDS.items()], value=1000
        )
        # Only a clock: a tick moves one step, so a slow computer slows down and skips nothing.
        self.clock = controls.watch(
            widgets.Play(max=10**9, interval=1000, layout={"display": "none"}), self._tick
        )
        controls.watch(self.speed, lambda: setattr(self.clock, "interval", self.speed.value))
        self.screen = widgets.HTML()
        self.screen.add_class("aula-screen")
        buttons = row(self.first, self.back, self.forward, self.last, self.play, self.speed, self.slider)
        self.widget = widgets.VBox([buttons, self.screen, self.clock])

    @property
    def index(self) -> int:
        return int(self.slider.value)

    def load(self, count: int, frame: Callable[[int], Frame]) -> list[Picture]:
        """Start over with `count` frames. Returns the first picture."""
        first = frame(0)
        opening = first.html()

        @lru_cache(maxsize=16)
        def page(index: int) -> str:
            position = self.text.html("player.position", step=index, last=count - 1) if count > 1 else ""
            return markup.block(position) + (frame(index).html() if index else opening)

        self._page = page
        self._jump(0)
        self.slider.max = count - 1
        self.screen.value = page(0)
        return [first.picture]

    def load_summary(self, picture: Picture) -> list[Picture]:
        """For input too long to step through."""
        return self.load(1, lambda _: Frame(picture, self.text.html("player.too_long", most=MAX_DRAWN)))

    def _jump(self, index: int) -> None:
        self._set_playing(False)
        self.slider.value = index  # the slider keeps it in range

    def _draw(self) -> None:
        self.screen.value = self._page(self.index)
        ahead = self.index + (1 if self.index > self._last_shown else -1)
        self._last_shown = self.index
        if 0 <= ahead <= self.slider.max:
            time.sleep(0.005)  # lets the kernel's sending thread go first
            self._page(ahead)  # drawn while the class looks at this one

    def _toggle(self) -> None:
        if not self.clock.playing and self.index == self.slider.max:
            self.slider.value = 0
        self._set_playing(not self.clock.playing and self.slider.max > 0)

    def _tick(self) -> None:
        if self.clock.playing:
            self.slider.value += 1
            self._set_playing(self.index < self.slider.max)

    def _set_playing(self, playing: bool) -> None:
        self.clock.playing = playing
        self.play.icon = "pause" if playing else "play"
        self.play.description = self.play.tooltip = self.text("player.pause" if playing else "player.play")
