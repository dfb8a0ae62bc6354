import math
import statistics

import numpy as np
import pytest
from sklearn.cluster import KMeans

from explainer.core.gap import Gap, affordable_sample, chosen_k, gap, reference_sets
from explainer.scenarios import load_run
from tests.support import REPOSITORY

CENTRES = np.array([[0, 0], [7, 0], [16, 7]])


def best_inertia_on_a_line(values, k):
    """Exactly, by trying every way to cut the sorted values."""
    values = sorted(values)
    if k == 1:
        return statistics.pvariance(values) * len(values)
    cuts = range(1, len(values) - k + 2)
    return min(best_inertia_on_a_line(values[:at], 1) + best_inertia_on_a_line(values[at:], k - 1) for at in cuts)


@pytest.mark.parametrize("k", [1, 2])
def test_the_gap_and_its_error_equal_the_papers_formulas(k):
    values, random = [0.0, 1, 1.5, 2, 9, 10, 10.5, 12], np.random.RandomState(0)
    logs = [math.log(best_inertia_on_a_line(random.uniform(0, 12, 8).tolist(), k)) for _ in range(20)]
    found = gap(np.array(values)[:, None], k)
    assert found.value == pytest.approx(statistics.mean(logs) - math.log(best_inertia_on_a_line(values, k)), abs=0.01)
    assert found.error == pytest.approx(statistics.pstdev(logs) * math.sqrt(1.05), rel=0.03)


def test_in_the_plane_it_agrees_with_scikit_learn_on_the_same_noise():
    points = CENTRES.repeat(20, axis=0) + np.random.RandomState(1).normal(size=(60, 2))
    own, *noise = (
        math.log(KMeans(3, n_init=5, random_state=0).fit(each).inertia_) for each in [points, *reference_sets(points)]
    )
    assert gap(points, 3).value == pytest.approx(np.mean(noise) - own, abs=0.02)


@pytest.mark.parametrize(
    ("name", "values", "errors", "k"),
    [
        ("penguins-standard", [0.782, 1.043, 1.170, 1.118], [0.041, 0.037, 0.034, 0.033], 3),
        ("one-crowd", [0.856, 0.763, 0.692, 0.514], [0.037, 0.043, 0.037, 0.034], 1),
    ],
)
def test_it_agrees_with_clusgap_in_r(name, values, errors, k):
    """The numbers are from R's cluster 2.1.8.3, with d.power = 2, B = 100 and nstart = 5."""
    content = REPOSITORY / "content"
    points = load_run(content / f"scenarios/{name}.toml", content, check_expect=False).points
    gaps = [gap(points, each) for each in range(1, 5)]
    assert [each.value for each in gaps] == pytest.approx(values, abs=0.03)
    assert [each.error for each in gaps] == pytest.approx(errors, abs=0.015)
    assert chosen_k(gaps) == k


def test_turning_the_data_changes_no_gap():
    points = CENTRES.repeat(20, axis=0) + np.random.RandomState(1).normal(size=(60, 2))
    assert gap(points @ [[0.6, 0.8], [-0.8, 0.6]], 2).value == pytest.approx(gap(points, 2).value)


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_three_blobs_and_one_cluster_in_noise_however_that_is_turned(seed):
    random = np.random.RandomState(seed)
    blobs = CENTRES.repeat(30, axis=0) + random.normal(size=(90, 2))
    slanted = random.uniform(size=(150, 2)) * [10, 1] @ [[1, 1], [-1, 1]]
    assert chosen_k(gap(blobs, k) for k in range(1, 9)) == 3
    assert abs(gap(random.uniform(size=(300, 2)) * [10, 1], 2).value) < 0.15
    assert abs(gap(slanted, 4).value) < 0.25


def test_the_rule_takes_the_first_k_that_the_next_does_not_clearly_beat():
    assert chosen_k([Gap(1, 0, 0.25), Gap(2, 1, 0), Gap(3, 1.25, 0.25), Gap(4, 9, 0)]) == 2
    assert chosen_k([Gap(1, 0, 9), Gap(2, 1, 0.25)]) is None


def test_a_constant_column_changes_nothing_and_a_large_table_is_sampled():
    line = np.array([[0.0], [1], [2], [9], [10]])
    assert gap(np.hstack([line, np.ones((5, 1))]), 1).value == pytest.approx(gap(line, 1).value, abs=0.3)
    assert affordable_sample(line) is line
    assert [len(affordable_sample(np.zeros((3000, columns)))) for columns in (2, 50, 200)] == [2000, 1000, 500]
