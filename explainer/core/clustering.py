"""`kmeans`: check the input, place a start, run Lloyd's loop, and keep the best of the restarts."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats
from explainer.core.clusters import PlainClusters
from explainer.core.lloyd import lloyd
from explainer.core.starts import STARTS, Start
from explainer.core.trace import Trace
from explainer.errors import suggest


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
    return next(runs(points, k, [seed], init, max_iter, tol, restarts))


def runs(
    points: ArrayLike,
    k: int,
    seeds: Iterable[int],
    init: str | ArrayLike = "k-means++",
    max_iter: int = 300,
    tol: float = 0.0,
    restarts: int = 1,
) -> Iterator[Trace]:
    """What `kmeans` gives for each seed in turn, with the points checked and prepared only once."""
    max_iter = checks.whole_number("max_iter", max_iter, 1, limits.MAX_ITER)
    restarts = checks.whole_number("restarts", restarts, 1, limits.RESTARTS)
    tol = checks.tolerance(tol)
    if isinstance(init, str) and init not in STARTS:
        raise ValueError(f"there is no start called '{init}'. {suggest(init, STARTS)}")
    table = checks.as_table(points)
    k = checks.cluster_count(k, table)
    name = init if isinstance(init, str) else "given"

    for seed in seeds:
        starts = _starts(table, k, init, checks.whole_number("seed", seed, 0, checks.LARGEST_SEED), restarts)
        traces = (
            Trace(table, *lloyd(PlainClusters(table), start.centroids, max_iter, tol), name, start.picks)
            for start in starts
        )
        yield next(traces) if restarts == 1 else min(traces, key=lambda trace: trace.inertia)


def _starts(points: Floats, k: int, init: str | ArrayLike, seed: int, count: int) -> Iterable[Start]:
    if not isinstance(init, str):
        return [Start(checks.as_start(init, points, k))]
    random = np.random.RandomState(seed)
    return (STARTS[init](points, k, random) for _ in range(count))
