"""What lets a reader keep a site on their device: a list of its files, a service worker and a web manifest."""

import json
import zlib
from collections.abc import Mapping
from functools import cache

from explainer.cache import digest
from explainer.lessons.page import Producer
from explainer.site.builder import Site
from explainer.theme.sources import BUNDLED

_HOME = "index.html"
# No page needs these in order to work.
_LEFT_OUT = ("frames/", "traces/", "labs/", "404.html", "sitemap.xml")
_NO_SIZES = b'id="data-offline">null<'


def with_offline_files(site: Site) -> dict[str, Producer]:
    """The site's files, ready to be saved offline. Only the home page and offline.json depend on the other files."""
    files = site.files | {
        "manifest.webmanifest": lambda: [_web_manifest(site)],
        "offline-icon.png": lambda: [(BUNDLED / "offline/icon.png").read_bytes()],
    }
    kept = [name for name in sorted(files) if not name.startswith(_LEFT_OUT)]

    @cache
    def content(name: str) -> bytes:
        """Each file is made once, though it is both written and listed."""
        made = b"".join(files[name]())
        if name != _HOME:
            return made
        return _with_sizes(made, {other: len(content(other)) for other in kept if other != _HOME})

    def producer(name: str) -> Producer:
        return lambda: [content(name)]

    files["offline.json"] = lambda: [_listing({name: content(name) for name in kept})]
    files["offline.js"] = lambda: [site.context.theme.scripts.worker("site/offline-worker").encode()]
    return files | {name: producer(name) for name in kept}


def _listing(contents: Mapping[str, bytes]) -> bytes:
    """A lab asks for its Python by this same checksum, so the service worker knows its copy to be the right one."""
    files = {name: {"size": len(content), "digest": f"{zlib.crc32(content):x}"} for name, content in contents.items()}
    return json.dumps({"version": digest(json.dumps(files))[:16], "files": files}).encode()


def _with_sizes(home: bytes, others: Mapping[str, int]) -> bytes:
    """The home page gives the size before the reader saves, and asks the server for nothing."""
    python = sum(size for name, size in others.items() if name.startswith("python/"))
    sizes = {"lessons": len(home) + sum(others.values()) - python, "python": python}
    return home.replace(_NO_SIZES, _NO_SIZES.replace(b"null", json.dumps(sizes).encode()), 1)


def _web_manifest(site: Site) -> bytes:
    icon = {"src": "offline-icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
    course = {"name": site.course.title, "lang": site.course.language}
    return json.dumps(course | {"start_url": "./", "scope": "./", "display": "standalone", "icons": [icon]}).encode()
