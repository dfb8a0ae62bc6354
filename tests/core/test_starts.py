import numpy as np
import pytest

from explainer.core import STARTS
from explainer.core.checks import count_distinct
from explainer.core.kmeans import kmeans
from explainer.core.kmeans.fast.nearest_pick import NearestPick
from explainer.core.kmeans.runs import runs
from tests.core.textbook import SHAPES, squared_table

POINTS = [[i * 7 % 23, i * i % 17] for i in range(30)]


@pytest.mark.parametrize(
    ("init", "seed", "centroids"),
    [
        ("k-means++", 0, [[15.0, 8.0], [4.0, 0.0], [14.0, 13.0]]),
        ("k-means++", 7, [[13.0, 4.0], [3.0, 15.0], [17.0, 13.0]]),
        ("random", 0, [[14.0, 4.0], [12.0, 2.0], [22.0, 16.0]]),
        ("random", 7, [[14.0, 4.0], [4.0, 0.0], [7.0, 1.0]]),
        ("farthest", 0, [[15.0, 8.0], [0.0, 0.0], [1.0, 15.0]]),
        ("farthest", 7, [[13.0, 4.0], [1.0, 15.0], [22.0, 16.0]]),
        ("anywhere", 0, [[12.073897, 11.44303], [13.260794, 8.718131], [9.320406, 10.334306]]),
        ("anywhere", 7, [[1.678782, 12.478701], [9.645003, 11.575443], [21.515769, 8.615934]]),
        ("partition", 0, [[13.1, 7.9], [12.1, 6.7], [7.9, 9.6]]),
        ("partition", 7, [[14.0, 9.9], [11.5, 7.7], [7.6, 6.6]]),
    ],
)
def test_a_seed_that_a_teacher_chose_keeps_its_start(init, seed, centroids):
    assert kmeans(POINTS, 3, init, seed).steps[0].centroids.round(6).tolist() == centroids


@pytest.mark.parametrize("init", ["random", "k-means++", "farthest"])
@pytest.mark.parametrize("unit", [1, 1e-200])
def test_picks_are_rows_with_distinct_coordinates(init, unit):
    points = np.array([0] * 500 + [1, 2]) * unit
    for trace in runs(points, 3, range(5), init):
        assert sorted(points[trace.picks]) == [0, unit, 2 * unit]
        assert np.array_equal(trace.steps[0].centroids, trace.points[trace.picks])


def test_kmeans_plus_plus_draws_in_proportion_to_squared_distance():
    random, points = np.random.RandomState(0), np.array([[0.0], [1], [3]])
    picks = np.array([STARTS["k-means++"](points, 2, random).picks for _ in range(3000)])
    shares = np.bincount(picks @ [3, 1], minlength=9) / 1000
    assert shares == pytest.approx([0, 1 / 10, 9 / 10, 1 / 5, 0, 4 / 5, 9 / 13, 4 / 13, 0], abs=0.06)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("n", "d"), [(50, 9), (40_000, 2), (9000, 12)])
def test_distances_to_the_nearest_pick_are_the_textbooks(shape, n, d):
    points = SHAPES[shape](np.random.RandomState(0), n, d)
    nearest_pick = NearestPick(points)
    for row in range(6):
        nearest_pick.add(row)
    assert np.array_equal(nearest_pick.squared, squared_table(points, points[:6]).min(axis=1))


@pytest.mark.parametrize("shape", SHAPES)
def test_distances_found_by_a_product_keep_ten_digits_and_their_zeros(shape):
    points = SHAPES[shape](np.random.RandomState(0), 12_000, 7)
    nearest_pick = NearestPick(points)
    for row in range(8):
        nearest_pick.add(row)
    np.testing.assert_allclose(nearest_pick.squared, squared_table(points, points[:8]).min(axis=1), rtol=1e-10)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_large_set_draws_the_rows_that_one_running_total_would(shape):
    points = SHAPES[shape](np.random.RandomState(0), 12_000, 6)
    k, random = count_distinct(points, 10), np.random.RandomState(3)
    picks = [random.randint(len(points))]
    while len(picks) < k and (running := squared_table(points, points[picks]).min(axis=1).cumsum())[-1] > 1e-300:
        picks.append(running.searchsorted(random.random_sample() * running[-1], side="right"))
    assert kmeans(points, k, seed=3, max_iter=1).picks.tolist()[: len(picks)] == picks


@pytest.mark.parametrize("init", STARTS)
def test_more_restarts_never_end_higher(init):
    inertias = [kmeans(POINTS, 8, init, 3, restarts=restarts).inertia for restarts in (1, 2, 5, 30)]
    assert inertias == sorted(inertias, reverse=True)
    assert inertias[-1] < inertias[0]
