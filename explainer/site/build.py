"""`explainer build`."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from explainer.cache import Cache
from explainer.errors import AuthorError, Report
from explainer.figures.render_queue import RenderQueue
from explainer.site.last_build import LastBuild, course_state
from explainer.theme import Strings

if TYPE_CHECKING:
    from explainer.site.builder import Site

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
    course, out = Path(course), Path(out)
    cache = Cache(Path(cache_dir) if cache_dir is not None else None)
    key = repr(["build", str(course), str(out.absolute()), draft])
    last, state = LastBuild.load(cache, key), _state(course, cache)
    if state and last.is_current(state, out):
        return Report(notices=last.notes)

    with RenderQueue(cache, Strings({}), Report()) as queue:
        queue.on_progress = on_progress
        if not draft and _is_large_cold_build(course, cache):
            queue.warm_up()
        # Imported only now, so that the workers load matplotlib meanwhile.
        from explainer.site.builder import Builder

        builder = Builder(course, cache, draft, queue, "required" if require_python else "wanted")
        site = builder.assemble()
        stamps = _write(site, out, last)
        if cache.folder:
            builder.store_pages()
            inputs = builder.inputs()
            notices = [(str(note.place.file), note.place.line, note.message) for note in site.report.notices]
            LastBuild("" if inputs is None else state, inputs or {}, notices, site.versions, stamps).save(cache, key)
    cache.prune()
    return site.report


def _state(course: Path, cache: Cache) -> str:
    try:
        return course_state(course) if cache.folder else ""
    except AuthorError:
        return ""  # The build reports this mistake, with all the others.


def _write(site: "Site", out: Path, last: LastBuild) -> dict[str, str]:
    from explainer.site.offline import with_offline_files
    from explainer.site.output import as_written, write_site

    same = {name: last.stamps[name] for name, now in site.versions.items() if now == last.versions.get(name)}
    # The list of files for offline reading needs every page's bytes, and the last build has made these already.
    files = site.files | {name: as_written(out, name, stamp, site.files[name]) for name, stamp in same.items()}
    return write_site(with_offline_files(replace(site, files=files)), out, same)


def _is_large_cold_build(course: Path, cache: Cache) -> bool:
    cold = cache.folder is None or not cache.folder.exists()
    return cold and len(list(course.glob("scenarios/*.toml"))) >= _LARGE_COURSE_SCENARIOS
