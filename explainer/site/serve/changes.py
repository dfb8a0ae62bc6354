"""Noticing that an author has saved: once a save, however the editor goes about it."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

Snapshot = dict[Path, tuple[int, ...]]

# Editors' locks, backups and half-written copies.
_SCRATCH = re.compile(r"^[.#~]|(~|__|\.(tmp|temp|swp|swx|bak|crswap|part))$|\.tmp\.|^[^.]*$", re.IGNORECASE)
_OTHER_FOLDERS = re.compile(r"^\.|^(node_modules|__pycache__|venv)$")
_QUIET_MILLISECONDS = 15
_MID_SAVE_SECONDS = 0.15


class Changes:
    """Iterating waits for each change since this was made."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen = self._snapshot()

    def __iter__(self) -> Iterator[None]:
        # An event only prompts a look. So does the timeout, for network drives, which send none.
        prompts = watch(
            self._folder,
            watch_filter=None,
            step=_QUIET_MILLISECONDS,
            rust_timeout=500,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        for _ in prompts:
            now = self._snapshot()
            if any(size and not now.get(path, (0,))[0] for path, (size, *_) in self._seen.items()):
                # A file that has vanished or emptied is usually about to be written again.
                time.sleep(_MID_SAVE_SECONDS)
                now = self._snapshot()
            if now != self._seen:
                self._seen = now
                yield

    def _snapshot(self) -> Snapshot:
        found: Snapshot = {}
        for parent, folders, names in os.walk(self._folder):
            folders[:] = [name for name in folders if not _OTHER_FOLDERS.search(name)]
            for path in (Path(parent, name) for name in names if not _SCRATCH.search(name)):
                with suppress(OSError):
                    status = path.stat()
                    found[path] = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
        return found
