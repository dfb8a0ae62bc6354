"""Chains of scales, principal components, and taking the labels out again."""

import csv
import json

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

import explainer
from explainer.errors import AuthorError, Place
from explainer.lessons.playback.vary import read_variation
from explainer.scenarios import load_run, trace_json
from explainer.scenarios.values import lookup
from explainer.site.export import export_file
from explainer.theme import Theme

SPENDING = np.exp(2 * np.random.RandomState(0).randn(40, 4) + 3).round()
DATA = f"[data]\npoints = {SPENDING.tolist()}\ncolumns = {list('abcd')}"
CHAIN = 'k = 3\nscale = ["log1p", "standard"]\n'


def test_scales_apply_in_order_and_then_pca(run_of):
    chained, reduced = run_of(CHAIN + DATA), run_of(f"{CHAIN}pca = 3\n{DATA}")
    prepared, oracle = scale(np.log1p(SPENDING)), PCA(3)
    np.testing.assert_allclose(chained.points, prepared, atol=1e-12)
    np.testing.assert_allclose(reduced.points, oracle.fit_transform(prepared), atol=1e-12)
    assert lookup(reduced, "pca_explained") == pytest.approx(oracle.explained_variance_ratio_.sum())
    assert lookup(reduced, "explained") == pytest.approx(oracle.explained_variance_ratio_[:2].sum())
    assert (chained.dataset.columns[0], reduced.dataset.columns) == ("z(log1p(a))", ["PC1", "PC2", "PC3"])
    assert np.array_equal(reduced.varied(pca=None).points, chained.points)
    assert np.array_equal(reduced.varied(pca=None, scale="none").points, SPENDING)


def test_a_list_of_one_scale_is_that_scale(run_of):
    listed, single = (run_of(f"k = 3\nscale = {scale}\n{DATA}") for scale in ('["range"]', '"range"'))
    assert listed.fingerprint == single.fingerprint and listed.scaling


def test_values_tables_and_the_trace_keep_the_datas_own_units(course, run_of):
    run = run_of(f'algorithm = "k-medoids"\n{CHAIN}pca = 2\ninit = {SPENDING[:3].tolist()}\n{DATA}')
    assert lookup(run, "steps[0].medoids") == [0, 1, 2]
    run = run_of(f"{CHAIN}pca = 2\n{DATA}")
    means = [SPENDING[run.trace.labels == cluster].mean(axis=0) for cluster in range(3)]
    np.testing.assert_allclose(lookup(run, "means"), means)
    assert (lookup(run, "rows"), lookup(run, "columns")) == (SPENDING.tolist(), list("abcd"))

    saved = b"".join(trace_json.trace_chunks(run))
    assert "scaling" not in json.loads(saved) and json.loads(saved)["rows"] == SPENDING.tolist()
    course.write("data/saved.json", saved)
    again = load_run(course.scenario("saved", '[data]\ntrace = "../data/saved.json"'))
    assert b"".join(trace_json.trace_chunks(again)) == saved

    course.lesson("/// clusters | s\n///\n\n/// data | s\n///")
    page = course.html()
    assert (
        "PC1" not in page.text and "ln(1 + x), and then each column is standardised, and then the first 2" in page.text
    )
    shown = [float(cell.text.replace(",", "")) for cell in page.select(".cluster-means .gauge")]
    assert shown == pytest.approx(np.ravel(means), abs=0.5)


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ('scale = ["standard", "log"]', "2: 'scale' does not suit this data. A log scale needs values above 0"),
        ('scale = ["log1p", "standrad"]', "Did you mean 'standard'"),
        ("pca = 5", "2: pca is 5, but there are only 4 columns"),
        ('scale = "log1p"\ninit = [[-1, 0, 0, 0]]', "3: 'init' is in the data's units"),
        ('algorithm = "k-medoids"\nmetric = "jaccard"\nscale = "standard"', "4: the metric jaccard asks which values"),
    ],
)
def test_a_preparation_that_cannot_work_says_why(run_of, problems_of, settings, problem):
    assert problem in problems_of(run_of, f"k = 1\n{settings}\n{DATA}")[0]


def test_vary_takes_pca_and_single_scales(run_of):
    run, strings = run_of(CHAIN + DATA), Theme().strings
    by_pca, by_scale = (
        read_variation(text, run, strings, Place(run.path)) for text in ("pca = 1, 3", "scale = none, log1p")
    )
    assert (by_pca.labels, [each.points.shape[1] for each in by_pca.runs]) == (["none", "1", "3"], [4, 1, 3])
    assert by_scale.labels == ["log1p + standard", "none", "log1p"]
    assert np.array_equal(by_scale.runs[2].points, np.log1p(SPENDING))


def rows_of(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_the_labels_follow_the_file_and_stay_text(course, tmp_path):
    course.write("data/t.csv", "who,secret,=x,cluster\nAna,1,0,1\n=1+1,2,,1\n\nBo;@x,3,0.5,1\nCy,4,90,1\n")
    data = '[data]\nfile = "../data/t.csv"\nnames = "who"\ncolumns = ["=x", "cluster"]'
    scenario = course.scenario("s", f'algorithm = "dbscan"\neps = 1.0\nmin_points = 2\nscale = "log1p"\n{data}')
    export_file(scenario, tmp_path / "labels.csv")
    assert rows_of(tmp_path / "labels.csv") == [
        ["line", "name", "'=x", "cluster (data)", "cluster"],
        ["2", "Ana", "0", "1", "1"],
        ["3", "'=1+1", "", "1", ""],
        ["5", "Bo;'@x", "0.5", "1", "1"],
        ["6", "Cy", "90", "1", "noise"],
    ]
    course.lesson("Text.")
    course.build()
    for out in course.out / "labels.csv", course.root / "data/t.csv", course.root / "lessons/labels.csv":
        with pytest.raises(AuthorError):
            export_file(scenario, out)
    assert not (course.out / "labels.csv").exists()


def test_a_trace_of_a_matrix_exports_its_labels(tmp_path):
    trace = explainer.hierarchical([[0, 1, 5], [1, 0, 5], [5, 5, 0]], 2, "single", "precomputed")
    explainer.export(trace, tmp_path / "labels.csv")
    assert rows_of(tmp_path / "labels.csv") == [["row", "cluster"], ["1", "1"], ["2", "1"], ["3", "2"]]
