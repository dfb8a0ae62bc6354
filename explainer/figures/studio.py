"""Takes orders for drawings, and fills each once: from the cache, in this process, or over the cores."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self
from weakref import WeakValueDictionary

from explainer.cache import Cache, digest
from explainer.errors import Report

if TYPE_CHECKING:
    from concurrent.futures import Future

    from explainer.figures.workers import Workers
    from explainer.theme.strings import Strings

Job = Callable[[], list[bytes]]

# Work is counted in ordinary frames. Starting workers takes about as long as drawing this many.
WORTH_WORKERS = 120


@dataclass(eq=False)
class Order:
    """A drawing that has been asked for. `pictures()` waits for it."""

    studio: Studio
    key: str
    work: int
    job: Job | None = None
    future: Future[list[bytes]] | None = None
    drawn: list[bytes] | None = None

    def pictures(self) -> list[bytes]:
        if self.drawn is None:
            return self.studio.finish(self)
        return self.drawn


class Studio:
    def __init__(self, cache: Cache, strings: Strings, report: Report, workers: int | None = None) -> None:
        """`workers` defaults to one a core. With fewer than two, everything is drawn in this process."""
        self.cache = cache
        self.strings = strings
        self.report = report
        self.on_progress: Callable[[int, int], None] | None = None
        self._worker_count = workers
        self._workers: Workers | None = None
        # An order lasts as long as a page holds it, so a long preview does not hoard old drawings.
        self._orders: WeakValueDictionary[str, Order] = WeakValueDictionary()
        self._done = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def warm_up(self) -> None:
        """Start the workers, so that they import matplotlib while this process does something else."""
        from explainer.figures import workers

        if self._worker_count is None:
            self._worker_count = workers.available()
        if self._workers is None and self._worker_count > 1:
            self._workers = workers.Workers(self._worker_count)

    def close(self) -> None:
        for order in self._waiting():
            order.future = None
        if self._workers is not None:
            self._workers.close()
            self._workers = None

    def order(self, what: str, prepare: Callable[[], Job], work: int = 1) -> Order:
        """Ask for a drawing. `what` tells it from all others; `prepare` is called only if it must be drawn."""
        key = digest("figure", what, self.strings.fingerprint)
        if known := self._orders.get(key):
            return known
        if cached := self.cache.get(key):
            order = Order(self, key, work, drawn=list(cached.values()))
        else:
            order = Order(self, key, work, prepare())
        self._orders[key] = order
        self._hand_out()
        return order

    def finish(self, order: Order) -> list[bytes]:
        assert order.job is not None
        self._show_progress()
        order.drawn = self._from_worker(order) or order.job()
        order.job = order.future = None
        self.cache.put(order.key, {str(number): picture for number, picture in enumerate(order.drawn)})
        self._done += order.work
        self._show_progress()
        return order.drawn

    def _waiting(self) -> list[Order]:
        return [order for order in self._orders.values() if order.drawn is None]

    def _hand_out(self) -> None:
        from concurrent.futures import BrokenExecutor

        unsent = [order for order in self._waiting() if order.future is None]
        if len(unsent) > 1 and sum(order.work for order in unsent) >= WORTH_WORKERS:
            self.warm_up()
        try:
            for order in unsent:
                if self._workers and order.job:
                    order.future = self._workers.submit(order.job)
        except BrokenExecutor:
            self.close()

    def _from_worker(self, order: Order) -> list[bytes] | None:
        """None when no worker has the order, or when its worker was killed: this process then draws it."""
        from concurrent.futures import BrokenExecutor

        try:
            return order.future.result() if order.future else None
        except BrokenExecutor:
            self.close()
            return None

    def _show_progress(self) -> None:
        left = sum(order.work for order in self._waiting())
        if self.on_progress:
            self.on_progress(self._done, self._done + left)
        if not left:
            self._done = 0
