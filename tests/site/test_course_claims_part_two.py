"""Experiments behind the sentences of lessons 11 to 20 that no one scenario's [expect] can hold."""

import re
from itertools import product

import kmedoids
import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score as agreement
from sklearn.mixture import GaussianMixture

from explainer import dbscan, gaussian_mixture, hierarchical, k_medoids, kmeans, mini_batch
from explainer.core.gap import gap
from explainer.core.gaussian_mixture import bic
from tests.site.test_course_claims import CONTENT, groups, scenario


def program(lesson, number=-1):
    """One of the lesson's programs, not counting its labs' checks and solutions."""
    [path] = CONTENT.glob(f"lessons/*-{lesson}.md")
    return re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.DOTALL)[number]


def test_the_scikit_learn_program_finds_the_species_with_centres_in_standard_deviations(monkeypatch):
    monkeypatch.chdir(CONTENT / "data")
    names = {}
    exec(program("write-it-yourself"), names)
    birds, model = names["birds"], names["model"]
    assert agreement(birds["species"], birds["cluster"]) > 0.85
    assert np.abs(model[-1].cluster_centers_).max() < 2
    means = birds.groupby("cluster")[names["columns"]].mean().to_numpy()
    assert model[0].inverse_transform(model[-1].cluster_centers_) == pytest.approx(means, abs=0.1)


def test_the_nearest_and_farthest_neighbours_draw_level_as_columns_are_added(capsys):
    exec(program("many-columns"), {"np": np})
    _, nearest, farthest = np.loadtxt(capsys.readouterr().out.splitlines()[1:]).T
    assert nearest[0] < 0.1 * farthest[0]
    assert nearest[-1] > 0.85 * farthest[-1]


def test_starts_get_stuck_among_the_dice_though_the_varieties_are_a_better_ending():
    points, varieties = scenario("wine-and-dice").points, groups("wine-and-dice")
    helped = kmeans(points, 3, init=[points[varieties == each].mean(axis=0) for each in range(3)])
    assert agreement(varieties, helped.labels) > 0.9
    for seed in range(10):
        run = kmeans(points, 3, seed=seed)
        assert run.inertia > helped.inertia
        assert agreement(varieties, run.labels) < 0.2


def test_weakly_informative_features_concentrate_distances_as_noise_does_yet_k_means_finds_the_groups():
    truth, noise = np.arange(300) % 2, np.random.RandomState(0).normal(size=(300, 500))
    points = noise + 0.4 * truth[:, None]
    ours, theirs = (np.linalg.norm(table[1:] - table[0], axis=1) for table in (points, noise))
    assert ours.min() / ours.max() == pytest.approx(theirs.min() / theirs.max(), abs=0.03)
    assert agreement(truth, kmeans(points, 2, restarts=5).labels) > 0.95


def test_the_principal_components_that_are_worked_by_hand_equal_scikit_learns():
    points = np.array([[2, 2], [-2, -2], [1, -1], [-1, 1]])
    scores = PCA().fit_transform(points)
    assert np.abs(scores) == pytest.approx(np.array([[2.83, 0], [2.83, 0], [0, 1.41], [0, 1.41]]), abs=0.005)
    assert scores.var(axis=0) == pytest.approx([4, 1])
    assert np.cov(points.T, bias=True).tolist() == [[2.5, 1.5], [1.5, 2.5]]


def test_the_first_component_mixes_two_long_groups_that_lie_side_by_side():
    truth = np.arange(400) % 2
    points = np.random.RandomState(0).normal(size=(400, 2)) * [5, 0.2] + np.outer(truth, [0, 2])
    first, second = (agreement(truth, kmeans(scores, 2).labels) for scores in PCA().fit_transform(points).T)
    assert first < 0.02
    assert second == 1


def test_the_gap_rises_for_the_points_of_one_arc():
    random = np.random.RandomState(0)
    angles = random.uniform(0, np.pi, 200)
    points = np.column_stack([np.cos(angles), np.sin(angles)]) + random.normal(0, 0.1, (200, 2))
    assert np.diff([gap(points, k).value for k in (1, 2, 3)]).min() > 0.15


def test_the_halves_of_one_group_differ_in_a_correlated_variable_that_k_means_never_saw():
    run = scenario("one-crowd").trace
    age = run.points[:, 1] + np.random.RandomState(0).normal(size=len(run.points))
    assert age[run.labels == 1].mean() - age[run.labels == 0].mean() > 5 * age.std() * np.sqrt(4 / len(age))


def test_noise_with_many_features_has_two_peaks_between_its_centroids_but_a_new_sample_has_one():
    points, fresh = np.random.RandomState(0).normal(size=(2, 200, 500))
    one, other = kmeans(points, 2, restarts=5).centroids

    def peaks(table):
        along = (table @ (other - one))[:, None]
        return min((1, 2), key=lambda k: GaussianMixture(k, random_state=0).fit(along).bic(along))

    assert [peaks(points), peaks(fresh)] == [2, 1]


def test_both_methods_start_the_photo_from_the_same_colours():
    assert np.array_equal(*(scenario(name).trace.steps[0].centroids for name in ("photo", "photo-batches")))


def test_mini_batch_needs_hundreds_of_batches_to_leave_the_poor_start():
    best = scenario("five").trace
    hundred, thousand = (
        mini_batch(best.points, k=5, init="random", seed=13, batch=20, max_iter=batches).inertia / best.inertia
        for batches in (100, 1000)
    )
    assert hundred > 1.1
    assert thousand < 1.01


@pytest.mark.parametrize(("times", "won_back"), [(1, False), (2, False), (5, True)])
def test_strays_win_a_medoid_back_when_several_times_as_far_out(times, won_back):
    run = scenario("outliers").trace
    points, strays = run.points.copy(), run.labels == run.sizes.argmin()
    middle = points[~strays].mean(axis=0)
    points[strays] = middle + times * (points[strays] - middle)
    for seed in range(3):
        assert strays[k_medoids(points, k=3, seed=seed).medoids].any() == won_back


def test_twenty_starts_of_k_medoids_on_egypt_give_five_results_of_which_the_best_and_worst_are_shown():
    def cost(trace):
        return round(trace.steps[-1].measures["cost"], 3)

    costs = {cost(k_medoids(scenario("egypt").points, k=6, init="random", seed=seed)) for seed in range(20)}
    assert len(costs) == 5
    assert [min(costs), max(costs)] == [cost(scenario(name).trace) for name in ("egypt-medoids", "egypt-medoids-stuck")]


def test_the_mixture_program_finds_the_species(monkeypatch):
    monkeypatch.chdir(CONTENT / "data")
    names = {}
    exec(program("mixtures"), names)
    assert agreement(names["birds"]["species"], names["labels"]) > 0.8


def test_the_table_of_mixtures_has_a_rising_likelihood_and_the_bic_of_the_lessons_formula():
    runs = [scenario(f"stretched-mixture{name}").trace for name in ("-one", "-two", "", "-four", "-five")]
    means = [run.steps[-1].measures["log_likelihood"] for run in runs]
    assert means == sorted(means)
    for run, mean in zip(runs, means, strict=True):
        n = len(run.points)
        assert bic(run) == pytest.approx((6 * run.k - 1) * np.log(n) - 2 * n * mean)


def test_the_bic_prefers_several_components_for_one_curved_group():
    ring = scenario("rings").points[groups("rings") == 0]
    one, several = (GaussianMixture(k, random_state=0).fit(ring).bic(ring) for k in (1, 6))
    assert several < one


def mixture_agreements(name, k):
    runs = (gaussian_mixture(scenario(name).points, k=k, seed=seed) for seed in range(20))
    return np.array([agreement(groups(name), run.labels) for run in runs])


def test_most_mixture_starts_get_stuck_on_the_uneven_groups():
    assert 0.5 < np.mean(mixture_agreements("uneven", 3) < 0.8) < 1


def test_no_start_lets_a_mixture_find_the_rings():
    assert mixture_agreements("rings", 2).max() < 0.05
    points, truth = scenario("rings").points, groups("rings")
    rings = [points[truth == each] for each in range(2)]
    helped = GaussianMixture(
        2,
        weights_init=np.bincount(truth) / len(truth),
        means_init=[ring.mean(axis=0) for ring in rings],
        precisions_init=[np.linalg.inv(np.cov(ring.T)) for ring in rings],
    )
    assert agreement(truth, helped.fit_predict(points)) < 0.05


def test_the_kmedoids_package_repeats_its_result_unless_its_start_is_random():
    distances = cdist(*[scenario("egypt").points] * 2)
    fixed, random = (
        {round(kmedoids.pam(distances, 6, random_state=seed, **start).loss) for seed in range(5)}
        for start in ({}, {"init": "random"})
    )
    assert len(fixed) == 1 < len(random)


def test_the_unit_of_one_feature_can_change_the_nearest_point_by_cosine_distance():
    points = np.array([[1, 1], [1, 3], [2, 1]])
    assert [cdist(table[:1], table[1:], "cosine").argmin() for table in (points, points * [1, 10])] == [1, 0]


def test_a_larger_min_points_parts_the_penguins_but_no_setting_matches_k_means():
    points, species = scenario("penguins-dbscan").points, groups("penguins-dbscan")
    labels = dbscan(points, eps=scenario("penguins-dbscan-wide").spec.eps, min_points=15).labels
    assert len({np.bincount(labels[(species == each) & (labels >= 0)]).argmax() for each in range(3)}) == 3
    best = max(
        agreement(species, dbscan(points, eps=eps / 100, min_points=count).labels)
        for eps in range(22, 60, 4)
        for count in range(5, 36, 6)
    )
    assert best < agreement(species, scenario("penguins-standard").trace.labels) - 0.05


def test_the_cluster_at_hurghada_is_noise_at_a_shorter_reach():
    run = scenario("egypt-dbscan").trace
    assert set(dbscan(run.points, eps=30, min_points=4).labels[run.labels == 1]) == {-1}


@pytest.mark.parametrize("linkage", ["complete", "average", "ward"])
def test_every_linkage_but_single_parts_oahu_from_maui_and_misses_the_rings(linkage):
    counties = [0, 0, 1, 1, 2, 2, 2, 3, 3]
    assert agreement(counties, hierarchical(scenario("nine-towns").points, k=4, linkage=linkage).labels) == 1
    assert agreement(groups("rings"), hierarchical(scenario("rings").points, k=2, linkage=linkage).labels) < 0.1


def test_cut_low_single_linkage_has_four_large_clusters_of_penguins_and_many_tiny_ones():
    sizes = np.sort(scenario("penguins-single-low").trace.sizes)
    assert sizes[-4] > 20
    assert sizes[-5] <= 5


@pytest.mark.parametrize(("number", "name"), [(1, "five"), (3, "outliers-medoids")])
def test_the_short_programs_for_mini_batch_and_k_medoids_find_the_lessons_clusters(number, name):
    names = {"points": np.array(scenario(name).points)}
    exec(program("cousins", number), names)
    assert agreement(scenario(name).trace.labels, names["labels"]) > 0.85


@pytest.mark.parametrize(
    ("metric", "point", "others", "worked"),
    [
        ("euclidean", [0, 0], [[7, 0], [6, 2], [5, 5]], [7, 6.32, 7.07]),
        ("cityblock", [0, 0], [[7, 0], [6, 2], [5, 5]], [7, 8, 10]),
        ("chebyshev", [0, 0], [[7, 0], [6, 2], [5, 5]], [7, 6, 5]),
        ("cosine", [3, 4], [[4, 3], [1, 0], [30, 40]], [0.04, 0.4, 0]),
        ("correlation", [2, 6, 10], [[20, 22, 24], [10, 6, 2], [12, 16, 20]], [0, 2, 0]),
        ("hamming", [1, 1, 0, 0, 0], [[1, 0, 1, 0, 0]], [2 / 5]),
        ("jaccard", [1, 1, 0, 0, 0], [[1, 0, 1, 0, 0]], [2 / 3]),
    ],
)
def test_the_distances_that_are_worked_by_hand_equal_scipys(metric, point, others, worked):
    assert cdist([point], others, metric)[0] == pytest.approx(worked, abs=0.005)


@pytest.mark.parametrize(
    "metric", ["euclidean", "cityblock", "chebyshev", "hamming", "jaccard", "cosine", "correlation"]
)
def test_only_cosine_and_correlation_distance_break_the_triangle_inequality(metric):
    rows = np.array(list(product([0, 1], repeat=4)))[1:-1]
    table = cdist(rows, rows, metric)
    is_broken = (table[:, None] > table[:, :, None] + table + 1e-9).any()
    assert is_broken == (metric in ("cosine", "correlation"))


def test_the_mean_is_not_the_best_centre_for_manhattan_distance():
    values = np.array([1, 2, 9])
    assert np.abs(values - 2).sum() < np.abs(values - values.mean()).sum()


@pytest.mark.parametrize("name", ["baskets", "baskets-cosine"])
def test_the_distance_and_not_the_start_decides_the_customers_clusters(name):
    run = scenario(name).trace
    assert all(
        agreement(run.labels, k_medoids(run.points, 2, metric=run.metric, seed=seed).labels) == 1 for seed in range(10)
    )


@pytest.mark.parametrize(
    ("linkage", "heights", "sizes"),
    [
        ("single", [2, 3, 6, 8], [2, 3, 4, 5]),
        ("complete", [2, 6, 11, 16], [2, 2, 3, 5]),
        ("average", [2, 5, 8, 11.5], [2, 3, 2, 5]),
    ],
)
def test_the_three_trees_that_are_worked_from_a_matrix(linkage, heights, sizes):
    run = hierarchical(scenario("five-things").trace.matrix, k=2, linkage=linkage, metric="precomputed")
    assert run.merges[:, 2:].T.tolist() == [heights, sizes]


def test_the_choice_between_tied_pairs_can_change_the_tree():
    orders = ([0, 1, 2, 3.5], [1, 2, 0, 3.5])
    heights = [hierarchical(line, k=1, linkage="complete").merges[1, 2] for line in orders]
    assert heights == [1.5, 2]


def test_the_second_eigenvector_separates_two_triangles_and_has_eigenvalue_zero_once_they_are_apart():
    links = np.kron(np.eye(2), 1 - np.eye(3))
    assert np.linalg.eigvalsh(np.diag(links.sum(axis=1)) - links)[:3] == pytest.approx([0, 0, 3])
    links[2, 3] = links[3, 2] = 1
    values, vectors = np.linalg.eigh(np.diag(links.sum(axis=1)) - links)
    second = vectors[:, 1] * np.sign(vectors[-1, 1])
    assert second.round(2).tolist() == [-0.46, -0.46, -0.26, 0.26, 0.46, 0.46]
    assert values[1] == pytest.approx((np.triu(links) * (second[:, None] - second) ** 2).sum())
