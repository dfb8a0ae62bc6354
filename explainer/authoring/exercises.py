"""Runs that are small and clear enough to work by hand."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from explainer import limits
from explainer.core import Floats, Trace
from explainer.core.kmeans import kmeans
from explainer.core.kmeans.lloyd import PlainClusters, lloyd
from explainer.core.kmeans.trace import KMeansTrace
from explainer.core.trace import Recorder
from explainer.exams.table import fits_grid, flaws, rounds_out, steps_of
from explainer.scenarios import Run

# How many points an exercise has, for each k that fits on a page.
POINTS_FOR_K = {2: 7, 3: 8, 4: 9}
# The side of the grid, by the number of columns. A number line has to be longer to hold as many points.
GRID = {1: 20, 2: 10}

_USUAL_K = 3
_OWN_STARTS_TRIED = 300
_NUDGES_TRIED = 150


def exercises(run: Run, variants: int, try_own: bool) -> list[Trace]:
    """Different exercises, led by the scenario's own points if they suit. Asking for more keeps the earlier ones."""
    random = np.random.RandomState([run.spec.seed, run.trace.k, int(run.dataset.fingerprint[:8], 16)])
    k = run.trace.k if run.trace.k in POINTS_FOR_K else _USUAL_K
    own = list(islice(_own_exercises(run, random), 1)) if try_own else []
    found = {_layout(trace): trace for trace in own}
    while len(found) < variants:
        trace = _made_up_exercise(k, min(run.points.shape[1], 2), random)
        found.setdefault(_layout(trace), trace)
    return list(found.values())


def _own_exercises(run: Run, random: np.random.RandomState) -> Iterator[Trace]:
    """The scenario's points, from its own start if that suits, and then from other starts on the grid."""
    points, k = run.points, run.trace.k
    shape = _OWN_STARTS_TRIED, k, points.shape[1]
    others = random.randint(points.min(axis=0), points.max(axis=0) + 1, shape).astype(float)
    for start in (run.trace.steps[0].centroids, *others):
        if fits_grid(np.vstack([points, start])) and not flaws(trace := kmeans(points, k, init=start)):
            yield trace


def _made_up_exercise(k: int, columns: int, random: np.random.RandomState) -> Trace:
    """Scatter points and starts on the grid, then nudge them until the run is flawless and its sums are easy."""
    n = POINTS_FOR_K[k]
    for attempt in count():
        if attempt % _NUDGES_TRIED == 0:
            places, fewest = _scatter(n, k, columns, random), np.inf
        nudged = places.copy()
        nudged[random.randint(n + k)] += random.randint(-2, 3, columns)
        if nudged.min() < 1 or nudged.max() >= GRID[columns] or len(set(map(tuple, nudged.tolist()))) < n + k:
            continue
        trace = _unchecked_run(nudged[:n][np.lexsort(nudged[:n].T[::-1])], nudged[n:])
        faults = _awkward_means(trace) + int((np.bincount(trace.labels, minlength=k) < 2).sum())
        # Most nudges are already worse than the best so far, and flaws are slow to count.
        if faults + 3 * rounds_out(trace) > fewest:
            continue
        if not (faults := faults + 3 * flaws(trace)):
            break
        if faults <= fewest:
            places, fewest = nudged, faults
    return trace


def _unchecked_run(points: Floats, start: Floats) -> Trace:
    """On so few points, `kmeans` takes longer to check its input than to cluster it."""
    recorder = Recorder(points, checked=True)
    return KMeansTrace(recorder, lloyd(PlainClusters(points), start.copy(), limits.MAX_ITER, 0, recorder))


def _scatter(n: int, k: int, columns: int, random: np.random.RandomState) -> Floats:
    """n points in k loose groups, followed by k starts."""
    side = GRID[columns]
    if columns == 1:
        # On a line, loose groups would seldom leave every place distinct.
        return random.permutation(np.arange(1.0, side))[: n + k, np.newaxis]
    centres = kmeans(random.uniform(0, side, (10 * k, 2)), k, seed=random.randint(1000)).centroids
    while True:
        points = centres[np.arange(n) % k] + random.uniform(-2, 2, (n, 2))
        places = np.vstack([points, random.uniform(1, side - 1, (k, 2))]).round().clip(1, side - 1)
        if len(np.unique(places, axis=0)) == n + k:
            return places


def _awkward_means(trace: Trace) -> int:
    """How many coordinates of centroids are neither whole numbers nor halves."""
    return sum(int(np.count_nonzero(step.centroids % 0.5)) for step in steps_of(trace, "update"))


def _layout(trace: Trace) -> frozenset[tuple[float, ...]]:
    """The points, wherever on the grid they were slid: sliding them changes no distance."""
    return frozenset(map(tuple, (trace.points - trace.points.min(axis=0)).tolist()))
