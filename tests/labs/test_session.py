"""One press of Run, as the page's worker makes it. tests/browser/test_lab.py has what needs a page."""

import numpy as np
import pytest

from explainer.labs.session import LabJob
from explainer.scenarios.algorithms import ALGORITHMS

POINTS = np.array([[1.0, 1], [1, 3], [4, 1], [4, 3]])


def outcome(code, **job):
    return LabJob({"code": code, "start": [[1, 1], [4, 2]], **job}, POINTS).outcome()


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_recorded_run_plays_under_the_name_of_a_built_in_algorithm(name):
    steps = "recorder = explainer.Recorder(points)\nrecorder.step('start')\nrecorder.step('grow', [0, 0, -1, -1])"
    [run] = outcome(f"{steps}\nshow(recorder.trace({name!r}))")["shown"]
    assert [key for key, _ in run["recorded"]["captions"][1]] == ["custom_step", "custom_changed"]
