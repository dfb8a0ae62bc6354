"""Points, centroids, trails and regions, on two axes of one scale."""

import math

import numpy as np
from matplotlib.ticker import MaxNLocator

from explainer.core import Floats
from explainer.figures.draw.canvas import Canvas, TextStyle
from explainer.figures.draw.colours import tint
from explainer.figures.draw.outlines import Outlines
from explainer.figures.draw.points import draw_points
from explainer.figures.draw.regions import Box, regions
from explainer.figures.scene import Axis, Layout, Marks, Scatter, Snapshot
from explainer.theme import Strings
from explainer.theme.palette import LIGHT, shape

_CIRCLE = shape(0)
_MOST_ON_LINE = 12
# More rings than this would hide the points.
_MOST_RINGS = 50
# Among more points than this, a trail needs a halo to be seen.
_DENSE_POINTS = 2_000
_LEAST_DECADES = 0.7


def ticks(low: float, high: float, most: int, strings: Strings) -> dict[float, str]:
    """Round values along an axis, written with just enough digits to tell them apart."""
    rounds = [float(value) for value in MaxNLocator(max(most, 2), steps=[1, 2, 5, 10]).tick_values(low, high)]
    last_place = math.floor(math.log10((rounds[1] - rounds[0]) * 1.001)) if rounds[1] > rounds[0] else 0
    first_place = math.floor(math.log10(max(abs(rounds[0]), abs(rounds[-1]))))
    plain = first_place >= -4 and last_place < 8
    form = f"z,.{max(0, -last_place)}f" if plain else f".{max(1, first_place - last_place + 1)}g"
    return {value: strings.localise(format(value, form)) for value in rounds if low <= value <= high}


def log_ticks(low: float, high: float, most: int, strings: Strings) -> dict[float, str]:
    """As `ticks`, where the ends and the keys are logarithms. A short axis is nearly even, and takes even steps."""
    if high - low < _LEAST_DECADES:
        return {math.log10(value): label for value, label in ticks(10**low, 10**high, most, strings).items()}
    least = (high - low) / max(most, 2)
    multiples = [1, 2, 5] if least < 0.34 else [1, 3] if least < 0.55 else [1]
    stride = math.ceil(least)
    powers = [power for power in range(stride * math.floor(low / stride), math.ceil(high) + 1, stride) if power < 308]
    places = {power + math.log10(multiple): multiple * 10.0**power for power in powers for multiple in multiples}
    return {place: strings.number(value) for place, value in places.items() if low <= place <= high}


class ScatterPlot:
    def __init__(self, canvas: Canvas, scatter: Scatter, box: Box, layout: Layout, strings: Strings) -> None:
        self.canvas = canvas
        self.scatter = scatter
        self.strings = strings
        self.zoom = layout.zoom
        self.style = TextStyle(layout.tick_size, LIGHT.muted)
        self._fit(box)
        if layout.tick_size:
            self._make_room_for_axes()
            self._draw_axes(box)
        self.points = self.to_pixels(scatter.points)
        self.radius = self.zoom * float(np.clip(15 * len(self.points) ** -0.23, 1.1, 7))
        if scatter.y is None:
            self._jitter()
        self._outlines = Outlines(canvas, self.box, self.points, self.radius, self.zoom, self._scale, scatter.y is None)

    def to_pixels(self, positions: Floats) -> Floats:
        return (positions - self._middle) * self._scale + self._centre

    def _draw_axes(self, outer: Box) -> None:
        canvas, size, (left, bottom, right, top) = self.canvas, self.style.size, self.box
        for x, label in self._ticks(self.scatter.x, 0).items():
            if x + canvas.width(label, self.style) / 2 < right + size:
                canvas.line([(x, bottom), (x, bottom - 0.3 * size)], LIGHT.muted, size / 14)
                canvas.text(x, bottom - 1.35 * size, label, self.style, "center")
        name_style = self.style._replace(colour=LIGHT.ink)
        name = canvas.shortened(self.scatter.x.name, name_style, right - left)
        canvas.text((left + right) / 2, outer[1] + 0.3 * size, name, name_style, "center")
        if self.scatter.y is not None:
            for y, label in self._ticks(self.scatter.y, 1).items():
                canvas.line([(left, y), (left - 0.3 * size, y)], LIGHT.muted, size / 14)
                canvas.text(left - 0.55 * size, y - 0.35 * size, label, self.style, "right")
            name = canvas.shortened(self.scatter.y.name, name_style, top - bottom)
            canvas.text(outer[0] + 0.9 * size, (bottom + top) / 2, name, name_style, "center", upright=True)

    def draw(self, snapshot: Snapshot) -> None:
        path, marks = self.to_pixels(snapshot.path), snapshot.marks
        if self.scatter.has_regions and path.size and snapshot.labels is not None:
            for cluster, region in enumerate(regions(path[-1].tolist(), self.box)):
                if len(region) > 2:
                    self.canvas.polygon(region, tint(LIGHT.cluster(cluster)), LIGHT.paper, 1.5 * self.zoom)
        if marks.hulls and snapshot.labels is not None:
            self._outlines.draw_hulls(snapshot.labels)
        if marks.discs is not None:
            self._outlines.draw_discs(marks, snapshot.labels)
        if self.style.size:
            self.canvas.rectangle(self.box, None, LIGHT.line, self.style.size / 14)
        if self.style.size and snapshot.changed is not None and 0 < len(snapshot.changed) <= _MOST_RINGS:
            reach = 1.3 * self.radius + 2.5 * self.zoom
            self.canvas.markers(self.points[snapshot.changed], _CIRCLE, reach, None, LIGHT.muted, self.zoom)
        draw_points(self.canvas, self.points, self.radius, snapshot.labels, marks)
        self._draw_over_points(marks, path)
        if path.size:
            self._draw_centroids(path)

    def _draw_over_points(self, marks: Marks, path: Floats) -> None:
        if marks.covariances is not None and self.scatter.y is None:
            self._outlines.draw_bells(marks, path[-1])
        elif marks.covariances is not None:
            self._outlines.draw_ellipses(marks.covariances, path[-1])
        if marks.segments is not None:
            self._outlines.draw_segments(self.to_pixels(marks.segments))
        if self.style.size and self.scatter.names:
            self._outlines.draw_names(self.scatter.names, self.style)

    def _draw_centroids(self, path: Floats) -> None:
        canvas, k = self.canvas, path.shape[1]
        radius = self.zoom * float(np.clip(30 / k**0.4, 4, 10))
        for cluster in np.flatnonzero((path != path[0]).any(axis=(0, 2))).tolist():
            trail = path[:, cluster]
            if len(self.points) > _DENSE_POINTS:
                canvas.line(trail, LIGHT.paper, 0.4 * radius)
            canvas.line(trail, LIGHT.ink, 0.16 * radius)
            canvas.markers(trail[:1], shape(cluster), max(0.5 * radius, self.radius), None, LIGHT.ink, 0.14 * radius)
        for cluster in range(k):
            here = path[-1:, cluster]
            canvas.markers(here, shape(cluster), radius, None, LIGHT.paper, 0.6 * radius)
            canvas.markers(here, shape(cluster), radius, LIGHT.cluster(cluster), LIGHT.ink, 0.22 * radius)

    def _make_room_for_axes(self) -> None:
        left, bottom, right, top = self.box
        size, y = self.style.size, self.scatter.y
        bottom += size * (3.1 if self.scatter.x.has_units else 1.7)
        if y is not None:
            self._fit((left + 4 * size, bottom, right, top))
            widths = [self.canvas.width(label, self.style) + 0.5 * size for label in self._ticks(y, 1).values()]
            left += 1.7 * size + max(widths, default=0)
        self._fit((round(left), round(bottom), right, top))

    def _jitter(self) -> None:
        left, _, right, _ = self.scatter.bounds
        lift = jitter(self.scatter.points[:, 0]) * (right - left or 1) * self._scale
        room = 0.4 * (self.box[3] - self.box[1])
        self.points[:, 1] += lift * room / max(room, np.abs(lift).max())

    def _fit(self, box: Box) -> None:
        """Put the middle of the data at the centre of the box, with as many pixels to a unit as will fit."""
        bounds, corners = np.reshape(self.scatter.bounds, (2, 2)), np.reshape(box, (2, 2))
        units = ((bounds[1] - bounds[0]) / (corners[1] - corners[0] - 44 * self.zoom)).max()
        self.box = box
        self._middle: Floats = bounds.mean(axis=0)
        self._centre: Floats = corners.mean(axis=0)
        self._scale = 1 / (float(units) or 0.01)

    def _ticks(self, axis: Axis, side: int) -> dict[float, str]:
        """The label for each pixel that has a tick, along the bottom (side 0) or the left (side 1)."""
        if not axis.has_units:
            return {}
        length = self.box[side + 2] - self.box[side]
        value, per_pixel = axis.offset + self._middle[side] * axis.scale, axis.scale / self._scale
        low, high = value - per_pixel * length / 2, value + per_pixel * length / 2
        choose = log_ticks if axis.log else ticks
        found = choose(low, high, int(length / (3.6 * self.style.size)), self.strings)
        if side == 0 and (longest := max(map(len, found.values()), default=0)) > 4:
            found = choose(low, high, int(length / (0.8 * longest * self.style.size)), self.strings)
        return {self._centre[side] + (tick - value) / per_pixel: label for tick, label in found.items()}


def jitter(values: Floats) -> Floats:
    """How far each of one column's points stands off their line, as a share of its length.

    A few stay on it, stacked where they coincide. The centroids stay on it too, so nearest is still nearest.
    """
    if len(values) <= _MOST_ON_LINE:
        return np.array([0.035 * np.count_nonzero(values[:row] == value) for row, value in enumerate(values)])
    # Steps of the golden ratio fill a band evenly, with no randomness.
    return min(0.2, 0.01 * (len(values) - _MOST_ON_LINE)) * (np.arange(len(values)) * 0.618034 % 1 - 0.5)
