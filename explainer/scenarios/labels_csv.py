"""A run's rows with their clusters, as a CSV file that a teacher can put beside the original table."""

import csv
import io
import math
import re
from collections.abc import Iterator
from heapq import merge

from explainer.core.trace import NO_CLUSTER
from explainer.errors import Place
from explainer.files import one_line
from explainer.scenarios.run import Run

# The line, the name, the values and the cluster.
_Row = tuple[int, str, list[float], str]


def labels_csv(run: Run) -> bytes:
    source = run.source
    if source.image:
        raise Place(run.path).error("a photo has no table of rows. Export it as a picture, or use 'explainer trace'.")
    # Only the rows of a table in a file have lines. Other rows are numbered.
    has_lines = source.incomplete is not None
    own = ["line" if has_lines else "row", *["name"] * bool(source.names)]
    columns = [] if source.is_matrix else source.columns
    columns = [f"{name} (data)" if name in (*own, "cluster") else name for name in columns]

    content = io.BytesIO()
    text = io.TextIOWrapper(content, "utf-8", newline="")
    # The byte order mark tells Excel that this is UTF-8.
    text.write("\ufeff")
    writer = csv.writer(text)
    writer.writerow([*own, *map(as_text, columns), "cluster"])
    for line, name, values, cluster in merge(_clustered(run, has_lines), _left_out(run), key=lambda row: row[0]):
        numbers = ["" if math.isnan(value) else repr(value).removesuffix(".0") for value in values]
        writer.writerow([line, as_text(name), *numbers, cluster] if source.names else [line, *numbers, cluster])
    text.flush()
    return content.getvalue()


def as_text(name: str) -> str:
    """A cell that a spreadsheet will not run as a formula, even if it splits the line at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@])", r"\1'", one_line(name))


def _clustered(run: Run, has_lines: bool) -> Iterator[_Row]:
    source = run.source
    for row, label in enumerate(run.trace.labels.tolist()):
        line = source.place_of(row).line if has_lines and source.place_of else None
        values = [] if source.is_matrix else source.values[row].tolist()
        cluster = "noise" if label == NO_CLUSTER else str(label + 1)
        yield line or row + 1, source.names[row] if source.names else "", values, cluster


def _left_out(run: Run) -> Iterator[_Row]:
    if incomplete := run.source.incomplete:
        for row, line in enumerate(run.source.left_out):
            yield line, incomplete.names[row] if incomplete.names else "", incomplete.values[row].tolist(), ""
