import json
import re
from decimal import Decimal
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explainer
from explainer.core.distances import distances
from explainer.core.kmeans import kmeans
from explainer.lessons.blocks.challenge import merge, swap
from explainer.lessons.blocks.challenge.kinds import KINDS
from explainer.lessons.blocks.challenge.plotted_run import PlottedRun
from explainer.scenarios import load_run, run_from_trace
from explainer.theme import Theme
from tests.support import REPOSITORY

# Step 1: 0 | 2, 3, 10. Step 2: centroids 0 and 5. Step 3: 2 switches. Step 4: 1 and 6.5. Step 5: 3 switches.
LINE = "k = 2\ninit = [[0], [2]]\n[data]\npoints = [[0], [2], [3], [10]]"
TIE = "k = 2\ninit = [[1], [3]]\n[data]\npoints = [[0], [2], [4]]"
DBSCAN = 'algorithm = "dbscan"\neps = 1.5\nmin_points = 3\n[data]\npoints = [0, 1, 2, 9]'
TREE = 'algorithm = "hierarchical"\nk = 2\n[data]\npoints = [0, 1, 3, 10]'
BATCH = f'algorithm = "mini-batch"\nbatch = 2\n{LINE}'
STRINGS = Theme(language="es").strings


def ask(course, scenario, *options):
    course.scenario("run", scenario)
    course.lesson("/// challenge | run\n" + "".join(f"    {option}\n" for option in options) + "///\n")


def cases(course):
    return course.html().find_all(attrs={"data-case": True})


def words(element):
    return " ".join(element.get_text().split())


def test_assign_asks_about_the_chosen_point_and_shows_the_arithmetic(course):
    ask(course, "k = 2\ninit = [[1, 1], [5, 4]]\n[data]\npoints = [[1, 1], [4, 2], [5, 4]]", "step: 1", "point: 2")
    first, *others = cases(course)
    assert "ringed point, at (4, 2)" in words(first)
    assert [words(line) for line in first.select(".question-feedback")] == [
        "Squared distance: 3² + 1² = 10",
        "Squared distance: 1² + 2² = 5",
    ]
    assert first.select_one("[data-right] input")["value"] == "1"
    assert sorted(json.loads(other["data-case"])["point"] for other in others) == [0, 2]


def test_move_works_out_the_mean_in_the_datas_own_units(course):
    scaled = 'k = 2\nscale = "standard"\ninit = [[1, 10], [2, 20]]\n[data]\npoints = [[1, 10], [5, 70], [9, -30]]'
    ask(course, scaled, "kind: move", "cluster: 2")
    assert "It moves to the mean of its 2 points, (7, 20). x: (5 + 9) ÷ 2 = 7 y: (70 − 30) ÷ 2 = 20" in words(
        cases(course)[0]
    )


def test_scaled_distances_say_what_they_are_counted_in(course):
    ask(course, 'k = 2\nscale = "standard"\ninit = [[1, 10], [3, 50]]\n[data]\npoints = [[1, 10], [3, 50]]', "point: 1")
    text = words(cases(course)[0])
    assert "Distances are counted in standard deviations: 1 for x, 20 for y." in text and "2² + 2² = 8" in text


def test_switch_marks_just_the_points_that_change_cluster(course):
    ask(course, LINE, "kind: switch")
    assert [[words(label) for label in case.select("[data-right] label")] for case in cases(course)[:1]] == [
        ["B in cluster 2 at 2"]
    ]
    assert [json.loads(case["data-case"])["step"] for case in cases(course)] == [3, 5]


def test_a_tie_is_never_asked_and_goes_to_the_lower_cluster_in_the_mean(course):
    ask(course, TIE, "step: 1")
    asked = [json.loads(case["data-case"]) for case in cases(course)]
    assert len(asked) > 1 and {"step": 1, "point": 1} not in asked
    ask(course, TIE, "kind: move")
    assert "centroid 2" in words(cases(course)[0]) and "onto its only point, at 4" in words(cases(course)[0])


def test_a_named_point_is_found_and_its_name_is_suggested(course):
    course.write("data/t.csv", "who,a\nAda,0\nBo,2\nCy,3\nDi,10\n")
    scenario = 'k = 2\ninit = [[0], [2]]\n[data]\nfile = "../data/t.csv"\nnames = "who"'
    ask(course, scenario, "point: Cy")
    assert json.loads(cases(course)[0]["data-case"]) == {"step": 1, "point": 2}
    ask(course, scenario, "point: Adda")
    assert "Did you mean 'Ada'?" in course.problems()[0]


def test_rows_that_share_a_name_are_told_apart(course):
    course.write("data/t.csv", "who,a\nAda,0\nAda,2\nAda,3\nDi,10\n")
    data = '[data]\nfile = "../data/t.csv"\nnames = "who"'
    ask(course, f"k = 2\ninit = [[0], [2]]\n{data}", "point: Ada")
    assert course.problems() == ["lessons/01-intro.md:4: 3 points are called 'Ada'. Choose one by its number: 1, 2, 3."]
    ask(course, f'algorithm = "hierarchical"\nk = 2\n{data}')
    assert [words(label) for label in cases(course)[0].select("label")] == [
        "Ada (1) and Ada (2)",
        "Ada (1) and Ada (3)",
        "Ada (2) and Ada (3)",
        "Ada (3) and Di",
    ]


@pytest.mark.parametrize(
    ("scenario", "options", "line", "message"),
    [
        (TIE, ["step: 1", "point: 2"], 4, "ties between centroids 1 and 2, or almost ties. Try step 3."),
        (LINE, ["kind: switch", "step: last"], 5, "no point switches cluster. Try step 3 or 5."),
        (LINE, ["kind: switch", "step: 1"], 5, "after the first (3, 5, 7, ...), and this is not one. Try step 3 or 5."),
        (LINE, ["step: 2"], 4, "and this is not one. Try step 1 or 3 or 5."),
        (LINE, ["kind: move", "step: 2", "cluster: 1"], 5, "centroid 1 does not move far enough to see. Try step 4"),
        (TIE, ["kind: move", "cluster: 1"], 3, "Leave out the point or cluster, and try step 2."),
        (TIE, ["kind: switch"], 3, "No step of this run works."),
        ("k = 1\n[data]\npoints = [[0], [2]]", [], 3, "only one centroid"),
        ("k = 2\n[data]\npoints = [[0, 0, 0], [2, 2, 2]]", [], 3, "has 3 columns"),
        (LINE, ["step: 99"], 4, "99"),
        (LINE, ["point: 5"], 4, "Use a number from 1 to 4."),
        (LINE, ["kind: move", "cluster: 0"], 5, "Use 1 to 2."),
        (LINE, ["cluster: 1"], 4, "only for 'kind: nudge' or 'kind: move'"),
        (LINE, ["kind: merge"], 4, "needs a hierarchy, but 'run' is k-means."),
        (DBSCAN, ["kind: move"], 4, "For this run, the kind can be core."),
        (DBSCAN.replace("1.5", "1"), ["point: 1"], 3, "a distance that equals eps"),
        (TREE, ["step: last-1"], 4, "only two clusters are left. Try step 1 or 2."),
        (TREE.replace("3, 10", "2, 10"), ["step: 1"], 4, "two merges tie, or almost tie. Try step 2."),
        (BATCH, ["kind: assign", "step: 1", "point: 1"], 5, "the point is not in this batch"),
    ],
)
def test_an_unclear_challenge_is_an_error_that_says_what_works(course, scenario, options, line, message):
    ask(course, scenario, *options)
    [problem] = course.problems()
    assert problem.startswith(f"lessons/01-intro.md:{line}: ") and message in problem


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(2, 4))
def test_every_answer_is_what_the_trace_does_on_data_full_of_ties(seed, k):
    points = np.random.RandomState(seed).randint(0, 7, (30, 2))
    trace = kmeans(points, k, "random", seed)
    plotted = PlottedRun(run_from_trace(trace), np.arange(0, 30, 2), STRINGS)

    def every(kind):
        found = KINDS[kind].clear_cases(plotted, KINDS[kind].steps(plotted))
        return [(case, trace.steps[case.step]) for cases in found for case in cases]

    assert every("assign")
    for case, step in every("assign"):
        row = 2 * case.data["point"]
        assert [option.value for option in case.options if option.right] == [step.labels[row]]
        nearest, second, *_ = sorted(np.square(points[row] - step.centroids).sum(axis=1))
        assert nearest < second
    for case, step in every("switch"):
        switching = [2 * index in step.changed for index in case.data["points"]]
        assert any(switching) and switching == [option.right for option in case.options]
    for case, step in every("move"):
        cluster, mean = case.data["cluster"], [coordinate.value for coordinate in case.coordinates]
        assert mean == pytest.approx(points[step.labels == cluster].mean(axis=0))
        assert np.linalg.norm(mean - trace.steps[case.step - 1].centroids[cluster]) > case.data["tolerance"]


@pytest.mark.parametrize(
    ("scenario", "options", "right", "working"),
    [
        (
            DBSCAN,
            ["point: 1"],
            "Border",
            "It has 2 points within eps, counting itself, and needs 3 to be a core point.",
        ),
        (DBSCAN, ["point: 4"], "Noise", "The nearest core point, at 1, is 8 away, beyond 1.5, so it is noise."),
        (TREE, ["step: 2"], "A and B", "Means 2.5 apart: √(2 × 2 × 1 ÷ (2 + 1)) × 2.5 = 2.887"),
        (f'algorithm = "k-medoids"\n{LINE}', [], "B replaces medoid 1 at 10", "Cost: 9 − 8 + 2 = 3. Saves 6."),
        (
            'algorithm = "k-medoids"\nmetric = "manhattan"\nk = 2\ninit = [[3, 3], [5, 0]]\n'
            "[data]\npoints = [[0, 0], [3, 3], [5, 0]]",
            ["kind: assign", "point: 1"],
            "Medoid 2 at (5, 0)",
            "Distance: 3 + 3 = 6",
        ),
        (
            'algorithm = "gaussian-mixture"\nk = 2\ninit = [-1, 1]\n[data]\npoints = [-1, 1]',
            ["step: 1", "point: 2"],
            "Component 2 at 1",
            "0.5 × 0.3989 = 0.1995, a responsibility of 88.1%",
        ),
        (BATCH, ["step: 8", "cluster: 2"], None, "x: (2 × 6.5 + 10) ÷ 3 = 7.667"),
    ],
)
def test_each_algorithm_has_its_own_question_and_arithmetic(course, scenario, options, right, working):
    ask(course, scenario, *options)
    first = cases(course)[0]
    assert [words(label) for label in first.select("[data-right] label")] == ([right] if right else [])
    assert working in words(first)


def adds_up(option):
    printed = re.findall(r"\d+(?:,\d+)?", option.working)
    cost, gain, lose, after, change = (Decimal(number.replace(",", ".")) for number in printed)
    return cost - gain + lose == after and abs(cost - after) == change


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from(["euclidean", "manhattan"]), st.booleans())
def test_the_other_algorithms_answers_are_what_their_traces_do(seed, metric, whole):
    random = np.random.RandomState(seed)
    points = random.randint(0, 9, (24, 2)) if whole else random.uniform(0, 9, (24, 2))

    def every(name, trace):
        plotted, kind = PlottedRun(run_from_trace(trace), np.arange(24), STRINGS), KINDS[name]
        for found in kind.clear_cases(plotted, kind.steps(plotted)):
            for case in islice(found, 8):
                right = [option.value for option in case.options if option.right]
                assert len(right) == bool(case.options) and "{" not in case.question.text + case.explanation[0]
                yield case, trace.steps[case.step - 1], trace.steps[case.step], right and right[0]

    trace = explainer.dbscan(points, 2, 4, metric)
    for case, _, step, right in every("core", trace):
        [count] = re.findall(r"^Tiene (\d+) puntos", case.explanation[0]) or [1]
        assert (right == 0) == (case.data["point"] in step.marks["core"]) == (int(count) >= 4)
        assert (right == 2) == (trace.labels[case.data["point"]] == -1)
    for linkage in ["single", "complete", "average", *["ward"] * (metric == "euclidean")]:
        trace = explainer.hierarchical(points, 2, linkage, metric)
        for case, before, step, right in every("merge", trace):
            members = {cluster: np.flatnonzero(before.labels == cluster) for cluster in case.data["pairs"][right]}
            assert sorted(np.concatenate(list(members.values()))) == list(step.marks["highlight"])
            assert merge._pair(trace, members, tuple(members)).distance == pytest.approx(step.measures["height"])
    trace = explainer.k_medoids(points, 3, "random", seed, metric)
    for case, before, step, right in every("swap", trace):
        cluster, row = case.data["swaps"][right]
        assert step.marks["medoids"][cluster] == row
        [best] = swap._swaps(trace, distances(before.centroids, trace.points, metric), cluster, np.array([row]))
        assert best.saves == pytest.approx(before.measures["cost"] - step.measures["cost"])
        assert all(map(adds_up, case.options))
    for case, _, step, right in every("share", explainer.gaussian_mixture(points, 3, seed=seed, max_iter=4)):
        assert right == step.labels[case.data["point"]]
    trace = explainer.mini_batch(points, 3, seed=seed, max_iter=5, batch=6)
    for case, before, step, _ in every("nudge", trace):
        cluster, batch = case.data["cluster"], step.marks["batch"]
        [earlier] = map(int, re.findall(r"\d+", case.facts[1]) or [0])
        taken = points[batch][step.labels[batch] == cluster]
        mean = (earlier * before.centroids[cluster] + taken.sum(axis=0)) / (earlier + len(taken))
        assert [coordinate.value for coordinate in case.coordinates] == pytest.approx(mean)
    for case, _, step, right in every("assign", trace):
        assert right == step.labels[case.data["point"]]


def test_a_nearer_mean_is_given_with_its_distance_and_the_units_of_that_distance():
    run = load_run(REPOSITORY / "content/scenarios/penguins-mixture.toml")
    plotted = PlottedRun(run, np.arange(len(run.points)), STRINGS)
    case = next(next(KINDS["share"].clear_cases(plotted, KINDS["share"].steps(plotted))))
    cluster, near, far, *spreads = (
        float(number.replace(",", ".")) for number in re.findall(r"\d+(?:,\d+)?", case.explanation[1])
    )
    means = run.to_data_units(run.trace.steps[case.step].centroids)
    gaps = np.linalg.norm((means - run.dataset.values[case.data["point"]]) / spreads, axis=1)
    [winner] = [option.value for option in case.options if option.right]
    assert near < far and [near, far] == pytest.approx(gaps[[int(cluster) - 1, winner]], rel=1e-3)


@pytest.mark.parametrize("linkage", ["single", "complete"])
def test_a_line_between_clusters_is_as_long_as_the_distance_that_the_linkage_measures(linkage):
    trace = explainer.hierarchical(np.random.RandomState(0).rand(20, 2), 2, linkage)
    plotted = PlottedRun(run_from_trace(trace), np.arange(20), STRINGS)
    found = [next(cases) for cases in KINDS["merge"].clear_cases(plotted, KINDS["merge"].steps(plotted))]
    assert len(found) > 5
    for case in found:
        lengths = [np.linalg.norm(np.subtract(*trace.points[list(ends)])) for ends in case.drawing["links"]]
        assert min(lengths) == pytest.approx(trace.steps[case.step].measures["height"])
        assert case.options[np.argmin(lengths)].right
