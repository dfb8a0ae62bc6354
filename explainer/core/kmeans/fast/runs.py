"""What kmeans/runs.py takes from this folder: prepared points, a quicker Trace, and many runs side by side."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from explainer.core.arrays import Floats, Ints, frozen
from explainer.core.distances import ROW_ORDER_POINTS, Inertia
from explainer.core.kmeans.fast.batch import BATCH_RUNS, Batch, Ending, contenders
from explainer.core.kmeans.fast.batch_picks import plus_plus_picks
from explainer.core.kmeans.fast.clusters import PreparedPoints, nearest_centroids
from explainer.core.kmeans.fast.running_inertia import running_inertia
from explainer.core.kmeans.lloyd import update
from explainer.core.kmeans.starts import Start, streams
from explainer.core.kmeans.trace import KMeansTrace
from explainer.core.trace import Record, Recorder, Trace

__all__ = ["BATCH_RUNS", "PreparedPoints", "QuickTrace", "side_by_side"]

# A batch measures every distance in every round. With more distances than this, single runs are quicker.
BATCH_DISTANCES = 1_000_000
BATCH_CENTROID_CELLS = 4_000_000


class QuickTrace(KMeansTrace):
    def __init__(self, recorder: Recorder, stop: str, init: str, picks: Ints | None) -> None:
        super().__init__(recorder, stop, init, picks)
        self._predict = partial(nearest_centroids, centroids=self.centroids)

    def _earlier_inertias(self) -> list[Inertia]:
        if len(self.points) <= ROW_ORDER_POINTS:
            return super()._earlier_inertias()
        return list(running_inertia(self.points, self.steps[1:-1]))


class EndedTrace(QuickTrace):
    """A run of which a batch kept only the ending. It is run again, and recorded, when its steps are first wanted."""

    def __init__(
        self, points: Floats, ending: Ending, init: str, picks: Ints | None, again: Callable[[], Trace]
    ) -> None:
        last = Recorder(points, checked=True)
        centroids = update(points, ending.labels_before.astype(np.intp), ending.rough_centroids)
        last.add("assign", centroids=centroids, round=ending.iterations + 1)
        super().__init__(last, ending.stop, init, picks)
        del self._records
        self.labels = frozen(ending.labels.astype(np.intp))
        self._again, self._empty_cluster = again, ending.empty_cluster

    @property
    def empty_cluster(self) -> bool:
        return self._empty_cluster

    @cached_property
    def _records(self) -> list[Record]:  # type: ignore[override]
        return self._again()._records


@np.errstate(under="ignore")
def side_by_side(
    prepared: PreparedPoints,
    k: int,
    seeds: list[int],
    init: str,
    max_iter: int,
    tol: float,
    restarts: int,
    run_alone: Callable[[PreparedPoints, Start], Trace],
) -> list[Trace] | None:
    """For each seed, the best Trace that `run_alone` would give. None if the points do not suit a batch."""
    points, count = prepared.points, len(seeds) * restarts
    n, d = points.shape
    if count < 4 or k == 1 or n > ROW_ORDER_POINTS or n * k > BATCH_DISTANCES or count * k * d > BATCH_CENTROID_CELLS:
        return None
    if init == "k-means++" and (picks := plus_plus_picks(prepared.bounds, k, streams(seeds, restarts))) is not None:
        starts = list(map(Start, points[picks], frozen(picks)))
    else:
        starts = [prepared.place(k, init, random) for random in streams(seeds, restarts)]
    endings = Batch(prepared.bounds, k).endings(np.array([start.centroids for start in starts]), max_iter, tol)
    if endings is None:
        return None

    def trace(run: int) -> Trace:
        again = partial(run_alone, PreparedPoints(points), starts[run])
        return EndedTrace(points, endings[run], init, starts[run].picks, again)

    if restarts == 1:
        return [trace(run) for run in range(count)]
    tries = (contenders(endings, range(first, first + restarts)) for first in range(0, count, restarts))
    return [min(map(trace, each), key=lambda trace: trace.inertia) for each in tries]
