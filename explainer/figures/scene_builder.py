"""From a Run to the plain data that a drawing needs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

import numpy as np

from explainer import limits
from explainer.core import Floats, Ints, Step
from explainer.core.arrays import sample_rows
from explainer.core.dendrogram import Dendrogram, cut_height
from explainer.core.distances import cluster_sums, nearest
from explainer.core.matching import match_clusters
from explainer.core.tiles import Tile
from explainer.core.trace import NO_CLUSTER
from explainer.figures.scene import FRAME, Axis, Growth, Labels, PhotoScene, Pin, Scatter, Scene, Snapshot, Tree
from explainer.figures.step_marks import step_marks
from explainer.figures.summaries import distance_warning
from explainer.scenarios import Run
from explainer.theme import Strings
from explainer.theme.captions import caption

# More names than this would cover the points, or one another.
_MOST_NAMED_POINTS = 30
MOST_NAMED_LEAVES, _MOST_NUMBERED_LEAVES = 100, 40


class SceneBuilder:
    """One run, thinned to at most `most_points`. Nothing is worked out until it is needed."""

    def __init__(
        self,
        run: Run,
        strings: Strings,
        most_points: int = limits.DRAWN_POINTS,
        fonts: tuple[str, ...] = (),
        tiles: bool = False,
    ) -> None:
        """With `tiles`, centroids that are pictures are drawn in place of the plot."""
        self.tiles = tiles and run.has_tiles
        self.run = run
        self.strings = strings
        self.most_points = most_points
        self.fonts = fonts

    @property
    def note(self) -> str:
        """What a reader must know in order not to be misled by the plot."""
        run, notes = self.run, []
        if run.dataset.image or self.tiles:
            return ""
        if warning := distance_warning(run, self.strings):
            notes.append(warning)
        if run.plane.kind == "components":
            share = round(100 * run.plane.explained)
            notes.append(self.strings("figure.projected", columns=run.points.shape[1], percent=share))
        if len(self.rows) < len(run.points):
            notes.append(self.strings("figure.sampled", shown=len(self.rows), total=len(run.points)))
        return " ".join(notes)

    @property
    def axis_names(self) -> list[str]:
        """Across, then up, for plots that are too small to draw them. One column has one, and a photo none."""
        return [] if self.run.dataset.image or self.tiles else [axis.name for axis in self._axes() if axis]

    @cached_property
    def rows(self) -> Ints:
        if photo := self.run.dataset.image:
            return photo.rows[self._pixels_shown][photo.opaque[self._pixels_shown]]
        return self.run.drawn[sample_rows(len(self.run.drawn), self.most_points)]

    @cached_property
    def scene(self) -> Scene:
        """The scene of every step of the run."""
        return self.scene_around(np.concatenate(self._centroid_moves[0]))

    def scene_around(self, centroids: Floats) -> Scene:
        """A scene that keeps these projected centroids in view."""
        run = self.run
        subject: PhotoScene | Scatter | Tile
        if self.tiles and run.dataset.tile:
            subject = run.dataset.tile
        elif photo := run.dataset.image:
            subject = PhotoScene(run.points[self.rows].astype(np.uint8), photo.opaque[self._pixels_shown])
        else:
            points = run.plane.project(run.points[self.rows])
            everything = np.concatenate([points, centroids.reshape(-1, 2)])
            (left, bottom), (right, top) = everything.min(axis=0), everything.max(axis=0)
            has_regions = "regions" in run.features and run.plane.kind != "components"
            # Names tie the points to the leaves of a tree.
            names = self.tree.names if self.tree and len(points) <= _MOST_NAMED_POINTS else None
            subject = Scatter(points, (left, bottom, right, top), *self._axes(), has_regions, names)
        clusters = max(len(step.centroids if step.sizes is None else step.sizes) for step in run.trace.steps)
        marks = frozenset(name for step in run.trace.steps for name in step.new_marks)
        return Scene(subject, clusters, run.title, self.note, self.strings, self.fonts, marks, self.tree)

    def snapshot(self, index: int, pins: Sequence[Pin] = ()) -> Snapshot:
        trace, (positions, trails) = self.run.trace, self._centroid_moves
        step, labels, before = trace.steps[index], self._labels[index], self._labels[index - 1] if index else None
        switched = None
        if before is not None and not {"merged", "weights"} & step.marks.keys():
            switched = np.flatnonzero((before != labels) & (before != NO_CLUSTER))
        snapshot = Snapshot(
            np.array(positions[trails[index]]),
            None if labels is None else self._without_singles(step, labels),
            step.sizes,
            switched,
            self.strings("figure.counter", step=index, last=len(trace.steps) - 1),
            caption(trace, index, self.strings, self.run.dataset.names),
            step_marks(self.run, step, self.rows),
            self.growth(index),
            [self._pinned(pin, step) for pin in pins],
        )
        return self._photo_snapshot(step, snapshot) if self.run.dataset.image else snapshot

    def ending(self, centroids: Floats, sizes: Ints) -> Snapshot:
        """The end of another k-means run on the same points, each cluster coloured like its match in this one."""
        numbers = match_clusters(self.run.trace.centroids, centroids)
        labels = numbers[nearest(self.run.points[self.rows], centroids)]
        order = np.argsort(numbers)
        return Snapshot(self._projected(centroids[np.newaxis, order]), labels, sizes[order])

    @cached_property
    def _labels(self) -> list[Labels | None]:
        """Each step's labels for the drawn rows, in the narrowest type, as a long run holds many."""
        by_step: list[Labels | None] = []
        shown = None
        for step, labels in self.run.trace.replay():
            if labels is None:
                shown = None
            elif shown is None or len(step.changed):
                shown = labels[self.rows]
                shown = shown.astype(np.min_scalar_type(-1 - max(0, int(shown.max()))))
            by_step.append(shown)
        return by_step

    @cached_property
    def _centroid_moves(self) -> tuple[list[Floats], list[slice]]:
        """Each position of the centroids in turn, projected, and the slice of those that is each step's trail."""
        positions: list[Floats] = []
        trails, first = [], 0
        for step in self.run.trace.steps:
            if not positions or not np.array_equal(positions[-1], step.centroids):
                # A trail starts afresh when the number of centroids changes.
                first = first if positions and len(positions[-1]) == len(step.centroids) else len(positions)
                positions.append(step.centroids)
            trails.append(slice(first, len(positions)))
        return list(map(self._projected, positions)), trails

    def growth(self, index: int) -> Growth | None:
        trace = self.run.trace
        if trace.merges is None:
            return None
        step = trace.steps[index]
        *earlier, merged = (each.marks.get("merged", 0) for each in trace.steps[: index + 1])
        grown = max([merged, *earlier])
        labels = np.full(len(trace.points), NO_CLUSTER) if step.labels is None else step.labels
        cut = cut_height(trace.merges, merged) if earlier and merged <= earlier[-1] == len(trace.merges) else None
        return Growth(grown, merged, self._without_singles(step, labels), "highlight" in step.marks, cut)

    @cached_property
    def tree(self) -> Tree | None:
        trace, names = self.run.trace, self.run.dataset.names
        if trace.merges is None:
            return None
        most = MOST_NAMED_LEAVES if names else _MOST_NUMBERED_LEAVES
        rows = range(len(trace.points)) if len(trace.points) <= most else ()
        leaves = [names[row] if names else str(row + 1) for row in rows]
        return Tree(Dendrogram(trace.merges), leaves)

    def _pinned(self, pin: Pin, step: Step) -> int | Floats:
        if (index := pin.index_in(self.rows)) is not None:
            return index
        return self.run.plane.project(np.array(pin.at) if pin.centroid is None else step.centroids[pin.centroid])

    def _without_singles(self, step: Step, labels: Labels) -> Labels:
        """While a tree grows, a point that is still alone is grey, so that the merges stand out."""
        if self.run.trace.merges is None or step.sizes is None or step.last or self.run.dataset.image:
            return labels
        return np.where(step.sizes[labels] > 1, labels, NO_CLUSTER)

    def _photo_snapshot(self, step: Step, snapshot: Snapshot) -> Snapshot:
        """Pixels that await a centroid take the nearest, and a cluster that has no centroid takes its mean colour."""
        labels, pixels = snapshot.labels, self.run.points[self.rows]
        if labels is None or step.sizes is None:
            return snapshot
        if not len(step.centroids):
            sums = cluster_sums(self.run.points, cast(Ints, step.labels) + 1, len(step.sizes) + 1)[1:]
            return replace(snapshot, path=(sums / np.maximum(step.sizes, 1)[:, None])[np.newaxis])
        if step.sizes.sum() < len(self.run.points):
            labels = nearest(pixels, step.centroids)
            return replace(snapshot, labels=labels, sizes=np.bincount(labels, minlength=len(step.centroids)))
        return snapshot

    def _projected(self, centroids: Floats) -> Floats:
        if self.tiles:
            return self.run.to_data_units(centroids)
        return centroids if self.run.dataset.image else self.run.plane.project(centroids)

    @property
    def _pixels_shown(self) -> tuple[slice, slice]:
        """Every pixel, or every few when the photo has more than a frame could show."""
        photo = self.run.dataset.image
        assert photo is not None
        every = slice(None, None, max(1, photo.width // FRAME.width, photo.height // FRAME.height))
        return every, every

    def _axes(self) -> tuple[Axis, Axis | None]:
        run = self.run
        if run.plane.kind == "components":
            first, second = (Axis(self.strings("figure.component", number=n), has_units=False) for n in (1, 2))
            return first, second
        axes = [
            Axis(name, run.scaling.offset[column], run.scaling.scale[column], log=run.logarithmic)
            if run.scaling
            else Axis(name)
            for column, name in enumerate(run.dataset.columns)
        ]
        return axes[0], axes[1] if len(axes) > 1 else None
