"""Pages in Chromium: how soon they step, and how smoothly a large run plays."""

import subprocess
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.builds import PEERS, ours
from tests.benchmarks.course import write_course
from tests.benchmarks.rows import Row
from tests.browser.support import DESKTOP, launch_chromium

# Presses the page's own button on every frame until the first figure shows step 1, then gives the time of the next
# frame, by which that step has been painted.
FIRST_STEP = """
window.firstStep = new Promise((resolve) => {
  const attempt = () => {
    const player = document.querySelector("[data-player]");
    const slider = document.querySelector(".anim-slider");
    const stepped = () => (player ? player.dataset.step : slider?.value) === "1";
    if (player?.querySelector("canvas") && player.dataset.step === "0") {
      [...player.querySelectorAll("button")].find((b) => (b.ariaLabel ?? b.textContent).trim() === "Step").click();
    } else if (slider && document.querySelector(".animation img").src) {
      document.querySelector('[title="Next frame"]').click();
    }
    requestAnimationFrame(stepped() ? () => resolve(performance.now()) : attempt);
  };
  attempt();
});
"""
FRAMES_A_SECOND = """() => new Promise((resolve) => {
  const start = performance.now();
  let frames = 0;
  const count = (now) => now - start < 4000 ? (frames++, requestAnimationFrame(count)) : resolve(frames / 4);
  requestAnimationFrame(count);
})"""


def first_step(browser, path):
    with browser.new_context(**DESKTOP, offline=True) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.add_init_script(FIRST_STEP)
        page.goto(path.as_uri(), wait_until="commit")
        return page.evaluate("firstStep")


def frame_rate(browser, path):
    with browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        page.locator("[data-player]").first.get_by_role("button", name="Play", exact=True).click()
        return page.evaluate(FRAMES_A_SECOND)


def measure(folder):
    course = write_course(folder / "course")
    if not (folder / "matplotlib").exists():
        subprocess.run([*ours(course), folder / "ours"], check=True, stdout=subprocess.DEVNULL)
        subprocess.run([*PEERS, "matplotlib", course, folder / "matplotlib"], check=True)
    large = write_course(folder / "large", lessons=1, points=(100_000, 10))
    subprocess.run([*ours(large, "--draft"), folder / "large-site"], check=True, stdout=subprocess.DEVNULL)
    pairs = [
        (folder / f"ours/lesson-{i}.html", folder / f"matplotlib/site/{i:02}-lesson-{i}.html") for i in range(1, 9)
    ]
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        times = [[first_step(browser, path) for path in pair] for pair in pairs * 4]
        yield Row("Open to first step, CPU slowed 4×, against matplotlib", *map(median, zip(*times, strict=True)), "ms")
        yield Row("Playing 100,000 points", frame_rate(browser, folder / "large-site/lesson-1.html"), None, "fps")
