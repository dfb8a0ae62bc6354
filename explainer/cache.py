"""A disk cache of lists of byte strings, keyed on content, settings and the versions of what made them."""

import hashlib
import json
import sys
import time
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

from explainer.files import BUNDLED, replace_file

DEFAULT_FOLDER = Path("build/cache")
_SUFFIX = ".explainer-cache"
_KEEP_UNUSED_SECONDS = 30 * 24 * 3600


def digest(*parts: str | bytes) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        raw = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hasher.update(len(raw).to_bytes(8))
        hasher.update(raw)
    return hasher.hexdigest()


@cache
def _software() -> str:
    """A digest of Python, of the installed libraries, and of our own code and templates."""
    # The name of each of these folders has a library's version.
    libraries = sorted({path.name for folder in sys.path for path in Path(folder).glob("*.*-info")})
    package = Path(__file__).parent
    ours = [*package.rglob("*.py"), *(path for path in BUNDLED.rglob("*.*") if path.is_file())]
    return digest(sys.version, *libraries, *(path.read_bytes() for path in sorted(ours, key=str)))


class Cache:
    """An entry is three things on their own lines: a checksum, a JSON list of sizes, and the contents.

    A damaged entry reads as a missing one. With no folder, nothing is kept.
    """

    def __init__(self, folder: Path | None, *, read_only: bool = False) -> None:
        self.folder = folder
        self.read_only = read_only

    def get(self, key: str) -> list[bytes] | None:
        if self.folder is None:
            return None
        path = self.folder / _file_name(key)
        try:
            checksum, _, body = path.read_bytes().partition(b"\n")
            if not self.read_only:
                path.touch()
        except OSError:
            return None
        if checksum != digest(path.name, body).encode():
            return None
        sizes, _, contents = body.partition(b"\n")
        return list(map(BytesIO(contents).read, json.loads(sizes)))

    def put(self, key: str, parts: list[bytes]) -> None:
        if self.folder is None or self.read_only:
            return
        path = self.folder / _file_name(key)
        sizes = json.dumps(list(map(len, parts)))
        body = b"".join([sizes.encode(), b"\n", *parts])
        # A cache that cannot be written only costs time.
        with suppress(OSError):
            replace_file(path, digest(path.name, body).encode() + b"\n" + body)

    def prune(self) -> None:
        """Remove our own entries that no build has used for a month."""
        for path in self.folder.glob(f"*{_SUFFIX}") if self.folder else ():
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - _KEEP_UNUSED_SECONDS:
                    path.unlink()


def _file_name(key: str) -> str:
    return digest(_software(), key)[:40] + _SUFFIX
