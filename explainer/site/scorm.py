"""What turns a site into a SCORM 1.2 package: a launch page, a manifest, and pages that know where they are."""

import re
from html import unescape
from urllib.parse import quote, unquote

from explainer.cache import digest
from explainer.errors import Place
from explainer.lessons.page import Page, Producer
from explainer.site.builder import Site
from explainer.site.layout import document

# In a folder, where no lesson's page can take its name.
_LAUNCH = "scorm/launch.html"
# Results are packed two to a character, into the 4,096 that an LMS keeps.
_MOST_QUESTIONS = 8_000
# A site offers these to whoever knows their address. In an LMS, only a link leads to them.
_ONLY_IF_LINKED = ("frames/", "traces/")
_ADDRESS = re.compile(rb"""(?:frames|traces)/[^"'<>?#\n]+""")


def scorm_files(site: Site) -> dict[str, Producer]:
    settings_at = Place(site.context.root / "course.toml")
    if not site.pages:
        raise settings_at.error("this course has no lessons, so there is nothing to report to an LMS. Add one.")
    if sum(len(page.questions) or 1 for page in site.pages) > _MOST_QUESTIONS:
        raise settings_at.error(f"a SCORM package is limited to {_MOST_QUESTIONS:,} questions. Split the course.")

    names = [f"{slug}.html" for slug in ["index", "404", *(page.slug for page in site.pages)]]
    pages = {name: b"".join(site.files[name]()) for name in names}
    linked = {unquote(unescape(address.decode())) for html in pages.values() for address in _ADDRESS.findall(html)}
    files = {name: make for name, make in site.files.items() if name in linked or not name.startswith(_ONLY_IF_LINKED)}
    files |= {name: _storing_in_lms(html) for name, html in pages.items()}
    files[_LAUNCH] = _launch_page(site)
    manifest = site.context.theme.render(
        "scorm/imsmanifest.xml",
        course=site.course,
        identifier=f"explainer-{digest(site.course.id or site.course.title)[:16]}",
        launch=_LAUNCH,
        hrefs=[quote(name) for name in sorted(files)],
    )
    return files | {"imsmanifest.xml": lambda: [manifest.encode()]}


def _storing_in_lms(html: bytes) -> Producer:
    """`lib/storage.js` sees the mark, and leaves the browser's own storage alone."""
    return lambda: [re.sub(rb"(?i)<html\b", b"<html data-lms", html, count=1)]


def _launch_page(site: Site) -> Producer:
    page = Page(site.context, site.context.root, _LAUNCH.removesuffix(".html"))
    page.use(scripts=["site/scorm"], styles=["scorm"])
    order = [name for lesson in site.pages for name in lesson.questions or [lesson.slug]]
    page.embed("layout", lambda: digest(*order)[:10])
    return document(_LAUNCH, page, site.course, site.entries)
