"""How many digits a coordinate needs. Four suit most data, but would put every place in one city at latitude 51.52."""

import numpy as np

from explainer.core import Floats
from explainer.theme.column_formats import column_formats
from explainer.theme.strings import Strings

USUAL_DIGITS = 4
_MOST_DIGITS = 12
# An exam's key comes from the data as it is, so its places and tables are rounded less than a lesson's.
_SPARE_DIGITS, _SPARE_DECIMALS = 2, 4


def spreads(values: Floats) -> Floats:
    """The range of each column, but for far outliers. A constant column has its own size, or 1."""
    whole_range, middle = np.ptp(values, axis=0), np.median(values, axis=0)
    usual = 10 * np.median(np.abs(values - middle), axis=0)
    otherwise = np.where(whole_range > 0, whole_range, np.abs(middle) + (middle == 0))
    return np.array(np.where(usual > 0, np.minimum(usual, whole_range), otherwise), float)


def are_small_integers(values: Floats) -> bool:
    return bool(np.abs(values).max() < 100 and not (values % 1).any())


def column_digits(values: Floats, for_exam: bool = False) -> list[int]:
    """For each column, four significant digits, and one more for each power of ten that it lies beyond its spread."""
    beyond = np.log10((np.median(np.abs(values), axis=0) / spreads(values)).clip(1)).round()
    spare = _SPARE_DIGITS if for_exam and not are_small_integers(values) else 0
    return [min(USUAL_DIGITS + int(more) + spare, _MOST_DIGITS) for more in beyond]


def without_noise(value: float, spread: float) -> float:
    """Scaling, or undoing it, leaves a number such as 2e-17 where the truth is 0."""
    return value if abs(value) > spread * 10**-_MOST_DIGITS else 0.0


def exam_cells(values: Floats, count: int, strings: Strings) -> list[list[str]]:
    """The first `count` rows, exactly if they are short numbers, and otherwise with digits to spare."""
    columns = list(zip(column_formats(values, strings, _SPARE_DECIMALS), column_digits(values, True), strict=True))
    return [
        [
            strings.number(value, digits) if form.decimals is None else form.value(value)
            for value, (form, digits) in zip(row, columns, strict=True)
        ]
        for row in values[:count]
    ]
