import json
from itertools import permutations

import numpy as np
import pytest

from explainer.core.kmeans import kmeans
from explainer.lessons.blocks.compare.matching import matching_colours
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
    assert "0 of the 4 points end up in another cluster in “b”" in text


def test_a_run_that_the_page_also_shows_alone_keeps_its_colours(course):
    course.scenario("a", "k = 2\ninit = [20, 0]\n[data]\npoints = [0, 1, 10, 11, 20, 21, 22]")
    course.scenario("b", 'k = 3\ninit = [0, 10, 20]\n[data]\nlike = "a"')
    plots, text = compared(course, "a, b\n///\n\n/// chart | b\n    kind: silhouette")
    assert [plot.get("colours") for plot in plots] == [[2, 0], None]
    assert "usual colours" not in text
    plots, text = compared(course, "a, b\n///\n\n/// player | b\n///\n\n/// player | a")
    assert [plot.get("colours") for plot in plots] == [None, [1, 2, 0]]
    assert "“b” does not have its usual colours" in text


def test_other_columns_of_one_table_are_the_same_rows(course):
    add_table(course, "a", "x,y\n0,0\n1,9\n9,10\n10,10\n", data='columns = ["x"]')
    course.scenario("b", 'k = 2\n[data]\nfile = "../data/a.csv"\ncolumns = ["y"]')
    assert "1 of the 4 points ends up in another cluster in “b”" in compared(course, "a, b")[1]


def test_runs_on_different_data_are_not_matched(course):
    course.scenario("a")
    course.scenario("b", "k = 2\n[data]\npoints = [[0, 0], [1, 1], [5, 5], [6, 6]]")
    plots, text = compared(course, "a, b")
    assert "colours" not in plots[1]
    assert "end up" not in text


@pytest.mark.parametrize("seed", range(12))
def test_matching_keeps_as_many_points_in_their_colour_as_any_pairing(seed):
    random = np.random.RandomState(seed)
    points = random.rand(40, 2)
    trace, reference = (kmeans(points, random.randint(1, 6), seed=i) for i in range(2))
    theirs = random.permutation(8)[: reference.k]
    colours = matching_colours(trace, reference, theirs)
    most = max((np.array(order)[trace.labels] == reference.labels).sum() for order in permutations(range(5), trace.k))
    assert len(set(colours)) == trace.k
    assert (colours[trace.labels] == theirs[reference.labels]).sum() == most


def test_a_run_is_matched_with_the_earlier_run_nearest_in_k(course):
    course.scenario("one", "k = 1\n[data]\npoints = [0, 1, 2, 10, 11, 20]")
    course.scenario("two", 'k = 2\ninit = [12, 0]\n[data]\nlike = "one"')
    course.scenario("three", 'k = 3\ninit = [20, 0, 10]\n[data]\nlike = "one"')
    plots, text = compared(course, "one, two, three")
    high, low = plots[1]["colours"]
    assert plots[2]["colours"] == [2, low, high]
    assert "Compared with “two”, 1 of the 6 points ends up in another cluster in “three”." in text


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("a", ["3: compare takes 2 to 4 scenarios, not 1."]),
        ("a, a, a, a, a", ["3: compare takes 2 to 4 scenarios, not 5."]),
        ("one, a, two", ["3: there is no scenario", "3: there is no scenario"]),
        ("a, a\n    titles: Only one", ["4: there are 2 runs, but titles lists 1."]),
        ("a, a\n    step: 9", ["4: there is no step 9"]),
        ("a, a\n    layers: groups", ["4: none of these runs has known groups"]),
        ("a, a\n    view: image", ["4: the image view needs a photo"]),
    ],
)
def test_mistakes_are_named_with_their_lines(course, block, expected):
    course.scenario("a")
    course.lesson(f"/// compare | {block}\n///")
    for problem, start in zip(course.problems(), expected, strict=True):
        assert problem.startswith(f"lessons/01-intro.md:{start}")
