"""`explainer build`."""

from collections.abc import Callable
from contextlib import closing
from os import PathLike
from pathlib import Path

from explainer.cache import Cache
from explainer.errors import Report
from explainer.site.builder import Builder
from explainer.site.output import write_site


def build(
    course: str | PathLike[str] = "content",
    out: str | PathLike[str] = "build/site",
    *,
    cache_dir: str | PathLike[str] | None = None,
    draft: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Build a course into the folder `out`, and return a report that holds any notices.

    Raises `AuthorError` with every mistake in the course, and then leaves `out` as it was.
    `on_progress` hears how many drawings are done, and how many there are.
    """
    cache = Cache(Path(cache_dir) if cache_dir is not None else None)
    with closing(Builder(Path(course), cache, draft)) as builder:
        site = builder.assemble()
        if builder.studio:
            builder.studio.on_progress = on_progress
        write_site(site.files, Path(out))
    cache.prune()
    return site.report
