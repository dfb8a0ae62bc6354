"""What every kind of challenge needs to know about a run, and what makes a question fair."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import TypeVar

import numpy as np

from explainer.core import Floats, Ints
from explainer.lessons.blocks.challenge.case import Phrases
from explainer.scenarios import Run
from explainer.theme import Strings

# Squared distances that differ by less than this share count as a tie.
_TIE = 0.01
# A lead of this share of the plot can be seen by eye.
_VISIBLE = 0.045
# A few questions can be found without measuring every point of a large run.
_CANDIDATES = 500

Option = TypeVar("Option")


class Unclear(Exception):
    """Why a step gives no fair question."""


@dataclass(frozen=True)
class Contest:
    """One point's squared distances to the centroids of an assign step. `index` is its place on the page."""

    index: int
    point: Floats
    squared: Floats
    ranking: list[int]
    was_in: int | None
    lead: float

    @property
    def winner(self) -> int:
        return self.ranking[0]

    @property
    def switches(self) -> bool:
        return self.was_in not in (None, self.winner)

    @property
    def tied(self) -> bool:
        return bool(self.squared[self.winner] >= (1 - _TIE) * self.squared[self.ranking[1]])

    @property
    def interest(self) -> tuple[bool, float]:
        """A sort key: first the smallest leads that can be seen by eye, last the rest and points under a centroid."""
        return self.lead < _VISIBLE or bool(self.squared[self.winner] == 0), abs(self.lead - _VISIBLE)


class PlottedRun:
    """A run, and the `rows` of it (in rising order) that the page draws.

    Only an exam has `random`. With it, a kind chooses and orders its options so that no pattern shows the right one.
    """

    def __init__(self, run: Run, rows: Ints, strings: Strings, random: "np.random.RandomState | None" = None) -> None:
        self.trace = trace = run.trace
        self.rows = rows
        self.say = Phrases(run, strings, for_exam=random is not None)
        self.random = random
        self.is_sample = len(rows) < len(trace.points)
        self.extent = float(np.ptp(np.vstack([trace.points[rows], trace.steps[0].centroids]), axis=0).max()) or 1.0

    @cached_property
    def names(self) -> list[str]:
        return distinct_names(self.say.run)

    def option_names(self, indices: list[int]) -> list[str]:
        """For points by their places on the page: their rows' names, or else A, B, C and so on."""
        return [self.names[row] for row in self.rows[indices]] if self.names else list(ascii_uppercase[: len(indices)])

    def arranged(self, options: list[Option], place: Callable[[Option], list[float]]) -> list[Option]:
        """From left to right on a page. In an exam they are mixed, as the right ones tend to lie in the middle."""
        if self.random is None:
            return sorted(options, key=place)
        return [options[at] for at in self.random.permutation(len(options))]

    def assigned(self, step: int) -> Ints:
        """The places on the page of the points that a step assigns: its batch, or all of them."""
        return np.flatnonzero(np.isin(self.rows, self.trace.steps[step].marks.get("highlight", self.rows)))

    def contests(self, step: int, indices: Ints | None = None) -> list[Contest]:
        """For the points at `indices`; by default, a spread of all the points and of those that switch."""
        if self.trace.k == 1:
            raise Unclear("there is only one centroid")
        if indices is None:
            switching = np.flatnonzero(np.isin(self.rows, self.trace.steps[step].changed))
            indices = np.union1d(spread(self.assigned(step)), spread(switching))
        centroids, before = self.trace.steps[step].centroids, self.trace.steps[step - 1].labels
        rows = self.rows[indices]
        points = self.trace.points[rows]
        gaps = np.abs(points[:, None] - centroids)
        squared = gaps.sum(axis=2) ** 2 if self.trace.metric == "manhattan" else (gaps**2).sum(axis=2)
        rankings = squared.argsort(axis=1, kind="stable")
        leads = np.diff(np.sqrt(np.take_along_axis(squared, rankings[:, :2], axis=1)))[:, 0] / self.extent
        was_in = [None] * len(rows) if before is None else [c if c >= 0 else None for c in before[rows].tolist()]
        return [
            Contest(index, points[at], squared[at], rankings[at].tolist(), was_in[at], float(leads[at]))
            for at, index in enumerate(indices.tolist())
        ]


def distinct_names(run: Run) -> list[str]:
    """The rows' names, if they have any. A name that several share takes its row's number, as in "Ada (2)"."""
    names = run.dataset.names or []
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} ({row})" for row, name in enumerate(names, 1)]


def spread(indices: Ints, most: int = _CANDIDATES) -> Ints:
    return indices[:: len(indices) // most + 1]
