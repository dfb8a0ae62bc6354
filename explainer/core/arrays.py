"""Array types, and helpers for read-only results and for working in blocks of bounded size."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
AnyArray = TypeVar("AnyArray", bound=NDArray[Any])

# A block of this many numbers stays in the processor's cache between one numpy call and the next.
BLOCK_CELLS = 1 << 16


def frozen(array: AnyArray) -> AnyArray:
    array.setflags(write=False)
    return array


def blocks(rows: int, width: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Slices that cover `rows` rows, each with about `cells` numbers when a row has `width`."""
    size = max(1, cells // width)
    return (slice(first, min(first + size, rows)) for first in range(0, rows, size))


def stretches(firsts: Ints, counts: Ints) -> Ints:
    """The ranges of numbers that begin at `firsts` and have the lengths `counts`, joined into one array."""
    places: Ints = (firsts - counts.cumsum() + counts).repeat(counts)
    places += np.arange(len(places))
    return places


def sample_rows(count: int, most: int) -> Ints:
    """The numbers of all `count` rows, or of a sample of `most` that is the same every time, in rising order."""
    return np.arange(count) if count <= most else np.sort(np.random.RandomState(0).permutation(count)[:most])


def split_key(labels: NDArray[np.integer[Any]]) -> bytes:
    """A key that is equal for labels that split the rows in the same way, however the clusters are numbered."""
    text = labels.astype(np.uint8).tobytes()
    order = sorted(filter(text.__contains__, range(int(labels.max()) + 1)), key=text.find)
    return text.translate(bytes.maketrans(bytes(order), bytes(range(len(order)))))


def middle(points: Floats) -> Floats:
    """Each column's median over a few rows: a quick centre that outliers do not move."""
    sample = np.sort(points[:: len(points) // 64 + 1], axis=0)
    centre: Floats = sample[len(sample) // 2]
    return centre
