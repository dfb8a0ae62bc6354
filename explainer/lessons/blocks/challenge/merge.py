"""Which two clusters merge next?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from string import ascii_uppercase

import numpy as np

from explainer.core import Floats, Ints, Step, Trace
from explainer.core.distances import distances
from explainer.lessons.blocks.challenge.case import Case, ChallengeOption, Label
from explainer.lessons.blocks.challenge.plotted_run import PlottedRun, Unclear
from explainer.lessons.playback.matrix_steps import cluster_name

_OPTIONS = 4
_LISTED_POINTS = 4
# How many clusters make a good question, and how many cannot be told apart.
_BEST_CLUSTERS, _MOST_CLUSTERS = 6, 40
# As shares of the merge's distance: a rival within the first is a tie, and one beyond the second can be seen by eye.
_TIE, _VISIBLE = 0.01, 0.15


@dataclass(frozen=True)
class Pair:
    """Two clusters by label. `ends` are the two rows that the linkage measures between, if it takes just two."""

    clusters: tuple[int, int]
    distance: float
    between_means: float
    ends: tuple[int, int] | None


def rank(step: Step) -> int:
    """The merges from a handful of clusters onward, and then ever earlier ones."""
    sizes = step.sizes
    assert sizes is not None
    return max(0, len(sizes) + 1 - _BEST_CLUSTERS)


def cases(plotted: PlottedRun, step: int, _subject: int | None) -> Iterator[Case]:
    trace, points = plotted.trace, plotted.trace.points
    if plotted.is_sample:
        raise Unclear("the page draws only a sample of the points")
    merged = trace.steps[step - 1].marks["merged"]
    if (count := len(points) - merged) > _MOST_CLUSTERS or trace.steps[step].marks["merged"] > merged + 1:
        raise Unclear(f"{count:,} clusters are too many to tell apart")
    if count == 2:
        raise Unclear("only two clusters are left")
    labels = trace.steps[step - 1].labels
    order = plotted.arranged(list(range(count)), lambda cluster: points[labels == cluster].mean(axis=0).tolist())
    members = {cluster: np.flatnonzero(labels == cluster) for cluster in order}
    best, *others = sorted((_pair(trace, members, two) for two in combinations(order, 2)), key=lambda p: p.distance)
    if others[0].distance <= best.distance * (1 + _TIE):
        raise Unclear("two merges tie, or almost tie")

    def is_clear(pair: Pair) -> bool:
        """Large clusters are given by their means, which must not mislead about an average."""
        listed = all(len(members[cluster]) <= _LISTED_POINTS for cluster in (*pair.clusters, *best.clusters))
        misleads = trace.settings["linkage"] == "average" and not listed and pair.between_means <= best.between_means
        return pair.distance >= best.distance * (1 + _VISIBLE) and not misleads

    def size(pair: Pair) -> int:
        return sum(len(members[cluster]) for cluster in pair.clusters)

    if plotted.random is not None:
        # Small clusters tend to merge first, so in an exam the wrong pairs are as near the right one's size as can be.
        others.sort(key=lambda pair: abs(size(pair) - size(best)))
    pairs = [best, *filter(is_clear, others)][:_OPTIONS]
    if len(pairs) == 1:
        raise Unclear("every other pair is almost as near")
    pairs = plotted.arranged(pairs, lambda pair: [order.index(cluster) for cluster in pair.clusters])
    offered = {cluster: rows for cluster, rows in members.items() if any(cluster in pair.clusters for pair in pairs)}
    yield _case(plotted, step, pairs, best, offered)


def _case(plotted: PlottedRun, step: int, pairs: list[Pair], best: Pair, members: dict[int, Ints]) -> Case:
    """`members` holds the rows of each cluster on offer."""
    say, points, linkage = plotted.say, plotted.trace.points, plotted.trace.settings["linkage"]
    names, means, hubs, numbers = {}, {}, {}, []
    for letter, (cluster, rows) in zip(ascii_uppercase, members.items(), strict=False):
        # Letters would be taken for the names of rows.
        names[cluster] = name = cluster_name(plotted.names, rows.tolist()) if plotted.names else letter
        means[cluster] = mean = points[rows].mean(axis=0)
        # A mean may lie outside its cluster, so a cluster's name stands on the point nearest to it.
        hubs[cluster] = int(rows[np.square(points[rows] - mean).sum(axis=1).argmin()])
        if len(rows) <= _LISTED_POINTS:
            numbers.append(say("merge_members", name=name, places=say.places(points[rows])))
        else:
            numbers.append(say("merge_mean", name=name, count=len(rows), place=say.place(mean)))

    def named(pair: Pair) -> str:
        return say("merge_pair", one=names[pair.clusters[0]], other=names[pair.clusters[1]])

    options = []
    for value, pair in enumerate(pairs):
        a, b = (len(members[cluster]) for cluster in pair.clusters)
        values = {"a": a, "b": b, "count": a * b, "gap": pair.between_means, "distance": pair.distance}
        places = say.places(points[list(pair.ends or ())])
        working = say(f"merge_{linkage}_sum", places=places, **values)
        options.append(ChallengeOption(value, Label(named(pair)), pair is best, working))
        if pair.ends and max(a, b) > _LISTED_POINTS:
            numbers.append(say(f"merge_{linkage}_ends", pair=named(pair), places=places))
    return Case(
        step,
        {"pairs": [list(pair.clusters) for pair in pairs]},
        Label(say("merge")),
        f"{say('merge_how')} {say('merge_lines_ends' if best.ends else 'merge_lines_means')}",
        [say("merge_answer", pair=named(best), distance=best.distance)],
        options,
        facts=[say(f"merge_{linkage}"), *say.units],
        numbers=numbers,
        drawing={
            "links": [pair.ends or [means[cluster].tolist() for cluster in pair.clusters] for pair in pairs],
            "betweenClusters": True,
            "names": [[hubs[cluster], name] for cluster, name in names.items()],
        },
    )


def _pair(trace: Trace, members: dict[int, Ints], clusters: tuple[int, int]) -> Pair:
    rows, other_rows = (members[cluster] for cluster in clusters)
    one, other, linkage = trace.points[rows], trace.points[other_rows], trace.settings["linkage"]
    gap = float(distances(one.mean(axis=0)[None], other.mean(axis=0)[None], trace.metric)[0, 0])
    if linkage == "ward":
        return Pair(clusters, math.sqrt(2 * len(one) * len(other) / (len(one) + len(other))) * gap, gap, None)
    table: Floats = distances(one, other, trace.metric)
    if linkage == "average":
        return Pair(clusters, float(table.mean()), gap, None)
    row, column = divmod(int(table.argmin() if linkage == "single" else table.argmax()), len(other))
    return Pair(clusters, float(table[row, column]), gap, (int(rows[row]), int(other_rows[column])))
