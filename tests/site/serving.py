"""`explainer serve` in a process of its own, on a free port."""

import re
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection


class Server:
    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}/"

    def _request(self, path, headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path, headers=headers)
        return closing(connection.getresponse())

    def get(self, path, **headers):
        with self._request(path, headers) as response:
            return response.status, response.read().decode(errors="replace")

    @contextmanager
    def rebuilds(self):
        """An iterator that waits for each rebuild from now on, and gives its version."""
        with self._request("/__events", {}) as stream:
            versions = (line.decode().split()[1] for line in stream if line.startswith(b"data:"))
            next(versions)
            yield versions


@contextmanager
def serving(root):
    command = [sys.executable, "-m", "explainer", "serve", str(root), "--port", "0"]
    with subprocess.Popen(command, cwd=root.parent, stdout=subprocess.PIPE, text=True) as process:
        try:
            server = Server(int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1]))
            yield server
        finally:
            process.terminate()
        server.printed = process.stdout.read()
    assert process.returncode == 0
