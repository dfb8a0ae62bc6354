"""The kinds of challenge. The first that fits a run is its default."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from explainer.core import Step
from explainer.lessons.blocks.challenge import assign, core_point, merge, move, share, swap, switch
from explainer.lessons.blocks.challenge.case import Case
from explainer.lessons.blocks.challenge.plotted_run import PlottedRun, Unclear
from explainer.scenarios.algorithms import Feature

KindName = Literal["assign", "move", "switch", "nudge", "swap", "share", "core", "merge", "table"]


@dataclass(frozen=True)
class ChallengeKind:
    """`cases(plotted, step, subject)` yields the questions about one step, best first, or raises Unclear.

    A run must have one of the features in `needs`. `subject` is the point or cluster that the author asked for.
    The steps of `phases` can be asked about, from `first_round` on; those with the least `rank` are tried first.
    `script` is in templates/scripts/blocks/challenge/.
    """

    cases: Callable[[PlottedRun, int, int | None], Iterator[Case]]
    needs: tuple[Feature, ...]
    phases: tuple[str, ...]
    asks_about: str
    script: str = "choose"
    subject: Literal["point", "cluster"] | None = None
    first_round: int = 0
    rank: Callable[[Step], int] = lambda step: 0

    def steps(self, plotted: PlottedRun) -> list[int]:
        steps = (step for step in plotted.trace.steps if step.phase in self.phases and step.round >= self.first_round)
        return [step.index for step in sorted(steps, key=self.rank)]

    def clear_cases(
        self, plotted: PlottedRun, steps: list[int], subject: int | None = None
    ) -> Iterator[Iterator[Case]]:
        """The cases of each of `steps` that has any."""
        for step in steps:
            with suppress(Unclear):
                cases = self.cases(plotted, step, subject)
                yield chain([next(cases)], cases)


def _after_first_round(step: Step) -> int:
    """The first nudge is a plain mean, so it comes last."""
    return step.round <= 1


KINDS: dict[str, ChallengeKind] = {
    "core": ChallengeKind(
        core_point.cases, ("neighbours",), ("core",), "the step that finds core points", subject="point"
    ),
    "merge": ChallengeKind(merge.cases, ("merges",), ("merge",), "a merge step", rank=merge.rank),
    "share": ChallengeKind(
        share.cases, ("shares",), ("expect",), "an expect step (1, 3, 5, ...)", subject="point", rank=share.rank
    ),
    "swap": ChallengeKind(swap.cases, ("swaps",), ("swap",), "a swap step"),
    "nudge": ChallengeKind(
        move.cases, ("batches",), ("nudge",), "a nudge step (2, 4, 6, ...)", "move", "cluster", rank=_after_first_round
    ),
    "assign": ChallengeKind(
        assign.cases, ("regions", "swaps"), ("assign", "batch"), "an assign step (1, 3, 5, ...)", "assign", "point"
    ),
    "move": ChallengeKind(move.cases, ("lloyd",), ("update",), "an update step (2, 4, 6, ...)", "move", "cluster"),
    "switch": ChallengeKind(
        switch.cases, ("lloyd",), ("assign",), "an assign step after the first (3, 5, 7, ...)", "switch", first_round=2
    ),
    # An exam prints a table of the whole run to fill in. A page has none, and asks for its means one at a time.
    "table": ChallengeKind(move.cases, ("lloyd",), ("update",), "an update step (2, 4, 6, ...)", "move"),
}
