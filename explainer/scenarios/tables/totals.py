"""Telling a row of totals from a point: by its label, or by arithmetic."""

import re
from collections.abc import Sequence

import numpy as np

from explainer.core import Floats, Ints
from explainer.scenarios.tables.cells import fold, read_number
from explainer.scenarios.tables.faults import Faults
from explainer.scenarios.tables.grid import Row
from explainer.scenarios.tables.header import Table

_TOTALS = (
    "(?:sub-?)?total(?:s|es|e|t)?|totaal|totaux|sums?|summe|somme|suma|(?:ins)?gesamt(?:summe|ergebnis)?"
    "|итого|всего|合計|合计|总计|総計|小計|합계|points ?possible"
)
_SUMMARIES = (
    r"averages?|avg|means?|median|min(?:imum)?|max(?:imum)?|count|sd|std?\.? ?dev|standard deviation|overall"
    "|mittelwert|durchschnitt|moyenne|promedio|m[eé]dia|gemiddelde|平均"
)
_LABEL = r"(?:(?:grand|class|column|overall|sub) )?(?:{})(?: (?:general|général|all|marks?|scores?))?[ .:]*(?:\(.*\))?"

# These match text in lower case.
_TOTAL_WORD = re.compile(_TOTALS)
_TOTAL = re.compile(_LABEL.format(_TOTALS))
_SUMMARY = re.compile(_LABEL.format(f"{_SUMMARIES}|(?:{_TOTALS}) .+|.+ (?:{_TOTALS})"))


def cells_that_say_total(cells: Sequence[str]) -> list[str]:
    letters = "".join(cells).encode(errors="replace").translate(None, b"0123456789.,- ").decode().lower()
    return [cell for cell in set(cells) if _TOTAL.fullmatch(fold(cell))] if _TOTAL_WORD.search(letters) else []


def summarises(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(word := fold(cell)) or _SUMMARY.fullmatch(word))


def is_a_person(word: str, row: Row, others: list[Row]) -> bool:
    """Max and Min are also names, and they are when another row goes beyond theirs."""
    sign = {"max": 1, "min": -1}.get(word, 0)
    for other in others if sign else ():
        for cells in zip(row.cells, other.cells, strict=False):
            own, theirs = (read_number(cell, ".") or read_number(cell, ",") for cell in cells)
            if own and theirs and sign * theirs.value > sign * own.value:
                return True
    return False


def check_unlabelled_totals(table: Table, last: Row, values: Floats, faults: Faults) -> None:
    """Ask about a last row that adds up the others. Small tables can do so by chance, as in 0, 1, 9, 10."""
    above, final = values[:-1], values[-1]
    if len(above) < 2 or np.isnan(final).all():
        return
    known = np.flatnonzero(~np.isnan(final))
    sums = np.array([np.nansum(above[:, column]) for column in known])
    means = sums / np.maximum([np.count_nonzero(~np.isnan(above[:, column])) for column in known], 1)
    is_sum = np.isclose(final[known], sums, rtol=2e-3, atol=0)
    is_mean = np.isclose(final[known], means, rtol=5e-3, atol=0)
    if not (is_sum.any() or is_mean.all()):
        return
    # Columns that are copies of each other are one coincidence, not two.
    added = np.count_nonzero(np.unique(np.nan_to_num(above[:100, known[is_sum]]), axis=1))
    nameless = (is_sum | is_mean).all() and _lacks_a_name(table, last)
    if (
        nameless
        or (added >= 6 and (is_sum | is_mean).all())
        or (added >= 20 and _stands_out(above, final, known[is_sum]))
    ):
        faults.problem(
            last.line,
            f"this last row holds the {'totals' if is_sum.any() else 'means'} of the rows above. Delete it, or "
            "set totals = true to leave it out. If it is a point like the rest, set totals = false.",
        )
    elif is_sum.all() and added >= 3:
        faults.notice(
            last.line,
            "this last row is clustered, though it equals the sum of the rows above. "
            "Set totals = true to leave it out, or totals = false to keep it.",
        )


def _lacks_a_name(table: Table, last: Row) -> bool:
    """Whether the row is blank in a column where every other row has text, or a leading number of its own."""
    others = [row.cells for row in table.sample if row.line < last.line]
    return any(
        not cell.strip() and all("".join(cells[column : column + 1]).strip() for cells in others)
        for column, cell in enumerate(last.cells)
        if column == 0 or not table.numeric[column]
    )


def _stands_out(above: Floats, final: Floats, columns: Ints) -> bool:
    """A sum in only some columns still counts when it dwarfs every value in them."""
    return any(abs(final[column]) > 3 * np.nanmax(np.abs(above[:, column]), initial=0) for column in columns)
