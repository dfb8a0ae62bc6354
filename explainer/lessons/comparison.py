"""What several runs have in common, and which of their clusters are alike."""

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
    ours, theirs = _origin(first, scenarios), _origin(second, scenarios)
    return np.array_equal(ours.dataset.values, theirs.dataset.values) or (
        _table(ours) is not None and _table(ours) == _table(theirs)
    )


def _origin(run: Run, scenarios: Scenarios) -> Run:
    like = run.spec.data.like
    return _origin(scenarios.run(like, Place(run.path)), scenarios) if like else run


def _table(run: Run) -> object:
    data, dataset = run.spec.data, run.dataset
    return data.file and ((run.path.parent / data.file).resolve(), data.sheet, len(dataset.values), dataset.left_out)


def shared_colours(traces: list[Trace]) -> list[Ints]:
    """For runs on the same rows, each cluster's place in the palette.

    As many rows as possible end in the colour that they have in the first run. Clusters that the first run lacks
    follow the run before in the same way.
    """
    first = traces[0]
    colours = [np.arange(first.k)]
    previous = first.labels
    for trace in traces[1:]:
        size = max(trace.k, *(int(used.max()) + 1 for used in colours))
        with_first, with_previous = (
            contingency(trace.labels, other, (size, size)) for other in (first.labels, previous)
        )
        overlap = with_first * (len(trace.labels) + 1.0) + with_previous
        colours.append(cheapest_pairing(-overlap)[: trace.k])
        previous = colours[-1][trace.labels]
    return colours
