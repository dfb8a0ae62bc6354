"""A Trace is every Step of one run of any algorithm, and a Recorder writes one.

Arrays are read-only, and what is costly is worked out when first asked for.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, Ints, frozen
from explainer.core.distances import (
    METRICS,
    PRECOMPUTED,
    USUAL_METRICS,
    Inertia,
    distances,
    measure_inertia,
    squared_to_own,
)
from explainer.core.marks import LASTING, PER_CENTROID, checked_marks
from explainer.core.matrix import MAP_COLUMNS, as_matrix, with_map
from explainer.core.metrics import check_rows

FORMAT = 1
NO_CLUSTER = -1
# What `explainer.export` writes.
EXPORTS = (".gif", ".mp4", ".png", ".svg", ".pdf", ".html", ".csv")
# DBSCAN and a hierarchy add up to three steps to these, so they record at most 200.
GROUPED_STEPS = 197
# Captions and blocks expect the exact phases and marks of a run that has one of these names.
_BUILT_IN = ("k-means", "mini-batch", "k-medoids", "gaussian-mixture", "dbscan", "hierarchical")
_NO_ROWS = frozen(np.empty(0, np.int32))
_NOTHING: Mapping[str, Any] = {}


class Record(NamedTuple):
    """What one step wrote down. A measure or a mark may be a function that gives it, if it is costly."""

    phase: str
    round: int
    centroids: Floats
    # Rows are kept in 32 bits to save memory in a long run. `changed` is None until a step gives labels.
    changed: NDArray[np.int32] | None
    to: NDArray[np.int32]
    measures: Mapping[str, Any]
    marks: Mapping[str, Any]
    caption: str


class Recorder:
    """Records the steps of an algorithm on (n, d) points.

    >>> recorder = Recorder([0, 1, 9, 10])
    >>> recorder.step("start", caption="Four points.")
    >>> recorder.step("split", labels=[0, 0, 1, 1], caption="Cut the widest gap.", measures={"gap": 8})
    >>> recorder.trace().sizes.tolist()
    [2, 2]
    """

    def __init__(self, points: ArrayLike, *, checked: bool = False) -> None:
        self.points: Floats = np.asarray(points) if checked else checks.as_table(points)
        self._named = checks.names_in(points)
        self.matrix: Floats | None = None
        self.records: list[Record] = []
        self._centroids = self.points[:0]
        self._labels: Ints | None = None
        self._labelled = False
        self._by_caller = False
        self._round = 0
        self._phases_in_round: set[str] = set()

    @classmethod
    def measuring(cls, given: ArrayLike, metric: str) -> "Recorder":
        """For an algorithm that takes a metric. If `given` is a matrix of distances, the points are its map."""
        if checks.one_of("metric", metric, METRICS) != PRECOMPUTED:
            recorder = cls(given)
            if metric not in USUAL_METRICS:
                checks.row_limit(recorder.points, limits.PAIRWISE_ROWS, f"the metric {metric}")
                check_rows(recorder.points, metric)
            return recorder
        matrix, (columns, names) = as_matrix(given), checks.names_in(given)
        matrix, points = with_map(matrix.tobytes(), len(matrix))
        recorder = cls(points)
        recorder.matrix, recorder._named = matrix, (MAP_COLUMNS, names or columns)
        return recorder

    @property
    def rows(self) -> Floats:
        """What the algorithm works on: the matrix if there is one, or else the points."""
        return self.points if self.matrix is None else self.matrix

    def step(
        self,
        phase: str,
        labels: ArrayLike | None = None,
        centroids: ArrayLike | None = None,
        caption: str = "",
        *,
        round: int | None = None,
        measures: Mapping[str, float] | None = None,
        **marks: ArrayLike,
    ) -> None:
        """Record how things stand now. Labels and centroids that are not given stay as they were.

        A label of -1 is no cluster. A new round begins when a phase comes again, unless `round` says otherwise.
        All is copied, so the caller may go on changing its arrays.
        """
        if len(self.records) >= limits.STEPS:
            raise ValueError(f"a run holds at most {limits.STEPS:,} steps. Record fewer, or stop sooner.")
        if not (isinstance(phase, str) and phase and isinstance(caption, str)):
            raise ValueError('a step needs a phase, such as "assign", and its caption must be text.')
        placed = self._centroids if centroids is None else checks.as_centroids(centroids, self.points)
        labels = self._labels if labels is None else labels
        self.add(
            phase,
            None if labels is None else checks.as_labels(labels, self.points, placed),
            placed,
            caption,
            round=None if round is None else checks.whole_number("round", round, 0, limits.ROWS),
            measures={str(name): checks.real_number(name, value) for name, value in (measures or {}).items()},
            marks=checked_marks(marks, self.points, placed),
        )
        self._by_caller = True

    def add(
        self,
        phase: str,
        labels: Ints | None = None,
        centroids: Floats | None = None,
        caption: str = "",
        *,
        switches: tuple[Ints, Ints] | None = None,
        round: int | None = None,
        measures: Mapping[str, Any] = _NOTHING,
        marks: Mapping[str, Any] = _NOTHING,
    ) -> None:
        """`step` without its checks and copies. A run gives `labels`, or else `switches`: rows and their new labels."""
        if labels is not None:
            rows = (labels != (NO_CLUSTER if self._labels is None else self._labels)).nonzero()[0]
            switches, self._labels = (rows, labels[rows]), labels
        if centroids is not None:
            self._centroids = frozen(centroids)
        if round is None:
            first = not self._round and phase != "start"
            round = self._round + (first or phase in self._phases_in_round)
        if round != self._round:
            self._round, self._phases_in_round = round, set()
        self._phases_in_round.add(phase)
        changed, to = _NO_ROWS if self._labelled else None, _NO_ROWS
        if switches:
            changed, to, self._labelled = switches[0].astype(np.int32), switches[1].astype(np.int32), True
        self.records.append(Record(phase, round, self._centroids, changed, to, measures, marks, caption))

    def trace(self, algorithm: str = "custom", stop: str = "finished", **details: Any) -> "Trace":
        """The run so far. `details` are the further arguments of Trace."""
        if not self.records:
            raise ValueError("nothing is recorded yet. Call step() before trace().")
        if self._by_caller and algorithm in _BUILT_IN:
            algorithm = f"custom {algorithm}"
        trace = Trace(self.points, self.records.copy(), algorithm, stop, matrix=self.matrix, **details)
        trace.name_after(*self._named)
        return trace


class Trace:
    """One run on (n, d) points. `labels`, `centroids` and the like describe its last step."""

    def __init__(
        self,
        points: Floats,
        records: list[Record],
        algorithm: str,
        stop: str,
        *,
        iterations: int | None = None,
        settings: Mapping[str, Any] = _NOTHING,
        picks: Ints | None = None,
        merges: Floats | None = None,
        matrix: Floats | None = None,
        ties: bool | Callable[[], bool] = False,
        predict: Callable[[Floats], Ints] | None = None,
    ) -> None:
        self.points = points
        self.algorithm = algorithm
        self.stop = stop
        self.iterations = records[-1].round if iterations is None else iterations
        self.settings = settings
        self.init: str = settings.get("init", "given")
        self.metric: str = settings.get("metric", "euclidean")
        self.picks = picks
        self.merges = merges
        # For a run on a matrix of distances, `points` is only a map of it.
        self.matrix = matrix
        self.centroids = records[-1].centroids
        self._records = records
        self._ties = ties
        self._predict = predict
        self.columns = default_columns(points.shape[1])
        self.names: list[str] | None = None

    def name_after(self, columns: list[str] | None, names: list[str] | None) -> None:
        """Take the names of a data frame's columns and rows."""
        self.columns, self.names = columns or self.columns, names

    def __repr__(self) -> str:
        return f"Trace({self.algorithm!r}, n={len(self.points)}, k={self.k}, steps={len(self._records)})"

    @cached_property
    def steps(self) -> "list[Step]":
        return [Step(self, index) for index in range(len(self._records))]

    @cached_property
    def labels(self) -> Ints:
        return self._labels_at(len(self._records) - 1)

    @cached_property
    def k(self) -> int:
        return len(self.centroids) or int(self.labels.max()) + 1

    @cached_property
    def sizes(self) -> Ints:
        return frozen(np.bincount(self.labels + 1, minlength=self.k + 1)[1:])

    @property
    def inertia(self) -> float:
        return self._inertia.total

    @property
    def inertias(self) -> Floats:
        """Each cluster's share of the inertia."""
        return self._inertia.by_cluster

    @property
    def has_inertia(self) -> bool:
        """Whether every point ends with a centroid, and has coordinates from which to measure."""
        return self.matrix is None and len(self.centroids) > 0 and int(self.labels.min()) > NO_CLUSTER

    @cached_property
    def distances(self) -> Floats:
        """The distance from each point to its centroid, by the run's metric. It is not squared."""
        if self.medoids is not None and self.metric not in USUAL_METRICS:
            return frozen(self.between(self.medoids)[self.labels, np.arange(len(self.points))])
        self._need_centroids("distances")
        if self.metric == "manhattan":
            return frozen(np.asarray(np.abs(self.points - self.centroids[self.labels]).sum(axis=1)))
        return frozen(np.sqrt(squared_to_own(self.points, self.centroids, self.labels)))

    def between(self, rows: ArrayLike | slice = slice(None), others: ArrayLike | slice = slice(None)) -> Floats:
        """The table of distances from some rows to others, by the run's metric or its matrix. The default is all."""
        rows, others = (part if isinstance(part, slice) else np.asarray(part, np.intp) for part in (rows, others))
        if self.matrix is not None:
            return self.matrix[rows][:, others]
        return distances(self.points[rows], self.points[others], self.metric)

    @property
    def medoids(self) -> Ints | None:
        return self.steps[-1].marks.get("medoids")

    @property
    def log_likelihood(self) -> float | None:
        return self.steps[-1].measures.get("log_likelihood")

    @cached_property
    def mark_names(self) -> list[str]:
        return list(dict.fromkeys(name for record in self._records for name in record.marks))

    @property
    def empty_cluster(self) -> bool:
        """Whether any step left a cluster with no points."""
        return not all(step.sizes is None or step.sizes.all() for step in self.steps)

    @cached_property
    def ties(self) -> bool:
        """Whether any assign, merge or swap had a tie, or a distance equals eps."""
        return bool(_value(self._ties))

    def predict(self, new_points: ArrayLike) -> Ints:
        """The cluster that each new point would join. One point may be given as a flat sequence."""
        if self._predict is None:
            raise ValueError(f"a {self.algorithm} run has no rule for new points. Run it again with them included.")
        table, columns = checks.as_table(new_points, "new_points"), self.points.shape[1]
        if np.ndim(new_points) == 1 and columns > 1:
            table = table.T
        if table.shape[1] != columns:
            raise ValueError(f"the run has {columns} columns, but new_points has {table.shape[1]}.")
        check_rows(table, self.metric)
        return self._predict(table)

    def replay(self) -> "Iterator[tuple[Step, Ints | None]]":
        """Each step with its labels (None before any are given): the quick way through a long run."""
        labels = None
        for step, record in zip(self.steps, self._records, strict=True):
            if record.changed is not None and (labels is None or len(record.changed)):
                labels = np.full(len(self.points), NO_CLUSTER) if labels is None else labels.copy()
                labels.put(record.changed, record.to)
                frozen(labels)
            yield step, labels

    def document(self) -> dict[str, Any]:
        """The run in the public trace format, with arrays left as arrays and `steps` as an iterator."""
        keys: dict[str, Any] = {"format": FORMAT, "title": "", "k": self.k}
        keys |= {"columns": self.columns, "points": self.points} | ({"names": self.names} if self.names else {})
        keys |= {"stop": self.stop, "iterations": self.iterations}
        keys |= {"inertia": self.inertia} if self.has_inertia else {}
        keys |= {"centroids": self.centroids} if len(self.centroids) else {}
        keys |= {"labels": self.labels}
        keys |= {"distances": self.distances, "inertias": self.inertias} if self.has_inertia else {}
        return keys | self._own_keys() | {"steps": map(self._step_keys, self.steps)}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the run as JSON. A scenario plays it with `trace = "..."` under [data]."""
        if (extension := Path(path).suffix.lower()) in EXPORTS:
            raise ValueError(f"save writes JSON. For a {extension} file, use explainer.export(trace, path).")
        Path(path).write_text(self.to_json() + "\n", encoding="utf-8")

    def to_json(self) -> str:
        return json.dumps(self.document(), default=lambda item: item.tolist() if hasattr(item, "tolist") else [*item])

    def _own_keys(self) -> dict[str, Any]:
        keys: dict[str, Any] = {"algorithm": self.algorithm, "settings": dict(self.settings) or None}
        keys |= {"picks": self.picks, "matrix": self.matrix}
        keys |= {"medoids": self.medoids, "log_likelihood": self.log_likelihood, "merges": self.merges}
        return {key: value for key, value in keys.items() if value is not None}

    def _step_keys(self, step: "Step") -> dict[str, Any]:
        keys: dict[str, Any] = {"phase": step.phase, "round": step.round}
        keys |= {"centroids": step.centroids} if len(step.centroids) else {}
        keys |= {"changed": step.changed, "to": step.to} if step.labelled else {}
        keys |= {"measures": step.measures} if step.measures else {}
        keys |= {"caption": step.caption} if step.caption else {}
        return keys | step.new_marks

    def _labels_at(self, index: int) -> Ints:
        labels = np.full(len(self.points), NO_CLUSTER, np.int32)
        for record in self._records[: index + 1]:
            if record.changed is not None and len(record.changed):
                labels.put(record.changed, record.to)
        return frozen(labels.astype(np.intp))

    def _measures_at(self, index: int) -> dict[str, float]:
        return {name: _value(value) for name, value in self._records[index].measures.items()}

    def _inertias_at(self, index: int) -> Floats | None:
        return None

    def _need_centroids(self, what: str) -> None:
        if self.matrix is not None:
            raise AttributeError(f"this run has no {what}, since a matrix of distances gives no coordinates.")
        if not self.has_inertia:
            raise AttributeError(f"this {self.algorithm} run has no {what}, since not every point has a centroid.")

    @cached_property
    def _inertia(self) -> Inertia:
        self._need_centroids("inertia")
        return measure_inertia(self.points, self.centroids, self.labels)

    @cached_property
    def _sizes_by_step(self) -> list[Ints | None]:
        """Each step's sizes, from those of the step before. Cluster c is counted at c + 1, and NO_CLUSTER at 0."""
        highest = np.concatenate([record.to for record in self._records]).max(initial=0)
        room = 1 + max(int(highest) + 1, *(len(record.centroids) for record in self._records))
        places, counts = np.zeros(len(self.points), np.intp), np.zeros(room, np.intp)
        counts[0] = len(places)
        sizes: list[Ints | None] = []
        for record in self._records:
            if record.changed is None:
                sizes.append(None)
                continue
            if len(record.changed):
                rows, to = record.changed.astype(np.intp), record.to + np.intp(1)
                counts += np.bincount(to, minlength=room) - np.bincount(places[rows], minlength=room)
                places[rows] = to
            sizes.append(frozen(counts[1 : 1 + (len(record.centroids) or counts.nonzero()[0][-1])].copy()))
        return sizes

    @cached_property
    def _lasting_marks(self) -> list[dict[str, Any]]:
        by_step: list[dict[str, Any]] = [{}]
        for record in self._records:
            marks = by_step[-1] | {name: mark for name, mark in record.marks.items() if name in LASTING}
            for name in PER_CENTROID:
                if name in marks and len(marks[name]) != len(record.centroids):
                    del marks[name]
            by_step.append(marks)
        return by_step[1:]


class Step:
    """How things stand after one step. `centroids` has no rows when the step has none."""

    def __init__(self, trace: Trace, index: int) -> None:
        self._trace, self._record = trace, trace._records[index]
        self.index = index
        self.last = index == len(trace._records) - 1
        self.phase, self.round, self.centroids = self._record.phase, self._record.round, self._record.centroids
        self.caption = self._record.caption
        self.labelled = self._record.changed is not None

    def __repr__(self) -> str:
        return f"Step(index={self.index}, phase={self.phase!r}, round={self.round})"

    @property
    def labels(self) -> Ints | None:
        return self._trace._labels_at(self.index) if self.labelled else None

    @property
    def sizes(self) -> Ints | None:
        return self._trace._sizes_by_step[self.index]

    @cached_property
    def measures(self) -> dict[str, float]:
        """Numbers by name. The first is the one that the algorithm tries to improve."""
        return self._trace._measures_at(self.index)

    @property
    def inertia(self) -> float | None:
        return self.measures.get("inertia")

    @property
    def inertias(self) -> Floats | None:
        return self._trace._inertias_at(self.index)

    @cached_property
    def new_marks(self) -> dict[str, Any]:
        """The marks that this step itself made."""
        return {name: _value(mark) for name, mark in self._record.marks.items()}

    @property
    def marks(self) -> dict[str, Any]:
        """All that there is to draw beside the points and centroids. `core/marks.py` lists the kinds."""
        return self._trace._lasting_marks[self.index] | self.new_marks

    @property
    def changed(self) -> Ints:
        """The rows that this step moved to another cluster, or to their first, in order."""
        rows = self._switched.astype(np.intp)
        rows.sort(kind="stable")
        return rows

    @property
    def to(self) -> Ints:
        """The cluster that each of those rows joined."""
        return self._record.to[self._switched.argsort(kind="stable")].astype(np.intp)

    @property
    def _switched(self) -> NDArray[np.int32]:
        return _NO_ROWS if self._record.changed is None else self._record.changed


def grouped(events: int, first_alone: int = 0, last_alone: int = 0) -> list[slice]:
    """Divide events evenly among at most GROUPED_STEPS steps. The first and last few get a step each."""
    edges = list(range(events + 1))
    if events > GROUPED_STEPS:
        shared = np.linspace(first_alone, events - last_alone, GROUPED_STEPS - first_alone - last_alone + 1)
        edges = edges[:first_alone] + shared.round().astype(int).tolist() + edges[events - last_alone + 1 :]
    return [slice(*pair) for pair in pairwise(edges)]


def _value(given: Any) -> Any:
    return given() if callable(given) else given


def default_columns(count: int) -> list[str]:
    return ["x", "y", "z"][:count] if count <= 3 else [f"x{i + 1}" for i in range(count)]
