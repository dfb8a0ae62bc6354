"""The Dataset that a scenario's [data] describes."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from explainer.core.matrix import as_matrix
from explainer.core.tiles import Tile
from explainer.core.trace import default_columns
from explainer.errors import AuthorError, Report, suggest
from explainer.scenarios.dataset import LARGEST_VALUE, Dataset
from explainer.scenarios.generators import GENERATORS, generate
from explainer.scenarios.matrices import FEWEST_TO_RECOGNISE, WrittenMatrix
from explainer.scenarios.scenario_file import ScenarioFile


def load_dataset(scenario: ScenarioFile, report: Report) -> Dataset:
    """Any source but `like`. Notices, such as rows that were left out, go to the report."""
    data = scenario.spec.data
    if data.generator is not None:
        return _generated(scenario, data.generator)
    if data.points is not None:
        return _with_tile(scenario, _unless_matrix(scenario, _inline(scenario)))
    if data.matrix is not None:
        return _matrix(scenario, data.matrix)
    if data.image is not None:
        from explainer.scenarios.photos import read_photo

        return read_photo(scenario.input_file("image"), data.max_side, scenario.place_of("data", "max_side"))
    return _with_tile(scenario, _table(scenario, report))


def shared_dataset(scenario: ScenarioFile, dataset: Dataset) -> Dataset:
    """Another scenario's data, narrowed to the `columns` of this one."""
    wanted, place = scenario.spec.data.columns, scenario.place_of("data", "columns")
    for key in ("columns", "tile") if dataset.is_matrix else ():
        if key in scenario.spec.data.model_fields_set:
            raise scenario.place_of("data", key).error(f"a matrix of distances is shared whole. Remove '{key}'.")
    if not isinstance(wanted, list):
        return _with_tile(scenario, dataset)
    if dataset.image:
        raise place.error("a photo is clustered by all three colours. Remove 'columns'.")
    _check_no_repeats(scenario, wanted)
    for name in wanted:
        if name not in dataset.columns:
            hint = suggest(name, dataset.columns)
            raise place.error(f"the scenario '{scenario.spec.data.like}' does not cluster a column '{name}'. {hint}")
    kept = [dataset.columns.index(name) for name in wanted]
    incomplete = dataset.incomplete and replace(dataset.incomplete, values=dataset.incomplete.values[:, kept])
    narrowed = replace(dataset, values=dataset.values.take(kept, 1), columns=wanted, tile=None, incomplete=incomplete)
    return _with_tile(scenario, narrowed)


def _table(scenario: ScenarioFile, report: Report) -> Dataset:
    from explainer.scenarios.matrix_file import matrix_in
    from explainer.scenarios.tables.read import read_dataset, table_file

    def refuse_matrix() -> None:
        if not isinstance(scenario.spec.data.columns, list) and matrix_in(table_file(scenario, "file")):
            raise _is_a_matrix(scenario)

    try:
        dataset = read_dataset(scenario, report)
    except AuthorError:
        # Advice about the columns of a matrix would lead the author the wrong way.
        refuse_matrix()
        raise
    if len(dataset.values) + len(dataset.left_out) <= len(dataset.columns) + 1:
        refuse_matrix()
    return _unless_matrix(scenario, dataset)


def _unless_matrix(scenario: ScenarioFile, dataset: Dataset) -> Dataset:
    rows, columns = dataset.values.shape
    if rows == columns >= FEWEST_TO_RECOGNISE and not isinstance(scenario.spec.data.columns, list):
        with suppress(ValueError):
            as_matrix(np.abs(dataset.values))
            raise _is_a_matrix(scenario)
    return dataset


def _is_a_matrix(scenario: ScenarioFile) -> AuthorError:
    key = scenario.spec.data.source
    return scenario.place_of("data", key).error(
        f"this table looks like a matrix of distances, and '{key}' would take its rows for coordinates. "
        f"Write 'matrix' in place of '{key}'. If they are coordinates, list the columns in 'columns'."
    )


def _matrix(scenario: ScenarioFile, given: str | list[list[float]]) -> Dataset:
    names, names_at = scenario.spec.data.names, scenario.place_of("data", "names")
    if isinstance(names, str):
        raise names_at.error("with a matrix, 'names' is a list. Names that are in its file are found without it.")
    if isinstance(given, str):
        from explainer.scenarios.matrix_file import read_matrix
        from explainer.scenarios.tables.read import table_file

        return read_matrix(table_file(scenario, "matrix"))
    for key in sorted(scenario.spec.data.model_fields_set - {"matrix", "names"}):
        raise scenario.place_of("data", key).error(f"'{key}' is for a matrix in a file. Remove it.")
    # A triangle without its diagonal may be typed with an empty first or last row.
    places = [index for index, row in enumerate(given) if row or 0 < index < len(given) - 1] or [0]
    rows = [np.array(given[index], float) for index in places]
    written = WrittenMatrix(rows, lambda index: scenario.place_of("data", "matrix", places[index]))
    if names is not None and len(names) != written.size:
        raise names_at.error(
            f"'names' lists {len(names)} names, but the matrix has {written.size} rows. "
            "Give one for each, and check that the diagonal is 0."
        )
    return written.dataset(names)


def _with_tile(scenario: ScenarioFile, dataset: Dataset) -> Dataset:
    if (sides := scenario.spec.data.tile) is None:
        return dataset
    place = scenario.place_of("data", "tile")
    if dataset.image:
        raise place.error("a photo's rows are single pixels, not pictures. Remove 'tile'.")
    try:
        return replace(dataset, tile=Tile.of(dataset.values, *sides))
    except ValueError as error:
        raise place.error(str(error)) from None


def _generated(scenario: ScenarioFile, name: str) -> Dataset:
    data, generator = scenario.spec.data, GENERATORS[name]
    n = data.n if "n" in data.model_fields_set else generator.n
    if n > generator.most:
        raise scenario.place_of("data", "n").error(f"a {name} has a limit of {generator.most:,} points. Lower 'n'.")
    if data.clusters and data.clusters > n:
        raise scenario.place_of("data", "clusters").error(f"{n} points cannot make {data.clusters} groups. Raise 'n'.")
    return replace(generate(name, n, data.clusters, data.spread, data.seed), columns=_column_names(scenario, 2))


def _inline(scenario: ScenarioFile) -> Dataset:
    values, names = np.array(scenario.spec.data.points, dtype=float), scenario.spec.data.names
    if len(huge := np.flatnonzero(np.abs(values).max(axis=1) > LARGEST_VALUE)):
        raise scenario.place_of("data", "points", int(huge[0])).error(
            f"point {huge[0] + 1} is past the limit of {LARGEST_VALUE:g}, where squares overflow. Use larger units."
        )
    if isinstance(names, str) or (names is not None and len(names) != len(values)):
        raise scenario.place_of("data", "names").error(f"'names' must list {len(values)} names, one for each point.")
    place_of = partial(scenario.place_of, "data", "points")
    return Dataset(values, _column_names(scenario, values.shape[1]), names=names, place_of=place_of)


def _column_names(scenario: ScenarioFile, count: int) -> list[str]:
    names = scenario.spec.data.columns
    if not isinstance(names, list):
        return default_columns(count)
    if len(names) != count:
        raise scenario.place_of("data", "columns").error(f"'columns' must list {count} names, one for each coordinate.")
    _check_no_repeats(scenario, names)
    return names


def _check_no_repeats(scenario: ScenarioFile, names: list[str]) -> None:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise scenario.place_of("data", "columns").error(f"'columns' lists '{repeated[0]}' twice. List it once.")
