"""A small run's table of distances at each step: its entries, which of them are lit, and the arithmetic under it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Context, Decimal

import numpy as np
from numpy.typing import NDArray

from explainer.core import Floats, Step
from explainer.core.distances import TIE, reach
from explainer.core.hierarchical import LINKAGES
from explainer.core.trace import NO_CLUSTER
from explainer.scenarios import Run
from explainer.theme import Strings


@dataclass
class StepTable:
    """Each line of the table stands for the rows in `members`, and is in the cluster in `labels`."""

    members: list[list[int]]
    labels: list[int]
    entries: Floats
    # For each class of matrix.css, an array that is true at the entries that have it.
    lights: dict[str, NDArray[np.bool]] = field(default_factory=dict)
    # The working under the table: a sentence, a line for each sum, and another sentence.
    opening: str = ""
    sums: list[str] = field(default_factory=list)
    closing: str = ""
    # DBSCAN's count of neighbours for each line.
    counts: list[str] = field(default_factory=list)
    # The two lines that the next merge folds into one.
    fold: tuple[int, ...] = ()
    # How each entry of a merged cluster was found, by its two lines.
    origins: dict[tuple[int, int], str] = field(default_factory=dict)


def row_names(run: Run) -> list[str]:
    return run.dataset.names or [str(row + 1) for row in range(len(run.points))]


def cluster_name(names: list[str], rows: list[int], most: int = 3) -> str:
    if len(rows) == 1:
        return names[rows[0]]
    return "{" + ", ".join([*(names[row] for row in rows[:most]), *["…"] * (len(rows) > most)]) + "}"


def step_tables(run: Run, strings: Strings) -> list[StepTable]:
    """One for each step. A hierarchy's cut has none of its own, since it goes back to the table of an earlier step."""
    if "merges" in run.features:
        return list(_merges(run, strings))
    explain = _neighbours if "neighbours" in run.features else _medoids if "swaps" in run.features else _clusters
    between, tables = run.trace.between(), []
    for step in run.trace.steps:
        labels = [NO_CLUSTER] * len(between) if step.labels is None else step.labels.tolist()
        tables.append(StepTable([[row] for row in range(len(between))], labels, between))
        explain(tables[-1], run, step, strings)
    return tables


def _clusters(table: StepTable, run: Run, step: Step, strings: Strings) -> None:
    labels = np.array(table.labels)
    table.lights["lit"] = (labels == labels[:, None]) & (labels != NO_CLUSTER)
    table.opening = strings("matrix.same_cluster") if step.labelled else ""


def _medoids(table: StepTable, run: Run, step: Step, strings: Strings) -> None:
    rows, medoids = np.arange(len(table.entries)), step.marks["medoids"]
    table.lights["lit"] = np.tile(np.isin(rows, medoids), (len(rows), 1))
    table.opening = strings("matrix.medoids")
    if step.labelled:
        own = table.lights["least"] = rows == medoids[table.labels][:, None]
        terms = table.entries[own].tolist()
        result = _result(step.measures["cost"], sum(map(printed, terms)), strings)
        table.opening += " " + strings("matrix.medoids_nearest")
        table.closing = strings("matrix.medoids_cost", sum=f"{' + '.join(map(strings.number, terms))} {result}")


def _neighbours(table: StepTable, run: Run, step: Step, strings: Strings) -> None:
    eps, needed, names = step.marks["radius"], run.trace.settings["min_points"], row_names(run)
    near = table.lights["lit"] = table.entries <= reach(eps)
    tests = {True: f" ≥ {needed}", False: f" < {needed}"} if "core" in step.marks else {}
    table.counts = [f"{count}{tests.get(count >= needed, '')}" for count in near.sum(axis=1).tolist()]
    table.opening = strings("matrix.neighbours", eps=eps)
    used = table.lights["least"] = np.zeros_like(near)
    for row in step.changed.tolist() if step.phase == "grow" else ():
        core = min(step.marks["discs"], key=table.entries[row].__getitem__)
        used[core, row] = True
        values = {"name": names[row], "core": names[core], "distance": table.entries[core, row], "eps": eps}
        table.sums.append(strings("matrix.neighbours_join", **values))
    for kind in ("core", "noise"):
        if step.phase == kind and len(rows := step.marks[kind]):
            table.closing = strings(f"matrix.neighbours_{kind}", names=", ".join(names[row] for row in rows))


def _merges(run: Run, strings: Strings) -> Iterator[StepTable]:
    """A merged cluster takes the place of its first row, as it does in `agglomerate`."""
    trace, names, n = run.trace, row_names(run), len(run.points)
    assert trace.merges is not None
    linkage, between = trace.settings["linkage"], trace.between()
    members = {row: [row] for row in range(n)}
    entries = {(one, other): between.item(one, other) for one in members for other in members}
    origins: dict[tuple[int, int], str] = {}
    opening, sums = "", list[str]()
    for step in trace.steps[:n]:
        nodes, made = sorted(members, key=members.__getitem__), n + step.index
        cells = {(i, j): (one, other) for i, one in enumerate(nodes) for j, other in enumerate(nodes)}
        values = np.reshape([entries[pair] for pair in cells.values()], (len(nodes), -1))
        assert step.labels is not None
        labels = step.labels[[members[node][0] for node in nodes]].tolist()
        table = StepTable([members[node] for node in nodes], labels, values, opening=opening, sums=sums)
        table.origins = {cell: origins[pair] for cell, pair in cells.items() if pair in origins}
        is_new, is_apart = (np.array(nodes) == made - 1) & (made > n), ~np.eye(len(nodes), dtype=bool)
        table.lights["new"] = (is_new | is_new[:, None]) & is_apart
        if len(nodes) == 1:
            table.opening = strings("matrix.merge_done")
            yield table
            return

        table.fold = tuple(sorted(nodes.index(node) for node in trace.merges[step.index, :2]))
        a, b = (nodes[line] for line in table.fold)
        chosen = np.isin(nodes, [a, b])
        table.lights["least"] = chosen & chosen[:, None] & is_apart
        tied = table.lights["tied"] = (values <= entries[a, b] * (1 + TIE)) & is_apart & ~table.lights["least"]
        pair = {"one": cluster_name(names, members[a]), "other": cluster_name(names, members[b])}
        table.closing = strings("matrix.merge_tie" if tied.any() else "matrix.merge_next", least=entries[a, b], **pair)
        yield table

        sizes = len(members[a]), len(members[b])
        opening = strings(f"matrix.merge_{linkage}", a=sizes[0], b=sizes[1], height=entries[a, b], **pair)
        members[made], entries[made, made], sums = sorted(members.pop(a) + members.pop(b)), 0.0, []
        for node in (node for node in nodes if node not in (a, b)):
            old = entries[a, node], entries[b, node], entries[a, b]
            value, working = _new_entry(linkage, old, (*sizes, len(members[node])), strings)
            sums.append(f"{cluster_name(names, members[node])}: {working}")
            origin = strings("matrix.origin", merge=step.index + 1, working=working)
            origin += " " + _from_points(run, members[made], members[node], strings)
            entries[made, node] = entries[node, made] = value
            origins[made, node] = origins[node, made] = origin


def _new_entry(linkage: str, old: tuple[float, ...], sizes: tuple[int, ...], strings: Strings) -> tuple[float, str]:
    """The distance from the merge of A and B to C, and its arithmetic. `old` is A to C, B to C, and A to B."""
    power = 2 if linkage == "ward" else 1
    value, from_printed = (
        float(LINKAGES[linkage](*np.power(given, power), *np.array(sizes)) ** (1 / power))
        for given in (old, list(map(printed, old)))
    )
    (to_a, to_b, height), (a, b, c) = map(strings.number, old), sizes
    if linkage == "ward":
        working = f"√(({a + c}×{to_a}² + {b + c}×{to_b}² − {c}×{height}²) / {a + b + c})"
    elif linkage == "average":
        working = f"({to_a} + {to_b}) / 2" if a == b == 1 else f"({a}×{to_a} + {b}×{to_b}) / {a + b}"
    else:
        working = strings(f"matrix.sum_{linkage}", one=to_a, other=to_b)
    return value, f"{working} {_result(value, from_printed, strings)}"


def _from_points(run: Run, one: list[int], other: list[int], strings: Strings) -> str:
    """The same entry by the linkage's definition, which uses the points and no earlier table."""
    linkage, between, names = run.trace.settings["linkage"], run.trace.between(one, other), row_names(run)
    if linkage == "ward":
        gap = math.dist(run.points[one].mean(axis=0), run.points[other].mean(axis=0))
        return strings("matrix.origin_ward", a=len(one), b=len(other), gap=gap)
    if linkage == "average":
        return strings("matrix.origin_average", count=between.size, total=between.sum())
    row, column = divmod(int(between.argmin() if linkage == "single" else between.argmax()), len(other))
    return strings(f"matrix.origin_{linkage}", one=names[one[row]], other=names[other[column]])


def printed(value: float) -> float:
    """The number that `Strings.number` writes."""
    return float(Context(max(4, Decimal(value).adjusted() + 1), ROUND_HALF_UP).create_decimal_from_float(value))


def _result(value: float, from_printed: float, strings: Strings) -> str:
    """A sum of rounded numbers may miss the last digit of its result, and then it must not claim to be equal."""
    return f"{'=' if strings.number(value) == strings.number(from_printed) else '≈'} {strings.number(value)}"
