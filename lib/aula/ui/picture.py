"""A finished figure: its pixels and its alt text."""

import base64
import io
import threading
from dataclasses import dataclass
from functools import cached_property, lru_cache

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

DPI = 120


class SharedPixels(FigureCanvasAgg):
    """Every label holds on to the renderer that measured it, with its megabytes of pixels, and a figure
    outlives its use until Python next collects cycles. So all figures of one size share a renderer."""

    def get_renderer(self) -> RendererAgg:
        shared = self.renderer = _renderer(*self.get_width_height(), self.figure.dpi, threading.get_ident())
        return shared


@lru_cache(maxsize=8)
def _renderer(width: int, height: int, dpi: float, thread: int) -> RendererAgg:
    """One a thread, because a widget's callback may draw while a cell does."""
    return RendererAgg(width, height, dpi)


@dataclass(frozen=True)
class Picture:
    figure: Figure
    alt: str

    @cached_property
    def image(self) -> Image.Image:
        canvas: FigureCanvasAgg = SharedPixels(self.figure)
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
