"""`kmeans`: check the input, place a start, run Lloyd's loop, and keep the best of the restarts."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import frozen
from explainer.core.kmeans.fast.runs import BATCH_RUNS, PreparedPoints, QuickTrace, side_by_side
from explainer.core.kmeans.lloyd import lloyd
from explainer.core.kmeans.starts import Start, start_name, streams
from explainer.core.trace import Recorder, Trace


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
    run = partial(_run, init=start_name(init), max_iter=max_iter, tol=tol)
    if not isinstance(init, str):
        start = Start(checks.as_start(init, table, k))
        yield from (run(prepared, start) for _ in seeds)
        return
    restarts = restarts if k > 1 else 1
    while some := list(islice(seeds, max(1, BATCH_RUNS // restarts))):
        if traces := side_by_side(prepared, k, some, init, max_iter, tol, restarts, run):
            yield from traces
            continue
        starts = (prepared.place(k, init, random) for random in streams(some, restarts))
        for _ in some:
            tries = (run(prepared, start) for start in islice(starts, restarts))
            yield next(tries) if restarts == 1 else min(tries, key=lambda trace: trace.inertia)


@np.errstate(under="ignore")
def _run(prepared: PreparedPoints, start: Start, init: str, max_iter: int, tol: float) -> Trace:
    recorder = Recorder(prepared.points, checked=True)
    clusters = prepared.clusters(len(start.centroids))
    trace = QuickTrace(recorder, lloyd(clusters, start.centroids, max_iter, tol, recorder), init, start.picks)
    trace.labels = frozen(clusters.labels)
    return trace
