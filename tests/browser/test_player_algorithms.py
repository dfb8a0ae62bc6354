"""The player of every algorithm but k-means: what it draws, says and downloads, against what Python worked out."""

import csv
import io
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import explainer
from explainer import limits
from explainer.core.distances import distances
from explainer.core.gaussian_mixture import Mixture, shares_of
from explainer.core.k_medoids import swap_costs
from explainer.core.marks import LASTING
from explainer.scenarios import load_run
from explainer.theme import Theme
from explainer.theme.captions import caption
from tests.browser.support import PHONE, axe_violations
from tests.samples import add_photo
from tests.support import Course

BLOBS = '[data]\ngenerator = "blobs"\nn = 40'
WIDE = f"[data]\npoints = {np.random.RandomState(0).normal(size=(25, 3)).round(2).tolist()}"
LINE = "[data]\npoints = [[0], [1], [2], [3], [9], [20], [21], [22]]"
SCENARIOS = {
    "batch": f'algorithm = "mini-batch"\nk = 3\nbatch = 6\nmax_iter = 4\n{BLOBS}',
    "medoids": f'algorithm = "k-medoids"\nk = 3\ninit = "random"\nmetric = "manhattan"\n{BLOBS}',
    "mixture": f'algorithm = "gaussian-mixture"\nk = 2\nmax_iter = 3\nscale = "standard"\n{WIDE}',
    "diagonal": f'algorithm = "gaussian-mixture"\nk = 2\nmax_iter = 2\ncovariance = "diag"\n{WIDE}',
    "bells": f'algorithm = "gaussian-mixture"\nk = 2\nmax_iter = 2\ncovariance = "spherical"\n{LINE}',
    "dbscan": f'algorithm = "dbscan"\neps = 1\nmin_points = 3\n{LINE}',
    "shadows": f'algorithm = "dbscan"\neps = 1.8\nmin_points = 3\nmetric = "manhattan"\n{WIDE}',
    "noise": f'algorithm = "dbscan"\neps = 0.001\n{BLOBS}',
    "tree": f'algorithm = "hierarchical"\nk = 3\nlinkage = "single"\n{LINE}',
    "own": '[data]\ntrace = "../own.json"',
}
EXTRAS = """
/// player | dbscan
    vary: eps = 0.5, 20
    step: last
///
/// player | tree
    vary: linkage = ward
    step: last
///
/// player | photo
    vary: k = 2, 3
    step: last
///
/// player | noise
    view: parallel
    step: last
///
/// player | sampled
///
/// player | slopes
///
/// story | dbscan
@ last
The end.
///
/// story | tree
@ 1
A merge.

@ last
The cut.
///
/// player | tree
    view: parallel
    step: 1
///
/// player | wide
    view: parallel
    vary: scale = range
    step: last
///
/// player | wide
    view: parallel
    vary: k = 1
///
"""


def own_trace():
    recorder = explainer.Recorder([[0, 0], [1, 0], [5, 5], [6, 5]])
    recorder.step("start", caption="<b>Four</b> {points}.")
    recorder.step("split", [0, 0, 0, 0], [[3, 2.5]], measures={"gap": 3}, segments=[[[0, 0], [6, 5]]], discs=[1])
    recorder.step("split", [0, 0, 1, -1], [[0.5, 0], [5, 5]], radius=1, discs=[0], covariances=[1, 2], batch=[0, 3])
    recorder.step("join", [0, 0, 0, 0], [[3, 2.5]], highlight=[], merged=1, medoids=[0])
    return recorder.trace()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("algorithms"))
    own_trace().save(course.root / "own.json")
    for name, toml in SCENARIOS.items():
        course.scenario(name, toml)
    course.scenario("sampled", 'algorithm = "dbscan"\neps = 0.3\n[data]\ngenerator = "blobs"\nn = 3600')
    course.scenario("wide", f"k = 2\n{WIDE}")
    slopes = [[0, 0], [3, 2], [10, 12], [14, 9], [30, 0], [26, -4]]
    course.scenario("slopes", f'algorithm = "hierarchical"\nk = 1\nlinkage = "single"\n[data]\npoints = {slopes}')
    add_photo(course, "photo", np.random.RandomState(0).randint(1, 256, (6, 8, 3), np.uint8))
    photo = course.root / "scenarios/photo.toml"
    photo.write_text('algorithm = "mini-batch"\nbatch = 4\nmax_iter = 3\n' + photo.read_text())
    course.lesson("".join(f"/// player | {name}\n///\n" for name in SCENARIOS) + EXTRAS)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "PAGE_CELLS", 6400)
        course.build()
    return course


@pytest.fixture(scope="module")
def page(site, browser):
    page, faults = browser.new_page(**PHONE, color_scheme="dark", reduced_motion="reduce"), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.goto((site.out / "intro.html").as_uri())
    yield page
    page.close()
    assert faults == []


def trace_of(site, name):
    return load_run(site.root / f"scenarios/{name}.toml").trace


def player(page, name, which=0):
    figure = page.locator(f"[data-player={name}]").nth(which)
    figure.scroll_into_view_if_needed()
    figure.locator(".readout:not(:empty)").first.wait_for(state="attached")
    return figure


def script(page, name, body, given=None):
    """`scatter` is a plot of the run, and `show(patch)` draws it and waits for its marks."""
    source = f"""async ([name, given]) => {{
        const {{ embeddedTrace }} = await $import("model/packing");
        const {{ initialState }} = await $import("views/shared/view");
        const trace = embeddedTrace(JSON.parse(document.querySelector(`[data-player=${{name}}]`).dataset.setup).run);
        const host = document.body.appendChild(document.createElement("div"));
        const scatter = (await $import("views/scatter")).createView(host, {{ inspect: false }});
        const show = async (patch) => {{
            scatter.draw(initialState({{ trace, layers: ["regions", "trails", "lines"], ...patch }}));
            while (!scatter.marks) await new Promise((next) => setTimeout(next));
            await scatter.marks.painters[0].loadCards?.();
        }};
        const {{ explain }} = await $import("views/scatter/inspector");
        const card = (kind, index) =>
            explain(scatter.marks, scatter.scene, {{ kind, index }}).map((line) => line.textContent);
        given = JSON.parse(given);
        try {{ return JSON.stringify(await (async () => {{ {body} }})()); }} finally {{ host.remove(); }}
    }}"""
    return json.loads(page.evaluate(source, [name, json.dumps(given)]))


def card(page, name, step, index, kind="point"):
    lines = script(page, name, f'await show({{ step: {step} }}); return card("{kind}", {index})')
    return "\n".join(filter(None, lines))


def download(page, figure, name):
    if not figure.locator(".player-more[open]").count():
        figure.get_by_text("Data and link").click()
    with page.expect_download() as started:
        figure.get_by_role("button", name=name).click()
    return started.value.path().read_text(encoding="utf-8-sig")


def rounded(text):
    """A mark that lasts means the same whether or not a later step repeats it."""
    trace, lasting = json.loads(text, parse_float=lambda number: float(f"{float(number):.9g}")), {}
    for step in trace["steps"]:
        lasting |= {name: mark for name, mark in step.items() if name in LASTING}
        step |= lasting
    return trace


@pytest.mark.parametrize("name", [*SCENARIOS, "sampled"])
def test_every_step_and_tween_draws_and_has_cards_and_labels(site, page, name):
    body = """
        const steps = [];
        for (const step of trace.n > 99 ? [1, 5, trace.last] : trace.steps.keys()) {
            await show({ step, from: Math.max(0, step - 1), progress: 0.5 });
            await show({ step, from: Math.min(trace.last, step + 1), progress: 0.5 });
            const cards = [0, 1, 3].map((row) => card("point", row));
            scatter.marks.inspect?.(host.querySelector("canvas").getContext("2d"), scatter.scene, 0);
            cards.push(...trace.steps[step].centroids.map((_, cluster) => card("centroid", cluster)));
            steps.push({ step, cards: cards.join(), labels: trace.labelsAt(step) && [...trace.labelsAt(step)] });
        }
        return { steps, rows: trace.sample && [...trace.sample] };"""
    trace, found = trace_of(site, name), script(page, name, body)
    for step in found["steps"]:
        labels = trace.steps[step["step"]].labels
        assert step["labels"] == (None if labels is None else labels[found["rows"] or slice(None)].tolist())
        assert not re.search(r"NaN|undefined|–|\{\w+\}", step["cards"])


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_trace_download_is_the_published_trace(site, page, name):
    body = 'return (await $import("model/exports")).traceJson(trace, null)'
    assert rounded(script(page, name, body)) == rounded((site.out / f"traces/{name}.json").read_text())


@pytest.mark.parametrize("step", [1, 2, 3])
def test_a_merges_distance_is_written_clear_of_its_line(page, step):
    body = """await show({ step: given });
        const pen = scatter.element.querySelector("canvas").getContext("2d");
        let label;
        pen.fillText = (text, x, y) => (label = [x, y]);
        scatter.redraw();
        const { segmentsAt } = await $import("views/scatter/marks/shapes");
        return [label, segmentsAt(scatter.scene, given)[0], scatter.scene.em];"""
    (x, y), ends, em = script(page, "slopes", body, step)
    line_y = np.interp(x, *np.array(sorted(ends)).T)
    assert abs(y - line_y) > 0.75 * em


def test_a_card_says_why_a_point_is_core_border_or_noise(page):
    assert "3 ≥ 3 (MinPts): enough for a core point" in (core := card(page, "dbscan", "trace.last", 1))
    assert core.endswith("A core point of cluster 1.")
    assert "2 < 3 (MinPts): too few" in (border := card(page, "dbscan", "trace.last", 3))
    assert border.endswith("A border point of cluster 1, since it lies within eps of core point 3.")
    assert card(page, "dbscan", 1, 4).endswith("so it will be noise.")
    assert card(page, "dbscan", "trace.last", 4).endswith("Noise, since no core point lies within eps.")


@pytest.mark.parametrize("name", ["mixture", "diagonal", "bells"])
def test_shares_are_those_of_the_last_expect(site, page, name):
    trace = trace_of(site, name)
    step = trace.steps[3]
    shares = shares_of(trace.points, Mixture(step.marks["weights"], step.centroids, step.marks["covariances"]))[4]
    for index in (3, 4):
        shown = re.findall(r"→ ([\d.]+)%", card(page, name, index, 4))
        assert list(map(float, shown)) == pytest.approx(100 * shares, abs=0.051)


def test_a_card_prices_the_swap_that_the_run_then_makes(site, page):
    trace = trace_of(site, "medoids")
    costs = swap_costs(distances(trace.points, trace.points, "manhattan"), trace.steps[1].marks["medoids"])
    cluster, row = np.unravel_index(costs.argmin(), costs.shape)
    saved = Theme().strings.number(trace.steps[1].measures["cost"] - trace.steps[2].measures["cost"])
    assert card(page, "medoids", 1, row).endswith(f"Swapping it for medoid {cluster + 1} would save {saved}.")
    assert card(page, "medoids", "trace.last", 0).endswith("would save nothing.")


def test_a_centroid_shows_how_far_its_batch_moves_it(site, page):
    trace = trace_of(site, "batch")
    first, second = (np.bincount(step.labels[step.marks["batch"]], minlength=3) for step in trace.steps[2:5:2])
    cluster = second.argmax()
    text = card(page, "batch", 4, cluster, "centroid")
    assert f"moves {second[cluster]}/{(first + second)[cluster]} of the way" in text
    assert text.endswith(f"= {Theme().strings.number(trace.steps[4].centroids[cluster, 1])}")


def test_a_card_tells_a_points_last_merge_and_its_next(page):
    text = card(page, "tree", 3, 0)
    assert "Merge 3 made that cluster from 3 + 1 points, at a distance of 1." in text
    assert "Merge 6 will join it to 1 more point, at a distance of 6." in text


def test_caption_pseudocode_table_and_csv_follow_the_step(site, page):
    figure, trace = player(page, "dbscan"), trace_of(site, "dbscan")
    figure.get_by_role("slider", name="History").fill("3")
    expect(figure.get_by_role("status")).to_have_text(caption(trace, 3, Theme().strings))
    expect(figure.locator(".pseudocode [aria-current]")).to_contain_text("Add every point within eps")
    expect(figure.locator("[data-chart=inertia] p")).to_have_text(["Points clustered", "3"])
    figure.get_by_text("Data and link").click()
    figure.get_by_text("Table of steps").click()
    expect(figure.locator("tr[aria-current] > *")).to_have_text(["Cluster 1 grows", "2", "3"])
    assert figure.locator("[data-layer]").count() == 0
    rows = list(csv.DictReader(io.StringIO(download(page, figure, "Rows CSV"))))
    assert [row["cluster"] for row in rows] == ["1", "1", "1", "1", "", "2", "2", "2"]
    assert [row["kind"] for row in rows[:5]] == ["border", "core", "core", "border", "noise"]
    assert [row["cluster at step 3"] for row in rows[:4]] == ["1", "1", "1", ""]


def test_an_authors_caption_stays_text(page):
    expect(player(page, "own").get_by_role("status")).to_have_text("<b>Four</b> {points}.")


def test_vary_changes_the_run_by_keyboard_and_stays_at_the_end(page):
    figure = player(page, "dbscan", 1)
    figure.get_by_role("slider", name="eps").press("ArrowLeft")
    expect(figure.get_by_role("status")).to_contain_text("8 points are not within eps")
    figure.get_by_role("slider", name="eps").press("End")
    expect(figure.get_by_role("status")).to_contain_text("The run found 1 cluster")
    expect(figure.get_by_role("slider", name="eps")).to_have_attribute("aria-valuetext", "20")
    assert json.loads(download(page, figure, "Trace JSON"))["settings"]["eps"] == 20


def test_vary_gives_each_hierarchy_its_own_dendrogram(site, page):
    figure = player(page, "tree", 1)
    for linkage in ("ward", "single"):
        figure.get_by_label("linkage").select_option(label=linkage)
        trace = explainer.hierarchical(trace_of(site, "tree").points, 3, linkage)
        expect(figure.get_by_role("status").first).to_have_text(caption(trace, -1, Theme().strings))
        figure.locator(".player-tree").get_by_role("slider").press("ArrowUp")
        expect(figure.get_by_role("status").first).to_contain_text("2 clusters")
    rows = list(csv.DictReader(io.StringIO(download(page, figure, "Rows CSV"))))
    assert [row["cluster at this cut"] for row in rows] == ["1"] * 5 + ["2"] * 3


def test_vary_repaints_a_photo_in_as_many_colours(page):
    figure = player(page, "photo")
    for place, k in [("0", 2), ("1", 3), ("0", 2)]:
        figure.get_by_role("slider", name="k", exact=True).fill(place)
        expect(figure.locator(".photo-palette > [title]")).to_have_count(k)


def test_vary_changes_the_scale_in_the_parallel_view_and_keeps_the_brush(site, page):
    figure = player(page, "wide")
    figure.locator(".brush-handle").first.press("ArrowUp")
    expect(figure.locator(".brush-summary")).to_contain_text("selected")
    selected, distances = (
        figure.locator(".brush-summary").inner_text().split(".")[0],
        figure.locator(".axis.extra").first,
    )
    before = distances.inner_text()
    figure.get_by_label("scale", exact=True).select_option(label="range")
    run = load_run(site.root / "scenarios/wide.toml").varied(scale="range")
    expect(figure.get_by_role("status").first).to_have_text(caption(run.trace, -1, Theme().strings))
    expect(distances).not_to_have_text(before, use_inner_text=True)
    expect(figure.locator(".plot-axes p")).to_contain_text(f"{run.plane.explained:.0%}")
    expect(figure.locator(".axis.brushed")).to_have_count(1)
    expect(figure.locator(".brush-summary")).to_contain_text(selected)


def test_a_brush_rests_while_the_run_lacks_its_axis(page):
    figure = player(page, "wide", 1)
    figure.get_by_role("slider", name="margin, upper").press("ArrowLeft")
    for key, words in [("Home", "Drag along an axis"), ("End", "rows selected")]:
        figure.get_by_role("slider", name="k", exact=True).press(key)
        expect(figure.locator(".brush-summary")).to_contain_text(words)


def test_the_parallel_view_colours_only_the_rows_that_a_hierarchy_has_merged(page):
    figure = player(page, "tree", 2)
    colours = figure.evaluate("""async (figure) => {
        const pen = figure.querySelector(".lines-rows").getContext("2d"), colours = [];
        pen.stroke = () => colours.push(pen.strokeStyle);
        figure.querySelector(".parallel-main").style.marginTop = "1px";
        while (colours.length < 8) await new Promise(requestAnimationFrame);
        return colours.slice(0, 8);
    }""")
    assert colours == [colours[0]] * 2 + [colours[2]] * 6
    assert colours[0] != colours[2]


def test_a_story_gives_its_runs_own_measure_and_a_hierarchy_its_dendrogram(page):
    story = page.locator("[data-story=tree]")
    story.locator(".passage").first.evaluate("passage => passage.scrollIntoView()")
    expect(story.locator(".story-status")).to_contain_text("Merge distance: 1")
    expect(story.locator(".dendrogram canvas")).to_be_in_viewport(ratio=1)
    story.get_by_role("button", name="Next passage").click()
    story.get_by_role("slider").press("ArrowUp")
    expect(story.get_by_role("slider")).to_contain_text("2")
    expect(page.locator("[data-story=dbscan] .story-status")).to_contain_text("Points clustered: 7")


def test_a_phone_has_no_violation_and_no_sideways_scroll(page):
    for name, which in [("noise", 1), ("mixture", 0), ("tree", 0)]:
        player(page, name, which)
    assert player(page, "noise", 1).locator(".parallel-axes > *").count() == 3
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe_violations(page) == []


def test_a_trace_of_any_algorithm_plays_in_a_notebook(visit, tmp_path):
    cell = tmp_path / "cell.html"
    cell.write_text(f"<!doctype html><meta charset=utf-8>{explainer.hierarchical([0, 1, 9], 2)._repr_html_()}", "utf-8")
    frame = visit(cell).frame_locator("iframe")
    frame.get_by_role("button", name="Step", exact=True).click()
    expect(frame.get_by_role("status").first).to_contain_text("points 1 and 2 are now the nearest, at a distance of 1.")
    expect(frame.locator(".mark-key")).to_have_count(3)
