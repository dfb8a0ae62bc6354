"""A dendrogram, with its leaves along the bottom. templates/scripts/views/dendrogram.js draws the same in a player."""

import math

import numpy as np

from explainer.core import Floats, Ints
from explainer.figures.draw.canvas import Canvas, TextStyle
from explainer.figures.draw.colours import cluster_colour
from explainer.figures.draw.points import draw_marker
from explainer.figures.draw.regions import Box
from explainer.figures.draw.scatter import ticks
from explainer.figures.scene import Growth, Layout, Tree
from explainer.theme import Strings
from explainer.theme.palette import LIGHT

# A branch narrower than this many line widths is drawn as one stroke, so a tree costs no more than its pixels.
_NARROWEST = 2.5
_MOST_ON_A_FIXED_AXIS = 40
# The last merges join this many branches, and each of them is given about this many pixels at least.
_TOP_BRANCHES, _NARROWEST_TOP_BRANCH = 8, 12


class TreePlot:
    def __init__(
        self, canvas: Canvas, tree: Tree, box: Box, layout: Layout, strings: Strings, turned: bool = False
    ) -> None:
        """A picture that will be `turned` clockwise has all its words upright, so that they end up level."""
        self.turned = turned
        self.canvas, self.tree, self.zoom, self.strings = canvas, tree, layout.zoom, strings
        self.style = TextStyle(layout.tick_size, LIGHT.muted)
        self.n = len(tree.dendrogram.leaves)
        self.heights = np.concatenate([np.zeros(self.n), tree.dendrogram.merges[:, 2]])
        self._outer = box
        self._make_room()
        left, _, right, _ = self.box
        self.spacing = (right - left - 4 * self.zoom) / self.n
        self.width = self.zoom * float(np.clip(0.3 * self.spacing / self.zoom, 1, 2))
        self.parts = tree.dendrogram.merges[:, :2].astype(int)
        self.edges = self._leaf_edges()
        across = ((self.edges[:-1] + self.edges[1:]) / 2)[tree.dendrogram.places].tolist()
        for one, other in self.parts.tolist():
            across.append((across[one] + across[other]) / 2)
        self.x = np.array(across)
        self.first_rows = tree.dendrogram.leaves[tree.dendrogram.firsts]
        firsts = np.array(tree.dendrogram.firsts)
        self.narrow = self.edges[firsts + tree.dendrogram.sizes] - self.edges[firsts] < _NARROWEST * self.width
        if layout.tick_size:
            self._draw_axes()

    def _leaf_edges(self) -> Floats:
        """Where each leaf's room begins, from left to right, and where the last one's ends.

        A small branch that merges late gets extra room. Without it, the last merges of single linkage would be drawn
        on top of each other.
        """
        dendrogram = self.tree.dendrogram
        branches = dendrogram.labels(max(0, self.n - _TOP_BRANCHES))[dendrogram.leaves]
        widths = np.maximum(self.spacing, _NARROWEST_TOP_BRANCH * self.zoom / np.bincount(branches)[branches])
        edges: Floats = np.append(0, widths.cumsum()) * (self.n * self.spacing / widths.sum())
        return self.box[0] + edges

    def _draw_axes(self) -> None:
        canvas, size, (left, bottom, right, _) = self.canvas, self.style.size, self.box
        style, below = self.style._replace(colour=LIGHT.ink), bottom - 0.9 * size
        if self.turned:
            canvas.text(self._outer[0] + size, self._outer[3], self.strings("figure.height"), style, "right", True)
        else:
            canvas.text(self._outer[0], self._outer[3] - 0.9 * size, self.strings("figure.height"), style)
        for place, row in enumerate(self.tree.dendrogram.leaves.tolist() if self._names else ()):
            x, name = self.x[row], self._names[row]
            if self._name_rows:
                x = min(x, self._outer[2] - canvas.width(name, style) / 2)
                canvas.text(x, below - size * (0.6 + 1.15 * (place % self._name_rows)), name, style, "center")
            else:
                canvas.text(x + 0.35 * size, below, name, style, "right", upright=True)
        if not self._names:
            count = self.strings("figure.leaves", count=self.n)
            canvas.text((left + right) / 2, self._outer[1] + 0.3 * size, count, self.style, "center")

    def draw(self, growth: Growth) -> None:
        canvas, n, (left, bottom, right, top) = self.canvas, self.n, self.box
        tallest = self._tallest(growth.grown)
        self.y = bottom + self.heights / tallest * (top - bottom)
        if size := self.style.size:
            for height, label in self._ticks(tallest).items():
                y = bottom + height / tallest * (top - bottom)
                canvas.line([(left, y), (right, y)], LIGHT.line, size / 18)
                if self.turned:
                    canvas.text(left - 0.5 * size, y, label, self.style, "center", upright=True)
                else:
                    canvas.text(left - 0.5 * size, y - 0.35 * size, label, self.style, "right")
        clusters = growth.labels[self.first_rows]
        hues = np.where(clusters < 0, -1, clusters % len(LIGHT.clusters))
        made = np.arange(n, n + growth.merged)
        self._draw_links(np.arange(n + growth.merged, n + growth.grown), LIGHT.muted, self.width)
        for hue in np.unique(hues[made]).tolist():
            self._draw_links(made[hues[made] == hue], cluster_colour(hue), self.width)
        if growth.merged and growth.newest:
            self._draw_links(made[-1:], LIGHT.ink, 1.2 * self.zoom + self.width)
        self._draw_leaves(clusters[:n], hues[:n])
        if growth.cut is not None:
            y = min(top, bottom + growth.cut / tallest * (top - bottom))
            starts = np.arange(left, right - 5 * self.zoom, 11 * self.zoom)
            dashes = [[(x, y), (x + 6 * self.zoom, y)] for x in starts]
            canvas.lines(np.array(dashes), LIGHT.ink, 1.6 * self.zoom)

    def _draw_links(self, nodes: Ints, colour: str, width: float) -> None:
        wide, narrow = nodes[~self.narrow[nodes]], nodes[self.narrow[nodes]]
        one, other = self.parts[wide - self.n].T
        across, up = self.x[[one, one, other, other]], self.y[[one, wide, wide, other]]
        self.canvas.lines(np.stack([across.T, up.T], axis=2), colour, width)
        columns = self.x[narrow].round()
        # Merges rise, so the last in each column of pixels is its tallest.
        columns, last = np.unique(columns[::-1], return_index=True)
        ends = np.column_stack([columns, np.full(len(columns), self.box[1]), columns, self.y[narrow[::-1][last]]])
        self.canvas.lines(ends.reshape(-1, 2, 2), colour, width)

    def _draw_leaves(self, clusters: Ints, hues: Ints) -> None:
        """A marker for each leaf while they fit, and after that a band of their colours."""
        bottom, radius = self.box[1], min(0.36 * self.spacing, 5 * self.zoom)
        if radius >= 2.2 * self.zoom:
            for cluster in np.unique(clusters).tolist():
                at = np.column_stack([self.x, self.y])[: self.n][clusters == cluster]
                draw_marker(self.canvas, at, radius, cluster, cluster_colour(cluster))
            return
        left, columns = self.box[0], np.arange(round(self.n * self.spacing))
        shown = hues[
            self.tree.dendrogram.leaves[(self.edges.searchsorted(left + columns, "right") - 1).clip(0, self.n - 1)]
        ]
        edges = np.concatenate([[0], np.flatnonzero(np.diff(shown)) + 1, [len(shown)]])
        runs = np.stack([left + edges[:-1], left + edges[1:]], axis=1)
        for hue in np.unique(shown).tolist():
            ends = runs[shown[edges[:-1]] == hue]
            band = np.stack([ends, np.full(ends.shape, bottom - 4.5 * self.zoom)], axis=2)
            self.canvas.lines(band, cluster_colour(hue), 5 * self.zoom)

    def _tallest(self, grown: int) -> float:
        """The top of the axis. It doubles as a large tree grows, or the early merges would be lost at its foot."""
        root, reached = self.heights[-1], self.heights[self.n + max(grown - 1, self.n // 2 - 1)] if self.n > 1 else 0
        halvings = math.floor(math.log2(root / reached)) if reached and self.n > _MOST_ON_A_FIXED_AXIS else 0
        return 1.06 * float(root) / 2.0**halvings or 1

    def _ticks(self, tallest: float) -> dict[float, str]:
        return ticks(0, tallest, min(7, int((self._outer[3] - self._outer[1]) / (3.6 * self.style.size))), self.strings)

    def _make_room(self) -> None:
        canvas, size, (left, bottom, right, top) = self.canvas, self.style.size, self._outer
        self._names: list[str] = []
        if not size:
            self.box = left, bottom + 16 * self.zoom, right - 10 * self.zoom, top - 10 * self.zoom
            return
        labels = [label for grown in (0, self.n - 1) for label in self._ticks(self._tallest(grown)).values()]
        left += 2.8 * size if self.turned else max(canvas.width(label, self.style) for label in labels) + 0.6 * size
        spacing, below = (right - left) / self.n, 2.1 * size
        if spacing >= 0.85 * size and self.tree.names:
            room = max((0.45 if self.turned else 0.3) * (top - bottom), 1.8 * spacing)
            self._names = [canvas.abbreviated(name, self.style, room) for name in self.tree.names]
            longest = max(canvas.width(name, self.style) for name in self._names)
            # Level names take one row, or two in turn. With 0 rows they stand upright.
            level = () if self.turned else (1, 2)
            self._name_rows = next((rows for rows in level if longest + 0.2 * size <= rows * spacing), 0)
            below = (1 + 1.15 * self._name_rows) * size if self._name_rows else longest + size
        self.box = round(left), round(bottom + below), right, top - 1.9 * size
