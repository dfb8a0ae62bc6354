from dataclasses import replace
from io import BytesIO

import matplotlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from explainer.core.trace import Recorder
from explainer.figures import jobs
from explainer.figures.draw.bitmap import Bitmap
from explainer.figures.draw.canvas import TextStyle
from explainer.figures.draw.colours import UNASSIGNED, tint
from explainer.figures.draw.scatter import ScatterPlot, ticks
from explainer.figures.home_picture import home_picture
from explainer.figures.run_images import RunImages
from explainer.figures.scene import FRAME, Snapshot
from explainer.figures.scene_builder import SceneBuilder
from explainer.theme import Theme
from explainer.theme.palette import LIGHT
from tests.support import FOUR_POINTS

BLOBS = 'k = 3\n[data]\ngenerator = "blobs"\n'
ENGLISH = Theme().strings


def where(frame, colour):
    """The (row, column) of each pixel of this colour, left of the key."""
    return np.argwhere((frame[:, :640] == list(bytes.fromhex(colour[1:]))).all(axis=2))


def test_the_start_shows_grey_points_and_later_steps_colour_them_and_their_regions(frames_of):
    start, *_, last = frames_of(FOUR_POINTS)
    assert start.shape == last.shape == (600, 800, 3)
    assert len(where(start, UNASSIGNED)) > 200
    assert len(where(start, tint(LIGHT.cluster(0)))) == 0
    for colour in (LIGHT.cluster, lambda cluster: tint(LIGHT.cluster(cluster))):
        # The first cluster is the bottom pair, and rows count from the top.
        assert where(last, colour(0))[:, 0].min() > where(last, colour(1))[:, 0].max()


def test_a_unit_is_as_long_on_one_axis_as_on_the_other(frames_of):
    points = where(frames_of("k = 1\ninit = [[5, 1]]\n[data]\npoints = [[0, 0], [10, 0], [0, 2]]")[0], UNASSIGNED)
    inside = points[(points[:, 0] > 60) & (points[:, 0] < 480) & (points[:, 1] > 75)]
    height, width = np.ptp(inside, axis=0) - 12
    assert width / height == pytest.approx(5, rel=0.05)


def test_with_scaling_every_point_is_drawn_nearest_its_own_centroid_and_ticks_keep_the_data_units(run_of):
    rows = np.random.RandomState(0).uniform([0, 0], [12, 100], (40, 2)).round(1).tolist()
    run = run_of(f'k = 3\nscale = "standard"\n[data]\npoints = {rows}')
    builder, written = SceneBuilder(run, ENGLISH), {}

    class Recording(Bitmap):
        def text(self, x, y, text, style, align="left", upright=False):
            written[align, text] = x, y + 0.35 * style.size

    plot = ScatterPlot(Recording(800, 600), builder.scene.subject, (0, 0, 800, 600), FRAME, ENGLISH)
    centroids = np.array([plot.points[run.trace.labels == cluster].mean(axis=0) for cluster in range(3)])
    assert (np.linalg.norm(plot.points[:, None] - centroids, axis=2).argmin(axis=1) == run.trace.labels).all()
    for side, align, value in ((0, "center", 10), (1, "right", 80)):
        pixel_of = np.polynomial.Polynomial.fit(run.dataset.values[:, side], plot.points[:, side], 1)
        assert written[align, str(value)][side] == pytest.approx(pixel_of(value))


@pytest.mark.parametrize(
    "toml",
    [
        "k = 3\ninit = [0, 10, 500]\n[data]\npoints = [0, 1, 9, 10]",
        "k = 1\n[data]\npoints = [[2, 2]]",
        "k = 3\n[data]\npoints = [[0, 0], [1, 0], [0, 1]]",
        "k = 2\ninit = [[0, 0], [0, 0]]\n[data]\npoints = [[0, 0], [1, 1]]",
        'k = 2\nscale = "standard"\n[data]\npoints = [[1, 5], [2, 5], [9, 5]]',
        "k = 2\n[data]\npoints = [1700000000, 1700000001, 1700000010, 1700000011]",
        "k = 2\n[data]\npoints = [[1e-150, 0], [2e-150, 1e-150], [9e-150, 0]]",
        "k = 2\n[data]\npoints = [[1e140, 0], [2e140, 1e140], [-9e140, 0]]",
        "k = 1\n[data]\npoints = [[1e100, 1e100], [1e100, 1e100]]",
        "k = 2\n[data]\npoints = [[1e16, 0], [1e16, 1e-3], [1e16, 5e-3]]",
        'k = 256\nmax_iter = 1\n[data]\ngenerator = "uniform"\nn = 300',
    ],
)
def test_awkward_runs_are_drawn(frames_of, toml):
    assert len(where(frames_of(toml)[-1], LIGHT.cluster(0))) > 50


def test_a_step_may_hold_noise_labels_past_a_byte_and_no_centroids(run_of):
    scene = replace(SceneBuilder(run_of(FOUR_POINTS), ENGLISH).scene, clusters=258)
    [png] = jobs.frames(scene, [Snapshot(np.empty((0, 0, 2)), np.array([-1, 257, 257, -1]), None)])
    frame = np.asarray(Image.open(BytesIO(png)).convert("RGB"))
    assert len(where(frame, UNASSIGNED)) > 50
    assert len(where(frame, LIGHT.cluster(257))) > 50
    assert len(where(frame, LIGHT.cluster(0))) == len(where(frame, tint(LIGHT.cluster(0)))) == 0


def test_any_recorded_run_is_drawn_as_its_steps_say(run_of, queue):
    recorder = Recorder([0, 1, 9, 10])
    recorder.step("look", caption="No centroids yet.")
    recorder.step("place", centroids=[[3]], caption="One.")
    recorder.step("split", centroids=[[2], [8]], caption="Two.")
    recorder.step("slide", centroids=[[1], [9]], caption="Moved.")
    recorder.step("join", labels=[0, 1, 1, 1], caption="Joined.")
    run = replace(run_of("k = 2\n[data]\npoints = [0, 1, 9, 10]"), trace=recorder.trace())
    builder = SceneBuilder(run, ENGLISH)
    assert [builder.snapshot(step).path.shape[:2] for step in range(5)] == [(1, 0), (1, 1), (1, 2), (2, 2), (2, 2)]
    assert not builder.scene.subject.has_regions
    assert len(set(RunImages(queue, run).frames())) == 5


def test_many_columns_are_projected_with_a_note_and_no_regions(run_of, frames_of):
    toml = "k = 2\n[data]\npoints = [[0, 0, 0], [0, 1, 0], [9, 0, 1], [9, 1, 1]]"
    assert "all 3 columns" in SceneBuilder(run_of(toml), ENGLISH).scene.note
    assert len(where(frames_of(toml)[-1], tint(LIGHT.cluster(0)))) < 100


def test_a_huge_run_is_sampled_with_a_note_and_its_crowds_keep_their_colours(run_of, queue):
    run = run_of("max_iter = 1\n" + BLOBS + "n = 100001")
    scene = SceneBuilder(run, ENGLISH).scene
    assert (len(scene.subject.points), scene.note) == (100_000, "A sample of 100,000 of the 100,001 points is drawn.")
    [thumbnail] = RunImages(queue, run).thumbnails([3]).result()
    pixels = np.asarray(Image.open(BytesIO(thumbnail)).convert("RGB"))
    assert min(len(where(pixels, LIGHT.cluster(cluster))) for cluster in range(3)) > 2 * len(where(pixels, LIGHT.ink))


def test_a_photo_is_redrawn_in_exactly_its_centroids_colours_and_clear_pixels_stay_blank(frames_of, tmp_path):
    pixels = np.zeros((30, 40, 4), np.uint8)
    pixels[:15, :20], pixels[15:, :20], pixels[:15, 20:] = (200, 0, 0, 255), (220, 0, 0, 255), (0, 0, 250, 255)
    Image.fromarray(pixels).save(tmp_path / "flag.png")
    last = frames_of('k = 2\ninit = [[200, 0, 0], [0, 0, 250]]\n[data]\nimage = "flag.png"')[-1]
    quarters = [last[row, column].tolist() for row in (150, 400) for column in (250, 550)]
    assert quarters == [[210, 0, 0], [0, 0, 250], [210, 0, 0], [255, 255, 255]]


def test_a_photo_that_is_drawn_one_pixel_tall_is_shown(run_of, queue, tmp_path):
    Image.new("RGB", (400, 1), (200, 0, 0)).save(tmp_path / "strip.png")
    images = RunImages(queue, run_of('k = 1\n[data]\nimage = "strip.png"'))
    for file in images.thumbnails([0, 1]).result():
        pixels = np.asarray(Image.open(BytesIO(file)).convert("L"))
        dark_rows = np.flatnonzero(pixels[:, pixels.shape[1] // 2] < 150)
        assert (np.diff(dark_rows) > 1).any(), "the strip, apart from the bar of colours"


def test_a_very_thin_photo_keeps_a_row_when_it_is_read_and_on_its_card(run_of, tmp_path):
    for size, read in [((2000, 3), (400, 1)), ((3, 2000), (1, 400))]:
        Image.new("RGB", size, (200, 0, 0)).save(tmp_path / "strip.png")
        run = run_of('k = 1\n[data]\nimage = "strip.png"')
        assert (run.dataset.image.width, run.dataset.image.height) == read
        assert "image/webp" in home_picture(run, 1)


def test_dollars_in_a_name_are_drawn_as_dollars(frames_of):
    ink = [
        np.ptp(where(frames_of(f"title = '{title}'\n{FOUR_POINTS}")[0][:50], LIGHT.ink)[:, 1])
        for title in ("x", "$x$", r"$\nonsense{_$")
    ]
    assert ink[0] + 20 < ink[1] < ink[2]


def test_the_users_matplotlib_settings_change_nothing_and_are_left_alone(frames_of):
    plain = frames_of(BLOBS)
    theirs = {"savefig.bbox": "tight", "font.style": "italic", "text.usetex": True, "path.snap": False}
    with matplotlib.rc_context(theirs):
        assert np.array_equal(frames_of(BLOBS), plain)
        assert matplotlib.rcParams["text.usetex"]


def test_long_text_is_wrapped_or_shortened_to_fit():
    bitmap, style = Bitmap(10, 10), TextStyle(16, LIGHT.ink)
    lines, smaller = bitmap.wrapped("word " * 20, style, 300, most_lines=2)
    assert " ".join(lines).split() == ["word"] * 20
    assert len(lines) == 2
    assert max(bitmap.width(line, smaller) for line in lines) <= 300
    short = bitmap.shortened("long\nname " * 500, style, 200)
    assert short.endswith("…")
    assert 150 < bitmap.width(short, style) <= 200
    assert [bitmap.abbreviated(name, style, 70) for name in ("Ana", "Student 12")] == ["Ana", "Stu…12"]


@given(st.floats(-1e12, 1e12), st.floats(1e-9, 1e3), st.integers(2, 12))
def test_ticks_read_as_the_values_that_they_stand_at(low, share, most):
    span = max(abs(low), 1e-6) * share
    found = ticks(low, low + span, most, ENGLISH)
    assert 1 <= len(found) <= most + 2
    for value, label in found.items():
        assert float(label.replace(",", "").replace("−", "-")) == pytest.approx(value, abs=span / 1000)
