"""Each algorithm against its oracle on data without ties, and against a naive loop on awkward data."""

import itertools
import os
import pickle
import subprocess
import sys

import kmedoids
import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.cluster import DBSCAN, MiniBatchKMeans
from sklearn.mixture import GaussianMixture

from explainer import dbscan, gaussian_mixture, hierarchical, k_medoids, mini_batch
from explainer.core.checks import count_distinct
from explainer.core.distances import distances, reach
from explainer.core.fast.neighbours import k_distances
from explainer.core.gaussian_mixture import Mixture, maximise, reg_covar_of, shares_of
from explainer.core.gaussians import full_covariances
from explainer.core.measures import adjusted_rand_index
from tests.core.textbook import SHAPES

SCIPY = {"euclidean": "euclidean", "manhattan": "cityblock"}
LINKAGES = [(name, metric) for name in ("single", "complete", "average") for metric in SCIPY] + [("ward", "euclidean")]


def untied(seed, most=150):
    random = np.random.RandomState(seed)
    n, d, k = random.randint(30, most), random.choice([1, 2, 3, 12]), random.randint(1, 6)
    return random.uniform(-5, 5, (k, d))[random.randint(k, size=n)] + random.randn(n, d), k


def tied(seed):
    """A few whole-number points in one or two columns, with duplicates."""
    random = np.random.RandomState(seed)
    points = random.randint(5, size=(random.randint(1, 14), 1 + seed % 2)).astype(float)
    return points, count_distinct(points, random.randint(1, 5))


def first_least(options):
    """The first of the (amount, choice) pairs whose amount is least but for rounding, and whether there were more."""
    least = min(amount for amount, _ in options)
    equal = [option for option in options if option[0] <= least + 1e-9]
    return *equal[0], len(equal) > 1


@pytest.mark.parametrize("seed", range(12))
def test_mini_batch_equals_partial_fit_on_the_same_batches(seed):
    points, k = untied(seed)
    trace = mini_batch(points, k, seed=seed, max_iter=15, batch=[8, 25, 1000][seed % 3])
    oracle = MiniBatchKMeans(k, init=trace.steps[0].centroids, n_init=1, reassignment_ratio=0)
    nudges = [step for step in trace.steps if "batch" in step.marks]
    assert len(nudges) == trace.iterations == 15
    for step in nudges:
        assert step.centroids == pytest.approx(oracle.partial_fit(points[step.marks["batch"]]).cluster_centers_)
        assert step.inertia == pytest.approx(-oracle.score(points))
    assert np.array_equal(trace.labels, oracle.predict(points))
    assert np.array_equal(trace.labels, trace.predict(points))


def test_a_batch_of_one_is_online_kmeans():
    for points, k in map(tied, range(40)):
        trace = mini_batch(points, k, "anywhere", batch=1, max_iter=20)
        given = [[] for _ in range(k)]
        for before, step in itertools.pairwise(trace.steps):
            if step.phase == "nudge":
                (row,) = step.marks["batch"]
                nearest = min(range(k), key=lambda j: sum((points[row] - before.centroids[j]) ** 2))
                given[nearest].append(points[row])
                expected = [np.mean(each, axis=0) if each else before.centroids[j] for j, each in enumerate(given)]
                assert step.labels[row] == nearest and step.centroids == pytest.approx(np.array(expected))


@pytest.mark.parametrize("seed", range(16))
def test_k_medoids_equals_pam_from_the_same_medoids(seed):
    # In one column, or with Manhattan distances, the two middle points of an even cluster tie.
    points, k = untied(seed)
    points = np.column_stack([points, np.random.RandomState(seed).randn(len(points), 4)])
    metric = list(SCIPY)[seed % 2]
    trace = k_medoids(points, k, "random", seed, metric)
    oracle = kmedoids.pam(cdist(points, points, SCIPY[metric]), trace.picks.copy(), max_iter=1000)
    assert trace.steps[-1].measures["cost"] == pytest.approx(oracle.loss) == trace.distances.sum()
    assert trace.medoids.tolist() == oracle.medoids.tolist() and trace.iterations == oracle.n_swap
    assert trace.labels.tolist() == oracle.labels.tolist() == trace.predict(points).tolist()


@pytest.mark.parametrize("metric", SCIPY)
def test_k_medoids_settles_ties_as_a_naive_loop_does(metric):
    for points, k in map(tied, range(80)):
        trace, between = k_medoids(points, k, "random", metric=metric), cdist(points, points, SCIPY[metric])
        history = [trace.picks.tolist()]
        while True:
            now = history[-1]
            swaps = [
                [row if each == out else each for each in now] for row in range(len(points)) for out in sorted(now)
            ]
            cost, best, _ = first_least([(between[swap].min(axis=0).sum(), swap) for swap in swaps])
            if cost > between[now].min(axis=0).sum() - 1e-9:
                break
            history.append(best)
        assert [step.marks["medoids"].tolist() for step in trace.steps[1:-1]] == history
        assert trace.labels.tolist() == between[now].argmin(axis=0).tolist()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("covariance", ["full", "diag", "spherical"])
@pytest.mark.parametrize("seed", range(8))
def test_a_mixture_equals_scikit_learns_from_the_same_start(seed, covariance):
    points, k = untied(seed)
    trace = gaussian_mixture(points, k, seed=seed, max_iter=12, tol=0, covariance=covariance)
    whole = np.atleast_2d(np.cov(points.T, bias=True)) + 1e-6 * np.eye(points.shape[1])
    precision = {"full": np.linalg.inv(whole), "diag": 1 / whole.diagonal(), "spherical": 1 / whole.diagonal().mean()}
    start = {"means_init": trace.steps[0].centroids, "precisions_init": [precision[covariance]] * k}
    oracle = GaussianMixture(k, covariance_type=covariance, tol=0, max_iter=12, weights_init=[1 / k] * k, **start)
    oracle.fit(points)
    marks = trace.steps[-1].marks
    assert (trace.iterations, trace.stop) == (12, "max_iter")
    assert trace.centroids == pytest.approx(oracle.means_) and marks["weights"] == pytest.approx(oracle.weights_)
    assert marks["covariances"] == pytest.approx(oracle.covariances_, abs=1e-8)
    assert trace.log_likelihood == pytest.approx(oracle.score(points))
    assert trace.labels.tolist() == oracle.predict(points).tolist() == trace.predict(points).tolist()


@pytest.mark.parametrize("covariance", ["full", "diag", "spherical"])
def test_components_that_collapse_follow_a_naive_loop(covariance):
    collapsed = 0
    for points, k in map(tied, range(12)):
        trace, d = gaussian_mixture(points, k, max_iter=25, covariance=covariance), points.shape[1]
        for step, after in itertools.pairwise(trace.steps):
            if after.phase != "maximise":
                continue
            parts = zip(
                step.marks["weights"], step.centroids, full_covariances(step.marks["covariances"], d), strict=True
            )
            densities = np.array([np.atleast_1d(w * multivariate_normal(m, c).pdf(points)) for w, m, c in parts])
            shares = densities / densities.sum(axis=0)
            assert step.measures["log_likelihood"] == pytest.approx(np.log(densities.sum(axis=0)).mean())
            assert after.centroids == pytest.approx(shares @ points / shares.sum(axis=1)[:, None], abs=1e-9)
            assert after.measures["log_likelihood"] > step.measures["log_likelihood"] - 1e-6
        collapsed += full_covariances(trace.steps[-1].marks["covariances"], d)[:, 0, 0].min() < 2e-6
    assert collapsed >= 3


@pytest.mark.parametrize("covariance", ["full", "diag", "spherical"])
@pytest.mark.parametrize("shape", ["blobs", "ties", "far away", "far apart", "long tails", "small"])
def test_each_round_of_a_mixture_is_the_plain_two_steps(shape, covariance):
    points = SHAPES[shape](np.random.RandomState(0), 9000, 4)
    trace = gaussian_mixture(points, 5, max_iter=4, tol=0, covariance=covariance)
    steps = trace.steps[::2]
    mixtures = [Mixture(step.marks["weights"], step.centroids, step.marks["covariances"]) for step in steps]
    for before, after in itertools.pairwise(mixtures):
        plain = maximise(points.T, shares_of(points, before).T, before, covariance, reg_covar_of(trace))
        for ours, expected in zip(after, plain, strict=True):
            assert np.abs(ours - expected).max() <= 1e-6 * np.abs(expected).max()


@pytest.mark.parametrize("covariance", ["full", "diag", "spherical"])
@pytest.mark.parametrize("unit", [1e-4, 1e-40])
def test_a_mixture_finds_groups_of_small_numbers(covariance, unit):
    groups = np.arange(100) % 2
    points = unit * (1 + 8 * groups + np.random.RandomState(0).randn(100) / 2)[:, None]
    trace = gaussian_mixture(points, 2, covariance=covariance)
    assert adjusted_rand_index(trace.labels, groups) == 1
    assert trace.steps[-1].marks["covariances"].ravel() ** 0.5 / unit == pytest.approx([0.5, 0.5], abs=0.1)


def test_only_a_narrow_column_that_varies_lowers_reg_covar():
    wide, narrow, constant = [0, 1, 2, 30], [0, 0.001, 0.002, 0.004], [0.3, 0.1 + 0.2, 0.3, 0.3]
    assert "reg_covar" not in gaussian_mixture(np.transpose([wide, constant]), 2).settings
    assert reg_covar_of(gaussian_mixture(np.transpose([wide, narrow]), 2)) == 1e-11
    assert reg_covar_of(gaussian_mixture(np.transpose([wide, narrow]), 2, covariance="spherical")) == 1e-6


def test_a_point_midway_between_equal_components_goes_to_the_first():
    for start in [0.1, 0.7], [0.7, 0.1]:
        assert gaussian_mixture([0.1, 0.4, 0.7, 3.3], 2, start).steps[1].labels[1] == 0


def test_a_component_that_no_point_wants_stays_where_it_is():
    trace = gaussian_mixture([0, 1, 2, 3], 2, init=[1, 1e4])
    assert trace.centroids.ravel().tolist() == pytest.approx([1.5, 1e4]) and trace.sizes.tolist() == [4, 0]


def test_a_mixture_stops_at_the_first_round_that_gains_less_than_tol():
    trace = gaussian_mixture(untied(3)[0], 3, tol=0.01)
    gains = np.diff([step.measures["log_likelihood"] for step in trace.steps if step.phase == "expect"])
    assert trace.stop == "tolerance" and gains[-1] < 0.01 <= gains[:-1].min()


@pytest.mark.parametrize("metric", SCIPY)
@pytest.mark.parametrize("seed", range(14))
def test_dbscan_equals_scikit_learns_label_for_label(seed, metric):
    points = untied(seed, 900)[0].round([8, 1, 0][seed % 3])
    between, min_points = cdist(points, points, SCIPY[metric]), 1 + seed % 7
    # A distance that occurs, so that some pairs lie at exactly eps.
    eps = float(np.sort(between, axis=1)[seed, min_points + 2]) or 1.0
    trace, oracle = (
        dbscan(points, eps, min_points, metric),
        DBSCAN(reach(eps), min_samples=min_points, metric="precomputed"),
    )
    assert trace.labels.tolist() == oracle.fit_predict(between).tolist()
    assert trace.steps[-1].marks["core"].tolist() == oracle.core_sample_indices_.tolist()
    assert trace.ties == bool((abs(between - eps) < 1e-12).any()) and len(trace.steps) <= 200
    least_eps = k_distances(points, min_points, metric, np.arange(len(points)))
    assert (least_eps <= reach(eps)).nonzero()[0].tolist() == oracle.core_sample_indices_.tolist()


@pytest.mark.parametrize("metric", SCIPY)
@pytest.mark.parametrize("shape", SHAPES)
def test_no_rough_distance_loses_a_neighbour_at_any_scale(shape, metric):
    for d, min_points in (2, 3), (20, 40):
        points = SHAPES[shape](np.random.RandomState(d), 300, d)
        between = distances(points, points, metric)
        least_eps = np.sort(between, axis=1)[:, min_points - 1]
        assert np.array_equal(k_distances(points, min_points, metric, np.arange(300)), least_eps)
        eps = float(np.sort(least_eps)[150]) or 1.0
        oracle = DBSCAN(0.5, min_samples=min_points, metric="precomputed").fit_predict(1.0 * (between > reach(eps)))
        assert dbscan(points, eps, min_points, metric).labels.tolist() == oracle.tolist()


def test_dbscan_follows_a_naive_loop_on_ties_and_duplicates():
    for seed in range(80):
        points, min_points = tied(seed)[0], 1 + seed % 5
        near = [[j for j, other in enumerate(points) if sum((point - other) ** 2) <= 1] for point in points]
        labels = [-1] * len(points)
        for first in range(len(points)):
            waiting, cluster = [first] * (len(near[first]) >= min_points), max(labels) + 1
            while waiting:
                if labels[row := waiting.pop()] < 0:
                    labels[row] = cluster
                    waiting += near[row] * (len(near[row]) >= min_points)
        assert dbscan(points, 1, min_points).labels.tolist() == labels


@pytest.mark.parametrize("metric", SCIPY)
@pytest.mark.parametrize(("first", "eps"), [(0.1, 0.1), (51.5245, 0.0001), (20_000.01, 0.01)])
def test_points_that_are_eps_apart_by_hand_are_neighbours(first, eps, metric):
    points = (first + eps * np.arange(40)).round(4)
    trace = dbscan(points, eps, 2, metric)
    assert trace.sizes.tolist() == [40] and trace.ties
    assert dbscan(points, eps * 0.999999, 2, metric).k == 0


def test_dbscan_grows_ring_by_ring_and_may_find_only_noise():
    steps = dbscan([0, 1, 2, 3, 9], 1, 3).steps
    assert [step.phase for step in steps] == ["start", "core", "seed", "grow", "grow", "noise"]
    assert [(s.marks["discs"].tolist(), s.changed.tolist()) for s in steps[2:5]] == [
        ([1], [1]),
        ([1], [0, 2]),
        ([2], [3]),
    ]
    nothing = dbscan([0, 5, 10], 1, 2)
    assert (nothing.k, nothing.labels.tolist(), nothing.sizes.tolist(), nothing.ties) == (0, [-1, -1, -1], [], False)


@pytest.mark.parametrize(("name", "metric"), LINKAGES)
@pytest.mark.parametrize("seed", range(5))
def test_hierarchical_equals_scipys_linkage_and_cut(seed, name, metric):
    points, k = untied(seed, 700)
    trace, oracle = hierarchical(points, k, name, metric), linkage(points, name, SCIPY[metric])
    assert np.allclose(trace.merges, oracle, rtol=1e-9, atol=0) and not trace.ties
    assert adjusted_rand_index(trace.labels, fcluster(oracle, k, "maxclust")) == 1
    assert sorted(set(trace.labels.tolist())) == list(range(k))
    merged = [step.marks["merged"] for step in trace.steps[:-1]]
    assert len(trace.steps) <= 200 and merged[-21:] == list(range(len(points) - 21, len(points)))
    middle = trace.steps[len(merged) // 2]
    assert adjusted_rand_index(middle.labels, fcluster(oracle, len(points) - middle.round, "maxclust")) == 1


def naive_distance(one, other, name, metric):
    if name == "ward":
        return np.sqrt(2 * len(one) * len(other) / (len(one) + len(other)) * sum((one.mean(0) - other.mean(0)) ** 2))
    return {"single": np.min, "complete": np.max, "average": np.mean}[name](cdist(one, other, SCIPY[metric]))


@pytest.mark.parametrize(("name", "metric"), LINKAGES)
def test_hierarchical_settles_ties_as_a_naive_loop_does(name, metric):
    for points, k in map(tied, range(30)):
        clusters, merges, any_tie = {row: (row, [row]) for row in range(len(points))}, [], False
        while len(clusters) > 1:
            members = {first: points[rows] for first, (_, rows) in clusters.items()}
            pairs = itertools.combinations(sorted(clusters), 2)
            height, (a, b), tie = first_least(
                [(naive_distance(members[a], members[b], name, metric), (a, b)) for a, b in pairs]
            )
            (one, rows), (other, more) = clusters[a], clusters.pop(b)
            clusters[a], any_tie = (len(points) + len(merges), rows + more), any_tie or tie
            merges.append([min(one, other), max(one, other), height, len(rows + more)])
        trace = hierarchical(points, k, name, metric)
        assert np.allclose(trace.merges, np.reshape(merges, (-1, 4))) and trace.ties == any_tie


def test_a_merge_shows_the_pair_that_it_measured():
    def last_link(name):
        return sorted(hierarchical([0, 1, 5, 8], 2, name).steps[-2].marks["segments"].ravel().tolist())

    assert [last_link(name) for name in ("single", "complete", "average")] == [[1, 5], [0, 8], [0.5, 6.5]]


def test_every_trace_survives_pickling():
    points = untied(0)[0]
    for trace in [
        dbscan(points, 1),
        *(run(points, 3) for run in (mini_batch, k_medoids, gaussian_mixture, hierarchical)),
    ]:
        assert pickle.loads(pickle.dumps(trace)).to_json() == trace.to_json()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hierarchical([0, 1], 2, "ward", "manhattan"), "needs euclidean"),
        (lambda: hierarchical([0, 1], 2, "avarage"), "Did you mean 'average'"),
        (lambda: k_medoids([0, 1, 2], 2, [0, 0.5]), "medoid 2 is not one"),
        (lambda: k_medoids([0, 1, 2], 2, [1, 1]), "same point twice"),
        (lambda: k_medoids([0, 1, 2], 2, "anywhere"), "init cannot be 'anywhere'"),
        (lambda: dbscan([0, 1], 0), "above 0"),
        (lambda: dbscan([0, 1], 1).predict([3]), "no rule for new points"),
        (lambda: mini_batch([0, 1], 2, batch=0), "at least 1"),
        (lambda: gaussian_mixture(np.eye(200), 3), "the limit is 100,000"),
        (lambda: gaussian_mixture(np.arange(9)[:, None] * [1e12, 3e12], 2), "Standardise"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_each_limit_is_refused_under_a_cap_on_memory_and_time():
    program = """
import resource, numpy as np, explainer
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
resource.setrlimit(resource.RLIMIT_DATA, (600_000_000, 600_000_000))
points = np.random.RandomState(0).rand(100_001, 2)
for function, rows, setting in [("hierarchical", 5_001, 2), ("k_medoids", 5_001, 2), ("dbscan", 100_001, 0.001),
                                ("dbscan", 100_000, 0.5), ("gaussian_mixture", 100_000, 256)]:
    try:
        getattr(explainer, function)(points[:rows], setting)
    except ValueError as error:
        print(error)
for given, metric in [(points[:100_000], "cosine"), (np.broadcast_to(0.0, (50_000, 50_000)), "precomputed")]:
    try:
        explainer.dbscan(given, 1, metric=metric)
    except ValueError as error:
        print(error)
"""
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    lines = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=environment).stdout
    limits = ["5,000 rows", "5,000 rows", "100,000 rows", "50,000,000 pairs", "20,000,000", "5,000 rows", "1,000 rows"]
    assert all(limit in line for limit, line in zip(limits, lines.splitlines(), strict=True))
