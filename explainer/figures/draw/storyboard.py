"""A few steps side by side with their captions, as a PNG, SVG or PDF file."""

import math
from io import BytesIO

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from explainer.figures.draw.canvas import Canvas, default_settings
from explainer.figures.draw.frames import CAPTION, MARGIN, NOTE, draw_heading, draw_lines
from explainer.figures.draw.scene_plot import ScenePlot
from explainer.figures.scene import PANEL, Scene, Snapshot
from explainer.theme.palette import LIGHT

_HEADING = 84
_ABOVE, _BELOW = 24, 96
# Dates and version numbers would make equal drawings differ.
_METADATA = {
    "png": {"Software": None},
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


@default_settings()
def storyboard(scene: Scene, snapshots: list[Snapshot], file_format: str) -> bytes:
    board = _Storyboard(scene, snapshots)
    figure = Figure((board.width / 72, board.height / 72), dpi=72, facecolor=LIGHT.paper)
    figure.add_artist(board)
    file = BytesIO()
    figure.savefig(file, format=file_format, dpi=72, metadata=_METADATA[file_format])
    return file.getvalue()


class _Storyboard(Artist):
    def __init__(self, scene: Scene, snapshots: list[Snapshot]) -> None:
        super().__init__()
        self.scene = scene
        self.snapshots = snapshots
        self.columns = 2 if len(snapshots) == 4 else 3
        self.width = MARGIN + self.columns * (PANEL.width + MARGIN)
        self.height = _HEADING + math.ceil(len(snapshots) / self.columns) * (_ABOVE + PANEL.height + _BELOW)

    def draw(self, renderer: RendererBase) -> None:
        canvas = Canvas(renderer, self.scene.fonts)
        draw_heading(canvas, self.scene, self.height, self.width - 2 * MARGIN)
        for number, snapshot in enumerate(self.snapshots):
            row, column = divmod(number, self.columns)
            left = MARGIN + column * (PANEL.width + MARGIN)
            top = self.height - _HEADING - _ABOVE - row * (_ABOVE + PANEL.height + _BELOW)
            bottom = top - PANEL.height
            canvas.text(left + PANEL.width, top + 8, snapshot.counter, NOTE, "right")
            ScenePlot(canvas, self.scene, (left, bottom, left + PANEL.width, top), PANEL).draw(snapshot)
            draw_lines(canvas, left, bottom - 26, *canvas.wrapped(snapshot.caption, CAPTION, PANEL.width, most_lines=3))
