"""The quick merges, held against the plain loop, which test_algorithms.py holds against a naive one."""

import numpy as np
import pytest

from explainer.core import hierarchical as plain
from explainer.core.dendrogram import Dendrogram
from explainer.core.distances import distances
from explainer.core.fast.pairwise import exact_pairwise, pairwise
from tests.core.test_algorithms import LINKAGES
from tests.core.textbook import SHAPES


def both_ways(monkeypatch, points, name, metric):
    for most in len(points), 0:
        monkeypatch.setattr(plain, "PLAIN_POINTS", most)
        yield plain.hierarchical(points, 1, name, metric)


def awkward_sets():
    for seed in range(45):
        random = np.random.RandomState(seed)
        # From nothing but ties to hardly any.
        n, d, values = random.choice([1, 2, 5, 9, 20, 50]), random.choice([1, 2, 5]), random.choice([2, 4, 12, 300])
        yield random.randint(values, size=(n, d)) / random.choice([1, 10])
    random = np.random.RandomState(0)
    yield random.permutation(np.indices((13, 13)).reshape(2, -1).T)
    yield random.randint(3, size=(200, 6))
    yield np.arange(130.0) ** 1.1
    yield np.eye(70)
    yield np.vstack([np.eye(150) * (1 + random.rand(150) / 10), np.zeros(150)])


@pytest.mark.parametrize(("name", "metric"), LINKAGES)
def test_quick_merges_settle_ties_as_the_plain_loop_does(monkeypatch, name, metric):
    for points in awkward_sets():
        slow, quick = both_ways(monkeypatch, points, name, metric)
        assert np.allclose(quick.merges, slow.merges, rtol=1e-10, atol=0) and quick.ties == slow.ties


@pytest.mark.parametrize(("name", "metric"), LINKAGES)
def test_distances_that_only_nearly_tie_still_give_a_whole_tree(name, metric):
    for seed in range(5):
        random = np.random.RandomState(seed)
        points = random.randint(5, size=(120, 3)) + 1e-11 * random.randn(120, 3)
        merges = plain.hierarchical(points, 2, name, metric).merges
        assert sorted(merges[:, :2].ravel()) == list(range(238)) and merges[-1, 3] == 120


def test_each_step_lists_exactly_the_rows_that_its_merges_relabel():
    trace = plain.hierarchical(SHAPES["blobs"](np.random.RandomState(0), 900, 2), 4, "single")
    tree, before = Dendrogram(trace.merges), -1
    for step, labels in trace.replay():
        assert np.array_equal(labels, tree.labels(step.marks["merged"]))
        assert np.array_equal(step.changed, np.flatnonzero(labels != before))
        before = labels


@pytest.mark.parametrize("shape", SHAPES)
def test_the_table_of_distances_keeps_its_digits(shape):
    points = SHAPES[shape](np.random.RandomState(0), 150, 7)
    table = distances(points, points, "euclidean")
    assert np.array_equal(exact_pairwise(points, "euclidean"), table)
    assert np.allclose(pairwise(points, "euclidean"), table, rtol=2e-12, atol=1e-160)
