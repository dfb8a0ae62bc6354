"""`explainer.check`: a lab's verdict, in Jupyter or a script."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from explainer.core import checks
from explainer.labs.marking import Verdict, mark
from explainer.labs.tasks import TASKS


def check(
    task: str,
    function: Callable[..., object],
    points: ArrayLike | None = None,
    centroids: ArrayLike | None = None,
    language: str = "en",
) -> Verdict:
    """Mark `function` as a lab does: on these points from these centroids, and on the unseen sets.

    The verdict is true if the function is right, and prints as the page would word it.

    >>> check("inertia", lambda points, labels, centroids: abs(points - centroids[labels]).sum()).slip
    'manhattan'
    """
    from explainer.theme.sources import Sources
    from explainer.theme.strings import load_strings

    verdict, t = unworded_check(task, function, points, centroids), load_strings(Sources(None), language)
    lines = [t(f"verdict.slip_{verdict.slip}")] if verdict.slip else []
    lines += [" ".join(t(f"verdict.{key}", **values) for key, values in verdict.sentences())]
    lines += [f"    {line}" for line in (verdict.fault.arithmetic if verdict.fault is not None else ())]
    lines += [verdict.error.frames + verdict.error.message] if verdict.error else []
    verdict.text = "\n".join(lines).replace("`", "")
    return verdict


def unworded_check(
    task: str, function: Callable[..., object], points: ArrayLike | None = None, centroids: ArrayLike | None = None
) -> Verdict:
    checks.one_of("task", task, list(TASKS))
    if not callable(function):
        raise ValueError(f'give the function itself, without calling it: explainer.check("{task}", {task})')
    if (points is None) != (centroids is None):
        raise ValueError("give both the points and the centroids to start from, or neither.")
    if points is None or centroids is None:
        points = np.random.RandomState(1).normal(np.tile([[0, 0], [5, 1], [2, 5]], (20, 1))).round(2)
        centroids = points[:9:3]
    table = checks.as_table(points)
    return mark(task, function, table, checks.as_centroids(centroids, table))
