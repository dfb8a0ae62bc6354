"""Every metric, and a matrix in place of points, against SciPy, scikit-learn and kmedoids."""

import kmedoids
import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn import metrics
from sklearn.cluster import DBSCAN
from sklearn.mixture import GaussianMixture

from explainer import dbscan, gaussian_mixture, hierarchical, k_medoids
from explainer.core.dbscan import least_eps
from explainer.core.distances import distances, reach
from explainer.core.gaussian_mixture import Mixture, bic
from explainer.core.hierarchical import LINKAGES, agglomerate
from explainer.core.matrix import classical_mds
from explainer.core.measures import normalised_mutual_information, purity, silhouettes

METRICS = ["euclidean", "manhattan", "cosine", "correlation", "chebyshev", "hamming", "jaccard"]
METHODS = ["single", "complete", "average"]


def sample(seed, metric):
    """Points on both sides of the size at which the quick merges take over, and SciPy's distances between them."""
    random = np.random.RandomState(seed)
    n, d = [6, 25, 40, 120][seed % 4], random.randint(3, 12)
    points = random.uniform(-3, 3, (3, d))[random.randint(3, size=n)] + random.randn(n, d)
    points = (points / 2).round() if metric in ("hamming", "jaccard") else points
    return points, squareform(pdist(points, "cityblock" if metric == "manhattan" else metric))


@pytest.mark.parametrize("metric", METRICS)
def test_a_metric_equals_scipys(metric):
    for seed in range(8):
        points, expected = sample(seed, metric)
        table = distances(points, points, metric)
        np.testing.assert_allclose(table, expected, atol=1e-13)
        assert np.array_equal(table, table.T) and not table.diagonal().any()


@pytest.mark.parametrize("metric", ["cosine", "correlation"])
def test_a_wide_table_of_angles_is_symmetric_and_agrees_with_its_parts(metric):
    points = np.random.RandomState(0).randn(301, 157)
    table = distances(points, points, metric)
    assert np.array_equal(table, table.T) and not table.diagonal().any()
    np.testing.assert_allclose(table, squareform(pdist(points, metric)), rtol=1e-12)
    np.testing.assert_allclose(distances(points[40:47], points, metric), table[40:47], rtol=1e-12)


def test_a_small_angle_keeps_its_digits_and_a_right_angle_is_exactly_1():
    angles = np.logspace(-9, 0, 40)
    found = distances(np.array([[1.0, 0]]), np.column_stack([np.cos(angles), np.sin(angles)]), "cosine")
    np.testing.assert_allclose(found[0], 2 * np.sin(angles / 2) ** 2, rtol=1e-12)
    assert distances(np.array([[3.0, 7, 0, 0]]), np.array([[0, 0, 1.0, 9], [0, 0, 5, 2]]), "cosine").tolist() == [
        [1, 1]
    ]


@pytest.mark.parametrize("columns", [255, 256, 1_000])
def test_rows_that_differ_in_every_one_of_many_columns_have_a_hamming_distance_of_1(columns):
    assert distances(np.zeros((1, columns)), np.ones((1, columns)), "hamming").tolist() == [[1]]


def test_rows_with_one_direction_are_at_a_distance_of_0_at_any_size():
    rows = np.outer([1, 3, 0.1, 1e-200, 1e140], [0.3, 0.7, 1.1])
    assert not distances(rows, rows, "cosine").any() and not distances(rows, rows, "correlation").any()
    assert distances(np.zeros((2, 3)), np.zeros((1, 3)), "jaccard").tolist() == [[0], [0]]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("metric", METRICS)
def test_a_hierarchy_equals_scipys_and_its_matrixs(metric, method):
    for seed in range(8):
        points, matrix = sample(seed, metric)
        trace, of_matrix = hierarchical(points, 3, method, metric), hierarchical(matrix, 3, method, "precomputed")
        np.testing.assert_allclose(of_matrix.merges, trace.merges, rtol=1e-9)
        assert np.array_equal(of_matrix.labels, trace.labels)
        assert not trace.ties or metric in ("hamming", "jaccard", "chebyshev")
        # SciPy settles ties in its own way, which can change every height but those of single linkage.
        expected = linkage(squareform(matrix), method)
        if not trace.ties:
            np.testing.assert_allclose(trace.merges, expected, rtol=1e-7)
        heights = expected[:, 2] if method == "single" else agglomerate(matrix.copy(), LINKAGES[method])[1]
        np.testing.assert_allclose(trace.merges[:, 2], heights, rtol=1e-7)


@pytest.mark.parametrize("metric", METRICS)
def test_k_medoids_equals_pam_and_its_matrixs(metric):
    for seed in range(8):
        points, matrix = sample(seed, metric)
        trace = k_medoids(points, 3, ["k-means++", "random", "farthest"][seed % 3], seed, metric)
        of_matrix = k_medoids(matrix, 3, trace.picks, metric="precomputed")
        assert np.array_equal(of_matrix.labels, trace.labels) and np.array_equal(of_matrix.medoids, trace.medoids)
        assert of_matrix.distances == pytest.approx(trace.distances) == matrix[trace.medoids].min(axis=0)
        # With ties, kmedoids may take another path, but it must find no swap that improves on our ending.
        oracle = kmedoids.pam(matrix, (trace.medoids if trace.ties else trace.picks).copy())
        assert oracle.loss == pytest.approx(trace.distances.sum())


def test_the_starts_on_a_matrix_use_its_entries():
    for seed in range(8):
        points, matrix = sample(seed, "euclidean")
        for init in "k-means++", "farthest", "random":
            assert np.array_equal(
                k_medoids(matrix, 3, init, seed, "precomputed").picks, k_medoids(points, 3, init, seed).picks
            )


@pytest.mark.parametrize("metric", METRICS)
def test_dbscan_and_its_measures_equal_scikit_learns(metric):
    for seed in range(8):
        points, matrix = sample(seed, metric)
        third = np.sort(matrix, axis=1)[:, 2]
        eps = float(np.sort(third)[len(third) // 2]) or 0.1
        expected = DBSCAN(reach(eps), min_samples=3, metric="precomputed").fit_predict(matrix)
        groups = np.arange(len(points)) % 3
        for trace in dbscan(points, eps, 3, metric), dbscan(matrix, eps, 3, "precomputed"):
            assert trace.labels.tolist() == expected.tolist()
            assert least_eps(trace, np.arange(len(points))) == pytest.approx(third)
            ours = silhouettes(trace.points, groups, between=trace.between).values
            assert ours == pytest.approx(metrics.silhouette_samples(matrix, groups, metric="precomputed"))


def test_a_medoid_keeps_itself_when_another_is_at_a_distance_of_0():
    assert k_medoids([[0, 0, 1], [0, 0, 2], [1, 2, 0]], 3, [0, 1, 2], metric="precomputed").sizes.tolist() == [1, 1, 1]


def test_the_map_of_flat_points_keeps_their_distances():
    for d in 1, 2:
        matrix = squareform(pdist(np.random.RandomState(d).randn(30, d)))
        np.testing.assert_allclose(cdist(*[classical_mds(matrix)] * 2), matrix, atol=1e-7)
    assert classical_mds(np.zeros((1, 1))).tolist() == [[0, 0]]


def test_a_frame_of_correlations_is_accepted_with_its_rounding_and_names():
    frame = pd.DataFrame(np.random.RandomState(0).randn(50, 6), columns=list("abcdef"))
    matrix = pd.DataFrame(1 - np.corrcoef(frame.T), columns=frame.columns)
    trace = hierarchical(matrix, 2, "average", "precomputed")
    assert (trace.names, trace.columns) == (list("abcdef"), ["MDS1", "MDS2"])
    np.testing.assert_allclose(trace.merges, linkage(frame.T, "average", "correlation"))


@pytest.mark.parametrize(
    ("rows", "metric", "message"),
    [
        ([[1, 2], [0, 0]], "cosine", "row 1 .* is 0 in every column"),
        ([[1, 2], [0.1, 0.1]], "correlation", "row 1 .* same value in every column"),
        ([[0, 1], [2, 0]], "precomputed", "from row 1 to row 0 is 2, but the other way it is 1"),
        ([[0, -1], [-1, 0]], "precomputed", "cannot be negative"),
        ([[1, 0.5], [0.5, 1]], "precomputed", "similarities"),
        ([1, 2, 3], "precomputed", "squareform"),
        (np.broadcast_to(0, (1001, 1001)), "precomputed", "at most 1,000 rows"),
        (np.ones((5001, 2)), "chebyshev", "at most 5,000 rows"),
    ],
)
def test_bad_rows_are_refused_with_their_cause(rows, metric, message):
    with pytest.raises(ValueError, match=message):
        dbscan(rows, 1, metric=metric)


def test_purity_and_mutual_information_equal_scikit_learns():
    for seed in range(60):
        random = np.random.RandomState(seed)
        labels, groups = (random.randint(-1, random.randint(5), 1 + seed) for _ in range(2))
        assert purity(labels, groups) == metrics.cluster.contingency_matrix(labels, groups).max(axis=1).sum() / len(
            labels
        )
        expected = metrics.normalized_mutual_info_score(groups, labels)
        assert normalised_mutual_information(labels, groups) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("covariance", ["full", "diag", "spherical"])
def test_bic_equals_scikit_learns(covariance):
    points = sample(3, "euclidean")[0]
    trace = gaussian_mixture(points, 3, tol=0, covariance=covariance)
    weights, means, covariances = Mixture.at(trace.steps[-1])
    precisions = np.linalg.inv(covariances) if covariance == "full" else 1 / covariances
    start = {"weights_init": weights, "means_init": means, "precisions_init": precisions}
    assert bic(trace) == pytest.approx(GaussianMixture(3, covariance_type=covariance, **start).fit(points).bic(points))
