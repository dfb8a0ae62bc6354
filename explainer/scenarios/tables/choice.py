"""Which columns a scenario uses. No other column is read, so no other can be published."""

import re
from typing import NamedTuple

from explainer.errors import Place, Report, suggest
from explainer.scenarios.tables.cells import fold, is_number, quoted
from explainer.scenarios.tables.header import DataTable

_ID_NAME = re.compile(
    r"(?:.* )?(?:id|uid|uuid|ssn|phone|matrikelnummer)|id .*|#|no|nr"
    r"|(?:student|pupil|candidate|roll|employee|customer|account|phone|row) ?(?:id|no|nr|num|number|#)"
)


class Choice(NamedTuple):
    """The positions of the columns in use.

    `measured` maps each clustered column's published name to its position. `texts` does so for "label" and "names".
    """

    measured: dict[str, int]
    texts: dict[str, int]


def _looks_like_id(name: str) -> bool:
    """Whether a header such as "Student ID" or "studentNo" says that its numbers identify someone."""
    words = re.sub(r"[_.\-]|(?<=[a-z])(?=[A-Z])", " ", name)
    return bool(_ID_NAME.fullmatch(fold(words)))


def choose_columns(table: DataTable) -> Choice:
    data, place_of, report = table.file.settings, table.file.place_of, Report()
    texts: dict[str, int] = {}
    for key, name in (("label", data.label), ("names", data.names)):
        with report.collecting():
            if isinstance(name, list):
                raise place_of(key).error("with a table, 'names' is the name of one column.")
            if name is not None:
                texts[key] = table.column(name, place_of(key))
    listed = data.columns if isinstance(data.columns, list) else None
    if listed is None:
        report.raise_problems()
        listed = _all_but(table, {*texts.values(), *table.grid.hidden_columns})
    measured: dict[str, int] = {}
    for index, name in enumerate(listed):
        with report.collecting():
            column = table.column(name, place := place_of("columns", index))
            _check_can_cluster(table, column, place, [*measured.values(), texts.get("label")])
            measured[name] = column
    report.raise_problems()
    return Choice(measured, texts)


def _check_can_cluster(table: DataTable, column: int, place: Place, taken: list[int | None]) -> None:
    name, cells = table.names[column], table.sample_of(column)
    if column in taken:
        role = "is the label, which is never clustered" if column == taken[-1] else "is listed twice"
        raise place.error(f"'{name}' {role}. Take it out of 'columns'.")
    words = [cell for cell in cells if fold(cell) not in table.file.no_value]
    if len(words) > 2 and not any(map(is_number, cells)) and sum(cell[0].isalpha() for cell in words) > 2:
        raise place.error(
            f"the column '{name}' holds text, such as {quoted(words[0])}, and only numbers can be clustered. "
            "List the others in 'columns', or name this one as 'label' or 'names'."
        )


def _all_but(table: DataTable, aside: set[int]) -> list[str]:
    place = table.file.place_of("columns")
    rest = [column for column in range(len(table.names)) if column not in aside]
    for column in rest:
        if not table.names[column] and table.numeric[column] and not _is_index(table, column):
            raise table.place().error(f"column {column + 1} has numbers but no name. Name it, or list 'columns'.")
    names = [table.names[column] for column in rest if table.names[column]]
    if not names:
        raise place.error(f"{table.file.path.name} has no column left to cluster. Add a column of numbers.")
    if len(names) > 2 and table.file.settings.columns is None:
        raise place.error(
            f"{table.file.path.name} has {len(names)} columns, so say which to cluster, with columns = [...] or "
            f'columns = "all". {suggest("", names)}'
        )
    if identifying := next(filter(_looks_like_id, names), None):
        raise place.error(
            f"the column '{identifying}' looks like an ID, and would be clustered and published. "
            "List the columns that you mean in 'columns'."
        )
    return names


def _is_index(table: DataTable, column: int) -> bool:
    """Whether the column numbers the rows: it holds different whole numbers, and comes before every named column."""
    cells = [cell for cell in table.sample_of(column) if is_number(cell)]
    return not any(table.names[:column]) and all(map(str.isdigit, cells)) and len(set(cells)) == len(cells)
