"""How long Chromium's main thread works for one move of a drag, or one key of a search."""

from playwright.sync_api import sync_playwright

from tests.benchmarks.features import table_course
from tests.benchmarks.rows import Row
from tests.browser.support import DESKTOP, launch_chromium

MOVES = 40


def milliseconds_each(page, action, count):
    page.wait_for_timeout(1000)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    action()
    page.wait_for_timeout(100)
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration") * 1000 / count


def drag(page, selector):
    page.locator(selector).scroll_into_view_if_needed()
    box = page.locator(selector).bounding_box()
    across = box["x"] + box["width"] / 2
    page.mouse.move(across, box["y"] + 0.5 * box["height"])
    page.mouse.down()
    page.mouse.move(across, box["y"] + 0.1 * box["height"], steps=MOVES)
    page.mouse.up()


def measure(folder):
    course = table_course(folder / "gestures", 100_000, 12)
    course.lesson("/// player | t\n    view: parallel\n    step: last\n///", "1-brush")
    course.lesson("/// playground\n    points: 5000\n    clusters: 1\n    k: 14\n///", "2-drag")
    for number in range(3, 101):
        course.lesson(f"Centroid {number} moves to the mean of its points.\n\n" * 300, f"{number}-text-{number}")
    course.build()
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        page = browser.new_page(**DESKTOP)
        for name, lesson, action, count in [
            ("Brushing 100,000 × 12", "brush", lambda: drag(page, "[data-axis=distance] .axis-track"), MOVES),
            ("Dragging in the playground, 5,000 points, k = 14", "drag", lambda: drag(page, ".plot"), MOVES),
            ("Searching 100 lessons", "index", lambda: page.get_by_role("searchbox").press_sequentially("the mean"), 8),
        ]:
            page.goto((course.out / f"{lesson}.html").as_uri())
            yield Row(name, milliseconds_each(page, action, count), None, "ms")
