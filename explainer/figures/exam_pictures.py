"""The pictures of an exam, as plain data that can be sent to a worker. They are drawn at twice the size shown."""

from dataclasses import dataclass

from explainer.figures.scene import Graph, Growth, Layout, Scatter, Scene, Snapshot, Tree
from explainer.theme import Strings

PLOT = Layout(800, 640, zoom=1.8, tick_size=24)
LINE = Layout(960, 280, zoom=1.8, tick_size=24)
# On a line of many whole numbers, the markers of neighbouring ones need this to stay apart.
LONG_LINE = Layout(1340, 260, zoom=1.4, tick_size=24)
_MOST_ON_SHORT_LINE = 20
GRAPH = Layout(880, 572, zoom=1.6, tick_size=24)


@dataclass(frozen=True)
class Plot:
    """`names` and `rings` go by a point's place in the scene. A `ruled` plot has a line at each whole number."""

    scene: Scene
    snapshot: Snapshot
    names: dict[int, str]
    rings: list[int]
    ruled: bool


@dataclass(frozen=True)
class WholeTree:
    tree: Tree
    growth: Growth
    strings: Strings
    fonts: tuple[str, ...]


Drawing = Plot | WholeTree | Graph


def layout_of(drawing: Drawing) -> Layout:
    if not isinstance(drawing, Plot):
        return GRAPH
    if not isinstance(subject := drawing.scene.subject, Scatter) or subject.y is not None:
        return PLOT
    left, _, right, _ = subject.bounds
    return LONG_LINE if drawing.ruled and right - left > _MOST_ON_SHORT_LINE else LINE
