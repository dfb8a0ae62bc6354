"""A matplotlib renderer for SVG that sits inside a page.

Unlike matplotlib's own, it writes the page's colour tokens, so one drawing serves both themes; it leaves the font and
its size to the style sheet; and it spends eight bytes on a point, not eighty.
"""

from html import escape
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex, to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import ArrayLike
from PIL import Image

from explainer.figures.draw.canvas import ALIGNED_AT, Canvas, default_settings
from explainer.figures.draw.colours import css_colours
from explainer.figures.draw.png import png
from explainer.figures.draw.scene_plot import ScenePlot
from explainer.figures.draw.tree import TreePlot
from explainer.figures.scene import FIGURE, Growth, Layout, Scene, Snapshot, Tree
from explainer.files import data_url
from explainer.theme import Strings

_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_MOST_NAMES_ACROSS = 26
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


class InlineSvg(RendererBase):
    """Every id starts with `@`, for the page to replace with a prefix of its own."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self._size = width, height
        self._y_down = Affine2D().scale(1, -1).translate(0, height)
        self._markers: dict[str, int] = {}
        self._elements: list[str] = []

    def finish(self, turned: bool = False) -> bytes:
        """`turned` gives the picture a quarter turn clockwise."""
        markers = "".join(
            f'<marker id="@{number}" markerUnits="userSpaceOnUse" overflow="visible">{shape}</marker>'
            for shape, number in self._markers.items()
        )
        opening = '<svg viewBox="0 0 {} {}" fill="none" stroke-linejoin="round" aria-hidden="true">'
        size, drawn = self._size, "".join(self._elements)
        if turned:
            size, drawn = size[::-1], f'<g class="turned" transform="matrix(0 1 -1 0 {size[1]} 0)">{drawn}</g>'
        return f"{opening.format(*size)}{markers}{drawn}</svg>".encode()

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._size

    def draw_path(self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        self._elements.append(_path_element(gc, path, transform + self._y_down, rgbFace))

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        shape = _path_element(gc, marker_path, marker_trans + Affine2D().scale(1, -1), rgbFace)
        marker = f"url(#@{self._markers.setdefault(shape, len(self._markers))})"
        # An invisible path through the points has a marker at each vertex but the last, which is a dummy.
        corners = (trans + self._y_down).transform(path.vertices).round().astype(int).ravel().tolist()
        points = " ".join(map(str, [*corners, 0, 0]))
        self._elements.append(f'<path d="M{points}" marker-start="{marker}" marker-mid="{marker}"/>')

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        # Anchored at its aligned end and its middle, text stays in place in any font and at any size.
        align = mtext.get_horizontalalignment() if mtext else "left"
        width = self.get_text_width_height_descent(s, prop, False)[0]
        pin = ALIGNED_AT[align] * width, -0.35 * prop.get_size_in_points()
        x, y = Affine2D().rotate_deg(-angle).translate(x, y).transform(pin).round().astype(int)
        turn = f' transform="rotate({-angle:g} {x} {y})"' if angle else ""
        self._elements.append(
            f'<text x="{x}" y="{y}" text-anchor="{_ANCHORS[align]}" fill="{_token(gc.get_rgb())}"{turn}>'
            f"{escape(s)}</text>"
        )

    def draw_image(self, gc: GraphicsContextBase, x: float, y: float, im: ArrayLike, transform: Any = None) -> None:
        image = Image.fromarray(np.asarray(im)[::-1])
        url = data_url("image/png", _small_png(image))
        top = self._size[1] - y - image.height
        self._elements.append(f'<image x="{x}" y="{top}" width="{image.width}" height="{image.height}" href="{url}"/>')


def _small_png(image: Image.Image) -> bytes:
    """With a palette: of the very colours when there are few enough, and of near ones otherwise."""
    if image.getcolors(256) is None:
        return png(image.quantize(), compression=6)
    colours, numbers = np.unique(np.ascontiguousarray(image).view("<u4"), return_inverse=True)
    indexed = Image.fromarray(numbers.reshape(image.height, image.width).astype(np.uint8))
    indexed.putpalette(colours.tobytes(), "RGBA")
    return png(indexed, compression=6)


def _path_element(gc: GraphicsContextBase, path: Path, transform: Transform, fill: Any) -> str:
    outline = "".join(
        "Z" if code == Path.CLOSEPOLY else _COMMANDS[code] + " ".join(f"{round(value, 1):zg}" for value in values)
        for values, code in path.iter_segments(transform, simplify=False)
    )
    paint = f' fill="{_token(fill)}"' if fill is not None and to_rgba(fill)[3] else ""
    if paint and (opacity := to_rgba(fill)[3]) < 1:
        # Only the pixels of a tile are see-through, and smoothed edges would show as seams between them.
        paint += f' opacity="{opacity:.2g}" shape-rendering="crispEdges"'
    if gc.get_linewidth():
        paint += f' stroke="{_token(gc.get_rgb())}" stroke-width="{gc.get_linewidth():.2g}"'
    if dashes := gc.get_dashes()[1]:
        paint += f' stroke-dasharray="{" ".join(f"{dash:.2g}" for dash in np.asarray(dashes))}"'
    return f'<path d="{outline}"{paint}/>'


def _token(colour: Any) -> str:
    return css_colours()[to_hex(colour)]


@default_settings()
def inline_plot(scene: Scene, snapshot: Snapshot, layout: Layout) -> list[bytes]:
    """The picture, and then its `pin_spots` if it has pins."""
    svg = InlineSvg(layout.width, layout.height)
    # Room for a border, and for a tick's label to overhang.
    edge = layout.tick_size / 2
    plot = ScenePlot(Canvas(svg), scene, (0, 0, layout.width - edge, layout.height - edge), layout)
    plot.draw(snapshot)
    return [svg.finish(), *plot.pin_spots([snapshot])]


@default_settings()
def inline_tree(tree: Tree, growth: Growth, strings: Strings) -> bytes:
    """A tree with too many names to stand side by side lies on its side, with a line for each."""
    turned = len(tree.names) > _MOST_NAMES_ACROSS
    length = round(FIGURE.tick_size * (3 + 1.1 * len(tree.names)))
    width, height = (length, FIGURE.width) if turned else (FIGURE.width, FIGURE.height)
    svg = InlineSvg(width, height)
    TreePlot(Canvas(svg), tree, (2, 0, width - 2, height), FIGURE, strings, turned).draw(growth)
    return svg.finish(turned)
