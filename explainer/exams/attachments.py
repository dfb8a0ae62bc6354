"""HTML for a learning platform, which takes files beside the text and has none of our style sheets."""

import mimetypes
import re
from functools import cache
from typing import Any

from lxml import etree

from explainer.cache import digest
from explainer.exams.model import Exam, File

# lxml's builder has no types.
Element = Any

# A table's own attributes rule its cells. A style on each cell would soon pass Canvas's limit on a question's length.
_ATTRIBUTES = {"table": ' border="1" rules="all" cellpadding="5"'}
_STYLES = {
    "table": "border-collapse:collapse;margin:0.8em 0",
    "img": "max-width:100%;height:auto",
    "blockquote": "margin:0.8em 0;padding-left:1em;border-left:3px solid #aab1bb",
}
_STYLED_TAG = re.compile(rf'<({"|".join(_STYLES)})(?=[\s/>])((?:"[^"]*+"|[^"<>])*+)>')
_OWN_STYLE = re.compile(r'\sstyle="([^"]*)"')
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def for_platform(html: str, exam: Exam, folder: str) -> tuple[str, dict[str, bytes]]:
    """The HTML with its files named as `folder/NAME`, and those files. A name is a hash, so it tells nothing."""
    files: dict[str, bytes] = {}

    def address(file: File) -> str:
        name = digest(file.content)[:16] + _extension(file.media_type)
        files[name] = file.content
        return f"{folder}/{name}"

    return xml_text(_STYLED_TAG.sub(_styled, exam.with_files(html, address))), files


def xml_file(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True)


def xml_text(text: str) -> str:
    """Less the control characters that XML cannot hold."""
    return _NOT_XML.sub("", str(text))


def _styled(tag: re.Match[str]) -> str:
    own = _OWN_STYLE.search(tag[2])
    style = _STYLES[tag[1]] + (f";{own[1]}" if own else "")
    return f'<{tag[1]}{_ATTRIBUTES.get(tag[1], "")} style="{style}"{_OWN_STYLE.sub("", tag[2])}>'


@cache
def _extension(media_type: str) -> str:
    # A new table, because the shared one differs from machine to machine.
    return ".webp" if media_type == "image/webp" else mimetypes.MimeTypes().guess_extension(media_type) or ".bin"
