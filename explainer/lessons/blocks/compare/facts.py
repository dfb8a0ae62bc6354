"""The words of a comparison: two lines under each plot, and a status for all the runs together."""

import numpy as np

from explainer.core import Step, Trace
from explainer.scenarios import Run
from explainer.theme import Strings
from explainer.theme.captions import step_name


def step_facts(run: Run, runs: list[Run], strings: Strings) -> list[list[str]]:
    """For each step of `run`, which is one of `runs`: its measure, and what the step does."""
    trace, facts = run.trace, []
    if _in_step(runs):
        return [_round_facts(trace, step, strings) for step in trace.steps]
    measure = (
        strings("compare.k", k=trace.k) if "k" in run.features else strings("compare.points", count=len(run.points))
    )
    for step in trace.steps:
        # A step that measures nothing leaves the last measure standing.
        measure = _measure(trace, step, strings) or measure
        facts.append([measure, _ending(trace, strings) if step.last else step_name(trace, step.index, strings)])
    return facts


def statuses(runs: list[Run], paced: bool, strings: Strings) -> list[str]:
    """One for each step of the shared controls."""
    longest = max((run.trace for run in runs), key=lambda trace: len(trace.steps))
    *steps, last = longest.steps
    if _in_step(runs):
        told = [strings(f"compare.phase_{step.phase}", step=step_name(longest, step.index, strings)) for step in steps]
    else:
        told = [
            strings("compare.paced" if paced else "compare.step", step=step.index, last=last.index) for step in steps
        ]
    if not (lowest := lowest_inertia(runs)):
        return [*told, strings("compare.ended")]
    key = "compare.ended_level" if len(lowest) == len(runs) else "compare.ended_lowest"
    return [*told, strings(key, inertia=runs[lowest[0]].trace.inertia)]


def lowest_inertia(runs: list[Run]) -> list[int]:
    """The places of the runs that end lowest. There are none unless lower is better: with the same points and k."""
    alike = all(run.trace.k == runs[0].trace.k and np.array_equal(run.points, runs[0].points) for run in runs)
    if not (alike and _in_step(runs)):
        return []
    least = min(run.trace.inertia for run in runs)
    return [index for index, run in enumerate(runs) if run.trace.inertia <= least * (1 + 1e-9)]


def notes_on_facts(runs: list[Run], strings: Strings) -> list[str]:
    measures = {
        (next((name for step in run.trace.steps for name in step.measures), ""), run.trace.metric) for run in runs
    }
    notes = [strings("compare.own_measures")] if len(measures) > 1 else []
    marks = {name for run in runs for name in run.trace.steps[-1].marks}
    return notes + [strings(f"compare.key_{name}") for name in ("core", "covariances", "medoids") if name in marks]


def _in_step(runs: list[Run]) -> bool:
    """Runs of Lloyd's loop all assign at one step and update at the next, so one sentence describes them all."""
    return all("lloyd" in run.features for run in runs)


def _round_facts(trace: Trace, step: Step, strings: Strings) -> list[str]:
    scores = strings("compare.inertia", inertia=step.inertia) if step.labelled else strings("compare.k", k=trace.k)
    if step.sizes is not None and (empty := int((step.sizes == 0).sum())):
        scores += f" · {strings('compare.empty', count=empty)}"
    if step.last:
        return [scores, strings(f"compare.stop_{trace.stop}", count=trace.iterations)]
    switches = step.phase == "assign" and step.round > 1
    return [scores, strings("compare.switched", count=len(step.changed)) if switches else ""]


def _measure(trace: Trace, step: Step, strings: Strings) -> str:
    measures = step.measures
    if trace.merges is not None and step.last:
        measures = {"height": trace.merges[: step.marks["merged"], 2].max(initial=0)}
    for name, value in measures.items():
        key = f"compare.measure_{name}"
        return strings(key, value=value) if key in strings.table else f"{name} {strings.number(value)}"
    return ""


def _ending(trace: Trace, strings: Strings) -> str:
    noise = int((trace.labels < 0).sum())
    clusters = strings("compare.clusters", count=int((trace.sizes > 0).sum()))
    return f"{clusters} · {strings('compare.noise', count=noise)}" if noise else clusters
