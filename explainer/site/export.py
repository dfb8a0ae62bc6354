"""`explainer export` and `explainer.export`: one run, or one page of blocks, as a file."""

from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from explainer import limits
from explainer.cache import Cache
from explainer.core import Trace
from explainer.core.trace import EXPORTS
from explainer.errors import Place, Problem, Report
from explainer.figures import animation
from explainer.figures.render_queue import RenderQueue
from explainer.figures.run_images import RunImages
from explainer.figures.summaries import framed_steps, key_steps
from explainer.files import write_output
from explainer.lessons.links import MARKDOWN_SUFFIXES
from explainer.lessons.markdown.lesson_text import LessonText
from explainer.lessons.markdown.source import Line, Source
from explainer.scenarios import Run, load_run, run_from_trace
from explainer.scenarios.labels_csv import labels_csv
from explainer.site.enclosing_course import EnclosingCourse, refuse_public_place

if TYPE_CHECKING:
    from explainer.site.show import Shown

# A vector file holds every mark of every panel, and viewers crawl past this many a panel.
_MOST_VECTOR_POINTS = 5_000


def export(what: "Trace | Shown", path: str | PathLike[str]) -> None:
    """Save a Trace, or what `show` returned, in the format that the extension of `path` names."""
    from explainer.site.show import Shown

    out, report = Path(path), Report()
    if _format(out) == ".csv":
        refuse_public_place(out, None)
    if isinstance(what, Trace):
        content = _content(run_from_trace(what), _format(out), EnclosingCourse.at(None), report)
    elif not isinstance(what, Shown):
        raise TypeError(f"export takes a Trace or what show returned, not {type(what).__name__}.")
    elif what.run and _format(out) != ".html":
        content = _content(what.run, _format(out), EnclosingCourse.at(what.pages.course), report)
    else:
        _need_html(out)
        content = what.bare.html.encode()
    write_output(out, content, [])
    report.print_notices()


def export_file(file: Path, out: Path, course_folder: Path | None = None) -> list[Problem]:
    """Write a scenario's run, or a page of Markdown, and return any notices."""
    extension = _format(out)
    course = EnclosingCourse.at(course_folder) if course_folder else EnclosingCourse.of(file)
    if file.suffix.lower() in MARKDOWN_SUFFIXES:
        return _export_page(file, out, course)
    if extension == ".csv":
        refuse_public_place(out, course.course)
    run = load_run(file)
    report = Report(notices=run.notices)
    course.write(out, _content(run, extension, course, report), run.inputs)
    return report.notices


def _export_page(file: Path, out: Path, course: EnclosingCourse) -> list[Problem]:
    from explainer.site.bare_page import BarePages

    _need_html(out)
    if (source := LessonText(file, file.parent).source()).blank:
        raise Place(file).error("this page is empty. Write some text or a block in it, and save it.")
    pages = BarePages(course.course, Cache(None))
    bare = pages.render(source, name=file.stem)
    inputs = [file, *bare.page.files, *(path for run in bare.page.runs.values() for path in run.inputs)]
    course.write(out, bare.html.encode(), inputs)
    return pages.report.notices


def _format(out: Path) -> str:
    extension = out.suffix.lower()
    if extension not in EXPORTS:
        kind = f"'{out.suffix}' files" if out.suffix else "a file with no extension"
        raise Place(out).error(f"cannot export {kind}. End the name with one of: {', '.join(EXPORTS)}.")
    return extension


def _need_html(out: Path) -> None:
    if out.suffix.lower() != ".html":
        raise Place(out).error("a page of blocks can be saved only as HTML. End the name with .html.")


def _content(run: Run, extension: str, course: EnclosingCourse, report: Report) -> bytes:
    if extension == ".csv":
        return labels_csv(run)
    if extension == ".html":
        from explainer.site.bare_page import BarePages

        pages = BarePages(course.course, Cache(None), {"run": run})
        html = pages.render(Source(run.path, (Line("/// player | run", 1), Line("///", 1))), name=run.name).html
        report.include(pages.report)
        return html.encode()
    if extension == ".mp4" and not find_spec("imageio_ffmpeg"):
        raise Place(run.path).error("MP4 needs the video extra. Run 'pip install imageio-ffmpeg', or export a .gif.")
    with RenderQueue(Cache(None), course.theme.strings, report) as queue:
        if extension in (".gif", ".mp4"):
            encode = animation.gif if extension == ".gif" else animation.mp4
            return encode(list(RunImages(queue, run).frames(framed_steps(run))))
        images = RunImages(queue, run, limits.DRAWN_POINTS if extension == ".png" else _MOST_VECTOR_POINTS)
        return images.storyboard(key_steps(run), extension[1:]).result()[0]
