"""What is to be drawn, as plain data that can be sent to a worker."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainer.core import Floats, Ints
from explainer.core.dendrogram import Dendrogram
from explainer.core.tiles import Tile
from explainer.theme import Strings

Bytes = NDArray[np.uint8]
# Of any width. A point in no cluster has -1.
Labels = NDArray[np.signedinteger]
# A blend of two colours goes in steps of one part in this many.
BLEND_LEVELS = 10


@dataclass(frozen=True)
class Layout:
    """`zoom` scales markers and lines. With a `tick_size` of 0 there are no axes."""

    width: int
    height: int
    zoom: float
    tick_size: float = 0


FRAME = Layout(800, 600, zoom=1, tick_size=13)
PANEL = Layout(560, 420, zoom=0.85, tick_size=13)
THUMBNAIL = Layout(240, 180, zoom=0.5)
SMALL_THUMBNAIL = Layout(160, 120, zoom=0.3)
# A page scales these two down; whole numbers are then fine enough for their coordinates.
FIGURE = Layout(800, 560, zoom=1.3, tick_size=28)
TILE = Layout(640, 480, zoom=1.6)
# Smaller, because a photo is embedded pixel by pixel.
PHOTO_TILE = Layout(280, 210, zoom=0.6)


@dataclass(frozen=True)
class Axis:
    """A position `p` reads as `offset + p * scale`, or on a `log` axis as `10 ** p`. With no units, it has no ticks."""

    name: str
    offset: float = 0.0
    scale: float = 1.0
    has_units: bool = True
    log: bool = False


@dataclass(frozen=True)
class Scatter:
    """(n, 2) points in the clustered space. Data of one column has no `y` axis."""

    points: Floats
    bounds: tuple[float, float, float, float]
    x: Axis
    y: Axis | None
    has_regions: bool
    names: list[str] | None = None


@dataclass(frozen=True)
class PhotoScene:
    """`pixels` holds the colour of each true cell of the (height, width) mask `opaque`."""

    pixels: Bytes
    opaque: NDArray[np.bool_]


@dataclass(frozen=True)
class Tree:
    """`names` has one for each row, if they are few enough to write."""

    dendrogram: Dendrogram
    names: list[str]


@dataclass(frozen=True)
class Growth:
    """A tree at one step: `grown` merges have been made, and `merged` of them are in force. `labels` has every row."""

    grown: int
    merged: int
    labels: Labels
    newest: bool = False
    cut: float | None = None


class Blend(NamedTuple):
    """Each point's two likeliest clusters, and how many parts in BLEND_LEVELS go to the second."""

    first: Labels
    second: Labels
    levels: Labels


@dataclass(frozen=True)
class Marks:
    """The marks of `core/marks.py`, as indices of drawn points and as places and (k, 2, 2) covariances in the plane."""

    lit: Ints | None = None
    core: Ints | None = None
    noise: Ints | None = None
    discs: Ints | None = None
    radius: float = 0
    diamonds: bool = False
    hulls: bool = False
    segments: Floats | None = None
    covariances: Floats | None = None
    weights: Floats | None = None
    blend: Blend | None = None


class Pin(NamedTuple):
    """What a note points at: a centroid, or a place `at` in the clustered space, which may be that of a row."""

    at: list[float] | None = None
    row: int | None = None
    centroid: int | None = None

    def index_in(self, rows: Ints) -> int | None:
        return next(iter(np.flatnonzero(rows == self.row).tolist()), None)


@dataclass(frozen=True)
class Snapshot:
    """One step, for the points that are drawn.

    `path` is (moves, centroids, 2): where the centroids have been, ending where they are. For a photo it is RGB, for
    tiles it is in the data's units, and for a step without centroids it is empty. `changed` indexes the points that
    have just changed cluster.
    """

    path: Floats
    labels: Labels | None
    sizes: Ints | None
    changed: Ints | None = None
    counter: str = ""
    caption: str = ""
    marks: Marks = field(default_factory=Marks)
    growth: Growth | None = None
    # Each as the index of a drawn point, or as a place in the plane.
    pins: list[int | Floats] = field(default_factory=list)


@dataclass(frozen=True)
class Scene:
    """What all steps of a run share. `clusters` is the most that any step has, and `marks` names all that any holds."""

    subject: Scatter | PhotoScene | Tile
    clusters: int
    title: str
    note: str
    strings: Strings
    fonts: tuple[str, ...]
    marks: frozenset[str] = frozenset()
    tree: Tree | None = None


@dataclass(frozen=True)
class Curve:
    """A measure against k, with a ring on the k that is `marked`, and a bar of each of `errors` either way."""

    name: str
    values: dict[int, float]
    marked: int | None
    strings: Strings
    errors: dict[int, float] | None = None


@dataclass(frozen=True)
class SilhouettePlot:
    """The silhouettes of each cluster's points."""

    clusters: list[Floats]
    mean: float
    strings: Strings


@dataclass(frozen=True)
class KDistancePlot:
    """The sorted distance at which each point becomes core, with a line at `eps`."""

    name: str
    distances: Floats
    eps: float | None
    strings: Strings


Graph = Curve | SilhouettePlot | KDistancePlot
