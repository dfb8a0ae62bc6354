"""The rows that a scenario clusters, wherever they came from."""

import hashlib
import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from explainer.core import Floats, Ints
from explainer.core.tiles import Tile
from explainer.errors import Place

# Differences of values up to this size can be squared, and summed over the largest table, without overflow.
LARGEST_VALUE = 1e149


@dataclass(frozen=True, eq=False)
class Groups:
    """Groups known beforehand, which are shown and scored but never clustered. Row i is in `names[codes[i]]`."""

    column: str
    names: list[str]
    codes: Ints


@dataclass(frozen=True, eq=False)
class Photo:
    """Where the rows lie in a picture: they are its `opaque` (height, width) pixels, in reading order."""

    width: int
    height: int
    opaque: NDArray[np.bool_]

    @property
    def rows(self) -> Ints:
        """(height, width): the row behind each pixel, or -1 where it is clear."""
        return np.where(self.opaque, self.opaque.cumsum().reshape(self.opaque.shape) - 1, -1)

    def painted(self, colours: Floats) -> NDArray[np.uint8]:
        """The picture as RGBA, given a colour for each row."""
        pixels = np.zeros((self.height, self.width, 4), np.uint8)
        pixels[self.opaque, :3], pixels[self.opaque, 3] = colours, 255
        return pixels

    @property
    def bytes_before(self) -> int:
        """Three bytes for each pixel that is clustered, with no other compression."""
        return 3 * int(self.opaque.sum())

    def bytes_after(self, k: int) -> int:
        """A palette of k colours, and for each pixel the fewest whole bits that can name one."""
        return 3 * k + math.ceil(int(self.opaque.sum()) * (k - 1).bit_length() / 8)


@dataclass(frozen=True, eq=False)
class Incomplete:
    """What the rows that lacked a value do hold, in the order of `Dataset.left_out`. A missing value is NaN."""

    values: Floats
    names: list[str] | None


@dataclass(frozen=True, eq=False)
class Dataset:
    """`values` is (n, d), in the data's own units. `left_out` holds the lines of rows that lacked a value."""

    values: Floats
    columns: list[str]
    groups: Groups | None = None
    names: list[str] | None = None
    left_out: list[int] = field(default_factory=list)
    image: Photo | None = None
    # The rest is not in the fingerprint, which question keys hash, since it changes no answer.
    tile: Tile | None = None
    generated: bool = False
    # Where a row was written, if it was.
    place_of: Callable[[int], Place] | None = None
    incomplete: Incomplete | None = None
    # Whether `values` is a square matrix of distances between the rows.
    is_matrix: bool = False
    # The data as it was read, if `values` was worked out from it by a chain of scales, `pca` or the map of a matrix.
    source: "Dataset | None" = None

    @cached_property
    def fingerprint(self) -> str:
        if self.source and self.source.is_matrix:
            # The digits of a map may differ between machines, and question keys must not.
            return hashlib.sha256(f"map of {self.source.fingerprint}".encode()).hexdigest()
        groups = self.groups and [self.groups.column, self.groups.names]
        words = [self.values.shape, self.columns, groups, self.names, self.left_out, self.image and self.image.width]
        # Hashed in place, because a copy of the values could be hundreds of megabytes.
        state = hashlib.sha256(json.dumps(words).encode())
        for array in (self.values, self.groups and self.groups.codes, self.image and self.image.opaque):
            if array is not None:
                state.update(np.ascontiguousarray(array).data)
        return state.hexdigest()
