"""What a player's cards, key, table, links and downloads say is true, and hides nothing."""

import csv
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from explainer.scenarios import load_run
from tests.browser.player_reader import Reader
from tests.samples import BLOBS, add_iris, add_photo
from tests.support import Course

# The third point lies at the very middle of the plot.
FIVE = "[data]\npoints = [[0, 0], [0, 4], [3, 2], [6, 0], [6, 4]]"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("details"))
    course.scenario("picked", f"k = 3\n{FIVE}")
    course.scenario("farthest", f'k = 3\ninit = "farthest"\n{FIVE}')
    course.scenario("hidden", f"k = 2\ninit = [[3, 2], [0, 0]]\n{FIVE}")
    course.scenario("blobs", BLOBS.format(k=7, seed=2))
    course.scenario("corner", "k = 2\ninit = [[9, 5], [9, 0]]\n[data]\npoints = [[0, 0], [9, 5], [9, 0]]")
    for k in (10, 12):
        course.scenario(f"k{k}", f'k = {k}\ninit = "random"\n[data]\npoints = {list(range(20))}')
        course.lesson(f"/// player | k{k}\n///", f"{k}-k{k}")
    # The second centroid stands between two points that are close together, and far from the others.
    strays = "k = 2\ninit = [[0, 0], [9, 0]]\n[data]\npoints = [[-1, 1], [-1, -1], [9, 0.05], [9, -0.05]]"
    course.scenario("strays", strays)
    course.lesson("/// player | strays\n    step: last\n    layers: none\n///", "13-strays")
    add_iris(course)
    add_photo(course, "photo", np.random.RandomState(0).randint(0, 256, (9, 12, 3), np.uint8))
    for number, name in enumerate(["picked", "farthest", "hidden", "blobs", "iris", "photo", "corner"]):
        course.lesson(f"/// player | {name}\n///", f"{number}-{name}")
    course.lesson("/// story | hidden\n@ 1\nWords.\n\n@ 2\nMore.\n///", "9-story")
    course.build()
    return course


@pytest.fixture
def read(course, visit):
    return lambda name, **options: Reader(visit(course.out / f"{name}.html", reduced_motion="reduce", **options))


def trace_of(course, name):
    return load_run(course.root / f"scenarios/{name}.toml").trace


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def test_during_the_picks_a_card_gives_the_chance_of_being_next_and_no_cluster(course, read):
    trace, reader = trace_of(course, "picked"), read("picked")
    squared = ((trace.points - trace.steps[0].centroids[0]) ** 2).sum(axis=1)
    reader.press("Pick by pick")
    reader.plot.hover(position=reader.middle())
    expect(reader.card).to_contain_text("√(3² + 2²) = 3.606")
    expect(reader.card).to_contain_text(f"next: 13 ÷ {squared.sum():g} = {1300 / squared.sum():.4g}%")
    expect(reader.card).not_to_contain_text("cluster")
    reader.press("Next pick")
    reader.press("Next pick")
    reader.plot.hover(position=reader.middle())
    expect(reader.card).to_contain_text(f"It will join cluster {trace.steps[1].labels[2] + 1}")


def test_of_a_farthest_first_start_only_the_next_pick_is_said_to_be_next(course, read):
    reader = read("farthest")
    reader.press("Pick by pick")
    reader.plot.focus()
    reader.keys("Enter")
    for row in range(5):
        expect(reader.card).to_contain_text(f"Point {row + 1}")
        is_next = row == trace_of(course, "farthest").picks[1]
        expect(reader.card).to_contain_text("so it is next" if is_next else "this is not it")
        reader.keys("PageDown")


def test_back_and_the_link_keep_their_place_among_the_picks(read, visit):
    reader = read("picked")
    for name in ("Pick by pick", "Next pick"):
        reader.press(name)
    reader.player.get_by_text("Data and link").click()
    reader.player.get_by_role("link", name="Link to this step").click()
    expect(reader.page).to_have_url(re.compile("step-0-pick-2$"))
    for _ in range(2):
        reader.press("Back")
        expect(reader.status).to_contain_text("Centroid 1 of 3")
    expect(Reader(visit(reader.page.url)).status).to_contain_text("Centroid 2 of 3")


def test_the_csv_adds_the_clusters_of_the_step_shown_to_the_final_ones(course, read):
    trace, reader = trace_of(course, "blobs"), read("blobs")
    reader.history.fill("3")
    reader.player.get_by_text("Data and link").click()
    expect(reader.player.get_by_text("final clusters")).to_be_visible()
    with reader.page.expect_download() as saved:
        reader.press("Download: Rows CSV")
    rows = list(csv.DictReader(saved.value.path().read_text(encoding="utf-8-sig").splitlines()))
    final, now = ([int(row[column]) - 1 for row in rows] for column in ("cluster", "cluster at step 3"))
    assert final == trace.labels.tolist() != now == trace.steps[3].labels.tolist()


def test_a_photo_changes_as_soon_as_it_is_played(course, visit):
    page = visit(course.out / "photo.html", reduced_motion="reduce")
    picture = page.locator("canvas.redrawn")
    start = picture.evaluate("canvas => canvas.toDataURL()")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("[data-player]")).to_have_attribute("data-step", "1")
    page.clock.run_for(250)
    assert picture.evaluate("canvas => canvas.toDataURL()") != start


def test_a_point_under_a_centroid_is_explained_with_it(read):
    reader = read("hidden")
    reader.plot.hover(position=reader.middle())
    expect(reader.card.locator("b")).to_have_text(["Centroid 1", "Point 3"])


def test_a_card_names_the_true_group_only_while_the_groups_are_shown(read):
    reader = read("iris")
    reader.plot.focus()
    reader.keys("Enter")
    expect(reader.card).to_contain_text("Point 1")
    expect(reader.card).not_to_contain_text("setosa")
    reader.player.get_by_label("True groups").check()
    expect(reader.card).to_contain_text("setosa")


def test_on_a_phone_the_key_and_the_card_keep_off_the_data_and_the_card_closes(read):
    reader = read("blobs", phone=True)
    reader.player.get_by_label("True groups").check()
    reader.plot.tap(position=reader.middle())
    expect(reader.card).not_to_be_empty()
    painted_under_key = """(plot) => {
        const canvas = plot.querySelector("canvas");
        const top = plot.querySelector(".plot-legend").offsetTop * devicePixelRatio;
        return canvas.getContext("2d").getImageData(0, top, canvas.width, canvas.height - top).data.some(Boolean);
    }"""
    reader.picture()
    expect(reader.plot.locator(".plot-legend")).to_be_visible()
    assert not reader.plot.evaluate(painted_under_key)
    assert bottom(reader.card) < reader.plot.bounding_box()["y"] + reader.plot.bounding_box()["height"] / 4
    reader.card.get_by_role("button", name="Close this card").tap()
    expect(reader.card).to_be_empty()


def test_in_a_storys_small_plot_a_card_covers_no_passage_and_turns_none(course, visit):
    page = visit(course.out / "story.html", phone=True)
    plot, card, bar, passage = map(page.locator, [".plot", ".plot-card", ".story-bar", ".passage.current"])
    card.wait_for(state="attached")
    page.get_by_text("More.").evaluate("words => words.closest('.passage').scrollIntoView()")
    expect(passage).to_have_text("More.")
    plot.tap()
    expect(card).to_contain_text("Point 3")
    page.mouse.wheel(0, 1)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(passage).to_have_text("More.")
    assert bottom(plot) < bottom(bar) < bottom(passage.locator("p")) <= card.bounding_box()["y"]


def test_in_a_wide_plot_the_card_takes_a_corner_with_no_centroid(read):
    reader = read("corner")
    box = reader.plot.bounding_box()
    reader.plot.focus()
    reader.keys("Enter")
    expect(reader.card).to_contain_text("Point 1")
    card = reader.card.bounding_box()
    # The point is at the bottom left, and centroids at the top right and bottom right.
    assert box["x"] < card["x"] < box["x"] + box["width"] / 2 - card["width"] / 2
    assert box["y"] < card["y"] < box["y"] + box["height"] / 2 - card["height"] / 2


def test_the_table_of_steps_keeps_its_headings_above_the_current_row(read):
    reader = read("blobs")
    reader.player.get_by_text("Data and link").click()
    reader.player.get_by_text("Table of steps").click()
    box, current = reader.player.locator(".steps > div"), reader.player.locator(".steps [aria-current]")
    heading = box.get_by_role("columnheader", name="Inertia")
    for step, name in [(reader.history.get_attribute("max"), "Last assign"), ("2", "Round 1, update")]:
        reader.history.fill(step)
        box.scroll_into_view_if_needed()
        expect(current).to_contain_text(name)
        assert box.evaluate("box => box.scrollTop") > 0
        assert heading.bounding_box()["y"] == pytest.approx(box.bounding_box()["y"], abs=1)
        assert bottom(heading) <= current.bounding_box()["y"] + 1


@pytest.mark.parametrize("k", [10, 12])
def test_a_card_lists_every_centroid_or_says_how_many_it_lists(read, k):
    reader = read(f"k{k}")
    reader.plot.press("Enter")
    expect(reader.card.locator(".sum")).to_have_count(10)
    assert ("Only the best 10 of the 12 are listed." in reader.card.text_content()) == (k == 12)


def test_a_centroid_that_would_hide_its_points_is_an_outline(read):
    reader = read("strays")
    reader.picture()
    solid_pixels = reader.plot.locator("canvas").evaluate("""(canvas) => [0, 1].map((cluster) => {
        const hex = getComputedStyle(canvas).getPropertyValue(`--cluster-${cluster}`).trim();
        const rgba = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)).concat(255);
        const [colour] = new Uint32Array(Uint8Array.from(rgba).buffer);
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).filter((pixel) => pixel === colour).length;
    })""")
    # Points are a little transparent, so only a filled marker has pixels of the pure colour.
    assert solid_pixels[0] > 100 and solid_pixels[1] == 0
