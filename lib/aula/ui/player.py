"""The step player: a picture, a sentence, the running line of code and its variables move together.

The controls are in front/player.js, which asks for pages before they are needed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from aula.ui import markup
from aula.ui.controls import Controls
from aula.ui.picture import Picture
from aula.ui.view import FRONT


@dataclass(frozen=True)
class Frame:
    picture: Picture | None
    narration: str  # HTML, as are the rest
    state: str = ""  # goes under the picture
    code: str = ""  # goes beside it

    def html(self) -> str:
        narration = markup.block(self.narration, classes="aula-narration")
        picture = (markup.image(self.picture) if self.picture else "") + self.state
        if not self.code:
            return narration + picture
        return narration + markup.columns(picture, self.code, classes="aula-wraps aula-aside")


class Player(AnyWidget):
    _esm = FRONT / "player.js"
    _css = FRONT / "controls.css"
    words: Any = Dict().tag(sync=True)
    film: Any = Dict({"number": 0, "last": 0, "opening": ""}).tag(sync=True)

    def __init__(self, controls: Controls) -> None:
        super().__init__(words=controls.text.section("player"), _dom_classes=["aula-player"])
        self.controls = controls
        self.on_msg(lambda _, request, __: controls.guarded(lambda: self._answer(request))(None))

    def load(self, count: int, frame: Callable[[int], Frame]) -> list[Picture]:
        """Start over with `count` frames. Returns the first picture."""
        self.frame, first = frame, frame(0)
        self.film = {"number": self.film["number"] + 1, "last": count - 1, "opening": first.html()}
        return [first.picture] if first.picture else []

    def load_summary(self, picture: Picture, most: int) -> list[Picture]:
        """For input too long to step through."""
        return self.load(1, lambda _: Frame(picture, self.controls.text.html("player.too_long", most=most)))

    def _answer(self, request: dict[str, Any]) -> None:
        if request["film"] == self.film["number"]:
            pages = [(index, self.frame(index).html()) for index in request["pages"]]
            self.send({"film": request["film"], "pages": pages})
