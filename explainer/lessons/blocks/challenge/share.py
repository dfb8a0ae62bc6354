"""Which component of a mixture takes most of this point?"""

import math
from collections.abc import Iterator

import numpy as np

from explainer.core import Floats, Step
from explainer.core.distances import distances, nearest
from explainer.core.gaussian_mixture import Mixture, expect, shares_of
from explainer.lessons.blocks.challenge.case import Case, ChallengeOption, Label
from explainer.lessons.blocks.challenge.plotted_run import PlottedRun, Unclear, spread

_OPTIONS = 6
# The least lead of the largest share over the next: to be asked at all, and to be seen by eye.
_TIE, _VISIBLE = 0.05, 0.5
# By this round the components have shapes of their own.
_SHAPED_ROUND = 4


def rank(step: Step) -> int:
    return max(0, _SHAPED_ROUND - step.round)


def cases(plotted: PlottedRun, step: int, point: int | None) -> Iterator[Case]:
    if plotted.trace.k == 1:
        raise Unclear("there is only one component")
    mixture = Mixture.at(plotted.trace.steps[step])
    indices = spread(np.arange(len(plotted.rows))) if point is None else np.array([point])
    points = plotted.trace.points[plotted.rows[indices]]
    shares, nearest_means = shares_of(points, mixture), nearest(points, mixture.means)
    leads = np.diff(np.sort(shares))[:, -1]
    fair = np.flatnonzero(leads >= _TIE).tolist()
    if not fair:
        raise Unclear(f"two components are almost equally likely for {'every' if point is None else 'the'} point")
    # Best is a clear share for a component whose mean is not the nearest, which k-means would get wrong.
    like_k_means = nearest_means == shares.argmax(axis=1)
    for at in sorted(fair, key=lambda at: (leads[at] < _VISIBLE, like_k_means[at], abs(leads[at] - _VISIBLE))):
        yield _case(plotted, step, int(indices[at]), shares[at])


def _case(plotted: PlottedRun, step: int, index: int, shares: Floats) -> Case:
    say, mixture = plotted.say, Mixture.at(plotted.trace.steps[step])
    point, winner = plotted.trace.points[plotted.rows[index]], int(shares.argmax())
    offered = sorted(np.argsort(-shares, kind="stable")[:_OPTIONS].tolist())
    options, numbers = [], []
    for component in offered:
        alone = Mixture(np.ones(1), mixture.means[[component]], mixture.covariances[[component]])
        weight, density = mixture.weights[component], math.exp(expect(point[:, None], alone)[1])
        values = {"cluster": component + 1, "weight": weight, "density": density}
        working = say("share_sum", product=weight * density, share=round(100 * shares[component], 1), **values)
        label = say.centre("component", component, mixture.means[component])
        options.append(ChallengeOption(component, label, component == winner, working))
        numbers.append(say("share_numbers", **values))
    explanation = [say("share_answer", cluster=winner + 1)]
    gaps = distances(point[None], mixture.means, "euclidean")[0]
    near, far = map(say.strings.number, (gaps.min(), gaps[winner]))
    if near != far:
        # The places are printed in the data's units, in which another mean may be the nearer one.
        key = "share_not_nearest_scaled" if say.units else "share_not_nearest"
        sentence = say(key, cluster=gaps.argmin() + 1, near=near, far=far)
        explanation.append(" ".join([sentence, *say.units]))
    return Case(
        step,
        {"point": index},
        Label(say("share", place=say.place(point))),
        say("share_how"),
        explanation,
        options,
        numbers=numbers,
        drawing={"point": index, "links": [[index, mixture.means[component].tolist()] for component in offered]},
        rings=[index],
    )
