"""The points of a plot, each in the colour and shape that its cluster and the step's marks give it."""

import math

import numpy as np

from explainer import limits
from explainer.core import Floats
from explainer.figures.draw.canvas import Canvas
from explainer.figures.draw.colours import blended, cluster_colour, faded
from explainer.figures.scene import Labels, Marks
from explainer.theme.palette import LIGHT, SHAPES, shape

SOLID, HOLLOW, CROSSED = range(3)
_PIXEL = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_ARM = ((0.62, 0.92), (0.92, 0.62), (0.3, 0.0))
_CROSS = tuple(
    (round(x * math.cos(turn) + y * math.sin(turn), 2), round(y * math.cos(turn) - x * math.sin(turn), 2))
    for turn in (0, math.pi / 2, math.pi, 3 * math.pi / 2)
    for x, y in _ARM
)


def draw_points(canvas: Canvas, points: Floats, radius: float, labels: Labels | None, marks: Marks) -> None:
    """A point in no cluster is a grey circle under the others, and lit points are on top."""
    clusters = np.full(len(points), -1, np.int8) if labels is None else labels
    if clusters.max() >= limits.K:
        # Colours and shapes repeat, so thousands of clusters need few calls.
        clusters = np.where(clusters < 0, clusters, clusters % (len(LIGHT.clusters) * len(SHAPES)))
    if all(mark is None for mark in (marks.lit, marks.core, marks.noise, marks.blend)):
        order = np.argsort(clusters, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(clusters[order])) + 1):
            cluster = int(clusters[rows[0]])
            draw_marker(canvas, points.take(rows, axis=0), radius, cluster, cluster_colour(cluster))
        return

    lit, form, first, second, level = looks = np.zeros((5, len(points)), np.int16)
    lit[slice(None) if marks.lit is None else marks.lit] = 1
    if marks.core is not None:
        form[:] = HOLLOW
        form[marks.core] = SOLID
    if marks.noise is not None:
        form[marks.noise] = CROSSED
    if blend := marks.blend:
        level[:] = blend.levels * (clusters >= 0)
        first[:], second[:] = blend.first * (level > 0), blend.second * (level > 0)
    order = np.lexsort((first, second, level, clusters, -form, lit))
    differs = np.diff(looks[:, order]).any(axis=0) | (np.diff(clusters[order]) != 0)
    for rows in np.split(order, np.flatnonzero(differs) + 1):
        is_lit, its_form, *mixture = looks[:, rows[0]].tolist()
        cluster = int(clusters[rows[0]])
        colour = blended(*mixture) if mixture[-1] and is_lit else cluster_colour(cluster)
        if is_lit and marks.lit is not None and radius < 3:
            # A few small points would be lost among many faded ones.
            size = max(radius, min(2 * radius, 3, 12 * radius / len(marks.lit) ** 0.5))
        else:
            size = radius
        draw_marker(canvas, points.take(rows, axis=0), size, cluster, colour if is_lit else faded(colour), its_form)


def draw_marker(canvas: Canvas, at: Floats, radius: float, cluster: int, colour: str, form: int = SOLID) -> None:
    if radius < 1:
        # Markers too small to cover a pixel drift towards black where hundreds overlap.
        canvas.markers(at, _PIXEL, 1.0, colour)
    elif form == CROSSED:
        canvas.markers(at, _CROSS, 1.1 * radius, LIGHT.ink if colour == cluster_colour(-1) else colour)
    elif form == HOLLOW:
        canvas.markers(at, shape(max(0, cluster)), 0.9 * radius, LIGHT.paper, colour, 0.36 * radius)
    else:
        canvas.markers(at, shape(max(0, cluster)), radius, colour)
