"""The two-column points that Python gives a playground, and the run that it opens on."""

from dataclasses import dataclass, replace

import numpy as np

from explainer.core import Trace
from explainer.core.checks import count_distinct
from explainer.core.kmeans import kmeans
from explainer.core.packing import pack_numbers
from explainer.lessons.blocks.playground.options import BLANK, BY_HAND, MOST_POINTS, PlaygroundOptions
from explainer.scenarios import Dataset, Run, run_from_trace
from explainer.scenarios.generators import generate
from explainer.scenarios.scaling import Scaling
from explainer.theme.strings import Strings

PRESET_POINTS = 600
_DEFAULT_K, _DEFAULT_INIT = 3, "random"


@dataclass(frozen=True)
class PointSet:
    """`dataset` holds the points as they are clustered, and `scaling` leads back to the data's own units."""

    dataset: Dataset
    scaling: Scaling | None = None
    max_iter: int = 300
    tol: float = 0.0

    def packed(self) -> dict[str, object]:
        """As blocks/playground/sources.js reads it."""
        groups = self.dataset.groups
        return {
            "columns": self.dataset.columns,
            "x": pack_numbers(self.dataset.values[:, 0]),
            "y": pack_numbers(self.dataset.values[:, 1]),
            "groups": groups and {"column": groups.column, "names": groups.names, "codes": pack_numbers(groups.codes)},
            "scaling": self.scaling and self.scaling.document,
            "limits": {"maxIter": self.max_iter, "tol": self.tol},
        }


def preset_table(shape: str) -> PointSet:
    """A pool for the page to draw samples from. Two decimals are finer than a pixel, and keep it light."""
    dataset = generate(shape, PRESET_POINTS)
    return PointSet(replace(dataset, values=dataset.values.round(2)))


def scenario_table(run: Run, strings: Strings) -> PointSet:
    """The run's points, flattened and thinned where they have to be."""
    columns, scaling = run.dataset.columns, run.scaling
    dataset = sample(Dataset(run.points, columns, run.dataset.groups), MOST_POINTS, keep_order=True)
    flat = run.plane.project(dataset.values)
    if len(columns) == 1:
        columns = [*columns, "y" if columns != ["y"] else "x"]
        scaling = scaling and Scaling(np.append(scaling.offset, 0), np.append(scaling.scale, 1), scaling.kind)
    elif len(columns) > 2:
        columns, scaling = [strings("player.component", number=number) for number in (1, 2)], None
        # Five digits or so: the rest would only add weight, and differ from one machine to the next.
        flat = flat.round(4 - int(np.log10(np.ptp(flat) or 1)))
    return PointSet(replace(dataset, values=flat, columns=columns), scaling, run.spec.max_iter, run.spec.tol)


def sample(dataset: Dataset, count: int, keep_order: bool = False) -> Dataset:
    rows = np.random.RandomState(0).permutation(len(dataset.values))[:count]
    rows = np.sort(rows) if keep_order else rows
    groups = dataset.groups and replace(dataset.groups, codes=dataset.groups.codes[rows])
    return replace(dataset, values=dataset.values[rows], groups=groups)


@dataclass(frozen=True)
class Opening:
    """`k`, `init` and `seed` are what the controls show. When the reader `waits` to begin, `trace` is only a sample."""

    table: PointSet
    k: int
    init: str
    seed: int
    trace: Trace
    waits: bool

    @property
    def start(self) -> dict[str, object] | None:
        if self.waits:
            return None
        picks = None if self.trace.picks is None else self.trace.picks.tolist()
        return {"init": self.trace.init, "picks": picks, "centroids": self.trace.steps[0].centroids.tolist()}

    def as_run(self) -> Run:
        """For the frames that stand in for the playground."""
        return replace(run_from_trace(self.trace), dataset=self.table.dataset, scaling=self.table.scaling)


def open_playground(options: PlaygroundOptions, run: Run | None, strings: Strings) -> Opening:
    table = scenario_table(run, strings) if run else _made_up_table(options)
    k = options.k or (run.trace.k if run else _DEFAULT_K)
    init = options.init or (run.spec.init if run and isinstance(run.spec.init, str) else _DEFAULT_INIT)
    seed = options.seed if options.seed is not None else run.spec.seed if run else 0

    points = table.dataset.values
    usable_k = min(k, count_distinct(points, k))
    if run and usable_k == run.trace.k and options.init is None and options.seed is None:
        start = run.plane.project(run.trace.steps[0].centroids)
        trace = kmeans(points, usable_k, start, max_iter=table.max_iter, tol=table.tol)
        if run.plane.kind != "components" and len(points) == len(run.points):
            trace.init, trace.picks = run.trace.init, run.trace.picks
    else:
        trace = kmeans(points, usable_k, _DEFAULT_INIT if init == BY_HAND else init, seed, table.max_iter, table.tol)
    return Opening(table, k, init, seed, trace, waits=init == BY_HAND or options.shape == BLANK)


def _made_up_table(options: PlaygroundOptions) -> PointSet:
    """The points that the page makes for itself from these options."""
    if options.shape in ("blobs", BLANK):
        return PointSet(generate("blobs", options.points, options.clusters, options.spread))
    return PointSet(sample(preset_table(options.shape).dataset, options.points))
