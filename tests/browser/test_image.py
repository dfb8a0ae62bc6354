import numpy as np
import pytest
from playwright.sync_api import expect

from explainer.scenarios import load_run
from tests.browser.screen import on_one_screen
from tests.browser.support import axe_violations
from tests.samples import add_photo
from tests.support import Course

HEIGHT, WIDTH = 30, 20


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("image"))
    random = np.random.RandomState(0)
    # Few levels make many ties, and the extremes wrap round in the packing.
    pixels = random.choice(np.array([0, 1, 128, 255], np.uint8), (HEIGHT, WIDTH, 4))
    pixels[..., 3] = 255
    pixels[5:10, :8, 3] = 0
    add_photo(course, "speckle", pixels, 'k = 5\ninit = "random"')
    add_photo(course, "noise", random.randint(0, 256, (420, 420, 3), np.uint8), "k = 2\nmax_iter = 1", "max_side = 420")
    course.scenario("noise-3", 'k = 3\nmax_iter = 1\n[data]\nlike = "noise"')
    course.lesson("/// player | speckle\n///", "1-speckle")
    blocks = ["player | noise", "player | noise-3", "compare | noise, noise-3", "story | noise\n@ data\nNoise."]
    course.lesson("\n\n".join(f"/// {block}\n///" for block in blocks), "2-noise")
    course.build()
    return course


def pixels_of(page, name):
    read = "canvas => [...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data]"
    return np.reshape(page.locator(f"canvas.{name}").evaluate(read), (HEIGHT, WIDTH, 4))


def test_every_step_paints_exactly_the_traces_labels_and_clear_pixels_stay_clear(visit, course):
    run = load_run(course.root / "scenarios/speckle.toml")
    opaque = run.dataset.image.opaque
    page = visit(course.out / "speckle.html", reduced_motion="reduce")
    assert (pixels_of(page, "original")[opaque, :3] == run.points).all()
    for step in run.trace.steps:
        page.get_by_role("slider", name="History").fill(str(step.index))
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        painted, labels = pixels_of(page, "redrawn"), run.trace.steps[max(1, step.index)].labels
        assert (painted[opaque, :3] == np.floor(step.centroids + 0.5)[labels]).all()
        assert (painted[..., 3] == 255 * opaque).all()
    expect(page.get_by_role("group", name="Palette").get_by_role("img")).to_have_count(5)
    # 560 pixels of 3 bytes, against 3 bits each and a palette of 15 bytes.
    expect(page.locator(".photo")).to_contain_text("1.68 kB → 225 bytes: 86.6% saved.")


@pytest.mark.parametrize("dark", [False, True])
def test_the_slider_uncovers_the_original_by_touch_and_keyboard_on_one_screen(visit, course, dark):
    page = visit(course.out / "speckle.html", phone=True, dark=dark)
    slider, original = page.get_by_role("slider", name="Compare with the original"), page.locator("canvas.original")
    slider.press("End")
    expect(original).to_have_css("clip-path", "inset(0px 0% 0px 0px)")
    expect(page.locator("[data-player]")).to_have_attribute("data-step", "0")
    slider.tap()
    expect(original).to_have_css("clip-path", "inset(0px 50% 0px 0px)")
    assert on_one_screen(page, ".photo", ".status")
    assert axe_violations(page) == []


def test_four_figures_share_one_sample_of_a_large_photos_pixels(visit, course):
    assert (course.out / "noise.html").stat().st_size < 1_000_000
    page = visit(course.out / "noise.html")
    expect(page.locator(".photo").first).to_contain_text("a sample of 400 × 400 pixels")
    page.locator("[data-compare]").scroll_into_view_if_needed()
    expect(page.locator("[data-compare] .photo-palette span")).to_have_count(5)
