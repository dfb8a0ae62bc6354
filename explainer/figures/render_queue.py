"""Renders each job once: from the cache, in this process, or in worker processes."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self
from weakref import WeakValueDictionary

from explainer.cache import Cache, digest
from explainer.errors import Report
from explainer.figures.fonts import Fallbacks
from explainer.theme import Strings

if TYPE_CHECKING:
    from explainer.figures.workers import Workers

Job = Callable[[], list[bytes]]

# Work is counted in ordinary frames. Starting workers takes about as long as drawing this many.
WORTH_WORKERS = 120


@dataclass(eq=False)
class PendingImages:
    """The images of a submitted job. `result()` waits for them."""

    queue: "RenderQueue"
    key: str
    work: int
    job: Job | None = None
    future: Future[list[bytes]] | None = None
    drawn: list[bytes] | None = None

    def result(self) -> list[bytes]:
        return self.queue.finish(self) if self.drawn is None else self.drawn


class RenderQueue:
    def __init__(self, cache: Cache, strings: Strings, report: Report, workers: int | None = None) -> None:
        """`workers` defaults to one a core. With fewer than two, everything is drawn in this process."""
        self.cache = cache
        self.strings = strings
        self.report = report
        # What each search of the installed fonts has found.
        self.fonts: set[Fallbacks] = set()
        self.on_progress: Callable[[int, int], None] | None = None
        self._worker_count = workers
        self._workers: Workers | None = None
        # Weak, so that a long preview frees the images that no page uses any more.
        self._pending: WeakValueDictionary[str, PendingImages] = WeakValueDictionary()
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
        for pending in self._waiting():
            pending.future = None
        if self._workers is not None:
            self._workers.close()
            self._workers = None

    def submit(self, what: str, prepare: Callable[[], Job], work: int = 1) -> PendingImages:
        """`what` identifies the images. `prepare` makes the job, and is called only if they are not cached."""
        key = digest("figure", what, self.strings.fingerprint)
        if known := self._pending.get(key):
            return known
        if cached := self.cache.get(key):
            pending = PendingImages(self, key, work, drawn=cached)
        else:
            pending = PendingImages(self, key, work, prepare())
        self._pending[key] = pending
        self._send_to_workers()
        return pending

    def finish(self, pending: PendingImages) -> list[bytes]:
        assert pending.job is not None
        self._show_progress()
        pending.drawn = self._from_worker(pending) or pending.job()
        pending.job = pending.future = None
        self.cache.put(pending.key, pending.drawn)
        self._done += pending.work
        self._show_progress()
        return pending.drawn

    def _waiting(self) -> list[PendingImages]:
        return [pending for pending in self._pending.values() if pending.drawn is None]

    def _send_to_workers(self) -> None:
        unsent = [pending for pending in self._waiting() if pending.future is None]
        if len(unsent) > 1 and sum(pending.work for pending in unsent) >= WORTH_WORKERS:
            self.warm_up()
        try:
            for pending in unsent:
                if self._workers and pending.job:
                    pending.future = self._workers.submit(pending.job)
        except BrokenExecutor:
            self.close()

    def _from_worker(self, pending: PendingImages) -> list[bytes] | None:
        """None when no worker has the job, or when its worker was killed: this process then draws it."""
        try:
            return pending.future.result() if pending.future else None
        except BrokenExecutor:
            self.close()
            return None

    def _show_progress(self) -> None:
        left = sum(pending.work for pending in self._waiting())
        if self.on_progress:
            self.on_progress(self._done, self._done + left)
        if not left:
            self._done = 0
