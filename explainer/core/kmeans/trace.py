"""A k-means Trace: it measures the inertia of its steps when first asked, and has the format's k-means keys."""

from functools import cached_property, partial
from typing import Any

from explainer.core.arrays import Floats, Ints
from explainer.core.distances import Inertia, has_tie, measure_inertia, nearest
from explainer.core.trace import Recorder, Step, Trace


class KMeansTrace(Trace):
    def __init__(self, recorder: Recorder, stop: str, init: str = "given", picks: Ints | None = None) -> None:
        records = recorder.records
        super().__init__(
            recorder.points,
            records,
            "k-means",
            stop,
            iterations=records[-1].round - 1,
            settings={"init": init},
            picks=picks,
            predict=partial(nearest, centroids=records[-1].centroids),
        )

    def __repr__(self) -> str:
        return (
            f"Trace(n={len(self.points)}, k={self.k}, iterations={self.iterations}, "
            f"stop={self.stop!r}, inertia={self.inertia:.6g})"
        )

    @property
    def has_inertia(self) -> bool:
        return True

    @cached_property
    def ties(self) -> bool:
        return any(has_tie(self.points, step.centroids) for step in self.steps if step.phase == "assign")

    def _measures_at(self, index: int) -> dict[str, float]:
        return {"inertia": self._inertia_by_step[index - 1].total} if index else {}

    def _inertias_at(self, index: int) -> Floats | None:
        return self._inertia_by_step[index - 1].by_cluster if index else None

    def _own_keys(self) -> dict[str, Any]:
        return {}

    def _step_keys(self, step: Step) -> dict[str, Any]:
        keys: dict[str, Any] = {"phase": step.phase, "centroids": step.centroids}
        keys |= {"changed": step.changed, "to": step.to} if step.phase == "assign" else {}
        return keys | ({"sizes": step.sizes, "inertia": step.inertia} if step.labelled else {})

    @cached_property
    def _inertia_by_step(self) -> list[Inertia]:
        """The inertia of every step after the start."""
        steps = self._earlier_inertias()
        if self.stop == "converged":
            # The last assign changed nothing, so the step before it must show exactly the same inertia.
            steps[-1] = self._inertia
        return [*steps, self._inertia]

    def _earlier_inertias(self) -> list[Inertia]:
        labelled = ((step, labels) for step, labels in self.replay() if labels is not None and not step.last)
        return [measure_inertia(self.points, step.centroids, labels) for step, labels in labelled]
