"""The `print` calls that end a program, with what they print. What a run has settles which there are.

Two libraries that agree still differ in their last bits, so numbers are printed to a precision that hides those bits.
"""

from dataclasses import dataclass

import numpy as np

from explainer.core import Floats
from explainer.lessons.blocks.code.source import assignment, comment, decimals_for, scaled, string, unscaled
from explainer.scenarios import Run
from explainer.theme.strings import Strings

_LAST_MERGES = 3


@dataclass(frozen=True)
class Printed:
    code: str
    output: str


@dataclass(frozen=True)
class Expressions:
    """Python that gives each result in one library. `measure` is what its algorithm improves.

    `predict` has a `{}` for a table of one new point, and gives that point's cluster.
    """

    sizes: str
    measure: str = ""
    centroids: str = ""
    predict: str = ""
    weights: str = ""
    core: str = ""
    noise: str = ""
    merges: str = ""
    medoids: str = ""


def own_expressions(run: Run) -> Expressions:
    """For an `explainer` Trace called `run`."""
    measure = "run.inertia"
    if "shares" in run.features:
        measure = "run.log_likelihood"
    elif "swaps" in run.features:
        measure = "run.distances.sum()"
    weights, core = (f'run.steps[-1].marks["{name}"]' for name in ("weights", "core"))
    predict, noise = "run.predict({})[0]", "(run.labels == -1).sum()"
    return Expressions(
        "run.sizes", measure, "run.centroids", predict, weights, core, noise, "run.merges", "run.medoids"
    )


def results(run: Run, of: Expressions, new_point: Floats, t: Strings) -> list[Printed]:
    trace, features = run.trace, run.features
    last = trace.steps[-1]
    sizes = labelled(t("code.sizes"), f"{of.sizes}.tolist()", trace.sizes.tolist())
    if "merges" in features:
        assert trace.merges is not None
        heights = trace.merges[-_LAST_MERGES:, 2].tolist()
        style = _steady_style(heights, 1e-12 * max(heights, default=0) + _cosine_noise(run))
        shown = ", ".join(format(height, style) for height in heights)
        lines = [
            labelled(t("code.sorted_sizes"), f"sorted({of.sizes}.tolist())", sorted(trace.sizes.tolist())),
            Printed(f"heights = {of.merges}[-{_LAST_MERGES}:, 2]", ""),
            labelled(t("code.heights"), f'", ".join(f"{{h:{style}}}" for h in heights)', shown),
        ]
    elif "neighbours" in features:
        core = labelled(t("code.core"), f"len({of.core})", len(last.marks["core"]))
        lines = [sizes, core, labelled(t("code.noise"), of.noise, len(last.marks["noise"]))]
    elif "shares" in features:
        likelihood = _number_line(t("code.log_likelihood"), of.measure, last.measures["log_likelihood"], 1e-8)
        weights = labelled(
            t("code.weights"), f"{of.weights}.round(3).tolist()", last.marks["weights"].round(3).tolist()
        )
        lines = [likelihood, sizes, weights, *_centroids(run, of, t("code.means"))]
    elif "swaps" in features:
        cost = _number_line(
            t("code.cost"), of.measure, last.measures["cost"], 1e-11 * last.measures["cost"] + _cosine_noise(run)
        )
        rows = labelled(t("code.medoid_rows"), f"{of.medoids}.tolist()", last.marks["medoids"].tolist())
        lines = [cost, sizes, *([rows] if run.source.is_matrix else _centroids(run, of, t("code.medoids")))]
    elif trace.has_inertia:
        noise = 1e-11 * trace.inertia + trace.points.size * (1e-14 * float(np.abs(trace.centroids).max())) ** 2
        inertia = _number_line(t("code.inertia"), of.measure, trace.inertia, noise)
        lines = [inertia, sizes, *_centroids(run, of, t("code.centroids"))]
    else:
        lines = [sizes]
    return lines + (_prediction(run, of, new_point, t) if "predict" in features else [])


def labelled(label: str, expression: str, value: object) -> Printed:
    return Printed(f"print({string(label)}, {expression})", f"{' '.join(label.split())} {value}")


def _cosine_noise(run: Run) -> float:
    """SciPy subtracts a cosine from 1, so its rounding error does not shrink with the distance."""
    return 1e-15 * len(run.points) if run.trace.metric in ("cosine", "correlation") else 0


def _number_line(label: str, expression: str, value: float, noise: float) -> Printed:
    style = _steady_style([value], noise)
    return labelled(label, f'f"{{{expression}:{style}}}"', format(value, style))


def _steady_style(values: list[float], noise: float) -> str:
    """A format in which each value looks the same when it is off by `noise`."""
    ends = [(value - noise if value < 0 else max(value - noise, 0), value + noise) for value in values]
    styles = [".6g", ".7g", ".5g", ".4f", ".9g"]
    return next((s for s in styles if all(format(low, s) == format(high, s) for low, high in ends)), styles[0])


def _centroids(run: Run, of: Expressions, heading: str) -> list[Printed]:
    centroids, values = run.to_data_units(run.trace.centroids), run.dataset.values
    noise = 1e-13 * np.abs(values).max(axis=0)
    # On a log scale the smallest centroid needs digits of its own, however wide the range.
    span = np.outer([0, 1], centroids.min(axis=0)) if run.logarithmic else values
    fewest = int(decimals_for(span, 4).max())
    steady = (
        digits
        for digits in range(fewest, fewest + 4)
        if np.array_equal((centroids - noise).round(digits), (centroids + noise).round(digits))
    )
    digits = next(steady, fewest)
    rounded = centroids.round(digits) + 0.0
    # Adding zero turns -0 into 0.
    code = f"print({unscaled(run, of.centroids)}.round({digits}){'' if rounded.all() else ' + 0'})"
    output = np.array2string(rounded, max_line_width=75, precision=8, threshold=1000)
    return [Printed(f"print({string(heading)})", heading), Printed(code, output)]


def _prediction(run: Run, of: Expressions, new_point: Floats, t: Strings) -> list[Printed]:
    cluster = run.trace.predict(run.to_clustered_space(np.atleast_2d(new_point)))[0]
    lines = [
        "",
        comment(t("code.predict")),
        assignment("new", new_point, "np.array([{}], dtype=float)"),
        f"cluster = {of.predict.format(scaled(run, 'new'))}",
    ]
    return [Printed("\n".join(lines), ""), labelled(t("code.joins"), "cluster + 1", cluster + 1)]
