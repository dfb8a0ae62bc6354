import re

import pytest

from explainer.authoring.seeds import seeds_report
from explainer.scenarios import load_run
from tests.support import FOUR_POINTS, explainer

BLOBS = '[data]\ngenerator = "blobs"\nn = 80\nclusters = 5\n'


@pytest.mark.parametrize("settings", ['init = "random"', 'scale = "standard"\nrestarts = 2\nmax_iter = 2'])
def test_each_listed_seed_reaches_its_outcome(course, settings):
    scenario = f"k = 6\n{settings}\n{BLOBS}"
    report = seeds_report(course.scenario("a", scenario), tries=18)
    rows = re.findall(r"^ +([\d.,]+) +(\d+) +\d+% +(\d+) +(\d+) +(.*)", report, re.MULTILINE)
    assert len(rows) > 2
    assert sum(int(row[1]) for row in rows) == 18
    for inertia, _, seed, rounds, sizes in rows:
        trace = load_run(course.scenario("a", f"seed = {seed}\n{scenario}")).trace
        assert trace.inertia == pytest.approx(float(inertia.replace(",", "")), rel=1e-5)
        assert (trace.iterations, str(trace.sizes.tolist())) == (int(rounds), f"[{sizes}]")


@pytest.mark.parametrize(
    ("find", "score"),
    [
        ("worst", lambda trace: trace.inertia),
        ("best", lambda trace: -trace.inertia),
        ("slow", lambda trace: trace.iterations),
        ("empty", lambda trace: 0 in trace.sizes),
    ],
)
def test_the_lines_to_paste_hold_and_make_the_point_though_the_old_claims_fail(course, find, score):
    settings = 'k = 5\ninit = "anywhere"\n'
    report = seeds_report(course.scenario("a", f"{settings}{BLOBS}[expect]\ninertia = -1"), 15, find)
    _, seed, expect = report.split("\n\n")
    found = load_run(course.scenario("a", f"{settings}{seed}\n{BLOBS}{expect}")).trace
    others = [load_run(course.scenario("a", f"{settings}seed = {each}\n{BLOBS}")).trace for each in range(15)]
    assert score(found) == max(map(score, others)) > min(map(score, others))


def test_best_is_claimed_only_when_no_other_start_does_better(course):
    path = course.scenario("a", f'k = 9\ninit = "partition"\n{BLOBS}')
    assert "best = true" not in (report := seeds_report(path, 1, "best"))
    assert "Other starts reach" in report
    assert "best = true" in seeds_report(course.scenario("b"), 10, "best")


def test_given_centroids_are_swapped_for_a_random_start(course):
    result = explainer("seeds", course.scenario("a"), "--find", "worst")
    assert "its seed changes nothing" in result.stdout
    *_, settings, expect = result.stdout.split("\n\n")
    pasted = FOUR_POINTS.replace("init = [[1, 1], [1, 3]]", settings) + expect
    assert load_run(course.scenario("a", pasted)).trace.inertia == 9


def test_a_saved_trace_is_not_offered_settings_that_it_would_refuse(course):
    load_run(course.scenario("a")).trace.save(course.write("a.json", ""))
    result = explainer("seeds", course.scenario("b", '[data]\ntrace = "../a.json"'))
    assert result.returncode == 1 and 'like = "b"' in result.stderr


def test_finding_nothing_comes_with_advice(course):
    path = course.scenario("a", "k = 2\nrestarts = 3\n[data]\npoints = [0, 1, 9, 10]")
    advice = 'Try restarts = 1, init = "anywhere", a larger k or more --tries.'
    for find, finding in [("empty", "no cluster empties"), ("worst", "every seed tried"), (None, "1 outcome from")]:
        report = seeds_report(path, 5, find)
        assert finding in report
        assert advice in report


def test_a_long_list_keeps_its_best_and_worst(course):
    report = seeds_report(course.scenario("a", 'k = 9\n[data]\ngenerator = "uniform"\nn = 60'), 30)
    assert "30 outcomes" in report
    assert "(10 more between these)" in report
