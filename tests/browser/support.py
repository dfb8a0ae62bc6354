"""Starting Chromium, and checking a page with axe."""

import shutil

from axe_playwright_python.sync_playwright import Axe

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
UNWANTED_FEATURES = [
    # Each new window would otherwise start renderers for a toolbar that nobody sees, which doubles a test's time.
    *["InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup", "WebUIReloadButton"],
    "SpareRendererForSitePerProcess",
    # Our list replaces Playwright's, which keeps the browser off the network and quick to take input.
    *["DialMediaRouteProvider", "HttpsUpgrades", "MediaRouter", "OptimizationHints", "PaintHolding", "Translate"],
    *["DestroyProfileOnBrowserClose", "LensOverlay", "NetworkTimeServiceQuerying"],
]


def launch_chromium(playwright):
    """The Chromium on PATH, else Playwright's own."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=["--disable-gpu", f"--disable-features={','.join(UNWANTED_FEATURES)}"],
    )


def axe_violations(page):
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    violations = Axe().run(page, options=options).response["violations"]
    return [f"{rule['id']}: {node['html'][:200]}" for rule in violations for node in rule["nodes"]]
