"""What several runs have in common, and which of their clusters are alike."""

from dataclasses import dataclass

import numpy as np

from explainer.core import Ints, Trace
from explainer.core.matching import cheapest_pairing
from explainer.core.measures import contingency
from explainer.errors import Place
from explainer.scenarios import Run, Scenarios


def same_space(first: Run, second: Run) -> bool:
    """Whether two runs cluster the very same points, so that their plots and inertias can be compared."""
    return np.array_equal(first.points, second.points)


def same_rows(first: Run, second: Run, scenarios: Scenarios) -> bool:
    """Whether row i is the same thing in both runs, even if they use other columns of it, or other units."""
    ours, theirs = origin(first, scenarios), origin(second, scenarios)
    return np.array_equal(ours.dataset.values, theirs.dataset.values) or (
        _table(ours) is not None and _table(ours) == _table(theirs)
    )


def origin(run: Run, scenarios: Scenarios) -> Run:
    """The run that first read or made this one's data."""
    like = run.spec.data.like
    return origin(scenarios.run(like, Place(run.path)), scenarios) if like else run


def _table(run: Run) -> object:
    data, dataset = run.spec.data, run.dataset
    return data.file and ((run.path.parent / data.file).resolve(), data.sheet, len(dataset.values), dataset.left_out)


@dataclass(frozen=True)
class Match:
    """A run coloured after the earlier run `against`, from which `elsewhere` of its rows differ at the end."""

    against: int
    colours: Ints
    elsewhere: int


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
        matches[index] = Match(against, colours, int((colours[run.trace.labels] != theirs[reference.labels]).sum()))
    return matches


def matching_colours(trace: Trace, reference: Trace, theirs: Ints) -> Ints:
    """Each cluster's place in the palette, so that as many rows as possible end in the colour that they have in
    `reference`, whose clusters have the colours `theirs`. Clusters left over take the lowest colours still free.
    """
    size = max(trace.k, reference.k)
    overlap = contingency(trace.labels, reference.labels, (size, size))
    on_offer = np.append(theirs, np.setdiff1d(np.arange(size), theirs))
    return on_offer[cheapest_pairing(-overlap.astype(np.float64))[: trace.k]]
