"""Is this point core, border or noise?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from explainer.core import Floats, Ints, Trace
from explainer.core.distances import distances, reach
from explainer.lessons.blocks.challenge.case import Case, ChallengeOption, Label
from explainer.lessons.blocks.challenge.plotted_run import PlottedRun, Unclear, spread

ROLES = ("core", "border", "noise")
# As shares of eps: the answer must hold within the first, and can be seen by eye when it holds within the second.
_TIE, _VISIBLE = 0.01, 0.1
_CANDIDATES = 40
_LISTED_POINTS = 8


@dataclass(frozen=True)
class Neighbourhood:
    """`nearest` lists the `min_points` rows nearest to `row` but for itself. `anchor` is the nearest other core row."""

    row: int
    count: int
    nearest: Ints
    anchor: int | None
    role: str
    margin: float


def cases(plotted: PlottedRun, step: int, point: int | None) -> Iterator[Case]:
    trace = plotted.trace
    if plotted.is_sample:
        raise Unclear("the page draws only a sample of the points, so their neighbours cannot be counted")
    is_core = np.isin(plotted.rows, trace.steps[step].marks["core"])
    roles = np.where(is_core, 0, np.where(trace.labels >= 0, 1, 2))
    asked = [spread(np.flatnonzero(roles == role), _CANDIDATES) for role in range(len(ROLES))]

    def interest(one: Neighbourhood) -> tuple[bool, float]:
        """First those that can be seen by eye, and of them the closest counts."""
        return one.margin < _VISIBLE, abs(one.count - trace.settings["min_points"] + 0.5)

    by_role = []
    for rows in asked if point is None else [np.array([point])]:
        found = (_neighbourhood(trace, row, ROLES[roles[row]], is_core) for row in rows.tolist())
        by_role.append(sorted((one for one in found if one.margin > _TIE), key=interest))
    if not any(by_role):
        raise Unclear("the answer depends on a distance that equals eps, or almost equals it")
    # Each role comes up in turn, in an order that cannot be guessed.
    turns = [[one for one in turn if one] for turn in zip_longest(*by_role)]
    random = plotted.random or np.random.RandomState(turns[0][0].row)
    for turn in turns:
        for place in random.permutation(len(turn)):
            yield _case(plotted, step, turn[place])


def _case(plotted: PlottedRun, step: int, asked: Neighbourhood) -> Case:
    say, trace, points = plotted.say, plotted.trace, plotted.trace.points
    eps, least = trace.settings["eps"], trace.settings["min_points"]
    explanation = [say("core_enough" if asked.role == "core" else "core_too_few", count=asked.count, least=least)]
    if asked.role != "core" and asked.anchor is None:
        explanation.append(say("core_none"))
    elif asked.role != "core":
        gap = _from(trace, asked.row)[asked.anchor]
        explanation.append(say(f"core_{asked.role}", place=say.place(points[asked.anchor]), distance=gap, eps=eps))
    return Case(
        step,
        {"point": asked.row},
        Label(say("core", place=say.place(points[asked.row]))),
        say("core_how"),
        [" ".join(explanation)],
        [ChallengeOption(value, Label(say(f"role_{role}")), role == asked.role) for value, role in enumerate(ROLES)],
        facts=[say("core_settings", eps=eps, least=least), *say.units],
        numbers=list(_numbers(plotted, asked)),
        drawing={
            "point": asked.row,
            "reach": {"eps": eps, "metric": trace.metric},
            "neighbours": asked.nearest[: asked.count - 1].tolist() if asked.count <= least + 1 else [],
            "anchor": asked.anchor if asked.role == "border" else None,
            "until": len(trace.steps) - 1,
        },
        rings=[asked.row],
    )


def _numbers(plotted: PlottedRun, asked: Neighbourhood) -> Iterator[str]:
    say, trace, points = plotted.say, plotted.trace, plotted.trace.points
    if len(asked.nearest) <= _LISTED_POINTS:
        yield say("core_nearest")
        for row in asked.nearest.tolist():
            count = (_from(trace, row) <= reach(trace.settings["eps"])).sum()
            yield say("core_other", place=say.place(points[row]), count=count)
        return
    rank = min(trace.settings["min_points"] - 1, len(asked.nearest))
    yield say("core_ranked", rank=rank, place=say.place(points[asked.nearest[rank - 1]]))
    yield say("core_no_other") if asked.anchor is None else say("core_anchor", place=say.place(points[asked.anchor]))


def _neighbourhood(trace: Trace, row: int, role: str, is_core: NDArray[np.bool_]) -> Neighbourhood:
    eps, least = trace.settings["eps"], trace.settings["min_points"]
    gaps = _from(trace, row)
    count = int((gaps <= reach(eps)).sum())
    gaps[row] = np.inf
    listed = min(least, len(gaps) - 1)
    nearest = gaps.argpartition(listed)[:listed]
    nearest = nearest[np.lexsort((nearest, gaps[nearest]))]
    to_core = np.where(is_core, gaps, np.inf)
    anchor = int(to_core.argmin()) if np.isfinite(to_core.min()) else None
    # The distances that settle it: to the point that would make it core, and then to the nearest core point.
    deciding = [gaps[nearest[least - 2]]] if 2 <= least <= len(gaps) else []
    deciding += [] if role == "core" else [to_core.min()]
    margin = min((abs(float(gap) / eps - 1) for gap in deciding), default=1)
    return Neighbourhood(row, count, nearest, anchor, role, margin)


def _from(trace: Trace, row: int) -> Floats:
    gaps: Floats = distances(trace.points[row : row + 1], trace.points, trace.metric)[0]
    return gaps
