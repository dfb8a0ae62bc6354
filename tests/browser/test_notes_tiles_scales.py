"""Notes, tiles and log scales, as a reader meets them."""

from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PHONE, axe_violations
from tests.support import REPOSITORY, Course

CROWD = "\n".join(
    f"    note: point {row} @ 3 | Note {row} has a good many words, more than fit" for row in range(1, 15)
)
LESSONS = {
    "notes": f"""
/// player | blobs
    vary: k = 2, 3
    note: centroid 1 @ 0 to 2 | It <i>moves</i>
    note: point 5 | Always here
{CROWD}
///
/// chart | blobs
    note: centroid 1 | One
    note: centroid 2 | Two
///
/// story | dense
@ 0
    note: point 1 | First
Text.

@ last
    note: point 2 | Second
Text.
///
""",
    "named": "/// player | houses\n    step: 3\n    note: centroid 1 @ 3 | Now nearest to C and D\n///",
    "compared": "/// compare | blobs, dense\n    note: point 5 | Both\n    note: blobs: centroid 1 @ last | End\n///",
    "tiles": "/// player | bars\n///\n/// player | bars\n    view: scatter\n///\n"
    "/// clusters | bars\n///\n/// data | bars\n///",
    "picked": "/// player | picked\n///",
    "log": "/// player | log\n    step: last\n///\n/// clusters | log\n///\n/// challenge | log\n    kind: move\n///",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("notes"))
    blobs = '[data]\ngenerator = "blobs"\nn = 40'
    course.scenario("blobs", f'k = 3\ninit = "random"\nseed = 2\n{blobs}')
    course.scenario("dense", f'algorithm = "dbscan"\neps = 2\n{blobs}')
    course.scenario("houses", (REPOSITORY / "content/scenarios/by-hand.toml").read_text("utf-8"))
    bars = [[8, 0, 0, 8, 0, 0], [4, 0, 0, 8, 0, 0], [0, 0, 8, 0, 0, 8], [0, 0, 8, 0, 2, 8]]
    course.scenario("bars", f"k = 2\ninit = {bars[::2]}\n[data]\npoints = {bars}\ntile = [3, 2]")
    course.scenario("picked", f'k = 2\ninit = "farthest"\n[data]\npoints = {bars}\ntile = [3, 2]')
    points = [[0.01, 2], [0.04, 8], [100, 300], [40000, 1200]]
    course.scenario("log", f'k = 2\nscale = "log"\ninit = {points[::3]}\n[data]\npoints = {points}')
    for name, text in LESSONS.items():
        course.lesson(text, name)
    return course.build(draft=False)


def boxes(locator):
    return locator.evaluate_all(
        "all => all.map(n => n.getBoundingClientRect()).map(b => [b.left, b.top, b.right, b.bottom])"
    )


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_notes_come_and_go_and_stay_apart_inside_the_plot(site, visit, screen):
    page = visit(site / "notes.html", **screen)
    player = page.locator("[data-player]")
    labels, history = player.locator(".note-label"), player.get_by_role("slider", name="History")
    expect(labels).to_have_text(["It <i>moves</i>", "Always here"])
    expect(player.locator(".player-stage [aria-live].note-list")).to_contain_text("At centroid 1: It <i>moves</i>")
    line = player.locator(".note-layer path").first
    start = line.get_attribute("d").split("L")[0]
    history.fill("2")
    expect(player).to_have_attribute("data-step", "2")
    page.wait_for_function(
        "([line, start]) => !line.getAttribute('d').startsWith(start)", arg=[line.element_handle(), start]
    )

    history.fill("3")
    expect(labels).to_have_count(15)
    [plot], placed = boxes(player.locator(".plot")), boxes(labels)
    assert all(plot[0] <= a[0] and plot[1] <= a[1] and a[2] <= plot[2] and a[3] <= plot[3] for a in placed)
    assert all(a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1] for a, b in combinations(placed, 2))
    letters = [text for text in labels.all_text_contents() if len(text) == 1]
    expect(player.locator(".player-stage .note-list p:not(.placed)")).to_have_count(len(letters))

    player.get_by_role("slider", name="k", exact=True).fill("0")
    expect(labels).to_have_text(["Always here"])
    expect(page.locator(".chart .note-label")).to_have_text(["One", "Two"])
    page.locator(".passage").last.evaluate("node => node.scrollIntoView({behavior: 'instant'})")
    expect(page.locator(".story .note-label")).to_have_text(["Second"])
    assert screen is DESKTOP or axe_violations(page) == []


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_note_keeps_off_the_names_of_points(site, visit, screen):
    page = visit(site / "named.html", **screen)
    expect(page.locator(".note-label")).to_have_text("Now nearest to C and D")
    names = page.locator(".plot canvas").evaluate("""async (canvas) => {
        const pen = canvas.getContext("2d"), { left, top } = canvas.getBoundingClientRect(), names = {};
        pen.fillText = (text, x, y) => /^[A-H]$/.test(text) && (names[text] = [left + x, top + y]);
        document.querySelector("[data-layer=lines]").click();
        while (!names.H) await new Promise(requestAnimationFrame);
        return Object.values(names);
    }""")
    [(left, top, right, bottom)] = boxes(page.locator(".note-label"))
    assert len(names) == 8
    assert not [(x, y) for x, y in names if left - 4 < x < right + 4 and top - 6 < y < bottom + 6]


def test_compared_plots_each_have_their_own_notes(site, visit):
    page = visit(site / "compared.html", **PHONE)
    first, second = (run.locator(".note-label") for run in page.locator(".compare-run").all())
    expect(first).to_have_text(["Both"])
    page.get_by_role("slider", name="History").press("End")
    expect(first).to_have_text(["Both", "End"])
    expect(second).to_have_text(["Both"])


def test_a_centroids_picture_has_its_values_as_ink(site, visit):
    page = visit(site / "tiles.html", **PHONE, color_scheme="dark")
    tiles, plot = page.locator("[data-player]").all()
    tiles.get_by_role("slider", name="History").fill("2")
    first = tiles.get_by_role("button", name="Picture of cluster 1, 2 points")
    first.click()
    expect(tiles.locator(".tile-detail p")).to_have_text(["Point 1: 2 away.", "Point 2: 2 away."])
    pixels = first.locator("canvas").first.evaluate("c => [...c.getContext('2d').getImageData(0, 0, 3, 2).data]")
    assert np.array(pixels[3::4]) / 255 * 8 == pytest.approx([6, 0, 0, 8, 0, 0], abs=0.05)
    assert pixels[0] > 200

    plot.scroll_into_view_if_needed()
    expect(plot.locator(".plot-keys")).to_be_attached()
    plot.locator(".plot").press("c")
    expect(plot.locator(".plot-card").get_by_role("img", name="Picture of cluster 1")).to_be_visible()
    expect(page.locator("[data-clusters] svg.tile")).to_have_count(6)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe_violations(page) == []


def test_the_pictures_of_a_start_come_pick_by_pick(site, visit):
    page = visit(site / "picked.html")
    link = page.locator("[data-tool=link][href*=step]").get_attribute("href")
    inked = """(expected) => expected === String([...document.querySelectorAll(".tile-grid button > canvas")].map(
        (canvas) => canvas.getContext("2d").getImageData(0, 0, 3, 2).data.some(Boolean)))"""
    for pick, expected in [(1, "true,false"), (2, "true,true")]:
        page.goto(f"{page.url.partition('#')[0]}{link}-pick-{pick}")
        page.wait_for_function(inked, arg=expected, timeout=5000)


def test_a_log_scale_is_right_in_the_card_the_form_and_a_challenge(site, visit):
    page = visit(site / "log.html")
    player = page.locator("[data-player]").first
    expect(player.locator(".plot-keys")).to_be_attached()
    player.locator(".plot").press("c")
    expect(player.locator(".plot-card")).to_contain_text("10^((−2 − 1.398) ÷ 2) = 0.02")

    form = page.locator("[data-new-point]")
    for x, said in (("0", "x must be above 0"), ("50", "Cluster 2")):
        form.get_by_label("x", exact=True).fill(x)
        form.get_by_label("y", exact=True).fill("100")
        form.get_by_role("button").click()
        expect(form.get_by_role("status").locator("p").first).to_contain_text(said)

    challenge = page.locator("[data-challenge]")
    challenge.scroll_into_view_if_needed()
    expect(challenge).to_contain_text("three significant figures")
    for field, value in zip(challenge.locator(".challenge-place input:visible").all(), ("2000", "600"), strict=True):
        field.fill(value)
    challenge.get_by_role("button", name="Check").click()
    expect(challenge).to_have_attribute("data-result", "right")
