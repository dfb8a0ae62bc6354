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
        super().__init__(_renderer(width, height), fonts)
        self._fonts = fonts
        self.pixels: Bytes = np.asarray(self.renderer.buffer_rgba())  # type: ignore[no-untyped-call]

    def width(self, text: str, style: Type) -> float:
        return _line(text, style, self._fonts)[1]

    def text(self, x: float, y: float, text: str, style: Type, align: Align = "left", upright: bool = False) -> None:
        pieces, width = _line(text, style, self._fonts)
        # Upright text is level text on the bitmap turned on its side.
        pixels = np.rot90(self.pixels, -1) if upright else self.pixels
        along, down = (y, x) if upright else (x, len(pixels) - y)
        margin = _margin(style)
        top, start = round(down) - 4 * margin, along - ALIGNED_AT[align] * width - margin
        for offset, stamp in pieces:
            left = round(start + offset)
            stamp = stamp[max(0, -top) :, max(0, -left) :]
            under = pixels[max(0, top) :, max(0, left) :][: stamp.shape[0], : stamp.shape[1]]
            np.minimum(under, stamp[: under.shape[0], : under.shape[1]], out=under)


def _renderer(width: int, height: int) -> RendererAgg:
    return RendererAgg(width, height, dpi=72)  # type: ignore[no-untyped-call]


@lru_cache(maxsize=1024)
def _line(text: str, style: Type, fonts: tuple[str, ...]) -> tuple[list[tuple[float, Bytes]], float]:
    """Each piece's place along the line and its stamp, and the width of the line."""
    placed, width = [], 0.0
    for piece in [text] if _JOINED_SCRIPT.search(text) else _PIECE.findall(text):
        stamp, advance = _stamp(piece, style, fonts)
        placed.append((width, stamp))
        width += advance
    return placed, width


def _margin(style: Type) -> int:
    """Room for the ink that hangs below the baseline or to either side."""
    return math.ceil(style.size / 3)


@lru_cache(maxsize=4096)
def _stamp(piece: str, style: Type, fonts: tuple[str, ...]) -> tuple[Bytes, float]:
    """The piece on white, to darken what it is stamped on, and how far it advances the pen."""
    margin = _margin(style)
    advance = Canvas(_renderer(1, 1), fonts).width(piece, style)
    stamp = Bitmap(math.ceil(advance) + 2 * margin, 5 * margin, fonts)
    stamp.pixels[:] = 255
    Canvas.text(stamp, margin, margin, piece, style)
    return stamp.pixels.copy(), advance
