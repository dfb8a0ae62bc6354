"""A canvas of pixels. Setting type is the slowest part of a frame, so each word is set once and then stamped."""

import math
import re
from functools import lru_cache

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg

from explainer.figures.canvas import ALIGNED_AT, Align, Canvas, Type
from explainer.figures.scene import Bytes

# Numbers go digit by digit, as they seldom repeat whole.
_PIECE = re.compile(r"\d|[^\s\d]+\s*|\s+")
# Scripts that run from the right, or join their letters, have to be set a whole line at a time.
_JOINED_SCRIPT = re.compile(r"[\u0590-\u1cff\ufb1d-\ufeff]")


class Bitmap(Canvas):
    renderer: RendererAgg

    def __init__(self, width: int, height: int, fonts: tuple[str, ...] = ()) -> None:
        super().__init__(RendererAgg(width, height, 72), fonts)
        self._fonts = fonts

    @property
    def pixels(self) -> Bytes:
        """A writable (height, width, 4) view."""
        return np.asarray(self.renderer.buffer_rgba())

    def width(self, text: str, style: Type) -> float:
        return sum(_stamp(piece, style, self._fonts)[1] for piece in _pieces(text))

    def text(self, x: float, y: float, text: str, style: Type, align: Align = "left", upright: bool = False) -> None:
        pen, margin = self.renderer.new_gc(), _margin(style)
        along = -ALIGNED_AT[align] * self.width(text, style)
        for piece in _pieces(text):
            stamp, advance = _stamp(piece, style, self._fonts)
            if upright:
                corner = round(x) + margin - len(stamp), round(y + along) - margin
                self.renderer.draw_image(pen, *corner, np.rot90(stamp, -1))
            else:
                self.renderer.draw_image(pen, round(x + along) - margin, round(y) - margin, stamp)
            along += advance


def _pieces(text: str) -> list[str]:
    return [text] if _JOINED_SCRIPT.search(text) else _PIECE.findall(text)


def _margin(style: Type) -> int:
    """Room for the ink that hangs below the baseline or to either side."""
    return math.ceil(style.size / 3)


@lru_cache(maxsize=4096)
def _stamp(piece: str, style: Type, fonts: tuple[str, ...]) -> tuple[Bytes, float]:
    """The piece on a clear ground, bottom row first, and how far it advances the pen."""
    margin = _margin(style)
    advance = Canvas(RendererAgg(1, 1, 72), fonts).width(piece, style)
    renderer = RendererAgg(math.ceil(advance) + 2 * margin, 5 * margin, 72)
    Canvas(renderer, fonts).text(margin, margin, piece, style)
    return np.asarray(renderer.buffer_rgba())[::-1].copy(), advance
