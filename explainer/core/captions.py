"""What each step of a run did, in numbers: keys of templates/strings/*/caption.toml, with values for their blanks.

theme/captions.py turns them into words, and so does blocks/lab/pictures.js for a run made in the browser.
model/captions.js is the twin of the k-means sentences, for the playground.
"""

from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from explainer.core.gaussian_mixture import Mixture, reg_covar_of, shares_of
from explainer.core.trace import Step, Trace

Sentence = tuple[str, dict[str, Any]]
Namer = Callable[[int], str | int]

_CLEAR_SHARE = 0.9
_nudges: WeakKeyDictionary[Trace, dict[int, float]] = WeakKeyDictionary()


def sentences(trace: Trace, index: int, names: Sequence[str] | None = None) -> list[Sentence]:
    """The caption of a step. Points go by their `names`, or else by their row, counted from 1."""
    step = trace.steps[index]
    if step.caption:
        return [_say("text", text=step.caption)]
    return _WRITERS.get(trace.algorithm, _custom)(trace, step, lambda row: names[row] if names else int(row) + 1)


def step_name(trace: Trace, index: int) -> Sentence:
    """A few words for the table of steps."""
    step = trace.steps[index]
    if step.phase == "start":
        return _say("name_start")
    if trace.algorithm not in _WRITERS:
        return _say("name_custom", round=step.round, phase=step.phase)
    if step.phase == "merge" and (first := trace.steps[step.index - 1].round + 1) < step.round:
        return _say("name_merges", first=first, last=step.round)
    if step.phase in ("assign", "expect") and step.last:
        return _say(f"name_last_{step.phase}")
    return _say(f"name_{step.phase}", round=step.round)


def _say(key: str, /, **values: Any) -> Sentence:
    return key, {name: value.item() if isinstance(value, np.generic) else value for name, value in values.items()}


def _look_alike(one: float, other: float) -> bool:
    """Whether they are shown the same, at four significant digits. "305.2 → 305.2" would read as no change."""

    def shown(value: float) -> Decimal:
        exact = Decimal(value)
        place = exact.adjusted() - 3
        return exact.quantize(Decimal(1).scaleb(min(place, 0) if abs(value) < 1e15 else place), ROUND_HALF_UP)

    return shown(one) == shown(other)


def _moved(trace: Trace, step: Step) -> int:
    return int((step.centroids != trace.steps[step.index - 1].centroids).any(axis=1).sum())


def _start(trace: Trace) -> Sentence:
    return _say("start_" + trace.init.replace("k-means++", "weighted"), count=trace.k)


def _kmeans(trace: Trace, step: Step, name: Namer) -> list[Sentence]:
    if step.phase == "start":
        return [_start(trace)]
    switched = len(step.changed)
    if step.phase == "update":
        moved = _moved(trace, step)
        event = _say("moved" if moved else "none_moved", round=step.round, count=moved)
    elif step.round == 1:
        event = _say("joined", count=switched)
    elif step.last:
        event = _say("last_switched" if switched else "none_switched", count=switched)
    else:
        event = _say("switched", round=step.round, count=switched)
    told = [event, _inertia(trace.steps[step.index - 1].inertia, step.measures["inertia"], "inertia_slight")]
    if step.sizes is not None and len(empty := (step.sizes == 0).nonzero()[0]):
        told.append(_say("empty", count=len(empty), cluster=empty[0] + 1))
    return [*told, _say("stop_" + trace.stop, count=trace.iterations)] if step.last else told


def _inertia(before: float | None, inertia: float, if_alike: str) -> Sentence:
    if before is None:
        return _say("inertia", inertia=inertia)
    if before == inertia:
        return _say("inertia_level", inertia=inertia)
    return _say(if_alike if _look_alike(before, inertia) else "inertia_fell", before=before, inertia=inertia)


def _mini_batch(trace: Trace, step: Step, name: Namer) -> list[Sentence]:
    if step.phase == "start":
        return [_start(trace), _say("inertia", inertia=step.inertia)]
    if step.phase == "batch":
        return [_say("batch_drawn", round=step.round, count=len(step.marks["highlight"]), total=len(trace.points))]
    if step.phase == "assign":
        done = _say("batch_done", count=trace.iterations, changed=len(step.changed), total=len(trace.points))
        return [done, _say("inertia", inertia=step.inertia)]
    moved, percent = _moved(trace, step), float(f"{100 * _largest_nudges(trace)[step.index]:.2g}")
    key = "batch_still" if not moved else "batch_jumped" if step.round == 1 else "batch_nudged"
    inertia = _inertia(trace.steps[step.index - 2].inertia, step.measures["inertia"], "batch_inertia_near")
    return [_say(key, round=step.round, count=moved, percent=percent), inertia]


def _largest_nudges(trace: Trace) -> dict[int, float]:
    """A centroid goes part of the way to the mean of its points in the batch: their share of all that it has had."""
    if trace not in _nudges:
        _nudges[trace] = {}
        labels, seen = np.zeros(len(trace.points), np.intp), np.zeros(trace.k)
        for step in trace.steps:
            labels[step.changed] = step.to
            if "batch" in step.marks:
                given = np.bincount(labels[step.marks["batch"]], minlength=trace.k)
                seen += given
                _nudges[trace][step.index] = float((given / np.maximum(seen, 1)).max())
    return _nudges[trace]


def _k_medoids(trace: Trace, step: Step, name: Namer) -> list[Sentence]:
    n, k = len(trace.points), trace.k
    if step.phase == "start":
        return [_say("medoids_start", count=k, total=n)]
    cost, before = step.measures["cost"], trace.steps[step.index - 1]
    if step.phase == "assign":
        return [_say("medoids_joined", cost=cost)]
    if step.phase == "check":
        key = "medoids_done" if trace.stop == "converged" else "medoids_limit"
        return [_say(key, count=trace.iterations, swaps=k * (n - k), cost=cost)]
    new, old = step.marks["medoids"], before.marks["medoids"]
    cluster = int((new != old).argmax())
    points = {"new": name(new[cluster]), "old": name(old[cluster])}
    return [
        _say("medoids_swap", round=step.round, cluster=cluster + 1, swaps=k * (n - k), **points),
        _say("medoids_saved", saved=before.measures["cost"] - cost, cost=cost),
    ]


def _mixture(trace: Trace, step: Step, name: Namer) -> list[Sentence]:
    value, covariances = step.measures["log_likelihood"], step.marks["covariances"]
    if step.phase == "start":
        return [_say("mixture_start", count=trace.k), _say("mixture_likelihood", value=value)]
    if step.phase == "expect":
        shares = shares_of(trace.points, Mixture.at(step))
        unclear = int((shares.max(axis=1) < _CLEAR_SHARE).sum())
        split = _say("mixture_split" if unclear else "mixture_clear", count=unclear, total=len(shares), percent=90)
        if not step.last:
            return [_say("mixture_expect", round=step.round), split]
        return [_say("mixture_last"), split, _say(f"mixture_{trace.stop}", count=trace.iterations, value=value)]
    gain = value - trace.steps[step.index - 1].measures["log_likelihood"]
    told = [
        _say("mixture_maximise", round=step.round),
        _say("mixture_rose" if gain > 1e-12 else "mixture_level", gain=float(f"{gain:.3g}"), value=value),
    ]
    variances = np.linalg.eigvalsh(covariances) if covariances.ndim == 3 else covariances.reshape(trace.k, -1)
    if len(flat := (variances.max(axis=1) < 2 * reg_covar_of(trace)).nonzero()[0]):
        told.append(_say("mixture_collapsed", cluster=flat[0] + 1))
    return told


def _dbscan(trace: Trace, step: Step, name: Namer) -> list[Sentence]:
    n, marks = len(trace.points), step.marks
    rule = {"eps": marks["radius"], "min_points": trace.settings["min_points"], "total": n}
    if step.phase == "start":
        return [_say("dbscan_start", **rule)]
    if step.phase == "core":
        return [_say("dbscan_core" if len(marks["core"]) else "dbscan_no_core", count=len(marks["core"]), **rule)]
    if step.phase == "noise":
        noise, core = len(marks["noise"]), len(marks["core"])
        found = _say(
            "dbscan_found" if core else "dbscan_no_clusters", count=trace.k, core=core, border=n - core - noise
        )
        return [_say("dbscan_noise" if noise else "dbscan_no_noise", count=noise), found]
    joined, first = step.changed, int(step.to.min()) + 1
    if step.phase == "seed":
        return [_say("dbscan_seed", cluster=first, point=name(joined[0]))]
    if first < step.round:
        return [_say("dbscan_several", first=first, last=step.round, count=len(joined))]
    core = int(np.isin(joined, marks["core"]).sum())
    assert step.sizes is not None
    told = [
        _say("dbscan_grow", cluster=first, count=len(marks["discs"])),
        _say("dbscan_joined", count=len(joined), core=core, border=len(joined) - core),
    ]
    complete = step.sizes[first - 1] == trace.sizes[first - 1]
    return [*told, _say("dbscan_complete" if complete else "dbscan_size", count=step.sizes[first - 1])]


def _hierarchical(trace: Trace, step: Step, name: Namer) -> list[Sentence]:
    n, merged, merges = len(trace.points), step.marks["merged"], trace.merges
    assert merges is not None
    if step.phase == "start":
        return [_say("merge_start", count=n), _say(f"merge_by_{trace.settings['linkage']}")]
    if step.phase == "cut":
        if merged == n - 1:
            return [_say("merge_uncut")]
        cut = _say("merge_cut", count=n - 1 - merged, k=n - merged)
        low, high = merges[merged - 1, 2] if merged else 0, merges[merged, 2]
        return [cut, _say("merge_gap" if low < high else "merge_no_gap", low=low, high=high)]
    height, left = merges[merged - 1, 2], _say("merge_left", count=n - merged)
    if (first := trace.steps[step.index - 1].marks["merged"] + 1) < merged:
        return [_say("merge_several", first=first, last=merged, height=height), left]
    a, b = (int(node) for node in merges[merged - 1, :2])
    one, other = (name(node) if node < n else int(merges[node - n, 3]) for node in (a, b))
    key = "merge_points" if b < n else "merge_point" if a < n else "merge_clusters"
    return [_say(key, round=merged, one=one, other=other, height=height), left]


def _custom(trace: Trace, step: Step, name: Namer) -> list[Sentence]:
    told = [_say("custom_start" if step.phase == "start" else "custom_step", round=step.round, phase=step.phase)]
    if len(step.changed):
        told.append(_say("custom_changed", count=len(step.changed)))
    before = trace.steps[step.index - 1].centroids if step.index else trace.points[:0]
    if len(step.centroids) != len(before):
        told.append(_say("custom_centroids", count=len(step.centroids)))
    elif step.index and (moved := _moved(trace, step)):
        told.append(_say("custom_moved", count=moved))
    return told + [_say("custom_measure", name=measure, value=value) for measure, value in step.measures.items()]


_WRITERS: dict[str, Callable[[Trace, Step, Namer], list[Sentence]]] = {
    "k-means": _kmeans,
    "mini-batch": _mini_batch,
    "k-medoids": _k_medoids,
    "gaussian-mixture": _mixture,
    "dbscan": _dbscan,
    "hierarchical": _hierarchical,
}
