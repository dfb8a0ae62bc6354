"""Which runs show the same rows, and the colours that make their clusters look alike."""

from dataclasses import dataclass

import numpy as np

from explainer import limits
from explainer.core import Ints, Trace
from explainer.core.matching import cheapest_pairing
from explainer.core.measures import contingency
from explainer.core.trace import NO_CLUSTER
from explainer.scenarios import Run, Scenarios


@dataclass(frozen=True)
class Match:
    """A run coloured after the earlier run `against`, from which `elsewhere` of its rows differ at the end."""

    against: int
    colours: Ints
    elsewhere: int


def same_rows(first: Run, second: Run, scenarios: Scenarios) -> bool:
    """Whether row i is the same thing in both runs, even if they use other columns of it, or other units."""
    ours, theirs = scenarios.origin(first), scenarios.origin(second)
    return np.array_equal(ours.source.values, theirs.source.values) or (
        _source_table(ours) is not None and _source_table(ours) == _source_table(theirs)
    )


def _source_table(run: Run) -> object:
    data, dataset = run.spec.data, run.dataset
    rows = data.sheet, data.header, data.skip, data.hidden, len(dataset.values), dataset.left_out
    return data.file and ((run.path.parent / data.file).resolve(), rows)


def match_runs(runs: list[Run], scenarios: Scenarios) -> dict[int, Match]:
    """Match each run with an earlier one on the same rows: the nearest in k, and of those the first."""
    matches: dict[int, Match] = {}
    for index, run in enumerate(runs):
        earlier = [other for other in range(index) if same_rows(runs[other], run, scenarios)]
        if not earlier:
            continue
        _, against = min((abs(runs[other].trace.k - run.trace.k), other) for other in earlier)
        reference = runs[against].trace
        theirs = matches[against].colours if against in matches else np.arange(reference.k)
        colours = matching_colours(run.trace, reference, theirs)
        elsewhere = _row_colours(run.trace, colours) != _row_colours(reference, theirs)
        matches[index] = Match(against, colours, int(elsewhere.sum()))
    return matches


def matching_colours(trace: Trace, reference: Trace, theirs: Ints) -> Ints:
    """Each cluster's place in the palette, so that as many rows as possible end in the colour that they have in
    `reference`, whose clusters have the colours `theirs`. Clusters left over take the lowest colours still free.
    """
    (own, own_places), (other, other_places) = _largest(trace), _largest(reference)
    size = max(len(own), len(other))
    both = (own_places >= 0) & (other_places >= 0)
    overlap = contingency(own_places[both], other_places[both], (size, size))
    partners = cheapest_pairing(-overlap.astype(np.float64))[: len(own)]
    free = np.setdiff1d(np.arange(trace.k + reference.k), theirs)
    available = np.append(theirs[other], free)
    colours = np.empty(trace.k, np.intp)
    colours[own] = available[partners]
    rest = np.setdiff1d(np.arange(trace.k), own)
    colours[rest] = available[size : size + len(rest)]
    return colours


def final_colours(runs: list[Run], matches: dict[int, Match], shown_alone: set[str]) -> dict[int, Ints]:
    """The colours of each run that does not keep its own.

    Among runs that are matched with each other, the first keeps its colours. But if the page also shows some of them
    alone, the first of those keeps its colours, so that it looks the same in both figures.
    """
    families: dict[int, dict[int, Ints]] = {}
    for index, run in enumerate(runs):
        match = matches.get(index)
        family = families[index] = families[match.against] if match else {}
        family[index] = match.colours if match else np.arange(run.trace.k)
    colours = {}
    for index, family in families.items():
        keeper = min(family, key=lambda member: runs[member].name not in shown_alone)
        if index != keeper:
            others = np.setdiff1d(np.concatenate(list(family.values())), family[keeper])
            order = np.concatenate([family[keeper], others])
            renumbered = np.zeros(order.max(initial=0) + 1, np.intp)
            renumbered[order] = np.arange(len(order))
            colours[index] = renumbered[family[index]]
    return colours


def with_spare_colours(colours: Ints) -> list[int]:
    """Then the lower colours that are unused, for clusters that a run has only on its way to the end."""
    return [*colours.tolist(), *np.setdiff1d(np.arange(colours.max(initial=0)), colours).tolist()]


def _largest(trace: Trace) -> tuple[Ints, Ints]:
    """The clusters that are paired, since pairing thousands would take too long, and each row's place among them."""
    clusters = np.sort(np.argsort(-trace.sizes, kind="stable")[: limits.K])
    places = np.full(trace.k + 1, NO_CLUSTER)
    places[clusters] = np.arange(len(clusters))
    return clusters, places[trace.labels]


def _row_colours(trace: Trace, colours: Ints) -> Ints:
    """Noise is a colour of its own."""
    return np.append(colours, NO_CLUSTER)[trace.labels]
