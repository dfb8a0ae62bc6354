"""`kind: table`: a whole k-means run worked by hand, as a table to fill in or as a question for each of its means."""

from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import product
from string import ascii_uppercase

import numpy as np
from markupsafe import Markup

from explainer.core import Floats, Step, Trace
from explainer.core.distances import nearest, squared_distances
from explainer.errors import Place, Report
from explainer.exams.figures import Figures
from explainer.exams.model import ByHand, ExamQuestion, NumberAnswer, Round, RunStep
from explainer.lessons.block import Block
from explainer.lessons.blocks.quiz.target import Target
from explainer.scenarios import Run
from explainer.theme import Strings

ROUNDS = (2, 3)
CLUSTERS = (2, 3, 4)
_MOST_POINTS, _LARGEST_VALUE = 12, 99
# The widest span of the points, by the number of columns.
_SPANS = {1: 40, 2: 20}
# The least gap between a point's two smallest squared distances that nobody could take for a tie.
_CLEAR_GAP = 0.5
_TOLERANCE = Decimal("0.01")


def why_unsuitable(run: Run, strings: Strings) -> str | None:
    """What keeps a run's points out of a table, whatever its start."""
    columns = run.points.shape[1]
    if run.trace.k not in CLUSTERS:
        return strings("worksheet.why_k")
    if len(run.points) > _MOST_POINTS or columns not in _SPANS:
        return strings("worksheet.why_size", most=_MOST_POINTS)
    if not fits_grid(run.points):
        key = "worksheet.why_scale" if run.scaling else "worksheet.why_grid"
        return strings(key, largest=_LARGEST_VALUE, span=_SPANS[columns])
    return None


def fits_grid(places: Floats) -> bool:
    small = np.abs(places).max() <= _LARGEST_VALUE and np.ptp(places, axis=0).max() <= _SPANS[places.shape[1]]
    return bool(small and (places == places.round()).all())


def steps_of(trace: Trace, phase: str) -> list[Step]:
    return [step for step in trace.steps if step.phase == phase]


def flaws(trace: Trace) -> int:
    """How far a run is from one that a learner can finish, with no doubt about any label."""
    count = rounds_out(trace) + trace.empty_cluster
    for step in steps_of(trace, "assign"):
        squared = np.sort(squared_distances(trace.points, step.centroids), axis=1)
        count += int((squared[:, 1] - squared[:, 0] < _CLEAR_GAP).sum())
        # Someone who rounds the means to one decimal has to reach the same clusters.
        count += int((nearest(trace.points, step.centroids.round(1)) != step.labels).sum())
    return count


def rounds_out(trace: Trace) -> int:
    return min(abs(trace.iterations - rounds) for rounds in ROUNDS)


def letters(run: Run) -> list[str]:
    """The points' own names, if they fit in a column's heading and cannot be taken for centroids' numbers."""
    names = run.dataset.names or []
    suit = len({name for name in names if len(name) <= 2 and name[:1].isalpha()}) == len(run.points)
    return names if suit else list(ascii_uppercase[: len(run.points)])


def check(block: Block, run: Run, strings: Strings, unfair: Report) -> None:
    run.need("lloyd", "'kind: table'", block.place_of("kind"))
    for option in sorted(block.written_options.keys() & {"step", "point", "cluster"}):
        raise block.place_of(option).error(f"a table covers the whole run, so it takes no '{option}'. Remove it.")
    if why := strings("worksheet.why_scale") if run.scaling else why_unsuitable(run, strings):
        raise block.place.error(f"'{run.name}' does not suit a table, because {why}. Try generator = \"grid\".")
    start = np.vstack([run.points, run.trace.steps[0].centroids])
    if not fits_grid(start) or run.trace.stop != "converged" or flaws(run.trace):
        unfair.problem(
            block.place,
            "a table needs a whole-number start that converges in two or three updates, with no near tie and no "
            'empty cluster. Choose another start, or let it vary with init = "random".',
        )


def question(run: Run, figures: Figures, place: Place, points: float, caption: Markup) -> ExamQuestion:
    """The run must have no flaws."""
    page, run = figures.page, replace(run, dataset=replace(run.dataset, names=letters(run)))
    by_hand = _by_hand(run, page.strings)
    return ExamQuestion(
        place,
        "number",
        points,
        page.render("exam/by-hand-task.html", table=by_hand, caption=caption),
        page.render("exam/by-hand-result.html", table=by_hand),
        figure=figures.start(run, place),
        numbers=_means(run, page.strings),
        asks=RunStep(run.fingerprint, 1),
        by_hand=replace(
            by_hand, start_plot=figures.whole_run(run, place, 0), end_plot=figures.whole_run(run, place, -1)
        ),
    )


def _by_hand(run: Run, strings: Strings) -> ByHand:
    trace, figure = run.trace, partial(_figure, strings)

    def places(rows: Floats) -> list[str]:
        shown = [list(map(figure, row)) for row in rows]
        return [strings("worksheet.pair", x=row[0], y=row[1]) if len(row) == 2 else row[0] for row in shown]

    means = [step.centroids for step in steps_of(trace, "update")]
    rounds = [
        Round(
            places(step.centroids),
            [list(map(figure, row)) for row in squared_distances(trace.points, step.centroids).T],
            np.asarray(step.labels).tolist(),
            [] if after is None else places(after),
            figure(np.square(trace.points - step.centroids[step.labels]).sum()),
        )
        for step, after in zip(steps_of(trace, "assign"), [*means, None], strict=True)
    ]
    # Every blank table is as long as the longest run, so that its length gives nothing away.
    is_rounded = bool(np.any(np.array(means) % 0.5))
    return ByHand(letters(run), places(trace.points), len(run.dataset.columns), rounds, max(ROUNDS) + 1, is_rounded)


def _means(run: Run, strings: Strings) -> list[NumberAnswer]:
    """Every variant asks about as many updates as the longest run has, so that the questions give nothing away."""
    updates, numbers = steps_of(run.trace, "update"), []
    for update, cluster, column in product(range(max(ROUNDS)), range(run.trace.k), range(run.points.shape[1])):
        mean = updates[min(update, len(updates) - 1)].centroids[cluster, column]
        target = Target(Decimal(f"{mean:z.12g}"), _TOLERANCE)
        names = {"update": update + 1, "cluster": cluster + 1, "name": run.dataset.columns[column]}
        within = strings("exam.within", tolerance=float(_TOLERANCE))
        name, asked = strings("exam.mean_name", **names), strings("exam.mean", **names)
        numbers.append(NumberAnswer(target, within, strings.localise(target.rounded), name, asked=asked))
    return numbers


def _figure(strings: Strings, value: float) -> str:
    """Two decimals at most, which is exact for whole numbers, halves and their squares."""
    # The slight increase rounds 1.125 up, as schools do.
    return strings.localise(f"{round(float(value) * (1 + 1e-12), 2):zg}")
