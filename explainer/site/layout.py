"""Wraps a page's content in a whole HTML document that needs no other file."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from textwrap import shorten

from explainer.lessons.page import Page, Producer
from explainer.site.course import Settings
from explainer.theme import palette
from explainer.theme.assets import script_json

_DESCRIPTION_LENGTH = 200


@dataclass(frozen=True)
class Entry:
    """A lesson as other pages list it."""

    slug: str
    href: str
    title: str
    description: str
    number: int | None
    questions: list[str]

    @classmethod
    def of(cls, page: Page, number: int | None) -> "Entry":
        return cls(page.slug, page.href, page.title, summary(page), number, page.questions)


def summary(page: Page) -> str:
    """As many whole sentences of the first paragraph as fit."""
    text = page.outline.first_paragraph
    if len(text) <= _DESCRIPTION_LENGTH:
        return text
    end = max(text.rfind(mark, 0, _DESCRIPTION_LENGTH) for mark in (". ", "? ", "! ", "。"))
    return text[: end + 1] if end > 0 else shorten(text, _DESCRIPTION_LENGTH, placeholder="…")


def document(
    template: str, page: Page, course: Settings, lessons: Iterable[Entry] = (), /, **values: object
) -> Producer:
    """Made when its bytes are wanted, so that a preview renders only the page on show."""
    render = cache(partial(_render, template, page, course, list(lessons), values))
    if page.theme.is_overridden:
        render()  # A course's own files may hold mistakes, to be reported with the rest.
    return lambda: [page.fill_in(render()).encode()]


def _render(template: str, page: Page, course: Settings, lessons: list[Entry], values: dict[str, object]) -> str:
    lesson = next((entry for entry in lessons if entry.slug == page.slug), None)
    assets, modules = page.theme.assets, [*page.scripts, *page.offered_scripts]
    listed = [{"slug": e.slug, "href": e.href, "title": e.title, "questions": e.questions} for e in lessons]
    shared = {
        "settings": {"course": course.id or course.title, "lesson": lesson and lesson.slug, "lessons": listed},
        "strings": assets.strings(modules),
        "palette": {"colours": len(palette.LIGHT.clusters), "shapes": palette.SHAPES},
    }
    html = page.render(
        template,
        course=course,
        lessons=lessons,
        lesson=lesson,
        title=page.title,
        href=page.href,
        description=summary(page),
        content=page.content,
        sections=[section for section in page.outline.sections if section.level == 2],
        styles=assets.styles(["base", "prose", *page.styles], course.accent),
        import_map=assets.import_map(modules),
        # Players first, because the first step is what a reader waits for.
        scripts=sorted(page.scripts, key=lambda script: script != "blocks/player"),
        embedded={key: script_json(value) for key, value in shared.items()} | page.embedded,
        **values,
    )
    return str(html)
