"""`explainer new`: a commented scenario, and a lesson that plays it."""

import re
import unicodedata
from pathlib import Path

from explainer.authoring.public_table import PublicTable, public_table
from explainer.authoring.schemas import schema_path
from explainer.authoring.starter import starter_file, title_from, toml, write_new
from explainer.errors import Place, Report
from explainer.site.course import RESERVED_PAGES, lesson_files, read_settings

_ANOTHER_NAME = "Choose another name."


def new(name: str, course: Path, data: Path | None, columns: list[str] | None, **reading: str | None) -> str:
    """`reading` may hold the table's `sheet`, `decimal` and `encoding`."""
    read_settings(course, Report())
    name = unicodedata.normalize("NFC", name)
    lesson = _lesson_path(name, course)
    scenario, copy = course / "scenarios" / f"{name}.toml", course / "data" / f"{name}.csv"
    if columns and data is None:
        raise Place(scenario).error("--columns chooses from a table. Name the table with --data FILE.")
    table = public_table(data, columns or [], reading) if data else None

    files = {scenario: _scenario(name, course, table)}
    files[lesson] = starter_file("new/lesson.md", name=name, title=title_from(name))
    if table:
        files[copy] = table.csv()
    write_new(files, _ANOTHER_NAME)

    lines = [f"Wrote {path}" for path in files]
    if data and table:
        lines += ["", *table.account()]
        if data.resolve().is_relative_to(course.resolve().parent):
            lines += [f"Your original, {data}, is not needed again. Keep it out of any repository that you publish."]
    return "\n".join(lines)


def _lesson_path(name: str, course: Path) -> Path:
    """The next numbered lesson, once the name is known to be usable and free."""
    folder = course / "lessons"
    if not re.fullmatch(r"[^\W\d_][\w-]{0,59}", name):
        raise Place(folder).error(
            f"'{name}' cannot name a scenario. Start with a letter, and use up to 60 letters, digits and hyphens."
        )
    if name.casefold() in RESERVED_PAGES:
        raise Place(folder).error(f"'{name}' is the name of {RESERVED_PAGES[name.casefold()]}. {_ANOTHER_NAME}")
    lessons = lesson_files(course, Report())
    for lesson in lessons:
        if lesson.slug.casefold() == name.casefold():
            raise Place(lesson.path).error(f"this lesson has that name, so nothing was written. {_ANOTHER_NAME}")
    number = 1 + max((lesson.order[0] for lesson in lessons if lesson.order), default=0)
    return folder / f"{number:02}-{name}.md"


def _scenario(name: str, course: Path, table: PublicTable | None) -> bytes:
    if table:
        source = starter_file("new/table.toml", file=toml(f"../data/{name}.csv"), columns=toml(table.names))
    else:
        source = starter_file("new/generator.toml")
    return starter_file(
        "new/scenario.toml",
        schema="#:schema ../../schemas/scenario.json\n" if schema_path(course, "scenario").is_file() else "",
        title=toml(title_from(name)),
        k=table.suggested_k if table else 3,
        scale="standard" if table and table.spreads_differ else "none",
        data=source.decode(),
    )
