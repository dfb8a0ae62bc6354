"""An exam's pictures as WebP files in a few colours. A Moodle bank carries a copy in each question of each variant."""

import math
from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image

from explainer.core import Floats
from explainer.figures.draw.bitmap import Bitmap
from explainer.figures.draw.canvas import Canvas, TextStyle, default_settings
from explainer.figures.draw.colours import UNASSIGNED, faded
from explainer.figures.draw.frames import indexed
from explainer.figures.draw.png import Palette
from explainer.figures.draw.scatter import ScatterPlot
from explainer.figures.draw.scene_plot import ScenePlot
from explainer.figures.draw.tree import TreePlot
from explainer.figures.exam_pictures import Drawing, Plot, WholeTree, layout_of
from explainer.theme.palette import LIGHT, shape

_NAME = TextStyle(25, LIGHT.ink, bold=True)
_NUMBER = TextStyle(20, LIGHT.paper, bold=True)
_palette = lru_cache(maxsize=16)(Palette)
_MOST_RULES = 50
# Larger numbers would not fit in a centroid's marker.
_MOST_NUMBERED = 15
# In order of preference: above and to the right first.
_SIDES = np.array([(math.cos(turn), math.sin(turn)) for turn in np.radians([45, 135, -45, -135, 90, -90, 0, 180])])


@default_settings()
def draw(drawing: Drawing) -> bytes:
    layout = layout_of(drawing)
    fonts = (
        drawing.scene.fonts if isinstance(drawing, Plot) else drawing.fonts if isinstance(drawing, WholeTree) else ()
    )
    bitmap = Bitmap(layout.width, layout.height, fonts)
    box = 2, 2, layout.width - 14, layout.height - 4
    if isinstance(drawing, Plot):
        plot = ScenePlot(bitmap, drawing.scene, box, layout).subject
        if isinstance(plot, ScatterPlot):
            _draw_scatter(plot, drawing)
        else:
            plot.draw(drawing.snapshot)
        marks = drawing.snapshot.marks
        if not isinstance(plot, ScatterPlot) or marks.blend or marks.hulls or marks.discs is not None:
            return _webp(indexed(bitmap.pixels, drawing.scene, drawing.snapshot, shades=2))
        colours = [*LIGHT.clusters[: drawing.scene.clusters]]
        colours += map(faded, colours.copy()) if marks.lit is not None else []
        # The pale colour of the rules would also edge each ellipse, and add a third to the file.
        colours += [LIGHT.line] if marks.covariances is None else []
        return _webp(_in_few_colours(bitmap, *colours))
    if isinstance(drawing, WholeTree):
        TreePlot(bitmap, drawing.tree, box, layout, drawing.strings).draw(drawing.growth)
    else:
        from explainer.figures.draw.graphs import graph_figure

        figure = graph_figure(drawing)
        figure.set_dpi(layout.width / figure.get_figwidth())
        bitmap.renderer.dpi = figure.dpi
        figure.draw(bitmap.renderer)
    return _webp(_in_few_colours(bitmap, LIGHT.accent, LIGHT.cluster(0), LIGHT.line))


def _in_few_colours(bitmap: Bitmap, *colours: str) -> Image.Image:
    """With hardly any shades for smooth edges, since showing a picture at half its size smooths them."""
    image = _palette((LIGHT.ink, LIGHT.muted, LIGHT.paper, UNASSIGNED, *colours)).image(bitmap.pixels)
    # The second colour, which is that of the ticks, becomes the first.
    return image.point(lambda number: 0 if number == 1 else number)


def _webp(image: Image.Image) -> bytes:
    """Without loss, and at half the size of a PNG."""
    file = BytesIO()
    image.save(file, "webp", lossless=True, method=2, quality=100)
    return file.getvalue()


def _draw_scatter(plot: ScatterPlot, drawing: Plot) -> None:
    canvas, zoom = plot.canvas, plot.zoom
    if drawing.ruled:
        _draw_rules(plot)
    plot.draw(drawing.snapshot)
    canvas.rectangle(plot.box, None, UNASSIGNED, 2)
    centroids = plot.to_pixels(drawing.snapshot.path[-1:]).reshape(-1, 2)
    for cluster, (x, y) in enumerate(centroids.tolist() if len(centroids) <= _MOST_NUMBERED else [], 1):
        # A Bitmap's own text can only darken.
        Canvas.text(canvas, x, y - 0.36 * _NUMBER.size, str(cluster), _NUMBER, "center")
    # How far from each point its name must keep: past its marker, a ring, or a centroid that stands on it.
    reach = np.full(len(plot.points), plot.radius + 2)
    for row in drawing.names if len(centroids) else ():
        if np.linalg.norm(centroids - plot.points[row], axis=1).min() < 6 * zoom:
            reach[row] = 14 * zoom
    for row in drawing.rings:
        reach[row] += 5 * zoom
        canvas.markers(plot.points[[row]], shape(0), reach[row], None, LIGHT.paper, 4 * zoom)
        canvas.markers(plot.points[[row]], shape(0), reach[row], None, LIGHT.ink, 1.6 * zoom)
    taken = np.concatenate([plot.points, centroids])
    for row, name in drawing.names.items():
        taken = np.vstack([taken, _draw_name(plot, name, plot.points[row], reach[row], np.delete(taken, row, axis=0))])


def _draw_rules(plot: ScatterPlot) -> None:
    origin, unit = plot.to_pixels(np.array([[0.0, 0.0], [1.0, 1.0]]))
    low, high = (np.reshape(plot.box, (2, 2)) - origin) / (unit - origin)
    if (high - low).max() > _MOST_RULES:
        return
    left, bottom, right, top = plot.box
    for side in range(1 if plot.scatter.y is None else 2):
        for at in origin[side] + (unit - origin)[side] * np.arange(math.ceil(low[side]), high[side]):
            plot.canvas.line([(left, at), (right, at)] if side else [(at, bottom), (at, top)], LIGHT.line, 1.5)


def _draw_name(plot: ScatterPlot, name: str, point: Floats, reach: float, others: Floats) -> Floats:
    """On the side with most room, since a question may refer to it. Returns where its middle is."""
    name = plot.canvas.shortened(name, _NAME, 7 * _NAME.size)
    half = np.array([plot.canvas.width(name, _NAME), 0.75 * _NAME.size]) / 2
    middles = point + _SIDES * (reach + 1) + np.sign(_SIDES.round(3)) * half
    gaps = np.linalg.norm((np.abs(others - middles[:, None]) - half).clip(0), axis=2)
    room = np.minimum(gaps.min(axis=1, initial=np.inf), _NAME.size)
    inside = ((middles - half >= plot.box[:2]) & (middles + half <= plot.box[2:])).all(axis=1)
    middle: Floats = middles[(room + 2 * _NAME.size * inside).argmax()]
    plot.canvas.text(middle[0], middle[1] - half[1], name, _NAME, "center")
    return middle
