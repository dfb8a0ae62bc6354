"""The playground's tools, by mouse, by keyboard and by touch, on four points with starts at (1, 1) and (1, 3)."""

import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.playground_reader import Reader, build_site

POINTS = [[1, 1], [1, 3], [4, 1], [4, 3]]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("playground"))


def open_four(site, visit, **options):
    reader = Reader(visit(site.out / "four.html", reduced_motion="reduce", **options))
    reader.learn_axes()
    return reader


@pytest.fixture
def reader(site, visit):
    return open_four(site, visit)


def assert_near(actual, expected):
    assert_allclose(actual, expected, atol=0.08)


def test_a_drag_or_two_clicks_start_a_new_run_from_where_the_centroids_stand(reader):
    reader.press("One round")
    reader.drag((2.5, 3), (3.5, 2.5))
    assert reader.step == 1
    points, start = reader.saved()
    assert points == POINTS
    assert_near(start, [[2.5, 1], [3.5, 2.5]])
    reader.drag((1, 3), (2, 2))
    assert_near(reader.saved()[0], [[1, 1], [2, 2], [4, 1], [4, 3]])
    reader.press("Undo", "Undo")
    assert (reader.step, reader.saved()) == (2, (POINTS, [[1, 1], [1, 3]]))

    reader.click(4, 3)
    expect(reader.status).to_contain_text("Point 4 is at (4, 3)")
    reader.click(3, 2)
    assert_near(reader.saved()[0][3], [3, 2])


def test_points_are_drawn_and_erased_down_to_none_and_back(reader):
    reader.take("Draw")
    reader.click(2, 2)
    assert_near(reader.saved()[0], [*POINTS, [2, 2]])
    reader.take("Erase")
    reader.drag((1, 1), (4, 1))
    reader.drag((4, 3), (1, 3))
    expect(reader.status).to_contain_text("only 1 distinct point")
    reader.click(2, 2)
    expect(reader.status).to_contain_text("There are no points yet")
    expect(reader.button("Assign")).to_be_disabled()
    expect(reader.figure.get_by_role("radio", name="Draw")).to_be_checked()
    reader.drag((2, 2), (3, 2))
    points, start = reader.saved()
    assert len(points) > 10
    assert len(start) == 2


def test_centroids_are_placed_by_hand_one_at_a_time(reader):
    reader.set("Start", "By hand")
    reader.click(1.5, 2)
    expect(reader.status).to_have_text("Place centroid 2 of 2 on the plot.")
    expect(reader.button("Save as scenario")).to_be_disabled()
    reader.click(3.5, 2)
    assert_near(reader.saved()[1], [[1.5, 2], [3.5, 2]])
    reader.press("To the end")
    expect(reader.status).to_contain_text("Inertia stays at 4")


def test_predict_follows_the_pointer_and_inspect_shows_the_arithmetic(reader):
    reader.take("Predict")
    reader.drag((4, 1), (3, 2.5))
    expect(reader.status).to_contain_text("would join cluster 2")
    assert reader.saved()[0] == POINTS
    reader.press("Assign")
    expect(reader.status).to_contain_text("Round 1")
    reader.take("Inspect")
    reader.click(4, 3)
    expect(reader.figure.locator(".plot-card")).to_contain_text("Point 4")


def test_the_keyboard_carries_a_centroid_and_escape_puts_one_back(reader):
    reader.keys("c", "Enter", "ArrowRight", "ArrowRight", "Enter", "c", "Enter", "ArrowDown", "Escape")
    (x, y), second = reader.saved()[1]
    assert x > 1.05
    assert y == pytest.approx(1, abs=0.01)
    assert second == [1, 3]
    reader.keys("Escape", "ArrowRight")
    assert reader.step == 1


def test_the_keyboard_draws_erases_predicts_and_places(reader):
    reader.take("Draw")
    reader.keys("Enter", "Enter")
    reader.take("Erase")
    reader.keys("Enter", "Enter")
    assert_near(reader.saved()[0], [*POINTS[1:], [2.5, 2]])
    reader.take("Predict")
    reader.keys("Enter", "ArrowUp")
    expect(reader.status).to_contain_text("would join cluster 2")
    reader.keys("ArrowDown", "ArrowDown")
    expect(reader.status).to_contain_text("would join cluster 1")
    reader.figure.get_by_label("Start", exact=True).focus()
    reader.set("Start", "By hand")
    reader.keys("Enter", "Enter", "ArrowLeft", "Enter")
    first, second = reader.saved()[1]
    assert second[0] < first[0]


def test_a_finger_drags_a_centroid_and_draws_sideways_but_otherwise_scrolls(site, visit):
    reader = open_four(site, visit, phone=True)
    top = reader.page.evaluate("scrollY")
    reader.swipe((1, 1), (1.2, 2.2))
    assert_near(reader.saved()[1], [[1.2, 2.2], [1, 3]])
    reader.take("Draw")
    reader.swipe((2, 2), (3.5, 2))
    drawn = reader.saved()[0]
    assert len(drawn) > 10
    assert reader.page.evaluate("scrollY") == top
    reader.swipe((3, 1), (3, 3))
    reader.page.wait_for_function("top => scrollY > top", arg=top)
    assert reader.saved()[0] == drawn
