"""What a stem gives a student, and whether that is enough to work out a key."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explainer.errors import Place
from explainer.lessons import values
from explainer.lessons.digits import spreads
from explainer.lessons.page import Page
from explainer.scenarios import Run
from explainer.scenarios.algorithms import MEASURING

_NEED_NO_POINTS = {
    *("title", "algorithm", "k", "scale", "n", "dimensions", "columns", "names", "groups", "left_out", "tries"),
    *("width", "height", "bytes_before", "bytes_after", "saved"),
}
_ROWS = re.compile(r"(?:rows|points)(?:\[(?P<row>-?\d+)\])?")
_OF_ONE_ROW = re.compile(
    r"(?:steps\[-?\d+\]\.)?(?:rows|points|labels|margins|shares|(?:squared_)?distances)\[(?P<row>-?\d+)\].*"
)
_NEEDS_BATCHES = re.compile(r"(?!rows|points|matrix|column_|steps\[0\]|steps\[1\]\.squared|.*_for_k)")
_COORDINATES = re.compile(r"rows|points|centroids|means|column_")
# Points that are printed to within this share of their spread count as exact.
_EXACT = 1e-4


@dataclass(frozen=True)
class Given:
    """One thing that is shown of a run: some `rows` of its data, a `value` by its path, or a `picture`.

    `value` may also be arithmetic, as it is written, and `spec` is its format.
    A plot shows the points roughly, and a graph shows results.
    """

    place: Place
    run: Run
    rows: range = range(0)
    value: str = ""
    spec: str = ""
    picture: Literal["plot", "graph"] | None = None

    @property
    def is_result(self) -> bool:
        """Whether it shows something that the run found, and not its points, settings or start."""
        is_found = _needs_points(self.run, self.value) and not re.match(r"$|rows|points|matrix|steps\[0\]", self.value)
        return is_found or self.picture == "graph"

    def holds(self, run: Run, path: str) -> bool:
        """A list gives each of its items."""
        return bool(self.value) and self.run.name == run.name and f"{path}[".startswith(f"{self.value}[")


def given_by_value(
    expression: str, terms: Mapping[str, tuple[Run, str]], text: str, place: Place, page: Page
) -> list[Given]:
    """What `{{ expression }}` gives, when it is printed as `text`."""
    written, _, spec = (part.strip() for part in expression.partition(":"))
    if written not in terms:
        return [Given(place, run, value=written, spec=spec) for run, _ in terms.values()]
    run, path = terms[written]
    if not (listed := _ROWS.fullmatch(path)):
        return [Given(place, run, value=path, spec=spec)]
    rows = range(len(run.points))
    rows = rows[int(listed["row"]) :][:1] if listed["row"] else rows
    space = run.points if path.startswith("points") else run.source.values
    if spec and (np.abs(as_read(text, page) - space[rows].ravel()) > _EXACT * spreads(space).min()).any():
        return [Given(place, run, value=path, spec=spec, picture="plot")]
    return [Given(place, run, rows, path, spec)]


def as_read(text: str, page: Page) -> np.ndarray:
    """The numbers in a printed value."""
    items = (item.strip("() ") for item in text.split(page.strings("number.separator")))
    plain = (x.replace(page.strings("number.group"), "").replace(page.strings("number.decimal"), ".") for x in items)
    return np.array([float(x.replace("−", "-").rstrip("%")) / (100 if x.endswith("%") else 1) for x in plain])


def check_given(
    key: Iterable[str], given: list[Given], place: Place, page: Page, is_rough: bool, is_count: bool
) -> None:
    """Raises if a value in the `key` comes from points that a student cannot see.

    A key that `is_rough` may be read off a picture. One that `is_count` may follow from a graph or from other results.
    """
    for expression in key:
        for name, (run, path) in values.terms(expression, place, page).items():
            origin = page.scenarios.origin(run)
            shown = [one for one in given if page.scenarios.origin(one.run).name == origin.name]
            rows = {row for one in shown for row in one.rows}
            is_printed = any(x.holds(run, path) or (name in x.value and x.value in expression) for x in shown)
            if is_printed or not _needs_points(run, path):
                continue
            if len(rows) == len(run.points):
                if "batches" in run.features and _NEEDS_BATCHES.match(path) and not any(one.is_result for one in shown):
                    raise place.error(
                        f"'{name}' depends on which points are in each batch, and the stem does not say. List them, "
                        f"as in {{{{ {run.name}.steps[2].batch + 1 }}}}, or add 'fixed: true' if students know them."
                    )
                continue
            # These algorithms need only the distances between the rows.
            if run.trace.algorithm in MEASURING and not _COORDINATES.search(path) and _gives_distances(shown, run):
                continue
            # The distance from one row to a centroid takes only those two.
            one_row, has_centroids = _OF_ONE_ROW.fullmatch(path), any("centroids" in one.value for one in shown)
            if one_row and int(one_row["row"]) % len(run.points) in rows and (has_centroids or _ROWS.match(path)):
                continue
            if (is_rough and any(one.picture for one in shown)) or (is_count and any(one.is_result for one in shown)):
                continue
            # An author may have typed points that never change, or handed them out, unless a table lists a few.
            if origin.dataset.generated or any(one.rows and not one.value for one in shown):
                raise place.error(
                    f"'{name}' needs points that the stem does not give: it lists {len(rows):,} of "
                    f"{len(run.points):,}. List them all, or write the key with values that the stem prints. Give a "
                    "wide 'tolerance' if it is read off a picture, or add 'fixed: true' if students have all they need."
                )


def _gives_distances(shown: list[Given], run: Run) -> bool:
    return any(one.value == "matrix" and np.array_equal(one.run.trace.between(), run.trace.between()) for one in shown)


def _needs_points(run: Run, path: str) -> bool:
    return path.partition("[")[0] not in {*_NEED_NO_POINTS, *run.spec.settings}
