"""`new`'s options as the settings of a table, and asking the author which columns may be public."""

import csv
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from explainer.authoring.starter import shell_word
from explainer.errors import AuthorError, Place
from explainer.files import existing_file
from explainer.scenarios.schema import Data
from explainer.scenarios.tables.cells import quoted
from explainer.scenarios.tables.grid import TableFile
from explainer.scenarios.tables.header import DataTable, open_table
from explainer.scenarios.toml_file import explain

_TEXT_QUESTIONS = {
    "label": "Which column, if any, holds known groups that may be public?",
    "names": "Which column, if any, names the rows and may be public?",
}


def table_file(path: Path, options: dict[str, Any]) -> TableFile:
    given = {key: _as_setting(key, value) for key, value in options.items()}
    try:
        settings = Data.model_validate({"file": str(path), **given})
    except ValidationError as error:
        raise Place(path).error(explain(error.errors()[0], Data)) from None
    return TableFile(existing_file(path, None, Place(path)), settings, lambda *_: Place(path), _as_option)


def chosen_table(path: Path, options: dict[str, Any], command: list[str]) -> DataTable:
    """The table, with its settings listing all that the author chose. `command` starts the one to suggest."""
    table = open_table(table_file(path, options))
    settings = table.file.settings
    given = {key: getattr(settings, key) for key in options}
    if isinstance(settings.columns, list):
        return table
    if not any(table.numeric):
        raise table.place().error("no column holds numbers, so there is nothing to cluster. Give another table.")
    if settings.columns == "all":
        chosen: dict[str, Any] = {"columns": _number_columns(table)}
    elif sys.stdin.isatty() and sys.stdout.isatty():
        chosen = _ask(table)
    else:
        words = [*map(shell_word, [*command, "--data", str(path)]), *map(_as_option, given, given.values())]
        raise table.place().error(
            f"say which columns may be public. Nothing was written.\n\n{_listing(table, with_values=False)}\n\n"
            "Put them in place of A,B, or use --columns all for every column of numbers. Add --label COLUMN to publish "
            f'known groups, and --names COLUMN to publish the rows\' names.\n\n  {" ".join(words)} --columns "A,B"'
        )
    return replace(table, file=replace(table.file, settings=settings.model_copy(update=chosen)))


def _as_setting(key: str, typed: Any) -> object:
    if key == "columns":
        return typed if typed == "all" else _items(typed)
    if key == "header":
        return int(typed) if typed.isdecimal() else typed.lower() != "false" and typed
    if key in ("skip", "missing"):
        return [int(item) if key == "skip" and item.isdecimal() else item for text in typed for item in _items(text)]
    return typed


def _as_option(key: str, value: object) -> str:
    items = [str(item) for item in value] if isinstance(value, list) else []
    text = ",".join(f'"{item}"' if "," in item else item for item in items) or str(value)
    return f"--{key} {shell_word(text.lower() if isinstance(value, bool) else text)}"


def _items(text: str) -> list[str]:
    """A name that holds a comma goes in double quotes."""
    return [
        item.strip() for row in csv.reader(text.splitlines(), skipinitialspace=True) for item in row if item.strip()
    ]


def _number_columns(table: DataTable) -> list[str]:
    settings = table.file.settings
    texts = [table.column(name, table.place()) for name in (settings.label, settings.names) if isinstance(name, str)]
    aside = {*texts, *table.grid.hidden_columns}
    names = [name for column, name in enumerate(table.names) if name and table.numeric[column] and column not in aside]
    if not names:
        raise table.place().error("no column of numbers is left to cluster. Name some with --columns.")
    return names


def _listing(table: DataTable, with_values: bool) -> str:
    """Values are for the author's screen only, and not for a log."""
    width, lines = min(max(map(len, table.names)), 40), []
    for column, name in enumerate(table.titles):
        kind = "hidden" if column in table.grid.hidden_columns else "numbers" if table.numeric[column] else "text"
        values = [quoted(cell[:24]).strip("'") for cell in dict.fromkeys(table.sample_of(column)) if cell][:3]
        shown = (name if name.isprintable() else repr(name)) if table.names[column] else ""
        if name:
            lines.append(f"{column + 1:4}  {shown:{width}}  {kind:7}  {' | '.join(values * with_values)}".rstrip())
    return "\n".join(lines)


def _ask(table: DataTable) -> dict[str, Any]:
    click.echo(
        f"{table.file.path.name} has these columns. Only those that you choose are copied, and they become public."
    )
    click.echo(f"\n{_listing(table, with_values=True)}\n")
    columns = _prompt(table, "Which columns may be public, to be clustered? Give names or numbers, such as 2,4-6:", [])
    chosen: dict[str, Any] = {"columns": columns}
    taken = [*columns, table.file.settings.label, table.file.settings.names]
    for key, question in _TEXT_QUESTIONS.items():
        if getattr(table.file.settings, key) is None and {*table.titles} - {"", *taken}:
            chosen[key] = next(iter(_prompt(table, f"{question} Enter for none:", taken)), None)
            taken.append(chosen[key])
    click.echo()
    return chosen


def _names_meant(table: DataTable, item: str) -> list[str]:
    """An item of an answer is a column's name, its number in the listing, or a range of numbers such as 3-8."""
    numbers = re.fullmatch(r"(\d{1,4})(?: ?- ?(\d{1,4}))?", item)
    if table.matches(item) or not numbers:
        return [item]
    first, last = int(numbers[1]), int(numbers[2] or numbers[1])
    return list(filter(None, table.titles[first - 1 : last])) if 0 < first <= last <= len(table.titles) else [item]


def _prompt(table: DataTable, question: str, taken: list[Any]) -> list[str]:
    """Columns of numbers to cluster or, once those are `taken`, at most one other. It asks until the answer fits."""

    def as_names(answer: str) -> list[str]:
        try:
            if not taken and answer.strip() == "all":
                return _number_columns(table)
            items = [answer] if table.matches(answer) else _items(answer)
            names = [name for item in items for name in _names_meant(table, item)]
            columns = list(dict.fromkeys(table.column(name, table.place()) for name in names))
        except AuthorError as error:
            raise click.UsageError(error.problems[0].message) from None
        names = [table.titles[column] for column in columns]
        if taken and (len(names) > 1 or {*names} & {*taken}):
            raise click.UsageError("Give one column that is not yet chosen, or press Enter.")
        if not taken and not (columns and all(table.numeric[column] for column in columns)):
            raise click.UsageError("Only columns of numbers can be clustered.")
        return names

    names: list[str] = click.prompt(
        question, "" if taken else None, prompt_suffix=" ", show_default=False, value_proc=as_names
    )
    return names
