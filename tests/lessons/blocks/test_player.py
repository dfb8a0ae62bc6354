import json

import numpy as np
import pytest

from explainer import limits
from explainer.core import packing
from tests.samples import BLOBS, add_iris, add_photo, add_table
from tests.support import inflated


def player(name, *options):
    return "\n".join([f"/// player | {name}", *(f"    {option}" for option in options), "///", ""])


def test_the_markup_is_whole_before_any_script_runs(course):
    course.scenario("four")
    course.lesson("/// player | four\n    step: last-1\nA *caption*.\n///")
    figure = course.html().select_one("[data-player=four]")
    assert figure["data-step"] == figure.select_one("[aria-label=History]")["value"] == "2"
    assert [button.text for button in figure.select(".controls button")] == ["Restart", "Back", "Play", "Step"]
    assert figure.select_one("[role=status]").text.startswith("Round 1, update")
    assert figure.select_one("figcaption em").text == "caption"
    assert json.loads((course.out / "traces/four.json").read_text())["inertia"] == 9


def test_options_choose_the_layers_panels_and_tools(course):
    course.scenario("four")
    course.lesson(player("four", "layers: lines", "panels: inertia") + player("four", "panels: none", "tools: no"))
    first, second = course.html().select("[data-player]")
    assert [box["data-layer"] for box in first.select("[checked]")] == ["lines"]
    assert [panel["data-chart"] for panel in first.select(".panels > *")] == ["inertia"]
    assert second.select(".panels, .player-tools") == []
    assert first["id"] != second["id"]


def test_only_layers_that_would_be_true_have_a_switch(course):
    add_iris(course)
    course.scenario("four")
    course.lesson(player("iris") + player("four"))
    switches = [[box["data-layer"] for box in each.select("[data-layer]")] for each in course.html().select(".player")]
    assert switches == [["trails", "lines", "groups"], ["regions", "trails", "lines"]]


@pytest.mark.parametrize(
    ("name", "option", "message"),
    [
        ("four", "view: scater", "Did you mean 'scatter'?"),
        ("four", "step: 4", "this run has steps 0 to 3"),
        ("four", "step: last-4", "this run has steps 0 to 3"),
        ("four", "step: first", "'first' is not a step"),
        ("four", "layers: region", "regions"),
        ("four", "layers: groups", "no known groups"),
        ("four", "axes: x, y", "three or more columns"),
        ("cube", "axes: x, zz", "no column 'zz'. Did you mean 'z'?"),
        ("cube", "axes: x, x", "two different columns"),
    ],
)
def test_a_wrong_option_is_reported_on_its_own_line(course, name, option, message):
    course.scenario("four")
    course.scenario("cube", "k = 1\n[data]\npoints = [[0, 1, 2], [3, 5, 4]]")
    course.lesson(player(name, option))
    (problem,) = course.problems()
    assert problem.startswith("lessons/01-intro.md:4: ")
    assert message in problem


def test_all_the_wrong_options_are_reported_at_once(course):
    course.scenario("four")
    course.lesson(player("four", "view: pie", "step: 99", "axes: a, b"))
    assert [problem.split(":")[1] for problem in course.problems()] == ["4", "5", "6"]


def test_an_axis_may_have_a_comma_in_its_name(course):
    add_table(course, "t", 'a,"mass, kg",c\n1,2,3\n4,6,5\n9,7,8\n', data='columns = "all"')
    course.lesson(player("t", "axes: C, mass, kg"))
    assert json.loads(course.html().select_one(".player")["data-setup"])["axes"] == [2, 1]


def test_runs_on_the_same_data_carry_it_once(course):
    course.scenario("a", BLOBS.format(k=3, seed=1))
    course.scenario("b", 'k = 4\n[data]\nlike = "a"')
    course.lesson(player("a") + player("b") + player("a"))
    html = course.html()
    assert (len(html.select("[id^=data-run]")), len(html.select("[id^=data-table]"))) == (2, 1)


def test_a_photo_opens_in_the_image_view(course):
    add_photo(course, "p", np.random.RandomState(0).randint(0, 256, (6, 8, 3), np.uint8))
    course.lesson(player("p"))
    assert course.html().select_one(".player")["data-view"] == "image"


def test_the_page_says_when_it_shows_a_sample_or_rows_were_left_out(course, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_CELLS", 6)
    add_table(course, "t", "a,b\n1,2\n3,NA\n4,5\n6,7\n8,9\n9,9\n")
    course.lesson(player("t"))
    notes = course.html().select_one(".player-notes").text
    assert "a sample of 3 of the 5 points" in notes
    assert "1 row with a missing value" in notes


def test_short_decimals_take_about_a_byte_each():
    lengths = np.random.RandomState(0).uniform(1, 8, 3000).round(1)
    assert len(packing.pack_numbers(lengths)["bytes"]) == 4000


@pytest.mark.parametrize(
    ("above", "early"), [("Words.\n", [True, False]), ("/// challenge | four\n    kind: move\n///\n", [False, False])]
)
def test_only_a_player_that_leads_its_page_starts_early(course, above, early):
    course.scenario("four")
    course.lesson("\n".join([above, player("four"), player("four")]))
    assert ["blocks/player/first" in str(figure) for figure in course.html().select(".player")] == early


DENSE = 'algorithm = "dbscan"\neps = 1\nmin_points = 2\n[data]\npoints = [[0, 0], [1, 0], [5, 5]]'


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("layers: regions", "'dense' has no centroids. Remove 'regions'."),
        ("panels: inertia", "does not measure inertia; 'measure' charts"),
        ("panels: shares", "is not k-means"),
        ("vary: eps", "write 'vary' as a setting and its values"),
        ("vary: k = 2, 3", "dbscan has no setting 'k' to vary"),
        ("vary: eps = 0,5, 0,8", "lists 0 twice"),
        ("vary: eps = 2, -1", "with eps = -1:"),
        ("vary: eps = 2, wide", "with eps = wide:"),
        ("vary: eps = 1", "takes 2 to 24 values"),
        (f"vary: eps = {', '.join(map(str, range(2, 26)))}", "not 25"),
        ("vary: eps = 2\n    view: frames", "cannot use the frames view"),
        ("vary: algorithm = k-means", "show them with 'compare'"),
        (
            "vary: scale = log",
            "'scale' does not suit this data. A log scale needs values above 0, but 'x' goes down to 0.",
        ),
    ],
)
def test_what_a_run_cannot_show_is_a_mistake_at_its_line(course, option, message):
    course.scenario("dense", DENSE)
    course.lesson(f"/// player | dense\n    {option}\n///")
    [problem] = course.problems()
    assert problem.startswith("lessons/01-intro.md:4: ")
    assert message in problem


@pytest.mark.parametrize(
    ("settings", "vary"),
    [
        ("", "k = 2, 4"),
        ("", "seed = 1, 2"),
        ("", "init = random, farthest"),
        ("", "max_iter = 1, 2"),
        ("", "scale = standard, range"),
        ('algorithm = "mini-batch"\ninit = [[0, 0], [1, 1], [2, 0]]', "seed = 1, 2"),
        ('algorithm = "mini-batch"', "batch = 1, 4"),
        ('algorithm = "gaussian-mixture"', "covariance = diag, spherical"),
        ('algorithm = "hierarchical"', "linkage = single, average"),
        ('algorithm = "k-medoids"', "metric = euclidean, manhattan"),
    ],
)
def test_vary_gives_each_value_a_run_and_names_the_control(course, settings, vary):
    course.scenario("blobs", f'k = 3\n{settings}\n[data]\ngenerator = "blobs"\nn = 20')
    course.lesson(f"/// player | blobs\n    vary: {vary}\n///")
    page = course.html()
    runs = json.loads(page.select_one(".vary")["data-runs"])["runs"]
    setting, values = vary.split(" = ")
    assert page.select_one(".vary label").text == setting
    assert {run["label"] for run in runs} >= set(values.split(", "))
    assert len({run["run"] for run in runs}) == len(runs)


@pytest.mark.parametrize("setting", ["k", "seed"])
def test_vary_refuses_what_a_listed_start_settles(course, setting):
    course.scenario("four")
    course.lesson(f"/// player | four\n    vary: {setting} = 2, 3\n///")
    [problem] = course.problems()
    assert f"lists its own start, so {setting} cannot change the run" in problem


@pytest.mark.parametrize("block", ["player | photo\n    view: image", "story | photo\n    view: image\n@ 0\nText."])
def test_the_image_view_refuses_a_run_whose_points_do_not_join_the_nearest_centroid(course, block):
    add_photo(course, "photo", np.random.RandomState(0).randint(1, 256, (4, 4, 3), np.uint8))
    photo = course.root / "scenarios/photo.toml"
    photo.write_text('algorithm = "gaussian-mixture"\nmax_iter = 1\n' + photo.read_text())
    course.lesson(f"/// {block}\n///")
    [problem] = course.problems()
    assert problem.startswith("lessons/01-intro.md:4: the image view needs each point to join")
    assert "is gaussian-mixture" in problem and "view: scatter" in problem


def test_marks_past_a_pages_limit_are_refused(course, monkeypatch):
    course.scenario("mix", 'algorithm = "gaussian-mixture"\nk = 2\nmax_iter = 1\n[data]\ngenerator = "blobs"\nn = 8')
    course.lesson("/// player | mix\n///")
    # The start and one maximise each hold 2 weights and 2 covariances of 4 numbers.
    monkeypatch.setattr(limits, "PAGE_CELLS", 19)
    [problem] = course.problems()
    assert "hold 20 numbers to draw, but a page's limit is 19" in problem
    monkeypatch.setattr(limits, "PAGE_CELLS", 20)
    assert course.problems() == []


def test_vary_embeds_the_points_once_and_publishes_the_scenarios_own_run(course):
    course.scenario("dense", DENSE)
    course.lesson(
        "/// player | dense\n    vary: eps = 9, 0.5\n///\n/// player | dense\n    vary: metric = manhattan\n///"
    )
    page = course.html()
    assert [len(page.select(f"script[id^=data-{kind}-]")) for kind in ("table", "run")] == [1, 4]
    assert [option.text for option in page.select(".vary select option")] == ["euclidean", "manhattan"]
    assert page.select_one(".vary input")["value"] == "1"
    assert '"eps":1.0' in (course.out / "traces/dense.json").read_text()


def test_a_page_carries_only_the_marks_of_its_own_algorithms(course):
    course.scenario("dense", DENSE)
    course.scenario("four")
    course.lesson("/// player | four\n///")
    course.lesson("/// player | dense\n///", "02-dense")
    plain, dense = inflated(course.html()), inflated(course.html("dense"))
    for part in ['"views/scatter/marks/plain"(', '"marks.density_core"']:
        assert part in dense
        assert part not in plain
    assert '"views/scatter/marks/mixture"(' not in dense


def test_a_small_k_means_page_stays_light(course):
    course.scenario("four")
    course.lesson("/// player | four\n///")
    assert (course.build() / "intro.html").stat().st_size < 99_000


def test_axes_tell_apart_columns_that_differ_only_in_capitals(course):
    course.write("data/t.csv", "mg,Mg,pH\n0,1,2\n2,5,1\n3,2,7\n")
    course.scenario("t", 'k = 2\n[data]\nfile = "../data/t.csv"\ncolumns = "all"')
    for axes, expected in [("mg, PH", [0, 2]), ("Mg, mg", [1, 0])]:
        course.lesson(f"/// player | t\n    axes: {axes}\n///")
        assert json.loads(course.html().select_one("[data-player]")["data-setup"])["axes"] == expected
    course.lesson("/// player | t\n    axes: MG, pH\n///")
    assert course.problems() == ["lessons/01-intro.md:4: 'MG' could be 'mg' or 'Mg'. Write one of those."]
