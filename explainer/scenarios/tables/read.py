"""Makes a Dataset from the table and the columns that a scenario names. Start reading this folder here."""

import json
from itertools import compress

import numpy as np

from explainer import limits
from explainer.errors import Place, Report
from explainer.scenarios.dataset import Dataset, Groups, Incomplete
from explainer.scenarios.scenario_file import ScenarioFile
from explainer.scenarios.tables.body import note_left_out, read_body
from explainer.scenarios.tables.cells import fold, quoted
from explainer.scenarios.tables.choice import choose_columns
from explainer.scenarios.tables.grid import TableFile
from explainer.scenarios.tables.header import open_table


def table_file(scenario: ScenarioFile, source: str) -> TableFile:
    """The file that the key `source` of [data] names."""
    data = scenario.spec.data

    def place_of(key: str, *item: int) -> Place:
        return scenario.place_of("data", key if key in data.model_fields_set else source, *item)

    return TableFile(scenario.input_file(source), data, place_of, _as_toml)


def read_dataset(scenario: ScenarioFile, report: Report) -> Dataset:
    table = open_table(file := table_file(scenario, "file"))
    data, path, place_of = file.settings, file.path, file.place_of
    choice = choose_columns(table)
    lines, values, texts = body = read_body(table, choice, report)

    gaps, headers = body.gaps(), [*choice.measured, data.label]
    keep = np.asarray(~gaps.any(axis=1))
    left_out = np.flatnonzero(~keep)
    reasons = (f"it has no value for '{headers[gaps[row].argmax()]}'" for row in left_out)
    if not keep.any():
        raise table.place(lines[0]).error(
            f"every row is left out; this one because {next(reasons)}. Fill in the values."
        )
    note_left_out(table, lines[left_out].tolist(), reasons, report)

    names = [texts["names"][row] for row in left_out] if "names" in texts else None
    incomplete = Incomplete(values[left_out], names)
    kept, texts = lines[keep], {key: list(compress(cells, keep.tolist())) for key, cells in texts.items()}

    def place_of_row(row: int) -> Place:
        return Place(path, int(kept[row]))

    groups = None if data.label is None else as_groups(data.label, texts["label"], place_of("label"))
    spellings: dict[str, str] = {}
    for name in groups.names if groups else ():
        if (other := spellings.setdefault(fold(name).rstrip("."), name)) != name:
            place = place_of_row(texts["label"].index(name))
            report.notice(place, f"{quoted(name)} and {quoted(other)} are two groups. Spell them alike to make one.")
    values, columns = values[keep] if len(left_out) else values, list(choice.measured)
    return Dataset(
        values,
        columns,
        groups,
        texts.get("names"),
        lines[left_out].tolist(),
        place_of=place_of_row,
        incomplete=incomplete,
    )


def _as_toml(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def as_groups(column: str, labels: list[str], named_at: Place) -> Groups:
    """The known groups in a column of labels, in the order in which they first appear."""
    codes = {name: code for code, name in enumerate(dict.fromkeys(labels))}
    if len(codes) > limits.K:
        raise named_at.error(
            f"'{column}' has {len(codes):,} different values, and the limit is {limits.K} groups. "
            "If it names the rows, use 'names' in place of 'label'."
        )
    return Groups(column, list(codes), np.fromiter(map(codes.__getitem__, labels), np.intp, len(labels)))
