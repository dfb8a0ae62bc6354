"""`explainer serve`: a preview from memory, on this computer only, that reloads on every save."""

import errno
import signal
import threading
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from explainer.cache import DEFAULT_FOLDER, Cache
from explainer.errors import Place, Report
from explainer.figures.render_queue import RenderQueue
from explainer.site.builder import Builder
from explainer.site.course import read_settings
from explainer.site.serve.changes import Changes
from explainer.site.serve.preview import Preview
from explainer.site.serve.server import HOST, PreviewServer
from explainer.theme.strings import Strings


def serve(course: Path, port: int) -> None:
    """Runs until it is interrupted."""
    read_settings(course, Report())  # A mistake can be mended while we run, but a wrong folder cannot.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        closing(_builder(course, Cache(DEFAULT_FOLDER, read_only=True))) as builder,
        _listen(preview := Preview(builder), course, port) as server,
    ):
        changes = Changes(course)
        preview.rebuild()
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            address = f"http://{HOST}:{server.server_address[1]}/"
            held_back = "".join(f"\nHeld back: {address}{quote(name)}" for name in preview.held_back)
            print(f"Previewing at {address} (Ctrl+C stops it){held_back}", flush=True)
            for _ in changes:
                preview.rebuild()
        finally:
            server.shutdown()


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
