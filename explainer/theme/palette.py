"""The one definition of colours and marker shapes, for pages and matplotlib alike.

The first six cluster colours are Okabe and Ito's, and the next two Paul Tol's; both sets are made for colour-blind
readers. The last two fill gaps that those leave, with or without colour blindness. Ten colours and seven shapes
give 70 clusters a pair of their own.
"""

import math
from dataclasses import dataclass

Polygon = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Scheme:
    paper: str
    surface: str
    ink: str
    muted: str
    line: str
    accent: str
    right: str
    wrong: str
    clusters: tuple[str, ...]

    def cluster(self, index: int) -> str:
        return self.clusters[index % len(self.clusters)]


LIGHT = Scheme(
    paper="#ffffff",
    surface="#f5f6f8",
    ink="#1c2128",
    muted="#5a6370",
    line="#dde1e6",
    accent="#1d5bb8",
    right="#17703c",
    wrong="#b3261e",
    clusters=(
        *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"),
        *("#56b4e9", "#332288", "#882255", "#6b5d00", "#a333f0"),
    ),
)
# The same hues, lifted where they would sink into a dark page.
DARK = Scheme(
    paper="#14171c",
    surface="#1d2128",
    ink="#e4e7eb",
    muted="#a0a9b5",
    line="#343a44",
    accent="#8ab8ff",
    right="#6fd296",
    wrong="#ff9a90",
    clusters=(
        *("#2f8fd6", "#ec7422", "#17b689", "#dc8fba", "#f0c23c"),
        *("#9adcff", "#6a55f5", "#c9507f", "#857810", "#815199"),
    ),
)


def _ring(radii: tuple[float, ...], corners: int, turn: float) -> Polygon:
    """Corners clockwise from `turn` degrees past straight up, at each of `radii` in rotation."""
    angles = [math.radians(turn + 360 * corner / corners) for corner in range(corners)]
    return tuple(
        (round(radii[corner % len(radii)] * math.sin(angle), 3), round(radii[corner % len(radii)] * math.cos(angle), 3))
        for corner, angle in enumerate(angles)
    )


def _plus(arm: float, half_width: float) -> Polygon:
    quarter = [(-half_width, arm), (half_width, arm), (half_width, half_width)]
    corners: list[tuple[float, float]] = []
    for _ in range(4):
        corners += quarter
        quarter = [(y, -x) for x, y in quarter]
    return tuple(corners)


SHAPES: tuple[Polygon, ...] = (
    _ring((1.0,), 20, 0),  # circle
    _ring((1.4,), 3, 0),  # triangle
    _ring((1.22,), 4, 45),  # square
    _ring((1.35, 1.1), 4, 0),  # diamond
    _ring((1.4,), 3, 180),  # triangle, point down
    _plus(1.2, 0.4),
    _ring((1.45, 0.68), 10, 0),  # star
)


def shape(index: int) -> Polygon:
    """The corners of a cluster's marker, with y up, as heavy to the eye as a circle of radius 1."""
    return SHAPES[index % len(SHAPES)]


def mix(colour: str, other: str, share: float) -> str:
    """`colour` moved a `share` of the way to `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(ours + (theirs - ours) * share) for ours, theirs in pairs).hex()


def readable(colour: str, scheme: Scheme) -> str:
    """`colour`, moved towards the ink just far enough to meet WCAG AA as text on the scheme's surface."""
    candidates = (mix(colour, scheme.ink, twentieths / 20) for twentieths in range(21))
    return next(candidate for candidate in candidates if _contrast(candidate, scheme.surface) >= 5)


def _contrast(first: str, second: str) -> float:
    darker, lighter = sorted([_luminance(first), _luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    channels = (value / 255 for value in bytes.fromhex(colour[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else math.pow((c + 0.055) / 1.055, 2.4) for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
