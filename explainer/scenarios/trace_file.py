"""Reading a saved trace, so that a scenario can play it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from explainer import limits
from explainer.core import Recorder, Trace, checks
from explainer.core.distances import PRECOMPUTED, reach
from explainer.core.gaussian_mixture import USUAL_REG_COVAR
from explainer.core.marks import LASTING, PASSING
from explainer.core.matrix import as_matrix
from explainer.core.tiles import Tile
from explainer.core.trace import FORMAT, NO_CLUSTER, default_columns
from explainer.errors import Place
from explainer.files import read_text
from explainer.scenarios.algorithms import ALGORITHMS
from explainer.scenarios.dataset import Dataset, Groups, Photo
from explainer.scenarios.matrices import matrix_dataset
from explainer.scenarios.scaling import REVERSIBLE, Scaling

Document = dict[str, Any]


class TraceFile:
    """`trace` holds the steps as they were saved. `settings` are those that give them, if a built-in algorithm does.

    `dataset` and `shown` become the `source` and the `dataset` of a Run.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        document = self._parse()
        with self._reading("this trace"):
            recorder = Recorder(document["points"])
            self.title = str(document.get("title", ""))
            self.scaling = _scaling(document, recorder.points.shape[1])
            values = self.scaling.undo(recorder.points) if self.scaling else recorder.points
            self.shown = _dataset(document, values)
            self.dataset = self.shown.source or self.shown
            steps = list(document["steps"])
        labels = np.full(len(values), float(NO_CLUSTER))
        for index, step in enumerate(steps):
            with self._reading(f"step {index}"):
                _record(recorder, step, labels)
        with self._reading("this trace"):
            self.trace = recorder.trace()
        self.settings: dict[str, Any] = {}
        # Only a run that a built-in algorithm really gives may have that algorithm's captions and blocks.
        with suppress(KeyError, TypeError, ValueError):
            algorithm, settings = _claimed_settings(document, self.trace)
            given = self.dataset.values if self.dataset.is_matrix else recorder.points
            for tried in _settings_to_try(algorithm, settings):
                again = ALGORITHMS[algorithm].function(given, **tried)
                if _same_steps(again, self.trace):
                    again.stop = "tolerance" if document["stop"] == "tolerance" else again.stop
                    self.trace, self.settings = again, tried
                    break
        if self.trace.matrix is None and self.dataset.is_matrix:
            raise Place(path).error(
                "these steps are not those that the algorithm gives for this matrix. Save it again."
            )

    def _parse(self) -> Document:
        if self._path.stat().st_size > limits.TRACE_BYTES:
            raise Place(self._path).error(f"this trace is larger than the limit of {limits.TRACE_BYTES // 10**6} MB.")
        try:
            document = orjson.loads(read_text(self._path))
        except orjson.JSONDecodeError as error:
            raise Place(self._path, error.lineno).error(f"this is not JSON ({error.msg}). Save it again.") from None
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise Place(self._path).error(f"this is not a trace of format {FORMAT}. Write one with trace.save().")
        return document

    @contextmanager
    def _reading(self, part: str) -> Iterator[None]:
        try:
            yield
        except KeyError as error:
            raise Place(self._path).error(f"{part} has no {error}. Write it with trace.save().") from None
        except ValueError as error:
            raise Place(self._path).error(f"in {part}, {error}") from None
        except (TypeError, AttributeError, IndexError):
            raise Place(self._path).error(f"{part} is not in the trace format. Write it with trace.save().") from None


def _record(recorder: Recorder, step: Document, labels: Any) -> None:
    if "changed" in step:
        changed = PASSING["highlight"]("changed", step["changed"], recorder.points, recorder.points)
        if len(step["to"]) != len(changed):
            raise ValueError("'changed' and 'to' must be equally long.")
        labels[changed] = step["to"]
    recorder.step(
        step["phase"],
        labels if "changed" in step else None,
        step.get("centroids"),
        step.get("caption", ""),
        round=step.get("round"),
        measures=step.get("measures") or {name: step[name] for name in ["inertia"] if name in step},
        **{name: mark for name, mark in step.items() if name in PASSING or name in LASTING},
    )


def _claimed_settings(document: Document, saved: Trace) -> tuple[str, dict[str, Any]]:
    algorithm, settings = document.get("algorithm", "k-means"), dict(document.get("settings", {}))
    takes = ALGORITHMS[algorithm].settings
    if "k" in takes:
        settings["k"] = saved.k
    if "init" in takes and settings.get("init", "given") == "given":
        first = saved.steps[0]
        settings["init"] = (
            first.marks["medoids"] if settings.get("metric") == PRECOMPUTED else first.centroids
        ).tolist()
    if "reg_covar" in takes:
        settings.setdefault("reg_covar", USUAL_REG_COVAR)
    if "max_iter" in takes:
        # A run that converged was not cut short, so other starts on its points should not be.
        least = takes["max_iter"] if document["stop"] == "converged" else 0
        settings.setdefault("max_iter", max(document["iterations"], least))
    return algorithm, settings


def _settings_to_try(algorithm: str, settings: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The file's own settings, and then those that repeat what version 0.2.0 did with them."""
    yield settings
    if algorithm == "dbscan":
        # That version allowed nothing for rounding, so its reach was exactly eps.
        yield settings | {"eps": settings["eps"] / reach(1)}


def _same_steps(one: Trace, other: Trace) -> bool:
    return len(one.steps) == len(other.steps) and all(
        (a.phase, a.caption) == (b.phase, b.caption)
        and np.array_equal([a.changed, a.to], [b.changed, b.to])
        and (one.matrix is not None or np.allclose(a.centroids, b.centroids, rtol=1e-9, atol=0))
        for a, b in zip(one.steps, other.steps, strict=True)
    )


def _scaling(document: Document, columns: int) -> Scaling | None:
    if "scaling" not in document:
        return None
    offset, scale = checks.as_table([document["scaling"]["offset"], document["scaling"]["scale"]], "scaling")
    if len(offset) != columns or not (scale > 0).all():
        raise ValueError("scaling needs an offset, and a scale above 0, for each column.")
    kind = document["scaling"].get("kind", "standard")
    if kind not in REVERSIBLE:
        raise ValueError(f"the kind of a scaling is one of {', '.join(REVERSIBLE)}.")
    if kind == "log" and (offset.any() or (scale != 1).any() or np.abs(document["points"]).max() > 307):
        raise ValueError("a log scaling needs offsets of 0, scales of 1, and points from -307 to 307.")
    return Scaling(offset, scale, kind)


def _dataset(document: Document, values: Any) -> Dataset:
    def texts(name: str, given: object, count: int) -> list[str]:
        if not isinstance(given, list) or len(given) != count or not all(isinstance(text, str) for text in given):
            raise ValueError(f"'{name}' must list {count} names.")
        return given

    n, d = values.shape
    groups = photo = tile = None
    if known := document.get("groups"):
        group_names = texts("groups", known["names"], min(len(known["names"]), limits.K))
        codes = np.array([checks.whole_number("a group's code", c, 0, len(group_names) - 1) for c in known["codes"]])
        if len(codes) != n:
            raise ValueError(f"'groups' must have {n} codes, one for each point.")
        groups = Groups(str(known["column"]), group_names, codes)
    if image := document.get("image"):
        width, height = (checks.whole_number(side, image[side], 1, limits.ROWS) for side in ("width", "height"))
        if d != 3 or width * height - len(set(image["clear"])) != n:
            raise ValueError("'image' must have one pixel that is not clear for each point, in three columns.")
        opaque = np.ones(width * height, bool)
        opaque[image["clear"]] = False
        photo = Photo(width, height, opaque.reshape(height, width))
    if "tile" in document:
        tile = Tile.of(values, *(checks.whole_number("a side of the tile", side, 1, d) for side in document["tile"]))
    columns = texts("columns", document.get("columns", default_columns(d)), d)
    names = texts("names", document["names"], n) if "names" in document else None
    # The format keeps how many rows were left out, but not their lines.
    left_out = [0] * checks.whole_number("left_out", document.get("left_out", 0), 0, limits.ROWS)
    dataset = Dataset(values, columns, groups, names, left_out, photo, tile)
    if "matrix" in document:
        source = replace(matrix_dataset(as_matrix(document["matrix"]), names), groups=groups)
    elif "rows" in document:
        rows = checks.as_table(document["rows"], "rows")
        source = replace(dataset, values=rows, columns=texts("row_columns", document["row_columns"], rows.shape[1]))
    else:
        return dataset
    if len(source.values) != n:
        raise ValueError(f"'matrix' or 'rows' must have {n} rows, one for each point.")
    return replace(dataset, source=source)
