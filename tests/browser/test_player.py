"""Drives the player as a reader would."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.player_reader import Reader
from tests.browser.support import axe_violations
from tests.samples import BLOBS, add_iris
from tests.support import Course

# The third point lies at the very middle of the plot.
FIVE = "k = 2\ninit = [[0, 0], [1, 0]]\n[data]\npoints = [[0, 0], [0, 4], [3, 2], [6, 0], [6, 4]]"
FILLER = "Words.\n\n" * 120


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("player"))
    course.scenario("blobs", BLOBS.format(k=4, seed=2))
    course.scenario("five", FIVE)
    course.scenario("picked", FIVE.replace("k = 2\ninit = [[0, 0], [1, 0]]", "k = 3"))
    add_iris(course)
    for number, name in enumerate(["blobs", "five", "picked", "iris"]):
        course.lesson(f"/// player | {name}\n///", f"{number}-{name}")
    course.lesson(f"/// player | five\n///\n\n{FILLER}/// player | blobs\n    autoplay: yes\n///", "5-long")
    course.lesson("/// player | five\n    autoplay: yes\n    loop: yes\n    step: last-1\n///", "6-loop")
    return course.build()


@pytest.fixture
def read(site, visit):
    return lambda name, **options: Reader(visit(site / f"{name}.html", **{"reduced_motion": "reduce"} | options))


def test_buttons_slider_and_keys_all_move_through_the_steps(read):
    reader = read("five")
    reader.is_at(0)
    reader.keys("ArrowRight")
    for name, step in [("Step", 2), ("Back", 1), ("Restart", 0), ("Back", 0)]:
        reader.press(name)
        reader.is_at(step)
    reader.history.fill("2")
    expect(reader.status).to_contain_text("Round 1, update: 2 centroids moved")
    expect(reader.history).to_have_attribute("aria-valuetext", "Round 1, update")
    reader.plot.focus()
    for key, step in [("ArrowLeft", 1), ("End", 3), ("ArrowRight", 3), ("Home", 0), ("ArrowRight", 1)]:
        reader.keys(key)
        reader.is_at(step)
    reader.keys("Space")
    expect(reader.player.get_by_role("button", name="Pause")).to_be_visible()


def test_it_plays_a_step_a_second_at_the_chosen_speed_and_stops_at_the_end(read):
    reader = read("blobs")
    reader.stop_time()
    reader.press("Play")
    reader.page.clock.run_for(2500)
    reader.is_at(3)
    reader.press("Pause")
    reader.page.clock.run_for(3000)
    reader.is_at(3)
    reader.player.get_by_label("Speed").select_option("4")
    reader.press("Play")
    reader.page.clock.run_for(600)
    reader.is_at(6)
    reader.page.clock.run_for(20000)
    expect(reader.status).to_contain_text("converged")
    reader.press("Play")
    reader.is_at(0)


def test_a_step_is_tweened_and_ends_on_the_picture_that_a_jump_gives(read):
    reader = read("five", reduced_motion="no-preference")
    reader.history.fill("2")
    jumped_to = reader.picture()
    reader.history.fill("1")
    before = reader.picture()
    reader.stop_time()
    reader.press("Step")
    pictures = []
    for _ in range(3):
        reader.page.clock.run_for(300)
        pictures.append(reader.plot.locator("canvas").evaluate("canvas => canvas.toDataURL()"))
    assert pictures[0] not in (before, jumped_to)
    assert pictures[-1] == jumped_to


def test_each_switch_changes_the_picture_and_changes_it_back(read):
    reader = read("blobs")
    reader.history.fill("3")
    usual = reader.picture()
    for name in ("Regions", "Trails", "Lines", "True groups"):
        reader.player.get_by_label(name).click()
        assert reader.picture() != usual, name
        reader.player.get_by_label(name).click()
        assert reader.picture() == usual, name


def test_the_panels_follow_the_step_and_the_chart_and_table_jump_to_one(read):
    reader = read("five")
    current_line = reader.player.locator(".pseudocode [aria-current]")
    expect(current_line).to_contain_text("Pick k")
    chart = reader.player.locator("[data-chart=inertia] .panel-chart")
    chart.click()
    reader.is_at(2)
    expect(current_line).to_contain_text("Move each centroid")
    expect(reader.player.locator(".readout")).to_have_text(["22", re.compile("1: 2.*2: 3"), re.compile("36%.*64%")])
    reader.player.get_by_text("Data and link").click()
    reader.player.get_by_text("Table of steps").click()
    reader.player.get_by_role("row", name="Round 1, assign").get_by_role("cell", name="90").click()
    reader.is_at(1)


def test_a_point_shows_its_distances_to_the_pointer_and_a_centroid_its_mean_to_the_keyboard(read):
    reader = read("five")
    reader.history.fill("2")
    reader.plot.hover(position=reader.middle())
    expect(reader.card).to_contain_text("Point 3 (3, 2)")
    expect(reader.card.locator(".sum")).to_have_text(["1 √(3² + 0²) = 3", "2 √(2² + 0²) = 2"])
    expect(reader.card.locator(".won")).to_contain_text("= 2")
    reader.plot.focus()
    reader.keys("Enter", "ArrowUp")
    expect(reader.card).to_contain_text("Centroid 1")
    reader.keys("c")
    expect(reader.card.locator(".sum")).to_have_text(["x (3 + 6 + 6) ÷ 3 = 5", "y (2 + 0 + 4) ÷ 3 = 2"])
    reader.keys("PageDown", "PageDown")
    expect(reader.card).to_contain_text("Point 2")
    reader.is_at(2)
    reader.keys("Escape", "ArrowLeft")
    expect(reader.card).to_be_empty()
    reader.is_at(1)


def test_a_tapped_point_is_followed_through_the_steps(read):
    reader = read("five", phone=True)
    reader.plot.tap(position=reader.middle())
    expect(reader.card).to_contain_text("It will join cluster 2")
    reader.press("Step")
    expect(reader.card).to_contain_text("The nearest wins: cluster 2")


def test_a_weighted_start_goes_pick_by_pick_by_hand_and_when_played(read):
    reader = read("picked")
    whole = reader.picture()
    reader.press("Pick by pick")
    expect(reader.status).to_contain_text("Centroid 1 of 3")
    first = reader.picture()
    reader.press("Next pick")
    assert len({whole, first, reader.picture()}) == 3
    reader.press("Next pick")
    assert reader.picture() == whole
    reader.press("Restart")
    reader.stop_time()
    reader.press("Play")
    reader.page.clock.run_for(100)
    assert reader.plot.locator("canvas").evaluate("canvas => canvas.toDataURL()") == first
    reader.page.clock.run_for(2200)
    reader.is_at(1)


def test_the_reader_chooses_the_axes_of_many_columns(read):
    reader = read("iris")
    expect(reader.player).to_contain_text("98% of the variance. Distances are measured in all 4 columns")
    components = reader.picture()
    reader.player.get_by_label("Horizontal axis").select_option(index=3)
    expect(reader.player.get_by_label("Vertical axis")).to_have_value("3")
    expect(reader.player).to_contain_text("may not look nearest")
    assert reader.picture() != components
    reader.player.get_by_label("Vertical axis").select_option(label="component 2")
    assert reader.picture() == components


def test_taking_a_link_does_not_scroll_the_page(site, visit):
    page = visit(site / "five.html", phone=True, viewport={"width": 390, "height": 400})
    page.get_by_text("Data and link").first.tap()
    link = page.get_by_role("link", name="Link to this step").first
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    before = page.evaluate("scrollY")
    link.tap()
    page.wait_for_url("**#*-step-0")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate("scrollY") == before


def test_the_tools_give_a_link_and_downloads(site, read, visit):
    reader = read("five")
    reader.history.fill("2")
    expect(reader.player.get_by_text("Rows CSV")).to_be_hidden()
    reader.player.get_by_text("Data and link").click()
    reader.player.get_by_role("link", name="Link to this step").click()
    Reader(visit(reader.page.url)).is_at(2)
    reader.page.bring_to_front()
    with reader.page.expect_download() as trace:
        reader.press("Download: Trace JSON")
    assert json.loads(trace.value.path().read_bytes()) == json.loads((site / "traces/five.json").read_bytes())
    with reader.page.expect_download() as rows:
        reader.press("Download: Rows CSV")
    assert rows.value.path().read_text(encoding="utf-8-sig").splitlines()[3] == "3,3,2,2,2,2"


def test_a_player_off_screen_neither_plays_nor_paints_but_its_slider_works(read):
    reader = read("long", reduced_motion="no-preference")
    far = reader.page.locator("[data-player=blobs]")
    reader.stop_time()
    reader.page.clock.run_for(5000)
    expect(far).to_have_attribute("data-step", "0")
    expect(far.locator("canvas")).to_have_count(0)
    far.scroll_into_view_if_needed()
    far.locator("canvas").wait_for()
    reader.page.clock.run_for(1500)
    expect(far).to_have_attribute("data-step", "1")
    reader.history.evaluate("input => { input.value = 2; input.dispatchEvent(new Event('input')); }")
    reader.is_at(2)


def test_a_looping_player_starts_again_unless_the_reader_asks_for_less_motion(read):
    expect(read("loop").player.get_by_role("button", name="Play")).to_be_visible()
    reader = read("loop", reduced_motion="no-preference")
    reader.player.get_by_label("Speed").select_option("8")
    reader.page.wait_for_function("document.querySelector('[data-player]').dataset.step === '0'")
    expect(reader.status).to_have_attribute("aria-live", "off")


@pytest.mark.parametrize("name", ["blobs", "iris"])
def test_on_a_phone_plot_controls_and_caption_share_a_screen_and_hold_still(read, name):
    reader = read(name, phone=True)
    measure = """(player) => {
        const history = player.querySelector("[type=range]");
        return Array.from({ length: Number(history.max) + 1 }, (_, step) => {
            history.value = step;
            history.dispatchEvent(new Event("input"));
            return player.querySelector(".status").getBoundingClientRect().bottom - player.getBoundingClientRect().top;
        });
    }"""
    (height,) = set(reader.player.evaluate(measure))
    assert height <= 580
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(("name", "options"), [("iris", {}), ("picked", {"dark": True, "phone": True})])
def test_axe_finds_nothing_with_everything_open(read, name, options):
    reader = read(name, **options)
    reader.player.get_by_text("Data and link").click()
    reader.player.get_by_text("Table of steps").click()
    reader.player.locator("[data-layer]").last.check()
    reader.plot.focus()
    reader.keys("Enter")
    assert axe_violations(reader.page) == []


def test_the_frames_view_plays_the_published_frames(course, visit):
    course.scenario("five", FIVE)
    course.lesson("/// player | five\n    view: frames\n///")
    page = visit(course.build(draft=False) / "intro.html")
    page.get_by_role("button", name="Step").click()
    frame = page.locator(".player-stage img")
    expect(frame).to_have_attribute("alt", re.compile("^Round 1, assign"))
    shown = frame.evaluate("async (image) => [...new Uint8Array(await (await fetch(image.src)).arrayBuffer())]")
    assert bytes(shown) == (course.out / "frames/five/001.png").read_bytes()
