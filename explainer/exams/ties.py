"""Keys that depend on a tie, which a student might settle the other way."""

from collections.abc import Iterator

import numpy as np

from explainer.core import Floats, Trace
from explainer.core.distances import distances
from explainer.core.hierarchical import LINKAGES, agglomerate
from explainer.core.k_medoids import swap_costs
from explainer.errors import Place, Report
from explainer.exams.terms import Term

_MOST_BY_HAND = 26
# At an assign step, these are the same whichever cluster a tied point joins.
_NEED_NO_LABELS = ("inertia", "cost", "centroids", "medoids", "squared_distances")


def check_ties(term: Term, place: Place, report: Report, unfair: Report) -> None:
    """A near tie makes a draw unfair. An exact tie has a rule, which the author may have stated."""
    run = term.run
    # Where the data never changes, there is no other draw to take the place of this one.
    if not run.dataset.generated or len(run.points) > _MOST_BY_HAND:
        return
    if term.name.startswith(("rows", "points", "matrix", "column_")) or term.name in run.spec.settings:
        return
    leads = np.concatenate([[], *map(np.ravel, _leads(term))]) / (term.distance_error() / 2)
    is_exact = leads < 1e-6
    if (leads[~is_exact] < 1).any():
        unfair.problem(place, "two distances almost tie, so rounding could change this key. Spread the points out.")
    elif is_exact.any() and run.trace.ties and "neighbours" not in run.features:
        advice = f"Add 'ties = false' under [expect] in {run.path.name}, or tell students that the first one wins."
        report.notice(place, f"in some variants two distances are equal, so another answer may be right too. {advice}")


def _leads(term: Term) -> Iterator[Floats]:
    """By how much the winner led, in each choice that the run made on the way to a value."""
    trace, features = term.run.trace, term.run.features
    steps = trace.steps[: None if term.step is None else term.step + 1]
    if "neighbours" in features:
        yield np.abs(trace.between() - trace.settings["eps"])
    elif "merges" in features:
        is_listed = term.name in ("heights", "merges")
        merged = [*term.items, -1][0] % len(trace.points[1:]) + 1 if is_listed else steps[-1].marks["merged"]
        is_height = term.name.startswith("height") or term.items[1:] == [2]
        # The heights of single linkage are the same in whatever order its ties are settled.
        if trace.settings["linkage"] != "single":
            yield _merge_leads(trace)[: merged - is_height]
        if not is_height:
            yield np.diff(np.asarray(trace.merges)[: merged + 1, 2])
    elif "swaps" in features:
        medoids = [step.marks["medoids"] for step in steps[1:] if "medoids" in step.marks]
        # A cost adds up a rounded distance for each point.
        for before in medoids[: max(len(steps) - 2, 0)]:
            yield _behind_least(swap_costs(trace.between(), before).ravel()) / len(trace.points)
        if medoids and term.name not in _NEED_NO_LABELS:
            yield _behind_least(trace.between(medoids[-1]))
    else:
        for step in steps[: -1 if term.name in _NEED_NO_LABELS else None]:
            if step.phase in ("assign", "batch"):
                yield _behind_least(distances(step.centroids, trace.points, trace.metric))


def _behind_least(table: Floats) -> Floats:
    behind: Floats = np.sort(table, axis=0)[1:] - table.min(axis=0)
    return behind


def _merge_leads(trace: Trace) -> Floats:
    """For each merge, how much farther the nearest third cluster was from one of its two."""
    linkage, leads = trace.settings["linkage"], []
    power = 2 if linkage == "ward" else 1

    def formula(to_a: Floats, to_b: Floats, a_to_b: Floats, *sizes: Floats) -> Floats:
        # The two least distances are those of the pair itself.
        leads.append(np.sort([*to_a, *to_b])[2] ** (1 / power) - a_to_b ** (1 / power))
        return LINKAGES[linkage](to_a, to_b, a_to_b, *sizes)

    agglomerate(trace.between() ** power, formula)
    return np.array(leads)
