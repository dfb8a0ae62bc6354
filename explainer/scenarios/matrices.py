"""A matrix of distances as people write one: square, or one triangle with or without its diagonal."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explainer import limits
from explainer.core import Floats
from explainer.core.matrix import CellError, as_matrix
from explainer.errors import Place
from explainer.scenarios.dataset import LARGEST_VALUE, Dataset

# A table of points with fewer rows than this may look like a matrix of distances by chance.
FEWEST_TO_RECOGNISE = 4


def matrix_dataset(matrix: Floats, names: list[str] | None, place_of: Callable[[int], Place] | None = None) -> Dataset:
    columns = names or [str(row + 1) for row in range(len(matrix))]
    return Dataset(matrix, columns, names=names, place_of=place_of, is_matrix=True)


@dataclass
class WrittenMatrix:
    """`rows` are those that hold a number, with NaN for an empty cell. `place_of` gives where each was written."""

    rows: list[Floats]
    place_of: Callable[[int], Place]

    def __post_init__(self) -> None:
        filled = [np.flatnonzero(~np.isnan(row)) for row in self.rows]
        counts, count = list(map(len, filled)), len(self.rows)
        self._blanks_before = [int(columns[0]) if len(columns) else 0 for columns in filled]
        self.rows = [row[: columns.max(initial=-1) + 1] for row, columns in zip(self.rows, filled, strict=True)]
        is_square = sum(counts) > count * (count + 1) // 2 or (count > 1 and counts[0] == counts[-1])
        self.shape = "square" if is_square else "upper" if counts[0] > counts[-1] else "lower"
        # Most zeros are enough to show a diagonal, so that one wrong number on it is reported.
        end = 0 if self.shape == "upper" else -1
        zeros = sum(row[columns[end]] == 0 for row, columns in zip(self.rows, filled, strict=True) if len(columns))
        self.has_diagonal = is_square or 2 * zeros > count
        # Without its diagonal, a triangle has nothing to write in its first row or in its last.
        self.size = count + (not self.has_diagonal)
        self.first_row = int(self.shape == "lower" and not self.has_diagonal)

    def dataset(self, names: list[str] | None) -> Dataset:
        def name(row: int) -> str:
            return f"'{names[row]}'" if names else f"row {row + 1}"

        def place_of_row(row: int) -> Place:
            return self.place_of(min(max(row - self.first_row, 0), len(self.rows) - 1))

        if self.size > limits.MATRIX_ROWS:
            raise self.place_of(0).error(f"this matrix has more than the limit of {limits.MATRIX_ROWS:,} rows.")
        try:
            return matrix_dataset(as_matrix(self._square(name), name), names, place_of_row)
        except CellError as error:
            cell = error.row, error.column
            row = {"square": error.row, "lower": max(cell), "upper": min(cell)}[self.shape]
            raise place_of_row(row).error(str(error)) from None

    def _square(self, name: Callable[[int], str]) -> Floats:
        matrix = np.full((self.size, self.size), np.nan)
        for index, entries in enumerate(self.rows):
            row, start, stop = index + self.first_row, 0, index + 1 if self.shape == "lower" else self.size
            if self.shape == "upper":
                # Blank cells may keep each number in its column. If not, each row starts at the diagonal.
                is_aligned = self._blanks_before[-1] > self._blanks_before[0]
                entries = entries[self._blanks_before[0 if is_aligned else index] :]
                start = (0 if is_aligned else index) + (not self.has_diagonal)
            if start + len(entries) > stop:
                kind = "square matrix" if self.shape == "square" else "triangle"
                fault = f"this row has {len(entries)} entries, but in a {kind} of {len(self.rows)} rows it needs"
                raise self.place_of(index).error(f"{fault} {stop - start}. Add the missing rows, or remove entries.")
            matrix[row, start : start + len(entries)] = entries
        if self.shape == "square" or not self.has_diagonal:
            np.fill_diagonal(matrix, np.nan_to_num(matrix.diagonal()))
        if self.shape != "square":
            matrix = np.where(np.isnan(matrix), matrix.T, matrix)
        for row, column in np.argwhere(~(np.abs(matrix) <= LARGEST_VALUE))[:1].tolist():
            fault = f"is past the limit of {LARGEST_VALUE:g}. Use larger units."
            fault = "is missing. Fill it in." if np.isnan(matrix[row, column]) else fault
            raise CellError(row, column, f"the distance from {name(row)} to {name(column)} {fault}")
        return matrix
