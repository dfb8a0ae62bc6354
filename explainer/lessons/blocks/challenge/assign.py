"""Which centroid, or medoid, takes this point?"""

import math
from collections.abc import Iterator

import numpy as np

from explainer.core import Floats
from explainer.lessons.blocks.challenge.case import Case, ChallengeOption, Label, Phrases
from explainer.lessons.blocks.challenge.plotted_run import Contest, PlottedRun, Unclear

_OPTIONS = 6


def cases(plotted: PlottedRun, step: int, point: int | None) -> Iterator[Case]:
    if point is not None and point not in plotted.assigned(step):
        raise Unclear("the point is not in this batch")
    contests = plotted.contests(step, None if point is None else np.array([point]))
    if not contests:
        raise Unclear("the page draws no point of this batch")
    fair = [contest for contest in contests if not contest.tied]
    if not fair:
        first, second = sorted(contests[0].ranking[:2])
        which = (
            "every point ties" if point is None else f"the point ties between centroids {first + 1} and {second + 1}"
        )
        raise Unclear(f"{which}, or almost ties")
    fair.sort(key=lambda contest: (contest.interest[0], not contest.switches, contest.interest[1]))
    for contest in fair:
        yield _case(plotted, step, contest)


def _case(plotted: PlottedRun, step: int, contest: Contest) -> Case:
    say, centroids = plotted.say, plotted.trace.steps[step].centroids
    medoids = "swaps" in say.run.features
    centre, prefix = ("medoid", "medoid") if medoids else ("centroid", "assign")
    options = []
    for cluster in sorted(contest.ranking[:_OPTIONS]):
        label = say.centre(centre, cluster, centroids[cluster])
        working = _working(np.abs(contest.point - centroids[cluster]), contest.squared[cluster], say)
        options.append(ChallengeOption(cluster, label, cluster == contest.winner, working))
    answer = f"{prefix}_stays" if contest.was_in == contest.winner else f"{prefix}_answer"
    return Case(
        step,
        {"point": contest.index},
        Label(say("medoid_question" if medoids else "assign", place=say.place(contest.point))),
        say(f"{prefix}_how"),
        [say(answer, cluster=contest.winner + 1)],
        options,
        facts=say.units,
        rings=[contest.index],
    )


def _working(gaps: Floats, squared: float, say: Phrases) -> str:
    number = say.strings.number
    squares = " + ".join(f"{number(gap)}²" for gap in gaps)
    if "swaps" not in say.run.features:
        return say("squared", sum=f"{squares} = {number(squared)}")
    terms = say.sum(map(number, gaps)) if say.run.trace.metric == "manhattan" else f"√({squares})"
    return say("distance", sum=f"{terms} = {number(math.sqrt(squared))}")
