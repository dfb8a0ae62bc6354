"""HTTP for the preview: the site's files, and a stream of server-sent events that announces each rebuild."""

import mimetypes
import os
import re
import unicodedata
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import unquote

from explainer.site.serve.preview import Preview

HOST = "127.0.0.1"
EVENTS = "__events"

# Any other name means that some web site has pointed its own at this computer, to read the drafts.
_OUR_NAMES = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
# Writing now and then is the only way to learn that a tab has closed.
_HEARTBEAT_SECONDS = 20


class PreviewServer(ThreadingTCPServer):
    daemon_threads = True
    # On Windows the option would let two previews share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, preview: Preview, port: int) -> None:
        self.preview = preview
        super().__init__((HOST, port), _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        name = unicodedata.normalize("NFC", unquote(self.path.partition("?")[0])).removeprefix("/") or "index.html"
        if not _OUR_NAMES.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open the preview as {HOST} or localhost")
        elif name == EVENTS:
            self._send_events()
        else:
            status, content = self.server.preview.get(name)
            self._send_head(status, mimetypes.guess_type(name)[0] if status == HTTPStatus.OK else "text/html")
            if self.command == "GET":
                self.wfile.write(content)

    do_HEAD = do_GET

    def _send_events(self) -> None:
        self._send_head(HTTPStatus.OK, "text/event-stream")
        version = None
        while self.command == "GET":
            known, version = version, self.server.preview.wait(version, _HEARTBEAT_SECONDS)
            self.wfile.write(b":\n\n" if version == known else f"data: {version}\n\n".encode())

    def _send_head(self, status: HTTPStatus, media_type: str | None) -> None:
        self.send_response(status)
        self.send_header("Content-Type", media_type or "application/octet-stream")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is kept for the course's problems."""
