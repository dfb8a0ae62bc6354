"""Each kind of figure in the bundled course, at five sizes: at rest, with a card open, and in full screen.

The kinds are found in the built pages, so a view is swept as soon as a lesson uses it. For one that no lesson uses, add
a block to EXTRA_LESSON. A new view marks its picture with `data-sweep`, unless PLOTS in sweep.js already finds it.

To sweep only some kinds, set SWEEP_KINDS to a pattern, such as "story|tiles". To see every state, set SWEEP_SCREENSHOTS
to a folder.
"""

import os
import re
import shutil
import tomllib
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from explainer.lessons.playback.views import VIEWS
from explainer.site.build import build
from tests.support import REPOSITORY

# Each size has the smallest text, in pixels, that full screen may show on it. A phone is not read from a distance.
SIZES = {(360, 640): 0, (390, 720): 0, (844, 340): 0, (1024, 768): 14, (1920, 1080): 20}
BLOCKS = ["player", "story", "compare", "challenge", "clusters"]
# A playground has `data-player` too, and tests of its own.
FIGURES = ", ".join(f"[data-{block}]:not(.playground)" for block in BLOCKS)
# What makes two figures of one block and one view differ in their layout.
PARTS = {
    "tree": ".player-tree, .story-tree",
    "vary": ".vary",
    "panels": ".panels",
    "tiles": ".tile-grid",
    "table": "[data-matrix]",
    "notes": ".story-notes, .compare > p.player-notes:not(:empty)",
}
VIEWS_WITHOUT_CARDS = {"image", "frames"}
SCREENSHOTS = os.environ.get("SWEEP_SCREENSHOTS")
KINDS = os.environ.get("SWEEP_KINDS", "")
EXTRA_LESSON = """# More figures

/// story | photo
@ 0
The start.

@ last
The end.
///

/// player | digits
    view: tiles
///

/// story | five-things
@ 1
The first merge.

@ last
The end.
///

/// player | egypt-medoids
    view: matrix
///
"""


def kind_of(figure, content):
    block = next(block for block in BLOCKS if figure.has_attr(f"data-{block}"))
    runs = len(figure.select(".compare-run"))
    parts = [name for name, selector in PARTS.items() if figure.select_one(selector)]
    # Each algorithm has its own marks, key and cards, which are the same in a story as in a player.
    scenario = block == "player" and content / f"scenarios/{figure['data-player']}.toml"
    algorithm = scenario and tomllib.loads(scenario.read_text("utf-8")).get("algorithm")
    question = figure.get("data-script", figure.get("data-kind"))
    words = [block, figure.get("data-view"), algorithm, question, runs and f"of-{runs}", *parts]
    return "-".join(filter(None, words))


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    """For each kind, the page of its first figure and that figure's place among the page's figures."""
    folder = tmp_path_factory.mktemp("sweep")
    content = shutil.copytree(REPOSITORY / "content", folder / "content")
    (content / "lessons/99-more.md").write_text(EXTRA_LESSON, encoding="utf-8")
    build(content, folder / "site", draft=True)
    found = {}
    for path in sorted((folder / "site").glob("*.html")):
        for place, figure in enumerate(BeautifulSoup(path.read_text("utf-8"), "html.parser").select(FIGURES)):
            if not figure.find_parent("details"):
                found.setdefault(kind_of(figure, content), (path, place))
    return found


def test_every_view_is_swept(figures):
    # A draft has no frames.
    assert {kind.split("-")[1] for kind in figures if kind.startswith("player-")} == VIEWS.keys() - {"frames"}


def sweep(page, figure, kind, size):
    """Yield each state's name and faults, while the page is in that state."""
    block, view, *_ = [*kind.split("-"), ""]
    has_card = block in ("player", "story") and view not in VIEWS_WITHOUT_CARDS
    page.set_viewport_size({"width": size[0], "height": size[1]})
    figure.evaluate("figure => (figure.querySelector('.passage + .passage') ?? figure).scrollIntoView()")
    yield "rest", figure.evaluate("figure => sweep.restFaults(figure)")
    if has_card and SCREENSHOTS:
        yield "card", figure.evaluate("figure => sweep.cardFaults(figure, true)")
        figure.evaluate("figure => figure.querySelector('.plot-card.open button')?.click()")
    yield "stepped", figure.evaluate(f"figure => sweep.{'cardFaults' if has_card else 'stepFaults'}(figure)")
    figure.evaluate("figure => figure.querySelector('[data-tool=screen]').click()")
    page.wait_for_function("document.querySelector('.presented')")
    yield "full", figure.evaluate("(figure, least) => sweep.restFaults(figure, least)", SIZES[size])
    # Two sizes are enough for this state, and each costs several seconds.
    if has_card and size in ((844, 340), (1024, 768)):
        yield "full-stepped", figure.evaluate("figure => sweep.cardFaults(figure)")
    page.evaluate("document.querySelector('[data-leave]').click()")


def test_each_kind_of_figure_works_at_every_size(figures, visit):
    page = visit("about:blank", has_touch=True, reduced_motion="reduce")
    page.add_init_script(path=Path(__file__).with_name("sweep.js"))
    faults = []
    for kind, (path, place) in figures.items():
        if not re.search(KINDS, kind):
            continue
        page.goto(path.as_uri())
        figure = page.locator(FIGURES).nth(place).element_handle()
        # The page's other figures would be laid out and drawn again at every size.
        figure.evaluate(
            """(own, all) => {
                for (const other of document.querySelectorAll(`figure, ${all}`)) other.hidden = other !== own;
                own.scrollIntoView();
            }""",
            FIGURES,
        )
        if not kind.startswith("clusters"):
            figure.wait_for_selector("canvas, [data-sweep]")
        if kind.startswith(("player", "story")) and "image" not in kind:
            figure.wait_for_selector(".plot-card", state="attached")
        for size in SIZES:
            for state, found in sweep(page, figure, kind, size):
                name = f"{kind} {size[0]}x{size[1]} {state}"
                faults += [f"{name} ({path.name}): {fault}" for fault in dict.fromkeys(found)]
                if SCREENSHOTS and "stepped" not in state:
                    page.screenshot(path=Path(SCREENSHOTS, f"{name}.png"))
    assert not faults, "\n".join(faults)
