"""A step's marks, for the rows that are drawn and in the plane of the plot."""

from typing import Any

import numpy as np

from explainer.core import Floats, Ints, Step
from explainer.core.distances import USUAL_METRICS
from explainer.core.gaussian_mixture import Mixture, shares_of
from explainer.core.gaussians import full_covariances
from explainer.figures.scene import BLEND_LEVELS, Blend, Marks
from explainer.scenarios import Run

# Discs beyond this many lie inside one another.
_MOST_DISCS = 1_500


def shown_marks(run: Run, step: Step) -> dict[str, Any]:
    """The marks that a picture of the step shows. A batch is shown as a highlight."""
    marks = {} if run.dataset.image else dict(step.marks)
    if "batch" in marks:
        marks.setdefault("highlight", marks["batch"])
    # A disc would cover points that are not within its radius, if columns are flattened or the metric is another.
    if "radius" not in marks or run.plane.kind == "components" or run.trace.metric not in USUAL_METRICS:
        marks.pop("discs", None)
    return marks


def step_marks(run: Run, step: Step, rows: Ints) -> Marks:
    marks, plane, k = shown_marks(run, step), run.plane, len(step.centroids)
    if not marks:
        return Marks()

    def among_drawn(name: str) -> Ints | None:
        return np.flatnonzero(np.isin(rows, marks[name])) if name in marks else None

    discs = among_drawn("discs")
    covariances = None
    if k and "covariances" in marks:
        covariances = plane.axes @ full_covariances(marks["covariances"], run.points.shape[1]) @ plane.axes.T
    return Marks(
        lit=among_drawn("highlight"),
        core=among_drawn("core"),
        noise=among_drawn("noise"),
        discs=None if discs is None else discs[:: 1 + len(discs) // _MOST_DISCS],
        radius=marks.get("radius", 0),
        diamonds=run.trace.metric == "manhattan",
        hulls="merged" in marks,
        segments=plane.project(marks["segments"]) if "segments" in marks else None,
        covariances=covariances,
        weights=marks.get("weights", np.ones(k)),
        blend=_blend(run, step, run.points[rows]),
    )


def _blend(run: Run, step: Step, points: Floats) -> Blend | None:
    before = run.trace.steps[max(0, step.index - 1)]
    # Where steps take turns to refit the components and to share out the points, a refit leaves the shares alone.
    after_sharing = "covariances" in before.marks and "covariances" not in before.new_marks
    if after_sharing and "covariances" in step.new_marks and not len(step.changed):
        step = before
    if not (step.labelled and "covariances" in step.marks and "weights" in step.marks) or len(step.centroids) < 2:
        return None
    shares = shares_of(points, Mixture.at(step))
    each, first = np.arange(len(points)), shares.argmax(axis=1)
    most, shares[each, first] = shares[each, first], -1
    second = shares.argmax(axis=1)
    levels = np.rint(BLEND_LEVELS * shares[each, second] / (most + shares[each, second]))
    return Blend(first.astype(np.int16), second.astype(np.int16), levels.astype(np.int8))
