"""Which points lie within a distance of each other, found without measuring every pair.

The points are sorted along their widest column, so that a block of them need only be compared with one strip. A
rough distance settles most pairs in the strip, and only those at about `eps` are measured the textbook's way.
"""

import numpy as np
from numpy.typing import NDArray

from explainer import limits
from explainer.core.arrays import BLOCK_CELLS, Floats, Ints, blocks, stretches
from explainer.core.distances import EPS_ROUNDING, TIE, add_squares, distances, reach
from explainer.core.fast.rough_distances import rough_distances
from explainer.core.threads import by_block

BLOCK_ROWS = 96
# Up to this many pairs, a loop in Python is quicker than numpy's calls.
FEW_PAIRS = 250


class Neighbours:
    """For each point, the rows within `eps` of it, with its own row. `tied` says whether a distance equals `eps`."""

    @np.errstate(under="ignore")
    def __init__(self, points: Floats, eps: float, metric: str) -> None:
        n, d = points.shape
        order, firsts, lasts = _strips(points, reach(eps))
        ordered, rows = points.take(order, axis=0), order.astype(np.int32)
        rough = rough_distances(ordered, metric, eps)
        # Only a pair whose rough distance lies between these two may be at eps, so only it is measured exactly.
        inside, outside = rough.units(eps * (1 - 2 * EPS_ROUNDING)), rough.units(reach(eps) * (1 + TIE) + 1e-150)
        self.counts, self.tied = np.zeros(n, np.intp), False
        pairs: list[int] = []

        def find(block: slice) -> NDArray[np.int32]:
            these, strip = np.arange(block.start, block.stop), slice(firsts[block].min(), lasts[block].max())
            table = rough.at_least(these, strip)
            cells = (table <= table.dtype.type(outside)).ravel().nonzero()[0]
            lines = cells // table.shape[1]
            others = cells - lines * table.shape[1] + strip.start
            if len(doubts := (rough.at_most(table.ravel().take(cells), lines + block.start) >= inside).nonzero()[0]):
                exact = _measured(ordered, these, strip, lines[doubts], others[doubts], metric)
                if (np.abs(exact - eps) <= EPS_ROUNDING * eps).any():
                    self.tied = True
                near = np.ones(len(cells), bool)
                near[doubts] = exact <= reach(eps)
                lines, others = lines[near], others[near]
            self.counts[order[block]] = np.diff(lines.searchsorted(np.arange(len(these) + 1)))
            pairs.append(len(others))
            if sum(pairs) > limits.NEIGHBOUR_PAIRS:
                raise ValueError(
                    f"eps is {eps:g}, which gives more than the limit of {limits.NEIGHBOUR_PAIRS:,} pairs of "
                    "neighbours. Lower it, or use a sample."
                )
            found: NDArray[np.int32] = rows.take(others)
            return found

        width = float((lasts - firsts).mean())
        size = min(BLOCK_ROWS, int(32 * BLOCK_CELLS / width))
        self._rows = np.concatenate(by_block(find, n, size, nanoseconds=width * d / 50 * (width * d > 8_000)))
        self._firsts = np.empty(n, np.intp)
        self._firsts[order] = self.counts[order].cumsum() - self.counts[order]
        self._free = np.ones(n, bool)
        # A memoryview reads one number several times quicker than an array does.
        self._views = self._firsts.data, self.counts.data, self._rows.data, self._free.data

    def claim(self, row: int) -> bool:
        """Mark the row as in a cluster. Returns False if it was in one already."""
        free = self._views[3]
        was_free, free[row] = free[row], False
        return bool(was_free)

    def claim_near(self, rows: list[int]) -> list[int]:
        """Claim every neighbour of `rows` that is in no cluster yet, and return them."""
        firsts, counts, near, free = self._views
        found, pairs = [], 0
        for row in rows:
            pairs += counts[row]
        if pairs <= FEW_PAIRS:
            for row in rows:
                for other in near[(first := firsts[row]) : first + counts[row]]:
                    if free[other]:
                        free[other] = False
                        found.append(other)
            return found
        for block in blocks(len(rows), pairs // len(rows), 4 * BLOCK_CELLS):
            others = self._rows.take(stretches(self._firsts.take(rows[block]), self.counts.take(rows[block])))
            others = np.sort(others.compress(self._free.take(others)))
            self._free[others] = False
            found += others[:1].tolist() + others[1:].compress(others[1:] != others[:-1]).tolist()
        return found


@np.errstate(under="ignore")
def k_distances(points: Floats, k: int, metric: str, rows: Ints) -> Floats:
    """The distance from each of `rows` to its k-th nearest point, counting itself. It is core from that `eps` up."""
    n, every = len(points), slice(0, len(points))
    rough = rough_distances(
        points, metric, np.sort(distances(points[rows[:1]], points, metric).ravel())[k - 1 :][:3].max()
    )
    fold = max(1, min(32, n // (16 * k)))

    def find(block: slice) -> Floats:
        table = rough.at_least(rows[block], every)
        # The k-th least distance in a subset is an upper bound on the k-th least of all, and is quicker to find.
        some = table[:, : n - n % fold].reshape(len(table), fold, -1).min(axis=1)
        limit = rough.at_most(np.partition(some, k - 1, axis=1)[:, k - 1], rows[block])
        lines, others = np.divmod((table <= limit[:, None]).ravel().nonzero()[0], n)
        exact = _measured(points, rows[block], every, lines, others, metric)
        return np.array(
            [np.partition(each, k - 1)[k - 1] for each in np.split(exact, np.bincount(lines).cumsum()[:-1])]
        )

    return np.concatenate(by_block(find, len(rows), max(8, 8 * BLOCK_CELLS // n), nanoseconds=points.size / 50))


def _measured(points: Floats, rows: Ints, strip: slice, lines: Ints, others: Ints, metric: str) -> Floats:
    """The exact distance of each pair (rows[lines[i]], others[i]). All the others lie in the strip."""
    if len(lines) * 6 > len(rows) * (strip.stop - strip.start):
        return np.asarray(distances(points[rows], points[strip], metric)[lines, others - strip.start])
    exact = np.empty(len(lines))
    for block in blocks(len(lines), points.shape[1]):
        apart = (points.take(rows[lines[block]], axis=0) - points.take(others[block], axis=0)).T.copy()
        exact[block] = np.abs(apart).cumsum(axis=0)[-1] if metric == "manhattan" else np.sqrt(add_squares(apart))
    return exact


def _strips(points: Floats, eps: float) -> tuple[Ints, Ints, Ints]:
    """The rows in order along the widest column, and for each, the first and last places where a neighbour can be."""
    sample = np.sort(points[:: len(points) // 200 + 1], axis=0)
    column = points[:, (sample[-1 - len(sample) // 10] - sample[len(sample) // 10]).argmax()]
    order = column.argsort()
    along = column[order]
    # The strip is a little wider than eps, so that rounding leaves no neighbour outside the strip.
    width = eps * (1 + 1e-9) + 4 * np.spacing(np.abs(along)) + 1e-150
    return order, along.searchsorted(along - width), along.searchsorted(along + width, side="right")
