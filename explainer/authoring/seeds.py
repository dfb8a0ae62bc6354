"""`explainer seeds`: the endings that a scenario's seeds reach, and a seed that makes a teaching point."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from explainer.core import Trace
from explainer.core.kmeans.runs import runs
from explainer.core.outcomes import Outcome, distinct_outcomes
from explainer.errors import Place
from explainer.scenarios import Run, load_run

MOST_LISTED = 20


@dataclass(frozen=True)
class Goal:
    """What --find looks for: the run with the highest `score`, which is its `quality`."""

    quality: str
    score: Callable[[Trace], float]


GOALS = {
    "worst": Goal("the highest inertia", lambda trace: trace.inertia),
    "best": Goal("the lowest inertia", lambda trace: -trace.inertia),
    "slow": Goal("the most rounds", lambda trace: trace.iterations),
    # A cluster that stays empty shows the point better than one that fills again.
    "empty": Goal("an empty cluster", lambda trace: trace.empty_cluster + (0 in trace.sizes)),
}


def seeds_report(scenario: Path, tries: int = 100, find: str | None = None) -> str:
    """Run the scenario with seeds 0 to `tries` - 1, whether or not its [expect] holds now."""
    run = load_run(scenario, check_expect=False)
    run.need("lloyd", "a search of seeds", Place(scenario))
    if run.spec.data.trace is not None:
        raise Place(scenario).error(f'a saved trace has no seed. Try a scenario that says like = "{run.name}".')
    lines = [f"{notice.place}: note: {notice.message}" for notice in run.notices]
    init = run.trace.init
    if init == "given":
        init = "random"
        lines += [
            f"This scenario gives its own centroids, so its seed changes nothing. They end at {_ending(run.trace)}.",
            'What follows is for init = "random": put that in their place to use one of these seeds.',
            "",
        ]
    return "\n".join(lines + (_find(run, init, tries, find) if find else _list(run, init, tries)))


def _try_seeds(run: Run, init: str, tries: int) -> Iterator[tuple[int, Trace]]:
    spec = run.spec
    return enumerate(runs(run.points, run.trace.k, range(tries), init, spec.max_iter, spec.tol, spec.restarts))


def _list(run: Run, init: str, tries: int) -> list[str]:
    found = distinct_outcomes(_try_seeds(run, init, tries))
    shown = found if len(found) <= MOST_LISTED else found[: MOST_LISTED // 2] + found[-MOST_LISTED // 2 :]
    digits = _digits_to_tell_apart([outcome.inertia for outcome in shown])
    header = ["inertia", "runs", "share", "seed", "rounds", "sizes"]
    table = _aligned([header, *(_row(outcome, tries, digits) for outcome in shown)])
    if hidden := len(found) - len(shown):
        table.insert(1 + MOST_LISTED // 2, f"  ({hidden:,} more between these)")
    lines = [f"{run.name}: {_count(len(found), 'outcome')} from {_tried(run, init, tries)}", "", *table, ""]
    if run.trace.init != "given":
        lines.append(f"The scenario's own seed, {run.spec.seed}, ends at {_ending(run.trace, digits)}.")
    if len(found) == 1:
        return [*lines, f"Every seed tried ends the same way. {_ways_to_vary(run, init)}"]
    return [*lines, "Set 'seed' to one of these, or get lines to paste with --find worst, best, slow or empty."]


def _row(outcome: Outcome, tries: int, digits: int) -> list[str]:
    share = f"{outcome.count / tries:.{0 if tries <= 100 else 1}%}"
    sizes = ", ".join(map(str, outcome.sizes[:10])) + (", ..." if len(outcome.sizes) > 10 else "")
    return [
        _figure(outcome.inertia, digits),
        f"{outcome.count:,}",
        share,
        str(outcome.seed),
        str(outcome.iterations),
        sizes,
    ]


def _aligned(rows: list[list[str]]) -> list[str]:
    """Numbers to the right, and the last column to the left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(["", *map(str.rjust, row[:-1], widths), row[-1]]) for row in rows]


def _find(run: Run, init: str, tries: int, find: str) -> list[str]:
    goal, inertias = GOALS[find], set()

    def score(seeded: tuple[int, Trace]) -> float:
        inertias.add(seeded[1].inertia)
        return goal.score(seeded[1])

    seed, trace = max(_try_seeds(run, init, tries), key=score)
    tried = _tried(run, init, tries)
    if find == "empty" and not trace.empty_cluster:
        return [f"{run.name}: no cluster empties in {tried}.", _ways_to_vary(run, init)]
    lines = [f"{run.name}: of {tried}, seed {seed} has {goal.quality}. It ends at {_ending(trace)}."]
    if find == "worst":
        lines.append(
            f"The best of them ends at inertia {_figure(min(inertias))}."
            if len(inertias) > 1
            else f"But every seed tried ends at that inertia. {_ways_to_vary(run, init)}"
        )
    claims = _claims(find, trace)
    if find == "best":
        lowest = run.measures.best_inertia
        if trace.inertia <= lowest * (1 + 1e-10):
            claims.append("best = true")
        else:
            lines.append(f"Other starts reach {_figure(lowest)}. To match them, raise --tries or 'restarts'.")
    settings = [f'init = "{init}"'] if run.trace.init == "given" else []
    where = "Put the first part above [data] and the second at the end, in place of any that are there:"
    return [*lines, where, "", *settings, f"seed = {seed}", "", "[expect]", *claims]


def _claims(find: str, trace: Trace) -> list[str]:
    claims = [f'stop = "{trace.stop}"']
    if find == "slow":
        return [*claims, f"iterations = {trace.iterations}"]
    if find == "empty":
        return [*claims, "empty_cluster = true", f"smallest_size = {trace.sizes.min()}"]
    # A little room keeps the claim true where the last digits round differently.
    bound, room = ("at_least", 0.999) if find == "worst" else ("at_most", 1.001)
    return [*claims, f"inertia = {{ {bound} = {float(f'{trace.inertia * room:.4g}')} }}"]


def _ways_to_vary(run: Run, init: str) -> str:
    ways = ["restarts = 1"] if run.spec.restarts > 1 else []
    ways += ['init = "anywhere"'] if init != "anywhere" else []
    return f"Try {', '.join([*ways, 'a larger k'])} or more --tries."


def _tried(run: Run, init: str, tries: int) -> str:
    restarts = f", restarts = {run.spec.restarts}" if run.spec.restarts > 1 else ""
    return f'{_count(tries, "seed")} (init = "{init}", k = {run.spec.k}{restarts})'


def _ending(trace: Trace, digits: int = 6) -> str:
    unfinished = "" if trace.stop == "converged" else f", stopped by {trace.stop}"
    return f"inertia {_figure(trace.inertia, digits)} after {_count(trace.iterations, 'round')}{unfinished}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _figure(value: float, digits: int = 6) -> str:
    return f"{value:,.0f}" if 10 ** (digits - 1) <= value < 1e15 else f"{value:,.{digits}g}"


def _digits_to_tell_apart(values: Sequence[float]) -> int:
    distinct = [len({_figure(value, digits) for value in values}) for digits in range(6, 11)]
    return 6 + distinct.index(max(distinct))
