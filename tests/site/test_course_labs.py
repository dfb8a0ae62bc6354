"""The course's labs that have a check of their own, run under plain Python as the page runs them."""

import re
from typing import NamedTuple

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from sklearn.metrics import adjusted_rand_score as agreement

import explainer
from explainer.labs.session import LabJob
from tests.site.test_course_claims import CONTENT, groups, scenario


class Lab(NamedTuple):
    scenario: str
    starter: str
    check: str
    solution: str


def read_labs():
    """Each lab, by the name of the first function that the reader writes."""
    labs = {}
    for path in CONTENT.glob("lessons/*.md"):
        for name, body in re.findall(
            r"^/// lab \| (\S+)\n(.*?)^///$", path.read_text("utf-8"), re.DOTALL | re.MULTILINE
        ):
            code = dict(re.findall(r"```python ?(\w*)\n(.*?)```", body, re.DOTALL))
            if "check" in code:
                labs[re.match(r"def (\w+)", code[""])[1]] = Lab(name, code[""], code["check"], code["solution"])
    return labs


LABS = read_labs()
# Each slip replaces a part of the solution, and must get the advice that has these words.
SLIPS = [
    ("update", "b / (count + b)", "1", "new points alone"),
    ("update", "b / (count + b)", "0.5", "halfway"),
    ("update", "b / (count + b)", "b / count", "both earlier and new"),
    ("update", "mean(axis=0)", "mean()", "mixes the features"),
    ("update", "(mean - centroid)", "(centroid - mean)", "signs"),
    ("update", "if b == 0", "if False", "no new points"),
    ("swap_cost", "distances[:, swapped]", "(distances[:, swapped] ** 2)", "squared"),
    ("swap_cost", ".sum()", ".mean()", "mean distance"),
    ("swap_cost", ".min(axis=1)", "", "nearest medoid"),
    ("swap_cost", "axis=1", "axis=0", "axis"),
    ("swap_cost", "[new if m == old else m for m in medoids]", "medoids + [new]", "must be removed"),
    ("swap_cost", "swapped = [", "swapped = medoids[:] = [", "changed the list"),
    ("e_step", "weights * densities", "densities", "densities alone"),
    ("e_step", "axis=1", "axis=0", "Your columns"),
    ("e_step", ", keepdims=True", "", "keepdims"),
    ("e_step", " / products.sum(axis=1, keepdims=True)", "", "Now divide"),
    ("find_core", ">= min_points", "> min_points", "counts itself"),
    ("find_core", "(distances <= eps)", "(distances < eps)", "exactly eps"),
    ("find_core", "members & core", "members", "from a border point"),
    ("find_core", "members & core", "core", "those that are members"),
    ("find_core", ".any(axis=0)", ".any(axis=0) & core", "leaves out the border"),
    ("find_core", "[sources] <= eps", "[sources] < eps", "exactly eps"),
    ("new_row", "total / (size_a + size_b)", "(row_a + row_b) / 2", "by its size"),
    ("new_row", "(size_a + size_b)", "2", "not by 2"),
    ("new_row", "np.maximum(row_a, row_b)", "max(*row_a, *row_b)", "one distance for each"),
    ("shift", "distances <= bandwidth", "distances**2 <= bandwidth", "square roots"),
    ("shift", "distances <= bandwidth", "distances < bandwidth", "exactly one bandwidth"),
    ("shift", "[distances <= bandwidth]", "", "all the points"),
    ("laplacian", "np.diag(degrees) - links", "links - np.diag(degrees)", "W − D"),
    ("laplacian", "np.diag(degrees)", "degrees", "only on the diagonal"),
]


@pytest.fixture
def run(monkeypatch):
    """Returns the function that runs code in a lab, and gives its result, its advice and the runs that it showed."""
    # A job puts its own functions in place of these.
    for name in ("check", "show"):
        monkeypatch.setattr(explainer, name, getattr(explainer, name))

    def run_lab(name, code):
        lab, traces = LABS[name], []
        job = LabJob({"code": code, "checks": lab.check}, np.array(scenario(lab.scenario).points))
        show = job.show
        job.show = lambda trace: show(trace) or traces.append(trace)
        outcome = job.outcome()
        return outcome["result"], outcome["paragraphs"][0][0][1].get("text"), traces

    return run_lab


@pytest.mark.parametrize("name", LABS)
def test_a_starter_plays_and_gets_advice(run, name):
    result, advice, traces = run(name, LABS[name].starter)
    assert result == "wrong" and advice and traces


@pytest.mark.parametrize(("name", "part", "slip", "words"), SLIPS)
def test_a_usual_slip_gets_its_own_advice(run, name, part, slip, words):
    result, advice, _ = run(name, LABS[name].solution.replace(part, slip))
    assert result == "wrong"
    assert words in advice


def test_a_mistake_that_ruins_the_mixture_still_plays(run):
    assert run("e_step", LABS["e_step"].solution.replace("axis=1", "axis=0"))[2]


@pytest.mark.parametrize("name", LABS)
def test_a_function_that_always_gives_its_first_result_is_wrong(run, name):
    pasted = f"kept, real = [], {name}\n{name} = lambda *given: (kept or kept.append(real(*given)) or kept)[0]"
    assert run(name, f"{LABS[name].solution}\n{pasted}")[0] == "wrong"


@pytest.fixture
def solved(run):
    def runs_of(name, part="", replacement=""):
        result, _, traces = run(name, LABS[name].solution.replace(part, replacement))
        assert result == "right"
        return traces

    return runs_of


def test_the_mini_batch_solution_comes_near_to_k_means_and_a_rate_of_one_keeps_moving(run, solved):
    [right] = solved("update")
    assert right.inertia < 1.1 * scenario("five").trace.inertia
    [forgetful] = run("update", LABS["update"].solution.replace("b / (count + b)", "1"))[2]
    moves = [np.abs(trace.steps[-2].centroids - trace.steps[-3].centroids).sum() for trace in (right, forgetful)]
    assert moves[1] > 5 * moves[0]


@pytest.mark.parametrize("name", ["swap_cost", "e_step", "find_core"])
def test_a_solution_finds_the_clusters_of_its_lesson(solved, name):
    [trace] = solved(name)
    assert agreement(trace.labels, scenario(LABS[name].scenario).trace.labels) == 1


def test_the_merge_solution_builds_the_trees_of_scipy(solved):
    for trace, method in zip(solved("new_row"), ("complete", "average"), strict=True):
        assert trace.merges[:, 2:] == pytest.approx(linkage(trace.points, method)[:, 2:])


def test_the_bandwidth_decides_how_many_modes_mean_shift_finds(solved):
    narrow, right, wide = (solved("shift", "bandwidth = 2.0", f"bandwidth = {width}")[1] for width in (1, 2, 6))
    assert (narrow.k > 6, right.k, wide.k) == (True, 3, 1)
    assert agreement(groups("blobs"), right.labels) > 0.95


def test_spectral_clustering_finds_the_rings_with_neither_too_few_neighbours_nor_too_many(solved):
    few, right, many = (solved("laplacian", "neighbours = 30", f"neighbours = {count}")[1] for count in (3, 30, 100))
    assert agreement(groups("rings"), right.labels) == 1
    assert max(agreement(groups("rings"), trace.labels) for trace in (few, many)) < 0.8
