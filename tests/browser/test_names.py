"""Names and numbers on a phone's plot keep off one another, and off the rings and lines of a challenge."""

import shutil
from itertools import combinations, pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.support import PHONE
from tests.support import REPOSITORY, Course

# Each canvas keeps what has been drawn since it was last cleared: words as boxes, rings, and dashed lines.
WATCH = """{
const pen = CanvasRenderingContext2D.prototype;
const after = (name, note) => {
    const original = pen[name];
    pen[name] = function (...given) { original.apply(this, given); note(this.canvas, this, ...given); };
};
after("clearRect", (canvas) => (canvas.drawn = { words: {}, rings: [], lines: [] }));
after("fillText", ({ drawn }, pen, text, x, y) => {
    const size = pen.measureText(text);
    const [left, right] = [x - size.actualBoundingBoxLeft, x + size.actualBoundingBoxRight];
    drawn.words[[text, x, y]] = [left, y - size.actualBoundingBoxAscent, right, y + size.actualBoundingBoxDescent];
});
after("arc", ({ drawn }, pen, x, y, radius) => radius === 9 && drawn?.rings.push([x, y]));
after("moveTo", (canvas, pen, x, y) => (canvas.ends = [[x, y]]));
after("lineTo", (canvas, pen, x, y) => canvas.ends?.push([x, y]));
after("stroke", ({ drawn, ends }, pen) => pen.getLineDash().join() === "4,5" && drawn.lines.push(ends));
}"""
TOWNS = ["Princeville", "Lihue", "Honolulu", "Kailua", "Kaunakakai", "Lahaina", "Hana", "Kona", "Hilo"]


@pytest.fixture(scope="module")
def page(tmp_path_factory, browser):
    course = Course(tmp_path_factory.mktemp("names"))
    for name in ("nine-towns", "seven-points", "hawaii", "hawaii-medoids"):
        course.scenario(name, (REPOSITORY / f"content/scenarios/{name}.toml").read_text(encoding="utf-8"))
    shutil.copytree(REPOSITORY / "content/data", course.root / "data")
    passages = "".join(f"@ {step}\nText.\n\n" for step in (1, 4, "last-1"))
    course.lesson(
        f"/// story | nine-towns\n{passages}///\n\n"
        "/// challenge | seven-points\n    step: 3\n///\n\n/// challenge | hawaii-medoids\n///"
    )
    with browser.new_page(**PHONE, reduced_motion="reduce") as page:
        page.add_init_script(WATCH)
        page.goto((course.build() / "intro.html").as_uri())
        yield page


def drawn_on(figure, names):
    """What the figure's plot shows, with `names` holding the boxes of those words. No two words may overlap."""
    expect(figure.locator(".mark-key")).to_have_count(3)
    drawn = figure.locator(".plot canvas").evaluate(
        "(canvas) => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(canvas.drawn))))"
    )
    for (one, a), (other, b) in combinations(drawn["words"].items(), 2):
        assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1]), (one, other)
    drawn["names"] = [box for key, box in drawn["words"].items() if key.split(",")[0] in names]
    assert len(drawn["names"]) == len(names)
    return drawn


def gap(box, place):
    return np.linalg.norm(np.clip(place, box[:2], box[2:]) - place)


@pytest.mark.parametrize(("passage", "merge"), [(0, 1), (1, 4), (2, 8)])
def test_the_names_in_a_story_are_apart(page, passage, merge):
    story = page.locator("[data-story]")
    story.locator(".passage").nth(passage).evaluate("passage => passage.scrollIntoView()")
    expect(story.locator(".story-status")).to_contain_text(f"Merge {merge}")
    drawn_on(story, TOWNS)


@pytest.mark.parametrize(("kind", "names"), [("merge", [*"ABCDEFG"]), ("swap", ["Hana", "Kapaau"])])
def test_the_names_in_a_challenge_are_off_its_rings_and_lines(page, kind, names):
    challenge = page.locator(f"[data-kind={kind}]")
    challenge.scroll_into_view_if_needed()
    drawn = drawn_on(challenge, names)
    assert all(gap(box, ring) >= 9 for box in drawn["names"] for ring in drawn["rings"])
    assert bool(drawn["rings"]) == (kind == "swap")
    along = np.vstack([np.linspace(*ends, 200 // len(line)) for line in drawn["lines"] for ends in pairwise(line)])
    assert min(gap(box, at) for box in drawn["names"] for at in along) > 0
