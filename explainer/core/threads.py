"""Share numpy work between cores. The blocks never depend on the number of threads, so neither do the results."""

import os
from collections.abc import Callable
from contextvars import copy_context
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Result = TypeVar("Result")

# With more threads than this, they mostly wait for the interpreter's lock.
MOST_THREADS = 4
# A job shorter than this is done before another thread would be of use.
WORTH_SHARING_NANOSECONDS = 700_000


def by_block(work: Callable[[slice], Result], rows: int, size: int, nanoseconds: float) -> list[Result]:
    """`work` done on even blocks of at most `size` rows, in order. `nanoseconds` is a rough cost for one row."""
    share = rows * nanoseconds > WORTH_SHARING_NANOSECONDS
    if rows <= size and not share:
        return [work(slice(0, rows))]
    count = -(-rows // max(size, 1))
    count = min(count + count % 2 if share else count, rows)
    blocks = [slice(rows * index // count, rows * (index + 1) // count) for index in range(count)]
    waiting = iter(range(count))
    results: dict[int, Result] = {}

    def take_turns() -> None:
        for index in waiting:
            results[index] = work(blocks[index])

    threads = min(thread_count(), count) if share else 1
    # Each thread gets a copy of the context, because numpy keeps its error settings there.
    helpers = [_pool(os.getpid()).submit(copy_context().run, take_turns) for _ in range(threads - 1)]
    take_turns()
    for helper in helpers:
        # All the blocks are taken by now. Waiting for a thread that has not started could deadlock a busy pool.
        if not helper.cancel():
            helper.result()
    return [results[index] for index in range(count)]


def thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_THREADS)


@cache
def _pool(process: int) -> "ThreadPoolExecutor":
    """Each process has its own pool, because threads do not survive a fork."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(MOST_THREADS - 1, f"explainer-{process}")
