import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

import explainer
from explainer.core import STARTS
from explainer.core.kmeans import kmeans
from explainer.scenarios import load_run
from explainer.theme import Theme
from explainer.theme.captions import caption, step_name

CASES = tomllib.loads(Path(__file__).with_name("captions.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_each_step_is_captioned_as_worked_by_hand(course, name):
    trace = load_run(course.scenario(name, CASES[name]["scenario"])).trace
    strings = Theme().strings
    assert [caption(trace, index, strings) for index in range(len(trace.steps))] == CASES[name]["captions"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_kind_of_start_has_a_caption_of_its_own(language):
    strings = Theme(language=language).strings
    captions = {caption(kmeans([[0], [1], [5], [9]], 2, init), 0, strings) for init in STARTS}
    assert len(captions) == len(STARTS)
    assert all("2" in text for text in captions)


LINE = [0, 1, 2, 9, 20, 21, 22]


@pytest.mark.parametrize(
    ("trace", "index", "expected"),
    [
        (explainer.dbscan(LINE, 1, 3), 1, "2 of the 7 points have 3 or more within 1, so they are core points."),
        (
            explainer.dbscan(LINE, 1, 3),
            3,
            "2 points join: 0 core, 2 border. No more points are density-reachable, so it ends with 3.",
        ),
        (explainer.dbscan(LINE, 1, 3), -1, "The run found 2 clusters. Core points: 2; border points: 4."),
        (
            explainer.hierarchical(LINE, 2, "single"),
            5,
            "point D and a cluster of 3 are now the nearest, at a distance of 7.",
        ),
        (explainer.hierarchical(LINE, 2, "single"), -1, "Any height between 7 and 11 gives the same cut."),
        (explainer.k_medoids(LINE, 2, [1, 9]), 2, "point F replaces point D as medoid 2. No other of the 10 swaps"),
        (explainer.k_medoids(LINE, 2, [1, 9]), 2, "The cost falls by 26, to 12."),
        (explainer.mini_batch(LINE, 2, [0, 20], batch=7), 8, "Batch 4, update: no centroid had to move."),
        (explainer.mini_batch(LINE, 1, batch=1), 8, "1 centroid moves 25% of the way"),
        (explainer.gaussian_mixture([0, 1, 2, 50], 2, [1, 50]), -2, "Component 2 has collapsed to a point."),
    ],
)
def test_other_algorithms_are_captioned_as_worked_by_hand(trace, index, expected):
    assert expected in caption(trace, index, Theme().strings, "ABCDEFG")


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_step_of_every_algorithm_has_a_whole_caption_and_name(language):
    strings, points = Theme(language=language).strings, np.random.RandomState(0).randint(0, 40, (450, 2))
    recorder = explainer.Recorder(points)
    recorder.step("start")
    recorder.step("guess", points[:, 0] % 2, points[:2], measures={"gap": 2})
    recorder.step("guess", centroids=points[2:4])
    traces = [
        recorder.trace(),
        explainer.dbscan(points, 1, 1),
        explainer.dbscan(points, 0.1),
        explainer.dbscan(points, 3),
    ]
    for table, k in [(points, 3), (points[:1], 1)]:
        runs = (explainer.mini_batch, explainer.k_medoids, explainer.gaussian_mixture, explainer.hierarchical)
        traces += [run(table, k) for run in runs]
    for trace in traces:
        for index in range(len(trace.steps)):
            assert not re.search(
                r"[{}–]|None\W*$|^$", caption(trace, index, strings) + step_name(trace, index, strings)
            )
