"""Markers, lines and text on any matplotlib renderer, in pixels with y up.

Going straight to the renderer spares each frame the layout of a Figure and its Axes, which costs ten times as much
as the drawing. Text never passes through mathtext.
"""

import math
import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

import matplotlib
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, IdentityTransform
from numpy.typing import ArrayLike

from explainer.core import Floats
from explainer.figures.draw.regions import Box
from explainer.figures.fonts import families
from explainer.figures.scene import Bytes
from explainer.theme.palette import Polygon

Align = Literal["left", "center", "right"]
ALIGNED_AT = {"left": 0.0, "center": 0.5, "right": 1.0}

_IDENTITY = IdentityTransform()
# Chinese and Japanese may break after any character; other scripts break at spaces.
_WORD = re.compile(r"[\u2e80-\u9fff\uff00-\uffef]\s*|[^\s\u2e80-\u9fff\uff00-\uffef]+\s*")


class TextStyle(NamedTuple):
    size: float
    colour: str
    bold: bool = False


@contextmanager
def default_settings() -> Iterator[None]:
    """Draw by matplotlib's defaults, whatever the user's matplotlibrc says, and put their settings back after."""
    with ExitStack() as undo, warnings.catch_warnings():
        # As a plain dict, since `rc_context` checks each of some 300 settings, which takes as long as a frame.
        undo.callback(dict.update, matplotlib.rcParams, _settings(matplotlib.rcParams))
        dict.update(matplotlib.rcParams, _defaults())
        # `RunImages` has already said which font to install.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


@cache
def _defaults() -> dict[Any, Any]:
    return _settings(matplotlib.rcParamsDefault) | {"svg.hashsalt": "explainer", "text.parse_math": False}


def _settings(parameters: matplotlib.RcParams) -> dict[Any, Any]:
    return {str(key): value for key, value in dict.items(parameters) if key != "backend"}


class Canvas:
    def __init__(self, renderer: RendererBase, fonts: tuple[str, ...] = ()) -> None:
        """`renderer` works at 72 dots an inch, so that a point is a pixel. `fonts` are files to fall back on."""
        self.renderer = renderer
        self.fonts = fonts
        self._contexts: dict[object, GraphicsContextBase] = {}

    def polygon(self, corners: ArrayLike, fill: str | None, edge: str | None = None, width: float = 0) -> None:
        self.renderer.draw_path(self._context(edge, width), _closed(corners), _IDENTITY, _rgba(fill))

    def polygons(self, outlines: Floats, fill: str) -> None:
        """Many shapes, as (shapes, corners, 2), each ending where it began."""
        codes = np.full(outlines.shape[:2], Path.LINETO)
        codes[:, 0], codes[:, -1] = Path.MOVETO, Path.CLOSEPOLY
        path = Path(outlines.reshape(-1, 2), codes.ravel())
        self.renderer.draw_path(self._context(None, 0), path, _IDENTITY, _rgba(fill))

    def rectangle(self, box: Box, fill: str | None, edge: str | None = None, width: float = 0) -> None:
        left, bottom, right, top = box
        self.polygon([(left, bottom), (right, bottom), (right, top), (left, top)], fill, edge, width)

    def line(self, points: ArrayLike, colour: str, width: float) -> None:
        self.renderer.draw_path(self._context(colour, width), Path(points), _IDENTITY)

    def lines(self, runs: Floats, colour: str, width: float) -> None:
        """Many lines, as (lines, corners, 2), in one call."""
        if runs.size:
            codes = np.full(runs.shape[:2], Path.LINETO)
            codes[:, 0] = Path.MOVETO
            self.renderer.draw_path(self._context(colour, width), Path(runs.reshape(-1, 2), codes.ravel()), _IDENTITY)

    def markers(
        self, at: ArrayLike, shape: Polygon, radius: float, fill: str | None, edge: str | None = None, width: float = 0
    ) -> None:
        context = self._context(edge, width, snap=False)
        self.renderer.draw_markers(context, *_marker(shape, radius), Path(at), _IDENTITY, _rgba(fill))

    def image(self, left: int, bottom: int, rgba: Bytes) -> None:
        # Agg needs an array that it may write to, and does not copy an image of one row to get one.
        self.renderer.draw_image(self._context(None, 0), left, bottom, rgba[::-1].copy())

    def text(
        self, x: float, y: float, text: str, style: TextStyle, align: Align = "left", upright: bool = False
    ) -> None:
        """One line, with its baseline at (x, y). An `upright` line reads from the bottom up."""
        lead = 0 if align == "left" else ALIGNED_AT[align] * self.width(text, style)
        x, y = (x, y - lead) if upright else (x - lead, y)
        if self.renderer.flipy():
            y = self.renderer.get_canvas_width_height()[1] - y
        context, font = self._context(style.colour, 0), _font(self.fonts, style)
        self.renderer.draw_text(context, x, y, text, font, 90 * upright, mtext=_aligned(align))

    def width(self, text: str, style: TextStyle) -> float:
        """The text's advance width. Renderers leave out outer spaces, so it is measured between two bars."""
        font, measure = _font(self.fonts, style), self.renderer.get_text_width_height_descent
        return measure(f"|{text}|", font, False)[0] - measure("||", font, False)[0]

    def shortened(self, text: str, style: TextStyle, room: float) -> str:
        """The text on one line, cut short with an ellipsis if it is wider than `room`."""
        text = re.sub(r"[\s\x00-\x1f\x7f]+", " ", text[:400]).strip()
        while len(text) > 1 and (width := self.width(text, style)) > room:
            text = text[: max(0, min(len(text) - 2, int(len(text) * room / width)))].rstrip() + "…"
        return text

    def abbreviated(self, name: str, style: TextStyle, room: float) -> str:
        """As `shortened`, but it keeps the last letters, which tell "Student 12" from "Student 13"."""
        if (short := self.shortened(name, style, room)) == self.shortened(name, style, math.inf):
            return short
        end = name.split()[-1][-3:]
        return self.shortened(name, style, room - self.width(end, style)) + end

    def wrapped(self, text: str, style: TextStyle, room: float, most_lines: int) -> tuple[list[str], TextStyle]:
        """The text as lines no wider than `room`, in a smaller size if it would not otherwise fit."""
        lines, used = [""], 0.0
        for word in _WORD.findall(text):
            width = self.width(word, style)
            if used and used + width > room:
                lines.append("")
                used = 0
            lines[-1] += word
            used += width
        if len(lines) > most_lines and style.size > 8:
            return self.wrapped(text, style._replace(size=style.size - 1), room, most_lines)
        return [line.rstrip() for line in lines], style

    def _context(self, colour: str | None, width: float, snap: bool | None = None) -> GraphicsContextBase:
        if (key := (colour, width, snap)) not in self._contexts:
            context = self._contexts[key] = self.renderer.new_gc()
            context.set_foreground(_rgba(colour) or (0, 0, 0, 1), isRGBA=True)
            context.set_linewidth(width if colour else 0)
            context.set_snap(snap)
        return self._contexts[key]


def _closed(corners: ArrayLike) -> Path:
    corners = np.asarray(corners, float)
    return Path(np.concatenate([corners, corners[:1]]), closed=True)


@lru_cache(maxsize=1024)
def _rgba(colour: str | None) -> tuple[float, float, float, float] | None:
    return to_rgba(colour) if colour else None


@lru_cache(maxsize=256)
def _marker(shape: Polygon, radius: float) -> tuple[Path, Affine2D]:
    return _closed(shape), Affine2D().scale(radius)


@lru_cache(maxsize=256)
def _font(files: tuple[str, ...], style: TextStyle) -> FontProperties:
    # Fonts that are fallen back on seldom have a bold, and matplotlib would log that on every use.
    weight = "bold" if style.bold and not files else "normal"
    return FontProperties(family=list(families(files)), size=style.size, weight=weight)


@cache
def _aligned(align: Align) -> Text:
    """Tells a renderer whose text will be set in the reader's own font which end to keep still."""
    return Text(horizontalalignment=align)
