"""`explainer.check`: a lab's verdict, in Jupyter or a script."""

from collections.abc import Callable
from typing import Any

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

    verdict = unworded_check(task, function, points, centroids)
    verdict.text = worded(verdict.said(), load_strings(Sources(None), language))
    return verdict


def worded(outcome: dict[str, Any], t: Callable[..., str]) -> str:
    """An outcome as plain text, in the order that blocks/lab.js shows it."""
    lines = [" ".join(t(f"verdict.{key}", **values) for key, values in said) for said in outcome["paragraphs"]]
    lines += [f"    {line}" for line in outcome.get("arithmetic", ())]
    lines += [outcome["error"]["frames"] + outcome["error"]["message"]] if "error" in outcome else []
    return "\n".join(lines).replace("`", "")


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
