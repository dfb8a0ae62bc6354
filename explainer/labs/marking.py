"""Marks a reader's function: it takes its place in a run, which must match the true run at every step."""

import io
import warnings
from collections.abc import Callable
from contextlib import nullcontext, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.labs import faults
from explainer.labs.calling import Endless, Error, described, time_limit
from explainer.labs.faults import Fault, Sentence
from explainer.labs.steps import State, as_trace, steps_after, true_steps
from explainer.labs.tasks import MarkingSet, unseen_sets
from explainer.labs.whole_run import WholeRun

# A call on an unseen set will never end if it takes this long, and one of its loops goes round this often.
_SECONDS, _TURNS = 2.0, 3_000
# A wrong run is played on this far past its fault, since it may never converge.
_STEPS_PAST_FAULT = 20

Function = Callable[..., Any]


@dataclass
class Verdict:
    """True if the function is right. It holds both runs on `case`, and `step` is where they part."""

    task: str
    case: MarkingSet
    true: list[State]
    yours: list[State] = field(default_factory=list)
    fault: Fault | None = None
    error: Error | None = None
    raised: Exception | None = None
    # False for a whole run that recorded nothing, so that `yours` is only its start and its end.
    in_step: bool = True
    text: str = ""

    @property
    def right(self) -> bool:
        return self.fault is None

    @property
    def slip(self) -> str | None:
        return self.fault and self.fault.slip

    @property
    def step(self) -> int | None:
        return self.fault and self.fault.step

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.text or f"Verdict(right={self.right}, slip={self.slip!r})"

    def sentences(self) -> list[Sentence]:
        """All but the name of the slip."""
        if self.fault is None:
            return [(key, {"task": self.task}) for key in (["right"] if self.in_step else ["right", "unrecorded"])]
        said: list[Sentence] = [] if self.case.name == "given" else [(f"unseen_{self.case.name}", {})]
        if self.step is not None:
            longest = max(self.yours, self.true, key=len)
            step = as_trace(self.case.points, longest[: self.step + 1]).steps[-1]
            said.append((f"parted_{step.phase}", {"step": self.step, "round": step.round}))
        return [*said, self.fault.sentence]


def mark(task: str, function: Function, points: Floats, start: Floats, file: str | None = None) -> Verdict:
    """On these points and on the unseen sets. `file` is where the reader's code is, if all of it is in one."""
    # The unseen sets go first, because only on them does a slow call prove to be an endless one.
    with redirect_stdout(_Nowhere()), redirect_stderr(_Nowhere()), warnings.catch_warnings(action="ignore"):
        tried = (_mark_case(task, function, case, file, _TURNS) for case in unseen_sets(task))
        failed = next((verdict for verdict in tried if not verdict), None)
    given = MarkingSet("given", points, start)
    if failed is None:
        return _mark_case(task, function, given, file, turns=None)
    # It is wrong in any case, so these points need not be waited for.
    verdict = _mark_case(task, function, given, file, turns=0)
    if verdict.fault is None or verdict.fault.sentence[0] == "endless":
        return failed
    # On a few points two slips may give one result. The unseen sets are made to tell them apart.
    if failed.slip != verdict.slip and failed.case.name == "plain":
        verdict.fault = verdict.fault._replace(slip=None)
    return failed if failed.slip and not verdict.slip else verdict


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def _mark_case(task: str, function: Function, case: MarkingSet, file: str | None, turns: int | None) -> Verdict:
    """`turns` is for the `time_limit` on each call. With None there is no limit."""

    def on_copies(*arrays: Floats | Ints) -> Any:
        copies = [array.copy() for array in arrays]
        with nullcontext() if turns is None else time_limit(_SECONDS, turns):
            return function(*copies)

    verdict = Verdict(task, case, true_steps(case.points, case.start, case.labels))
    whole = WholeRun(case.points, verdict.true)
    try:
        if task == "kmeans":
            with whole.recording(function):
                returned = on_copies(case.points, case.start)
            verdict.fault = whole.judge(returned)
        else:
            _mark_steps(verdict, on_copies)
    except Endless as endless:
        cause = whole.unfinished(endless.arrays) if task == "kmeans" else None
        has_nan = any(np.isnan(array).any() for array in endless.arrays)
        verdict.fault = cause or Fault(("endless", {"task": task}), "nan" if has_nan else None)
    except Exception as error:
        verdict.error, verdict.raised = described(error, file), error
        verdict.fault = Fault(("raised", {"task": task}), _slip_behind(error, verdict))
    if task == "kmeans":
        verdict.yours, verdict.in_step = whole.steps, whole.recorded
    return verdict


def _slip_behind(error: Exception, verdict: Verdict) -> str | None:
    if verdict.task in ("update", "kmeans") and verdict.case.name == "empty":
        return "empty_raised"
    if isinstance(error, np.exceptions.AxisError):
        return "axis"
    sizes = np.bincount(verdict.true[1].labels, minlength=len(verdict.case.start))
    if isinstance(error, ZeroDivisionError) and not sizes.all():
        return "empty_raised"
    # A mean along the wrong axis has one number for each of a cluster's points, and fits nowhere.
    misfits = [f"from shape ({size},) into shape ({verdict.case.points.shape[1]},)" for size in sizes]
    misfits += [f"inhomogeneous shape after 1 dimensions. The detected shape was ({len(sizes)},)"]
    return "axis" if verdict.task in ("update", "kmeans") and any(text in str(error) for text in misfits) else None


def _mark_steps(verdict: Verdict, function: Function) -> None:
    """Give the function each step of the true run that is its to make."""
    task, points, true = verdict.task, verdict.case.points, verdict.true
    verdict.yours = yours = true[:1]
    for index, (before, state) in enumerate(pairwise(true), 1):
        fault = None
        if task == "inertia":
            given = function(points, state.labels, state.centroids)
            fault = faults.inertia_fault(given, points, state.labels, state.centroids)
        elif task == state.phase == "assign":
            fault = faults.assign_fault(given := function(points, before.centroids), points, before.centroids)
        elif task == state.phase == "update":
            given = function(points, before.labels, before.centroids)
            fault = faults.update_fault(given, points, before.labels, before.centroids)
        if fault:
            verdict.fault = fault._replace(step=None if fault.sentence[0] in ("nothing", "not_numbers") else index)
            # The first fault is the one to tell of. The run is drawn for as long as it can be.
            with suppress(Exception, Endless):
                _play_on(verdict, function, given)
            return
        yours.append(state)


def _play_on(verdict: Verdict, function: Function, first: object) -> None:
    """Carry on from the wrong result, `first`, until the function gives something that cannot be drawn."""
    points, yours, waiting = verdict.case.points, verdict.yours, [first]

    def result(*arguments: Floats | Ints) -> object:
        return waiting.pop() if waiting else function(*arguments)

    def assign(points: Floats, centroids: Floats) -> Any:
        return faults.as_labels(result(points, centroids), len(points), len(centroids))

    def update(points: Floats, labels: Ints, centroids: Floats) -> Any:
        return faults.as_centroids(result(points, labels, centroids), centroids.shape)

    if verdict.task == "inertia":
        for state in verdict.true[len(yours) :]:
            number = faults.as_centroids(result(points, state.labels, state.centroids), ())
            if number is None:
                return
            yours.append(state._replace(inertia=float(number)))
        return
    moves = {"assign": assign} if verdict.task == "assign" else {"update": update}
    for state in islice(steps_after(yours[-1], points, **moves), _STEPS_PAST_FAULT):
        if state.labels is None or state.centroids is None:
            return
        yours.append(state)
