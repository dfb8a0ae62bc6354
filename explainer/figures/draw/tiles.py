"""Centroids as small pictures, in a grid, for rows that are pictures themselves."""

import math

import numpy as np

from explainer.core.tiles import INK_LEVELS, Tile
from explainer.figures.draw.canvas import Canvas, TextStyle
from explainer.figures.draw.regions import Box
from explainer.figures.scene import Layout, Snapshot
from explainer.theme.palette import LIGHT, shape

# Of a cell's width, what its picture takes.
_PICTURE_SHARE = 0.88
_SQUARE = np.array([(0, 0), (1, 0), (1, -1), (0, -1), (0, 0)])


class TilePlot:
    def __init__(self, canvas: Canvas, tile: Tile, box: Box, layout: Layout) -> None:
        self.canvas, self.tile, self.box, self.zoom = canvas, tile, box, layout.zoom
        self.style = TextStyle(1.1 * layout.tick_size, LIGHT.ink)

    def draw(self, snapshot: Snapshot) -> None:
        if not snapshot.path.size:
            return
        tile, (left, bottom, right, top) = self.tile, self.box
        pictures = tile.ink(snapshot.path[-1])
        count = len(pictures)
        foot = min(max(26 * self.zoom, 1.9 * self.style.size), 0.3 * (top - bottom) / round(math.sqrt(count / 3)))

        def pixel(across: int) -> float:
            room = (right - left) / across * _PICTURE_SHARE, (top - bottom) / math.ceil(count / across) - foot
            return min(room[0] / tile.width, room[1] / tile.height)

        # Full rows are worth slightly smaller pictures.
        across = max(range(1, count + 1), key=lambda across: pixel(across) * (0.8 if count % across else 1))
        size = math.floor(pixel(across)) or pixel(across)
        width, height = size * tile.width, size * tile.height
        cell = width / _PICTURE_SHARE, height + foot
        for cluster, picture in enumerate(pictures):
            row, column = divmod(cluster, across)
            x = round((left + right - width) / 2 + (column - (across - 1) / 2) * cell[0])
            y = round((bottom + top) / 2 + (math.ceil(count / across) / 2 - row) * cell[1] - 1)
            for level in np.unique(picture[picture > 0]).tolist():
                corners = np.argwhere(picture == level)[:, ::-1] * (1, -1)
                squares = (corners[:, None] + _SQUARE) * size + (x, y)
                self.canvas.polygons(squares, f"{LIGHT.ink}{255 * level // INK_LEVELS:02x}")
            self.canvas.rectangle((x, y - height, x + width, y), None, LIGHT.line, max(1, self.zoom))
            self._draw_name(cluster, x + width / 2, y - height - 0.42 * foot, foot)

    def _draw_name(self, cluster: int, x: float, y: float, room: float) -> None:
        size = self.style.size if 0 < 1.5 * self.style.size <= room else 0
        radius = min(0.22 * room, 7 * self.zoom)
        self.canvas.markers([(x - 0.6 * size, y)], shape(cluster), radius, LIGHT.cluster(cluster))
        if size:
            self.canvas.text(x, y - 0.35 * size, str(cluster + 1), self.style)
