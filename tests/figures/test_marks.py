from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from explainer.core.trace import Recorder
from explainer.figures import jobs
from explainer.figures.draw.colours import blended, faded, tint
from explainer.figures.draw.tree import TreePlot
from explainer.figures.run_images import RunImages
from explainer.figures.scene import FIGURE
from explainer.figures.scene_builder import SceneBuilder
from explainer.figures.summaries import describe, framed_steps, key_steps
from explainer.theme import Theme
from explainer.theme.palette import LIGHT
from tests.figures.test_frames import where

ENGLISH = Theme().strings
SETTINGS = {
    "mini-batch": "k = 2\nmax_iter = 2\nbatch = 2",
    "k-medoids": 'k = 2\nmetric = "manhattan"',
    "gaussian-mixture": 'k = 2\nmax_iter = 2\ncovariance = "diag"',
    "dbscan": "eps = 2\nmin_points = 2",
    "hierarchical": "k = 2",
}
DATA = {
    "one column": "points = [0, 1, 1, 9, 10, 30]",
    "many columns": "points = [[0, 0, 0], [0, 1, 0], [9, 0, 1], [9, 1, 1], [30, 5, 5]]",
    "three points": "points = [[1, 1], [1, 2], [1, 2]]",
    "photo": 'image = "flag.png"',
}
CHAIN = 'algorithm = "dbscan"\neps = 1.5\nmin_points = 3\n[data]\npoints = [[0, 0], [1, 0], [2, 0], [3, 0], [9, 4]]'


def frame(builder, step):
    [png] = jobs.frames(builder.scene, [builder.snapshot(step)])
    return np.asarray(Image.open(BytesIO(png)).convert("RGB"))


@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize("algorithm", SETTINGS)
def test_every_algorithm_is_drawn_and_described_on_every_kind_of_data(run_of, queue, tmp_path, algorithm, data):
    colours = [[(200, 0, 0), (201, 0, 0), (0, 0, 250)], [(0, 1, 250), (0, 200, 0), (200, 1, 0)]]
    Image.fromarray(np.array(colours, np.uint8)).save(tmp_path / "flag.png")
    run = run_of(f'algorithm = "{algorithm}"\n{SETTINGS[algorithm]}\n[data]\n{DATA[data]}')
    steps, builder = key_steps(run), SceneBuilder(run, ENGLISH)
    pictures = jobs.inline_plots(builder.scene, [builder.snapshot(step) for step in steps], FIGURE)
    assert pictures[0] != pictures[-1]
    assert b"nan" not in b"".join(picture.split(b"base64")[0] for picture in pictures)
    assert len(set(RunImages(queue, run).frames([0, steps[-1]]))) == 2
    assert describe(run, 0, ENGLISH) != describe(run, steps[-1], ENGLISH)


def test_a_disc_has_the_radius_of_eps_and_noise_is_told_from_border_and_core(run_of):
    run = run_of(CHAIN)
    builder = SceneBuilder(run, ENGLISH)
    disc, last = where(frame(builder, 2), tint(LIGHT.cluster(0))), where(frame(builder, 5), LIGHT.cluster(0))
    unit = (np.ptp(last[:, 1]) - 14) / 3
    assert disc[:, 1].max() == pytest.approx(last[:, 1].min() + 7 + 2.5 * unit, abs=5)
    assert describe(run, 5, ENGLISH) == (
        "run: a plot of 1 cluster of 4 points. 1 point is in no cluster. "
        "2 core points are solid. 1 point is crossed as noise."
    )


def test_an_authors_marks_are_drawn_whatever_the_algorithm_is_called(run_of):
    points = [[-4, 0], [0, 0], [4, 0], [4, 1]]
    recorder = Recorder(points)
    recorder.step("lit", [0, 0, 1, 1], highlight=[0, 1], segments=[[[0, 0], [4, 1]]])
    recorder.step("soft", [0, 0, 1, 1], [[-2, 0], [2, 0]], covariances=[[1, 0.25]] * 2, weights=[1, 1])
    run = replace(run_of(f"k = 2\n[data]\npoints = {points}"), trace=recorder.trace())
    builder = SceneBuilder(run, ENGLISH)
    lit, soft = frame(builder, 0), frame(builder, 1)
    assert len(where(lit, faded(LIGHT.cluster(1)))) > 100 > len(where(lit, LIGHT.cluster(1)))
    assert len(where(soft, blended(0, 1, 5))) > 50
    assert len(where(soft, tint(LIGHT.cluster(0)))) < 200, "no regions"
    assert "2 points are lit." in describe(run, 0, ENGLISH)


def test_tiles_are_described_at_a_step_that_has_labels_but_no_cluster_yet(run_of):
    points = [[0, 1], [9, 8]]
    recorder = Recorder(points)
    recorder.step("start", [-1, -1])
    recorder.step("lead", [0, 1], points)
    run = replace(run_of(f"k = 2\n[data]\ntile = [2, 1]\npoints = {points}"), trace=recorder.trace())
    start, lead = (describe(run, step, ENGLISH, tiles=True) for step in range(2))
    assert "1 and 1" in lead and len(start) < len(lead)


def test_a_refit_keeps_the_colours_of_the_expect_step_before_it(run_of):
    builder = SceneBuilder(
        run_of('algorithm = "gaussian-mixture"\nk = 2\n[data]\npoints = [0, 1, 3, 4, 6, 7]'), ENGLISH
    )
    start, expect, maximise, again = (builder.snapshot(step).marks.blend for step in range(4))
    assert start is None
    assert np.array_equal(expect, maximise)
    assert not np.array_equal(expect, again)


def test_the_tree_grows_with_the_merges_and_only_the_last_step_cuts_it(run_of):
    run = run_of('algorithm = "hierarchical"\nk = 2\nlinkage = "single"\n[data]\npoints = [0, 1, 9, 11]')
    growths = [SceneBuilder(run, ENGLISH).growth(step) for step in range(5)]
    assert [(each.grown, each.merged, each.cut) for each in growths] == [
        *[(count, count, None) for count in range(4)],
        (3, 2, 5),
    ]
    assert growths[1].labels.tolist() == [0, 0, -1, -1]


def test_a_hierarchys_key_steps_are_late_merges_and_its_picture_costs_no_more_than_its_pixels(run_of):
    run = run_of('algorithm = "hierarchical"\nk = 3\n[data]\ngenerator = "blobs"\nn = 2000')
    left = [len(run.trace.steps[step].sizes) for step in key_steps(run)]
    assert left[:2] + left[3:] == [2000, 1999, 8, 1, 3]
    builder = SceneBuilder(run, ENGLISH)
    assert len(jobs.inline_tree(builder.tree, builder.growth(len(run.trace.steps) - 1), ENGLISH)[0]) < 40_000


def test_a_long_run_publishes_100_frames_and_any_that_a_lesson_links_to(course, run_of):
    toml = 'algorithm = "mini-batch"\nk = 2\nbatch = 1\nmax_iter = 1000\n[data]\npoints = [0, 1, 9, 10]'
    course.scenario("long", toml)
    course.lesson("/// player | long\n///")
    course.lesson("[A late frame](frames/long/1500.png)", name="02-link")
    steps = sorted(int(file.stem) for file in (course.build(draft=False) / "frames/long").iterdir())
    assert steps == sorted([*framed_steps(run_of(toml)), 1500])
    assert (len(steps), steps[39], steps[-10:]) == (101, 39, list(range(1992, 2002)))


def test_a_hierarchy_is_drawn_when_its_highest_cluster_number_just_fills_a_byte(run_of):
    builder = SceneBuilder(run_of('algorithm = "hierarchical"\nk = 2\n[data]\npoints = [0, 1, 9, 11]'), ENGLISH)
    snapshots = [replace(builder.snapshot(1), labels=np.array([127, 127, -1, -1], kind)) for kind in (np.int8, int)]
    narrow, wide = jobs.frames(builder.scene, snapshots)
    assert narrow == wide


def test_the_last_merges_of_a_long_chain_are_drawn_apart(run_of):
    run = run_of(f'algorithm = "hierarchical"\nk = 3\nlinkage = "single"\n[data]\npoints = {[*range(700), 800, 950]}')
    plot = TreePlot(None, SceneBuilder(run, ENGLISH).tree, (0, 0, 400, 300), replace(FIGURE, tick_size=0), ENGLISH)
    assert np.diff(np.sort(plot.x[:702])[-3:]).min() > 6 * FIGURE.zoom
