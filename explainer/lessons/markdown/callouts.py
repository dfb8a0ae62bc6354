"""Callouts and folds as GitHub, Obsidian, Quarto, MyST and MkDocs write them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from explainer.lessons.markdown.attributes import read_attributes
from explainer.lessons.markdown.source import Line

# The kinds that those tools show openly. Any other might hold an answer, so it is folded.
_NOTES = {
    *("note", "tip", "important", "warning", "caution", "danger", "attention", "error", "hint", "info", "seealso"),
    *("abstract", "summary", "todo", "success", "failure", "bug", "quote", "admonition", "callout", "remark"),
    *("definition", "theorem", "lemma", "corollary", "proposition", "proof", "example", "exercise", "challenge"),
    *("question", "questions", "objectives", "keypoints"),
}
ANSWERS = {"answer", "solution"}
_FOLDS = ANSWERS | {"details", "dropdown", "spoiler", "toggle"}
_UNPUBLISHED = {"content-hidden", "content-visible", "hidden", "instructor", "notes"}
_LAYOUT = re.compile(r"(?:aside|center|columns?|fragment|grid|g-col|incremental|margin|panel|small(?:er)?|tab)(?:-|$)")

_ALERT = re.compile(r" *\[!(?P<name>[\w-]+)\](?P<sign>[-+]?) *(?P<title>.*)")
_ADMONITION = re.compile(r' *(?P<mark>[!?=]{3}[+!]*) *(?P<name>[\w-]*)(?:[\w -]*"(?P<quoted>.*)"|(?P<title>.*)) *$')
_DIV = re.compile(r"[ :]*(?:(?P<name>[\w-]+) *)?(?P<attributes>\{.*?\}(?![^{]*\}))?(?P<title>.*?)(?: :{3,})? *$")
_OPTION = re.compile(r" *:(?P<key>[\w-]+):(?P<value>.*)")
_HEADING = re.compile(r" *#{1,6} +(?P<title>.*)")

Form = Literal["note", "fold", "open fold", "plain", "unpublished", "unknown"]


@dataclass(frozen=True)
class Callout:
    name: str
    title: str
    body: Sequence[Line]
    form: Form


def is_callout_fence(info: str) -> bool:
    """Whether a code fence is one of MyST's callouts, such as {note}."""
    name = re.match(r"\{([\w-]+)\}", info)
    return name is not None and name[1] in _NOTES | _FOLDS


def read_alert(quoted: Sequence[Line]) -> Callout | None:
    """The callout that a quotation is, if it starts as `> [!NOTE]` does."""
    if alert := _ALERT.match(quoted[0].text):
        return _callout([alert["name"]], alert["title"], quoted[1:], {"-": "true", "+": "false"}.get(alert["sign"]))
    return None


def read_callout(opener: str, body: Sequence[Line]) -> Callout:
    """`opener` is a `!!!` or `:::` line, or a fence's info string."""
    if admonition := _ADMONITION.match(opener):
        title = admonition["quoted"] or admonition["title"] or ""
        collapse = {"???": "true", "???+": "false"}.get(admonition["mark"])
        return _callout([admonition["name"] or "note"], title, body, collapse)
    found = _DIV.match(opener)
    assert found, "every part of the pattern is optional"
    attributes = read_attributes(found["attributes"] or "")
    names = [found["name"] or "", *attributes["class"].split()]
    while body and (option := _OPTION.match(body[0].text)) and option["key"] in ("class", "name", "label", "open"):
        names += option["value"].split() if option["key"] == "class" else []
        body = body[1:]
    if attributes.get("id", "").startswith("sol-"):
        names.append("solution")
    title = found["title"].strip().removeprefix("[").removesuffix("]") or attributes.get("title", "")
    first = next((at for at, line in enumerate(body) if not line.blank), 0)
    callout = _callout(names, title, body, attributes.get("collapse"))
    if not title and callout.form != "plain" and body and (heading := _HEADING.match(body[first].text)):
        return _callout(names, heading["title"], body[first + 1 :], attributes.get("collapse"))
    return callout


def _callout(written: list[str], title: str, body: Sequence[Line], collapse: str | None) -> Callout:
    names = [name.lower().removeprefix("callout-") for name in written if name]
    known = [name for group in (_UNPUBLISHED, ANSWERS, _NOTES, _FOLDS) for name in names if name in group]
    unknown = [name for name in names if not _LAYOUT.match(name)]
    name = next(iter(known + unknown), "")
    form: Form = "note" if known else "unknown" if unknown else "plain"
    if name in _UNPUBLISHED:
        form = "unpublished"
    elif collapse:
        form = "open fold" if collapse.lower() == "false" else "fold"
    elif _FOLDS.intersection(names):
        form = "fold"
    elif form == "plain" and title:
        form = "note"
    if form == "unknown" and title:
        title = f"{name.capitalize()}: {title.strip()}"
    return Callout(name, title.strip(), body, form)
