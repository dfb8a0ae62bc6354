"""Which swap of a medoid for a point saves most?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import cycle, islice

import numpy as np

from explainer.core import Floats, Ints, Trace
from explainer.core.distances import distances
from explainer.lessons.blocks.challenge.case import Case, ChallengeOption, Label
from explainer.lessons.blocks.challenge.plotted_run import PlottedRun, Unclear, spread

_OPTIONS = 4
_CANDIDATES = 200
_LISTED_POINTS = 12
# A wrong option saves at most this share of what the right one does.
_CLEARLY_LESS = 0.6
# As shares of the plot: the least move worth asking about, and the gap between the points on offer.
_LEAST_MOVE, _APART = 0.04, 0.1


@dataclass(frozen=True)
class Swap:
    """The medoid of `cluster` gives way to `row`. Points that come nearer `gain` in all, and the others `lose`."""

    cluster: int
    row: int
    gain: float
    lose: float

    @property
    def saves(self) -> float:
        return self.gain - self.lose


def cases(plotted: PlottedRun, step: int, _subject: int | None) -> Iterator[Case]:
    trace, points = plotted.trace, plotted.trace.points
    if plotted.is_sample:
        raise Unclear("the page draws only a sample of the points")
    before, after = (trace.steps[index].marks["medoids"] for index in (step - 1, step))
    cluster = int((before != after).argmax())
    if math.dist(points[before[cluster]], points[after[cluster]]) < _LEAST_MOVE * plotted.extent:
        raise Unclear("the medoid does not move far enough to see")
    to_medoids = distances(points[before], points, trace.metric)
    [best] = _swaps(trace, to_medoids, cluster, after[[cluster]])

    candidates = spread(np.setdiff1d(plotted.rows, before), _CANDIDATES)
    offering = list(islice(cycle(np.roll(np.arange(trace.k), -cluster - 1).tolist()), _OPTIONS - 1))
    if plotted.random is not None:
        # Taking turns lists the right medoid most often. Spare draws stand in for medoids with nothing to offer.
        offering = [*plotted.random.randint(trace.k, size=_OPTIONS - 1).tolist(), *offering]
        # The run takes the first of equal swaps, which would favour the points whose names come first.
        candidates = plotted.random.permutation(np.union1d(candidates, [best.row]))
        swaps = (swap for medoid in range(trace.k) for swap in _swaps(trace, to_medoids, medoid, candidates))
        equal = [swap for swap in swaps if math.isclose(swap.saves, best.saves)]
        best = equal[plotted.random.randint(len(equal))]
    chosen = [best]
    # Each of these medoids offers its most tempting swap that is clearly worse.
    for other in offering:
        for swap in sorted(_swaps(trace, to_medoids, other, candidates), key=lambda swap: -swap.saves):
            taken = points[[*before, *(one.row for one in chosen)]]
            apart = np.linalg.norm(taken - points[swap.row], axis=1).min() >= _APART * plotted.extent
            if apart and len(chosen) < _OPTIONS and swap.saves <= _CLEARLY_LESS * best.saves:
                chosen.append(swap)
                break
    if len(chosen) == 1:
        raise Unclear("every other swap saves as much, or nearly")
    yield _case(plotted, step, plotted.arranged(chosen, lambda swap: points[swap.row].tolist()), best)


def _case(plotted: PlottedRun, step: int, swaps: list[Swap], best: Swap) -> Case:
    say, before, points = plotted.say, plotted.trace.steps[step - 1], plotted.trace.points
    rows = [swap.row for swap in swaps]
    names = dict(zip(rows, plotted.option_names(rows), strict=True))
    cost, options, numbers = before.measures["cost"], [], []
    # Every number has the same decimals: enough for four digits of the cost, and for two of the best saving.
    decimals = max(0, 3 - math.floor(math.log10(cost)), 1 - math.floor(math.log10(best.saves)))

    def shown(units: int) -> str:
        return say.strings.localise(f"{Decimal(units).scaleb(-decimals).normalize():,f}")

    for value, swap in enumerate(swaps):
        terms = _rounded_terms(cost, swap, decimals)
        words, saves = {name: shown(units) for name, units in terms.items()}, terms["cost"] - terms["after"]
        text = say("swap_option", cluster=swap.cluster + 1, name=names[swap.row])
        verdict = say("swap_saves" if saves >= 0 else "swap_adds", amount=shown(abs(saves)))
        label = Label(text, say.at(points[swap.row]), cluster=swap.cluster)
        options.append(ChallengeOption(value, label, swap is best, f"{say('swap_sum', **words)} {verdict}"))
        numbers.append(say("swap_numbers", name=names[swap.row], **words))
    if len(points) <= _LISTED_POINTS:
        medoids = (str(say.centre("medoid", *medoid)) for medoid in enumerate(before.centroids))
        numbers = [say("swap_points", places=say.places(points)), *medoids]
    links = [[int(before.marks["medoids"][swap.cluster]), swap.row] for swap in swaps]
    return Case(
        step,
        {"swaps": [[swap.cluster, swap.row] for swap in swaps]},
        Label(say("swap")),
        say("swap_how"),
        [say("swap_answer", cluster=best.cluster + 1, name=names[best.row])],
        options,
        facts=[say("swap_cost", cost=shown(round(cost * 10**decimals))), *say.units],
        numbers=numbers,
        drawing={"links": links, "names": list(names.items())},
        rings=rows,
    )


def _rounded_terms(cost: float, swap: Swap, decimals: int) -> dict[str, int]:
    """The terms of cost - gain + lose = after, in units of the last decimal, rounded so that the sum still holds.

    The two costs are rounded as usual, because captions print them too. The gain and the loss may go up or down.
    """
    scale = 10**decimals
    before, after = round(cost * scale), round((cost - swap.saves) * scale)
    gain, lose = swap.gain * scale, swap.lose * scale
    pairs = [(whole, whole - before + after) for whole in (math.floor(gain), math.ceil(gain))]
    rounded_gain, rounded_lose = min(pairs, key=lambda pair: max(abs(pair[0] - gain), abs(pair[1] - lose)))
    return {"cost": before, "gain": rounded_gain, "lose": rounded_lose, "after": after}


def _swaps(trace: Trace, to_medoids: Floats, cluster: int, rows: Ints) -> list[Swap]:
    to_others = np.delete(to_medoids, cluster, axis=0).min(axis=0, initial=np.inf)
    change = np.minimum(distances(trace.points[rows], trace.points, trace.metric), to_others) - to_medoids.min(axis=0)
    gains, losses = np.maximum(-change, 0).sum(axis=1), np.maximum(change, 0).sum(axis=1)
    return [Swap(cluster, *swap) for swap in zip(rows.tolist(), gains.tolist(), losses.tolist(), strict=True)]
