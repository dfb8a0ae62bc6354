"""The playground's settings, stepping, outcomes, and numbers in and out."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from explainer.core.kmeans import kmeans
from explainer.scenarios import load_run
from explainer.scenarios.generators import generate
from explainer.scenarios.scaling import standard_scaling
from explainer.theme import Theme
from explainer.theme.captions import caption
from tests.browser.playground_reader import Reader, build_site
from tests.browser.support import axe_violations
from tests.support import explainer


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("playground"))


@pytest.fixture
def open_lesson(site, visit):
    return lambda name, **options: Reader(visit(site.out / f"{name}.html", reduced_motion="reduce", **options))


def test_the_sliders_and_buttons_make_the_data_and_start_that_python_would(open_lesson):
    reader = open_lesson("free")
    for label, value in {"Points": 120, "True clusters": 5, "Spread": 0.5, "k, clusters to find": 7}.items():
        reader.set(label, value)
    reader.set("Start", "Farthest first")
    reader.press("New data", "New start")
    points = generate("blobs", 120, 5, 0.5, seed=1).values
    assert reader.saved() == (points.tolist(), kmeans(points, 7, "farthest", seed=1).steps[0].centroids.tolist())


def test_a_saved_scenario_replays_to_the_steps_that_the_reader_saw(open_lesson, tmp_path):
    reader = open_lesson("free")
    reader.set("Shape", "Moons")
    reader.set("Start", "Anywhere")
    expect(reader.figure.get_by_label("Spread")).to_be_disabled()
    (tmp_path / "saved.toml").write_bytes(reader.download().read_bytes())
    replayed = json.loads(explainer("trace", tmp_path / "saved.toml").stdout)
    assert len(replayed["points"]) == 300
    assert reader.figure.get_by_label("History").get_attribute("max") == str(len(replayed["steps"]) - 1)
    trace, strings = load_run(tmp_path / "saved.toml").trace, Theme().strings
    for step in range(1, len(replayed["steps"])):
        reader.set("History", step)
        assert reader.status.inner_text() == caption(trace, step, strings)


def test_assign_and_update_take_turns_and_a_round_does_both(open_lesson):
    reader = open_lesson("free")
    reader.set("k, clusters to find", 6)
    expect(reader.button("Update")).to_be_disabled()
    steps = []
    for name in ("Assign", "Update", "One round", "Assign", "One round"):
        reader.press(name)
        steps.append(reader.step)
    assert steps == [1, 2, 4, 5, 6]
    reader.press("To the end")
    expect(reader.status).to_contain_text("converged")
    expect(reader.button("Assign")).to_be_disabled()


def test_outcomes_are_logged_by_inertia_brought_back_and_kept_with_their_data(open_lesson):
    reader = open_lesson("four")
    cards = reader.figure.locator(".playground-outcomes button")
    expect(cards).to_have_count(0)
    reader.press("To the end", "Restart", "To the end")
    reader.set("Start", "Farthest first")
    reader.press("To the end", "New start", "To the end")
    expect(cards).to_have_text(["Inertia 4 k = 2, 2 starts best so far", "Inertia 9 k = 2, 1 start"])
    cards.last.click()
    expect(reader.status).to_contain_text("Inertia stays at 9")
    expect(cards.last).to_be_focused()
    assert reader.saved()[1] == [[1, 1], [1, 3]]
    reader.press("New data")
    expect(cards).to_have_count(0)
    reader.press("Undo")
    expect(cards).to_have_count(2)


def test_a_scaled_scenario_opens_on_its_own_run_and_reads_out_its_own_units(open_lesson, site):
    reader, run = open_lesson("scaled"), load_run(site.root / "scenarios/scaled.toml")
    assert reader.status.inner_text() == caption(run.trace, -1, Theme().strings)
    assert reader.saved() == (run.points.tolist(), run.trace.steps[0].centroids.tolist())
    reader.learn_axes()
    for hours, marks in ([2, 45], [11, 85]):
        reader.click(hours, marks)
        (cluster,) = run.trace.predict(run.scaling.apply([[hours, marks]]))
        expect(reader.status).to_contain_text(f"would join cluster {cluster + 1}")
    reader.set("k, clusters to find", 3)
    expect(reader.status).to_contain_text("converged")


def test_a_slider_on_many_points_leaves_a_whole_run_once_it_rests(open_lesson):
    reader = open_lesson("free")
    slide = "slider => { slider.value = 5000; slider.dispatchEvent(new Event('input')) }"
    reader.figure.get_by_label("Points", exact=True).evaluate(slide)
    steps = kmeans(generate("blobs", 5000).values, 3, "random").steps
    expect(reader.figure.get_by_label("History")).to_have_attribute("max", str(len(steps) - 1))


def test_k_above_the_distinct_points_is_explained_and_still_runs(open_lesson):
    reader = open_lesson("four")
    reader.set("k, clusters to find", 9)
    expect(reader.status).to_contain_text("k is 9, but there are only 4 distinct points")
    reader.press("To the end")
    expect(reader.status).to_contain_text("Inertia stays at 0")


def test_pasted_and_dropped_numbers_are_plotted_and_a_bad_line_changes_nothing(open_lesson):
    reader = open_lesson("four")
    reader.figure.get_by_text("Use your own numbers").click()
    reader.figure.get_by_role("textbox").fill("<b>a</b>;b\n1,5;2\n3;4\n9;9")
    reader.press("Plot these numbers")
    assert reader.saved()[0] == [[1.5, 2], [3, 4], [9, 9]]
    assert '"<b>a</b>"' in reader.download().read_text(encoding="utf-8")

    send = """(plot, [type, text]) => {
        const data = new DataTransfer();
        if (type === "drop") data.items.add(new File([text], "table.csv"));
        else data.setData("text/plain", text);
        const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        plot.focus();
        plot.dispatchEvent(type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options));
    }"""
    reader.plot.evaluate(send, ["drop", "x,y\n1,2\n3,4x\n"])
    expect(reader.figure.get_by_role("alert")).to_contain_text("Line 3: “4x” is not a number")
    assert len(reader.saved()[0]) == 3
    reader.plot.evaluate(send, ["paste", "7\t7\n7\t7\n"])
    expect(reader.status).to_contain_text("only 1 distinct point")
    assert reader.saved() == ([[7, 7], [7, 7]], [[7, 7]])


def replayed(reader, folder):
    (folder / "saved.toml").write_bytes(reader.download().read_bytes())
    return load_run(folder / "saved.toml")


def test_a_pasted_table_is_shown_as_read_and_can_be_corrected_and_replayed(open_lesson, tmp_path):
    reader = open_lesson("four")
    reader.paste("2019\t2020\n61\t70\n55\t58.125")
    assert reader.table() == [["x", "y"], ["2019", "2020"], ["61", "70"], ["55", "58.125"]]
    expect(reader.figure.get_by_role("table")).to_be_in_viewport(ratio=1)
    reader.figure.get_by_label("The first line names the columns").check()
    assert reader.table() == [["2019", "2020"], ["61", "70"], ["55", "58.125"]]
    assert replayed(reader, tmp_path).points.tolist() == [[61, 70], [55, 58.125]]
    reader.press("Undo")
    expect(reader.figure.get_by_label("The first line names the columns")).not_to_be_checked()

    for header, names in {
        "Age\t%": ["Age", "%"],
        "Тест 1;b": ["Тест 1", "b"],
        "score,score": ["score", "score (2)"],
    }.items():
        separator = next(mark for mark in "\t;," if mark in header)
        reader.paste(f"{header}\n1{separator}2\n3{separator}4")
        assert reader.table()[0] == replayed(reader, tmp_path).dataset.columns == names

    reader.paste("1,5\n2,25\n7,5")
    expect(reader.status).to_contain_text("If the commas are decimal marks")
    reader.set("Separator", "None: one column")
    assert reader.table() == [["x"], ["1.5"], ["2.25"], ["7.5"]]
    assert replayed(reader, tmp_path).points.tolist() == [[1.5, 0], [2.25, 0], [7.5, 0]]

    reader.paste("15.200;3\n870;4")
    expect(reader.figure.get_by_role("alert")).to_contain_text("Choose the decimal mark.")
    reader.set("Decimal mark", "Comma")
    assert reader.saved()[0] == [[15200, 3], [870, 4]]
    assert axe_violations(reader.page) == []


AGES = [[23, 31000], [0, 0], [61, 33500.5], [58, 92000], [25, 88000]]
AGES_TEXT = "age,income\n" + "\n".join(f"{age},{income}" for age, income in AGES)


def test_columns_of_unlike_spread_get_an_offer_to_standardise(open_lesson, tmp_path):
    reader = open_lesson("four")
    reader.paste(AGES_TEXT)
    ages, incomes = np.std(AGES, axis=0)
    expect(reader.status).to_contain_text(f"“income” spreads {incomes / ages:,.0f} times as widely as “age”")
    reader.figure.get_by_label("Standardise the columns").check()
    values, run = np.array(AGES), replayed(reader, tmp_path)
    np.testing.assert_allclose(run.points, standard_scaling(values).apply(values))
    reader.press("To the end")
    assert reader.status.inner_text() == caption(run.trace, -1, Theme().strings)
    reader.figure.get_by_label("Standardise the columns").uncheck()
    assert reader.saved()[0] == AGES


def test_work_is_kept_over_a_reload_and_back_until_the_reader_starts_over(open_lesson, site):
    reader = open_lesson("four")
    opening = reader.saved()
    reader.paste(AGES_TEXT)
    reader.figure.get_by_label("Standardise the columns").check()
    reader.press("To the end")
    reader.set("k, clusters to find", 3)
    reader.press("Step")
    work = reader.saved()

    reader.page.reload()
    assert (reader.step, reader.saved()) == (1, work)
    expect(reader.button("Undo")).to_be_disabled()
    reader.page.goto((site.out / "free.html").as_uri())
    assert len(reader.saved()[0]) == 300
    reader.page.go_back()
    assert (reader.step, reader.saved()) == (1, work)
    expect(reader.figure.get_by_role("textbox")).to_have_value(AGES_TEXT)
    expect(reader.figure.get_by_label("Standardise the columns")).to_be_checked()
    expect(reader.figure.get_by_label("k, clusters to find")).to_have_value("3")
    reader.figure.locator(".playground-outcomes button").click()
    expect(reader.figure.get_by_label("k, clusters to find")).to_have_value("2")

    reader.press("Start over")
    reader.page.reload()
    assert reader.saved() == opening
    expect(reader.button("Start over")).to_have_count(0)


def test_on_a_laptop_the_plot_and_step_show_as_the_page_opens(site, visit):
    page = visit(site.out / "free.html", viewport={"width": 1366, "height": 768})
    for part in (
        page.locator(".plot"),
        *(page.get_by_role("button", name=name, exact=True) for name in ("Step", "Assign")),
    ):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_phone_held_sideways_shows_a_tall_plot_with_its_controls(open_lesson):
    reader = open_lesson("free", phone=True, viewport={"width": 750, "height": 340})
    reader.plot.evaluate("plot => scrollBy({top: plot.getBoundingClientRect().top - 8, behavior: 'instant'})")
    assert reader.plot.bounding_box()["height"] > 280
    for part in (reader.figure.get_by_role("radiogroup"), reader.plot, reader.button("Step"), reader.status):
        expect(part).to_be_in_viewport(ratio=1)
    reader.press("New data")
    expect(reader.plot).to_be_in_viewport(ratio=0.95)
    assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("look", [{"dark": True}, {"phone": True}])
def test_axe_finds_nothing_and_the_plot_shares_a_screen_with_its_controls(open_lesson, look):
    reader = open_lesson("free", **look)
    for part in (reader.figure.get_by_role("radiogroup"), reader.plot, reader.button("Assign"), reader.status):
        expect(part).to_be_in_viewport(ratio=1)
    reader.press("To the end")
    reader.figure.get_by_text("Use your own numbers").click()
    assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe_violations(reader.page) == []


def test_without_javascript_one_run_is_told_and_no_dead_control_shows(site, visit):
    figure = visit(site.out / "free.html", java_script_enabled=False).locator("[data-playground]")
    expect(figure.get_by_text("The run converged")).to_be_visible()
    expect(figure.get_by_role("button")).to_have_count(0)
