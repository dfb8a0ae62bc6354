"""Made-up data in two columns. Each shape is one function, and one line in GENERATORS."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from explainer import limits
from explainer.core import Floats, Ints
from explainer.scenarios.dataset import Dataset, Groups

Sample = tuple[Floats, Ints | None]
_OUTLIER = -1


@dataclass(frozen=True)
class Generator:
    """`draw(random, n, clusters, spread)` gives n points, and each one's true group if there are groups.

    `clusters` and `n` are defaults. A `lettered` generator names its points, as far as the alphabet goes.
    """

    draw: Callable[["np.random.RandomState", int, int, float], Sample]
    clusters: int = 3
    n: int = 300
    most: int = limits.ROWS
    lettered: bool = False


def blobs(random: "np.random.RandomState", n: int, clusters: int, spread: float) -> Sample:
    """Round groups of equal size, whose standard deviation is `spread`."""
    groups = np.arange(n) % clusters
    return _centres(random, clusters)[groups] + random.normal(0, spread, (n, 2)), groups


def uniform(random: "np.random.RandomState", n: int, clusters: int, spread: float) -> Sample:
    """A square with no groups in it at all."""
    return random.uniform(-8 * spread, 8 * spread, (n, 2)), None


def moons(random: "np.random.RandomState", n: int, clusters: int, spread: float) -> Sample:
    """Half circles that hook into each other."""
    groups = np.arange(n) % clusters
    points = 5 * _directions(random.uniform(0, np.pi, n))
    points[:, 0] += 5 * (groups - (clusters - 1) / 2) + 1.5 * np.maximum(groups - 1, 0)
    points[:, 1] = (points[:, 1] - 1.25) * np.where(groups % 2, -1, 1)
    return points + random.normal(0, 0.35 * spread, (n, 2)), groups


def rings(random: "np.random.RandomState", n: int, clusters: int, spread: float) -> Sample:
    """Circles about one centre. The outer ones hold more of the points."""
    radii = 2.5 + 4.5 * np.arange(clusters)
    groups = _share_out(n, radii)
    points = radii[groups, None] * _directions(random.uniform(0, 2 * np.pi, n))
    return points + random.normal(0, 0.35 * spread, (n, 2)), groups


def stretched(random: "np.random.RandomState", n: int, clusters: int, spread: float) -> Sample:
    """Long, thin groups that lie side by side on a slant."""
    groups = np.arange(n) % clusters
    along = random.normal(0, 3.5 * spread, n) + random.uniform(-1, 1, clusters)[groups]
    across = random.normal(0, 0.4 * spread, n) + 3 * (groups - (clusters - 1) / 2)
    return np.column_stack([0.8 * along - 0.6 * across, 0.6 * along + 0.8 * across]), groups


def uneven(random: "np.random.RandomState", n: int, clusters: int, spread: float) -> Sample:
    """One wide, crowded group beside small, tight ones."""
    is_large = np.arange(clusters) == 0
    groups = _share_out(n, np.where(is_large, 4.0 * max(clusters - 1, 1), 1.0))
    angles = random.uniform(-0.5, 0.5) + np.arange(clusters) * min(0.55, 2 * np.pi / clusters)
    centres = np.where(is_large[:, None], 0, 7.5 * _directions(angles))
    widths = spread * np.where(is_large, 2.0, 0.5)
    return centres[groups] + widths[groups, None] * random.normal(0, 1, (n, 2)), groups


def outliers(random: "np.random.RandomState", n: int, clusters: int, spread: float) -> Sample:
    """Blobs, with one point in fifty far away to one side."""
    points, _ = blobs(random, n, clusters, spread)
    groups = np.arange(n) % clusters
    strays = min(max(n // 50, 1), n - clusters)
    if strays:
        reach = np.hypot(*points.T).max() * random.uniform(2.8, 3.8, (strays, 1))
        points[-strays:] = reach * _directions(random.uniform(-0.3, 0.3, strays))
        groups[-strays:] = _OUTLIER
    return points, groups


def grid(random: "np.random.RandomState", n: int, clusters: int, spread: float) -> Sample:
    """Distinct whole-number points from 0 to 9, for working by hand. More than 25 get a larger square."""
    side = max(10, int(np.ceil(2 * np.sqrt(n))))
    cells = np.indices((side, side), float).reshape(2, -1).T
    if clusters == 1:
        return cells[random.permutation(len(cells))[:n]], None
    centres = _centres(random, clusters)
    centres = (side - 1) * (0.5 + 0.3 * centres / np.abs(centres).max())
    groups, points = np.arange(n) % clusters, np.empty((n, 2))
    for row, place in enumerate(centres[groups] + random.normal(0, spread, (n, 2))):
        nearest_free = ((cells - place) ** 2).sum(axis=1).argmin()
        points[row], cells[nearest_free] = cells[nearest_free], np.inf
    return points, groups


GENERATORS = {
    "blobs": Generator(blobs),
    "uniform": Generator(uniform, clusters=1),
    "moons": Generator(moons, clusters=2),
    "rings": Generator(rings, clusters=2),
    "stretched": Generator(stretched),
    "uneven": Generator(uneven),
    "outliers": Generator(outliers),
    "grid": Generator(grid, clusters=1, n=8, most=limits.GRID_POINTS, lettered=True),
}


class GeneratedGroups(Groups):
    """Their column is named by us and not by an author, so it is shown in the course's language."""


def generate(
    name: str, n: int | None = None, clusters: int | None = None, spread: float = 1.0, seed: int = 0
) -> Dataset:
    """Shuffled points, rounded to four decimals. Groups are named A, B, C…, and outliers are named *."""
    generator, random = GENERATORS[name], np.random.RandomState(seed)
    n = n or generator.n
    clusters = min(clusters or generator.clusters, n)
    points, codes = generator.draw(random, n, clusters, spread)
    order = random.permutation(n)
    groups = None
    if codes is not None:
        names = [chr(ord("A") + i % 26) + str(i // 26 or "") for i in range(clusters)]
        names += ["*"] if _OUTLIER in codes else []
        groups = GeneratedGroups("group", names, codes[order] % len(names))
    letters = list(ascii_uppercase[:n]) if generator.lettered and n <= len(ascii_uppercase) else None
    return Dataset(points[order].round(4), ["x", "y"], groups, letters, generated=True)


def _centres(random: "np.random.RandomState", count: int) -> Floats:
    """Centres about the origin, each 6 to 8 away from one neighbour and no nearer than 6 to any."""
    centres = np.zeros((1, 2))
    while len(centres) < count:
        beside = centres[random.randint(len(centres), size=24)]
        offers = beside + random.uniform(6, 8, (24, 1)) * _directions(random.uniform(0, 2 * np.pi, 24))
        offers = offers[np.linalg.norm(offers[:, None] - centres, axis=2).min(axis=1) >= 6]
        # The offer nearest the middle keeps the picture compact, and a little wider than tall.
        remoteness = np.linalg.norm((offers - centres.mean(axis=0)) * [1, 1.3], axis=1)
        centres = np.vstack([centres, offers[np.argsort(remoteness)[:1]]])
    return np.asarray(centres - centres.mean(axis=0))


def _directions(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _share_out(n: int, weights: Floats) -> Ints:
    """A group for each of n points: one point each, and the rest in proportion to the weights."""
    rest = np.searchsorted(np.cumsum(weights), np.linspace(0, weights.sum(), n - len(weights), endpoint=False))
    return np.concatenate([np.arange(len(weights)), rest])
