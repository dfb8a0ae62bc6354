"""For each algorithm, the library that a student would use, and how to make it repeat a run."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explainer.core.distances import EPS_ROUNDING, TIE, USUAL_METRICS
from explainer.core.gaussian_mixture import USUAL_REG_COVAR, reg_covar_of
from explainer.lessons.blocks.code import agreement
from explainer.lessons.blocks.code.agreement import Agreement
from explainer.lessons.blocks.code.results import Expressions
from explainer.lessons.blocks.code.source import assignment, call, comment, scaled, string
from explainer.scenarios import Run
from explainer.theme.strings import Strings


@dataclass(frozen=True)
class Fitting:
    """The lines that fit a model to `points`, and how to read its results."""

    imports: list[str]
    lines: list[str]
    expressions: Expressions
    agreement: Agreement


def _scipy_metric(run: Run) -> str:
    return string("cityblock" if run.trace.metric == "manhattan" else run.trace.metric)


def _between(run: Run) -> str:
    """The expression for the square table of distances."""
    return "matrix" if run.source.is_matrix else f"cdist(points, points, {_scipy_metric(run)})"


def start_lines(run: Run) -> list[str]:
    """The lines that define `start`, the run's first centroids, or for a matrix the rows of its first medoids."""
    if run.source.is_matrix:
        return [assignment("start", run.trace.steps[0].marks["medoids"])]
    if run.trace.medoids is not None and (run.dataset.source or isinstance(run.spec.init[0], str)):
        return [assignment("start", run.trace.steps[0].marks["medoids"], "points[{}]")]
    if run.trace.picks is not None:
        return [assignment("start", run.trace.picks, "points[{}]")]
    if isinstance(run.spec.init, str) or run.dataset.source:
        return [assignment("start", run.trace.steps[0].centroids)]
    scaling = [f"start = {scaled(run, 'start')}"] if run.scaling else []
    return [assignment("start", np.array(run.spec.init, dtype=float)), *scaling]


def _centroid_model(k: int) -> Expressions:
    sizes = f"np.bincount(model.labels_, minlength={k})"
    return Expressions(sizes, "model.inertia_", "model.cluster_centers_", "model.predict({})[0]")


def _k_means(run: Run, t: Strings) -> Fitting:
    trace = run.trace
    lines = [comment(t("code.same_start")), *start_lines(run)]
    arguments = [f"n_clusters={trace.k}", "init=start", "n_init=1", "tol=0"]
    # Its tol measures something else, so a run that stopped early is given our number of rounds.
    if trace.stop != "converged" or trace.iterations >= 300:
        lines += [comment(t("code.stop_early", count=trace.iterations))]
        arguments += [f"max_iter={trace.iterations}"]
    lines += [call("model = KMeans", arguments), "model.fit(points)"]
    return Fitting(["from sklearn.cluster import KMeans"], lines, _centroid_model(trace.k), agreement.of_k_means(run))


def _mini_batch(run: Run, t: Strings) -> Fitting:
    trace = run.trace
    arguments = [f"n_clusters={trace.k}", "init=start", "n_init=1", f"batch_size={trace.settings['batch']}"]
    arguments += ["reassignment_ratio=0", "random_state=0"]
    lines = [comment(t("code.same_start")), *start_lines(run), call("model = MiniBatchKMeans", arguments)]
    imports = ["from sklearn.cluster import MiniBatchKMeans"]
    return Fitting(imports, [*lines, "model.fit(points)"], _centroid_model(trace.k), "batches")


def _k_medoids(run: Run, t: Strings) -> Fitting:
    trace, metric = run.trace, _scipy_metric(run)
    lines = [
        comment(t("code.same_medoids")),
        assignment("start", trace.steps[0].marks["medoids"]),
        f"between = {_between(run)}",
        f"result = kmedoids.pam(between, start, max_iter={max(100, trace.iterations + 1)})",
    ]
    sizes = f"np.bincount(result.labels.astype(int), minlength={trace.k})"
    predict = f"cdist({{}}, medoids, {metric}).argmin()"
    expressions, imports = (
        Expressions(sizes, "result.loss", "medoids", predict, medoids="result.medoids"),
        ["import kmedoids"],
    )
    if not run.source.is_matrix:
        lines += ["medoids = points[result.medoids]"]
        imports += ["from scipy.spatial.distance import cdist"]
    return Fitting(imports, lines, expressions, agreement.of_k_medoids(run))


def _gaussian_mixture(run: Run, t: Strings) -> Fitting:
    trace, kind = run.trace, run.trace.settings["covariance"]
    added = reg_covar_of(trace)
    whole, precision = {
        "full": (f"np.cov(points.T, bias=True) + {added!r} * np.eye({run.points.shape[1]})", "np.linalg.inv(whole)"),
        "diag": (f"points.var(axis=0) + {added!r}", "1 / whole"),
        "spherical": (f"points.var(axis=0).mean() + {added!r}", "1 / whole"),
    }[kind]
    arguments = [f"n_components={trace.k}", f"covariance_type={string(kind)}", "means_init=start"]
    arguments += [f"weights_init=[1 / {trace.k}] * {trace.k}", f"precisions_init=np.array([{precision}] * {trace.k})"]
    arguments += [f"reg_covar={added!r}"] * (added != USUAL_REG_COVAR)
    lines = [
        comment(t("code.same_mixture")),
        *start_lines(run),
        f"whole = {whole}",
        comment(t("code.stop_early", count=trace.iterations)),
        'warnings.simplefilter("ignore", ConvergenceWarning)',
        call("model = GaussianMixture", [*arguments, "tol=0", f"max_iter={trace.iterations}"]),
        "labels = model.fit_predict(points)",
    ]
    imports = ["import warnings", "from sklearn.exceptions import ConvergenceWarning"]
    imports += ["from sklearn.mixture import GaussianMixture"]
    sizes = f"np.bincount(labels, minlength={trace.k})"
    # Given an array of whole numbers, its score rounds every density's logarithm.
    score = "model.score(points.astype(float))"
    expressions = Expressions(sizes, score, "model.means_", "model.predict({})[0]", "model.weights_")
    return Fitting(imports, lines, expressions, agreement.of_mixture(run))


def _dbscan(run: Run, t: Strings) -> Fitting:
    settings, (rows, columns) = run.trace.settings, run.points.shape
    eps, lines = repr(settings["eps"]), list[str]()
    if run.measures.ties:
        eps, lines = f"{eps} * (1 + {EPS_ROUNDING!r})", [comment(t("code.eps_rounding"))]
    arguments = [f"eps={eps}", f"min_samples={settings['min_points']}"]
    imports, given = ["from sklearn.cluster import DBSCAN"], "points"
    if settings["metric"] in USUAL_METRICS:
        arguments += ['metric="manhattan"'] * (settings["metric"] == "manhattan")
        # Left to choose, it measures a short or wide table by a shortcut that loses digits.
        arguments += ['algorithm="kd_tree"'] * (rows < 12 or columns > 15)
    else:
        arguments, given = [*arguments, 'metric="precomputed"'], _between(run)
        imports += ["from scipy.spatial.distance import cdist"] * (not run.source.is_matrix)
    lines += [call("model = DBSCAN", arguments), f"labels = model.fit_predict({given})"]
    expressions = Expressions(
        "np.bincount(labels[labels >= 0])", core="model.core_sample_indices_", noise="(labels == -1).sum()"
    )
    return Fitting(imports, lines, expressions, "identical")


def _hierarchical(run: Run, t: Strings) -> Fitting:
    trace = run.trace
    imports, method = ["from scipy.cluster.hierarchy import fcluster, linkage"], string(trace.settings["linkage"])
    arguments = ["points", method, _scipy_metric(run)]
    if run.source.is_matrix:
        # Given the square matrix itself, linkage would take its rows for coordinates.
        arguments = ["squareform(matrix)", method]
        imports += ["from scipy.spatial.distance import squareform"]
    lines = [call("merges = linkage", arguments), f'labels = fcluster(merges, {trace.k}, "maxclust")']
    assert trace.merges is not None
    # Its cut is at a height, which cannot part two merges that are level.
    heights = trace.merges[:, 2]
    level = 1 < trace.k < len(run.points) and heights[1 - trace.k] <= heights[-trace.k] * (1 + TIE)
    agrees: Agreement = "merge_tie" if level or run.measures.ties else "renumbered"
    return Fitting(imports, lines, Expressions("np.bincount(labels)[1:]", merges="merges"), agrees)


@dataclass(frozen=True)
class Peer:
    library: str
    fit: Callable[[Run, Strings], Fitting]
    fewest_rows: int = 1


PEERS = {
    "k-means": Peer("scikit-learn", _k_means),
    "mini-batch": Peer("scikit-learn", _mini_batch),
    "k-medoids": Peer("kmedoids", _k_medoids),
    "gaussian-mixture": Peer("scikit-learn", _gaussian_mixture, 2),
    "dbscan": Peer("scikit-learn", _dbscan),
    "hierarchical": Peer("SciPy", _hierarchical, 2),
}


def peer_of(run: Run) -> Peer | None:
    peer = PEERS.get(run.trace.algorithm)
    return peer if peer and len(run.points) >= peer.fewest_rows else None
