"""A Run joins a dataset and its Trace."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from explainer import limits
from explainer.cache import Cache, digest
from explainer.core import Floats, Ints, Trace
from explainer.core.arrays import sample_rows
from explainer.core.metrics import RowError
from explainer.errors import Place, Problem, Report
from explainer.scenarios.algorithms import ALGORITHMS, FEATURES, Feature, features_of
from explainer.scenarios.clustering import cluster, data_problems, mapped
from explainer.scenarios.dataset import Dataset
from explainer.scenarios.matrices import matrix_dataset
from explainer.scenarios.measures import Measures
from explainer.scenarios.plane import Plane, plane_through
from explainer.scenarios.preparation import Preparation
from explainer.scenarios.scaling import FLOORS, Scaling
from explainer.scenarios.scenario_file import ScenarioFile
from explainer.scenarios.schema import Data, Scenario, setting_problems
from explainer.scenarios.toml_file import explain
from explainer.scenarios.trace_file import TraceFile

_MOST_ROWS_NAMED = 10


@dataclass(eq=False)
class Run:
    """`dataset` is what figures show, and `scaling` leads from it to the clustered points.

    For a matrix, a chain of scales or `pca`, `dataset` holds the map or the prepared points, and `source` the data.
    """

    name: str
    path: Path
    spec: Scenario
    dataset: Dataset
    scaling: Scaling | None
    trace: Trace
    inputs: list[Path] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    cache: Cache = field(default_factory=lambda: Cache(None))
    preparation: Preparation = field(default_factory=Preparation)

    @property
    def source(self) -> Dataset:
        """The data as it was read: rows in their own units, or a matrix."""
        return self.dataset.source or self.dataset

    @property
    def title(self) -> str:
        return self.spec.title or self.name

    @property
    def points(self) -> Floats:
        """The rows in the space that was clustered."""
        return self.trace.points

    @cached_property
    def features(self) -> set[Feature]:
        # A page cannot prepare a new point as the data was prepared.
        return features_of(self.trace) - ({"predict"} if self.dataset.source else set())

    @property
    def has_tiles(self) -> bool:
        """Whether it has centroids that can be drawn as pictures."""
        return self.dataset.tile is not None and bool(self.trace.steps[-1].centroids.size)

    def lack(self, feature: Feature, what: str) -> str | None:
        """Why `what`, such as "an elbow chart", cannot be shown of this run; None if it can."""
        if feature in self.features:
            return None
        able = [name for name, algorithm in ALGORITHMS.items() if feature in algorithm.features]
        if self.trace.algorithm in able and self.dataset.source and (self.source.is_matrix or feature == "predict"):
            data = "a matrix of distances" if self.source.is_matrix else "columns prepared by 'scale' or 'pca'"
            return f"{what} needs {FEATURES[feature]}, but '{self.name}' clusters {data}. Use another scenario."
        kind = self.trace.algorithm if self.trace.algorithm in ALGORITHMS else "a recorded trace"
        kind += f" with {self.trace.metric} distances" if kind in able else ""
        return f"{what} needs {FEATURES[feature]}, but '{self.name}' is {kind}. Use it with {_either(able)}."

    def need(self, feature: Feature, what: str, place: Place) -> None:
        if lack := self.lack(feature, what):
            raise place.error(lack)

    @property
    def logarithmic(self) -> bool:
        return self.scaling is not None and self.scaling.kind == "log"

    def to_data_units(self, points: Floats) -> Floats:
        return self.scaling.undo(points) if self.scaling else points

    def to_clustered_space(self, values: Floats) -> Floats:
        return self.scaling.apply(values) if self.scaling else values

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that settles the run and its title."""
        trace = self.trace
        # Only its steps say what a recorded trace is.
        steps = trace.steps[0].centroids.tobytes() if trace.algorithm in ALGORITHMS else trace.to_json()
        settings = repr([trace.algorithm, self.spec.scale, self.spec.settings])
        settings += str(self.dataset.tile or "")
        return digest(self.dataset.fingerprint, self.title, settings, steps, str(trace.iterations))

    @cached_property
    def drawn(self) -> Ints:
        """The rows that pages and frames draw, in order: all of them, or a sample of a large run."""
        return sample_rows(len(self.points), limits.DRAWN_POINTS)

    @cached_property
    def plane(self) -> Plane:
        return plane_through(self.points)

    @cached_property
    def measures(self) -> Measures:
        return Measures(self.trace, self.dataset, self.spec, self.cache)

    def varied(self, **settings: Any) -> "Run":
        """The same data, run again with other settings. ValueError says what is wrong with them."""
        given = self.spec.model_dump(exclude_unset=True, exclude={"data", "expect"})
        try:
            spec = Scenario.model_validate(given | settings | {"data": self.spec.data})
        except ValidationError as error:
            raise ValueError(explain(error.errors()[0], Scenario)) from None
        if problems := setting_problems(spec) + data_problems(spec, self.source):
            raise ValueError(problems[0][1])
        return replace(self, **cluster(spec, self.source))


def run_scenario(name: str, file: ScenarioFile, dataset: Dataset, notices: list[Problem], cache: Cache) -> Run:
    report = Report()
    for key, message in data_problems(file.spec, dataset):
        report.problem(file.place_of(key), message)
    report.raise_problems()
    if file.spec.scales and file.spec.scales[0] in FLOORS:
        _check_logarithms(dataset, file)
    try:
        fields = cluster(file.spec, dataset)
    except RowError as error:
        place = dataset.place_of(error.row) if dataset.place_of else file.place_of("metric")
        row = f"'{dataset.names[error.row]}'" if dataset.names else f"point {error.row + 1}"
        prepared = ", once scaled," * bool(file.spec.scales or file.spec.pca)
        raise place.error(f"{row}{prepared} {error.fault}") from None
    except ValueError as error:
        # The core's messages name the setting at fault first.
        keys = [*file.spec.settings, "scale", "pca"]
        named = (word for word in re.findall(r"[\w-]+", str(error)) if word in keys)
        raise file.place_of(next(named, "algorithm")).error(str(error)) from None
    return Run(name, file.path, inputs=list(file.inputs), notices=notices, cache=cache, **fields)


def run_saved(name: str, file: ScenarioFile, saved: TraceFile, cache: Cache) -> Run:
    known = saved.settings | {"algorithm": saved.trace.algorithm, "title": file.spec.title or saved.title}
    if saved.scaling and isinstance(known.get("init"), list):
        known["init"] = saved.scaling.undo(np.array(known["init"])).tolist()
    spec = file.spec.model_copy(update=known | {"scale": saved.scaling.kind if saved.scaling else "none"})
    return Run(name, file.path, spec, saved.shown, saved.scaling, saved.trace, list(file.inputs), [], cache)


def run_from_trace(trace: Trace, name: str = "") -> Run:
    """A Run with no scenario file behind it, to show a Trace made in Python."""
    init = trace.steps[0].centroids.tolist() if trace.init == "given" else trace.init
    known = {**trace.settings, "k": trace.k, "init": init}
    takes = ALGORITHMS[trace.algorithm].settings if trace.algorithm in ALGORITHMS else ["k"]
    settings = {key: known[key] for key in takes if key in known}
    spec = Scenario.model_construct(**settings, algorithm=trace.algorithm, data=Data.model_construct(points=None))
    dataset = Dataset(trace.points, trace.columns, names=trace.names)
    if trace.matrix is not None:
        dataset = mapped(matrix_dataset(trace.matrix, trace.names), trace)
    name = name or trace.algorithm
    return Run(name, Path(name), spec, dataset, None, trace)


def _check_logarithms(dataset: Dataset, file: ScenarioFile) -> None:
    """Each row with no logarithm is a mistake at its own line. Made-up rows have none, so one speaks for all."""
    kind = file.spec.scales[0]
    report, rows = Report(), np.flatnonzero(dataset.values.min(axis=1) <= FLOORS[kind]).tolist()
    named = rows[: _MOST_ROWS_NAMED if dataset.place_of else 1]
    for row in named:
        column = int((dataset.values[row] <= FLOORS[kind]).argmax())
        more = f" Later rows like it: {len(rows) - len(named):,}." if row == named[-1] != rows[-1] else ""
        report.problem(
            dataset.place_of(row) if dataset.place_of else file.place_of("scale"),
            f"'{dataset.columns[column]}' is {dataset.values[row, column]:g}, and scale = \"{kind}\" in "
            f"{file.path.name} needs values above {FLOORS[kind]}. Change or leave out the row, or choose another "
            f"scale.{more}",
        )
    report.raise_problems()


def _either(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
