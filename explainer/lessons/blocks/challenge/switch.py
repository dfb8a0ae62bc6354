"""Which of these points are about to change cluster?"""

import math
from collections.abc import Iterator
from itertools import product

from explainer.lessons.blocks.challenge.case import Case, ChallengeOption, Label
from explainer.lessons.blocks.challenge.plotted_run import Contest, PlottedRun, Unclear

_OPTIONS = 6
_MOST_SWITCHING = 3
# The gap between the points on offer, as shares of the plot: the preferred one, then the least.
_APART = (0.15, 0.07)


def cases(plotted: PlottedRun, step: int, _subject: int | None) -> Iterator[Case]:
    if len(plotted.trace.steps[step].changed) == 0:
        raise Unclear("no point switches cluster")
    fair = sorted((contest for contest in plotted.contests(step) if not contest.tied), key=lambda one: one.interest)
    switching = [contest for contest in fair if contest.switches]
    if not switching:
        raise Unclear("the only points that switch are ties, or almost ties")
    chosen: list[Contest] = []
    # On a few points, seldom more than one switches. So an exam always offers one, and tells every student so.
    several = plotted.random is None
    # On a page, how many switch varies from step to step, or it could be guessed.
    count = 1 + (plotted.trace.steps[step].round - 1) % _MOST_SWITCHING if several else 1
    _add_apart(chosen, switching, count, plotted)
    _add_apart(chosen, [contest for contest in fair if not contest.switches], _OPTIONS, plotted)
    if len(chosen) == 1:
        raise Unclear("the points lie too close together to choose between")
    yield _case(plotted, step, plotted.arranged(chosen, lambda contest: contest.point.tolist()), several)


def _case(plotted: PlottedRun, step: int, contests: list[Contest], several: bool) -> Case:
    say, indices = plotted.say, [contest.index for contest in contests]
    options, clusters = [], set()
    for value, (name, contest) in enumerate(zip(plotted.option_names(indices), contests, strict=True)):
        own, other = contest.was_in, contest.ranking[0 if contest.switches else 1]
        assert own is not None
        clusters |= {own, other}
        label = Label(say("in_cluster", cluster=own + 1), say.at(contest.point), name)
        squares = {"to_other": contest.squared[other], "to_own": contest.squared[own]}
        working = say("switches" if contest.switches else "stays", other=other + 1, **squares)
        options.append(ChallengeOption(value, label, contest.switches, working))
    centroids = plotted.trace.steps[step].centroids
    return Case(
        step,
        {"points": indices},
        Label(say("switch" if several else "switch_one")),
        say("switch_how"),
        [say("switch_answer")],
        options,
        several=several,
        givens=[say.centre("centroid", cluster, centroids[cluster]) for cluster in sorted(clusters)],
        facts=say.units,
        rings=indices,
    )


def _add_apart(chosen: list[Contest], candidates: list[Contest], most: int, plotted: PlottedRun) -> None:
    for share, candidate in product(_APART, candidates):
        gaps = (math.dist(candidate.point, other.point) for other in chosen)
        if len(chosen) < most and all(gap >= share * plotted.extent for gap in gaps):
            chosen.append(candidate)
