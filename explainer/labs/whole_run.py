"""The `kmeans` task. What the function returns is marked; what it records is drawn, and shows where it went wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice, pairwise, product, starmap, takewhile

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.kmeans import lloyd
from explainer.labs import faults, slips
from explainer.labs.faults import Fault
from explainer.labs.steps import State, steps_after

# A run is drawn for this many steps longer than the true one.
_EXTRA_STEPS = 20


class WholeRun:
    """In `steps`, assigns and updates alternate as in the true run, however often the function records."""

    def __init__(self, points: Floats, true: list[State]) -> None:
        self.points, self.true = points, true
        self.steps = true[:1]
        self.recorded = False
        self._shape = true[0].centroids.shape
        self._first: Fault | None = None

    @contextmanager
    def recording(self, function: Callable[..., object]) -> Iterator[None]:
        """Give the function a global called `record`."""
        names = getattr(function, "__globals__", {})
        before = {"record": names["record"]} if "record" in names else {}
        names["record"] = self.record
        try:
            yield
        finally:
            names.pop("record", None)
            names.update(before)

    def record(self, labels: object = None, centroids: object = None) -> None:
        self.recorded = True
        self._add(labels, centroids)

    def unfinished(self, held: list[Floats]) -> Fault | None:
        """Why a run never ended, from what it recorded or else from the arrays that it held."""
        labellings = [labels for labels in map(self._labels, held) if labels is not None]
        placings = [centroids for centroids in map(self._centroids, held) if centroids is not None]
        pairs, end = [*product(labellings, placings)], self.true[-1:]
        if not self._first and any(self._place_in(end, *pair) is not None for pair in pairs):
            return Fault(("endless_at_end", {"step": len(self.true) - 1}))
        astray = (pair for pair in pairs if self._place_in(self.true, *pair) is None)
        return self._first or next(filter(None, starmap(self._slipped, astray)), None)

    def judge(self, returned: object) -> Fault | None:
        if not (isinstance(returned, tuple | list) and len(returned) == 2):
            return Fault(("nothing" if returned is None else "pair", {}))
        labels, centroids = self._labels(returned[0]), self._centroids(returned[1])
        if labels is None and np.shape(faults.as_numbers(returned[0])) == self._shape:  # type: ignore[arg-type]
            return Fault(("pair", {}))
        recorded_fault = self._first
        self._add(*returned)
        if labels is not None and centroids is not None and self._is_right(labels, centroids):
            if self.recorded and self.steps[-1].phase == "update":
                self.steps.append(self.steps[-1]._replace(phase="assign"))
            return None
        if recorded_fault:
            return recorded_fault
        if labels is None:
            return faults.assign_fault(returned[0], self.points, self.true[-1].centroids)
        if centroids is None:
            return self._unusable(returned[1], labels)
        fault = self._stopped_early(labels, centroids) or self._slipped(labels, centroids)
        return fault or self._unsettled(labels, centroids) or Fault(("elsewhere", {}))

    def _labels(self, given: object) -> Ints | None:
        return faults.as_labels(given, len(self.points), self._shape[0])

    def _centroids(self, given: object) -> Floats | None:
        return faults.as_centroids(given, self._shape)

    def _add(self, given_labels: object, given_centroids: object) -> None:
        if len(self.steps) > len(self.true) + _EXTRA_STEPS:
            return
        last, labels, centroids = self.steps[-1], self._labels(given_labels), self._centroids(given_centroids)
        moved = given_centroids is not None and (centroids is None or not self._same(centroids, last.centroids))
        if last.phase != "assign":
            if moved and centroids is not None and self._follows_unrecorded_assign(centroids):
                self.steps.append(State("assign", lloyd.assign(self.points, last.centroids), last.centroids))
            # Labels before the first assign are often -1 or None, and say nothing.
            elif labels is None or (last.phase == "start" and not moved and not labels.any()):
                return
            else:
                self._step("assign", labels)
        switched = labels is not None and not np.array_equal(labels, self.steps[-1].labels)
        if (moved or switched) and self._step("update", given_centroids if moved else last.centroids) and switched:
            self._step("assign", labels)

    def _follows_unrecorded_assign(self, centroids: Floats) -> bool:
        before = self.steps[-1].centroids
        return self._same(lloyd.update(self.points, lloyd.assign(self.points, before), before), centroids)

    def _step(self, phase: str, given: object) -> bool:
        """Add a step, if it can be drawn. Keep its fault if it is the first."""
        last = self.steps[-1]
        labels = self._labels(given) if phase == "assign" else last.labels
        centroids = self._centroids(given) if phase == "update" else last.centroids
        state = None if labels is None or centroids is None else State(phase, labels, centroids)
        # A function that records only now and then skips ahead, which is no fault.
        if not self._first and not (state and self._lies_ahead(state)):
            self._first = self._fault_of(phase, given, last, len(self.steps))
        if state:
            self.steps.append(state)
        return state is not None

    def _lies_ahead(self, made: State) -> bool:
        """Whether the true run has what this step made, from here on."""
        later = self.true[min(len(self.steps), len(self.true) - 1) :]
        if made.phase == "assign":
            return any(np.array_equal(state.labels, made.labels) for state in later)
        return any(self._same(state.centroids, made.centroids) for state in later)

    def _fault_of(self, phase: str, given: object, before: State, step: int) -> Fault | None:
        if phase == "assign":
            fault = faults.assign_fault(given, self.points, before.centroids)
        else:
            fault = faults.update_fault(given, self.points, before.labels, before.centroids)
        return fault and fault._replace(step=step)

    def _same(self, ours: Floats, theirs: Floats) -> bool:
        return bool(faults.near(ours, theirs, self.points).all())

    def _is_right(self, labels: Ints, centroids: Floats) -> bool:
        if np.array_equal(labels, self.true[-1].labels) and self._same(self.true[-1].centroids, centroids):
            return True
        # Where rounding settles a tie, a right function may reach another result. It must still converge.
        assigns = (state for state in self.true if state.phase == "assign")
        forks = any(faults.too_close_to_call(self.points, state.centroids).any() for state in assigns)
        return forks and not self._unsettled(labels, centroids)

    def _unsettled(self, labels: Ints, centroids: Floats) -> Fault | None:
        fault = faults.update_fault(centroids, self.points, labels, centroids)
        return fault or faults.assign_fault(labels, self.points, centroids)

    def _unusable(self, centroids: object, labels: Ints) -> Fault | None:
        numbers = faults.as_numbers(centroids)
        if numbers is not None and np.isnan(numbers).any():
            for index, state in enumerate(self.true[1:], 1):
                sizes = np.bincount(state.labels, minlength=len(state.centroids))
                if not sizes.all():
                    spoilt = np.where(sizes[:, None] > 0, self.true[index + 1].centroids, np.nan)
                    return self._fault_of("update", spoilt, state, index + 1)
        return faults.update_fault(centroids, self.points, labels, self.true[-1].centroids)

    def _stopped_early(self, labels: Ints, centroids: Floats) -> Fault | None:
        if (index := self._place_in(self.true, labels, centroids)) is None:
            return None
        phase = self.true[index + 1].phase
        fault = self._fault_of(phase, labels if phase == "assign" else centroids, self.true[index], index + 1)
        if fault is None or (fault.slip == "unmoved" and index == 1):
            return fault
        return fault._replace(slip="early")

    def _place_in(self, states: list[State], labels: Ints, centroids: Floats) -> int | None:
        same = (np.array_equal(state.labels, labels) and self._same(state.centroids, centroids) for state in states)
        return next((index for index, found in enumerate(same) if found), None)

    def _is_labelled(self, state: State) -> bool:
        """A slip's run ends when what it gives are not labels, since no update can follow."""
        return state.labels.dtype == np.intp and np.array_equal(state.labels, self._labels(state.labels))  # type: ignore[arg-type]

    def _slipped(self, labels: Ints, centroids: Floats) -> Fault | None:
        """With nothing recorded, run each known slip, and take the first fault of one that comes to this result."""
        start = self.true[0]
        runs = [steps_after(start, self.points, update=update) for _, update in slips.UPDATE]
        for _, assign in slips.ASSIGN:
            runs.append(takewhile(self._is_labelled, steps_after(start, self.points, assign=assign)))
        for run in runs:
            states = [start, *islice(run, 2 * len(self.true) + 3 * _EXTRA_STEPS)]
            if self._place_in(states, labels, centroids) is not None:
                for index, (before, state) in enumerate(pairwise(states), 1):
                    given = state.labels if state.phase == "assign" else state.centroids
                    if fault := self._fault_of(state.phase, given, before, index):
                        return fault
        return None
