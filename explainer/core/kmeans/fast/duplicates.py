"""A photo has far fewer colours than pixels, and equal points share a label. So label each distinct point once."""

import numpy as np
from numpy.typing import NDArray

from explainer.core.arrays import Floats, Ints, stretches

MOST_COLUMNS = 4
SAMPLE = 2_000
ROW_BITS = 24


class DuplicateRows:
    """The rows grouped by their coordinates. If two hashes collide, a group may be split, which costs only time."""

    def __init__(self, points: Floats) -> None:
        # Each key holds its row's number in its low bits, because a plain sort is several times quicker than argsort.
        keys = _hashes(points) << ROW_BITS | np.arange(len(points))
        keys.sort()
        self.rows = (keys & (1 << ROW_BITS) - 1).astype(np.intp, copy=False)
        ordered = points.take(self.rows, axis=0)
        begins = np.zeros(len(points), bool)
        begins[0] = True
        for column in ordered.T:
            begins[1:] |= column[1:] != column[:-1]
        self.firsts = begins.nonzero()[0]
        self.counts = np.diff(self.firsts, append=len(points))
        self.distinct = ordered.take(self.firsts, axis=0)

    def spread(self, labels: Ints) -> Ints:
        """A label for every row, from one for each distinct point."""
        every = np.empty(len(self.rows), np.intp)
        every[self.rows] = labels.repeat(self.counts)
        return every

    def spread_switches(self, groups: Ints, left: Ints, joined: Ints) -> tuple[Ints, Ints, Ints]:
        counts = self.counts.take(groups)
        places = stretches(self.firsts.take(groups), counts)
        return self.rows.take(places), left.repeat(counts), joined.repeat(counts)


def find_duplicates(points: Floats) -> DuplicateRows | None:
    """The groups of equal points, or None when too few points repeat for grouping to save time."""
    if points.shape[1] > MOST_COLUMNS or len(points) < 10 * SAMPLE:
        return None
    sample = np.sort(_hashes(points[:: len(points) // SAMPLE]))
    if np.count_nonzero(sample[1:] == sample[:-1]) < 0.02 * len(sample):
        return None
    duplicates = DuplicateRows(points)
    return duplicates if len(duplicates.distinct) < 0.8 * len(points) else None


def _hashes(points: Floats) -> NDArray[np.int64]:
    mixed = np.zeros(len(points))
    for column, prime in zip(points.T, (2, 3, 5, 7), strict=False):
        mixed += column * prime**0.5
    hashes: NDArray[np.int64] = mixed.view(np.int64) * 0x2545F4914F6CDD1D >> ROW_BITS
    return hashes
