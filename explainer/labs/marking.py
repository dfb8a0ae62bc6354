"""Marks a reader's function: it takes its place in a run, which must match the true run at every step."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.labs import faults, habits, slips
from explainer.labs.calling import Endless, Error, Printed, described, time_limit
from explainer.labs.faults import Fault, Sentence
from explainer.labs.steps import State, as_trace, steps_after, true_steps
from explainer.labs.tasks import MarkingSet, probe_sets, unseen_sets
from explainer.labs.whole_run import WholeRun

# A call on an unseen set will never end if it takes this long, and one of its loops goes round this often.
_SECONDS, _TURNS = 2.0, 3_000
# A wrong run is played on this far past its fault, since it may never converge.
_STEPS_PAST_FAULT = 20
# A loop that ends after one round parts from the true run by this step, the update of round 2.
_STEPS_OF_ONE_ROUND = 4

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
    endless: bool = False
    # The output of the call that failed, or of every call if none did.
    printed: str = ""
    habits: set[str] = field(default_factory=set)
    # Each habit of a helper that makes this function fail, with the helper's name.
    causes: dict[str, str] = field(default_factory=dict)
    # Whether the loop ends after one round on other points too.
    ends_at_once: bool = False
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

    def said(self) -> dict[str, Any]:
        """The verdict as a page shows it: paragraphs of sentences, then the arithmetic or the error."""
        said: dict[str, Any] = {"paragraphs": [sentences for sentences in self._paragraphs() if sentences]}
        said |= {"arithmetic": self.fault.arithmetic} if self.fault is not None else {}
        return said | ({"error": self.error._asdict()} if self.error else {})

    def _paragraphs(self) -> list[list[Sentence]]:
        """The cause comes first if it is known, then the case that shows it, then any advice."""
        if self.fault is None:
            advice = [f"habit_{habit}" for habit in sorted(self.habits)] if self.in_step else ["unrecorded"]
            return [[("right", {"task": self.task})], [(key, {}) for key in advice]]
        where: list[Sentence] = []
        if self.case.name != "given":
            (n, d), k = self.case.points.shape, len(self.case.start)
            where.append((f"unseen_{self.case.name}", {"n": n, "d": d, "k": k}))
        if self.step is not None:
            longest = max(self.yours, self.true, key=len)
            step = as_trace(self.case.points, longest[: self.step + 1]).steps[-1]
            where.append((f"parted_{step.phase}", {"step": self.step, "round": step.round}))
        case = [*where, self.fault.sentence]
        if self.causes:
            return [[(f"cause_{habit}", {"name": name}) for habit, name in self.causes.items()], case]
        if self.slip:
            return [[(f"slip_{self.slip}", {})], case, [("first_round", {})] if self.ends_at_once else []]
        return [[self.fault.sentence], where] if self.error else [case]


def mark(task: str, function: Function, points: Floats, start: Floats, file: str | None = None) -> Verdict:
    """On these points and on the unseen sets. `file` is where the reader's code is, if all of it is in one."""
    # The unseen sets go first, because only on them does a slow call prove to be an endless one.
    tried = (_mark_case(task, function, case, file, _TURNS) for case in unseen_sets(task))
    failed = next((verdict for verdict in tried if not verdict), None)
    # Once an unseen set has failed, a slow call on these points is ended too.
    verdict = _mark_case(task, function, MarkingSet("given", points, start), file, None if failed is None else 0)
    _confirm_slip(verdict, function)
    if failed is not None:
        _confirm_slip(failed, function)
        only_slow = verdict.endless and not (failed.endless and failed.case.name == "plain")
        if verdict or only_slow or (failed.slip and not verdict.slip):
            verdict = failed
        if failed.case.name == "plain" and failed.slip == verdict.slip == "early":
            verdict.ends_at_once = (failed.step or 0) <= _STEPS_OF_ONE_ROUND
    if task == "kmeans" and not verdict and habits.helpers_of(function):
        _blame_helper(verdict, function)
    print(verdict.printed, end="")
    return verdict


def _confirm_slip(verdict: Verdict, function: Function) -> None:
    """On a few points, a result may equal a slip's by chance. The name stays only if it fits other points too."""
    if verdict.fault is not None and (verdict.slip in slips.ALWAYS_SHOWN or verdict.slip in ("tie", "overflow")):
        probes = probe_sets(verdict.case.points.shape[1])
        tried = (_mark_case(verdict.task, function, probe, None, _TURNS) for probe in probes)
        # The probes have no tie and no large numbers.
        expected = None if verdict.slip == "overflow" else verdict.slip
        if not all(again.right if expected == "tie" else again.slip == expected for again in tried):
            verdict.fault = verdict.fault._replace(slip=None)


def _blame_helper(verdict: Verdict, function: Function) -> None:
    """A right loop fails if a function that it calls has a habit that it does not expect. Try it without them."""
    for cured in (["list"], ["in_place"], ["list", "in_place"]):
        with habits.without(cured, function) as found:
            passes = _mark_case("kmeans", function, verdict.case, None, 0)
        if passes and found and verdict.fault is not None:
            verdict.fault, verdict.causes = verdict.fault._replace(slip=None), found
            return


def _mark_case(task: str, function: Function, case: MarkingSet, file: str | None, turns: int | None) -> Verdict:
    """`turns` is for the `time_limit` on each call. With None there is no limit."""
    verdict = Verdict(task, case, true_steps(case.points, case.start, case.labels))
    whole, everything = WholeRun(case.points, verdict.true), Printed()

    def on_copies(*arrays: Floats | Ints) -> Any:
        copies, printed = [array.copy() for array in arrays], Printed()
        try:
            with printed.capturing(), nullcontext() if turns is None else time_limit(_SECONDS, turns):
                result = function(*copies)
        finally:
            # Calls that only draw the rest of a wrong run come after the one that failed.
            if verdict.right:
                verdict.printed = printed.getvalue()
                everything.write(verdict.printed)
        if task in ("assign", "update"):
            verdict.habits |= habits.of_call(arrays, copies, result)
        return result

    try:
        if task == "kmeans":
            with whole.recording(function):
                returned = on_copies(case.points, case.start)
            verdict.fault = whole.judge(returned)
        else:
            _mark_steps(verdict, on_copies)
    except Endless as endless:
        cause = whole.unfinished(endless.arrays) if task == "kmeans" else None
        empties = any(len(set(state.labels)) < len(case.start) for state in verdict.true[1:])
        has_nan = empties and any(np.isnan(array).any() for array in endless.arrays)
        fault = Fault(("endless", {"task": task}), "nan" if has_nan else None, step=len(verdict.yours) or None)
        verdict.fault, verdict.endless = cause or fault, True
    except Exception as error:
        verdict.error, verdict.raised = described(error, file), error
        step = min(len(whole.steps), len(verdict.true) - 1) if whole.recorded else len(verdict.yours) or None
        said: Sentence = "raised", {"task": task, "error": type(error).__name__}
        verdict.fault = Fault(said, _slip_behind(error, verdict, step), step=step)
    if task == "kmeans":
        verdict.yours, verdict.in_step = whole.steps, whole.recorded
    if verdict:
        verdict.printed = everything.getvalue()
    return verdict


def _slip_behind(error: Exception, verdict: Verdict, step: int | None) -> str | None:
    """Only an error that the slip itself raises is given its name."""
    if isinstance(error, np.exceptions.AxisError):
        return "axis"
    if verdict.task not in ("update", "kmeans"):
        return None
    sizes = np.bincount(verdict.true[step or 1].labels, minlength=len(verdict.case.start))
    if not sizes.all():
        return "empty_raised" if isinstance(error, ZeroDivisionError) else None
    # A mean along the wrong axis has one number for each of a cluster's points, and fits nowhere.
    misfits = [f"from shape ({size},) into shape ({verdict.case.points.shape[1]},)" for size in sizes]
    misfits += [f"inhomogeneous shape after 1 dimensions. The detected shape was ({len(sizes)},)"]
    return "axis" if any(text in str(error) for text in misfits) else None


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
            # A function that has given no numbers at all, as a starter does, has no run to compare.
            unbegun = fault.sentence[0] in ("nothing", "not_numbers") and index <= 1 + (task == "update")
            verdict.fault = fault._replace(step=None if unbegun else index)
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
