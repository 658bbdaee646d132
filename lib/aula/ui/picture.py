"""A finished figure: its pixels and its alt text."""

import base64
import io
from dataclasses import dataclass
from functools import cached_property

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

DPI = 120


@dataclass(frozen=True)
class Picture:
    figure: Figure
    alt: str

    @cached_property
    def image(self) -> Image.Image:
        canvas = FigureCanvasAgg(self.figure)
        canvas.draw()
        pixels = canvas.buffer_rgba()
        return Image.frombuffer("RGBA", canvas.get_width_height(), pixels).convert("RGB")

    @cached_property
    def png(self) -> str:
        return base64_png(self.image)


def base64_png(image: Image.Image, effort: int = 1) -> str:
    buffer = io.BytesIO()
    image.save(buffer, "png", compress_level=effort)
    return base64.b64encode(buffer.getvalue()).decode()
