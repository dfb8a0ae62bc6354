"""Where does this centroid go next: to the mean of its points, or as far as a mini-batch nudges it?"""

from collections.abc import Iterator

import numpy as np

from explainer.core import Ints
from explainer.core.distances import nearest
from explainer.lessons.blocks.challenge.case import Case, Coordinate, Label
from explainer.lessons.blocks.challenge.plotted_run import PlottedRun, Unclear
from explainer.lessons.digits import column_digits

# As shares of the plot: the least move worth asking about, and the most by which a click may miss.
_LEAST_MOVE = 0.05
_MOST_MISS = 0.06
# Nudges soon become small, and it is the later ones that show the rule.
_LEAST_NUDGE = 0.03
_LISTED_POINTS = 8
_CLUSTERS_ASKED = 6


def cases(plotted: PlottedRun, step: int, cluster: int | None) -> Iterator[Case]:
    before, after = plotted.trace.steps[step - 1 : step + 1]
    moves = np.linalg.norm(after.centroids - before.centroids, axis=1)
    asked = np.argsort(-moves, kind="stable")[:_CLUSTERS_ASKED].tolist() if cluster is None else [cluster]
    least = (_LEAST_NUDGE if "batch" in after.marks else _LEAST_MOVE) * plotted.extent
    visible = [index for index in asked if moves[index] >= least]
    if not visible:
        who = "no centroid moves" if cluster is None else f"centroid {cluster + 1} does not move"
        raise Unclear(f"{who} far enough to see")
    earlier = _earlier_counts(plotted, step)
    # A centroid's first points give a plain mean, so those that have had others come first.
    for index in sorted(visible, key=lambda index: earlier[index] == 0):
        # Under half of the move, so that leaving the centroid where it was is never right.
        tolerance = min(_MOST_MISS * plotted.extent, float(moves[index]) / 2)
        yield _case(plotted, step, index, int(earlier[index]), tolerance)


def _case(plotted: PlottedRun, step: int, cluster: int, earlier: int, tolerance: float) -> Case:
    """`earlier` counts the points that the centroid took from earlier batches. It starts at their mean."""
    say, (before, after) = plotted.say, plotted.trace.steps[step - 1 : step + 1]
    start, mean, labels = before.centroids[cluster], after.centroids[cluster], after.labels
    assert labels is not None
    batched, rows = "batch" in after.marks, after.marks.get("batch", slice(None))
    members = plotted.trace.points[rows][labels[rows] == cluster]
    size = len(members)
    listed = members if size <= _LISTED_POINTS else members[:0]
    in_units, number, log = say.run.to_data_units, say.strings.number, say.run.logarithmic
    # On a log scale it is the logarithms that are averaged.
    averaged = np.asarray if log else in_units
    totals = (averaged(members.sum(axis=0) / size) * size).tolist()
    log_digits = column_digits(plotted.trace.points, say.for_exam) if log else []

    def averaged_text(value: float, column: int) -> str:
        return number(value, log_digits[column]) if log else say.coordinate(value, column)

    facts, prefix = [say("move_from", place=say.place(start))], "batch_" if batched else ""
    if batched:
        facts.append(say("nudge_earlier", count=earlier) if earlier else say("nudge_first"))
    if listed.size:
        facts.append(say(f"{prefix}members", places=say.places(listed)))
    else:
        shown = (averaged_text(total, column) for column, total in enumerate(totals))
        key = f"{prefix}log_totals" if log else f"{prefix}totals"
        facts.append(say(key, count=size, totals=say.strings("number.separator").join(shown)))
    facts += [say("move_log")] if log else []

    count, coordinates = earlier + size, []
    olds, news = in_units(start).tolist(), in_units(mean).tolist()
    for column, name in enumerate(say.run.dataset.columns):
        terms = say.sum(
            averaged_text(term, column) for term in averaged(listed)[:, column].tolist() or [totals[column]]
        )
        if earlier:
            terms = say.sum([f"{number(earlier)} × {averaged_text(averaged(start)[column], column)}", terms])
        terms = f"({terms})" if earlier or listed.size else terms
        working = f"{terms} ÷ {number(count)}" if count > 1 else ""
        working = f"10^({working})" if log and working else working
        coordinates.append(Coordinate(name, news[column], say.coordinate(news[column], column), working, olds[column]))
    return Case(
        step,
        {"cluster": cluster, "tolerance": float(f"{tolerance:.4g}")},
        Label(say("nudge" if batched else "move", cluster=cluster + 1), cluster=cluster),
        say("move_how"),
        [say("nudge_answer" if earlier else "move_answer", count=count, place=say.place(mean))],
        coordinates=coordinates,
        facts=facts,
    )


def _earlier_counts(plotted: PlottedRun, step: int) -> Ints:
    """How many points each centroid took from the batches before a step."""
    trace = plotted.trace
    counts = np.zeros(trace.k, np.intp)
    for earlier in trace.steps[:step]:
        if (batch := earlier.marks.get("batch")) is not None:
            counts += np.bincount(nearest(trace.points[batch], trace.steps[earlier.index - 1].centroids), None, trace.k)
    return counts
