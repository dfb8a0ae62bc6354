"""A run in the public trace format, piece by piece, so that a large one is never held whole."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson

from explainer.core.arrays import blocks
from explainer.scenarios.run import Run

_VALUES_A_CHUNK = 100_000


def trace_chunks(run: Run) -> Iterator[bytes]:
    document = run.trace.document() | {"title": run.spec.title, "columns": run.dataset.columns}
    steps = document.pop("steps")
    yield from _chunks(document | _optional_keys(run) | {"steps": steps})
    yield b"\n"


def _optional_keys(run: Run) -> dict[str, object]:
    dataset = run.dataset
    keys: dict[str, object] = {}
    if run.scaling:
        keys["scaling"] = run.scaling.document
    if dataset.source and not dataset.source.is_matrix:
        keys |= {"rows": dataset.source.values, "row_columns": dataset.source.columns}
    if groups := dataset.groups:
        keys["groups"] = {"column": groups.column, "names": groups.names, "codes": groups.codes}
    if dataset.names:
        keys["names"] = dataset.names
    if dataset.left_out:
        keys["left_out"] = len(dataset.left_out)
    if tile := dataset.tile:
        keys["tile"] = [tile.width, tile.height]
    if photo := dataset.image:
        keys["image"] = {"width": photo.width, "height": photo.height, "clear": np.flatnonzero(~photo.opaque)}
    return keys


def _chunks(value: Any) -> Iterator[bytes]:
    if isinstance(value, dict):
        for index, (key, item) in enumerate(value.items()):
            yield (b"," if index else b"{") + _json(key) + b":"
            yield from _chunks(item)
        yield b"}"
    elif isinstance(value, Iterator):
        for index, item in enumerate(value):
            yield b",\n" if index else b"[\n"
            yield from _chunks(item)
        yield b"]"
    elif isinstance(value, np.ndarray):
        yield b"["
        for rows in blocks(len(value), value[:1].size or 1, _VALUES_A_CHUNK):
            yield (b"," if rows.start else b"") + _json(np.ascontiguousarray(value[rows]))[1:-1]
        yield b"]"
    else:
        yield _json(value)


def _json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
