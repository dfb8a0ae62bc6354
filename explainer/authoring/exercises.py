"""Runs that are small and clear enough to work by hand."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from explainer import limits
from explainer.core import Floats, Trace, kmeans
from explainer.core.clusters import PlainClusters
from explainer.core.distances import nearest, squared_distances
from explainer.core.lloyd import lloyd
from explainer.scenarios import Run

# How many points an exercise has, for each k that fits on a page.
POINTS_FOR_K = {2: 7, 3: 8, 4: 9}
ROUNDS = (2, 3)
GRID = 10

_USUAL_K = 3
_MOST_OWN_POINTS = 12
_WIDEST_OWN_SPAN = 20
_LARGEST_OWN_VALUE = 99
_OWN_STARTS_TRIED = 300
_NUDGES_TRIED = 150
# The least gap between a point's two smallest squared distances that nobody could take for a tie.
_CLEAR_GAP = 0.5


def exercises(run: Run, variants: int) -> list[Trace]:
    """Different exercises, led by the scenario's own points if they suit. Asking for more keeps the earlier ones."""
    random = np.random.RandomState([run.spec.seed, run.trace.k, int(run.dataset.fingerprint[:8], 16)])
    k = run.trace.k if run.trace.k in POINTS_FOR_K else _USUAL_K
    own = list(islice(_own_exercises(run, random), 1))
    found = {_layout(trace): trace for trace in own}
    while len(found) < variants:
        trace = _made_up_exercise(k, random)
        found.setdefault(_layout(trace), trace)
    return list(found.values())


def _own_exercises(run: Run, random: np.random.RandomState) -> Iterator[Trace]:
    """The scenario's points, from its own start if that suits, and then from other starts on the grid."""
    points, k = run.points, run.trace.k
    if k not in POINTS_FOR_K or len(points) > _MOST_OWN_POINTS or points.shape[1] != 2 or not _fits_grid(points):
        return
    others = random.randint(points.min(axis=0), points.max(axis=0) + 1, (_OWN_STARTS_TRIED, k, 2)).astype(float)
    for start in (run.trace.steps[0].centroids, *others):
        if _fits_grid(np.vstack([points, start])) and not _flaws(trace := kmeans(points, k, init=start)):
            yield trace


def _made_up_exercise(k: int, random: np.random.RandomState) -> Trace:
    """Scatter points and starts on the grid, then nudge them until the run is flawless and its sums are easy."""
    n = POINTS_FOR_K[k]
    for attempt in count():
        if attempt % _NUDGES_TRIED == 0:
            places, fewest = _scatter(n, k, random), np.inf
        nudged = places.copy()
        nudged[random.randint(n + k)] += random.randint(-2, 3, 2)
        if nudged.min() < 1 or nudged.max() >= GRID or len(set((nudged @ [GRID, 1]).tolist())) < n + k:
            continue
        trace = _unchecked_run(nudged[:n][np.lexsort(nudged[:n].T[::-1])], nudged[n:])
        faults = _awkward_means(trace) + int((np.bincount(trace.labels, minlength=k) < 2).sum())
        # Most nudges are already out of the running, and flaws are slow to count.
        if faults + 3 * _rounds_out(trace) > fewest:
            continue
        if not (faults := faults + 3 * _flaws(trace)):
            break
        if faults <= fewest:
            places, fewest = nudged, faults
    return trace


def _unchecked_run(points: Floats, start: Floats) -> Trace:
    """On so few points, `kmeans` takes longer to check its input than to cluster it."""
    return Trace(points, *lloyd(PlainClusters(points), start.copy(), limits.MAX_ITER, 0), "given", None)


def _scatter(n: int, k: int, random: np.random.RandomState) -> Floats:
    """n points in k loose groups, followed by k starts."""
    centres = kmeans(random.uniform(0, GRID, (10 * k, 2)), k, seed=random.randint(1000)).centroids
    while True:
        points = centres[np.arange(n) % k] + random.uniform(-2, 2, (n, 2))
        places = np.vstack([points, random.uniform(1, GRID - 1, (k, 2))]).round().clip(1, GRID - 1)
        if len(np.unique(places, axis=0)) == n + k:
            return places


def _flaws(trace: Trace) -> int:
    """How far a run is from one that a learner can finish, with no doubt about any label."""
    flaws = _rounds_out(trace) + trace.empty_cluster
    for step in trace.steps[1::2]:
        squared = np.sort(squared_distances(trace.points, step.centroids), axis=1)
        flaws += int((squared[:, 1] - squared[:, 0] < _CLEAR_GAP).sum())
        # Someone who rounds the means to one decimal has to reach the same clusters.
        flaws += int((nearest(trace.points, step.centroids.round(1)) != step.labels).sum())
    return flaws


def _rounds_out(trace: Trace) -> int:
    return min(abs(trace.iterations - rounds) for rounds in ROUNDS)


def _awkward_means(trace: Trace) -> int:
    """How many coordinates of centroids are neither whole numbers nor halves."""
    return sum(int(np.count_nonzero(step.centroids % 0.5)) for step in trace.steps[2::2])


def _fits_grid(places: Floats) -> bool:
    small = np.abs(places).max() <= _LARGEST_OWN_VALUE and np.ptp(places, axis=0).max() <= _WIDEST_OWN_SPAN
    return bool(small and (places == places.round()).all())


def _layout(trace: Trace) -> frozenset[tuple[float, ...]]:
    """The points, wherever on the grid they were slid: sliding them changes no distance."""
    return frozenset(map(tuple, (trace.points - trace.points.min(axis=0)).tolist()))
