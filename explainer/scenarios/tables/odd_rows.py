"""Finds rows that may be totals or headings, though they have no name such as "Total". The author is asked."""

from collections.abc import Callable

import numpy as np

from explainer.core import Floats, Ints
from explainer.errors import Report
from explainer.scenarios.tables.header import DataTable
from explainer.scenarios.tables.summaries import last_digit, matches

# A row is asked about when the probability that a point would match the totals by chance is below this.
_IMPLAUSIBLE = 1e-3


def check_nameless(table: DataTable, lines: Ints, values: Floats, nameless: list[int]) -> None:
    """Ask about a first or last row that alone has no name, if it sums up the others or a blank line sets it apart."""
    found = lines[np.isin(lines, nameless)]
    if len(found) == 1 and found[0] in (lines[0], lines[-1]):
        inwards = np.s_[:: 1 if found[0] == lines[0] else -1]
        if _sums_up_the_rest(values[inwards]) or table.has_gap(*sorted(lines[inwards][:2])):
            raise table.question(found[0], "this row alone has no name, so it may hold totals or headings")


def check_years(table: DataTable, lines: Ints, values: Floats) -> None:
    """Ask about the only row whose numbers are all years, if it comes first or after a blank line."""
    years = np.flatnonzero((values[:, 0] >= 1900) & (values[:, 0] <= 2100))
    years = years[(values[years] == values[years].round().clip(1900, 2100)).all(axis=1)]
    if len(years) == 1 < values.shape[1] and (years[0] == 0 or table.has_gap(*lines[years[0] - 1 :][:2])):
        raise table.question(lines[years[0]], "this row holds only years, like a header")


def check_arithmetic(
    table: DataTable, lines: Ints, values: Floats, unused_columns: Callable[[Ints], Floats], report: Report
) -> None:
    """Ask about a first or last complete row that is the sum or mean of the others, if chance cannot explain it.

    A match in just one column is weak evidence, so that row is clustered, with a notice.
    """
    full = np.asarray(~np.isnan(values).any(axis=1))
    if full.sum() < 3:
        return
    for inwards in np.s_[len(full) - 1 - full[::-1].argmax() :: -1], np.s_[full.argmax() :]:
        line, rows = lines[inwards][0], values[inwards]
        if not (_sums_up_the_rest(rows) or (not full.all() and _sums_up_the_rest(rows[full[inwards]]))):
            continue
        chances = _chances(rows)
        if len(chances) < 2 or chances.prod() >= _IMPLAUSIBLE:
            wider = np.hstack([rows, unused_columns(lines)[inwards]])
            chances = _chances(wider) if _sums_up_the_rest(wider) else chances
        if chances.prod() < _IMPLAUSIBLE and len(chances) >= 2:
            raise table.question(line, "this row holds the totals or the means of other rows")
        if chances.prod() < _IMPLAUSIBLE:
            advice = f"To leave it out, use {table.skipping(line)}."
            report.notice(table.place(line), f"this row is clustered, though it sums up the others. {advice}")


def _sums_up_the_rest(rows: Floats) -> bool:
    """Whether the first row is the sum or the mean of the others.

    The second row may be a summary too. If the table also has subtotals, the others add up to twice the total.
    """
    if rows.shape[1] > 1 and not _sums_up_the_rest(rows[:, :1]):
        return False  # Testing the first column alone is quicker, and rules out nearly every row.
    row, total, count = rows[0], np.nansum(rows[1:], axis=0), np.isfinite(rows[1:]).sum(axis=0)
    inner = total - np.nan_to_num(rows[1])
    if matches(row, [total, total / count]) or matches(row, [total / 2]):
        return True
    if len(rows) > 3 and matches(row, [inner, inner / (count - 1)]):
        return True
    # The row may be a subtotal, which adds only the few rows next to it.
    ends = np.flatnonzero(np.abs(np.nancumsum(rows[1:, 0])[1:] - row[0]) <= 1e-5 * abs(row[0]))
    return bool(len(ends)) and matches(row, [np.nansum(rows[1 : ends[0] + 3], axis=0)])


def _chances(rows: Floats) -> Floats:
    """For each column, the rough probability that a point has the first row's number. Equal columns count as one."""
    rows = rows[:1000, ~np.isnan(rows[0])]
    rows = rows[:, np.unique(np.nan_to_num(rows), axis=1, return_index=True)[1]]
    row, others, unit = rows[0], rows[1:], last_digit(rows[0])
    spread = np.fmax(np.nanstd(others, axis=0), unit / 2)
    distance = (row - np.nanmean(others, axis=0)) / spread
    # A smooth density underrates zeros and round numbers, so the share of rows with that number is a lower bound.
    chances: Floats = np.fmax(unit / (2.5 * spread) / (1 + distance**2), (others == row).mean(axis=0))
    return chances
