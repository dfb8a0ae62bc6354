"""Finds summaries: rows with a name such as "Total" or "Average".

Such a row is left out only if its numbers are that statistic of other rows. Otherwise the author is asked.
"""

import re
import string
from collections import Counter
from decimal import Decimal
from functools import cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from explainer.core import Floats, Ints
from explainer.scenarios.tables.cells import quoted
from explainer.scenarios.tables.header import DataTable

_WORDS = {
    "total": "total totals totales totale totalt totaal totaux subtotal subtotals sum sums summe somme suma gesamt "
    "insgesamt gesamtsumme gesamtergebnis итого всего 合計 合计 总计 総計 小計 합계 all overall",
    "mean": "average averages avg mean means median mittelwert durchschnitt moyenne promedio media média "
    "gemiddelde 平均",
    "max": "max maximum highest",
    "min": "min minimum lowest",
    "spread": "sd std stdev stddev deviation",
    "count": "count",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
# Max and Min are also people, and SD is a state. The second set starts or ends ordinary names, as in "Social media".
_NEVER_CLEAR = {"max", "min", "sd"}
_CLEAR_ONLY_ALONE = {"all", "overall", "count", "media", "means", "maximum", "minimum", "highest", "lowest"}
_FULL_NAME = re.compile(r"M(?:ax|in) (?!Mark|Point|Pts|Score|Grade|Poss)[A-Z][a-z]+|.+, M(?:ax|in)")
_STATISTICS: dict[str, list[Any]] = {
    "total": [np.nansum, np.nanmean],
    "mean": [np.nanmean, np.nanmedian],
    "max": [np.nanmax],
    "min": [np.nanmin],
    "spread": [np.nanstd, partial(np.nanstd, ddof=1)],
    "count": [lambda rows, axis: np.isfinite(rows).sum(axis)],
}
_MOST_OFFERED = 25
_PUNCTUATION = str.maketrans(dict.fromkeys(string.punctuation, " "))


class Name(NamedTuple):
    """A cell that holds a word for a summary. It is `clear` if it cannot name a point: "North Total", not "Max"."""

    column: int
    cell: str
    kind: str
    clear: bool


def summary_names(column: int, cells: list[str]) -> dict[str, Name]:
    """Those of the cells that name a summary."""
    distinct = set(cells)
    if not (words := _KINDS.keys() & " ".join(distinct).lower().translate(_PUNCTUATION).split()):
        return {}
    likely = filter(re.compile("|".join(words), re.IGNORECASE).search, distinct)
    return {cell: name for cell in likely if (name := _as_name(column, cell))}


def _as_name(column: int, cell: str) -> Name | None:
    words = cell.lower().translate(_PUNCTUATION).split()
    unclear = _NEVER_CLEAR if len(words) == 1 else _NEVER_CLEAR | _CLEAR_ONLY_ALONE
    # A word in the middle counts only if it is clear and the phrase is short, as in "Class average mark".
    inner = [word for word in words[1:-1] if word not in unclear and len(words) <= 4]
    known = sorted(filter(_KINDS.__contains__, words[-1:] + words[:1] + inner), key=unclear.__contains__)
    if not known or _FULL_NAME.fullmatch(cell):
        return None
    return Name(column, cell, _KINDS[known[0]], known[0] not in unclear)


def find_summaries(table: DataTable, names: dict[int, Name], lines: Ints, values: Floats) -> dict[int, str]:
    """The line of each summary, with the reason for leaving it out. `names` holds the rows named like one, by line."""
    named = {row: names[lines[row]] for row in np.flatnonzero(np.isin(lines, list(names))).tolist()}
    named = _without_categories(table, named, values)
    candidates = _NamedRows(named, values)
    rows = _NamedRows({row: name for row, name in named.items() if candidates.may_be_summary(row)}, values)
    confirmed = {row: rows.has_clear_name(row) and rows.adds_up(row) for row in rows.named}
    if not all(confirmed.values()):
        row = next(row for row in confirmed if not confirmed[row])
        # Skipping only this row would join two groups, and the summaries below it would no longer add up.
        below = [lines[other] for other in confirmed if other > row and confirmed[other]][:_MOST_OFFERED]
        doubt = f"{quoted(rows.named[row].cell)} may name a summary, but the numbers leave it open"
        raise table.question(lines[row], doubt, *below)
    if (
        rows.named
        and rows.closes_table(last := max(rows.named))
        and (after := lines[last + 1 :][:_MOST_OFFERED].tolist())
    ):
        raise table.place(after[0]).error(
            f"this row follows the summary on line {lines[last]}, which ends the table. Leave out what follows "
            f"with {table.skipping(*after)}, or keep it with {table.skipping(lines[last])}."
        )
    return {int(lines[row]): f"{quoted(name.cell)} sums up other rows" for row, name in rows.named.items()}


def _without_categories(table: DataTable, named: dict[int, Name], values: Floats) -> dict[int, Name]:
    """Drop the names that are ordinary values, as "average" is in a column of good, average and poor.

    Such a name is on two rows running, or more than once in the label column. If all its rows add up even so, it is
    kept, as an unclear name.
    """
    label, counts = table.matches(table.file.settings.label or ""), Counter(named.values())
    repeated = {
        name
        for row, name in named.items()
        if name.kind != "total" and (named.get(row - 1) == name or (name.column in label and counts[name] > 1))
    }
    rows, categories = _NamedRows(named, values), set()
    for row, name in named.items():
        if name in repeated and name not in categories and not rows.adds_up(row):
            categories.add(name)
    return {
        row: name._replace(clear=False) if name in repeated else name
        for row, name in named.items()
        if name not in categories
    }


class _NamedRows:
    """The rows that are named like summaries, by position. They cut the other rows, which are points, into groups."""

    def __init__(self, named: dict[int, Name], values: Floats) -> None:
        self.named, self._values = named, values
        self._points = np.delete(values, list(named), axis=0) if named else values
        self._points_before = {row: row - index for index, row in enumerate(named)}
        self._clear_cuts = {self._points_before[row] for row, name in named.items() if name.clear}
        cuts = sorted({0, *self._points_before.values(), len(self._points)})
        self._next_cut = dict(pairwise(cuts))
        self._previous_cut = dict(pairwise(reversed(cuts)))
        self._statistics = cache(self._statistics_of)

    def has_clear_name(self, row: int) -> bool:
        """Whether the row or a summary next to it has a clear name. "Max" next to "Average" is not a person."""
        return self._points_before[row] in self._clear_cuts

    def may_be_summary(self, row: int) -> bool:
        """A row with an unclear name may be a summary only if its numbers fit that name.

        Unless it names a mean, it must also be at an end of the table, or next to a clear summary.
        """
        name, at = self.named[row], self._points_before[row]
        if name.clear or not len(self._points):
            return name.clear
        if name.kind != "mean" and at not in (0, len(self._points)) and at not in self._clear_cuts:
            return False
        return name.kind == "spread" or self.adds_up(row) or self._is_limit(row)

    def _is_limit(self, row: int) -> bool:
        """Whether no point is above a "max" row, or below a "min" row. Nobody need have reached "Max marks"."""
        name, numbers = self.named[row], self._values[row]
        if name.kind not in ("max", "min"):
            return False
        (limit,) = self._statistics(name.kind, 0, len(self._points))
        return not np.any(numbers < limit if name.kind == "max" else numbers > limit)

    def adds_up(self, row: int) -> bool:
        """Whether the row is the statistic that it names, of the group above, the group below or the whole table."""
        at = self._points_before[row]
        groups = (self._previous_cut.get(at, 0), at), (at, self._next_cut.get(at, at)), (0, len(self._points))
        return any(self._sums_up(row, start, end) for start, end in groups)

    def closes_table(self, row: int) -> bool:
        """Whether the row is a closing summary: it has points above it, and does not sum up the points below."""
        at = self._points_before[row]
        return at > 0 and not self._sums_up(row, at, len(self._points))

    def _sums_up(self, row: int, start: int, end: int) -> bool:
        kind = self.named[row].kind
        # A total may have been worked out before its numbers were rounded.
        slack = 2e-3 if kind == "total" else 1e-9
        return start < end and matches(self._values[row], self._statistics(kind, start, end), slack)

    def _statistics_of(self, kind: str, start: int, end: int) -> list[Floats]:
        return [statistic(self._points[start:end], axis=0) for statistic in _STATISTICS[kind]]


def matches(row: Floats, statistics: list[Floats], slack: float = 1e-9) -> bool:
    """Whether each number equals one of its column's statistics, to the digits shown."""
    close = np.abs(np.array(statistics) - row) <= 0.501 * last_digit(row) + slack * np.abs(row)
    return bool(np.all(close.any(axis=0) | np.isnan(row)))


def last_digit(row: Floats) -> Floats:
    """What the last digit of each number is worth: 0.01 for 2.33, and 1 for 65."""
    exponents = (Decimal(repr(value)).normalize().as_tuple().exponent for value in np.nan_to_num(row).tolist())
    return np.array([10.0 ** min(int(exponent), 0) for exponent in exponents])
