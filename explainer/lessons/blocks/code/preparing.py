"""The lines of a program that turn `data` into `points`: each scale in turn, and then the principal components."""

import numpy as np

from explainer.core import Floats
from explainer.lessons.blocks.code.source import comment, scale_numbers, scaled_by
from explainer.scenarios import Dataset, Run
from explainer.scenarios.scaling import FLOORS, Scaling
from explainer.theme.strings import Strings


def loaded_by(run: Run) -> Dataset:
    """The data that a program starts from. A saved trace does not say how its points were prepared."""
    return run.dataset if run.spec.data.trace and not run.source.is_matrix else run.source


def preparing_lines(run: Run, t: Strings) -> list[str]:
    name, values, lines = "data", np.ascontiguousarray(loaded_by(run).values), list[str]()
    for scaling in [run.scaling] if run.scaling else run.preparation.scalings:
        lines += ["", comment(t(f"code.scale_{scaling.kind}" if scaling.kind in FLOORS else "code.scale"))]
        lines += [*_measuring(scaling, name, values), f"points = {scaled_by(scaling, name)}"]
        name, values = "points", scaling.apply(values)
    if count := run.spec.pca:
        lines += [
            "",
            comment(t("code.pca", count=count)),
            f"centred = {name} - {name}.mean(axis=0)",
            f"axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :{count}]",
            comment(t("code.pca_signs")),
            f"axes *= np.sign(axes[abs(axes).round(9).argmax(axis=0), range({count})])",
            "points = centred @ axes",
        ]
    return lines


def _measuring(scaling: Scaling, name: str, values: Floats) -> list[str]:
    """The lines that define the offset and the scale, from the array `name`, which holds these values."""
    if scaling.kind in FLOORS:
        return []
    if scaling.kind == "range" and np.array_equal(np.ptp(values, axis=0), scaling.scale):
        return [f"low, width = {name}.min(axis=0), np.ptp({name}, axis=0)"]
    if scaling.kind == "standard" and np.array_equal(
        [values.mean(axis=0), values.std(axis=0)], [scaling.offset, scaling.scale]
    ):
        return [f"mean, spread = {name}.mean(axis=0), {name}.std(axis=0)"]
    # A constant column, for example, has no spread to divide by.
    return scale_numbers(scaling)
