"""`explainer build`."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from explainer.cache import Cache
from explainer.errors import Report
from explainer.figures.render_queue import RenderQueue
from explainer.theme import Strings

# From this many scenarios, starting the workers early saves more than it costs.
_LARGE_COURSE_SCENARIOS = 4


def build(
    course: str | PathLike[str] = "content",
    out: str | PathLike[str] = "build/site",
    *,
    cache_dir: str | PathLike[str] | None = None,
    draft: bool = False,
    require_python: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Build a course into the folder `out`, and return a report that holds any notices.

    Raises `AuthorError` with every mistake in the course, and then leaves `out` as it was.
    With `require_python`, it is a mistake too if labs cannot be given their Python.
    `on_progress` hears how many drawings are done, and how many there are.
    """
    cache = Cache(Path(cache_dir) if cache_dir is not None else None)
    with RenderQueue(cache, Strings({}), Report()) as queue:
        queue.on_progress = on_progress
        if not draft and _is_large_cold_build(Path(course), cache):
            queue.warm_up()
        # Imported only now, so that the workers load matplotlib meanwhile.
        from explainer.site.builder import Builder
        from explainer.site.offline import with_offline_files
        from explainer.site.output import write_site

        site = Builder(Path(course), cache, draft, queue, "required" if require_python else "wanted").assemble()
        write_site(with_offline_files(site), Path(out))
    cache.prune()
    return site.report


def _is_large_cold_build(course: Path, cache: Cache) -> bool:
    cold = cache.folder is None or not cache.folder.exists()
    return cold and len(list(course.glob("scenarios/*.toml"))) >= _LARGE_COURSE_SCENARIOS
