"""The functions that a reader can be asked to write, and the unseen sets that they are marked on."""

from functools import cache
from typing import NamedTuple

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.labs.faults import too_close_to_call
from explainer.labs.steps import true_steps

# Each task is named after its function, which takes these arguments.
TASKS = {
    "assign": ("points", "centroids"),
    "update": ("points", "labels", "centroids"),
    "inertia": ("points", "labels", "centroids"),
    "kmeans": ("points", "centroids"),
}
_VARIED = 24


class MarkingSet(NamedTuple):
    """Points, and the centroids to start from. `name` finds the string that describes them.

    With `labels`, the run's first assign gives those, whichever centroid is nearest.
    """

    name: str
    points: Floats
    start: Floats
    labels: Ints | None = None


def signature(task: str) -> str:
    return f"{task}({', '.join(TASKS[task])})"


def unseen_sets(task: str = "") -> list[MarkingSet]:
    """Mostly small whole numbers, so that the arithmetic is exact and can be read. The plainest comes first."""
    plain = [[-7, 1], [-7, 3], [-6, -2], [-6, -1], [-5, -5], [-4, 8]]
    plain += [[-3, -9], [0, 8], [1, 3], [3, -9], [7, -7], [8, 2]]
    wide = [[0, 1, 0], [1, 0, 9], [2, 1, 1], [1, 2, 8], [9, 8, 2], [0, 2, 12], [7, 9, 0], [3, 0, 2], [8, 11, 1]]
    # The border creeps along these by about one point a round.
    slow = [[round(1000 * 1.09**i), 40 * (i % 3)] for i in range(48)]
    # Rounding loses these. One cluster is just the origin, and one round switches points but changes no size.
    small = [[21, 43, 33, 31, 58], [42, 21, 13, 11, 8], [12, 6, 7, 42, 43], [28, 45, 26, 37, 57], [5, 44, 49, 5, 44]]
    small += [[38, 6, 9, 15, 23], [25, 58, 12, 12, 37], [55, 10, 48, 53, 40], [1, 6, 16, 54, 24], [19, 58, 54, 55, 10]]
    small += [[41, 30, 35, 44, 51], [0, 0, 0, 0, 0]]
    # One point changes its cluster in each of the first two rounds.
    creeping = np.array([[0], [6], [12], [21], [63]])
    # Every move has an opposite one, so a sum of moves or of labels never changes.
    mirrored = np.vstack([creeping + 60, -60 - creeping[::-1]]) * [1, -1]
    cases: dict[str, tuple[object, object]] = {
        "plain": (plain, [[-2, 2], [-4, -7], [4, 5], [2, 2]]),
        "tie": ([[0, 0], [1, 2], [4, 1], [7, 0], [9, 3]], [[2, 2], [6, 0]]),
        "empty": ([[1, 1], [2, 4], [3, 2], [8, 7], [9, 9], [11, 7]], [[2, 1], [13, -2], [7, 7], [-3, 11]]),
        "wide": (wide, [[1, 1, 2], [2, 1, 6], [6, 7, 3]]),
        "slow": (slow, slow[:4]),
        "small": (np.divide(small, 1000), np.divide([*small[:4], [-4, 0, 0, 0, 0]], 1000)),
        # Every label is 0 from the first, and the centroid moves onto x = 0.
        "single": ([[-2, 1], [-2, 1], [1, -4], [3, -2]], [[3, 2]]),
        # Both centroids only ever move down.
        "line": ([[0], [1], [7], [9], [10]], [[6], [10]]),
        "upright": (creeping * [0, 1], creeping[:2] * [0, 1]),
        "level": (creeping * [-1, 0], creeping[:2] * [-1, 0]),
        "mirrored": (mirrored, mirrored[[0, 1, -2, -1]]),
        "alone": ([[-9, 8], [1, 1], [2, 3], [8, -7]], [[1, 2], [-6, 6], [6, -5]]),
    }
    sets = [
        MarkingSet(name, np.array(points, float), np.array(start, float)) for name, (points, start) in cases.items()
    ]
    if task == "update":
        # In a true run the labels are always the nearest, so an update that worked them out again would pass.
        sets.append(sets[0]._replace(name="labelled", labels=np.arange(len(plain)) % 4))
    if task == "kmeans":
        # Found by search to take 55 rounds: a loop capped at 50 fails, and one with the usual 100 or 300 passes.
        x = [6, 0, 7, 9, 14, 99, 36, 55, 45, 25, 93, 72, 13, 31, 53, 69, 67, 63, 10, 1, 46, 94, 35, 29, 12, 52, 75, 41]
        y = [3, 1, 1, 6, 10, 11, 12, 19, 12, 9, 53, 24, 5, 92, 19, 19, 16, 20, 7, 12, 8, 21, 6, 7, 4, 16, 25, 5]
        slowest = np.column_stack([x, y]).astype(float)
        sets.append(MarkingSet("slow", slowest, slowest[:5]))
        # In small units the inertia falls by very little in each round, though points still switch.
        sets.append(MarkingSet("slow", np.divide(slow, 100_000), np.divide(slow[:4], 100_000)))
    return [*sets, *_varied_sets()]


@cache
def _varied_sets() -> list[MarkingSet]:
    """Seeded sets of many sizes and scales, for the mistakes that no set above was made to find."""
    random, sets = np.random.RandomState(0), list[MarkingSet]()
    while len(sets) < _VARIED:
        turn = len(sets)
        n, d, k = [7, 16, 3, 24, 1, 11, 2][turn % 7], [2, 1, 3, 2, 8][turn % 5], [3, 2, 9, 4, 1, 6][turn % 6]
        reach, unit = [(3, 1), (20, 1), (200, 100), (9, 1), (500, 10_000), (9_000, 1)][turn // 2 % 6]
        points, start = np.split(random.randint(-reach, reach + 1, (n + k, d)) / unit, [n])
        # Right answers may differ where rounding settles a tie, so such a set could mark nothing.
        if not any(too_close_to_call(points, state.centroids).any() for state in true_steps(points, start)):
            sets.append(MarkingSet("varied", points, start))
    return sets


def probe_sets(columns: int) -> list[MarkingSet]:
    """Irregular numbers, on which no slip gives the result of another, or of a guess, by chance."""
    points = np.random.RandomState(0).normal(3, 10, (40, columns))
    return [MarkingSet("varied", points, start) for start in (points[:4], points[3::-1])]
