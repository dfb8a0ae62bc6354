"""`explainer export`: one run as a file for slides, print or embedding."""

from importlib.util import find_spec
from pathlib import Path

from explainer import limits
from explainer.cache import Cache
from explainer.errors import Place, Problem, Report
from explainer.figures import animation
from explainer.figures.render_queue import RenderQueue
from explainer.figures.run_images import RunImages
from explainer.figures.summaries import framed_steps, key_steps
from explainer.scenarios import Run, load_run
from explainer.site.enclosing_course import EnclosingCourse

FORMATS = (".gif", ".mp4", ".png", ".svg", ".pdf", ".html")
# A vector file holds every mark of every panel, and viewers crawl past this many a panel.
_MOST_VECTOR_POINTS = 5_000


def export(scenario: Path, out: Path) -> list[Problem]:
    """Write the run in the format that `out`'s extension names, and return any notices."""
    extension = out.suffix.lower()
    if extension not in FORMATS:
        kind = f"'{out.suffix}' files" if out.suffix else "a file with no extension"
        raise Place(out).error(f"cannot export {kind}. End the name with one of: {', '.join(FORMATS)}.")
    if extension == ".mp4" and not find_spec("imageio_ffmpeg"):
        raise Place(out).error("MP4 needs the video extra. Run 'pip install imageio-ffmpeg', or export a .gif.")
    run, course = load_run(scenario), EnclosingCourse.of(scenario)
    with RenderQueue(Cache(None), course.theme.strings, Report()) as queue:
        content = _content(extension, run, queue, course)
    course.write(out, content, run)
    return [*run.notices, *queue.report.notices]


def _content(extension: str, run: Run, queue: RenderQueue, course: EnclosingCourse) -> bytes:
    if extension == ".html":
        from explainer.site.lone import lone_page

        return lone_page(run, course.theme, course.accent).encode()
    if extension in (".gif", ".mp4"):
        encode = animation.gif if extension == ".gif" else animation.mp4
        return encode(list(RunImages(queue, run).frames(framed_steps(run))))
    images = RunImages(queue, run, limits.DRAWN_POINTS if extension == ".png" else _MOST_VECTOR_POINTS)
    return images.storyboard(key_steps(run), extension[1:]).result()[0]
