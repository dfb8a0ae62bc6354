import json
import re

import pytest

from explainer.cache import Cache
from explainer.scenarios import load_run
from explainer.scenarios.value_names import RUN_VALUES, STEP_VALUES
from explainer.scenarios.values import lookup
from tests.support import FOUR_POINTS, REPOSITORY


@pytest.fixture(scope="module")
def iris(tmp_path_factory):
    path, table = tmp_path_factory.mktemp("iris") / "iris.toml", json.dumps(str(REPOSITORY / "content/data/iris.csv"))
    path.write_text(f'k = 3\nrestarts = 20\n[data]\nfile = {table}\ncolumns = "all"\nlabel = "species"')
    return load_run(path)


def test_iris_gives_its_well_known_figures(iris):
    inertias = [lookup(iris, f"inertia_for_k[{k}]") for k in (2, 3, 4, 5)]
    assert inertias == pytest.approx([152.34795, 78.85144, 57.22847, 46.44618], abs=1e-5)
    assert sorted(lookup(iris, "sizes")) == [38, 50, 62]
    assert lookup(iris, "silhouette") == lookup(iris, "silhouette_for_k[3]") == pytest.approx(0.55282, abs=1e-5)
    assert lookup(iris, "adjusted_rand_index") == pytest.approx(0.73024, abs=1e-5)
    assert lookup(iris, "best") is True and lookup(iris, "best_share") == lookup(iris, "outcomes[0].share")
    assert lookup(iris, "group_sizes") == [50, 50, 50]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("n", 4),
        ("columns", ["x", "y"]),
        ("sizes[0]", 2),
        ("points[2][0]", 4.0),
        ("steps[2].centroids[0][1]", 1.0),
        ("steps[1].switched", 4),
        ("steps[-1].switched", 0),
        ("steps[0].squared_distances[3]", [13.0, 9.0]),
        ("empty_cluster", False),
        ("inertia", 9.0),
        ("best_inertia", 4.0),
        ("best", False),
        ("best_k", 2),
        ("outcome_count", 2),
        ("left_out", 0),
    ],
)
def test_values_come_in_pythons_own_types(run_of, path, value):
    found = lookup(run_of(FOUR_POINTS), path)
    assert found == value and type(found) is type(value)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("inertai", "Did you mean 'inertia'?"),
        ("steps[1].swiched", "Did you mean 'switched'?"),
        ("sizes[2]", "count from 0 to 1"),
        ("steps[0].inertia", "no point is assigned yet"),
        ("steps[1]", "several parts"),
        ("k[0]", "not a list"),
        ("k + 1", "not the name of a value"),
        ("title.__class__", "has no part"),
        ("inertia_for_k[5]", "fewer than 5 distinct points"),
        ("inertia_for_k[300]", "limit of 256"),
        ("silhouette_for_k[1]", "no silhouette"),
        ("adjusted_rand_index", "no known groups"),
        ("bytes_after", "no photo"),
    ],
)
def test_a_wrong_path_says_what_to_write(run_of, path, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        lookup(run_of(FOUR_POINTS), path)


def test_cached_measures_are_the_same_and_never_those_of_other_data(course, tmp_path):
    def measures(toml, cache):
        run = load_run(course.scenario("s", toml), cache=cache)
        return [lookup(run, path) for path in ("silhouette", "best_inertia", "outcomes[0].centroids")]

    cache, other = Cache(tmp_path / "cache"), FOUR_POINTS.replace("[4, 3]", "[4, 4]")
    assert measures(FOUR_POINTS, cache) == measures(FOUR_POINTS, cache) == measures(FOUR_POINTS, Cache(None))
    assert any(cache.folder.iterdir())
    assert measures(other, cache) == measures(other, Cache(None))


def test_the_manual_lists_every_value():
    manual = (REPOSITORY / "docs/reference/values.md").read_text(encoding="utf-8")
    assert not [name for name in RUN_VALUES | STEP_VALUES if not re.search(rf"[`.]{name}[`\[]", manual)]
