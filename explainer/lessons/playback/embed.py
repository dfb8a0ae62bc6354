"""Puts a Run in a page: its packed trace, its table, and the scripts that draw it."""

import math
import re
from dataclasses import asdict
from itertools import count

import numpy as np

from explainer import limits
from explainer.core import Floats, Ints
from explainer.core.arrays import sample_rows
from explainer.core.captions import Sentence
from explainer.core.marks import PAINTERS, painters
from explainer.core.matching import match_groups
from explainer.core.metrics import OTHER_METRICS
from explainer.core.packing import MOST_DECIMALS, pack_numbers, pack_trace
from explainer.lessons.page import Page
from explainer.lessons.playback.photo import embed_photo, photo_rows
from explainer.scenarios import Run
from explainer.theme.captions import worded
from explainer.theme.words import column_names, group_column

_SAMPLE_DIGITS = 6
_MOST_NAMED_POINTS = 30
_NUMBER = re.compile(r"(\d+(?:[.,]\d+)*)")


def embed_run(run: Run, page: Page) -> str:
    """Put the run in the page, once however many blocks show it, and return the key for `embeddedTrace`."""
    page.publish_trace(run)
    page.use(scripts=metric_scripts(run))
    for name in [*mark_scripts(run), *plot_scripts(run)]:
        page.offer_script(name)
    page.use(styles=["tiles"] if run.dataset.tile else [])
    return page.embed(f"run-{run.fingerprint[:10]}", lambda: _run(run, page))


def metric_scripts(run: Run) -> list[str]:
    """What must have run before the page can measure this run's distances."""
    return ["model/other-metrics"] if run.trace.metric in OTHER_METRICS else []


def mark_scripts(run: Run | None = None) -> list[str]:
    """Those that draw this run's marks; with no run, any run's."""
    names = painters(run.trace.mark_names, run.features) if run else ["lloyd", "plain", *PAINTERS]
    return [f"views/scatter/marks/{name}" for name in names]


def plot_scripts(run: Run) -> list[str]:
    """The optional parts of the plot that this run needs. The page carries them, and the plot calls their `addTo`."""
    needed = {
        "views/scatter/names": run.dataset.names and len(page_rows(run)) <= _MOST_NAMED_POINTS,
        "views/scatter/axis-chooser": run.plane.kind == "components",
        "views/shared/tile-picture": run.dataset.tile,
    }
    return [name for name, is_needed in needed.items() if is_needed]


def page_rows(run: Run) -> Ints:
    """The rows that a page holds, in order."""
    if run.dataset.image:
        return photo_rows(run.dataset.image)
    return run.drawn[sample_rows(len(run.drawn), limits.PAGE_CELLS // len(run.dataset.columns))]


def _run(run: Run, page: Page) -> dict[str, object]:
    rows, scaling, plane, groups = page_rows(run), run.scaling, run.plane, run.dataset.groups
    # A photo's pixels switch too often to list, and k-means gives each to its nearest centroid.
    listed = None if run.dataset.image and "lloyd" in run.features else rows
    table_key = f"table-{run.dataset.fingerprint[:10]}" + "-log" * (run.logarithmic and len(rows) < len(run.points))
    wordings: dict[tuple[str, ...], int] = {}

    def packed_text(sentences: list[Sentence]) -> str:
        """Most steps differ only in their numbers. So a text is the index of its wording, and then those numbers."""
        parts = _NUMBER.split(worded(sentences, page.strings))
        return " ".join([str(wordings.setdefault(tuple(parts[::2]), len(wordings))), *parts[1::2]])

    return pack_trace(run.trace, run.features, listed, packed_text, run.dataset.names) | {
        "wordings": list(wordings),
        "title": run.spec.title,
        "plotScripts": plot_scripts(run),
        "scaling": scaling and scaling.document,
        "plane": {"origin": plane.origin, "axes": plane.axes, "explained": plane.explained}
        if plane.kind == "components"
        else None,
        "table": page.embed(table_key, lambda: _table(run, rows, page)),
        "groupHues": group_hues(run.trace.labels, groups.codes, run.trace.k, len(groups.names)) if groups else [],
        **({"tile": asdict(run.dataset.tile)} if run.dataset.tile else {}),
    }


def group_hues(labels: Ints, codes: Ints, k: int, groups: int) -> list[int]:
    """For each known group, the cluster whose colour it takes. A group with no cluster takes a spare colour."""
    partners, spare = match_groups(labels, codes, k, groups), count(k)
    return [partners[group] if group in partners else next(spare) for group in range(groups)]


def _table(run: Run, rows: Ints, page: Page) -> dict[str, object]:
    """What the runs on one dataset share."""
    dataset, groups = run.dataset, run.dataset.groups
    columns, label = column_names(dataset, page.strings), groups and group_column(groups, page.strings)
    table = {"columns": columns, "n": len(rows), "total": len(run.points), "left_out": len(dataset.left_out)}
    if (columns, label) != (dataset.columns, groups and groups.column):
        table["untranslated"] = {"columns": dataset.columns, "label": groups and groups.column}
    if dataset.image:
        page.offer_script("model/photo")
        return table | {"photo": embed_photo(page, run)}
    if run.trace.matrix is not None:
        table["matrix"] = pack_numbers(run.trace.matrix[np.tril_indices(len(rows))])
    sampled = len(rows) < len(run.points)
    # On a log scale the smallest values matter as much as the largest, and must not round to 0.
    rounded = sampled and not run.logarithmic
    return table | {
        "values": [pack_numbers(_rounded(column) if rounded else column) for column in dataset.values[rows].T],
        "sample": pack_numbers(np.diff(rows, prepend=0)) if sampled else None,
        "names": dataset.names and [dataset.names[row] for row in rows],
        "groups": groups and {"column": label, "names": groups.names, "codes": pack_numbers(groups.codes[rows])},
    }


def _rounded(column: Floats) -> Floats:
    """To a millionth of its range, which halves the page. Only for a sample, whose exact values are in traces/."""
    decimals = max(0, _SAMPLE_DIGITS - math.floor(math.log10(np.ptp(column) or 1)))
    return column.round(decimals) if decimals <= MOST_DECIMALS else column
