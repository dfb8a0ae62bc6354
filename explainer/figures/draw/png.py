"""Pixels to a file of at most 256 chosen colours: a third of the size of full colour, and four times as quick."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from itertools import combinations
from mmap import mmap

import numpy as np
from PIL import Image

from explainer.figures.draw.colours import UNASSIGNED, blended, faded, tint
from explainer.figures.scene import BLEND_LEVELS, Bytes
from explainer.theme.palette import LIGHT, mix


class Palette:
    """Maps each pixel to the nearest colour of a fixed palette."""

    def __init__(self, colours: Iterable[str]) -> None:
        self._palette = bytes.fromhex("".join(colour[1:] for colour in list(dict.fromkeys(colours))[:255]))
        self._colours = np.frombuffer(self._palette, np.uint8).reshape(-1, 3).astype(np.float32)
        # For each 24-bit colour met so far, one more than the index of the nearest palette colour.
        # A memory map pays only for the pages that are used, where numpy would clear all 16 MB.
        self._nearest = np.frombuffer(mmap(-1, 1 << 24), np.uint8)

    def image(self, rgba: Bytes) -> Image.Image:
        """The width must be even."""
        # A frame is mostly flat colour, so only the first of each run of equal pairs of pixels is looked up.
        pairs = rgba.reshape(-1).view("<u8")
        starts = np.flatnonzero(np.concatenate([[True], pairs[1:] != pairs[:-1]]))
        colours = (pairs.take(starts).view("<u4") & 0xFFFFFF).astype(np.intp)
        self._add_nearest(np.unique(colours[self._nearest.take(colours) == 0]))
        numbers = np.repeat((self._nearest.take(colours) - 1).view("<u2"), np.diff(starts, append=len(pairs)))
        image = Image.fromarray(numbers.view(np.uint8).reshape(rgba.shape[:2]))
        image.putpalette(self._palette)
        return image

    def _add_nearest(self, colours: np.ndarray) -> None:
        channels = colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)
        # Whole numbers of this size are exact in float32, so every machine picks the same colour.
        distances = channels @ (-2 * self._colours.T)
        distances += (self._colours**2).sum(axis=1)
        self._nearest[colours] = distances.argmin(axis=1) + 1


def png(image: Image.Image, compression: int) -> bytes:
    file = BytesIO()
    image.save(file, "png", compress_level=compression)
    return file.getvalue()


def webp(image: Image.Image) -> bytes:
    """For a small picture inside a page. One with a palette loses nothing, and is a quarter lighter than as PNG."""
    file = BytesIO()
    image.save(file, "webp", lossless=image.mode == "P", method=1, quality=30 if image.mode == "P" else 80)
    return file.getvalue()


def _gradient(background: str, colour: str, steps: int) -> list[str]:
    return [mix(background, colour, step / steps) for step in range(steps + 1)]


TEXT_COLOURS = [LIGHT.muted, LIGHT.line, *_gradient(LIGHT.paper, LIGHT.ink, 14)]


@lru_cache(maxsize=16)
def plot_palette(clusters: int, shades: int, marks: frozenset[str]) -> Palette:
    """A plot's palette, with `shades` anti-aliasing steps from each colour to its background."""
    colours = [LIGHT.paper, UNASSIGNED, *_gradient(LIGHT.paper, LIGHT.ink, 2 * shades)]
    if marks:
        return Palette(colours + _marked_colours(clusters, shades, "weights" in marks))
    for colour in LIGHT.clusters[:clusters]:
        colours += _gradient(tint(colour), colour, shades)
        if shades > 2:
            colours += _gradient(colour, LIGHT.ink, shades // 2)
            colours += _gradient(tint(colour), LIGHT.muted, shades // 2)
    return Palette([*colours, LIGHT.line])


def _marked_colours(clusters: int, shades: int, blends_too: bool) -> list[str]:
    """The most needed come first, since the blends of many clusters overflow a palette."""
    colours = [LIGHT.line, LIGHT.muted, faded(UNASSIGNED), *_gradient(LIGHT.paper, UNASSIGNED, 3)]
    for colour in LIGHT.clusters[:clusters]:
        colours += [tint(colour), faded(colour), *_gradient(LIGHT.paper, colour, min(shades, 6))]
        colours += _gradient(colour, LIGHT.ink, 3) if shades > 2 else []
    for level in sorted(range(1, BLEND_LEVELS), key=lambda level: level not in (3, 5, 7)) if blends_too else ():
        colours += [blended(*pair, level) for pair in combinations(range(clusters), 2)]
    return colours
