"""Experiments behind the sentences of lessons 1 to 10 that no one scenario's [expect] can hold."""

from functools import cache

import numpy as np
import pytest
from sklearn.cluster import DBSCAN, HDBSCAN, OPTICS, MeanShift, SpectralClustering
from sklearn.metrics import adjusted_rand_score as agreement
from sklearn.metrics import rand_score, silhouette_samples, silhouette_score

from explainer import kmeans
from explainer.scenarios import load_run
from tests.support import REPOSITORY

CONTENT = REPOSITORY / "content"


@cache
def scenario(name):
    return load_run(CONTENT / "scenarios" / f"{name}.toml", CONTENT, check_expect=False)


def starts(name, k, count, init="random"):
    return [kmeans(scenario(name).points, k, init=init, seed=seed) for seed in range(count)]


def groups(name):
    return scenario(name).dataset.groups.codes


@pytest.mark.parametrize(("smaller", "is_found"), [(1000, True), (20, False)])
def test_round_groups_of_one_width_are_missed_when_one_has_far_fewer_points(smaller, is_found):
    truth = np.arange(1000 + smaller) >= 1000
    points = np.random.RandomState(0).normal(size=(len(truth), 2)) + np.outer(truth, [5, 0])
    assert agreement(truth, kmeans(points, 2, restarts=20).labels) == pytest.approx(float(is_found), abs=0.05)


def test_on_hawaii_random_and_plus_plus_starts_come_out_level():
    best = scenario("hawaii").trace.inertia
    random, plus = (
        np.mean([run.inertia < best * 1.0001 for run in starts("hawaii", 4, 1000, init)])
        for init in ("random", "k-means++")
    )
    assert random == pytest.approx(plus, abs=0.03)


def test_one_dragged_centroid_frees_the_stuck_run():
    stuck, best = scenario("bad-start").trace, scenario("blobs").trace
    start = stuck.centroids.copy()
    start[stuck.sizes.argmin()] = best.centroids[best.centroids[:, 1].argmin()]
    assert kmeans(stuck.points, 3, init=start).inertia == pytest.approx(best.inertia)


def test_real_groups_in_many_columns_can_have_a_lower_silhouette_than_flat_noise():
    wine, noise = scenario("wine-all-scaled").trace, scenario("noise").trace
    assert silhouette_score(wine.points, wine.labels) < silhouette_score(noise.points, noise.labels) - 0.1


def test_the_scores_that_are_worked_by_hand_equal_scikit_learns():
    line = np.array([[1], [2], [6], [9], [11]])
    assert silhouette_samples(line, [0, 0, 0, 1, 1])[2] == pytest.approx(-0.11, abs=0.005)
    classes, clusters = [0, 0, 0, 1, 1], [0, 0, 1, 1, 1]
    assert rand_score(classes, clusters) == pytest.approx(0.6)
    assert agreement(classes, clusters) == pytest.approx(0.4 / 2.4)
    assert rand_score([0, 0, 1, 1], [0, 0, 0, 1]) == 0.5


def test_the_farthest_irises_are_not_those_on_a_border_and_no_setosa_is_near_one():
    iris = scenario("iris").trace
    own, second, _ = np.sort(np.linalg.norm(iris.points[:, None] - iris.centroids, axis=2)).T
    farthest, border = np.argsort(-own)[:8], np.argsort(second - own)[:8]
    assert set(groups("iris")[farthest]) == set(groups("iris")[border]) == {1, 2}
    assert not set(farthest) & set(border)
    assert (second - own)[groups("iris") == 0].min() > 2


def test_two_clusters_lump_nearly_all_versicolor_and_virginica_together():
    labels = kmeans(scenario("iris").points, 2, restarts=10).labels
    assert np.bincount(labels[groups("iris") > 0]).max() > 95


def test_among_the_dice_the_varieties_have_a_slightly_lower_inertia_than_any_start_finds():
    found, varieties = scenario("wine-and-dice").trace, groups("wine-and-dice")
    inertia = sum(found.points[varieties == each].var(axis=0).sum() * (varieties == each).sum() for each in range(3))
    assert 0.99 * found.inertia < inertia < found.inertia


def test_the_photo_would_hardly_change_if_its_run_went_on():
    stopped = scenario("photo").trace
    assert np.abs(kmeans(stopped.points, stopped.k, init=stopped.centroids).centroids - stopped.centroids).max() < 5


def test_the_radius_finds_the_rings_alone_but_seldom_as_a_third_column():
    points = scenario("rings").points
    radius = np.linalg.norm(points, axis=1)
    three = np.column_stack([points, radius])

    def share_found(table):
        return np.mean([agreement(groups("rings"), kmeans(table, 2, seed=seed).labels) > 0.9 for seed in range(60)])

    assert share_found(radius) == 1
    assert share_found(three) == 0
    assert 0 < share_found(three / three.std(axis=0)) < 0.2


def test_the_quarters_of_noise_return_in_fresh_samples():
    shown = scenario("noise").trace
    for seed in range(5):
        fresh = np.random.default_rng(seed).uniform(shown.points.min(), shown.points.max(), shown.points.shape)
        assert agreement(shown.predict(fresh), kmeans(fresh, 4, restarts=10).labels) > 0.7


def test_optics_and_hdbscan_find_groups_of_different_density_that_no_one_eps_does():
    truth = np.arange(300) // 100
    centres, spreads = np.array([[0, 0], [1.2, 0], [12, 0]]), np.array([[0.15], [0.15], [2]])
    points = np.random.default_rng(0).normal(centres[truth], spreads[truth])

    def score(method):
        labels = method.fit_predict(points)
        # Noise is no cluster, so each of its points stands alone.
        return agreement(truth, np.where(labels < 0, -1 - np.arange(300), labels))

    assert score(OPTICS(min_samples=20, xi=0.1, min_cluster_size=0.2)) > 0.95
    assert score(HDBSCAN(min_cluster_size=20, copy=True)) > 0.95
    assert max(score(DBSCAN(eps, min_samples=20)) for eps in np.geomspace(0.05, 5, 20)) < 0.8


@pytest.mark.filterwarnings("ignore:Graph is not fully connected")
@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("blobs", MeanShift(bin_seeding=True)),
        ("rings", SpectralClustering(2, affinity="nearest_neighbors", random_state=0)),
    ],
)
def test_the_other_methods_find_what_they_are_advised_for(name, method):
    assert agreement(groups(name), method.fit_predict(scenario(name).points)) > 0.95


def test_the_biggest_move_usually_comes_first_and_the_last_round_shifts_few_points():
    runs = [run for k in (3, 6) for run in starts("blobs", k, 30) if run.iterations > 2]
    moves = [np.linalg.norm(np.diff([step.centroids for step in run.steps[::2]], axis=0), axis=2) for run in runs]
    assert np.mean([move.max(axis=1).argmax() < 2 for move in moves]) > 0.75
    assert np.mean([len(run.steps[-3].changed) <= 5 for run in runs]) > 0.75


def test_a_centroid_that_is_dragged_a_little_usually_slides_back():
    ended = scenario("blobs").trace
    for seed in range(10):
        start = ended.centroids.copy()
        start[seed % 3] += np.random.default_rng(seed).normal(0, 0.7, 2)
        assert kmeans(ended.points, 3, init=start).inertia == pytest.approx(ended.inertia, rel=1e-3)
