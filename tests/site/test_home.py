"""The home page's parts and pictures."""

import base64
import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

PARTS = """title = "T"
[[parts]]
title = "Basics <b>"
from = 2
description = "Start here."
[[parts]]
title = "Held back"
from = 5
[[parts]]
title = "More"
from = 10
"""
CORNERS = "k = 2\ninit = [[0, 0], [8, 0]]\n[data]\npoints = [[0, 0], [0, 2], [8, 0], [8, 2]]\n"
PLAYER = "/// player | corners\n///\n"


def write_lesson(course, front_matter="", body=PLAYER, name="01-intro"):
    course.scenario("corners", CORNERS)
    course.write(f"lessons/{name}.md", f"---\nauthor: A\n{front_matter}\n---\n\n# Title\n\n{body}")


def dots(home):
    """The places of the first picture's points, by colour."""
    paths = home.select_one(".lesson-picture svg").select("path[d^=m]")
    return {
        p["stroke"]: np.array(re.findall(r"-?\d+(?<!h0)", p["d"]), int).reshape(-1, 2).cumsum(axis=0).tolist()
        for p in paths
    }


def test_parts_group_the_lessons_at_home_and_beside_each_lesson(course):
    course.write("course.toml", PARTS)
    for name in ["1-welcome", "2-a", "3-b", "_5-secret", "11-c", "glossary"]:
        course.lesson(f"# {name}", name)
    home, lesson = course.html("index"), course.html("c")
    slugs = [["welcome"], ["a", "b"], ["c"], ["glossary"]]
    for lists in (home.select(".lesson-cards"), lesson.select(".lesson-list > ol")):
        assert [[link["data-lesson"] for link in links.select("[data-lesson]")] for links in lists] == slugs
    assert [heading.text for heading in home.select("h3")] == ["Part 1 Basics <b>", "Part 3 More"]
    assert home.select_one("h3 + p").text == "Start here."
    assert [heading.text for heading in lesson.select(".lesson-list-part")] == ["Basics <b>", "More"]
    assert "Held back" not in str(home) + str(lesson)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("from = 10", "from = 5", "the part 'More' must start after 'Held back'. Give it a 'from' above 5."),
        ("from = 5", 'from = "intro"', "course.toml:8: 'from' must be a whole number"),
        ("from = 5\n", "", "course.toml:6: 'from' is missing"),
        ("from = 10", 'from = 10\nauthor = "A"', "course.toml:12: there is no setting 'author' here. Move it above"),
    ],
)
def test_a_mistake_in_the_parts_is_named(course, old, new, problem):
    course.write("course.toml", PARTS.replace(old, new))
    (found,) = course.problems()
    assert problem in found


def test_the_picture_is_the_ending_of_the_first_run_played_on_axes_of_one_scale(course):
    course.scenario("quoted", "k = 1\n[data]\npoints = [1, 2, 3]")
    write_lesson(course, body="{{ quoted.n }} marks.\n\n" + PLAYER)
    assert dots(course.html("index")) == {
        "var(--cluster-0)": [[30, 108], [30, 212]],
        "var(--cluster-1)": [[450, 108], [450, 212]],
    }


@pytest.mark.parametrize(("front_matter", "body"), [("", "{{ corners.n }} private marks."), ("picture: none", PLAYER)])
def test_a_run_that_is_only_quoted_or_is_declined_is_not_drawn(course, front_matter, body):
    write_lesson(course, front_matter, body)
    assert not course.html("index").select(".lesson-picture")


def test_an_author_chooses_the_scenario_and_the_step(course):
    write_lesson(course, "picture: corners @ 0", "Words.")
    write_lesson(course, body="Words.", name="02-plain")
    home = course.html("index")
    assert list(dots(home)) == ["var(--muted)"]
    assert home.select(".lesson-picture")[1].text == "2"


@pytest.mark.parametrize(
    ("written", "problem"),
    [
        ("cornes", "corners"),
        ("corners @ 99", "there is no step 99"),
        ("corners @", "is not a step"),
        ("[a, b]", "'picture' names a scenario"),
        ("", "'picture' names a scenario"),
    ],
)
def test_a_mistaken_picture_is_named_at_its_line(course, written, problem):
    write_lesson(course, f"picture: {written}")
    (found,) = course.problems()
    assert found.startswith("lessons/01-intro.md:3: ")
    assert problem in found


def test_every_algorithm_and_shape_of_data_gives_a_small_picture(course):
    blobs = '[data]\ngenerator = "blobs"\nn = 600'
    scenarios = [
        *(f'algorithm = "{name}"\nk = 3\n{blobs}' for name in ("mini-batch", "k-medoids", "hierarchical")),
        *(f'algorithm = "gaussian-mixture"\nk = 3\ncovariance = "{c}"\n{blobs}' for c in ("full", "diag", "spherical")),
        f'algorithm = "dbscan"\neps = 0.4\nmin_points = 5\n{blobs}',
        "k = 1\n[data]\npoints = [[3, 3]]",
        "k = 2\n[data]\npoints = [1, 2, 9]",
        "k = 2\n[data]\npoints = [[1, 2, 3], [2, 2, 2], [9, 1, 1e100]]",
        "k = 2\ninit = [[0, 0], [0, 0]]\n[data]\npoints = [[0, 0], [0, 1]]",
    ]
    for number, scenario in enumerate(scenarios):
        course.scenario(f"s{number}", scenario)
        for step in ("0", "last"):
            write_lesson(course, f"picture: s{number} @ {step}", "Words.", f"1-s{number}-{step}")
    pictures = course.html("index").select(".lesson-picture svg")
    assert len(pictures) == 2 * len(scenarios)
    for picture in pictures:
        assert picture.select("path[d^=m], path[d*=V]")
        assert len(str(picture)) < 7000
        assert max(abs(int(number)) for number in re.findall(r"\d+", re.sub(r"\.\d+", "", str(picture)))) < 2000


def test_a_photo_is_shown_in_its_clusters_colours(course):
    pixels = np.zeros((40, 60, 3), np.uint8)
    pixels[:, :30], pixels[:, 30:] = (200, 0, 0), (0, 0, 200)
    Image.fromarray(pixels).save(course.write("data/flag.png", b""))
    course.scenario("flag", 'k = 1\n[data]\nimage = "../data/flag.png"')
    write_lesson(course, "picture: flag", "Words.")
    address = course.html("index").select_one(".lesson-picture image")["href"]
    shown = np.asarray(Image.open(BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB"), int)
    assert abs(shown - (100, 0, 100)).max() < 6


def test_a_finished_hierarchy_is_shown_as_its_tree_in_the_colours_of_the_cut(course):
    course.scenario("tree", 'algorithm = "hierarchical"\nk = 2\nlinkage = "single"\n[data]\npoints = [0, 1, 3, 7]')
    write_lesson(course, "picture: tree", "Words.")
    paths = {path["stroke"]: path["d"] for path in course.html("index").select(".lesson-picture path")}
    # The merges are at heights 1, 2 and 4, and the cut leaves the last point alone.
    assert paths == {
        "var(--cluster-0)": "M30 290V225H100M170 290V225H100M310 290V160H205M100 225V160H205M205 160V30H328",
        "var(--cluster-1)": "M450 290V30H328",
    }
