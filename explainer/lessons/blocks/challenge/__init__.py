"""`/// challenge | NAME`: the reader predicts a step on the plot, and the trace marks it."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import Literal

import numpy as np
from pydantic import Field

from explainer.core.distances import USUAL_METRICS
from explainer.errors import suggest
from explainer.lessons.block import Block, Options
from explainer.lessons.blocks.challenge import from_matrix
from explainer.lessons.blocks.challenge.case import Case
from explainer.lessons.blocks.challenge.kinds import KINDS, ChallengeKind, KindName
from explainer.lessons.blocks.challenge.plotted_run import PlottedRun, Unclear
from explainer.lessons.page import Page
from explainer.lessons.playback.embed import embed_run, page_rows
from explainer.lessons.playback.matrix import MOST_NUMBERED
from explainer.lessons.playback.options import row_called, step_index
from explainer.lessons.playback.views import prepare_view
from explainer.lessons.questions import add_question, no_questions_within
from explainer.scenarios import Run
from explainer.theme import Strings

_CASES = 6
_SUGGESTED_STEPS = 3
_NO_STEP_WORKS = "No step of this run works. Try another kind, other settings, or a start further from the answer."


class ChallengeOptions(Options):
    kind: KindName | None = None
    step: str | None = None
    point: str | None = None
    cluster: int | None = None
    show: Literal["matrix"] | None = None
    # Its marks in an exam.
    points: float = Field(1, gt=0, le=1000)


def read_challenge(
    block: Block, run: Run, strings: Strings, random: "np.random.RandomState | None" = None
) -> tuple[str, Iterator[Case]]:
    """The kind, and its cases: first the one that the author asked for, and then others for practice."""
    options = block.options(ChallengeOptions)
    name = _kind_name(block, options, run)
    kind = KINDS[name]
    if options.show or run.trace.metric not in USUAL_METRICS:
        kind = _from_matrix(block, name, run)
    elif (columns := len(run.dataset.columns)) > 2:
        raise block.place.error(
            f"'{run.name}' has {columns} columns, so what looks nearest on a plot may not be. "
            "Use a scenario with one or two."
        )
    plotted = PlottedRun(run, page_rows(run), strings, random)
    first = _first_case(block, options, name, kind, plotted, _subject(block, options, kind, run, plotted))
    return name, chain([first], _other_cases(first, kind, plotted))


def render(block: Block, page: Page) -> str:
    run = page.run(block.argument, block.place)
    kind, found = read_challenge(block, run, page.strings)
    cases = list(islice(found, _CASES))
    with no_questions_within(block, page):
        caption = page.caption(block)
    first = run.trace.steps[0]
    # The digits of a map may differ between machines, so they stay out of the key.
    start = str(np.asarray(first.marks.get("medoids", []) if run.source.is_matrix else first.centroids).tolist())
    # Saved answers go by this key, and for k-means it holds only the start.
    start += "" if "lloyd" in run.features else json.dumps(dict(run.trace.settings)) + str(run.spec.scale)
    key, number = add_question(page, kind, run.dataset.fingerprint, start, *(str(case.data) for case in cases))
    script = "from-matrix" if cases[0].tables else KINDS[kind].script
    page.use(scripts=["blocks/challenge"], styles=["plot", "question", "challenge"])
    page.use(styles=["challenge-choose"] if script == "choose" else [])
    page.use(styles=["tables"] if cases[0].tables else [])
    page.offer_script(f"blocks/challenge/{script}")
    return page.render(
        "blocks/challenge.html",
        key=key,
        number=number,
        kind=kind,
        script=script,
        run=run,
        trace=embed_run(run, page),
        cases=cases,
        matrix=cases[0].tables and prepare_view("matrix", run, page, block.place),
        caption=caption,
    )


def _kind_name(block: Block, options: ChallengeOptions, run: Run) -> str:
    fitting = [name for name, kind in KINDS.items() if run.features.intersection(kind.needs)]
    if not fitting:
        raise block.place.error(
            f"a challenge is marked by an algorithm's own rule, and '{run.name}' has none that it knows. "
            "Ask about it in a quiz."
        )
    if options.kind and options.kind not in fitting:
        lack = run.lack(KINDS[options.kind].needs[0], f"'kind: {options.kind}'")
        raise block.place_of("kind").error(f"{lack} For this run, the kind can be {' or '.join(fitting)}.")
    return options.kind or fitting[0]


def _from_matrix(block: Block, name: str, run: Run) -> ChallengeKind:
    """The same kind, asked from the table of distances in place of the plot."""
    data = "is a matrix" if run.source.is_matrix else f"uses {run.trace.metric} distances"
    why = "" if run.trace.metric in USUAL_METRICS else f"'{run.name}' {data}, so a plot of it would mislead. "
    if name not in from_matrix.KINDS:
        kinds = ", ".join(from_matrix.KINDS)
        raise block.place.error(f"{why}'{name}' cannot be asked from a table of distances. These kinds can: {kinds}.")
    if run.trace.settings.get("linkage") == "ward":
        raise block.place_of("show").error("Ward's linkage is worked out from coordinates. Remove 'show'.")
    if len(run.points) > MOST_NUMBERED or run.dataset.image:
        raise block.place.error(
            f"{why}A challenge on a table of distances takes up to {MOST_NUMBERED} rows, not {len(run.points):,}. "
            "Use a smaller scenario, or ask about it in a quiz."
        )
    return replace(KINDS[name], cases=from_matrix.KINDS[name], rank=from_matrix.rank)


def _subject(block: Block, options: ChallengeOptions, kind: ChallengeKind, run: Run, plotted: PlottedRun) -> int | None:
    """The cluster that the author asks about, or the point, by its place among those on the page."""
    for option in ("point", "cluster"):
        if option in options.model_fields_set and kind.subject != option:
            kinds = " or ".join(f"'kind: {name}'" for name, other in KINDS.items() if other.subject == option)
            raise block.place_of(option).error(f"'{option}' is only for {kinds}. Remove it, or change the kind.")
    if options.cluster is not None:
        if not 1 <= options.cluster <= run.trace.k:
            raise block.place_of("cluster").error(f"there is no cluster {options.cluster}. Use 1 to {run.trace.k}.")
        return options.cluster - 1
    if options.point is None:
        return None
    place, names, count = block.place_of("point"), run.dataset.names or [], len(run.points)
    if (named := row_called(options.point, run, place)) is not None:
        row = named
    elif options.point.isdecimal() and 1 <= float(options.point) <= count:
        row = int(options.point) - 1
    else:
        by_name = f", or a row's name. {suggest(options.point, names)}" if names else "."
        raise place.error(f"there is no point '{options.point}'. Use a number from 1 to {count}{by_name}")
    if row not in plotted.rows:
        nearest = plotted.rows[np.abs(plotted.rows - row).argmin()] + 1
        raise place.error(f"the page draws a sample of this run that leaves this point out. Try point {nearest}.")
    return int(np.searchsorted(plotted.rows, row))


def _first_case(
    block: Block, options: ChallengeOptions, name: str, kind: ChallengeKind, plotted: PlottedRun, subject: int | None
) -> Case:
    place, steps = block.place_of("step"), kind.steps(plotted)
    if options.step is None:
        if found := next(kind.clear_cases(plotted, steps, subject), None):
            return next(found)
        if not steps:
            raise place.error(f"'{name}' asks about {kind.asks_about}, and there is none. {_NO_STEP_WORKS}")
        step = steps[0]
    else:
        step = step_index(options.step, len(plotted.trace.steps), place)
    try:
        if step not in steps:
            raise Unclear(f"'{name}' asks about {kind.asks_about}, and this is not one")
        return next(kind.cases(plotted, step, subject))
    except Unclear as reason:
        advice = _advice(kind, plotted, sorted(steps, key=lambda other: abs(other - step)), subject)
        raise place.error(f"step {step} makes no clear challenge: {reason}. {advice}") from None


def _advice(kind: ChallengeKind, plotted: PlottedRun, nearest_first: list[int], subject: int | None) -> str:
    for asked, opening in ((subject, "Try"), (None, "Leave out the point or cluster, and try")):
        working = islice(kind.clear_cases(plotted, nearest_first, asked), _SUGGESTED_STEPS)
        if steps := sorted(next(cases).step for cases in working):
            return f"{opening} step {' or '.join(map(str, steps))}."
    return _NO_STEP_WORKS


def _other_cases(first: Case, kind: ChallengeKind, plotted: PlottedRun) -> Iterator[Case]:
    """The best of each step in turn, from the first case's step onward, then the next best. No topic repeats."""
    steps = kind.steps(plotted)
    steps = steps[steps.index(first.step) :] + steps[: steps.index(first.step)]
    by_step = islice(kind.clear_cases(plotted, steps), _CASES)
    topics = {_topic(first)}
    for case in chain.from_iterable(zip_longest(*by_step)):
        if case and _topic(case) not in topics:
            topics.add(_topic(case))
            yield case


def _topic(case: Case) -> object:
    """Two cases about the same point, or else the same step and cluster, would feel like the same question."""
    return case.about.get("point", (case.step, case.about.get("cluster")))
