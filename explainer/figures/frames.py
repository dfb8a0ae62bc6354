"""Moments as PNG files: whole frames, and the thumbnails of a strip."""

from collections.abc import Callable, Iterator

from PIL import Image

from explainer.figures.bitmap import Bitmap
from explainer.figures.inks import Inks, plot_inks, png, text_colours
from explainer.figures.layout import FRAME, SMALL_THUMBNAIL, THUMBNAIL, Layout
from explainer.figures.picture import centroid_colours
from explainer.figures.scene import Bytes, Moment, Photo, Scene
from explainer.figures.sheet import Sheet, painter
from explainer.theme.palette import LIGHT

_THUMBNAIL_GRADES = (THUMBNAIL, 2), (THUMBNAIL, 1), (SMALL_THUMBNAIL, 1)
_THUMBNAIL_BYTES = 3_400


def frames(scene: Scene, moments: list[Moment]) -> Iterator[bytes]:
    bitmap = _blank(scene, FRAME)
    sheet = Sheet(bitmap, scene, k=moments[0].path.shape[1])
    for moment in _each_drawn(bitmap, sheet.draw, moments):
        yield _encode(bitmap.pixels, scene, moment, smoothness=8, effort=2)


def thumbnails(scene: Scene, moments: list[Moment]) -> Iterator[bytes]:
    """These are inlined in pages, so a busy plot is drawn more coarsely, to stay near its share of the bytes."""
    for layout, smoothness in _THUMBNAIL_GRADES:
        bitmap = _blank(scene, layout)
        plot = painter(bitmap, scene, (0, 0, layout.width, layout.height), layout)
        drawn = _each_drawn(bitmap, plot.draw, moments[::-1])
        last = _encode(bitmap.pixels, scene, next(drawn), smoothness, effort=7)
        if len(last) <= _THUMBNAIL_BYTES or isinstance(scene.subject, Photo):
            break
    yield from reversed([last, *(_encode(bitmap.pixels, scene, moment, smoothness, effort=7) for moment in drawn)])


def _blank(scene: Scene, layout: Layout) -> Bitmap:
    bitmap = Bitmap(layout.width, layout.height, scene.fonts)
    bitmap.rectangle((0, 0, layout.width, layout.height), LIGHT.paper)
    return bitmap


def _each_drawn(bitmap: Bitmap, draw: Callable[[Moment], None], moments: list[Moment]) -> Iterator[Moment]:
    """Draw each moment in turn over what the bitmap held at first."""
    background = bitmap.pixels.copy()
    for moment in moments:
        bitmap.pixels[:] = background
        draw(moment)
        yield moment


def _encode(pixels: Bytes, scene: Scene, moment: Moment, smoothness: int, effort: int) -> bytes:
    k = moment.path.shape[1]
    if not isinstance(scene.subject, Photo):
        return plot_inks(min(k, len(LIGHT.clusters)), smoothness).png(pixels, effort)
    colours = [*text_colours(), *(f"#{colour.tobytes().hex()}" for colour in centroid_colours(moment))]
    if moment.labels is None or len(colours) > 255:
        return png(Image.fromarray(pixels).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE), effort)
    return Inks(colours).png(pixels, effort)
