"""`kmeans`: check the input, place a start, run Lloyd's loop, and keep the best of the restarts."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, repeat
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import frozen
from explainer.core.kmeans.fast.batch import BATCH_RUNS, Batch, contenders
from explainer.core.kmeans.fast.batch_picks import plus_plus_picks
from explainer.core.kmeans.fast.clusters import PreparedPoints
from explainer.core.kmeans.lloyd import lloyd
from explainer.core.kmeans.starts import Start, place
from explainer.core.kmeans.trace import EndedTrace, KMeansTrace
from explainer.core.trace import Recorder, Trace

if TYPE_CHECKING:
    from numpy.random import RandomState

_THREAD = threading.local()


def kmeans(
    points: ArrayLike,
    k: int,
    init: str | ArrayLike = "k-means++",
    seed: int = 0,
    max_iter: int = 300,
    tol: float = 0.0,
    restarts: int = 1,
) -> Trace:
    """Cluster (n, d) points into k groups, and record every step.

    `init` is the name of a start or (k, d) centroids. With `restarts`, the result is the run of lowest inertia.
    Bad input raises a ValueError.

    >>> trace = kmeans([0, 1, 9, 10], 2, init=[0, 1])
    >>> trace.labels.tolist(), trace.inertia, trace.stop
    ([0, 0, 1, 1], 1.0, 'converged')
    """
    trace = next(runs(points, k, [seed], init, max_iter, tol, restarts))
    trace.settings = {**trace.settings, "seed": int(seed), "max_iter": max_iter, "tol": tol, "restarts": restarts}
    trace.name_after(*checks.names_in(points))
    return trace


def runs(
    points: ArrayLike,
    k: int,
    seeds: Iterable[int],
    init: str | ArrayLike = "k-means++",
    max_iter: int = 300,
    tol: float = 0.0,
    restarts: int = 1,
) -> Iterator[Trace]:
    """What `kmeans` gives for each seed in turn, with the points checked once and many runs made side by side."""
    max_iter = checks.whole_number("max_iter", max_iter, 1, limits.MAX_ITER)
    restarts = checks.whole_number("restarts", restarts, 1, limits.RESTARTS)
    tol = checks.tolerance(tol)
    table = checks.as_table(points)
    k = checks.cluster_count(k, table)
    seeds = (checks.whole_number("seed", seed, 0, checks.LARGEST_SEED) for seed in seeds)
    prepared = PreparedPoints(table)
    if not isinstance(init, str):
        start = Start(checks.as_start(init, table, k))
        yield from (_run(prepared, start, "given", max_iter, tol) for _ in seeds)
        return
    restarts = restarts if k > 1 else 1
    while some := list(islice(seeds, max(1, BATCH_RUNS // restarts))):
        if prepared.suits_batch(k, len(some) * restarts) and (
            traces := _side_by_side(prepared, k, some, init, max_iter, tol, restarts)
        ):
            yield from traces
            continue
        starts = (place(table, k, init, random) for random in _streams(some, restarts))
        for _ in some:
            tries = (_run(prepared, start, init, max_iter, tol) for start in islice(starts, restarts))
            yield next(tries) if restarts == 1 else min(tries, key=lambda trace: trace.inertia)


def _streams(seeds: list[int], restarts: int) -> Iterator[RandomState]:
    """What each start draws from. A seed's restarts draw one after another."""
    for seed in seeds:
        # Making a RandomState takes longer than a small run does, so each thread keeps one.
        if (random := getattr(_THREAD, "random", None)) is None:
            random = _THREAD.random = np.random.RandomState()
        random.seed(seed)
        yield from repeat(random, restarts)


@np.errstate(under="ignore")
def _run(prepared: PreparedPoints, start: Start, init: str, max_iter: int, tol: float) -> Trace:
    # numpy copies lines shorter than its buffer before it works on them. errstate puts the size back.
    np.setbufsize(1024)
    recorder = Recorder(prepared.points, checked=True)
    clusters = prepared.clusters(len(start.centroids))
    trace = KMeansTrace(recorder, lloyd(clusters, start.centroids, max_iter, tol, recorder), init, start.picks)
    trace.labels = frozen(clusters.labels)
    return trace


@np.errstate(under="ignore")
def _side_by_side(
    prepared: PreparedPoints, k: int, seeds: list[int], init: str, max_iter: int, tol: float, restarts: int
) -> list[Trace] | None:
    """The same traces as one by one, or None if the points do not suit a batch."""
    np.setbufsize(1024)
    points, streams = prepared.points, partial(_streams, seeds, restarts)
    if init == "k-means++" and (picks := plus_plus_picks(prepared.bounds, k, streams())) is not None:
        starts = list(map(Start, points[picks], frozen(picks)))
    else:
        starts = [place(points, k, init, random) for random in streams()]
    endings = Batch(prepared.bounds, k).endings(np.array([start.centroids for start in starts]), max_iter, tol)
    if endings is None:
        return None

    def trace(run: int) -> Trace:
        again = partial(_run, PreparedPoints(points), starts[run], init, max_iter, tol)
        return EndedTrace(points, endings[run], init, starts[run].picks, again)

    if restarts == 1:
        return [trace(run) for run in range(len(endings))]
    tries = (contenders(endings, range(first, first + restarts)) for first in range(0, len(endings), restarts))
    return [min(map(trace, each), key=lambda trace: trace.inertia) for each in tries]
