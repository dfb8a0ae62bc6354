"""`explainer new`: a commented scenario, and a lesson that plays it."""

import re
import unicodedata
from pathlib import Path

from explainer.authoring.public_table import PublicTable, as_csv, public_table
from explainer.authoring.schemas import schema_path
from explainer.authoring.starter import starter_file, title_from, toml, write_new
from explainer.authoring.table_options import chosen_table, table_file
from explainer.errors import Place, Report
from explainer.scenarios import Dataset
from explainer.scenarios.matrix_file import matrix_in
from explainer.site.course import RESERVED_PAGES, WINDOWS_DEVICE, lesson_files, read_settings
from explainer.theme.sources import Sources
from explainer.theme.strings import Strings, load_strings

_ANOTHER_NAME = "Choose another name."
_MATRIX_ACCOUNT = [
    "This table is a matrix of distances, so the scenario clusters it hierarchically.",
    "The distances and the names of the rows will be public.",
]


def new(name: str, course: Path, data: Path | None = None, **options: object) -> str:
    """`options` are the command's options for the table, as they were typed."""
    settings = read_settings(course, Report())
    strings = load_strings(Sources(course), settings.language)
    name = unicodedata.normalize("NFC", name)
    lesson = _lesson_path(name, course)
    scenario, copy = course / "scenarios" / f"{name}.toml", course / "data" / f"{name}.csv"
    options = {key: value for key, value in options.items() if value not in (None, ())}
    if options and data is None:
        raise Place(scenario).error(f"--{next(iter(options))} is for a table. Name the table with --data FILE.")
    command = ["explainer", "new", name, *(["--course", str(course)] if course != Path("content") else [])]
    matrix = matrix_in(table_file(data, options)) if data and options.get("columns", "all") == "all" else None
    table = public_table(chosen_table(data, options, command)) if data and not matrix else None

    files = {scenario: _scenario(name, course, table, matrix), lesson: _lesson(name, strings, bool(matrix))}
    if table:
        files[copy] = table.csv
    if matrix:
        files[copy] = as_csv(matrix.columns, matrix.values, [])
    write_new(files, _ANOTHER_NAME)

    lines = [f"Wrote {path}" for path in files]
    if data:
        lines += ["", *(table.account if table else _MATRIX_ACCOUNT)]
        if data.resolve().is_relative_to(course.resolve().parent):
            lines += [f"Your original, {data}, is not needed again. Keep it out of any repository that you publish."]
    return "\n".join(lines)


def _lesson(name: str, strings: Strings, of_matrix: bool) -> bytes:
    values = {value: f"{{{{ {name}.{value} }}}}" for value in ("k", "n", "iterations", "inertia")}
    words = {key: strings(f"new.{key}", **values) for key in ("watch", "settles", "data", "clusters", "judge")}
    if of_matrix:
        words |= {key: strings(f"new.matrix_{key}", **values) for key in ("watch", "judge")}
    return starter_file(
        "new/matrix-lesson.md" if of_matrix else "new/lesson.md", name=name, title=title_from(name), **words
    )


def _lesson_path(name: str, course: Path) -> Path:
    """The next numbered lesson, once the name is known to be usable and free."""
    folder = course / "lessons"
    if not re.fullmatch(r"[^\W\d_][\w-]{0,59}", name):
        raise Place(folder).error(
            f"'{name}' cannot name a scenario. Start with a letter, and use up to 60 letters, digits and hyphens."
        )
    if name.casefold() in RESERVED_PAGES:
        raise Place(folder).error(f"'{name}' is the name of {RESERVED_PAGES[name.casefold()]}. {_ANOTHER_NAME}")
    if WINDOWS_DEVICE.fullmatch(name):
        raise Place(folder).error(f"Windows cannot have a file named '{name}'. {_ANOTHER_NAME}")
    lessons = lesson_files(course, Report())
    for lesson in lessons:
        if lesson.slug.casefold() == name.casefold():
            raise Place(lesson.path).error(f"this lesson has that name, so nothing was written. {_ANOTHER_NAME}")
    number = 1 + max((lesson.order[0] for lesson in lessons if lesson.order), default=0)
    return folder / f"{number:02}-{name}.md"


def _scenario(name: str, course: Path, table: PublicTable | None, matrix: Dataset | None) -> bytes:
    schema = "#:schema ../../schemas/scenario.json\n" if schema_path(course, "scenario").is_file() else ""
    title, file = toml(title_from(name)), toml(f"../data/{name}.csv")
    if matrix:
        return starter_file("new/matrix.toml", schema=schema, title=title, file=file)
    if table:
        texts = "".join(f"{key} = {toml(column)}\n" for key, column in table.texts.items())
        source = starter_file("new/table.toml", file=file, columns=toml(table.columns), texts=texts)
    else:
        source = starter_file("new/generator.toml")
    return starter_file(
        "new/scenario.toml",
        schema=schema,
        title=title,
        k=table.k if table else 3,
        scale=table.scale if table else "none",
        data=source.decode(),
    )
