"""Scenarios of each algorithm, their values, and saved traces."""

import json

import numpy as np
import pytest

import explainer
from explainer.errors import AuthorError
from explainer.scenarios import load_run, trace_json
from explainer.scenarios.values import lookup
from tests.support import REPOSITORY

POINTS = [0, 1, 2, 4, 9, 20, 21, 23]
DATA = f"[data]\npoints = {POINTS}\n"
SETTINGS = {
    "mini-batch": {"k": 2, "batch": 3, "max_iter": 4, "seed": 5},
    "k-medoids": {"k": 2, "init": [0, 1], "metric": "manhattan"},
    "gaussian-mixture": {"k": 2, "covariance": "spherical", "tol": 0.01},
    "dbscan": {"eps": 2, "min_points": 3},
    "hierarchical": {"k": 3, "linkage": "single"},
}


def toml(algorithm):
    settings = {"algorithm": algorithm} | SETTINGS[algorithm]
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items()) + DATA


def document(run):
    return json.loads(b"".join(trace_json.trace_chunks(run)))


def mistakes(path):
    with pytest.raises(AuthorError) as caught:
        load_run(path)
    return [f"{problem.place.line}: {problem.message}" for problem in caught.value.problems]


@pytest.mark.parametrize("algorithm", SETTINGS)
def test_a_scenario_gives_its_functions_trace_which_can_be_saved_and_played(course, algorithm):
    trace = getattr(explainer, algorithm.replace("-", "_"))(POINTS, **SETTINGS[algorithm])
    written = document(load_run(course.scenario("run", toml(algorithm))))
    trace.save(course.write("data/mine.json", ""))
    assert written == json.loads((course.root / "data/mine.json").read_text())
    assert (written["format"], written["algorithm"]) == (1, algorithm)
    labels = np.full(len(POINTS), -1)
    for step in written["steps"]:
        labels[step.get("changed", [])] = step.get("to", [])
    assert labels.tolist() == written["labels"] == trace.labels.tolist()
    assert document(load_run(course.scenario("saved", '[data]\ntrace = "../data/mine.json"'))) == written


def test_a_trace_saved_before_rounding_was_allowed_for_is_still_its_algorithms(course):
    tenths = explainer.dbscan([0.1, 0.2, 0.3, 0.4], 0.1 / (1 + 1e-8), 2)
    tenths.settings |= {"eps": 0.1}
    small = explainer.gaussian_mixture([0.0001, 0.00012, 0.0009, 0.00091], 2, reg_covar=1e-6)
    assert tenths.labels.tolist() == [0, 0, 0, -1] and "reg_covar" not in small.settings
    for old in tenths, small:
        old.save(course.write("data/old.json", ""))
        run = load_run(course.scenario("saved", '[data]\ntrace = "../data/old.json"'))
        assert (run.trace.algorithm, run.trace.labels.tolist()) == (old.algorithm, old.labels.tolist())


@pytest.mark.parametrize("path", sorted((REPOSITORY / "tests/release/traces").iterdir()), ids=lambda path: path.stem)
def test_a_trace_of_the_first_release_plays_whole(course, path):
    course.write("data/old.json", path.read_bytes())
    run = load_run(course.scenario("saved", '[data]\ntrace = "../data/old.json"'))
    assert "lloyd" in run.features and document(run) == json.loads(path.read_text())


@pytest.mark.parametrize("tol", [0, 0.5])
def test_other_starts_on_a_saved_runs_points_are_not_cut_short_at_its_own_length(course, tol):
    data = '[data]\ngenerator = "blobs"\nclusters = 4\nspread = 1.5'
    trace = load_run(course.scenario("run", f"k = 4\ntol = {tol}\n{data}")).trace
    trace.save(course.write("data/mine.json", ""))
    saved = load_run(course.scenario("saved", '[data]\ntrace = "../data/mine.json"'))
    fresh = load_run(course.scenario("fresh", f'k = 4\ninit = "random"\n{data}'))
    assert trace.stop == ("tolerance" if tol else "converged")
    assert lookup(saved, "outcome_count") == lookup(fresh, "outcome_count")


def test_an_authors_own_steps_are_copied_and_played_as_recorded(course):
    recorder, labels = explainer.Recorder(POINTS), np.zeros(8, int)
    recorder.step("start", caption="One group.")
    for cut in (5, 4):
        labels[cut:] += 1
        recorder.step("split", labels, measures={"gap": cut}, highlight=labels > 0, radius=cut)
    recorder.step("rest")
    recorder.trace().save(course.write("data/mine.json", ""))
    run = load_run(course.scenario("saved", '[data]\ntrace = "../data/mine.json"'))
    _, first, second, last = run.trace.steps
    assert [(step.phase, step.round) for step in run.trace.steps] == [
        ("start", 0),
        ("split", 1),
        ("split", 2),
        ("rest", 2),
    ]
    assert (first.labels.tolist(), first.sizes.tolist()) == ([0, 0, 0, 0, 0, 1, 1, 1], [5, 3])
    assert (second.changed.tolist(), second.to.tolist(), second.measures) == ([4, 5, 6, 7], [1, 2, 2, 2], {"gap": 4})
    assert second.marks["highlight"].tolist() == [4, 5, 6, 7] and last.marks == {"radius": 4}
    assert (run.features, run.trace.steps[0].caption, lookup(run, "steps[1].gap")) == (set(), "One group.", 5)


def test_steps_that_an_algorithm_would_not_give_are_not_passed_off_as_its_own(course):
    edited = json.loads(explainer.kmeans(POINTS, 2).to_json())
    edited["steps"][2]["centroids"][0][0] += 1
    course.write("data/mine.json", json.dumps(edited))
    run = load_run(course.scenario("saved", '[data]\ntrace = "../data/mine.json"'))
    assert run.trace.algorithm == "custom" and run.trace.steps[2].centroids.tolist() == edited["steps"][2]["centroids"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"labels": [0, 1]}, "there are 8 points"),
        ({"labels": [0.5] * 8}, "row 0 has the label 0.5"),
        ({"labels": [2] * 8, "centroids": [0, 1]}, "from 0 to 1"),
        ({"centroids": [[0, 1]]}, "the centroids have 2"),
        ({"centroids": [np.nan]}, "not a finite number"),
        ({"measures": {"cost": np.inf}}, "cost must be a finite number"),
        ({"hilight": [1]}, "Did you mean 'highlight'"),
        ({"discs": [8]}, "from 0 to 7"),
        ({"centroids": [0], "covariances": [-1]}, "above 0"),
    ],
)
def test_a_step_that_cannot_be_drawn_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        explainer.Recorder(POINTS).step("go", **arguments)


@pytest.mark.parametrize("count", [1, 3])
def test_marks_for_each_centroid_lapse_when_the_number_of_centroids_changes(course, count):
    recorder = explainer.Recorder(POINTS)
    recorder.step("start", [0] * 8, POINTS[:2], weights=[1, 1], covariances=[1, 1], radius=2)
    recorder.step("move", centroids=POINTS[1:3])
    recorder.step("resize", centroids=POINTS[:count])
    trace = recorder.trace()
    assert [sorted(step.marks) for step in trace.steps[1:]] == [["covariances", "radius", "weights"], ["radius"]]
    trace.save(course.write("data/mine.json", ""))
    course.scenario("saved", '[data]\ntrace = "../data/mine.json"')
    course.lesson("/// player | saved\n///")
    assert course.problems() == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{\n nope", "2: this is not JSON"),
        ("[1]", "1: this is not a trace of format 1"),
        ('{"format": 1, "points": [1]}', "1: this trace has no 'steps'"),
        ('{"format": 1, "points": [1], "steps": []}', "1: in this trace, nothing is recorded"),
        ('{"format": 1, "points": [1], "steps": [3]}', "1: step 0 is not in the trace format"),
        ('{"format": 1, "points": [1], "steps": [{"phase": "a", "changed": [4], "to": [0]}]}', "1: in step 0, changed"),
    ],
)
def test_a_damaged_trace_is_an_error_that_names_the_cause(course, text, message):
    course.write("data/mine.json", text)
    assert mistakes(course.scenario("saved", '[data]\ntrace = "../data/mine.json"'))[0].startswith(message)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('algorithm = "dbscan"\neps = 1\nk = 2', "3: 'k' is a setting of k-means, mini-batch,"),
        ("k = 2\neps = 1", "2: 'eps' is a setting of dbscan, not of k-means."),
        ('algorithm = "dbscan"', "1: 'eps' is missing"),
        ('algorithm = "DBSCAN"\neps = 1', "1: 'algorithm' cannot be 'DBSCAN'. Did you mean 'dbscan'?"),
        ('algorithm = "hierarchical"\nk = 2\nlinkage = "ward"\nmetric = "manhattan"', '3: linkage "ward" needs'),
        ('algorithm = "k-medoids"\nk = 2\ninit = [0, 3]', "3: init must list points of the data"),
        ('algorithm = "gaussian-mixture"\nk = 9', "2: k is 9, and there are 8 distinct points"),
    ],
)
def test_a_wrong_setting_is_an_error_at_its_line(course, settings, message):
    (mistake,) = mistakes(course.scenario("run", f"{settings}\n{DATA}"))
    assert mistake.startswith(message)


@pytest.mark.parametrize(
    ("algorithm", "values"),
    [
        ("mini-batch", {"batch": 3, "iterations": 4, "steps[2].phase": "nudge"}),
        ("k-medoids", {"medoids": [6, 2], "cost": 15, "steps[1].cost": 73, "means": [[21], [2]]}),
        ("gaussian-mixture", {"max_iter": 100, "covariance": "spherical"}),
        (
            "dbscan",
            {"k": 2, "noise": 1, "core": 4, "border": 3, "kinds[3]": "border", "neighbours[2]": 4, "ties": True},
        ),
        ("hierarchical", {"heights": [1, 1, 1, 2, 2, 5, 11], "sizes": [4, 3, 1], "steps[7].height": 11}),
    ],
)
def test_each_algorithm_has_its_own_values(course, algorithm, values):
    run = load_run(course.scenario("run", toml(algorithm)))
    assert {path: lookup(run, path) for path in values} == values
    for name in ("best", "inertia_for_k[2]", "outcome_count"):
        with pytest.raises(ValueError, match=f"needs k-means, but 'run' is {algorithm}"):
            lookup(run, name)


def test_noise_has_no_silhouette(course):
    with_noise = load_run(course.scenario("run", toml("dbscan")))
    without = load_run(course.scenario("less", toml("dbscan").replace(" 9,", "")))
    assert lookup(with_noise, "silhouette") == lookup(without, "silhouette")


def test_a_run_can_be_varied_in_any_setting(course):
    run = load_run(course.scenario("run", toml("dbscan")))
    wider = run.varied(eps=20)
    assert (wider.trace.k, lookup(wider, "min_points")) == (1, 3) and wider.fingerprint != run.fingerprint
    with pytest.raises(ValueError, match="'eps' must be more than 0"):
        run.varied(eps=0)
    with pytest.raises(ValueError, match="'k' is a setting of"):
        run.varied(k=2)
