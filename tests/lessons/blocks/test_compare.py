import json
from itertools import permutations

import numpy as np
import pytest

from explainer.core import kmeans
from explainer.lessons.comparison import shared_colours
from tests.samples import add_table

SQUARE = "[data]\npoints = [[1, 1], [1, 3], [4, 1], [4, 3]]"


def compared(course, names):
    course.lesson(f"/// compare | {names}\n///")
    figure = course.html().select_one("[data-compare]")
    return json.loads(figure["data-setup"])["plots"], figure.text


def test_the_same_clusters_under_other_numbers_share_colours_and_no_point_differs(course):
    course.scenario("a", f"k = 2\ninit = [[1, 1], [4, 1]]\n{SQUARE}")
    course.scenario("b", 'k = 2\ninit = [[4, 1], [1, 1]]\nscale = "standard"\n[data]\nlike = "a"')
    plots, text = compared(course, "a, b")
    assert plots[1]["colours"] == [1, 0]
    assert "0 of 4 points end up elsewhere" in text


def test_other_columns_of_one_table_are_the_same_rows(course):
    add_table(course, "a", "x,y\n0,0\n1,9\n9,10\n10,10\n", data='columns = ["x"]')
    course.scenario("b", 'k = 2\n[data]\nfile = "../data/a.csv"\ncolumns = ["y"]')
    assert "1 of 4 points ends up elsewhere" in compared(course, "a, b")[1]


def test_runs_on_different_data_are_not_matched(course):
    course.scenario("a")
    course.scenario("b", "k = 2\n[data]\npoints = [[0, 0], [1, 1], [5, 5], [6, 6]]")
    plots, text = compared(course, "a, b")
    assert "colours" not in plots[1]
    assert "elsewhere" not in text


@pytest.mark.parametrize("seed", range(12))
def test_matching_keeps_as_many_points_in_their_colour_as_any_pairing(seed):
    random = np.random.RandomState(seed)
    points = random.rand(40, 2)
    first, *others = traces = [kmeans(points, random.randint(1, 6), seed=i) for i in range(3)]
    for trace, colours in zip(others, shared_colours(traces)[1:], strict=True):
        most = max((np.array(order)[trace.labels] == first.labels).sum() for order in permutations(range(5), trace.k))
        assert len(set(colours)) == trace.k
        assert (colours[trace.labels] == first.labels).sum() == most


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("a", ["3: compare takes 2 to 4 scenarios, not 1."]),
        ("a, a, a, a, a", ["3: compare takes 2 to 4 scenarios, not 5."]),
        ("one, a, two", ["3: there is no scenario", "3: there is no scenario"]),
        ("a, a\n    titles: Only one", ["4: there are 2 runs, but titles lists 1."]),
        ("a, a\n    step: 9", ["4: "]),
        ("a, a\n    view: image", ["4: the image view needs a photo"]),
    ],
)
def test_mistakes_are_named_with_their_lines(course, block, expected):
    course.scenario("a")
    course.lesson(f"/// compare | {block}\n///")
    for problem, start in zip(course.problems(), expected, strict=True):
        assert problem.startswith(f"lessons/01-intro.md:{start}")
