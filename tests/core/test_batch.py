"""Runs made side by side, held against the same runs made one by one."""

import pickle

import numpy as np
import pytest

from explainer.core.checks import count_distinct
from explainer.core.kmeans import kmeans
from explainer.core.kmeans.fast.runs import EndedTrace
from explainer.core.kmeans.runs import runs
from explainer.core.kmeans.starts import STARTS
from tests.core.textbook import SHAPES


def ending(trace):
    arrays = trace.steps[0].centroids, trace.centroids, trace.labels, trace.sizes, trace.inertias
    return [each.tobytes() for each in arrays], trace.inertia, trace.stop, trace.iterations, trace.empty_cluster


def best_one_by_one(points, k, init, seed, restarts, **settings):
    random = np.random.RandomState(seed)
    tries = [kmeans(points, k, STARTS[init](points, k, random).centroids, **settings) for _ in range(restarts)]
    return min(tries, key=lambda trace: trace.inertia)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("init", STARTS)
def test_a_batch_ends_bit_for_bit_as_single_runs_do(shape, init):
    for n, d, k, settings in [(14, 1, 5, {}), (90, 2, 9, {"tol": 0.2}), (200, 9, 3, {"max_iter": 4})]:
        points = SHAPES[shape](np.random.RandomState(n), n, d)
        k = count_distinct(points, k)
        for seed, trace in enumerate(runs(points, k, range(5), init, **settings)):
            assert ending(trace) == ending(kmeans(points, k, init, seed, **settings))
        best = kmeans(points, k, init, 7, restarts=5, **settings)
        assert ending(best) == ending(best_one_by_one(points, k, init, 7, 5, **settings))


@pytest.mark.parametrize(("n", "d", "k"), [(40, 1, 8), (60, 2, 12), (3000, 2, 20), (2000, 40, 20), (300, 1, 256)])
def test_tenths_that_tie_and_clusters_that_empty_stay_in_the_batch(n, d, k):
    points = np.random.RandomState(n).randint(max(12, 2000 * (k > 99)), size=(n, d)) / 10
    for init in "anywhere", "k-means++":
        for seed, trace in enumerate(runs(points, k, range(40 if n < 100 else 4), init, max_iter=12)):
            assert isinstance(trace, EndedTrace)
            assert ending(trace) == ending(kmeans(points, k, init, seed, max_iter=12))


def test_more_seeds_and_restarts_than_one_batch_holds():
    points = SHAPES["blobs"](np.random.RandomState(0), 30, 2)
    for seed, trace in enumerate(runs(points, 6, range(3), restarts=50)):
        assert ending(trace) == ending(best_one_by_one(points, 6, "k-means++", seed, 50))
    assert ending(kmeans(points, 6, restarts=140)) == ending(best_one_by_one(points, 6, "k-means++", 0, 140))


def test_a_run_from_a_batch_has_every_step_even_after_pickling():
    points = SHAPES["blobs"](np.random.RandomState(0), 50, 2)
    trace, alone = pickle.loads(pickle.dumps(list(runs(points, 4, range(6)))[5])), kmeans(points, 4, seed=5)
    assert (trace.to_json(), trace.picks.tolist(), trace.ties) == (alone.to_json(), alone.picks.tolist(), alone.ties)
