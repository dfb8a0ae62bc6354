"""The files of a site from its pages, with the home page's search index and pictures."""

import json
from collections.abc import Sequence

from markupsafe import Markup

from explainer.figures.home_picture import home_picture
from explainer.lessons.markdown.lesson_text import LessonText
from explainer.lessons.page import Page, Producer
from explainer.lessons.playback.options import step_index
from explainer.scenarios import Run
from explainer.site.course import Settings
from explainer.site.layout import LessonEntry, document
from explainer.theme.scripts import script_json


def site_files(
    course: Settings, home: Page, lessons: Sequence[Page], entries: list[LessonEntry]
) -> dict[str, Producer]:
    missing = Page(home.context, home.root / "404.md", "404")
    for page in [home, missing, *lessons]:
        page.use(scripts=["site/header", "site/progress"], styles=["header", "site", "lesson-list", "progress"])
    home.use(scripts=["site/search", "site/saved-work", "site/offline", "blocks/other-code"])
    home.use(styles=["home", "search", "keeping", "other-code"])
    # offline.py puts the sizes here, for a site that can be saved.
    home.embedded["offline"] = script_json(None)
    home.embedded["course-labs"] = script_json(
        [lab | {"lesson": page.slug} for page in lessons for lab in json.loads(page.embedded.get("labs", "[]"))]
    )
    home.embedded["search"] = script_json([_search_entry(page) for page in [home, *lessons]])

    pictures = {page.slug: page for page in lessons if page.picture}

    def picture(slug: str) -> Markup:
        return Markup(pictures[slug].fill_in(pictures[slug].picture) if slug in pictures else "")

    files = {"index.html": document("home.html", home, course, entries, picture=picture, pictured=list(pictures))}
    neighbours = [None, *entries, None]
    for index, page in enumerate(lessons):
        files[f"{page.slug}.html"] = document(
            "lesson.html", page, course, entries, previous=neighbours[index], next=neighbours[index + 2]
        )
    files["404.html"] = document("404.html", missing, course, entries)
    if course.base_url:
        sitemap = home.render("sitemap.xml", course=course, lessons=entries)
        files["sitemap.xml"] = lambda: [sitemap.encode()]
    linked = {link.target for page in [home, *lessons] for link in page.links}
    published: dict[str, Producer] = {}
    for page in reversed([home, *lessons]):
        published |= {name: make for name, make in page.published_if_linked.items() if name in linked} | page.published
    return published | files


def chosen_picture(page: Page, text: LessonText) -> Markup:
    """What stands for a lesson on the home page, if anything does."""
    chosen = _chosen_step(page, text)
    return page.later(lambda: home_picture(*chosen)) if chosen else Markup()


def _chosen_step(page: Page, text: LessonText) -> tuple[Run, int] | None:
    written, place = text.settings.get("picture"), text.place_of("picture")
    if written is None:
        # A run that is only quoted keeps its rows private, so it must not be drawn.
        played = (run for name, run in page.runs.items() if f"traces/{name}.json" in page.published)
        return next(((run, len(run.trace.steps) - 1) for run in played), None)
    if not isinstance(written, str) or not written.partition("@")[0].strip():
        raise place.error("'picture' names a scenario. Write it as in 'picture: iris', 'iris @ 2' or 'none'.")
    if written.strip() == "none":
        return None
    name, at, step = written.partition("@")
    run = page.scenarios.run(name.strip(), place)
    return run, step_index(step.strip() if at else "last", len(run.trace.steps), place)


def _search_entry(page: Page) -> dict[str, object]:
    """Each section's anchor, heading and plain text. The browser folds and matches, so that logic is written once."""
    sections = [[s.anchor, s.heading, " ".join(" ".join(s.paragraphs).split())] for s in page.outline.sections]
    return {"href": page.href, "title": page.title, "sections": [section for section in sections if any(section[1:])]}
