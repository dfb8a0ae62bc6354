"""`explainer worksheet`: exercises to print, and their answer key in a second file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from explainer.authoring.exercises import (
    GRID,
    LARGEST_OWN_VALUE,
    MOST_OWN_POINTS,
    ROUNDS,
    exercises,
    steps_of,
    why_unsuitable,
    widest_span,
)
from explainer.core import Floats, Ints, Trace
from explainer.core.distances import squared_distances
from explainer.errors import Place, Problem
from explainer.files import key_file
from explainer.scenarios import Run, load_run
from explainer.site.enclosing_course import EnclosingCourse
from explainer.theme import Theme, palette
from explainer.theme.strings import Strings


@dataclass(frozen=True)
class Round:
    """One block of the table. `squared` is (k, n). The closing round changes nothing, so it has no `means`."""

    centroids: Floats
    squared: Floats
    labels: Ints
    means: Floats | None


@dataclass(frozen=True)
class Sheet:
    """One variant. Its grid runs from `corner` for `side` units each way. `is_own` if it has the scenario's points."""

    trace: Trace
    rounds: list[Round]
    corner: list[int]
    side: int
    is_rounded: bool
    is_own: bool
    letters: Sequence[str]


def worksheet(scenario: Path, variants: int, out: Path) -> list[Problem]:
    """Write the exercises to `out` and their key beside it, and return any notices."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise Place(out).error("a worksheet is a web page. End its name in .html, and print it from a browser.")
    run, course = load_run(scenario), EnclosingCourse.of(scenario)
    run.need("lloyd", "a worksheet", Place(scenario))
    sheets = [_sheet(trace, run) for trace in exercises(run, variants)]
    questions, key = (_page(f"worksheet/{name}.html", run, sheets, course.theme) for name in ("page", "key"))
    course.write(out, questions.encode(), run.inputs)
    course.write(key_file(out), key.encode(), run.inputs)
    notices = [Problem(Place(scenario), message) for message in _replacements(run, sheets, Theme().strings)]
    if " data-answers=" in questions:
        advice = "Remove them from the course's templates/worksheet/page.html."
        notices.append(Problem(Place(out), f"this file holds the answers too. {advice}"))
    return [*run.notices, *notices]


def _replacements(run: Run, sheets: list[Sheet], strings: Strings) -> Iterator[str]:
    """A sentence for each thing in the scenario that the sheets do not use as it stands."""
    first, columns = sheets[0], min(run.points.shape[1], 2)
    if first.trace.k != run.trace.k:
        yield strings("worksheet.other_k", asked=run.trace.k, k=first.trace.k)
    if not first.is_own:
        limits = {"most": MOST_OWN_POINTS, "largest": LARGEST_OWN_VALUE, "span": widest_span(columns)}
        yield strings("worksheet.other_points", why=strings(f"worksheet.why_{why_unsuitable(run) or 'run'}", **limits))
        return
    if not np.array_equal(first.trace.steps[0].centroids, run.trace.steps[0].centroids):
        yield strings("worksheet.other_start")
    if run.dataset.names and first.letters != run.dataset.names:
        yield strings("worksheet.other_names")
    if len(sheets) > 1:
        yield strings("worksheet.other_variants", count=len(sheets) - 1, last=len(sheets))


def _page(template: str, run: Run, sheets: list[Sheet], theme: Theme) -> str:
    return theme.render(
        template,
        # The title describes the scenario's own points, so it stands over no others.
        title=run.title if all(sheet.is_own for sheet in sheets) else "",
        topic=run.spec.title,
        language=theme.language,
        styles=theme.styles.joined(["worksheet"], None),
        columns=run.dataset.columns if len(run.dataset.columns) <= 2 else ["x", "y"],
        sheets=sheets,
        replacements=list(_replacements(run, sheets, theme.strings)),
        asked_k=run.trace.k,
        # Every table is as long as the longest run, so that its length gives nothing away.
        blank_rounds=max(ROUNDS) + 1,
        letters=ascii_uppercase,
        figure=partial(_figure, theme.strings),
        shape=_shape,
    )


def _sheet(trace: Trace, run: Run) -> Sheet:
    assigns = steps_of(trace, "assign")
    means = [step.centroids for step in steps_of(trace, "update")]
    rounds = [
        Round(step.centroids, squared_distances(trace.points, step.centroids).T, step.labels, after)
        for step, after in zip(assigns, [*means, None], strict=True)
        if step.labels is not None
    ]
    places = np.vstack([trace.points, assigns[0].centroids])
    low, high = places.min(axis=0), places.max(axis=0)
    grid = GRID[len(low)]
    corner = np.where((low >= 0) & (high <= grid), 0, low - 1)
    side = max(grid, int((high - corner).max()) + int(corner.any()))
    is_own, names = np.array_equal(trace.points, run.points), run.dataset.names or []
    # Longer names would not fit, and numbers would be taken for centroids.
    has_letters = is_own and len({name for name in names if len(name) <= 2 and name[:1].isalpha()}) == len(run.points)
    is_rounded = bool(np.any(np.array(means) % 0.5))
    letters = names if has_letters else ascii_uppercase
    return Sheet(trace, rounds, corner.astype(int).tolist(), side, is_rounded, is_own, letters)


def _figure(strings: Strings, value: float) -> str:
    """Two decimals at most, which is exact for whole numbers, halves and their squares."""
    # The nudge rounds 1.125 up, as schools do.
    return strings.localise(f"{round(float(value) * (1 + 1e-12), 2):zg}")


def _shape(cluster: int, radius: float) -> str:
    return " ".join(f"{x * radius:.3g},{-y * radius:.3g}" for x, y in palette.shape(cluster))
