import json
import re
import tomllib

import numpy as np
import pytest
from playwright.sync_api import expect

from explainer.core.dendrogram import Dendrogram, cut_height
from tests.browser.player_reader import Reader
from tests.browser.support import axe_violations
from tests.support import REPOSITORY, Course

SIX = """
algorithm = "hierarchical"
k = 3
linkage = "single"
[data]
points = [[0, 0], [1, 0], [3, 0], [9, 0], [9, 3], [9, 13]]
names = ["a", "b", "c", "d", "e", "<f>"]
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("dendrogram"))
    course.scenario("six", SIX)
    course.scenario("many", 'algorithm = "hierarchical"\nk = 3\n[data]\ngenerator = "blobs"\nn = 700')
    course.scenario("plain")
    course.lesson("/// player | six\n    vary: linkage = single, complete\n///", name="01-six")
    course.lesson("/// player | many\n    step: last\n///", name="02-many")
    course.lesson("/// player | plain\n///", name="03-plain")
    course.scenario("towns", (REPOSITORY / "content/scenarios/nine-towns.toml").read_text("utf-8"))
    course.lesson("/// player | towns\n///", name="04-towns")
    chain = f'algorithm = "hierarchical"\nk = 3\nlinkage = "single"\n[data]\npoints = {[*range(700), 800, 950, 1200]}'
    course.scenario("chain", chain)
    course.lesson("/// player | chain\n    step: last\n///", name="05-chain")
    return course.build()


class TreeReader(Reader):
    def __init__(self, page):
        super().__init__(page)
        self.branches = self.player.get_by_role("application", name="Dendrogram")
        self.readout = self.player.locator(".dendrogram-readout")
        self.cut = self.player.get_by_role("slider", name="Height of the cut")
        self.branches.wait_for()

    def tree(self):
        self.picture()
        return self.branches.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")

    def in_tree(self, across, down):
        box = self.branches.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_the_tree_grows_and_its_cut_moves_by_keyboard_until_the_step_changes(site, visit):
    reader = TreeReader(visit(site / "six.html", reduced_motion="reduce"))
    bare = reader.tree()
    reader.press("Step")
    assert reader.tree() != bare
    expect(reader.cut).to_be_hidden()

    reader.press("Go to the cut")
    reader.is_at(6)
    expect(reader.cut).to_be_focused()
    expect(reader.cut).to_have_attribute("aria-valuetext", "A cut at 4.5 leaves 3 clusters.")
    three = reader.picture()
    reader.keys("ArrowUp")
    expect(reader.status).to_have_text("A cut at 8 leaves 2 clusters. So does any height between 6 and 10.")
    assert reader.picture() != three
    reader.keys("Home")
    expect(reader.cut).to_have_text("k = 6")
    reader.keys("End")
    expect(reader.status).to_contain_text("leaves 1 cluster. The last merge is at 10.")
    reader.is_at(6)
    assert axe_violations(reader.page) == []

    reader.press("Back")
    reader.press("Step")
    expect(reader.cut).to_have_text("k = 3")
    assert reader.picture() == three
    reader.player.get_by_label("linkage").select_option(index=1)
    expect(reader.cut).to_have_attribute("aria-valuetext", "A cut at 6.243 leaves 3 clusters.")


def test_a_branch_lights_its_points_and_a_point_its_leaf(site, visit):
    reader = TreeReader(visit(site / "six.html", reduced_motion="reduce"))
    reader.press("Go to the cut")
    plot, tree = reader.picture(), reader.tree()
    reader.keys("Shift+Tab")
    expect(reader.readout).to_have_text("6 points, merged at 10")
    for key, said in [
        ("ArrowDown", "5 points, merged at 6"),
        ("ArrowDown", "a, b, c: merged at 2"),
        ("ArrowRight", "d, e: merged at 3"),
        ("ArrowRight", "Point <f>"),
    ]:
        reader.keys(key)
        expect(reader.readout).to_have_text(said)
    assert reader.picture() != plot
    reader.keys("Escape")
    assert reader.picture() == plot

    reader.page.mouse.move(*reader.in_tree(0.2, 0.8))
    expect(reader.readout).to_have_text("a, b: merged at 1")
    reader.page.mouse.move(0, 0)
    assert reader.tree() == tree
    reader.plot.press("Enter")
    assert reader.tree() != tree


@pytest.mark.parametrize("phone", [False, True])
def test_a_dragged_cut_gives_the_clusters_that_python_does(site, visit, phone):
    reader = TreeReader(page := visit(site / "many.html", phone=phone, dark=phone))
    reader.branches.scroll_into_view_if_needed()
    box, top = reader.cut.locator("span").bounding_box(), page.evaluate("scrollY")
    x, start, end = box["x"] + 20, box["y"] + 10, reader.in_tree(0, 0.78 if phone else 0.85)[1]
    if phone:
        touch = page.context.new_cdp_session(page)
        for kind, y in zip(["touchStart", "touchMove", "touchMove"], np.linspace(start, end, 3), strict=True):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert axe_violations(page) == []
    else:
        page.mouse.move(x, start)
        page.mouse.down()
        page.mouse.move(x, end, steps=3)
        page.mouse.up()
    reader.picture()
    merges = np.array(json.loads((site / "traces/many.json").read_text())["merges"])
    height, count = (float(word) for word in reader.status.inner_text().split()[3:6:2])
    assert count == 1 + (merges[:, 2] > height).sum() > 3
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth <= innerWidth]") == [top, True]


def test_a_page_without_a_hierarchy_carries_none_of_it(site):
    html = (site / "plain.html").read_text(encoding="utf-8")
    assert [name for name in (".dendrogram", "dendrogram.cut", "dendrogramOf") if name in html] == []


def test_the_pages_tree_is_pythons(site, visit):
    merges = np.array(json.loads((site / "traces/many.json").read_text())["merges"])
    tree, cuts = Dendrogram(merges), [0, 1, 350, 697, 699]
    page = visit(site / "many.html")
    found = page.evaluate(
        """async ([source, merges, cuts]) => {
            const tree = (await import(`data:text/javascript,${encodeURIComponent(source)}`)).dendrogramOf(merges);
            return [[...tree.leaves], cuts.map((cut) => [...tree.labels(cut)]), cuts.map((cut) => tree.cutHeight(cut))];
        }""",
        [(REPOSITORY / "templates/scripts/model/dendrogram.js").read_text(), merges.tolist(), cuts],
    )
    assert found[:2] == [tree.leaves.tolist(), [tree.labels(cut).tolist() for cut in cuts]]
    assert found[2] == pytest.approx([cut_height(merges, cut) for cut in cuts])


def test_the_cut_is_dragged_in_firefox_and_webkit_too(site, engine):
    engine.open(site / "many.html")
    engine.wait_for(".dendrogram-cut", "node.textContent === 'k = 3'")
    engine.scroll_to(".dendrogram")
    engine.drag(".dendrogram-cut", (0.5, 0.5), (0.5, -2), (0.5, -9))
    engine.wait_for(".status", "node.textContent.includes('leaves 1 cluster')")


# Keeps on each canvas the box of every text in its last painting.
RECORD_TEXT = """{
    const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
    Object.assign(CanvasRenderingContext2D.prototype, {
        clearRect(...box) { this.canvas.written = {}; clearRect.apply(this, box); },
        fillText(text, x, y) {
            const size = this.measureText(text);
            (this.canvas.written ??= {})[text] = [x - size.actualBoundingBoxLeft, y - size.actualBoundingBoxAscent,
                x + size.actualBoundingBoxRight, y + size.actualBoundingBoxDescent];
            fillText.call(this, text, x, y);
        },
    });
}"""


@pytest.mark.parametrize("phone", [False, True])
def test_long_names_stay_whole_and_no_merges_distance_covers_one(site, visit, phone):
    run = json.loads((site / "traces/towns.json").read_text())
    names = tomllib.loads((REPOSITORY / "content/scenarios/nine-towns.toml").read_text("utf-8"))["data"]["names"]
    reader = TreeReader(visit(site / "towns.html", phone=phone, reduced_motion="reduce"))
    reader.player.evaluate(f"() => {RECORD_TEXT}")
    for _, _, height, _ in run["merges"]:
        reader.player.get_by_role("button", name="Step", exact=True).click()
        reader.picture()
        written = reader.player.locator(".player-stage canvas").first.evaluate("(canvas) => canvas.written")
        left, top, right, bottom = written[f"{height:.4g}"]
        for name in names:
            box = written[name]
            assert right <= box[0] or box[2] <= left or bottom <= box[1] or box[3] <= top, (height, name)
    assert set(names) <= set(reader.branches.locator("canvas").evaluate("(canvas) => canvas.written"))


def test_a_link_opens_the_varied_run_with_the_readers_cut(site, visit):
    reader = TreeReader(visit(site / "six.html", reduced_motion="reduce"))
    reader.player.get_by_label("linkage").select_option(index=1)
    reader.player.get_by_role("button", name="Go to the cut").click()
    reader.keys("ArrowDown")
    link = reader.player.locator("[data-tool=link]")
    expect(link).to_have_attribute("href", "#player-six-N1-step-6-cut-4-with-complete")
    words, picture = reader.status.text_content(), reader.picture()

    other = TreeReader(visit(link.evaluate("link => link.href"), reduced_motion="reduce"))
    expect(other.status).to_have_text(words)
    expect(other.player.get_by_label("linkage")).to_have_value("1")
    expect(other.cut).to_contain_text("4")
    assert other.picture() == picture
    # A value that the lesson no longer lists, and a cut that the tree cannot have, are left out.
    other.page.evaluate("location.hash = 'player-six-N1-step-6-cut-99-with-ward'")
    expect(other.player).to_have_attribute("data-place", "step-6")
    expect(other.player.get_by_label("linkage")).to_have_value("0")


def test_a_point_that_merges_late_has_room_of_its_own_in_a_large_tree(site, visit):
    reader = TreeReader(visit(site / "chain.html"))
    box, named = reader.branches.bounding_box(), set()
    # The three outliers are the last leaves. With equal room for each leaf, they would share two pixels.
    for back in range(6, 36, 5):
        reader.page.mouse.move(box["x"] + box["width"] - back, box["y"] + box["height"] - 10)
        named.add(reader.readout.text_content())
    assert {re.search(r"\d+", words)[0] for words in named} >= {"701", "702", "703"}
