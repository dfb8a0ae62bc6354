"""The sizes at which a step is drawn."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    """`zoom` scales marks and lines. With a `tick_size` of 0 there are no axes."""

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
# A photo's pixels are paid for one by one.
PHOTO_TILE = Layout(280, 210, zoom=0.6)
