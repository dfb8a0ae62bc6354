"""`clusters | NAME`: what each cluster is like, how the clusters meet known groups, and where a new point goes."""

from dataclasses import replace

import numpy as np

from explainer.core import Ints
from explainer.core.kmeans.lloyd import update
from explainer.core.measures import contingency
from explainer.core.trace import NO_CLUSTER
from explainer.lessons.block import Block, CommaList, Options
from explainer.lessons.page import Page
from explainer.lessons.playback.embed import metric_scripts
from explainer.lessons.playback.tile_pictures import cluster_pictures
from explainer.lessons.playback.views import tile_key
from explainer.scenarios import Groups, Run
from explainer.theme.column_formats import ColumnFormat, column_formats
from explainer.theme.palette import LIGHT
from explainer.theme.strings import Strings
from explainer.theme.words import column_names, group_column

MOST_GROUPS = 24
MOST_MEMBERS = 50


class ClustersOptions(Options):
    names: CommaList[str] | None = None
    form: bool | None = None
    members: bool = False


def render(block: Block, page: Page) -> str:
    options = block.options(ClustersOptions)
    run = page.run(block.argument, block.place)
    k, groups = run.trace.k, run.source.groups
    names = options.names or [page.strings("clusters.numbered", number=cluster + 1) for cluster in range(k)]
    if len(names) != k:
        has = f"has k = {k}" if "k" in run.features else f"ends with {k} clusters"
        raise block.place_of("names").error(
            f"'{run.name}' {has}, but names lists {len(names)}. Give one name a cluster, with commas between."
        )
    if tile := run.source.tile:
        page.use(styles=["tiles"])
    if options.members:
        page.use(styles=["cluster-members"])
    if options.form:
        run.need("predict", "the form", block.place_of("form"))
    # Nobody wants to type a picture, pixel by pixel.
    wants_form = not tile if options.form is None else options.form
    has_form = wants_form and "predict" in run.features
    page.use(styles=["tables", "clusters"], scripts=["blocks/clusters"] if has_form else [])
    if has_form and _rule(run):
        page.offer_script("blocks/clusters/rules")
        page.use(scripts=metric_scripts(run))
    # Points in no cluster take one more row, after the clusters.
    labels = np.where(run.trace.labels == NO_CLUSTER, k, run.trace.labels)
    sizes, marks = np.bincount(labels, minlength=k), run.trace.steps[-1].marks
    members = np.split(labels.argsort(kind="stable"), sizes.cumsum()[:-1]) if options.members else []
    formats = [] if run.source.is_matrix else column_formats(run.source.values, page.strings)
    if run.logarithmic:
        # Decimals that suit the range would show a small cluster's mean as 0.
        formats = [replace(each, mean_decimals=None) for each in formats]
    return page.render(
        "blocks/clusters.html",
        id=page.unique_id("clusters"),
        names=names,
        tiles=tile and cluster_pictures(run, tile, names, page.strings),
        tile_key=tile and tile_key(run, page.strings),
        geometric=run.logarithmic,
        named=bool(options.names),
        colours=[f"var(--cluster-{cluster % len(LIGHT.clusters)})" for cluster in range(k)] + ["var(--muted)"],
        sizes=sizes.tolist(),
        unclustered=page.strings("clusters.noise" if "noise" in marks else "clusters.none"),
        weights=marks["weights"].tolist() if "weights" in marks else [],
        medoids=[_medoid(run, row, formats, page.strings) for row in marks.get("medoids", [])],
        columns=_columns(run, labels, formats, page.strings) if formats else [],
        members=[_members(run, rows, page.strings) for rows in members],
        agreement=groups and _agreement(run, labels, groups, page.strings),
        no_form=page.strings(_why_no_form(run)) if wants_form and not has_form else "",
        model=has_form and page.embed(f"clusters-{run.fingerprint[:12]}", lambda: _model(run)),
        caption=page.caption(block),
    )


def _why_no_form(run: Run) -> str:
    reason = next((feature for feature in ("neighbours", "merges") if feature in run.features), "rule")
    if reason == "rule" and run.dataset.source:
        reason = "matrix" if run.source.is_matrix else "prepared"
    return f"clusters.no_form_{reason}"


def _members(run: Run, rows: Ints, strings: Strings) -> str:
    """Rows that have no names go by their numbers."""
    names = run.source.names
    listed = ", ".join(names[row] if names else str(row + 1) for row in rows[:MOST_MEMBERS])
    more = len(rows) - MOST_MEMBERS
    return strings("clusters.more_members", names=listed, count=more) if more > 0 else listed


def _medoid(run: Run, row: int, formats: list[ColumnFormat], strings: Strings) -> dict[str, object]:
    dataset = run.source
    return {
        "name": dataset.names[row] if dataset.names else strings.number(row + 1),
        "cells": [column.value(value) for column, value in zip(formats, dataset.values[row], strict=False)],
    }


def _columns(run: Run, labels: Ints, formats: list[ColumnFormat], strings: Strings) -> list[dict[str, object]]:
    """Each column's range and means. These are the members' means, which a run cut short leaves off its centroids."""
    values = run.source.values
    # On a log scale they are geometric means, as the centroids are.
    averaged, back = (run.points, run.to_data_units) if run.logarithmic else (values, np.asarray)
    means = update(averaged, labels, np.zeros((run.trace.k + 1, values.shape[1])))
    lows, highs, overall = values.min(axis=0), values.max(axis=0), back(averaged.mean(axis=0))
    shown, above_lowest, widths = back(means), means - averaged.min(axis=0), np.ptp(averaged, axis=0)
    return [
        {
            "name": name,
            "low": column.value(lows[at]),
            "high": column.value(highs[at]),
            "negative": lows[at] < 0,
            "overall": column.mean(overall[at]),
            "means": [
                {"text": column.mean(mean), "along": _per_cent(part, widths[at])}
                for mean, part in zip(shown[:, at], above_lowest[:, at], strict=True)
            ],
        }
        for at, (name, column) in enumerate(zip(column_names(run.source, strings), formats, strict=True))
    ]


def _agreement(run: Run, labels: Ints, groups: Groups, strings: Strings) -> dict[str, object]:
    """Clusters against known groups. The rarest of too many groups share a column, but the index counts them all."""
    codes, names = groups.codes.astype(np.intp), groups.names
    if len(names) > MOST_GROUPS:
        kept = np.sort(np.argsort(-np.bincount(codes), kind="stable")[: MOST_GROUPS - 1])
        column_of = np.full(len(names), len(kept))
        column_of[kept] = np.arange(len(kept))
        others = strings("clusters.other_groups", count=len(names) - len(kept))
        codes, names = column_of[codes], [*(names[code] for code in kept), others]
    counts = contingency(labels, codes, (max(run.trace.k, int(labels.max()) + 1), len(names)))
    largest = counts.max()
    return {
        "label": group_column(groups, strings),
        "groups": names,
        "rows": [[{"count": count, "tint": _per_cent(count, largest)} for count in row] for row in counts.tolist()],
        "index": strings.localise(f"{run.measures.adjusted_rand_index:z.3f}"),
    }


def _per_cent(part: float, whole: float) -> int:
    return round(100 * part / whole) if whole else 50


def _model(run: Run) -> dict[str, object]:
    scaling = run.scaling and run.scaling.document
    values = run.source.values
    ranges = {"low": values.min(axis=0), "high": values.max(axis=0)}
    return {"centroids": run.trace.centroids, "scaling": scaling} | ranges | _rule(run)


def _rule(run: Run) -> dict[str, object]:
    """For blocks/clusters/rules.js, when a new point does not simply join the nearest centroid."""
    marks = run.trace.steps[-1].marks
    if "shares" in run.features:
        return {"rule": {"marks": {name: marks[name].ravel() for name in ("weights", "covariances")}}}
    return {"rule": {"metric": run.trace.metric}} if "swaps" in run.features else {}
