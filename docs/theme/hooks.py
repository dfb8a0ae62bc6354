"""MkDocs hooks that put a live copy under each `markdown` example, so that an example is written only once."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

import explainer
from explainer.site.build import build
from explainer.site.extension import OUR_BLOCKS

EXAMPLE = re.compile(r"^(`{3,})markdown\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
BLOCK = re.compile(rf"^/// (?:{'|'.join(OUR_BLOCKS)})\b.*?^///$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\[([^]]*)\]\((\.\./[^)]*)\)")

_frames: list[str] = []


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    course, docs = Path(config.mdx_configs["explainer"]["course"]), Path(config.docs_dir)

    def with_live_copy(found: re.Match[str]) -> str:
        example = found[2]
        if "/// slide" in example:
            frame = _lesson_frame(example, course, page, Path(config.site_dir))
        elif BLOCK.sub("", example).strip():
            # The extension leaves text, maths and notes to MkDocs, which would not show them as a lesson does.
            shown = explainer.show(example, course)
            frame = shown.pages.frame(shown.bare)
        else:
            return f"{found[0]}\n\n{example}"
        _frames.append(frame)
        return f"{found[0]}\n\n<!-- frame -->"

    def within_the_site(link: re.Match[str]) -> str:
        """The site holds only docs/, so a link to another file of the repository becomes plain text."""
        return link[0] if ((docs / page.file.src_uri).parent / link[2]).resolve().is_relative_to(docs) else link[1]

    _frames.clear()
    try:
        return EXAMPLE.sub(with_live_copy, LINK.sub(within_the_site, markdown))
    except explainer.AuthorError as error:
        raise PluginError(f"An example in {page.file.src_uri} has a mistake:\n{error}") from None


def on_page_content(html: str, **_: object) -> str:
    return re.sub("<!-- frame -->", lambda _: _frames.pop(0), html)


def _lesson_frame(example: str, course: Path, page: Page, site: Path) -> str:
    """Only a lesson has the Present button, so an example with slides is built as a course of one lesson."""

    def unnamed(_: str, files: list[str]) -> list[str]:
        return [file for file in files if Path(file).stem not in re.findall(r"[\w-]+", example)]

    folder = f"examples/{page.file.name}-{len(_frames)}"
    with TemporaryDirectory() as temporary:
        root = Path(temporary)
        shutil.copytree(course / "scenarios", root / "scenarios", ignore=unnamed)
        (root / "course.toml").write_text('title = "Example"', encoding="utf-8")
        (root / "lessons").mkdir()
        (root / "lessons/01-example.md").write_text(example, encoding="utf-8")
        build(root, site / folder, draft=True)
    address = get_relative_url(f"{folder}/example.html", page.url)
    return f'<iframe class="lesson-frame" title="The example as a lesson" src="{address}" allowfullscreen></iframe>'
