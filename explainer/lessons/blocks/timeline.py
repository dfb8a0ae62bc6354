"""`timeline`: a list of `- DATE: what happened`, each with optional `>` references."""

import re
from dataclasses import dataclass, field

from explainer.lessons.block import Block
from explainer.lessons.markdown.source import Line
from explainer.lessons.page import Page

_ITEM = re.compile(r"[-*+](?:\s+|$)(.*)")
_DATED = re.compile(r"(.{1,60}?)(?::\s+|:$|：\s*)(.*)")
_EXAMPLE = "'- 1957: What happened.'"


@dataclass
class _Event:
    date: Line
    text: list[Line]
    references: list[Line] = field(default_factory=list)


def render(block: Block, page: Page) -> str:
    body = block.body

    def searchable(line: Line) -> str:
        html = page.inline(line.text, body.place(line))
        page.outline.add_text(html)
        return html

    events = [
        {
            "date": searchable(event.date),
            "text": page.markdown(body.with_lines(event.text)),
            "references": [searchable(line) for line in event.references],
        }
        for event in _read_events(block, page)
    ]
    page.use(styles=["timeline"])
    return page.render("blocks/timeline.html", title=page.inline(block.written_argument, block.place), events=events)


def _read_events(block: Block, page: Page) -> list[_Event]:
    if block.body.blank:
        raise block.place.error(f"this timeline has no events. Add a line such as {_EXAMPLE}")
    events: list[_Event] = []
    for line, outside_code in block.body.outside_code():
        item = _ITEM.fullmatch(line.text) if outside_code else None
        if item and (dated := _DATED.fullmatch(item[1])):
            events.append(_Event(Line(dated[1], line.number), [Line(dated[2], line.number)]))
        elif item or (not events and not line.blank):
            page.report.problem(block.body.place(line), f"an event starts with a date and a colon, as in {_EXAMPLE}")
        elif events and outside_code and line.text.lstrip().startswith(">"):
            if reference := line.text.lstrip()[1:].strip():
                events[-1].references.append(Line(reference, line.number))
        elif events:
            events[-1].text.append(line.dedented(2))
    return events
