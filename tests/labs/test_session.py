"""One press of Run, as the page's worker makes it. tests/browser/test_lab.py has what needs a page."""

import re

import numpy as np
import pytest

from explainer.labs.session import LabJob
from explainer.scenarios.algorithms import ALGORITHMS
from tests.support import REPOSITORY

POINTS = np.array([[1.0, 1], [1, 3], [4, 1], [4, 3]])


def outcome(code, **job):
    return LabJob({"code": code, "start": [[1, 1], [4, 2]], **job}, POINTS).outcome()


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_recorded_run_plays_under_the_name_of_a_built_in_algorithm(name):
    steps = "recorder = explainer.Recorder(points)\nrecorder.step('start')\nrecorder.step('grow', [0, 0, -1, -1])"
    [run] = outcome(f"{steps}\nshow(recorder.trace({name!r}))")["shown"]
    assert [key for key, _ in run["captions"][1]] == ["custom_step", "custom_changed"]


@pytest.mark.parametrize("slip", ["sum = 0", "from numpy import *", "np.random.seed = 42", "np = 3", "np.sum = 0"])
def test_a_readers_names_harm_neither_the_checks_nor_a_later_run(slip):
    checks = "np.random.seed(0)\nassert sum(x) == np.sum(x) == 3\nassert not all(item > 1 for item in x)"
    assert outcome(f"x = [1, 2]\n{slip}", checks=checks)["result"] == "right"
    assert outcome("np.random.seed(1)")["result"] == "done"


def test_checks_share_the_readers_names_and_may_ask_for_one_of_pythons():
    code = "max, sum = 3, 4\ndef f():\n    return sum + eps"
    checks = "eps = 1\nassert f() == 5 and max == 3 and (lambda min: min)(sum([2])) == 2"
    assert outcome(code, checks=checks, asked=["max"])["result"] == "right"


@pytest.mark.parametrize(
    ("code", "key"),
    [
        ("show(3)", "show_what"),
        ("for _ in range(5):\n    show(explainer.kmeans(points, 2))", "show_many"),
        ("r = explainer.Recorder(points)\nr.step('start')\nshow(r.trace(merges=[[0, 1, 2, 2]] * 3))", "show_merges"),
        ("input()", "no_input"),
    ],
)
def test_our_own_refusals_come_from_the_strings(code, key):
    made = outcome(code)
    assert made["paragraphs"][0][0][0] == key and made["error"]["message"] == "" and made["error"]["line"]


def fences(path, role):
    return re.findall(rf"(?s)```python{role}\n(.*?)```", (REPOSITORY / path).read_text("utf-8"))


def test_the_model_solutions_pass_with_no_advice_and_keep_fractions_of_whole_numbers():
    solutions, names = fences("content/lessons/11-write-it-yourself.md", " solution"), {"np": np, "record": print}
    for task, code in zip(["assign", "update", "inertia", "kmeans"], solutions, strict=True):
        assert outcome(code, task=task)["paragraphs"] == [[("right", {"task": task})]]
        exec(code, names)
    points, start = np.array([[0], [1], [8]]), np.array([[0], [8]])
    assert names["update"](points, np.array([0, 0, 1]), start)[0] == names["kmeans"](points, start)[1][0] == 0.5


def test_the_documented_mean_shift_lab_plays_whether_or_not_it_is_right():
    [starter], [checks] = (
        [code for code in fences("docs/reference/blocks/lab.md", role) if "shift(" in code] for role in ("", " check")
    )
    answer = "return points[np.linalg.norm(points - centre, axis=1) <= radius].mean(axis=0)"
    for code, result in [(starter, "wrong"), (starter.replace("return centre", answer), "right")]:
        made = outcome(code, checks=checks)
        assert (made["result"], len(made["shown"])) == (result, 1)
