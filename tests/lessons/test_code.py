"""The programs that a page shows are run, and must print what the page says that they print."""

import base64
import contextlib
import io
import json
import warnings
from urllib.parse import unquote

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image
from sklearn.cluster import KMeans  # noqa: F401 (loads the thread pool that one_thread limits)
from threadpoolctl import threadpool_limits

from tests.support import Course

BLOBS = '[data]\ngenerator = "blobs"\nn = 120\nclusters = 4\nspread = 3.0\n'
TABLE = '[data]\nfile = "../data/class.csv"\n'
AWKWARD = 'columns = ["=1+1", "</script>\\"; import os #", "身長", "same"]\nnames = "student"\n'
SCENARIOS = {
    "few": "k = 2\ninit = [[1, 1], [1, 3]]\n[data]\npoints = [[1, 1], [1, 3], [4, 1], [4, 3]]\n",
    "line": "k = 2\n" + TABLE + 'columns = ["身長"]\n',
    "each-alone": "k = 3\n[data]\npoints = [[0.1, 0], [-0.3, 0.7], [5, 0]]\n",
    "restarts": 'k = 4\ninit = "random"\nseed = 5\nrestarts = 3\n' + BLOBS,
    "partition": 'k = 2\ninit = "partition"\nscale = "standard"\n' + BLOBS,
    "cut-short": 'k = 4\ninit = "random"\nmax_iter = 1\n' + BLOBS,
    "tolerance": 'k = 4\ninit = "random"\ntol = 2.0\n' + BLOBS,
    "given": 'k = 2\ninit = [[-3, 1], [4, 2.5]]\nscale = "standard"\n' + BLOBS,
    "table": 'title = "<b>$5 to $6</b>"\nk = 3\nscale = "standard"\n' + TABLE + AWKWARD,
    "photo": 'k = 3\n[data]\nimage = "../data/photo.png"\n',
    "cut-out": 'k = 3\n[data]\nimage = "../data/cut-out.png"\n',
    "large": 'k = 3\n[data]\ngenerator = "blobs"\nn = 16000\n',
    "far": "k = 3\n[data]\npoints = [1e9, 1000000000.1, 1000000000.5, 0]\n",
    "small": 'algorithm = "gaussian-mixture"\nk = 2\n[data]\npoints = [1e-4, 1.2e-4, 1.3e-4, 9e-4, 9.3e-4]\n',
    "at-eps": 'algorithm = "dbscan"\neps = 0.1\nmin_points = 2\n[data]\npoints = [0.1, 0.2, 0.3, 0.4]\n',
    "tie": "k = 2\ninit = [1, 3]\n[data]\npoints = [0, 2, 4]\n",
    "empty": "k = 3\ninit = [0, 10, 500]\n[data]\npoints = [0, 1, 9, 10]\n",
}


class Listing:
    def __init__(self, figure, site):
        self.figure, self.site = figure, site

    def program(self, library):
        return next(
            p for p in self.figure.select(".listing-program") if p.select_one(".listing-library").text == library
        )

    def output(self, library):
        return self.program(library).select_one("samp").text

    def files(self):
        links = {link["download"]: link["href"] for link in self.figure.select("a[download]")}
        return {
            name: base64.b64decode(href.partition(",")[2])
            if href.startswith("data:")
            else (self.site / unquote(href)).read_bytes()
            for name, href in links.items()
        }

    def run(self, library, folder):
        for name, content in self.files().items():
            (folder / name).write_bytes(content)
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(self.program(library).select_one(".listing-code pre").text, {})
        return printed.getvalue()


def listings_of(course, scenarios):
    for name, toml in scenarios.items():
        course.scenario(name, toml)
    course.lesson("".join(f"/// code | {name}\n///\n\n" for name in scenarios))
    figures = course.html().select("[data-listing]")
    return {name: Listing(figure, course.out) for name, figure in zip(scenarios, figures, strict=True)}


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """On a busy machine, scikit-learn's threads spend seconds waiting for one another."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="module")
def listings(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("code"))
    random = np.random.RandomState(0)
    rows = "".join(f"Private {i},{a:.2f},{b:.1f},{c:.3f},7\n" for i, (a, b, c) in enumerate(random.rand(60, 3) * 90))
    course.write("data/class.csv", 'student,=1+1,"</script>""; import os #",身長,same\n' + rows)
    pixels = random.randint(0, 256, (9, 12, 4), dtype=np.uint8)
    pixels[..., 3] = 255 * (pixels[..., 3] > 60)
    Image.fromarray(pixels[..., :3]).save(course.root / "data/photo.png")
    Image.fromarray(pixels).save(course.root / "data/cut-out.png")
    return listings_of(course, SCENARIOS)


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_explainer_program_prints_the_output_shown(listings, name, tmp_path):
    assert listings[name].run("explainer", tmp_path) == listings[name].output("explainer")


@pytest.mark.parametrize("name", [name for name in SCENARIOS if name not in ("far", "tie", "empty")])
def test_the_scikit_learn_program_prints_the_output_shown(listings, name, tmp_path):
    assert listings[name].run("scikit-learn", tmp_path) == listings[name].output("scikit-learn")
    assert listings[name].program("scikit-learn").select_one(".listing-label").text == "Output"


def test_scikit_learn_agrees_whenever_the_page_promises_it(course, tmp_path):
    random = np.random.RandomState(1)
    scenarios = {}
    for index in range(60):
        points = (random.normal(size=(random.randint(8, 24), 2)) * 3).round(index % 3) + random.choice([0, 1000])
        scale = random.choice(["none", "standard"])
        scenarios[f"s{index}"] = f'k = 3\ninit = "random"\nscale = "{scale}"\n[data]\npoints = {points.tolist()}\n'
    promised = [each for each in listings_of(course, scenarios).values() if "finds the same" in each.figure.text]
    assert len(promised) > 30
    for listing in promised:
        assert listing.run("scikit-learn", tmp_path) == listing.output("scikit-learn")


PEERS = {
    'algorithm = "mini-batch"\nk = 3\nbatch = 5\nmax_iter = 4': "scikit-learn",
    'algorithm = "k-medoids"\nk = 3': "kmedoids",
    'algorithm = "k-medoids"\nk = 2\nmetric = "manhattan"\ninit = "random"': "kmedoids",
    'algorithm = "gaussian-mixture"\nk = 2\nmax_iter = 8': "scikit-learn",
    'algorithm = "gaussian-mixture"\nk = 2\ncovariance = "diag"\ninit = "partition"': "scikit-learn",
    'algorithm = "gaussian-mixture"\nk = 3\ncovariance = "spherical"': "scikit-learn",
    'algorithm = "dbscan"\neps = 1.5\nmin_points = 3': "scikit-learn",
    'algorithm = "dbscan"\neps = 2.005\nmetric = "manhattan"': "scikit-learn",
    'algorithm = "hierarchical"\nk = 3': "SciPy",
    'algorithm = "hierarchical"\nk = 2\nlinkage = "average"\nmetric = "manhattan"': "SciPy",
}


@pytest.mark.parametrize("settings", PEERS)
def test_every_algorithms_programs_print_what_the_page_promises(course, tmp_path, settings):
    random, scenarios = np.random.RandomState(2), {}
    for index in range(7):
        points = (random.normal(size=(random.randint(9, 23), 1 + index % 3)) * 3).round(index % 6)
        scale = random.choice(["none", "standard"])
        scenarios[f"s{index}"] = f'{settings}\nscale = "{scale}"\n[data]\npoints = {points.tolist()}\n'
    promised = 0
    for listing in listings_of(course, scenarios).values():
        assert listing.run("explainer", tmp_path) == listing.output("explainer")
        peer, printed = listing.program(PEERS[settings]), listing.run(PEERS[settings], tmp_path)
        if [label.text for label in peer.select(".listing-label")] == ["Output"]:
            assert printed == listing.output(PEERS[settings])
            promised += 1
        else:
            assert printed and ("can differ" in peer.text or "expect another result" in peer.text)
    assert promised or "mini-batch" in settings
    cells = json.loads(listing.files()[f"s{index}.ipynb"])["cells"]
    with contextlib.redirect_stdout(io.StringIO()) as in_notebook:
        exec("\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code"), {})
    assert in_notebook.getvalue() == printed + listing.output("explainer")


def test_programs_stay_true_for_matrices_metrics_and_prepared_columns(course, tmp_path):
    random = np.random.RandomState(3)
    rows, scenarios = np.exp(random.randn(14, 4)).round(2), {}
    between = np.abs(rows[:, None] - rows).sum(axis=2) + (1 - np.eye(14)) * np.add.outer(*[random.rand(14) / 9] * 2)
    points, marks = f"[data]\npoints = {rows.tolist()}", f"[data]\npoints = {(rows > 1).astype(int).tolist()}"
    endings = [f"[data]\nmatrix = {between[:n, :n].round(4).tolist()}" for n in (5, 14)]
    endings += [f'metric = "{metric}"\n{points}' for metric in ("cosine", "correlation", "chebyshev")]
    endings += [f'metric = "{metric}"\n{marks}' for metric in ("hamming", "jaccard")]
    prepared = ['scale = "log1p"', 'scale = ["log", "range"]', "pca = 1", 'scale = ["log1p", "standard"]\npca = 3']
    for start in [
        '"k-medoids"\nk = 2',
        '"dbscan"\neps = 0.3\nmin_points = 2',
        '"hierarchical"\nk = 2\nlinkage = "average"',
    ]:
        scenarios |= {f"s{len(scenarios) + at}": f"algorithm = {start}\n{end}" for at, end in enumerate(endings)}
    for start in [
        "k = 2",
        f'algorithm = "k-medoids"\nk = 2\ninit = {rows[:2].tolist()}',
        'algorithm = "gaussian-mixture"\nk = 2',
    ]:
        scenarios |= {f"s{len(scenarios) + at}": f"{start}\n{end}\n{points}" for at, end in enumerate(prepared)}
    scenarios["named"] = f'algorithm = "k-medoids"\nk = 2\ninit = ["2", "3"]\n{points}'
    scenarios["numbered"] = f'algorithm = "k-medoids"\nk = 2\ninit = [2, 3]\n{endings[0]}'
    promised = 0
    for listing in listings_of(course, scenarios).values():
        for program in listing.figure.select(".listing-program"):
            library = program.select_one(".listing-library").text
            printed = listing.run(library, tmp_path)
            if [label.text for label in program.select(".listing-label")] == ["Output"]:
                assert printed == listing.output(library)
                promised += 1
    assert promised > 1.6 * len(scenarios)


def test_the_page_says_when_scikit_learn_may_differ(listings, tmp_path):
    tie, empty = listings["tie"].program("scikit-learn"), listings["empty"].program("scikit-learn")
    assert tie.select_one(".listing-label").text == "Likely output"
    assert "can differ" in tie.text
    assert "may round another way" in listings["far"].program("scikit-learn").text
    assert empty.select("samp") == []
    assert "scikit-learn moves it" in empty.text
    with warnings.catch_warnings(action="ignore"):
        assert "500" not in listings["empty"].run("scikit-learn", tmp_path)


@pytest.mark.parametrize("name", ["table", "cut-out"])
def test_the_notebook_runs_in_an_empty_folder_and_prints_the_same(listings, name, tmp_path):
    listing = listings[name]
    notebook = nbformat.reads(listing.files()[f"{name}.ipynb"].decode(), as_version=4)
    nbformat.validate(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
    assert printed == listing.output("scikit-learn") + listing.output("explainer")
    assert "data-player" in outputs[-1].data["text/html"]
    assert list(tmp_path.iterdir()) == []


def test_names_stay_text_and_only_the_clustered_columns_are_handed_out(listings):
    files = listings["table"].files()
    assert files["table.csv"].decode().splitlines()[0] == '\'=1+1,"</script>""; import os #",身長,same'
    assert b"Private" not in files["table.csv"]
    heading = json.loads(files["table.ipynb"])["cells"][0]["source"]
    assert "<b>" not in heading and "$" not in heading


def test_only_large_data_lives_beside_the_page(listings):
    def inside(name):
        return [link["href"].startswith("data:") for link in listings[name].figure.select("a[download]")]

    assert (inside("few"), inside("table"), inside("large")) == ([True], [True, True], [False, False])


def test_an_author_chooses_the_new_point_and_the_library(course):
    course.scenario("four")
    course.lesson("/// code | four\n    predict: 2, 2.75\n    library: scikit-learn\nA *caption*.\n///")
    figure = course.html().select_one("[data-listing]")
    assert [tab.text for tab in figure.select("[role=tab]")] == ["scikit-learn"]
    assert "[[2, 2.75]]" in figure.select_one(".listing-code").text
    assert figure.select_one("samp").text.endswith("The new point joins cluster 2\n")
    assert figure.select_one("figcaption em").text == "caption"


@pytest.mark.parametrize(
    ("point", "message"), [("1, 2, 3", "one number for each of: x, y"), ("1e300, 0", "overflow"), ("1, x", "predict")]
)
def test_an_unusable_new_point_is_reported_at_its_line(course, point, message):
    course.scenario("four")
    course.lesson(f"/// code | four\n    predict: {point}\n///")
    [problem] = course.problems()
    assert problem.startswith("lessons/01-intro.md:4: ")
    assert message in problem
