"""What lets a reader keep a site on their device: a list of its files, a service worker and a web manifest."""

import json
import zlib
from collections.abc import Mapping
from functools import cache
from typing import TypedDict

from explainer.cache import digest
from explainer.lessons.page import Producer
from explainer.site.builder import Site
from explainer.theme.sources import BUNDLED

_HOME = "index.html"
# No page needs these in order to work.
_LEFT_OUT = ("frames/", "traces/", "labs/", "404.html", "sitemap.xml")
_NO_SIZES = b'id="data-offline">null<'


class Listed(TypedDict):
    size: int
    digest: str


def with_offline_files(site: Site) -> dict[str, Producer]:
    """The site's files, ready to be saved offline. Only the home page and offline.json depend on the other files."""
    files = site.files | {
        "manifest.webmanifest": lambda: [_web_manifest(site)],
        "offline-icon.png": lambda: [(BUNDLED / "offline/icon.png").read_bytes()],
    }

    # Each of these files is made once, though it is both written and listed.
    kept = {name: _remembered(files[name]) for name in sorted(files) if not name.startswith(_LEFT_OUT)}
    listed = cache(lambda: {name: _listed(b"".join(make())) for name, make in kept.items()})
    home = cache(lambda: _with_sizes(b"".join(kept[_HOME]()), listed()))
    added: dict[str, Producer] = {
        _HOME: lambda: [home()],
        "offline.json": lambda: [_listing(listed() | {_HOME: _listed(home())})],
        "offline.js": lambda: [site.context.theme.scripts.worker("site/offline-worker").encode()],
    }
    return files | kept | added


def _remembered(make: Producer) -> Producer:
    return cache(lambda: list(make()))


def _listed(content: bytes) -> Listed:
    """A lab asks for its Python by this same checksum, so the service worker knows its copy to be the right one."""
    return {"size": len(content), "digest": f"{zlib.crc32(content):x}"}


def _listing(files: Mapping[str, Listed]) -> bytes:
    return json.dumps({"version": digest(json.dumps(files))[:16], "files": files}).encode()


def _with_sizes(home: bytes, files: Mapping[str, Listed]) -> bytes:
    """The home page gives the size before the reader saves, and asks the server for nothing."""
    python = sum(file["size"] for name, file in files.items() if name.startswith("python/"))
    sizes = {"lessons": sum(file["size"] for file in files.values()) - python, "python": python}
    return home.replace(_NO_SIZES, _NO_SIZES.replace(b"null", json.dumps(sizes).encode()), 1)


def _web_manifest(site: Site) -> bytes:
    icon = {"src": "offline-icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
    course = {"name": site.course.title, "lang": site.course.language}
    return json.dumps(course | {"start_url": "./", "scope": "./", "display": "standalone", "icons": [icon]}).encode()
