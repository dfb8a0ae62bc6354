"""A canvas of pixels. Text is the slowest part of a frame, so each word is rendered once, cached and copied."""

import math
import re
from functools import lru_cache

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg

from explainer.figures.draw.canvas import ALIGNED_AT, Align, Canvas, TextStyle
from explainer.figures.scene import Bytes

# Numbers go digit by digit, as they seldom repeat whole.
_PIECE = re.compile(r"\d|[^\s\d]+\s*|\s+")
# Scripts that run from the right, or join their letters, have to be rendered a whole line at a time.
_JOINED_SCRIPT = re.compile(r"[\u0590-\u1cff\ufb1d-\ufeff]")


class Bitmap(Canvas):
    """It starts white."""

    renderer: RendererAgg

    def __init__(self, width: int, height: int, fonts: tuple[str, ...] = ()) -> None:
        super().__init__(_renderer(width, height), fonts)
        self.pixels: Bytes = np.asarray(self.renderer.buffer_rgba())  # type: ignore[no-untyped-call]
        self.pixels[:] = 255

    def width(self, text: str, style: TextStyle) -> float:
        return _line(text, style, self.fonts)[1]

    def text(
        self, x: float, y: float, text: str, style: TextStyle, align: Align = "left", upright: bool = False
    ) -> None:
        pieces, width = _line(text, style, self.fonts)
        # Upright text is level text on the bitmap turned on its side.
        pixels = np.rot90(self.pixels, -1) if upright else self.pixels
        along, down = (y, x) if upright else (x, len(pixels) - y)
        margin = _margin(style)
        top, start = round(down) - 4 * margin, along - ALIGNED_AT[align] * width - margin
        for offset, glyphs in pieces:
            left = round(start + offset)
            glyphs = glyphs[max(0, -top) :, max(0, -left) :]
            under = pixels[max(0, top) :, max(0, left) :][: glyphs.shape[0], : glyphs.shape[1]]
            np.minimum(under, glyphs[: under.shape[0], : under.shape[1]], out=under)


def _renderer(width: int, height: int) -> RendererAgg:
    return RendererAgg(width, height, dpi=72)  # type: ignore[no-untyped-call]


@lru_cache(maxsize=1024)
def _line(text: str, style: TextStyle, fonts: tuple[str, ...]) -> tuple[list[tuple[float, Bytes]], float]:
    """Each piece's place along the line and its pixels, and the width of the line."""
    placed, width = [], 0.0
    for piece in [text] if _JOINED_SCRIPT.search(text) else _PIECE.findall(text):
        glyphs, advance = _rendered(piece, style, fonts)
        placed.append((width, glyphs))
        width += advance
    return placed, width


def _margin(style: TextStyle) -> int:
    """Room for strokes that reach below the baseline or to either side."""
    return math.ceil(style.size / 3)


@lru_cache(maxsize=4096)
def _rendered(piece: str, style: TextStyle, fonts: tuple[str, ...]) -> tuple[Bytes, float]:
    """The piece on white, to darken what it is copied onto, and its advance width."""
    margin = _margin(style)
    advance = Canvas(_renderer(1, 1), fonts).width(piece, style)
    glyphs = Bitmap(math.ceil(advance) + 2 * margin, 5 * margin, fonts)
    Canvas.text(glyphs, margin, margin, piece, style)
    return glyphs.pixels.copy(), advance
