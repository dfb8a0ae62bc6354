"""A run in brief: the steps that stand for it, and a step's picture in words."""

import numpy as np

from explainer.core import Ints, Step
from explainer.core.metrics import OTHER_METRICS
from explainer.figures.step_marks import shown_marks
from explainer.scenarios import Run
from explainer.theme import Strings

_MOST_KEY_STEPS = 6
# With more clusters than this, a description gives only the largest and smallest size.
_MOST_SIZES_SPOKEN = 12
# A run with more steps than this has frames of only its first steps, its last, and an even spread between.
_MOST_STEPS_ALL_FRAMED = 250
_FIRST_FRAMED, _SPREAD_FRAMED, _LAST_FRAMED = 40, 50, 10


def key_steps(run: Run) -> list[int]:
    """At most six steps: the two ends, the first of each phase, the middle, and the earliest others."""
    steps = run.trace.steps
    last = len(steps) - 1
    if run.dataset.image:
        # A photo's steps are heavy, and those in between look much alike.
        return sorted({0, min(1, last), last})
    first_of_phase = sorted({step.phase: step.index for step in reversed(steps)}.values())
    wanted = [0, last, *first_of_phase[:4], *(_late_merges(run) or [(last + 3) // 2]), *range(_MOST_KEY_STEPS)]
    return sorted([index for index in dict.fromkeys(wanted) if index <= last][:_MOST_KEY_STEPS])


def _late_merges(run: Run) -> list[int]:
    """Early merges are too small to see, so these leave one cluster, a few, and a quarter as many as points."""
    if run.trace.merges is None:
        return []
    left = np.array([len(run.points) - step.marks.get("merged", 0) for step in run.trace.steps])
    return [int(abs(left - count).argmin()) for count in (1, min(8, len(run.points) // 3), len(run.points) // 4)]


def framed_steps(run: Run) -> list[int]:
    """The steps that a site publishes and an animation plays."""
    count = len(run.trace.steps)
    if count <= _MOST_STEPS_ALL_FRAMED:
        return list(range(count))
    spread = np.linspace(_FIRST_FRAMED, count - _LAST_FRAMED, _SPREAD_FRAMED, endpoint=False).astype(int).tolist()
    return [*range(_FIRST_FRAMED), *spread, *range(count - _LAST_FRAMED, count)]


def describe(run: Run, index: int, strings: Strings, tiles: bool = False) -> str:
    """A text alternative for the picture of a step."""
    step = run.trace.steps[index]
    if tiles and (tile := run.dataset.tile):
        said = strings("tiles.still", title=run.title, count=len(step.centroids), width=tile.width, height=tile.height)
        if step.sizes is not None and len(step.sizes):
            said += " " + strings("tiles.still_sizes", sizes=spoken_sizes(step.sizes, strings))
        return said
    sentences = [_clusters(run, step, strings), *_marks(run, step, strings)]
    if run.trace.merges is not None:
        merged = step.marks.get("merged", 0)
        sentences.append(strings("figure.with_tree", merged=merged, total=len(run.trace.merges)))
    return " ".join(sentences)


def distance_warning(run: Run, strings: Strings) -> str:
    """For a plot on which distances cannot be judged by eye."""
    if run.trace.metric in OTHER_METRICS:
        return strings("figure.metric", metric=strings(f"words.{run.trace.metric}"))
    return strings("figure.map") if run.source.is_matrix else ""


def describe_clusters(run: Run, sizes: Ints, strings: Strings) -> str:
    subject = "photo" if run.dataset.image else "plot"
    return strings(f"figure.{subject}_clusters", title=run.title, count=len(sizes), sizes=spoken_sizes(sizes, strings))


def spoken_sizes(sizes: Ints, strings: Strings) -> str:
    if len(sizes) > _MOST_SIZES_SPOKEN:
        least, most = sizes.min(), sizes.max()
        return strings.number(int(most)) if least == most else strings("figure.size_range", least=least, most=most)
    *others, last = map(strings.number, sizes.tolist())
    return strings("figure.size_list", others=", ".join(others), last=last) if others else last


def _clusters(run: Run, step: Step, strings: Strings) -> str:
    subject, n, centroids = "photo" if run.dataset.image else "plot", len(run.points), len(step.centroids)
    loose = n if step.sizes is None else n - int(step.sizes.sum())
    if run.dataset.image and centroids and step.labelled and loose:
        return strings("figure.photo_nearest", title=run.title, count=centroids)
    if step.sizes is None or loose == n:
        kind = "medoids" if "medoids" in step.marks and subject == "plot" else "start" if centroids else "bare"
        return strings(f"figure.{subject}_{kind}", title=run.title, points=n, count=centroids)
    if len(step.sizes) == n > 1 and step.sizes.all() and subject == "plot":
        return strings("figure.plot_alone", title=run.title, points=n)
    said = describe_clusters(run, step.sizes, strings)
    return f"{said} {strings(f'figure.{subject}_loose', count=loose)}" if loose else said


def _marks(run: Run, step: Step, strings: Strings) -> list[str]:
    marks = shown_marks(run, step)
    counts = {name: len(marks.get(name, ())) for name in ("core", "noise", "segments", "highlight", "discs")}
    said = [strings(f"figure.mark_{name}", count=count) for name, count in counts.items() if count]
    if "covariances" in marks:
        said.append(strings("figure.mark_bells" if run.plane.kind == "line" else "figure.mark_ellipses"))
    return said
