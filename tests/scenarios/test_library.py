import os

import pytest

from explainer.cache import Cache
from explainer.errors import Place
from explainer.scenarios import Scenarios, load_run
from tests.support import FOUR_POINTS

LIKE = 'k = 1\n[data]\nlike = "{}"\n'


@pytest.fixture
def scenarios(course):
    return Scenarios(course.root, Cache(None))


@pytest.fixture
def run(course, scenarios):
    return lambda name: scenarios.run(name, Place(course.root / "lesson.md", 7))


def test_an_unknown_name_is_reported_where_it_was_written(course, run, problems_of):
    course.scenario("iris")
    assert problems_of(run, "irs") == ["lesson.md:7: there is no scenario 'irs'. Did you mean 'iris'?"]


def test_like_shares_data_but_not_settings_or_claims(course, scenarios, run):
    course.scenario("a", FOUR_POINTS + "[expect]\nk = 99")
    course.scenario("b", LIKE.format("a"))
    path = course.scenario("c", LIKE.format("b") + 'columns = ["y"]')
    course.scenario("unused")
    assert run("c").points.ravel().tolist() == load_run(path).points.ravel().tolist() == [1, 3, 1, 3]
    assert scenarios.used == {"a", "b", "c"} == {file.stem for file in run("c").inputs}


def test_a_circle_of_likes_is_named(course, run, problems_of):
    course.scenario("a", LIKE.format("b"))
    course.scenario("b", LIKE.format("a"))
    [problem] = problems_of(run, "a")
    assert problem.startswith("b.toml:3: 'like' goes round in a circle (a → b → a)")


@pytest.mark.parametrize("key", ["file", "image"])
@pytest.mark.parametrize("path", ["../../private.csv", "../link.csv", "../folder/private.csv"])
def test_nothing_is_read_from_outside_the_course(course, run, problems_of, key, path):
    (course.folder / "private.csv").write_text("x\n1\n")
    (course.root / "link.csv").symlink_to(course.folder / "private.csv")
    (course.root / "folder").symlink_to(course.folder)
    course.scenario("a", f'k = 1\n[data]\n{key} = "{path}"')
    [problem] = problems_of(run, "a")
    assert problem.startswith("a.toml:3:") and "outside the course" in problem


def test_a_scenario_that_is_a_link_to_outside_is_not_read(course, run, problems_of):
    (course.folder / "private.toml").write_text(FOUR_POINTS)
    course.scenario("a", LIKE.format("b")).with_name("b.toml").symlink_to(course.folder / "private.toml")
    assert "outside the course" in problems_of(run, "a")[0]


def test_refresh_forgets_only_the_runs_whose_files_changed(course, scenarios, run):
    table = course.write("data/t.csv", "x\n1\n2\n")
    course.scenario("table", 'k = 1\n[data]\nfile = "../data/t.csv"')
    course.scenario("shared", LIKE.format("table"))
    course.scenario("other")
    other, stamp = run("other"), table.stat()
    assert run("shared").points.max() == 2
    table.write_text("x\n1\n7\n")
    os.utime(table, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    scenarios.refresh()
    assert not scenarios.used
    assert run("other") is other and run("shared").points.max() == 7


def test_refresh_notices_a_missing_table_that_is_then_created(course, scenarios, run, problems_of):
    course.scenario("a", 'k = 1\n[data]\nfile = "../data/t.csv"')
    assert "there is no file 't.csv'" in problems_of(run, "a")[0]
    course.write("data/t.csv", "x\n1\n")
    scenarios.refresh()
    assert run("a").points.tolist() == [[1]]
