"""Makes a lesson's links and images work in a page that stands alone and makes no request."""

import mimetypes
import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote

from explainer.errors import Place, Report
from explainer.files import data_url, existing_file, signature
from explainer.lessons.link_targets import LinkTarget, find_by_name
from explainer.lessons.markdown.source import Source
from explainer.lessons.pictures import publishable, publishable_url, with_publishable_urls, without_editors_data

ATTACHMENT_BYTES = 20_000_000
_ATTRIBUTE = re.compile(r"""([^\s"'<>/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?""")
_TAG = re.compile(r"""<(?P<name>[a-zA-Z][\w-]*)(?P<attributes>\s(?:"[^"]*+"|'[^']*+'|[^"'<>])*+)>""")
_MATHS_IN_ALT = re.compile(
    r'alt="(?:[^"<]|<span\b[^<>]*><math.*?</math></span>|<sup class=.*?</sup>|<a href=.*?</a>)*+"'
)
_STYLE = re.compile(r"<style\b.*?(?:</style>|\Z)", re.IGNORECASE | re.DOTALL)
_MEDIA = re.compile(
    r"""(?P<link></?a)(?=[\s>])|<(?:img|embed)\s(?:"[^"]*+"|'[^']*+'|[^"'<>])*+>"""
    r"|<(?P<name>iframe|video|audio)\b(?:(?!<(?P=name)).)*?</(?P=name)>|<iframe\s[^<>]*>",
    re.IGNORECASE | re.DOTALL,
)
_REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_YOUTUBE = re.compile(r"https?://(?:www\.)?youtube(?:-nocookie)?\.com/embed/(?!videoseries)([\w-]+).*")
_LOADS = ("src", "srcset", "poster", "data", "background", "href", "xlink:href")
_SCHEME = re.compile(r"[a-z][a-z\d+.-]+:|//", re.IGNORECASE)
_ON_THIS_COMPUTER = re.compile(r"file:|[a-z]:[/\\]", re.IGNORECASE)
_NO_ADDRESS = re.compile(r'<a(?: title="[^"]*")?>(.*?)</a>', re.DOTALL)
MARKDOWN_SUFFIXES = (".md", ".markdown")
STYLE_REQUEST = re.compile(r"""@import|url\(\s*["']?(?!data:|#)[^\s"')]""", re.IGNORECASE)


@dataclass(frozen=True)
class Link:
    """A link within the site, checked once every page is known."""

    place: Place
    target: str
    anchor: str


@dataclass(frozen=True)
class PageLinks:
    """Where a page is, and the links and files that it turns out to have."""

    root: Path
    file: Path
    href: str
    targets: Sequence[LinkTarget]
    report: Report
    warnings: Report
    links: list[Link] = field(default_factory=list)
    # Each path that was looked at, with its signature just before.
    files: dict[Path, str] = field(default_factory=dict)
    # Given a tag's name and its address in the site, the address to write. An exam is read away from the site.
    readdress: Callable[[str, str], str] = lambda _tag, address: address


def resolve(html: str, source: Source, page: PageLinks) -> str:
    def rewrite(tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        written = _attributes(tag["attributes"])
        attributes = dict(written)
        for key in (key for key in _LOADS if key in written):
            with page.report.collecting():
                place = source.place_of(written[key])
                follow = _link if name in ("a", "area") else _load
                attributes |= follow(key, written[key].strip(), place, page)
                attributes[key] = page.readdress(name, attributes[key])
                if name == "img" and not written.get("alt", "").strip():
                    page.warnings.problem(place, "this image has no alt text. Describe it: ![what it shows](file).")
        if STYLE_REQUEST.search(written.get("style", "")):
            page.report.problem(source.place_of("url("), "this style loads a file, and pages work offline. Remove it.")
        if "data:" in written.get("style", ""):
            attributes["style"] = with_publishable_urls(written["style"], source.place_of("url("))
        if attributes == written:
            return tag[0]
        kept = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value or key != "href")
        return f"<{name}{kept}{'/' if tag[0].endswith('/>') else ''}>"

    if any(map(STYLE_REQUEST.search, _STYLE.findall(html))):
        advice = "Remove the @import or url()."
        page.report.problem(source.place_of("<style"), f"this style loads a file, and pages work offline. {advice}")
    html = _STYLE.sub(lambda style: with_publishable_urls(style[0], source.place_of("<style")), html)
    html = without_editors_data(html)
    html = _MATHS_IN_ALT.sub(lambda alt: re.sub("<[^<>]*>", "", alt[0]), html)
    return _NO_ADDRESS.sub(r"\1", _TAG.sub(rewrite, _with_links_for_remote_media(html, source, page.report)))


def linked_lesson(address: str, place: Place, page: PageLinks) -> LinkTarget | None:
    name = re.split("[?#]", address)[0]
    path = _beside(page, name)
    if _SCHEME.match(name) or path.suffix.lower() not in MARKDOWN_SUFFIXES:
        return None
    if exact := next((target for target in page.targets if target.path == path), None):
        return exact
    in_lessons = path.parent == path_key(page.root / "lessons") or "/" not in name
    return find_by_name(path, page.targets, place) if in_lessons and not os.path.lexists(path) else None


def _attributes(written: str) -> dict[str, str]:
    return {
        found[1].lower(): unescape(found[2] or found[3] or found[4] or "") for found in _ATTRIBUTE.finditer(written)
    }


def _with_links_for_remote_media(html: str, source: Source, report: Report) -> str:
    in_link = False

    def replace(element: re.Match[str]) -> str:
        nonlocal in_link
        if element["link"]:
            in_link = element["link"].lower() == "<a"
            return element[0]
        tags = [_attributes(tag["attributes"]) for tag in _TAG.finditer(element[0])]
        address = next((tag["src"].strip() for tag in tags if "src" in tag), "")
        if not _REMOTE.match(address):
            return element[0]
        advice = "Pages work offline, so a link stands in its place. To show a file, copy it into the course."
        report.notice(source.place_of(address), f"'{address[:80]}' is on the web. {advice}")
        # YouTube's player refuses to open outside a frame.
        address = _YOUTUBE.sub(r"https://www.youtube.com/watch?v=\1", re.sub("^//", "https://", address))
        words = escape((tags[0].get("alt") or tags[0].get("title") or "").strip() or address)
        return words if in_link else f'<a href="{escape(address)}">{words}</a>'

    return _MEDIA.sub(replace, html) if "//" in html else html


def _link(key: str, address: str, place: Place, page: PageLinks) -> dict[str, str]:
    if _ON_THIS_COMPUTER.match(address):
        raise place.error(f"'{address[:80]}' is on your computer only. Copy it into the course, and link to the copy.")
    if address.lower().startswith("data:"):
        return {key: with_publishable_urls(address, place)}
    if _SCHEME.match(address):
        return {}
    written_path, _, anchor = address.partition("#")
    name, asks, query = written_path.partition("?")
    path = _beside(page, name)
    if not name:
        target = page.href
    elif lesson := linked_lesson(name, place, page):
        if not (target := lesson.href):
            return {key: ""}
    elif os.path.isfile(path) and path.suffix.lower() != ".md":  # noqa: PTH113 (too long a name must not raise)
        url = _inlined(path, place, page)
        return {key: url, "download": _download_name(path, url)}
    elif path.suffix.lower() == ".md" and path.is_file():
        page.files[path] = signature(path)
        page.warnings.problem(place, f"'{path.name}' is not published, so this link is shown as text. Remove the link.")
        return {key: ""}
    else:
        # The link changes if a file comes to have this name.
        page.files[path] = ""
        target = quote(_normal(unquote(name)).removeprefix("./"))
    page.links.append(Link(place, unquote(target), _normal(unquote(anchor))))
    return {key: f"{target if name else ''}{asks}{query}{'#' if anchor else ''}{anchor}" or "#"}


def _download_name(path: Path, url: str) -> str:
    """A picture may have been saved again in another format."""
    saved_as = re.match(r"data:image/(png|webp|svg)[;+]", url)
    return f"{path.stem}.{saved_as[1]}" if saved_as else path.name


def _load(key: str, address: str, place: Place, page: PageLinks) -> dict[str, str]:
    if address.lower().startswith("data:image/") and key != "srcset":
        return {key: publishable_url(address, place)}
    if address.lower().startswith(("data:", "#")):
        return {key: with_publishable_urls(address, place)}
    if not address or _ON_THIS_COMPUTER.match(address):
        raise place.error(f"'{address[:80]}' names no file of the course. Give its path from this lesson's folder.")
    if _SCHEME.match(address) or key == "srcset":
        advice = "Copy the file into the course, or link to it."
        raise place.error(f"'{address[:80]}' would need a network, and pages work offline. {advice}")
    return {key: _inlined(_beside(page, re.split("[?#]", address)[0]), place, page)}


def _beside(page: PageLinks, name: str) -> Path:
    return path_key(page.file.parent / unquote(name).replace("\\", "/").replace("\0", "%00"))


def path_key(path: Path) -> Path:
    """One spelling for a path: macOS writes accents in file names differently from how they are typed."""
    plain = os.path.normpath(path)
    return Path(plain if os.path.lexists(plain) and not plain.lower().endswith(".md") else _normal(plain))


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _inlined(path: Path, place: Place, page: PageLinks) -> str:
    path = existing_file(path, page.root, place)
    page.files[path] = signature(path)
    if any(part.startswith(".") for part in path.resolve().relative_to(page.root.resolve()).parts):
        raise place.error(f"'{path.name}' is a hidden file, which is never published. Copy it to a plain name.")
    if picture := publishable(path):
        media_type, content = picture
    elif path.stat().st_size > ATTACHMENT_BYTES:
        raise place.error(f"'{path.name}' is over the limit of {ATTACHMENT_BYTES // 10**6} MB. Link to it on the web.")
    else:
        # A new table, because the shared one differs from machine to machine.
        media_type = mimetypes.MimeTypes().guess_type(path.name)[0] or "application/octet-stream"
        content = path.read_bytes()
    return data_url(media_type, content)
