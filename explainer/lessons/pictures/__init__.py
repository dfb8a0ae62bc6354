"""A lesson's picture, saved again so that only the drawing is published: no tags, comments or editor's data."""

import re
from pathlib import Path

from explainer.errors import Place

_RASTER_SUFFIXES = {".jpg", ".jpeg", ".png", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".heif"}
# A picture under another name, such as .jfif, .dng or .xml, is known by its first bytes.
_RASTER_START = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|avi|mif)", re.DOTALL
)
_SVG_START = re.compile(rb"(?:\xef\xbb\xbf|\s|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE )?svg\b", re.DOTALL)
# Whatever type it claims, a data: URL that starts as a JPEG, PNG, GIF or TIFF does is a picture.
_PASTED = re.compile(
    r"(?i:data:image/)[\w.+-]+;base64,[\w+/=%\n]+"
    r"|(?i:data:)[\w./+-]*;base64,(?=/9j/|iVBORw0K|R0lGOD|SUkqA|TU0AK)[\w+/=%\n]+"
)
_INLINE_SVG = re.compile(r"<svg\b.*</svg>", re.IGNORECASE | re.DOTALL)
# Editors keep their data under prefixes of their own, and draw.io keeps the whole editable file in `content`.
_EDITORS_ELEMENT = re.compile(
    r"""<(?P<name>metadata|(?!svg:)[\w-]+:[\w-]+)(?=[\s/>])(?:"[^"]*+"|'[^']*+'|[^"'<>])*+(?:(?<=/)>|>.*?</(?P=name)>)""",
    re.DOTALL,
)
_EDITORS_ATTRIBUTE = re.compile(r"""\s(?:(?!xlink:|xml:|xmlns:)[\w-]+:[\w-]+|content)\s*=\s*(?:"[^"]*"|'[^']*')""")
# Twice the widest figure, for dense screens.
_LONGEST_SIDE = 1920


def publishable(path: Path) -> tuple[str, bytes] | None:
    """The media type and bytes to publish, or None if the file is no picture."""
    with path.open("rb") as file:
        start, suffix = file.read(4096), path.suffix.lower()
    if suffix in _RASTER_SUFFIXES or _RASTER_START.match(start):
        from explainer.lessons.pictures.raster import clean_raster

        return clean_raster(path, longest_side=_LONGEST_SIDE)
    if suffix in (".svg", ".svgz") or _SVG_START.match(start):
        from explainer.lessons.pictures.svg import clean_svg_file

        return "image/svg+xml", clean_svg_file(path)
    return None


def publishable_url(address: str, place: Place) -> str:
    """For a picture that an editor pasted into a lesson as a data: URL."""
    from explainer.lessons.pictures.svg import clean_address

    return clean_address(address, place) or ""


def with_publishable_urls(text: str, place: Place) -> str:
    """For an address or a style that may hold pasted pictures."""
    return _PASTED.sub(lambda url: publishable_url(url[0], place), text)


def without_editors_data(html: str) -> str:
    """An SVG that is pasted as markup need not be XML, and its titles and scripts work, so only this much goes."""

    def clean(svg: re.Match[str]) -> str:
        drawn = _EDITORS_ELEMENT.sub("", svg[0])
        return re.sub("<[^<>]*>", lambda tag: _EDITORS_ATTRIBUTE.sub("", tag[0]), drawn)

    return _INLINE_SVG.sub(clean, html) if "</svg>" in html.lower() else html
