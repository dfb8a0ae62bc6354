"""The run that a playground opens on."""

from dataclasses import dataclass, replace

from explainer.core import Trace, kmeans
from explainer.core.checks import count_distinct
from explainer.lessons.playground.options import BLANK, BY_HAND, PlaygroundOptions
from explainer.lessons.playground.tables import Table, preset_table, sample, scenario_table
from explainer.scenarios import Run, run_from_trace
from explainer.scenarios.generators import generate
from explainer.theme.strings import Strings

_USUAL_K, _USUAL_INIT = 3, "random"


@dataclass(frozen=True)
class Opening:
    """`k`, `init` and `seed` are what the controls show. When the reader `waits` to begin, `trace` is only a sample."""

    table: Table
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
    k = options.k or (run.trace.k if run else _USUAL_K)
    init = options.init or (run.spec.init if run and isinstance(run.spec.init, str) else _USUAL_INIT)
    seed = options.seed if options.seed is not None else run.spec.seed if run else 0

    points = table.dataset.values
    usable_k = min(k, count_distinct(points, k))
    if run and usable_k == run.trace.k and options.init is None and options.seed is None:
        start = run.plane.project(run.trace.steps[0].centroids)
        trace = kmeans(points, usable_k, start, max_iter=table.max_iter, tol=table.tol)
        if run.plane.kind != "components" and len(points) == len(run.points):
            trace.init, trace.picks = run.trace.init, run.trace.picks
    else:
        trace = kmeans(points, usable_k, _USUAL_INIT if init == BY_HAND else init, seed, table.max_iter, table.tol)
    return Opening(table, k, init, seed, trace, waits=init == BY_HAND or options.shape == BLANK)


def _made_up_table(options: PlaygroundOptions) -> Table:
    """The points that the page makes for itself from these options."""
    if options.shape in ("blobs", BLANK):
        return Table(generate("blobs", options.points, options.clusters, options.spread))
    return Table(sample(preset_table(options.shape).dataset, options.points))
