"""`explainer serve`: a preview from memory, on this computer only, that reloads on every save."""

import errno
import signal
import threading
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from explainer.cache import DEFAULT_FOLDER, Cache
from explainer.errors import AuthorError, Place, Report
from explainer.figures.render_queue import RenderQueue
from explainer.site.builder import Builder
from explainer.site.course import read_settings
from explainer.site.serve.changes import Changes
from explainer.site.serve.preview import ExamNotes, Preview
from explainer.site.serve.server import HOST, PreviewServer
from explainer.theme.strings import Strings


def serve(course: Path, port: int, exam_notes: ExamNotes) -> None:
    """Runs until it is interrupted."""
    read_settings(course, Report())  # A mistake can be mended while we run, but a wrong folder cannot.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        closing(_builder(course, Cache(DEFAULT_FOLDER, read_only=True))) as builder,
        _listen(preview := Preview(builder, exam_notes), course, port) as server,
    ):
        changes = Changes(course)
        preview.rebuild()
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            address = f"http://{HOST}:{server.server_address[1]}/"
            print(f"Previewing at {address} (Ctrl+C stops it)", flush=True)
            announced = _announce_held_back(preview, address, set())
            for _ in changes:
                preview.rebuild()
                announced = _announce_held_back(preview, address, announced)
        finally:
            server.shutdown()


def _announce_held_back(preview: Preview, address: str, announced: set[str]) -> set[str]:
    """Prints the address of each held-back lesson that is new, and returns the names of them all."""
    names: set[str] = set()
    # The rebuild has already reported a folder that cannot be read.
    with suppress(AuthorError):
        names = set(preview.held_back)
    for name in sorted(names - announced):
        print(f"Held back: {address}{quote(name)}", flush=True)
    return names


def _builder(course: Path, cache: Cache) -> Builder:
    # Workers would draw the whole course in the background. Without them, only the page on show is drawn.
    return Builder(course, cache, queue=RenderQueue(cache, Strings({}), Report(), workers=1), python="wanted")


def _listen(preview: Preview, course: Path, port: int) -> PreviewServer:
    try:
        return PreviewServer(preview, port)
    except OSError as error:
        why = "is in use, perhaps by another preview" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise Place(course / "course.toml").error(
            f"port {port} {why}. Choose another with --port N; --port 0 takes any free one."
        ) from None
