from itertools import permutations

import numpy as np
import pytest
from sklearn import metrics
from sklearn.decomposition import PCA

from explainer.core.kmeans import kmeans
from explainer.core.matching import match_clusters, match_groups
from explainer.core.measures import adjusted_rand_index, contingency, margins, silhouettes
from explainer.core.projection import principal_components
from tests.core.textbook import SHAPES, squared_table


@pytest.mark.parametrize("shape", ["blobs", "ties", "far away", "very far apart", "outliers", "huge"])
@pytest.mark.parametrize(("n", "d", "k"), [(12, 2, 6), (900, 7, 3)])
def test_silhouettes_equal_scikit_learns(shape, n, d, k):
    points = SHAPES[shape](np.random.RandomState(0), n, d)
    labels = kmeans(points, k).labels * 2
    expected = metrics.silhouette_samples(np.sqrt(squared_table(points, points)), labels, metric="precomputed")
    found = silhouettes(points, labels)
    assert (found.values, found.sampled) == (pytest.approx(expected, abs=1e-9), False)


def test_a_large_run_is_measured_on_a_sample_and_says_so():
    points = SHAPES["blobs"](np.random.RandomState(0), 2000, 2)
    labels = kmeans(points, 4).labels
    found = silhouettes(points, labels, sample=300)
    assert (found.sampled, len(found.rows)) == (True, 300)
    assert found.mean == pytest.approx(metrics.silhouette_score(points[found.rows], labels[found.rows]))
    assert np.array_equal(found.labels, labels[found.rows])


@pytest.mark.parametrize("labels", [[0, 0, 0], [0, 1, 2]])
def test_silhouettes_are_zero_where_they_have_no_meaning(labels):
    assert silhouettes(np.eye(3), np.array(labels)).values.tolist() == [0, 0, 0]


@pytest.mark.parametrize(("n", "k"), [(1, 1), (5, 1), (6, 6), (40, 3), (300_000, 2)])
def test_agreement_with_known_groups_equals_scikit_learns(n, k):
    random = np.random.RandomState(n)
    labels = random.permutation(n) % k
    groups = np.where(random.rand(n) < 0.7, labels, random.randint(k, size=n))
    assert adjusted_rand_index(labels, groups) == pytest.approx(metrics.adjusted_rand_score(labels, groups))
    table = contingency(labels, groups, (k, k + 1))
    assert np.array_equal(table[:, np.unique(groups)], metrics.cluster.contingency_matrix(labels, groups))


def test_a_margin_is_how_much_farther_the_second_nearest_centroid_is():
    points = np.array([[0.0], [2], [9]])
    assert margins(points, np.array([[1.0], [10], [3]])).tolist() == [2, 0, 5]
    assert margins(points, points[:1]).tolist() == [0, 0, 0]


def test_principal_components_equal_scikit_learns():
    points = SHAPES["blobs"](np.random.RandomState(0), 500, 6) + 1e6
    ours, theirs = principal_components(points), PCA(2, svd_solver="full").fit(points)
    assert ours.project(points) == pytest.approx(theirs.transform(points), abs=1e-6)
    assert ours.explained == pytest.approx(theirs.explained_variance_ratio_)


def test_points_with_no_spread_have_components_that_explain_nothing():
    assert principal_components(np.ones((4, 3))).explained.tolist() == [0, 0]


def test_matching_finds_the_cheapest_pairs():
    random = np.random.RandomState(0)
    for _ in range(40):
        reference, centroids = random.randint(5, size=(2, 5, 2)).astype(float)
        costs, partners = squared_table(centroids, reference), match_clusters(reference, centroids)
        assert sorted(partners) == [0, 1, 2, 3, 4]
        assert costs[range(5), partners].sum() == min(costs[range(5), each].sum() for each in permutations(range(5)))


def test_runs_with_different_k_can_be_matched():
    two, three = np.array([[0.0], [10]]), np.array([[9.0], [4], [1]])
    assert (match_clusters(two, three).tolist(), match_clusters(three, two).tolist()) == ([1, 2, 0], [2, 0])


def test_thousands_of_clusters_are_paired_with_their_groups():
    # A table of these clusters against these groups would take 20 GB.
    order = np.random.RandomState(0).permutation(50_000)
    codes = np.repeat(np.arange(50_000), 4)
    labels = order[codes]
    labels[::4], labels[:4] = np.roll(order, 1), -1
    partners = match_groups(labels, codes, 50_000, 50_000)
    assert partners == dict(enumerate(order.tolist()[1:], 1))
