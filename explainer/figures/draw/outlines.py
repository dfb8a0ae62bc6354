"""What a plot draws round and between its points: discs, hulls, ellipses, bell curves, segments and names."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from explainer.core import Floats
from explainer.figures.draw.canvas import ALIGNED_AT, Align, Canvas, TextStyle
from explainer.figures.draw.colours import cluster_colour, faded, tint
from explainer.figures.draw.regions import Box
from explainer.figures.scene import Labels, Marks
from explainer.theme.palette import LIGHT

_CIRCLE = tuple((math.cos(corner * math.pi / 32), math.sin(corner * math.pi / 32)) for corner in range(64))
_DIAMOND = _CIRCLE[::16]
_SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_MOST_OUTLINED_DISCS = 80
_MOST_HULLS = 60


@dataclass(frozen=True)
class Outlines:
    """Places are in pixels, and `scale` is the pixels to a unit. `radius` is that of a point's marker."""

    canvas: Canvas
    box: Box
    points: Floats
    radius: float
    zoom: float
    scale: float
    one_column: bool

    def draw_discs(self, marks: Marks, labels: Labels | None) -> None:
        """The reach of each of these points, tinted, and then outlined where few enough to tell apart."""
        assert marks.discs is not None
        reach = marks.radius * self.scale
        clusters = np.full(len(marks.discs), -1) if labels is None else labels[marks.discs]
        outline = _DIAMOND if marks.diamonds else _CIRCLE
        if self.one_column:
            # In one column, only the distance across counts.
            outline = tuple((x, y * 3 * self.radius / reach) for x, y in _SQUARE)
        left, bottom, right, top = self.box
        for outlined in (False, True) if len(marks.discs) <= _MOST_OUTLINED_DISCS else (False,):
            for cluster in np.unique(clusters).tolist():
                colour, centres = cluster_colour(cluster), self.points[marks.discs[clusters == cluster]]
                fill, edge = (None, faded(colour)) if outlined else (tint(colour), None)
                inside = ((centres > (left + reach, bottom + reach)) & (centres < (right - reach, top - reach))).all(1)
                if inside.any():
                    self.canvas.markers(centres[inside], outline, reach, fill, edge, 1.2 * self.zoom)
                for centre in centres[~inside]:
                    whole = Path(centre + reach * np.array([*outline, outline[0]]), closed=True)
                    part = whole.clip_to_bbox(Bbox.from_extents(*self.box))
                    self.canvas.polygon(part.vertices, fill, edge, 1.2 * self.zoom)

    def draw_hulls(self, labels: Labels) -> None:
        """Round each cluster of two or more, once they are few enough to tell apart."""
        clusters = np.flatnonzero(np.bincount(labels[labels >= 0]) > 1).tolist()
        if len(clusters) > _MOST_HULLS:
            return
        gap = 1.4 * self.radius + 1.5 * self.zoom
        hulls = [(LIGHT.cluster(cluster), _rounded_hull(self.points[labels == cluster], gap)) for cluster in clusters]
        for colour, hull in hulls:
            self.canvas.polygon(hull, tint(colour))
        for colour, hull in hulls:
            self.canvas.polygon(hull, None, faded(colour), self.zoom)

    def draw_ellipses(self, covariances: Floats, centres: Floats) -> None:
        """At one and at two standard deviations."""
        variances, directions = np.linalg.eigh(covariances)
        stretches = directions * np.sqrt(variances.clip(0))[:, None] * self.scale
        circle = np.array([*_CIRCLE, _CIRCLE[0]])
        for cluster, (centre, stretch) in enumerate(zip(centres, stretches, strict=True)):
            for deviations, width in ((1, 2.2), (2, 1.1)):
                ellipse = centre + deviations * circle @ stretch.T
                self._draw_inside(ellipse, LIGHT.paper, (width + 1.6) * self.zoom)
                self._draw_inside(ellipse, LIGHT.cluster(cluster), width * self.zoom)

    def draw_bells(self, marks: Marks, centres: Floats) -> None:
        """For one column: each component's density, standing on the foot of the plot. The tallest nearly fills it."""
        assert marks.covariances is not None
        assert marks.weights is not None
        _, bottom, _, top = self.box
        spreads = np.maximum(np.sqrt(marks.covariances[:, 0, 0]) * self.scale, 1.5)
        peaks = marks.weights / spreads
        deviations = np.linspace(-3.5, 3.5, 57)
        for cluster, (centre, spread, peak) in enumerate(zip(centres, spreads, peaks / peaks.max(), strict=True)):
            up = bottom + 1 + 0.92 * (top - bottom) * peak * np.exp(-(deviations**2) / 2)
            bell = np.column_stack([centre[0] + spread * deviations, up])
            self._draw_inside(bell, LIGHT.cluster(cluster), 2 * self.zoom)

    def _draw_inside(self, line: Floats, colour: str, width: float) -> None:
        for part in Path(line).cleaned(clip=self.box).to_polygons(closed_only=False):
            self.canvas.line(part, colour, width)

    def draw_segments(self, ends: Floats) -> None:
        if self.one_column:
            # An end that stands on a point follows that point's jitter.
            for end in ends.reshape(-1, 2):
                end[1] = next(iter(self.points[self.points[:, 0] == end[0], 1]), end[1])
        self.canvas.lines(ends, LIGHT.paper, 4.5 * self.zoom)
        self.canvas.lines(ends, LIGHT.ink, 2 * self.zoom)

    def draw_names(self, names: list[str], style: TextStyle) -> None:
        """Each goes where it covers no other point or name. One that fits nowhere is cut short, or else left out."""
        taken = [Bbox([point - self.radius, point + self.radius]) for point in self.points]
        whole = Bbox.from_extents(*self.box)
        for (x, y), name in zip(self.points.tolist(), names, strict=True):
            for text, align, box in self._places(x, y, name, style):
                if whole.contains(*box.min) and whole.contains(*box.max) and not box.count_overlaps(taken):
                    taken.append(box)
                    at = box.x0 + ALIGNED_AT[align] * box.width
                    self.canvas.text(at, box.y0 + 0.15 * style.size, text, style, align)
                    break

    def _places(self, x: float, y: float, name: str, style: TextStyle) -> Iterator[tuple[str, Align, Bbox]]:
        size, gap = style.size, 1.5 * self.radius + 2
        for room in (9 * size, 4 * size):
            text = self.canvas.abbreviated(name, style, room)
            width = self.canvas.width(text, style)
            left = min(max(x - width / 2, self.box[0] + 3), self.box[2] - width - 3)
            yield text, "center", Bbox.from_bounds(left, y - gap - size, width, size)
            yield text, "center", Bbox.from_bounds(left, y + gap, width, size)
            yield text, "left", Bbox.from_bounds(x + gap, y - size / 2, width, size)
            yield text, "right", Bbox.from_bounds(x - gap - width, y - size / 2, width, size)


def _rounded_hull(points: Floats, gap: float) -> Floats:
    """In each of many directions, `gap` past the point that lies farthest that way."""
    directions = np.array(_CIRCLE)
    rows = (points @ directions.T).argmax(axis=0)
    # A corner's arc needs only its two ends, and a few places between.
    kept = (rows != np.roll(rows, 1)) | (rows != np.roll(rows, -1)) | (np.arange(len(rows)) % 6 == 0)
    hull: Floats = (points[rows] + gap * directions)[kept]
    return hull
