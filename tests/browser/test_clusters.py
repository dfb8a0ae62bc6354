import pytest
from playwright.sync_api import expect

from tests.browser.support import axe_violations
from tests.samples import add_iris, add_table
from tests.support import Course


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("clusters"))
    add_iris(course)
    scaled = 'k = 2\nscale = "standard"\ninit = [[1, 20], [11, 80]]'
    add_table(course, "marks", "hours,marks\n0,10\n2,30\n10,70\n12,90\n", scaled)
    course.scenario("tie", "k = 2\ninit = [1, 3]\n[data]\npoints = [1, 3]")
    heading = ",".join(f"a_very_long_column_name_with_no_spaces_{i}" for i in range(12))
    add_table(course, "wide", f"{heading}\n{'1,' * 11}1\n{'2,' * 11}2\n", data='columns = "all"')
    course.lesson("/// clusters | marks\n    names: Idle, <b>Keen</b>\n///\n\n/// clusters | tie\n///", "1-form")
    blocks = (f"/// {block} | {name}\n///" for name in ("iris", "wide") for block in ("data", "clusters"))
    course.lesson("\n\n".join(blocks), "2-tables")
    return course.build()


def place(form, *values):
    for field, value in zip(form.get_by_role("textbox").all(), values, strict=True):
        field.fill(value)
    form.get_by_role("button", name="Place the point").press("Enter")
    return form.get_by_role("status")


def test_a_new_point_joins_the_nearest_centroid_after_scaling_and_a_tie_goes_to_the_lowest(visit, site):
    marks, tie = visit(site / "form.html").locator("[data-new-point]").all()
    # Unscaled, this point would be nearer to (1, 20).
    expect(place(marks, "11,5", "45")).to_contain_text("It joins <b>Keen</b>.")
    expect(place(marks, "1", "20")).to_contain_text("Idle: 0")
    expect(place(tie, "2")).to_contain_text("It joins Cluster 1. It is just as near to Cluster 2")
    tie.get_by_role("textbox").fill("3")
    expect(tie.get_by_role("status")).to_be_empty()


def test_a_flower_in_other_units_is_placed_but_said_to_lie_far_outside_the_data(visit, site):
    form = visit(site / "tables.html").locator("[data-new-point]").first
    for flower in (["51", "35", "14", "2"], ["0.051", "0.035", "0.014", "0.002"]):
        expect(place(form, *flower)).to_contain_text("It joins Cluster")
        expect(form).to_contain_text("lies far outside the data")
        expect(form).to_contain_text(f"You gave {flower[0]} for")
        expect(form).to_contain_text("which runs from 4.3 to 7.9.")
    expect(place(form, "8.2", "3.9", "7.1", "2.6")).not_to_contain_text("far outside")


def test_what_is_not_a_number_is_asked_again(visit, site):
    form = visit(site / "form.html").locator("[data-new-point]").first
    expect(place(form, "2", "2,500")).to_contain_text("marks: “2,500” could be read in two ways")
    expect(form.get_by_label("marks")).to_be_focused()
    expect(form.get_by_label("marks")).to_have_attribute("aria-invalid", "true")
    expect(place(form, "", "x")).to_contain_text("Type a number for hours.marks: “x” is not a number.")
    expect(place(form, "1e200", "1")).to_contain_text("too far away")


@pytest.mark.parametrize("dark", [False, True])
def test_wide_tables_fit_a_phone_and_pass_axe(visit, site, dark):
    page = visit(site / "tables.html", phone=True, dark=dark)
    expect(place(page.locator("[data-new-point]").first, "5", "3", "1", "0")).to_contain_text("It joins Cluster 1.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe_violations(page) == []


def test_a_wide_table_takes_the_margins_before_it_scrolls_and_says_that_it_may_scroll(site, visit):
    page = visit(site / "tables.html")
    narrow, wide = page.locator("[data-clusters]").all()
    assert narrow.bounding_box()["width"] == page.locator(".prose").bounding_box()["width"]
    assert wide.bounding_box()["width"] > 1.4 * narrow.bounding_box()["width"]
    expect(wide.get_by_text("There are 12 columns of means.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
