"""A scene inside a box: its points, photo or tiles, and its tree beside them if it has one."""

import json

import numpy as np

from explainer.core.tiles import Tile
from explainer.figures.draw.canvas import Canvas
from explainer.figures.draw.photo import PhotoPlot
from explainer.figures.draw.regions import Box
from explainer.figures.draw.scatter import ScatterPlot
from explainer.figures.draw.tiles import TilePlot
from explainer.figures.draw.tree import TreePlot
from explainer.figures.scene import Layout, PhotoScene, Scene, Snapshot

# Of the width, when a tree stands beside the subject.
_SUBJECT_SHARE = 0.56


class ScenePlot:
    """Like each plot that it holds, it draws its axes when it is made, since they never change."""

    subject: ScatterPlot | PhotoPlot | TilePlot
    tree: TreePlot | None = None

    def __init__(self, canvas: Canvas, scene: Scene, box: Box, layout: Layout) -> None:
        self.layout = layout
        if isinstance(scene.subject, Tile):
            self.subject = TilePlot(canvas, scene.subject, box, layout)
            return
        left, bottom, right, top = box
        split = round(left + _SUBJECT_SHARE * (right - left)) if scene.tree else right
        if isinstance(scene.subject, PhotoScene):
            self.subject = PhotoPlot(canvas, scene.subject, (left, bottom, split, top), layout)
        else:
            self.subject = ScatterPlot(canvas, scene.subject, (left, bottom, split, top), layout, scene.strings)
        if scene.tree:
            beside = split + 1.4 * layout.tick_size, bottom, right, top
            self.tree = TreePlot(canvas, scene.tree, beside, layout, scene.strings)

    def draw(self, snapshot: Snapshot) -> None:
        self.subject.draw(snapshot)
        if self.tree and snapshot.growth:
            self.tree.draw(snapshot.growth)

    def pin_spots(self, snapshots: list[Snapshot]) -> list[bytes]:
        """JSON, if there are pins: for each snapshot the plot's two corners and then each pin, in hundredths."""
        plot, layout = self.subject, self.layout
        if not isinstance(plot, ScatterPlot) or not any(snapshot.pins for snapshot in snapshots):
            return []
        left, bottom, right, top = plot.box
        spots = []
        for snapshot in snapshots:
            pins = [plot.points[pin] if isinstance(pin, int) else plot.to_pixels(pin) for pin in snapshot.pins]
            shares = np.vstack([(left, top), (right, bottom), *pins]) / (layout.width, -layout.height) + (0, 1)
            spots.append((100 * shares).round(2).tolist())
        return [json.dumps(spots).encode()]
