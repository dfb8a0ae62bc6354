import json

import pytest

from tests.support import FOUR_POINTS


def playground(course, *options, scenario=""):
    head = f"/// playground | {scenario}" if scenario else "/// playground"
    course.lesson("\n".join([head, *(f"    {option}" for option in options), "///", ""]))


def test_only_the_chosen_controls_show_and_unused_presets_stay_out_of_the_page(course):
    playground(course, "controls: k, new-start")
    page = course.html()
    assert [control["data-control"] for control in page.select("[data-control]")] == ["k", "new-start"]
    assert not page.select("[data-advance], [data-layer], textarea, [id^=data-preset]")


def test_a_scenario_opens_on_its_own_start_and_its_run_is_told_without_javascript(course):
    course.scenario("four", FOUR_POINTS)
    playground(course, "step: last", scenario="four")
    figure = course.html().select_one("[data-playground]")
    opening = json.loads(figure["data-opening"])
    assert (opening["start"]["centroids"], opening["k"], opening["step"]) == ([[1, 1], [1, 3]], 2, 3)
    assert "Inertia 18 → 9" in figure.select_one(".strip").text


def test_wide_or_long_data_is_flattened_or_sampled_and_the_page_says_so(course):
    course.scenario("wide", "k = 2\n[data]\npoints = [[1, 1, 0], [1, 3, 2], [4, 1, 7], [4, 3, 1]]\n")
    course.scenario("long", 'k = 2\n[data]\ngenerator = "blobs"\nn = 6000\n')
    course.lesson("/// playground | wide\n///\n\n/// playground | long\n///\n")
    wide, long = (note.text for note in course.html().select(".playground-note"))
    assert "has 3 columns" in wide
    assert "5,000 of the 6,000" in long


def test_row_names_are_not_published(course):
    course.scenario("four", FOUR_POINTS + 'names = ["Zebedee", "b", "c", "d"]\n')
    playground(course, scenario="four")
    assert not [file for file in course.build().rglob("*.*") if b"Zebedee" in file.read_bytes()]


@pytest.mark.parametrize(
    ("options", "scenario", "line", "advice"),
    [
        (["controls: k, new-strat"], "", 4, "new-start"),
        (["k: 15"], "", 4, "14"),
        (["k: 2", "points: 50"], "four", 5, "no effect when the points come from 'four'"),
        (["shape: moons", "spread: 2"], "", 5, "no effect when the shape is moons"),
        (["shape: rings", "points: 601"], "", 5, "at most 600"),
        (["shape: blank", "controls: k"], "", 5, "Add draw or paste"),
        (["step: 99"], "four", 4, "99"),
        ([], "fuor", 3, "four"),
    ],
)
def test_a_mistake_is_reported_at_its_line(course, options, scenario, line, advice):
    course.scenario("four", FOUR_POINTS)
    playground(course, *options, scenario=scenario)
    (problem,) = course.problems()
    assert problem.startswith(f"lessons/01-intro.md:{line}: ")
    assert advice in problem
