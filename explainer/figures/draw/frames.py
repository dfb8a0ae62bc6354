"""Steps as pictures: whole frames in PNG, with a title, a key and a caption, and a strip's thumbnails in WebP."""

from collections.abc import Callable, Iterator

import numpy as np
from PIL import Image

from explainer.core.tiles import INK_LEVELS, Tile
from explainer.figures.draw.bitmap import Bitmap
from explainer.figures.draw.canvas import Canvas, TextStyle, default_settings
from explainer.figures.draw.colours import UNASSIGNED
from explainer.figures.draw.photo import centroid_colours
from explainer.figures.draw.png import TEXT_COLOURS, Palette, plot_palette, png, webp
from explainer.figures.draw.points import CROSSED, HOLLOW, SOLID, draw_marker
from explainer.figures.draw.scene_plot import ScenePlot
from explainer.figures.scene import FRAME, SMALL_THUMBNAIL, THUMBNAIL, Bytes, PhotoScene, Scene, Snapshot
from explainer.theme.palette import LIGHT, shape

TITLE = TextStyle(20, LIGHT.ink, bold=True)
CAPTION = TextStyle(16, LIGHT.ink)
NOTE = TextStyle(13, LIGHT.muted)
KEY = TextStyle(14, LIGHT.ink)

MARGIN = 24
_KEY_WIDTH = 136
_KEY_ROW = 26
_MOST_IN_KEY = 14
_FORMS = {"core": SOLID, "not_core": HOLLOW, "noise": CROSSED}
# A size and a number of anti-aliasing shades, from best to coarsest.
_THUMBNAIL_GRADES = (THUMBNAIL, 2), (THUMBNAIL, 1), (SMALL_THUMBNAIL, 1)
_THUMBNAIL_BYTES = 2_500


@default_settings()
def frames(scene: Scene, snapshots: list[Snapshot]) -> list[bytes]:
    bitmap = Bitmap(FRAME.width, FRAME.height, scene.fonts)
    frame = Frame(bitmap, scene)
    drawn = _each_drawn(bitmap, frame.draw, snapshots)
    return [png(indexed(bitmap.pixels, scene, snapshot, shades=8), compression=2) for snapshot in drawn]


@default_settings()
def thumbnails(scene: Scene, snapshots: list[Snapshot]) -> list[bytes]:
    """These are inlined in pages, so a plot that exceeds `_THUMBNAIL_BYTES` is drawn more coarsely.

    If a snapshot has pins, their `pin_spots` follow the pictures.
    """
    for layout, shades in _THUMBNAIL_GRADES:
        bitmap = Bitmap(layout.width, layout.height, scene.fonts)
        plot = ScenePlot(bitmap, scene, (0, 0, layout.width, layout.height), layout)
        drawn = _each_drawn(bitmap, plot.draw, snapshots[::-1])
        last = _thumbnail(bitmap.pixels, scene, next(drawn), shades)
        if len(last) <= _THUMBNAIL_BYTES or isinstance(scene.subject, PhotoScene | Tile):
            break
    earlier = [_thumbnail(bitmap.pixels, scene, snapshot, shades) for snapshot in drawn]
    return [*reversed(earlier), last, *plot.pin_spots(snapshots)]


def _thumbnail(pixels: Bytes, scene: Scene, snapshot: Snapshot, shades: int) -> bytes:
    if isinstance(scene.subject, PhotoScene) and snapshot.labels is None:
        return webp(Image.fromarray(pixels).convert("RGB"))
    return webp(indexed(pixels, scene, snapshot, shades))


def draw_heading(canvas: Canvas, scene: Scene, top: float, room: float) -> float:
    """Draw the title and any note below `top`, and return the height at which they end."""
    canvas.text(MARGIN, top - 38, canvas.shortened(scene.title, TITLE, room - _KEY_WIDTH), TITLE)
    if not scene.note:
        return top - 54
    lines, style = canvas.wrapped(scene.note, NOTE, room, most_lines=2)
    return draw_lines(canvas, MARGIN, top - 60, lines, style) + 4


def draw_lines(canvas: Canvas, x: float, y: float, lines: list[str], style: TextStyle) -> float:
    """Returns the baseline that a further line would have."""
    for line in lines:
        canvas.text(x, y, line, style)
        y -= round(1.4 * style.size)
    return y


class Frame:
    """One 800×600 frame. The constructor draws the parts that every step shares."""

    def __init__(self, canvas: Canvas, scene: Scene) -> None:
        self.canvas = canvas
        self.strings = scene.strings
        self.right = FRAME.width - MARGIN
        forms = [name for name in _FORMS if name.removeprefix("not_") in scene.marks]
        # How many clusters the key lists: all, or none if they would not fit.
        self.listed = scene.clusters if scene.clusters + len(forms) <= _MOST_IN_KEY else 0
        self.has_key = bool(self.listed or forms) and not isinstance(scene.subject, PhotoScene) and not scene.tree
        self.top = draw_heading(canvas, scene, FRAME.height, self.right - MARGIN)
        box = MARGIN, 74, self.right - _KEY_WIDTH * self.has_key, self.top
        self.plot = ScenePlot(canvas, scene, box, FRAME)
        if self.has_key:
            self._draw_key(self.listed, forms)

    def draw(self, snapshot: Snapshot) -> None:
        canvas = self.canvas
        self.plot.draw(snapshot)
        canvas.text(self.right, FRAME.height - 38, snapshot.counter, NOTE, "right")
        draw_lines(canvas, MARGIN, 44, *canvas.wrapped(snapshot.caption, CAPTION, self.right - MARGIN, most_lines=2))
        if self.has_key and self.listed and snapshot.sizes is not None:
            for cluster, size in enumerate(snapshot.sizes.tolist()):
                canvas.text(self.right, self._key_row(cluster), self.strings.number(size), KEY, "right")

    def _draw_key(self, k: int, forms: list[str]) -> None:
        canvas, left = self.canvas, self.right - _KEY_WIDTH + 20
        for row, name in enumerate(forms):
            y = self._key_row(k + row) - 10 if k else self._key_row(row - 1)
            draw_marker(canvas, np.array([(left + 8, y + 5)]), 5.5, -1, UNASSIGNED, _FORMS[name])
            canvas.text(left + 24, y, self.strings(f"figure.{name}"), NOTE)
        if not k:
            return
        canvas.text(left, self.top - 12, self.strings("figure.cluster"), NOTE)
        canvas.text(self.right, self.top - 12, self.strings("figure.points"), NOTE, "right")
        canvas.line([(left, self.top - 20), (self.right, self.top - 20)], LIGHT.line, 1)
        for cluster in range(k):
            canvas.markers([(left + 8, self._key_row(cluster) + 5)], shape(cluster), 5.5, LIGHT.cluster(cluster))
            canvas.text(left + 24, self._key_row(cluster), str(cluster + 1), KEY)

    def _key_row(self, cluster: int) -> float:
        return self.top - 42 - _KEY_ROW * cluster


def _each_drawn(bitmap: Bitmap, draw: Callable[[Snapshot], None], snapshots: list[Snapshot]) -> Iterator[Snapshot]:
    """Draw each snapshot in turn over what the bitmap held at first."""
    background = bitmap.pixels.copy()
    for snapshot in snapshots:
        bitmap.pixels[:] = background
        draw(snapshot)
        yield snapshot


def indexed(pixels: Bytes, scene: Scene, snapshot: Snapshot, shades: int) -> Image.Image:
    hues = min(scene.clusters, len(LIGHT.clusters))
    if isinstance(scene.subject, Tile):
        return plot_palette(hues, INK_LEVELS // 2, frozenset()).image(pixels)
    if not isinstance(scene.subject, PhotoScene):
        return plot_palette(hues, shades, scene.marks).image(pixels)
    colours = [*TEXT_COLOURS, *(f"#{colour.tobytes().hex()}" for colour in centroid_colours(snapshot))]
    if snapshot.labels is None or len(colours) > 255 or scene.tree or snapshot.labels.min() < 0:
        return Image.fromarray(pixels).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    return Palette(colours).image(pixels)
