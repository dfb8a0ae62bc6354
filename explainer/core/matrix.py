"""A matrix of distances in place of points: the checks on it, and the map that stands in for its points."""

from collections.abc import Callable, Sized
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, frozen

MAP_COLUMNS = ["MDS1", "MDS2"]


class CellError(ValueError):
    def __init__(self, row: int, column: int, message: str) -> None:
        super().__init__(message)
        self.row, self.column = row, column


def as_matrix(values: ArrayLike, name: Callable[[int], str] = "row {}".format) -> Floats:
    """A read-only copy that is exactly symmetric, with zeros on its diagonal. `name` words a row for a message."""
    if isinstance(values, Sized) and len(values) > limits.MATRIX_ROWS and np.ndim(values) == 2:
        raise ValueError(f"a matrix takes at most {limits.MATRIX_ROWS:,} rows, but there are {len(values):,}.")
    matrix = checks.as_table(values, "the matrix")
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError(
            f'metric "precomputed" needs a square matrix of distances, but the shape is {np.shape(values)}. '
            "SciPy's squareform makes one from the result of pdist."
        )
    # A matrix that a program worked out, such as 1 minus the correlations, has rounding errors of this size.
    rounding = 1e-14 * np.abs(matrix).max()
    for row in np.flatnonzero(np.abs(matrix.diagonal()) > rounding)[:1].tolist():
        fault = f"the distance from {name(row)} to itself is {matrix[row, row]:g}, but it must be 0."
        raise CellError(row, row, f"{fault} If these are similarities, turn them into distances first.")
    for row, column in np.argwhere(matrix < -rounding)[:1].tolist():
        fault = f"the distance from {name(row)} to {name(column)} is {matrix[row, column]:g}"
        raise CellError(row, column, f"{fault}, but a distance cannot be negative. Correct it.")
    unequal = np.abs(matrix - matrix.T) > rounding + 1e-9 * matrix
    for row, column in np.argwhere(np.tril(unequal))[:1].tolist():
        fault = f"the distance from {name(row)} to {name(column)} is {matrix[row, column]:.10g}"
        raise CellError(row, column, f"{fault}, but the other way it is {matrix[column, row]:.10g}. Make them equal.")
    upper = np.triu(np.maximum(matrix, 0), 1)
    return frozen(upper + upper.T)


@lru_cache(maxsize=1)
def with_map(entries: bytes, rows: int) -> tuple[Floats, Floats]:
    """A matrix and its map. The map takes longer than most runs, so runs on the same matrix in a row share both."""
    matrix = np.frombuffer(entries).reshape(rows, rows)
    return matrix, frozen(classical_mds(matrix))


def classical_mds(matrix: Floats) -> Floats:
    """(n, 2) points whose distances are near the matrix's, by classical multidimensional scaling (Torgerson, 1952)."""
    unit = matrix.max() or 1.0
    squares = np.square(matrix / unit)
    # Centring the rows and the columns turns squared distances into the dot products of centred points.
    products = -0.5 * (squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean())
    variances, vectors = np.linalg.eigh(products)
    points = np.zeros((len(matrix), 2))
    for axis, (variance, vector) in enumerate(zip(variances[::-1][:2], vectors.T[::-1], strict=False)):
        if variance > 1e-12 * len(matrix):
            # An axis may point either way, so make its largest entry positive.
            points[:, axis] = vector * np.sqrt(variance) * np.sign(vector[np.abs(vector).round(9).argmax()])
    # Rounding removes the last digits, which differ between machines. Adding 0 turns -0.0 into 0.0.
    return points.round(9) * unit + 0.0
