import numpy as np
import pytest
from playwright.sync_api import expect

from explainer.core.measures import margins
from explainer.scenarios import load_run
from tests.browser.screen import on_one_screen
from tests.browser.support import axe_violations
from tests.samples import add_iris, add_table
from tests.support import Course


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("parallel"))
    add_iris(course)
    ramp = [f"r{i},{i},{100 - i}" for i in range(101)]
    add_table(course, "ramp", "\n".join(["who,up,down", *ramp]), data='names = "who"\ncolumns = ["up", "down"]')
    rows = [range(40), *np.random.RandomState(0).randint(0, 100, (1200, 40))]
    text = "c" + "\n".join((",c" if i == 0 else ",").join(map(str, row)) for i, row in enumerate(rows))
    add_table(course, "wide", text, 'k = 3\nscale = "standard"\nmax_iter = 2', 'columns = "all"')
    course.scenario("lone", "k = 1\n[data]\npoints = [5, 5]")
    course.scenario("far", "k = 1\ninit = [100]\n[data]\npoints = [-4, -3, 0, 3, 4]")
    course.scenario(
        "log", f'k = 2\nscale = "log"\n[data]\npoints = {[[10**power, 2, power + 1] for power in range(7)]}'
    )
    for number, name in enumerate(["iris", "ramp", "wide", "lone", "far", "log"]):
        course.lesson(f"/// player | {name}\n    view: parallel\n    step: last\n///", f"{number}-{name}")
    course.build()
    return course


def along(page, axis, share):
    """The screen position that lies `share` of the way from an axis's least value to its greatest."""
    box = page.locator(f"[data-axis={axis}] .axis-track").bounding_box()
    across, down = (0.5, 1 - share) if box["height"] > box["width"] else (share, 0.5)
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, axis, start, end):
    page.mouse.move(*along(page, axis, start))
    page.mouse.down()
    page.mouse.move(*along(page, axis, end), steps=2)
    page.mouse.up()


def ends(page, axis):
    return [
        float(end.get_attribute("aria-valuenow")) for end in page.locator(f"[data-axis={axis}] [role=slider]").all()
    ]


def listed(page):
    """Each listed row's cells by their headings."""
    rows = page.locator(".selected-rows tr").evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.innerText))")
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def scatter_pixels(page):
    return page.locator(".plot canvas").evaluate("canvas => canvas.toDataURL()")


def test_brushing_the_far_rows_of_iris_names_the_flowers_and_lights_them_up(visit, course):
    run = load_run(course.root / "scenarios/iris.toml")
    page = visit(course.out / "iris.html")
    expect(page.locator(".axis-name")).to_have_text([*run.dataset.columns, "species", "distance", "margin"])
    before = scatter_pixels(page)
    drag(page, "distance", 0.75, 1.05)
    low, _ = ends(page, "distance")
    far = np.flatnonzero(run.trace.distances >= low)
    assert 2 < len(far) < 20
    expect(page.locator(".brush-summary")).to_contain_text(f"{len(far)} rows selected. By species:")
    fully_selected = [cells for cells in listed(page) if cells["Interest"] == "100%"]
    species, margin = run.dataset.groups, margins(run.points, run.trace.centroids)
    for row, cells in zip(far, fully_selected, strict=True):
        assert (cells["Row"], cells["species"]) == (str(row + 1), species.names[species.codes[row]])
        assert float(cells["distance"]) == pytest.approx(run.trace.distances[row], rel=1e-3)
        assert float(cells["margin"]) == pytest.approx(margin[row], rel=1e-3)
    assert scatter_pixels(page) != before
    page.get_by_role("slider", name="History").fill("1")
    first = run.trace.steps[1]
    distances = np.linalg.norm(run.points - first.centroids[first.labels], axis=1)
    expect(page.locator(".brush-summary")).to_contain_text(f"{(distances >= low).sum()} rows selected.")


@pytest.mark.parametrize("top", [1.05, 0.95])
def test_a_brush_stays_usable_when_the_distance_axis_shrinks_below_it(visit, course, top):
    page = visit(course.out / "far.html")
    page.get_by_role("button", name="Restart").click()
    drag(page, "distance", 0.7, top)
    assert ends(page, "distance")[0] > 50
    page.get_by_role("slider", name="History").press("End")
    expect(page.locator(".brush-chips")).to_contain_text("distance: 2.")
    expect(page.locator(".brush-summary")).to_contain_text("4 rows selected." if top > 1 else "2 rows selected.")
    low, high = ends(page, "distance")
    assert 2 < low < high <= 4
    page.get_by_role("slider", name="distance, lower end").press("ArrowDown")
    assert ends(page, "distance") == [pytest.approx(low - 0.1), high]


def test_interest_falls_linearly_across_the_soft_edge_and_the_keyboard_moves_the_brush(visit, course):
    page = visit(course.out / "ramp.html")
    summary, upper = page.locator(".brush-summary"), page.get_by_role("slider", name="up, upper end")
    upper.press("Home")
    expect(summary).to_have_text("2 rows selected. 9 more are selected in part.")
    assert [(row["Row"], row["Interest"]) for row in listed(page)] == [
        (f"r{i}", f"{min(100, 110 - 10 * i)}%") for i in range(11)
    ]
    upper.press("Shift+PageUp")
    assert ends(page, "column-0") == [24, 25]
    expect(summary).to_have_text("2 rows selected. 18 more are selected in part.")
    page.get_by_role("slider", name="Soft edge").press("Home")
    expect(summary).to_have_text("2 rows selected.")
    upper.press("Escape")
    expect(summary).to_contain_text("Drag along an axis")
    expect(page.locator("[data-player]")).not_to_have_attribute("data-step", "0")


def test_brushes_combine_move_and_clear(visit, course):
    page = visit(course.out / "ramp.html")
    summary = page.locator(".brush-summary")
    drag(page, "column-0", 0.105, 0.595)
    drag(page, "column-1", 0.105, 0.495)
    expect(summary).to_contain_text("11 rows selected.")
    page.get_by_label("Rows in").select_option("any")
    expect(summary).to_contain_text("81 rows selected.")
    page.get_by_role("button", name="more rows").click()
    assert len(listed(page)) == 99
    page.get_by_role("button", name="Remove the brush down: 10 to 50").click()
    page.locator(".parallel").scroll_into_view_if_needed()
    drag(page, "column-0", 0.3, 0.5)
    assert ends(page, "column-0") == [30, 80]
    drag(page, "column-0", 0.82, 0.92)
    assert ends(page, "column-0") == [30, 90]
    page.mouse.click(*along(page, "column-0", 0.5))
    expect(summary).to_contain_text("Drag along an axis")


def test_a_brush_on_the_label_follows_the_steps(visit, course):
    page = visit(course.out / "iris.html")
    page.mouse.click(*along(page, "label", 0.1))
    expect(page.locator(".brush-summary")).to_have_text("50 rows selected. By species: setosa (50).")
    assert {row["Cluster"].strip() for row in listed(page)} == {"1"}
    page.get_by_role("button", name="Restart").click()
    expect(page.locator(".selected-rows tbody td").first).to_have_text("–")


def test_many_columns_are_turned_through_and_hidden_brushes_still_select_every_row(visit, course):
    values = load_run(course.root / "scenarios/wide.toml").dataset.values
    page = visit(course.out / "wide.html")
    drag(page, "column-0", 0.9, 1.05)
    selected = f"{(values[:, 0] >= ends(page, 'column-0')[0]).sum()} rows selected."
    page.get_by_role("button", name="Later columns").click()
    expect(page.locator("[data-axis=column-0]")).to_have_count(0)
    expect(page.locator(".brush-summary")).to_contain_text(selected)
    expect(page.locator(".parallel-selection")).to_contain_text("brushes select among all 1,200")


def test_one_constant_column_and_one_cluster_can_be_brushed(visit, course):
    page = visit(course.out / "lone.html")
    expect(page.locator(".axis-name")).to_have_text(["x", "distance"])
    drag(page, "column-0", 0.3, 0.7)
    expect(page.locator(".brush-summary")).to_have_text("2 rows selected.")


def test_on_a_phone_a_finger_brushes_across_and_scrolls_down(visit, course):
    page = visit(course.out / "iris.html", phone=True)
    touch = page.context.new_cdp_session(page)

    def swipe(start, across, down):
        for i, kind in enumerate(["touchStart", *["touchMove"] * 4]):
            point = {"x": start[0] + across * i / 4, "y": start[1] + down * i / 4}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(along(page, "column-2", 0.01), 50, 0)
    expect(page.locator(".brush-summary")).to_contain_text("By species: setosa (50).")
    assert on_one_screen(page, ".parallel", ".status")
    assert axe_violations(page) == []
    swipe(along(page, "column-3", 0.5), 0, -120)
    page.wait_for_function("scrollY > 0")
    expect(page.locator(".axis.brushed")).to_have_count(1)


def test_a_brushed_view_passes_axe_in_the_dark(visit, course):
    page = visit(course.out / "iris.html", dark=True)
    drag(page, "margin", 0.2, 0.3)
    drag(page, "label", 0.4, 0.9)
    expect(page.get_by_label("Rows in")).to_be_visible()
    assert axe_violations(page) == []


def test_laying_out_the_axes_sets_off_no_loop_of_resizes(visit, course):
    page = visit("about:blank")
    # The browser tells only the window of such a loop.
    page.add_init_script("window.faults = []; addEventListener('error', (event) => faults.push(event.message))")
    page.goto((course.out / "iris.html").as_uri())
    page.locator("[data-axis=margin]").wait_for()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate("faults") == []


def test_a_log_scale_has_log_axes_and_its_note_is_true_of_principal_components(course, visit):
    page = visit(course.out / "log.html")
    expect(page.locator("[data-axis=column-0] .axis-ticks span")).to_have_text(["1", "10⁶"])
    # The middle of the axis is 1,000. On a linear axis, no row would be near it.
    drag(page, "column-0", 0.3, 0.7)
    expect(page.locator(".brush-summary")).to_contain_text("3 rows selected.")
    expect(page.locator(".player-notes")).to_contain_text("its ticks are not in those units")
