"""Holds what the page unpacks, captions and draws to what Python worked out."""

import csv
import io
import json
import tomllib
from types import SimpleNamespace

import numpy as np
import pytest

from explainer import limits
from explainer.core import packing
from explainer.core.measures import margins
from explainer.figures.draw.regions import regions
from explainer.figures.draw.scatter import jitter
from explainer.lessons.playback.embed import group_hues
from explainer.scenarios import load_run
from tests.browser.support import DESKTOP
from tests.samples import BLOBS, add_iris, add_photo, add_table
from tests.support import REPOSITORY, Course

CAPTIONS = tomllib.loads((REPOSITORY / "tests/theme/captions.toml").read_text(encoding="utf-8"))
CLASS = 'who,hours,mark,@set\n=1+1,1,20,</script>\n"B, ""b""",2.5,95,-x\nC,NA,3,y\nD,11,35,y\nE,12,90,y\nF,6,55.5,y\n'
LINES = {"stacked": 7, "narrow": 20, "wide": 60}
WHOLE_RUNS = ["blobs", "iris", "class", "far", "photo", "many", "empty"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("model"))
    for name, case in CAPTIONS.items():
        course.scenario(name, case["scenario"])
    course.scenario("blobs", BLOBS.format(k=5, seed=2))
    course.scenario("far", f"k = 2\n[data]\npoints = {[[1.7e9 + x] for x in (0, 1, 10, 11)]}")
    for name, count in LINES.items():
        course.scenario(name, f"k = 2\n[data]\npoints = {[[row % 5] for row in range(count)]}")
    course.scenario("many", 'k = 256\n[data]\ngenerator = "uniform"\nn = 500')
    course.scenario("large", 'k = 4\nmax_iter = 4\n[data]\ngenerator = "uniform"\nn = 6000')
    add_iris(course)
    named = 'columns = ["hours", "mark"]\nnames = "who"\nlabel = "@set"'
    add_table(course, "class", CLASS, 'k = 3\nscale = "standard"', named)
    pixels = np.random.RandomState(0).randint(1, 256, (9, 12, 4), np.uint8)
    pixels[..., 3] = np.where(pixels[..., 3] < 30, 0, 255)
    add_photo(course, "photo", pixels)
    players = "".join(f"/// player | {name}\n///\n" for name in {*CAPTIONS, *WHOLE_RUNS, *LINES, "large"})
    course.lesson(f"{players}/// player | iris\n    view: parallel\n///\n/// playground\n///")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "PAGE_CELLS", 8000)
        course.build()
    return course


@pytest.fixture(scope="module")
def script(site, browser):
    """`script(body, name)` runs JavaScript with `trace`, `photo`, `given` and `use(module)`, and gives its result."""
    page = browser.new_page(**DESKTOP)
    page.goto((site.out / "intro.html").as_uri())

    def run(body, name="level", given=None):
        source = f"""async ([name, given]) => {{
            const use = $import;
            const {{ embeddedTrace, loadPoints }} = await use("model/packing");
            const {{ setup }} = document.querySelector(`[data-player=${{name}}]`).dataset;
            const trace = embeddedTrace(JSON.parse(setup).run);
            const photo = await loadPoints(trace);
            given = JSON.parse(given);
            return JSON.stringify(await (async () => {{ {body} }})());
        }}"""
        return json.loads(page.evaluate(source, [name, json.dumps(given)]))

    yield run
    page.close()


def trace_file(script, name):
    return json.loads(script('return (await use("model/exports")).traceJson(trace, photo)', name))


def scene(script, name, step, **patch):
    """Where a scatter view of 500 by 400 pixels puts things, and the colours that it paints under the points."""
    body = """
        const host = document.body.appendChild(document.createElement("div"));
        host.style = "width: 500px; --plot-height: 400px";
        const scatter = (await use("views/scatter")).createView(host, { inspect: false });
        scatter.draw((await use("views/shared/view")).initialState({ trace, ...given }));
        const { x, y, centroids, area } = scatter.scene;
        const { data } = host.querySelector("canvas").getContext("2d").getImageData(0, 0, 500, 400);
        const points = [...x].map((across, row) => [across, y[row]]);
        const paint = points.map(([u, v]) => [...data.slice(4 * (500 * (v | 0) + (u | 0))).slice(0, 4)]);
        const ticks = [0, 1].map((axis) => axes.ticksOf(trace, scatter.scene, axis));
        host.remove();
        return { points, centroids, area, paint, ticks };"""
    return script('const axes = await use("views/shared/axes");' + body, name, {"step": step, **patch})


@pytest.mark.parametrize("name", CAPTIONS)
def test_the_page_gives_the_captions_that_python_gives(script, name):
    body = 'const { caption } = await use("model/captions"); return trace.steps.map((_, i) => caption(trace, i))'
    assert script(body, name) == script("return trace.captions", name) == CAPTIONS[name]["captions"]


def test_packed_numbers_come_back_bit_for_bit(script):
    random = np.random.RandomState(0)
    cases = [[], [0], [127, 128, 16383, 16384], [2**49, -(2**49)], [1e300, 5e-324], [0.1 + 0.2], [1] * 40 + [0.125]]
    cases.append([1 / 3, 2 / 7, -1e300] * 5)
    for digits in range(12):
        cases.append((random.normal(size=60) * 10.0 ** random.randint(-3, 10)).round(digits).tolist())
    body = 'const { unpackNumbers } = await use("model/packing"); return given.map((each) => [...unpackNumbers(each)])'
    assert script(body, given=[packing.pack_numbers(case) for case in cases]) == cases


@pytest.mark.parametrize("rows", [np.arange(300), np.arange(3, 250, 2)])
def test_steps_in_any_order_come_back_with_their_noise_and_thousands_of_clusters(script, rows):
    random, labels, steps, expected = np.random.RandomState(0), np.full(300, -1), [], []
    for index, count in enumerate([0, 0, 40, 7, 0, 300, 1, 0, 0, 120]):
        changed = np.sort(random.permutation(300)[:count])
        labels[changed] = random.randint(-2000, 5000, count).clip(-1)
        told = {
            "phase": ["find", "grow", "merge"][random.randint(3)],
            "round": 50 * index,
            "sizes": random.randint(9, size=index // 2).tolist(),
            "centroids": random.normal(size=(index % 3, 2)).tolist(),
            "measures": [{}, {"sizes": 0.0}, {"sizes": 0.0, "height": -2.5}, {"height": 1.5}][index % 4],
        }
        steps.append(SimpleNamespace(**told, changed=changed, to=labels[changed], inertias=None))
        expected.append(told | {"switched": count, "labels": labels[rows].tolist() if index > 1 else None})
    body = """
        const steps = (await use("model/packing")).unpackSteps(given.steps, given.n, 2);
        const run = new (await use("model/trace")).Trace({ n: given.n, steps });
        return run.steps.map(({ phase, round, sizes, centroids, measures, switched }, i) =>
            ({ phase, round, sizes, centroids, measures, switched, labels: run.labelsAt(i) && [...run.labelsAt(i)] }));
    """
    assert script(body, given={"steps": packing.pack_steps(steps, rows), "n": len(rows)}) == expected


@pytest.mark.parametrize("name", ["blobs", "large"])
def test_the_plot_draws_a_step_with_noise_thousands_of_clusters_and_no_centroids(script, name):
    body = """
        const changed = [...Array(trace.n).keys()];
        const to = changed.map((row) => (row % 2 ? -1 : 3000 + row));
        const steps = [{ phase: "grow", round: 1, centroids: [], switched: trace.n, changed, to }];
        const run = new trace.constructor({ n: trace.n, k: 0, steps, painters: ["lloyd"] }, () => trace.cells);
        const host = document.body.appendChild(document.createElement("div"));
        const scatter = (await use("views/scatter")).createView(host, { inspect: false });
        const { initialState } = await use("views/shared/view");
        scatter.draw(initialState({ trace: run, layers: ["regions", "trails", "lines"] }));
        const pen = host.querySelector("canvas").getContext("2d");
        host.remove();
        const { x, y } = scatter.scene;
        return changed.slice(0, 200).map((row) => [...pen.getImageData(x[row], y[row], 1, 1).data.slice(0, 3)]);"""
    saturation = np.ptp(script(body, name), axis=1)
    assert np.median(saturation[1::2]) < 40 < np.median(saturation[::2])


@pytest.mark.parametrize("name", WHOLE_RUNS)
def test_the_downloaded_trace_is_the_published_trace(site, script, name):
    published, downloaded = json.loads((site.out / f"traces/{name}.json").read_bytes()), trace_file(script, name)
    assert downloaded.pop("distances") == pytest.approx(published.pop("distances"), rel=1e-14)
    assert downloaded == published


def test_a_sample_keeps_the_labels_of_its_rows_at_every_step(site, script):
    steps = load_run(site.root / "scenarios/large.toml").trace.steps
    sample = trace_file(script, "large")["sample"]
    assert (sample["of"], len(sample["rows"])) == (6000, 4000)
    labels = script("return trace.steps.slice(1).map((_, i) => [...trace.labelsAt(i + 1)])", "large")
    assert labels == [step.labels[sample["rows"]].tolist() for step in steps[1:]]


def test_the_csv_has_the_datas_own_units_and_no_live_formula(site, script):
    text = script('return (await use("model/exports")).rowsCsv(trace)', "class")
    header, *rows = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    trace = load_run(site.root / "scenarios/class.toml").trace
    assert header == ["row", "name", "hours", "mark", "'@set", "cluster", "distance"]
    assert [row[1:5] for row in rows[:2]] == [["'=1+1", "1", "20", "</script>"], ['B, "b"', "2.5", "95", "'-x"]]
    assert [int(row[5]) - 1 for row in rows] == trace.labels.tolist()
    assert [float(row[6]) for row in rows] == pytest.approx(trace.distances)


def test_the_page_finds_the_regions_that_python_finds(script):
    random, box = np.random.RandomState(1), (-5, -4, 5, 4)
    cases = [random.randint(-7, 8, (random.randint(1, 25), 2)).tolist() for _ in range(40)]
    body = f'const {{ regions }} = await use("model/regions"); return given.map((each) => regions(each, {list(box)}))'

    def area_and_moments(polygon):
        corners = np.reshape(polygon, (-1, 2))
        following = np.roll(corners, -1, axis=0)
        cross = corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]
        return [cross.sum(), *cross @ (corners + following)]

    for centroids, found in zip(cases, script(body, given=cases), strict=True):
        ours, theirs = (list(map(area_and_moments, polygons)) for polygons in (found, regions(centroids, box)))
        np.testing.assert_allclose(ours, theirs, atol=1e-8)


@pytest.mark.parametrize("name", ["class", "far", "empty", "one-each", "one-point", "slight", "many"])
def test_on_the_plot_every_point_is_in_view_and_nearest_its_own_centroid(site, script, name):
    trace = load_run(site.root / f"scenarios/{name}.toml").trace
    drawn = scene(script, name, len(trace.steps) - 1)
    points = np.array(drawn["points"])
    assert np.linalg.norm(points[:, None] - drawn["centroids"], axis=2).argmin(axis=1).tolist() == list(trace.labels)
    assert ((points > drawn["area"][:2]) & (points < drawn["area"][2:])).all()
    assert all(alpha > 0 for *_, alpha in drawn["paint"])


@pytest.mark.parametrize("name", LINES)
def test_one_column_is_spread_as_in_the_frames(site, script, name):
    x, y = np.transpose(scene(script, name, 0)["points"])
    values = load_run(site.root / f"scenarios/{name}.toml").points[:, 0]
    assert (y[0] - y) / np.ptp(x) == pytest.approx(jitter(values) - jitter(values)[0], abs=1e-5)


def test_ticks_of_scaled_data_are_in_its_own_units(script):
    drawn = scene(script, "class", 1)
    for axis, first_row in enumerate([1, 20]):
        values = [float(tick["text"].replace("−", "-")) for tick in drawn["ticks"][axis]]
        line = np.polyfit([tick["at"] for tick in drawn["ticks"][axis]], values, 1)
        assert np.polyval(line, drawn["points"][0][axis]) == pytest.approx(first_row)


@pytest.mark.parametrize("name", ["blobs", "large"])
def test_few_points_and_many_are_painted_in_their_clusters_colours(script, name):
    palette = script('const { clusterColour } = await use("lib/palette"); return [0, 1, 2, 3, 4].map(clusterColour)')
    colours = np.array([list(bytes.fromhex(colour[1:])) for colour in palette])
    paint = np.array(scene(script, name, 2)["paint"])[:, None, :3]
    painted = np.linalg.norm(paint - colours, axis=2).argmin(axis=1)
    assert np.mean(painted == script("return [...trace.labelsAt(2)]", name)) > 0.8


def test_the_plane_of_many_columns_is_the_one_that_python_chose(site, script):
    run = load_run(site.root / "scenarios/iris.toml")
    plane = script('const { x, y } = (await use("model/plane")).planeOf(trace); return [[...x], [...y]]', "iris")
    np.testing.assert_allclose(np.transpose(plane), run.plane.project(run.points), atol=1e-12)


def test_the_playground_matches_groups_to_clusters_as_the_build_does(script):
    random, cases, expected = np.random.RandomState(0), [], []
    for k, groups, n in random.randint(1, [8, 8, 60], (200, 3)).tolist():
        labels, codes = random.randint(k, size=n), random.randint(groups, size=n)
        steps = [{"phase": "start"}, {"phase": "assign", "changed": list(range(n)), "to": labels.tolist()}]
        known = {"names": [""] * groups, "codes": codes.tolist()}
        cases.append({"k": k, "groups": known, "points": [0] * n, "steps": steps, "stop": "converged"})
        expected.append(group_hues(labels, codes, k, groups))
    body = 'const live = await use("model/live-trace"); return given.map((run) => live.traceFromJson(run).groupHues)'
    assert script(body, given=cases) == expected
    # Taking the largest overlap first would keep 5 rows where 8 can be kept.
    assert group_hues(np.repeat([0, 0, 1], [5, 4, 4]), np.repeat([0, 1, 0], [5, 4, 4]), 2, 3) == [1, 0, 2]


@pytest.mark.parametrize("name", ["blobs", "iris", "class", "far", "empty"])
def test_the_parallel_view_has_pythons_margins_wherever_points_are_with_their_nearest(site, script, name):
    trace = load_run(site.root / f"scenarios/{name}.toml").trace
    steps = [step for step in trace.steps if step.phase != "update" or step is trace.steps[-1]]
    body = """const axesAt = (await use("views/parallel/scales")).extraAxes(trace);
        return given.map((step) => [...axesAt(step).at(-1).values])"""
    found = np.array(script(body, name, [step.index for step in steps]))
    assert found == pytest.approx(np.array([margins(trace.points, step.centroids) for step in steps]))


def test_the_chance_of_being_picked_goes_with_the_squared_distance(site, script):
    run = load_run(site.root / "scenarios/many.toml")
    squared = ((run.points[:, None] - run.trace.steps[0].centroids[:2]) ** 2).sum(axis=2).min(axis=1)
    body = 'const { weights, total } = (await use("model/chances")).pickWeights(trace, 2);'
    chances = script(body + "return [...weights].map((weight) => weight / total)", "many")
    assert chances == pytest.approx(squared / squared.sum())
