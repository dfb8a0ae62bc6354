import tomllib
from pathlib import Path

import jsonschema
import pytest

from explainer.scenarios import Scenario
from explainer.scenarios.toml_lines import KeyPlaces
from tests.support import FOUR_POINTS

DATA = "[data]\npoints = [0, 1, 9, 10]\n"
AWKWARD = '''\
title = """
k = 9
[data]"""
when = 1979-05-27 07:32:00  # k = 8
"a.b" = 'x # y'
init = [
  [1, 2],  # ]
  [3,
   4],
]
data . n = 3
[[many]]
[expect]
inertia = { below = 80, "a b" = [1] }
'''


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (("k",), 1),
        (("a.b",), 5),
        (("init", 1), 8),
        (("init", 1, 1), 9),
        (("data", "n"), 11),
        (("expect", "inertia", "a b"), 14),
        (("expect", "absent"), 13),
    ],
)
def test_a_key_is_found_past_strings_and_comments_that_look_like_it(keys, line):
    assert tomllib.loads(AWKWARD)
    assert KeyPlaces(Path("s.toml"), AWKWARD)(*keys).line == line


def test_every_mistake_is_reported_at_once_with_a_suggestion(run_of, problems_of):
    assert sorted(
        problems_of(run_of, 'k = true\ninit = "kmeans++"\nmaxiter = 5\n[data]\ngenerator = "blob"\ntol = 1')
    ) == [
        "s.toml:1: 'k' must be a whole number, not true.",
        "s.toml:2: 'init' cannot be 'kmeans++'. Did you mean 'k-means++'?",
        "s.toml:3: there is no setting 'maxiter' here. Did you mean 'max_iter'?",
        "s.toml:5: 'generator' cannot be 'blob'. Did you mean 'blobs'?",
        "s.toml:6: there is no setting 'tol' here. Move it above the first [section].",
    ]


@pytest.mark.parametrize(
    ("toml", "line", "words"),
    [
        (DATA, 1, "'k' is missing"),
        ('k = "2"\n' + DATA, 1, "Remove the quotes"),
        ("k = 2\ntitle = “x”\n" + DATA, 2, "straight quotes"),
        ("k = 2\nk = 3\n" + DATA, 2, "once"),
        ("k = 2\ntol = nan\n" + DATA, 2, "finite"),
        ("k = 2\nseed = -1\n" + DATA, 2, "at least 0"),
        ("k = 2\n[data]\n", 2, "exactly one of"),
        ('k = 2\n[data]\ngenerator = "blobs"\nlike = "a"', 2, "generator and like"),
        ("k = 2\n" + DATA + "seed = 1", 4, "put it above [data]"),
        ("k = 2\n[data]\npoints = [[1, 2], [3]]", 3, "point 2 has 1 coordinates"),
        ('k = 2\n[data]\npoints = [\n[1, 2],\n[3, "x"]]', 5, "must be a number"),
        ("k = 2\n[data]\npoints = [\n1,\n1e200]", 5, "overflow"),
        ("k = 2\n" + DATA + 'names = ["a"]', 4, "4 names"),
        ("k = 2\ninit = [1, 2, 3]\n" + DATA, 2, "k is 2, but 'init' lists 3"),
        ("k = 2\ninit = [[1, 2], [3, 4]]\n" + DATA, 2, "needs 1 coordinates"),
        ("k = 2\ninit = [0, 1e300]\n" + DATA, 2, "overflow"),
        ("seed = 1\nk = 3\n[data]\npoints = [2, 2, 7, 7]", 2, "k is 3, and there are 2 distinct points"),
        ('k = 2\n[data]\nfile = "t.csv"\nencoding = "hex"', 4, "no encoding 'hex'"),
        ('k = 2\n[data]\nfile = "data\\table.csv"', 3, "forward slashes"),
    ],
)
def test_a_mistake_is_reported_at_its_line(run_of, problems_of, toml, line, words):
    [problem] = problems_of(run_of, toml)
    assert problem.startswith(f"s.toml:{line}: ") and words in problem


def test_the_json_schema_takes_a_good_scenario_and_refuses_a_bad_one():
    validator = jsonschema.Draft202012Validator(Scenario.model_json_schema())
    assert validator.is_valid(tomllib.loads(FOUR_POINTS))
    assert not validator.is_valid(tomllib.loads('k = 2\ninit = "best"\n' + DATA))
