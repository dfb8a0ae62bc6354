"""Each block and command, on each algorithm and on a recorded trace, either works or says why not."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import explainer
from explainer.cli import main
from explainer.lessons.blocks.challenge.kinds import KINDS
from explainer.scenarios import load_run
from explainer.scenarios.trace_json import trace_chunks
from tests import support
from tests.samples import table_text
from tests.support import REPOSITORY, Course

POINTS = [[0, 0], [1, 0.2], [0.1, 1.3], [2.2, 1], [8, 8], [9.4, 8.1], [8.2, 9.6], [20, 2]]
DATA = f"[data]\npoints = {POINTS}\n"
START = "k = 2\ninit = [[0, 0], [1, 0.2]]\n"
SCENARIOS = {
    "mini-batch": f'algorithm = "mini-batch"\nbatch = 3\nmax_iter = 3\n{START}{DATA}',
    "k-medoids": f'algorithm = "k-medoids"\nmetric = "manhattan"\n{START}{DATA}',
    "mixture": f'algorithm = "gaussian-mixture"\nmax_iter = 4\n{START}{DATA}',
    "dbscan": f'algorithm = "dbscan"\neps = 1.8\nmin_points = 3\n{DATA}',
    "all-noise": f'algorithm = "dbscan"\neps = 0.1\n{DATA}',
    "tree": f'algorithm = "hierarchical"\nk = 3\n{DATA}',
    "recorded": '[data]\ntrace = "../data/recorded.json"\n',
    "unlabelled": '[data]\ntrace = "../data/unlabelled.json"\n',
}
BUILT_IN, PLACING = set(SCENARIOS) - {"recorded", "unlabelled"}, {"mini-batch", "k-medoids", "mixture"}
ASKED = {"assign": {"mini-batch", "k-medoids"}, "nudge": {"mini-batch"}, "swap": {"k-medoids"}, "share": {"mixture"}}
ASKED |= {"core": {"dbscan", "all-noise"}, "merge": {"tree"}}
# Each block, and the scenarios that it works for.
BLOCKS = {
    **dict.fromkeys(["player | {}", "data | {}", "clusters | {}", "compare | means, {}"], frozenset(SCENARIOS)),
    "compare | {}, dbscan, tree": set(SCENARIOS),
    "story | {}\n@ 0\nFirst.\n\n@ last\nLast.": set(SCENARIOS),
    "clusters | {}\n    form: yes": PLACING,
    "code | {}": BUILT_IN,
    "code | {}\n    predict: 1, 1": PLACING,
    "code | {}\n    library: scipy": {"tree"},
    "challenge | {}": BUILT_IN,
    **{f"challenge | {{}}\n    kind: {kind}": ASKED.get(kind, set()) for kind in KINDS},
    **dict.fromkeys(["playground | {}", "chart | {}\n    kind: elbow", "chart | {}\n    kind: outcomes"], frozenset()),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("algorithms"))
    for name, toml in {**SCENARIOS, "means": START + DATA}.items():
        course.scenario(name, toml)
    recorder = explainer.Recorder(POINTS)
    recorder.step("look", caption="Eight points.")
    course.write("data/unlabelled.json", recorder.trace().to_json())
    recorder.step("split", [0, 0, 0, 0, 2, 2, 2, -1], measures={"gap": 5.8})
    course.write("data/recorded.json", recorder.trace().to_json())
    return course


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_block_works_or_is_refused_at_its_own_line(course, name):
    text, block_at = "# Every block\n\n", {}
    for block in BLOCKS:
        block_at |= dict.fromkeys([text.count("\n") + 1, text.count("\n") + 2], block)
        text += f"/// {block.format(name)}\n///\n\n"
    course.lesson(text)
    refused = {block_at[int(problem.split(":")[1])]: problem for problem in course.problems()}
    assert set(refused) == {block for block, able in BLOCKS.items() if name not in able}
    assert all(f"'{name}'" in problem for problem in refused.values())
    course.lesson("".join(f"/// {block.format(name)}\n///\n\n" for block in BLOCKS if block not in refused))
    assert len(course.html().select(".prose > figure, .prose > .story")) == len(BLOCKS) - len(refused)


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_command_works_or_says_that_it_needs_k_means(course, name, tmp_path):
    scenario = str(course.root / f"scenarios/{name}.toml")
    for arguments in (["seeds"], ["worksheet", "-o", str(tmp_path / "sheet.html")]):
        result = CliRunner().invoke(main, [*arguments, scenario], catch_exceptions=False)
        assert result.exit_code == 1 and re.search(rf"{name}\.toml:1: .* needs k-means", result.output)
    assert list(tmp_path.iterdir()) == []
    assert len(json.loads(b"".join(trace_chunks(load_run(Path(scenario)))))["labels"]) == len(POINTS)


def test_clusters_lists_noise_medoids_and_weights(course):
    course.lesson("".join(f"/// clusters | {name}\n///\n\n" for name in ("dbscan", "k-medoids", "mixture")))
    density, medoids, mixture = course.html().select("[data-clusters]")
    assert [row[:2] for row in table_text(density.table)[1:4]] == [
        ["Cluster 1", "4"],
        ["Cluster 2", "3"],
        ["Noise", "1"],
    ]
    assert density.form is None and "without running again" in density.text
    assert {row[1] for row in table_text(medoids.select("table")[1])[1:]} == {"2", "6"}
    weights = explainer.gaussian_mixture(POINTS, 2, POINTS[:2], max_iter=4).steps[-1].marks["weights"]
    assert [float(row[2]) for row in table_text(mixture.table)[1:3]] == pytest.approx(weights, abs=1e-4)


def test_compare_pairs_noise_with_nothing_and_gives_each_run_its_own_measure(course):
    course.lesson("/// compare | tree, dbscan\n///")
    figure = course.html().select_one("[data-compare]")
    tree, density = json.loads(figure["data-setup"])["plots"]
    assert density["colours"][:2] == explainer.hierarchical(POINTS, 3).labels[[0, 4]].tolist()
    assert "“dbscan” differs on 1 of the 8 points" in figure.text and "its own measure" in figure.text
    assert density["facts"][-1] == ["7 clustered", "2 clusters · 1 noise"] and "Merged up to" in tree["facts"][-1][0]


def test_compare_gives_each_of_hundreds_of_clusters_its_own_colour(course):
    course.scenario("many", f'algorithm = "dbscan"\neps = 0.1\nmin_points = 1\n[data]\npoints = {[*range(300)]}')
    course.scenario("few", 'k = 2\n[data]\nlike = "many"')
    course.lesson("/// compare | few, many\n///")
    colours = json.loads(course.html().select_one("[data-compare]")["data-setup"])["plots"][1]["colours"]
    assert np.array_equal(np.sort(colours), np.arange(300))


def test_the_architectures_example_adds_a_seventh_algorithm(tmp_path):
    for folder in ("explainer", "templates"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    section = (
        (REPOSITORY / "docs/contributing/architecture.md")
        .read_text(encoding="utf-8")
        .partition("## Add an algorithm")[2]
    )
    package = tmp_path / "explainer"
    (package / "core/leader.py").write_text(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1])
    entry = re.search(r'`("leader": .*?)`', section)[1]
    for name, opening, added in [
        (
            "scenarios/algorithms.py",
            "ALGORITHMS = {",
            f"from explainer.core.leader import leader\nALGORITHMS = {{{entry},",
        ),
        ("__init__.py", "__all__ = [", '__all__ = ["leader",'),
    ]:
        (package / name).write_text((package / name).read_text(encoding="utf-8").replace(opening, added), "utf-8")
    course = Course(tmp_path)
    course.scenario("led", f'algorithm = "leader"\neps = 3.0\n{DATA}[expect]\nsizes = [4, 3, 1]')
    blocks = [
        "player | led\n    step: 2",
        "story | led\n@ 1\nOne.",
        "compare | led, led",
        "clusters | led",
        "code | led",
    ]
    course.lesson("".join(f"/// {block}\n///\n\n" for block in blocks))
    built = support.explainer("build", course.root, "--out", course.out, "--draft", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    page = (course.out / "intro.html").read_text(encoding="utf-8")
    assert "Point 5 leads a cluster of 3." in page and "Sizes: [4, 3, 1]" in page
