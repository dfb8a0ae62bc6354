"""What a run writes down as it goes. All else in a Trace is worked out from this."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from explainer.core.arrays import Floats, Ints, frozen

Stop = Literal["converged", "tolerance", "max_iter"]


class History:
    """For each assign in turn: its centroids, and the points that switched. The first assign lists every point."""

    def __init__(self) -> None:
        self.centroids: list[Floats] = []
        # Narrow types keep a long run on a million points small.
        self._switches: list[tuple[NDArray[np.int32], NDArray[np.uint8]]] = []

    def __len__(self) -> int:
        return len(self.centroids)

    def record(self, centroids: Floats, switched: Ints, to: Ints) -> None:
        self.centroids.append(frozen(centroids))
        self._switches.append((switched.astype(np.int32), to.astype(np.uint8)))

    def switches(self, assign: int) -> tuple[Ints, Ints]:
        switched, to = self._switches[assign]
        order = switched.argsort(kind="stable")
        return switched[order].astype(np.intp), to[order].astype(np.intp)

    def labels(self, assign: int) -> Ints:
        labels = self._switches[0][1].copy()
        for switched, to in self._switches[1 : assign + 1]:
            labels[switched] = to
        return frozen(labels.astype(np.intp))

    def all_labels(self) -> Iterator[Ints]:
        """The labels after each assign, each in an array of its own."""
        labels = np.empty(len(self._switches[0][0]), np.intp)
        for switched, to in self._switches:
            labels[switched] = to
            yield frozen(labels.copy())

    def all_sizes(self) -> list[Ints]:
        k = len(self.centroids[0])
        labels = self._switches[0][1].copy()
        sizes = [frozen(np.bincount(labels, minlength=k))]
        for switched, to in self._switches[1:]:
            sizes.append(frozen(sizes[-1] + np.bincount(to, minlength=k) - np.bincount(labels[switched], minlength=k)))
            labels[switched] = to
        return sizes
