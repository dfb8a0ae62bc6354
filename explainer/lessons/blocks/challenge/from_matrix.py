"""The merge, swap and core challenges, asked from a table of distances where a plot would mislead.

All arithmetic uses the entries as they are printed, so that a student's working reaches the same numbers.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, zip_longest

import numpy as np

from explainer.core import Floats, Step
from explainer.core.distances import reach
from explainer.lessons.blocks.challenge.case import Case, ChallengeOption, Label
from explainer.lessons.blocks.challenge.core_point import ROLES
from explainer.lessons.blocks.challenge.plotted_run import PlottedRun, Unclear
from explainer.lessons.exhibit import Table
from explainer.lessons.playback.matrix_steps import cluster_name, printed

_OPTIONS = 4
# A wrong option must be worse than the right one by this share, which rounding in the working cannot undo.
_TIE = 0.002
_LINKAGES: dict[str, Callable[[Floats], np.floating]] = {"single": np.min, "complete": np.max, "average": np.mean}


def rank(step: Step) -> int:
    """A merge of two single points does not use the linkage, so it comes late. The last merge has no rival."""
    assert step.sizes is not None
    return 2 if len(step.sizes) == 1 else len(step.marks.get("highlight", ())) == 2


def merge(plotted: PlottedRun, step: int, _subject: int | None) -> Iterator[Case]:
    trace, say, (names, between) = plotted.trace, plotted.say, _matrix(plotted)
    before, linkage = trace.steps[step - 1].labels, trace.settings["linkage"]
    assert before is not None
    clusters = sorted(np.flatnonzero(before == label).tolist() for label in np.unique(before))
    if len(clusters) == 2:
        raise Unclear("only two clusters are left")
    pairs = list(combinations(clusters, 2))
    gaps = [float(_LINKAGES[linkage](between[np.ix_(*pair)])) for pair in pairs]
    best, *others = np.argsort(gaps, kind="stable").tolist()
    if gaps[others[0]] <= gaps[best] * (1 + _TIE):
        raise Unclear("two merges tie, or almost tie")
    if plotted.random is not None:
        # Small clusters tend to merge first, so in an exam the wrong pairs are as near the right one's size as can be.
        sizes = [len(one) + len(other) for one, other in pairs]
        others = sorted(plotted.random.permutation(others).tolist(), key=lambda at: abs(sizes[at] - sizes[best]))

    def named(at: int) -> str:
        one, other = (cluster_name(names, rows, most=len(rows)) for rows in pairs[at])
        return say("merge_pair", one=one, other=other)

    options = []
    for at in plotted.arranged([best, *others][:_OPTIONS], lambda at: [at]):
        terms = list(map(say.strings.number, between[np.ix_(*pairs[at])].flat))
        listed = say.strings("number.separator").join(terms)
        working = say(f"matrix_{linkage}", terms=listed, sum=" + ".join(terms), count=len(terms))
        working = terms[0] if len(terms) == 1 else f"{working} = {say.strings.number(gaps[at])}"
        options.append(ChallengeOption(at, Label(named(at)), at == best, say("distance", sum=working)))
    now = ", ".join(cluster_name(names, rows, most=len(rows)) for rows in clusters)
    yield Case(
        step,
        {"pairs": [pairs[option.value] for option in options]},
        Label(say("merge")),
        say("matrix_how"),
        [say("merge_answer", pair=named(best), distance=gaps[best])],
        options,
        facts=[say("matrix_clusters", clusters=now), say(f"merge_{linkage}")],
        # The table before this merge has the answer in a box. The next table would give away the next question.
        drawing={"until": step - 1},
        tables=[_table(plotted)],
    )


def swap(plotted: PlottedRun, step: int, _subject: int | None) -> Iterator[Case]:
    say, (names, between) = plotted.say, _matrix(plotted)
    before, after = (plotted.trace.steps[index].marks["medoids"].tolist() for index in (step - 1, step))
    swaps = [(old, new) for old in before for new in range(len(names)) if new not in before]
    terms = {(old, new): between[list({*before, new} - {old})].min(axis=0) for old, new in swaps}
    best = next((old, new) for old, new in zip(before, after, strict=True) if old != new)
    worse = [one for one in swaps if terms[one].sum() > terms[best].sum() * (1 + _TIE)]
    if not worse:
        raise Unclear("every other swap saves as much, or nearly")
    # A page offers the best rivals. An exam draws them, and no point comes in twice, or that would point to the answer.
    worse = plotted.arranged(worse, lambda one: [terms[one].sum()])
    rivals = {new: (old, new) for old, new in reversed(worse) if new != best[1]}.values()
    offered = [best, *sorted(rivals or worse, key=worse.index)][:_OPTIONS]

    def cost(distances: Floats) -> str:
        return f"{' + '.join(map(say.strings.number, distances))} = {say.strings.number(distances.sum(), 10)}"

    options = [
        ChallengeOption(
            swaps.index((old, new)),
            Label(say("matrix_swap", old=names[old], new=names[new])),
            (old, new) == best,
            say.strings("matrix.medoids_cost", sum=cost(terms[old, new])),
        )
        for old, new in plotted.arranged(offered, list)
    ]
    now = say.strings.number(between[before].min(axis=0).sum(), 10)
    yield Case(
        step,
        {"swaps": [swaps[option.value] for option in options]},
        Label(say("swap")),
        say("matrix_how"),
        [say("matrix_swap_answer", old=names[best[0]], new=names[best[1]])],
        options,
        facts=[say("matrix_medoids", names=", ".join(names[row] for row in before)), say("swap_cost", cost=now)],
        tables=[_table(plotted)],
    )


def core(plotted: PlottedRun, step: int, point: int | None) -> Iterator[Case]:
    trace, say, (names, between) = plotted.trace, plotted.say, _matrix(plotted)
    eps, least = trace.settings["eps"], trace.settings["min_points"]
    near = between <= printed(eps)
    if (near != (trace.between() <= reach(eps))).any():
        raise Unclear("a distance is so near to eps that its printed digits put it on the wrong side")
    is_core = near.sum(axis=1) >= least
    roles = np.where(is_core, 0, np.where(near[:, is_core].any(axis=1), 1, 2))
    # Each role comes up in turn, in an order that cannot be guessed.
    random = plotted.random or np.random.RandomState(int(near.sum()))
    by_role = [random.permutation(np.flatnonzero(roles == role)).tolist() for role in random.permutation(len(ROLES))]
    in_turn = [row for turn in zip_longest(*by_role) for row in turn if row is not None]
    for row in in_turn if point is None else [point]:
        within = ", ".join(names[other] for other in np.flatnonzero(near[row]))
        told = [say("matrix_within", names=within)]
        told.append(say("core_enough" if is_core[row] else "core_too_few", count=near[row].sum(), least=least))
        if not is_core[row]:
            anchor = int(np.where(is_core, between[row], np.inf).argmin())
            key = f"matrix_{ROLES[roles[row]]}" if is_core.any() else "core_none"
            told.append(say(key, name=names[anchor], distance=between[row, anchor], eps=eps))
        yield Case(
            step,
            {"point": row},
            Label(say("matrix_core", name=names[row])),
            say("matrix_how"),
            [" ".join(told)],
            [ChallengeOption(at, Label(say(f"role_{role}")), at == roles[row]) for at, role in enumerate(ROLES)],
            facts=[say("core_settings", eps=eps, least=least), say("matrix_equal")],
            drawing={"until": len(trace.steps) - 1},
            tables=[_table(plotted)],
        )


def _matrix(plotted: PlottedRun) -> tuple[list[str], Floats]:
    between = np.vectorize(printed, otypes=[float])(plotted.trace.between())
    return plotted.names or [str(row + 1) for row in range(len(between))], between


def _table(plotted: PlottedRun) -> Table:
    strings, (names, between) = plotted.say.strings, _matrix(plotted)
    rows = [[name, *map(strings.number, row)] for name, row in zip(names, between, strict=True)]
    return Table([strings("data.row"), *names], rows, strings("matrix.table"))


KINDS = {"merge": merge, "swap": swap, "core": core}
