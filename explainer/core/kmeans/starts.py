"""Ways to place the first centroids. Each needs at least k distinct points."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from explainer.core.arrays import Floats, Ints, blocks, frozen
from explainer.core.checks import LARGEST_SEED, as_start, row_keys, whole_number
from explainer.core.distances import add_squares
from explainer.core.kmeans.lloyd import update
from explainer.errors import suggest

if TYPE_CHECKING:
    from numpy.random import RandomState
    from numpy.typing import ArrayLike


class Start(NamedTuple):
    centroids: Floats
    picks: Ints | None = None
    """The rows that became centroids, in the order picked, for a start that picks rows."""


class Picker:
    """Keeps each point's `squared` distance to the nearest of the rows that have been picked so far."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        self.squared = np.full(len(points), np.inf)

    @cached_property
    def columns(self) -> Floats:
        return np.ascontiguousarray(self.points.T)

    def add(self, row: int) -> None:
        np.minimum(self.squared, add_squares(self.columns - self.points[row, :, None]), out=self.squared)

    def draw(self, share: float) -> int:
        """The row at which the running total of `squared` reaches this share of the whole."""
        return weighted_place(self.squared, share)[0]


NewPicker = Callable[[Floats], Picker]


def weighted_place(weights: Floats, share: float) -> tuple[int, float]:
    """Where a share of the weights' total falls: the index of a weight above 0, and the fraction of the way into it."""
    running = weights.cumsum()
    target = min(share * running[-1], math.nextafter(running[-1], 0))
    index = int(running.searchsorted(target, side="right"))
    return index, (target - (running[index - 1] if index else 0)) / weights[index]


def random_points(points: Floats, k: int, random: RandomState) -> Start:
    """k points with distinct coordinates, each row as likely as any other."""
    return _start_at(points, _first_distinct(points, k, random.permutation(len(points))))


def kmeans_plus_plus(points: Floats, k: int, random: RandomState, picker: NewPicker = Picker) -> Start:
    """One point at random, then each next with a chance in proportion to its squared distance from those picked."""
    return _spread_out(picker(points), k, random, lambda picked: picked.draw(random.random_sample()))


def farthest(points: Floats, k: int, random: RandomState, picker: NewPicker = Picker) -> Start:
    """One point at random, then always the point farthest from those picked."""
    return _spread_out(picker(points), k, random, lambda picked: int(picked.squared.argmax()))


def anywhere(points: Floats, k: int, random: RandomState) -> Start:
    """k places drawn evenly from the box around the points."""
    low, high = points.min(axis=0), points.max(axis=0)
    return Start(low + (high - low) * random.random_sample((k, points.shape[1])))


def partition(points: Floats, k: int, random: RandomState) -> Start:
    """The means of k groups, to which the shuffled points are given in turn, so that none is empty."""
    return Start(update(points, random.permutation(len(points)) % k, points[:k]))


STARTS: dict[str, Callable[[Floats, int, RandomState], Start]] = {
    "k-means++": kmeans_plus_plus,
    "random": random_points,
    "farthest": farthest,
    "anywhere": anywhere,
    "partition": partition,
}


def place(points: Floats, k: int, init: str | ArrayLike, random: RandomState, picker: NewPicker = Picker) -> Start:
    """The start that `init` names, or the centroids that it gives."""
    if not isinstance(init, str):
        return Start(as_start(init, points, k))
    if init not in STARTS:
        raise ValueError(f"there is no start called '{init}'. {suggest(init, STARTS)}")
    if spreading := {"k-means++": kmeans_plus_plus, "farthest": farthest}.get(init):
        return spreading(points, k, random, picker)
    return STARTS[init](points, k, random)


def start_name(init: str | ArrayLike) -> str:
    return init if isinstance(init, str) else "given"


def seeded(seed: int) -> RandomState:
    return np.random.RandomState(whole_number("seed", seed, 0, LARGEST_SEED))


def streams(seeds: list[int], restarts: int) -> Iterator[RandomState]:
    """The random numbers for each start in turn. The restarts of one seed draw from one stream, one after another."""
    # Making a RandomState takes longer than a small run does, so one is seeded again and again.
    random = np.random.RandomState(0)
    for seed in seeds:
        random.seed(seed)
        yield from repeat(random, restarts)


def _spread_out(picker: Picker, k: int, random: RandomState, choose: Callable[[Picker], int]) -> Start:
    """Pick one row at random, and let `choose` pick each of the others."""
    points = picker.points
    picks = [random.randint(len(points))]
    while len(picks) < k:
        picker.add(picks[-1])
        if picker.squared[0] == 0 and picker.squared.max() == 0:
            # The points left differ from the picks by so little that the squares round to 0.
            return _start_at(points, _first_distinct(points, k, np.concatenate([picks, np.arange(len(points))])))
        picks.append(choose(picker))
    return _start_at(points, picks)


def _first_distinct(points: Floats, k: int, rows: Ints) -> list[int]:
    found: dict[bytes, int] = {}
    for block in blocks(len(rows), 1, k + 16):
        for key, row in zip(row_keys(points[rows[block]]), rows[block].tolist(), strict=True):
            found.setdefault(key, row)
        if len(found) >= k:
            break
    return list(found.values())[:k]


def _start_at(points: Floats, rows: Iterable[int]) -> Start:
    picks = frozen(np.fromiter(rows, np.intp))
    return Start(points[picks], picks)
