"""The Dataset in the columns of a table that a scenario names."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from explainer import limits
from explainer.core import Floats, Ints
from explainer.errors import Place, Report
from explainer.scenarios.dataset import Dataset, Groups
from explainer.scenarios.scenario_file import ScenarioFile
from explainer.scenarios.tables.body import Body
from explainer.scenarios.tables.cells import fold, tidy
from explainer.scenarios.tables.choice import Choice, choose_columns
from explainer.scenarios.tables.faults import Faults
from explainer.scenarios.tables.header import Table, open_table
from explainer.scenarios.tables.numbers import NumberReader
from explainer.scenarios.tables.totals import check_unlabelled_totals

# Fewer than for numbers, because "None" or "-" may well be the name of a group.
_NO_LABEL = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan"})


def read_dataset(scenario: ScenarioFile, report: Report) -> Dataset:
    data = scenario.spec.data
    wanted = [*(data.columns if isinstance(data.columns, list) else ()), data.label, data.names]
    path, sheet_at = scenario.input_file("file"), scenario.place_of("data", "sheet" if data.sheet else "file")
    table = open_table(path, [name for name in wanted if isinstance(name, str)], data.sheet, data.encoding, sheet_at)
    choice, faults = choose_columns(table, scenario), Faults(table, report)
    lines, values, texts = _read_body(table, choice, scenario, faults)

    gaps, headers = np.isnan(values), list(choice.measured)
    labels = texts[choice.label] if choice.label is not None else None
    if labels is not None:
        gaps, headers = np.column_stack([gaps, _unlabelled(labels, data.missing)]), [*headers, str(data.label)]
    keep = np.asarray(~gaps.any(axis=1))
    left_out = np.flatnonzero(~keep)
    reasons = (f"it has no value for '{headers[gaps[row].argmax()]}'" for row in left_out)
    if not keep.any():
        raise table.place(lines[0]).error(
            f"every row is left out; this one because {next(reasons)}. Fill in the values."
        )
    faults.passed_over(reasons, lines[left_out].tolist())

    label_at = scenario.place_of("data", "label") if labels is not None else sheet_at
    return Dataset(
        values[keep] if len(left_out) else values,
        list(choice.measured),
        _groups(str(data.label), list(compress(labels, keep)), label_at) if labels is not None else None,
        list(compress(texts[choice.names], keep)) if choice.names is not None else None,
        lines[left_out].tolist(),
    )


def _read_body(
    table: Table, choice: Choice, scenario: ScenarioFile, faults: Faults
) -> tuple[Ints, Floats, dict[int, list[str]]]:
    """Each row's line, its numbers, and its cells in the columns of labels and names."""
    data, measured = scenario.spec.data, list(choice.measured.values())
    texts: dict[int, list[str]] = {column: [] for column in (choice.label, choice.names) if column is not None}
    body = Body(table, [*measured, *texts], data.totals, faults)
    reader = NumberReader(table, measured, data.decimal, data.missing)
    lines, numbers = [], []
    for block in body.blocks():
        lines.append(np.array(block.lines))
        columns = [reader.read(column, block.lines, block.columns[column], faults.problem) for column in measured]
        numbers.append(np.column_stack(columns))
        for column, cells in texts.items():
            tidied = {cell: tidy(cell) for cell in set(block.columns[column])}
            cells += map(tidied.__getitem__, block.columns[column])
    faults.raise_problems()
    if body.last_row is None:
        raise table.place().error("there are no rows under this header. Add a row for each point.")
    values = np.concatenate(numbers)
    # A last row that lacks a value is left out whatever it is.
    if data.totals is None and not np.isnan(values[-1]).any():
        check_unlabelled_totals(table, body.last_row, values, faults)
        faults.raise_problems()
    return np.concatenate(lines), values, texts


def _unlabelled(labels: list[str], missing: Sequence[str]) -> list[bool]:
    spellings, words = set(labels), _NO_LABEL | set(map(fold, missing))
    absent = {label for label in spellings if fold(label) in words}
    # Among codes such as EU and SA, NA is North America or Namibia.
    codes = [label for label in spellings - absent if re.fullmatch("[A-Z]{2}", label)]
    if codes and "NA" not in missing and all(map(str.isupper, spellings - absent)):
        absent.discard("NA")
    return list(map(absent.__contains__, labels))


def _groups(column: str, labels: list[str], named_at: Place) -> Groups:
    """In the order in which they first appear."""
    codes = {name: code for code, name in enumerate(dict.fromkeys(labels))}
    if len(codes) > limits.K:
        raise named_at.error(
            f"'{column}' has {len(codes):,} different values, and the limit is {limits.K} groups. "
            "If it names the rows, use 'names' in place of 'label'."
        )
    return Groups(column, list(codes), np.fromiter(map(codes.__getitem__, labels), np.intp, len(labels)))
