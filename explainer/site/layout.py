"""Wraps a page's content in a whole HTML document that needs no other file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from textwrap import shorten

from markupsafe import Markup, escape

from explainer.lessons.markdown.maths.font import font_face
from explainer.lessons.page import OPENING_SPOT, Page, Producer
from explainer.site.course import Part, Settings
from explainer.theme import palette
from explainer.theme.scripts import script_json

_DESCRIPTION_LENGTH = 200
_FIGURE = re.compile(r"<figure\b|<p><img\b|\sdata-full-screen\b", re.IGNORECASE)


@dataclass(frozen=True)
class LessonEntry:
    """A lesson as other pages list it."""

    slug: str
    href: str
    title: str
    description: str
    number: int | None
    questions: list[str]
    part: Part | None

    @classmethod
    def of(cls, page: Page, number: int | None, part: Part | None = None) -> "LessonEntry":
        return cls(page.slug, page.href, page.title, summary(page), number, page.questions, part)


@dataclass(frozen=True)
class LessonGroup:
    """Lessons that are listed together: a part, or those in none. Pages with no number are a group of their own."""

    part: Part | None
    part_number: int | None
    lessons: list[LessonEntry]


def _groups(course: Settings, lessons: list[LessonEntry]) -> list[LessonGroup]:
    return [
        LessonGroup(part, course.parts.index(part) + 1 if part else None, list(entries))
        for (part, _), entries in groupby(lessons, lambda entry: (entry.part, entry.number is None))
    ]


def summary(page: Page) -> str:
    """As many whole sentences of the first paragraph as fit."""
    text = page.outline.first_paragraph
    if len(text) <= _DESCRIPTION_LENGTH:
        return text
    end = max(text.rfind(mark, 0, _DESCRIPTION_LENGTH) for mark in (". ", "? ", "! ", "。"))
    return text[: end + 1] if end > 0 else shorten(text, _DESCRIPTION_LENGTH, placeholder="…")


def document(
    template: str, page: Page, course: Settings, lessons: Iterable[LessonEntry] = (), /, **values: object
) -> Producer:
    """Made when its bytes are wanted, so that a preview renders only the page on show."""
    if template == "lesson.html" or _FIGURE.search(page.content):
        page.use(scripts=["site/full-screen"], styles=["full-screen-button"])
    render = cache(partial(_render, template, page, course, list(lessons), values))
    if page.theme.is_overridden:
        render()  # A course's own files may hold mistakes, to be reported with the rest.
    return lambda: [page.fill_in(render()).encode()]


def _render(template: str, page: Page, course: Settings, lessons: list[LessonEntry], values: dict[str, object]) -> str:
    lesson = next((entry for entry in lessons if entry.slug == page.slug), None)
    # A lesson's scripts count the other lessons' questions, but never name those lessons or link to them.
    keys = ["slug", "number", "questions"] + ([] if lesson else ["href", "title"])
    listed = [{key: getattr(entry, key) for key in keys} for entry in lessons]
    settings = {"course": course.id or course.title, "lesson": lesson and lesson.slug, "lessons": listed}
    html = page.render(
        template,
        course=course,
        lessons=lessons,
        groups=_groups(course, lessons),
        lesson=lesson,
        title=page.title,
        href=page.href,
        description=summary(page),
        sections=[section for section in page.outline.sections if section.level == 2],
        styles=page.theme.styles.joined(["base", "prose", *page.styles], course.accent)
        + Markup(font_face(page.content)),
        **_with_scripts(page, settings),
        **values,
    )
    return str(html)


def _with_scripts(page: Page, settings: object) -> dict[str, Markup]:
    """The page's content, and its scripts and data, with all that its opening needs ahead of the rest."""
    shared = {"settings": settings, "palette": {"colours": len(palette.LIGHT.clusters), "shapes": palette.SHAPES}}
    # A course's own template may have left the spot out.
    before, spot, after = str(page.content).partition(OPENING_SPOT)
    scripts = page.theme.scripts.elements(page.scripts, page.offered_scripts, page.opening_scripts if spot else [])
    late = dict(page.embedded)
    early = {key: late.pop(key) for key in page.opening_data} if scripts.opening else {}
    return {
        "head_scripts": Markup(_data({key: script_json(value) for key, value in shared.items()}) + scripts.head),
        "content": Markup(before + _data(early) + scripts.opening + after),
        "scripts": Markup(_data(late) + scripts.end),
    }


def _data(embedded: dict[str, Markup]) -> str:
    return "".join(
        f'<script type="application/json" id="data-{escape(key)}">{json}</script>\n' for key, json in embedded.items()
    )
