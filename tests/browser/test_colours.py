from io import BytesIO
from itertools import combinations, product
from math import dist

from PIL import Image

from tests.support import Course

# Each marker's fill, converted by the browser to Oklab, where distance follows how different two colours look.
OKLAB = """markers => markers.map(marker => {
    marker.style.color = `oklab(from ${getComputedStyle(marker).fill} l a b)`;
    return getComputedStyle(marker).color.match(/-?[\\d.]+(e-\\d+)?/g).map(Number);
})"""
SWATCHES = """colours => document.body.innerHTML = colours.map((colour, i) =>
    `<i style="position: fixed; top: 0; left: ${10 * i}px; padding: 5px; background: ${colour}"></i>`).join("")"""


def test_ten_clusters_have_ten_colours_that_differ_in_both_themes(tmp_path, visit):
    course = Course(tmp_path)
    course.scenario("ten", 'k = 10\n[data]\ngenerator = "uniform"\nn = 50\n')
    course.lesson("/// clusters | ten\n///")
    page = visit(course.build() / "intro.html")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        colours = page.locator(".cluster-means polygon").evaluate_all(OKLAB)
        assert len(colours) == 10
        # About 0.02 is the least difference that can be seen.
        assert min(dist(*pair) for pair in combinations(colours, 2)) > 0.14


def test_the_ten_colours_differ_for_colour_blind_readers_too(course, visit):
    course.lesson("Text.")
    page = visit(course.build() / "intro.html")
    page.evaluate(SWATCHES, [f"var(--cluster-{cluster})" for cluster in range(10)])
    devtools = page.context.new_cdp_session(page)
    for theme, vision in product(("light", "dark"), ("protanopia", "deuteranopia", "tritanopia")):
        page.emulate_media(color_scheme=theme)
        devtools.send("Emulation.setEmulatedVisionDeficiency", {"type": vision})
        picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
        seen = [picture.getpixel((10 * cluster + 5, 5)) for cluster in range(10)]
        assert min(dist(*pair) for pair in combinations(seen, 2)) > 20, (theme, vision)


def test_high_contrast_keeps_lines_that_are_backgrounds_and_marks_what_is_current(course, visit):
    course.scenario("wide", "k = 2\n[data]\npoints = [[0, 1, 2], [1, 0, 3], [7, 8, 5], [9, 7, 4]]\n")
    player = "/// player | wide\n    view: parallel\n    panels: code\n///"
    course.lesson(f"{player}\n\n/// clusters | wide\n///\n\n/// code | wide\n///")
    page = visit(course.build() / "intro.html", forced_colors="active")

    def style(selector, name, part=None):
        return page.locator(selector).first.evaluate(f"(node, part) => getComputedStyle(node, part).{name}", part)

    assert style("[data-action=step]", "backgroundColor", "::before") == "rgb(0, 0, 0)"
    assert "gradient" in style(".axis-track", "backgroundImage")
    assert "gradient" in style(".gauge", "backgroundImage", "::after")
    assert style(".pseudocode [aria-current]", "outline") == "rgb(0, 0, 0) solid 1px"
    assert style("[role=tab][aria-selected=true]", "textDecorationLine") == "underline"
    assert style("[role=tab][aria-selected=false]", "textDecorationLine") == "none"
