"""A photo redrawn in its centroids' colours, over a bar of those colours, each as wide as its share of the pixels."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from explainer.figures.draw.canvas import Canvas
from explainer.figures.draw.regions import Box
from explainer.figures.scene import Bytes, Layout, PhotoScene, Snapshot


class PhotoPlot:
    def __init__(self, canvas: Canvas, photo: PhotoScene, box: Box, layout: Layout) -> None:
        self.canvas = canvas
        self.photo = photo
        left, self.bottom, right, top = map(round, box)
        self.bar_height, self.gap = round(22 * layout.zoom), round(8 * layout.zoom)
        height, width = photo.opaque.shape
        room = top - self.bottom - self.bar_height - self.gap
        scale = min((right - left) / width, room / height)
        self.size = max(1, round(width * scale)), max(1, round(height * scale))
        self.bar_width = max(self.size[0], (right - left) // 3)
        self.middle = (left + right) // 2
        self.bottom += (room - self.size[1]) // 2

    def draw(self, snapshot: Snapshot) -> None:
        colours = _packed(centroid_colours(snapshot))
        grid = np.zeros(self.photo.opaque.shape, np.uint32)
        labels = snapshot.labels
        pixels = _packed(self.photo.pixels) if labels is None or not len(colours) else colours.take(labels)
        if labels is not None and (loose := labels < 0).any():
            # A pixel in no cluster is a pale grey, so that the picture can still be made out.
            greys = (200 + self.photo.pixels[loose].mean(axis=1) / 5).astype(np.uint8)
            pixels[loose] = _packed(greys[:, None].repeat(3, 1))
        grid[self.photo.opaque] = pixels
        # Any smoothing would add colours to the k.
        resized = np.asarray(Image.fromarray(_unpacked(grid)).resize(self.size, Image.Resampling.NEAREST))
        self.canvas.image(self.middle - self.size[0] // 2, self.bottom + self.bar_height + self.gap, resized)

        if not len(colours):
            return
        ends = np.cumsum(np.ones(len(colours)) if snapshot.sizes is None else snapshot.sizes)
        owners = np.searchsorted(ends, (np.arange(self.bar_width) + 0.5) * ends[-1] / self.bar_width)
        bar = _unpacked(np.tile(colours[owners], (self.bar_height, 1)))
        self.canvas.image(self.middle - self.bar_width // 2, self.bottom, bar)


def centroid_colours(snapshot: Snapshot) -> Bytes:
    colours: Bytes = snapshot.path[-1].round().clip(0, 255).astype(np.uint8)
    return colours


def _packed(rgb: Bytes) -> NDArray[np.uint32]:
    """Each colour, made opaque, as one number: these are copied much faster than rows of bytes."""
    return np.insert(np.ascontiguousarray(rgb), 3, 255, axis=1).view(np.uint32).ravel()


def _unpacked(grid: NDArray[np.uint32]) -> Bytes:
    return grid.view(np.uint8).reshape(*grid.shape, 4)
