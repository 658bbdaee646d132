"""Text that is typeset once and then stamped. Typesetting is two thirds of the cost of a player's
frame, and the next frame has nearly the same labels."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

MAX_STAMPS = 500
MARGIN = 3  # pixels, for the soft edges of the letters

_stamps: dict[Hashable, tuple[Any, int, int]] = {}  # pixels, and their corner's offset from the anchor


class Label(Text):
    """Its look must not change once it is made."""

    def __init__(self, x: float, y: float, words: str, **style: Any) -> None:
        super().__init__(x, y, words, parse_math=False, **style)
        self.look = (words, *style.items())

    def draw(self, renderer: Any) -> None:
        if not isinstance(renderer, RendererAgg) or not self.get_text():
            super().draw(renderer)
            return
        x, y = self.get_transform().transform(self.get_position())
        key = self.look, renderer.dpi
        if (stamp := _stamps.get(key)) is None:
            if len(_stamps) >= MAX_STAMPS:
                _stamps.clear()
            stamp = _stamps[key] = self._typeset(renderer, x, y)
        pixels, dx, dy = stamp
        renderer.draw_image(renderer.new_gc(), round(x) + dx, round(y) + dy, pixels)

    def _typeset(self, renderer: RendererAgg, x: float, y: float) -> tuple[Any, int, int]:
        box = self.get_window_extent(renderer).padded(MARGIN)
        dx, dy = math.floor(box.x0 - x), math.floor(box.y0 - y)
        small: Any = RendererAgg(math.ceil(box.width), math.ceil(box.height), renderer.dpi)
        place = self.get_transform()
        self.set_transform(place + Affine2D().translate(-x - dx, -y - dy))
        super().draw(small)
        self.set_transform(place)
        return np.array(small.buffer_rgba())[::-1].copy(), dx, dy
