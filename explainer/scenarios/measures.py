"""The measures of one run: each worked out when first asked for, and kept on disk if it is costly."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

import numpy as np

from explainer import limits
from explainer.cache import Cache, digest
from explainer.core import Floats, Ints, Trace
from explainer.core.arrays import sample_rows
from explainer.core.checks import count_distinct
from explainer.core.dbscan import least_eps
from explainer.core.distances import USUAL_METRICS
from explainer.core.gap import Gap, affordable_sample, chosen_k, gap
from explainer.core.measures import Silhouettes, adjusted_rand_index, contingency, margins, silhouettes
from explainer.core.outcomes import BestAtK, Outcome, best_at_k, outcomes, sweep
from explainer.core.trace import NO_CLUSTER
from explainer.scenarios.dataset import Dataset
from explainer.scenarios.schema import Scenario

# Inertias closer than this, as a share, differ only by rounding.
_ROUNDING = 1e-9
_HIGHEST_GAP_K = 20
# A k-distance chart measures this many pairs, but never fewer rows than will draw its curve.
_K_DISTANCE_PAIRS, _FEWEST_K_DISTANCES = 25_000_000, 1_000


class Measures:
    def __init__(self, trace: Trace, dataset: Dataset, spec: Scenario, cache: Cache) -> None:
        self._trace = trace
        self._dataset = dataset
        self._spec = spec
        self._cache = cache
        self._known: dict[str, Any] = {}

    @cached_property
    def silhouettes(self) -> Silhouettes:
        trace = self._trace
        rows = (trace.labels != NO_CLUSTER).nonzero()[0]
        if len(rows) == 0:
            raise ValueError("every point of this run is noise, so it has no silhouette.")

        def between(some: Ints, others: Ints) -> Floats:
            return trace.between(rows[some], rows[others])

        def measure() -> dict[str, Any]:
            """Noise is in no cluster, so it is left out."""
            points = trace.points[rows] if len(rows) < len(trace.points) else trace.points
            found = silhouettes(points, trace.labels[rows], between=None if trace.metric in USUAL_METRICS else between)
            return asdict(replace(found, rows=rows[found.rows]))

        return Silhouettes(**self._kept(["silhouettes", trace.metric, digest(trace.labels.tobytes())], measure))

    @property
    def silhouette(self) -> float:
        return self.silhouettes.mean

    @cached_property
    def adjusted_rand_index(self) -> float | None:
        """None when there are no known groups."""
        groups = self._dataset.groups
        return adjusted_rand_index(self._trace.labels, groups.codes) if groups else None

    @cached_property
    def contingency(self) -> Ints | None:
        """(clusters, groups) counts, without the noise. None when there are no known groups."""
        groups = self._dataset.groups
        labels, k = self._trace.labels, self._trace.k
        return contingency(labels + 1, groups.codes, (k + 1, len(groups.names)))[1:] if groups else None

    @cached_property
    def margins(self) -> Floats:
        return margins(self._trace.points, self._trace.centroids)

    @property
    def ties(self) -> bool:
        """`Trace.ties`, for a run of one of the ALGORITHMS, which its settings decide."""
        return bool(self._kept(["ties", self._trace.algorithm, self._spec.settings], lambda: self._trace.ties))

    @property
    def best_inertia(self) -> float:
        """The lowest found in many restarts, or this run's own if that is as low."""
        return self.at_k(self._trace.k).inertia

    @property
    def is_best(self) -> bool:
        return self.best_inertia == self._trace.inertia

    def at_k(self, k: int) -> BestAtK:
        """The best run found with k clusters. It never contradicts this run, at this run's own k."""
        trace = self._trace
        if count_distinct(trace.points, k) < k:
            raise ValueError(f"the data has fewer than {k} distinct points, so it has no run with k = {k}.")
        if k != trace.k:
            return BestAtK(**self._kept(["sweep", k], lambda: asdict(sweep(trace.points, [k])[0])))
        best = BestAtK(**self._kept(["best", k], lambda: asdict(best_at_k(trace.points, k))))
        if best.inertia < trace.inertia * (1 - _ROUNDING):
            return best
        return replace(best, inertia=trace.inertia, silhouette=self.silhouette if k > 1 else None)

    def sweep(self, ks: Iterable[int]) -> list[BestAtK]:
        """`at_k` for each k, in rising order, leaving out any above the number of distinct points."""
        wanted = sorted(set(ks))
        distinct = count_distinct(self._trace.points, max(wanted, default=1))
        return [self.at_k(k) for k in wanted if k <= distinct]

    @property
    def best_k(self) -> int:
        """The k from 2 to 10 with the highest mean silhouette; 1 when all the points are the same."""
        return max(self.sweep(range(2, 11)) or [self.at_k(1)], key=lambda best: best.silhouette or 0).k

    def gap(self, k: int) -> Gap:
        points = affordable_sample(self._trace.points)
        if count_distinct(points, k + 1) <= k:
            raise ValueError(f"the data has no gap at k = {k}, which needs more than {k} distinct points.")
        # With all the rows, this is the inertia that the elbow shows.
        inertia = self.at_k(k).inertia if points is self._trace.points else None
        return Gap(**self._kept(["gap", k, inertia], lambda: asdict(gap(points, k, inertia))))

    def gaps(self, highest: int) -> Iterator[Gap]:
        """From k = 1, each worked out when it is reached. They stop short of the number of distinct points."""
        distinct = count_distinct(affordable_sample(self._trace.points), highest + 1)
        return map(self.gap, range(1, distinct))

    @property
    def gap_k(self) -> int:
        highest = min(max(_HIGHEST_GAP_K, self._trace.k + 2), limits.K)
        if (k := chosen_k(self.gaps(highest))) is None:
            raise ValueError(f"the gap statistic chooses no k below {highest} for this data: its gaps keep rising.")
        return k

    @cached_property
    def k_distances(self) -> Floats:
        """The least eps at which each row is core, in rising order. A large table gives a sample of its rows."""
        trace, n = self._trace, len(self._trace.points)
        rows = sample_rows(n, max(_FEWEST_K_DISTANCES, _K_DISTANCE_PAIRS // n))
        settings = trace.settings["min_points"], trace.metric
        return np.sort(self._kept(["k-distances", settings], lambda: least_eps(trace, rows)))

    def outcomes(self, tries: int | None = None) -> list[Outcome]:
        """The distinct endings of single starts, best first. A scenario that gives its centroids tries `random`."""
        trace, spec = self._trace, self._spec
        settings: dict[str, Any] = {"max_iter": spec.max_iter, "tol": spec.tol} | ({"tries": tries} if tries else {})
        if spec.data.trace and trace.stop == "tolerance":  # The file lacks `tol`, and `max_iter` stands in for it.
            del settings["max_iter"]
        settings["init"] = "random" if trace.init == "given" else trace.init
        kept = self._kept(
            ["outcomes", trace.k, settings], lambda: list(map(asdict, outcomes(trace.points, trace.k, **settings)))
        )
        return [Outcome(**fields) for fields in kept]

    @property
    def best_share(self) -> float:
        """The share of the starts in `outcomes()` that reach the best inertia found."""
        found, enough = self.outcomes(), self.best_inertia * (1 + _ROUNDING)
        return sum(each.count for each in found if each.inertia <= enough) / sum(each.count for each in found)

    def _kept(self, question: list[object], work_out: Callable[[], object]) -> Any:
        """An answer that depends only on the points and the question, so scenarios with the same data share it."""
        key = digest("measure", self._dataset.fingerprint, str(self._spec.scale), _encode(question))
        if key not in self._known:
            if (stored := self._cache.get(key)) is None:
                stored = [_encode(work_out())]
                self._cache.put(key, stored)
            self._known[key] = json.loads(stored[0], object_hook=_array_or_dict)
        return self._known[key]


def _encode(value: object) -> bytes:
    return json.dumps(value, default=lambda array: {"array": array.tolist()}).encode()


def _array_or_dict(fields: dict[str, Any]) -> object:
    return np.array(fields["array"]) if "array" in fields else fields
