"""Packs a Trace densely for a page, keeping every label. templates/scripts/model/packing.js unpacks it."""

import math
from base64 import b64encode
from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from explainer.core.arrays import Floats, Ints
from explainer.core.captions import Sentence, sentences, step_name
from explainer.core.marks import ROW_MARKS, painters
from explainer.core.trace import Step, Trace

MOST_DECIMALS = 9
# What a step holds besides labels and measures: a list of numbers (rank 1) or of points (rank 2). Either may be None.
_SERIES = {"centroids": 2, "sizes": 1, "inertias": 1}
_MEASURE, _MARK = 0, 3
# Until its last step, a run with no centroids may have thousands of clusters, whose sizes nothing shows.
MOST_SIZES = 100


def pack_trace(
    trace: Trace,
    features: Collection[str],
    rows: Ints | None,
    word: Callable[[list[Sentence]], object],
    names: Sequence[str] | None = None,
) -> dict[str, object]:
    """The keys of model/trace.js but for the points. `word` puts sentences into the form that the page is to get."""
    document = trace.document()
    return {
        "k": trace.k,
        "init": trace.init,
        "stop": trace.stop,
        "iterations": trace.iterations,
        "steps": pack_steps(trace.steps, rows, trace.mark_names),
        "keys": {key: document[key] for key in ("algorithm", "settings", "picks", "medoids") if key in document},
        "painters": painters(trace.mark_names, features),
        "stepNames": [word([step_name(trace, step.index)]) for step in trace.steps],
        "captions": [word(sentences(trace, step.index, names)) for step in trace.steps],
        "ownCaptions": [step.index for step in trace.steps if step.caption],
        "regions": "regions" in features,
        "metric": trace.metric,
        "merges": trace.merges,
        "firstLabelled": next((step.index for step in trace.steps if step.labelled), -1),
    }


def pack_numbers(numbers: ArrayLike) -> dict[str, object]:
    """Exactly these numbers, flattened: as whole numbers of their last decimal place if they are short."""
    values = np.asarray(numbers, dtype="<f8").ravel()
    largest = float(np.abs(values).max(initial=0))
    for decimals in range(MOST_DECIMALS + 1):
        unit = 10**decimals
        # Testing a few values first rules out most units quickly.
        if largest * unit < 2**50 and _whole_in(values[:32], unit) and _whole_in(values, unit):
            wholes = np.rint(values * unit).astype(np.int64)
            base = int(wholes.min()) if len(wholes) else 0
            packed = {"bytes": _seven_bits_a_byte(wholes - base), "count": len(wholes)}
            return packed | ({"base": base} if base else {}) | ({"unit": unit} if decimals else {})
    # A cluster that has settled repeats its centroid and its inertia at every later step.
    distinct, order = np.unique(values.view("<u8"), return_inverse=True)
    if len(distinct) < 0.85 * len(values):
        return {"bytes": b64encode(distinct.tobytes()).decode(), "order": pack_numbers(order)}
    return {"bytes": b64encode(values.tobytes()).decode()}


def _whole_in(values: Floats, unit: int) -> bool:
    return np.array_equal(np.rint(values * unit) / unit, values)


def _seven_bits_a_byte(wholes: Ints) -> str:
    """Each number takes as many bytes as it needs, with its low bits first. A byte's top bit says that more follow."""
    width = max(1, math.ceil(int(wholes.max(initial=0)).bit_length() / 7))
    shifted = wholes[:, None] >> (7 * np.arange(width))
    needed = shifted > 0
    needed[:, 0] = True
    return b64encode(((shifted & 127) | (shifted > 127) << 7)[needed].astype(np.uint8).tobytes()).decode()


def pack_steps(steps: Sequence[Step], rows: Ints | None, marks: Sequence[str] = ()) -> dict[str, object]:
    """The steps of any run. Labels are kept for `rows`; with None, the page takes the nearest centroid instead.

    `outline` has a line for each step: its phase, its round, how many rows it changed, how many of those are among
    `rows`, and then for each series 0 if the step before had the same value, or else 1 + how many numbers follow.
    """
    phases = list(dict.fromkeys(step.phase for step in steps))
    outline = [[phases.index(step.phase), step.round, len(step.changed), 0] for step in steps]
    packed: dict[str, object] = {"phases": phases}
    if rows is not None:
        changes = list(_changes(steps, rows))
        for line, (places, _) in zip(outline, changes, strict=True):
            line[3] = len(places)
        # A step that changes every row need not list them.
        gaps = [np.diff(places, prepend=0) for places, _ in changes if len(places) < len(rows)]
        packed["gaps"] = pack_numbers(np.concatenate([[], *gaps]))
        packed["to"] = pack_numbers(np.concatenate([to for _, to in changes]))

    measures = dict.fromkeys(name for step in steps for name in step.measures)
    series = []
    for name, rank in [*_SERIES.items(), *((name, _MEASURE) for name in measures), *((name, _MARK) for name in marks)]:
        parts = [np.empty(0)]
        for line, step in zip(outline, steps, strict=True):
            value = _series_value(step, name, rank, rows)
            numbers = np.ravel([] if value is None else value)
            repeated = len(parts) > 1 and np.array_equal(numbers, parts[-1])
            line.append(0 if repeated else 1 + len(numbers))
            parts += [] if repeated else [numbers]
        series.append([name, rank, pack_numbers(np.concatenate(parts))])
    return packed | {"outline": pack_numbers(outline), "series": series}


def _series_value(step: Step, name: str, rank: int, rows: Ints | None) -> ArrayLike | None:
    if rank == _MEASURE:
        return step.measures.get(name)
    if rank == _MARK and rows is not None:
        return _mark_numbers(step, name, rows)
    value: Floats | None = getattr(step, name)
    return None if value is None or (len(value) > MOST_SIZES and not len(step.centroids) and not step.last) else value


def _changes(steps: Sequence[Step], rows: Ints) -> Iterator[tuple[Ints, Ints]]:
    """For each step, the places in `rows` of those that it changed, and their new labels."""
    place_of = np.full(rows[-1] + 2, -1)
    place_of[rows] = np.arange(len(rows))
    for step in steps:
        places = place_of.take(step.changed, mode="clip")
        yield places[places >= 0], step.to[places >= 0]


def _mark_numbers(step: Step, name: str, rows: Ints) -> Floats | None:
    """A mark as a flat list after a 0, which tells an empty mark from none. Rows become places in `rows`."""
    if (mark := step.marks.get(name)) is None:
        return None
    if name in ROW_MARKS or name == "medoids":
        places = np.minimum(rows.searchsorted(mark), len(rows) - 1)
        places = np.where(rows[places] == mark, places, -1)
        # Medoids keep their order, so one outside a sample stays in the list as -1.
        mark = places if name == "medoids" else places[places >= 0]
    return np.append(0.0, mark)
