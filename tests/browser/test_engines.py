"""The bundled course from file://, in Firefox and WebKitGTK."""

import pytest

from explainer.site.build import build
from tests.browser.engines import PAGE_DOWN
from tests.support import REPOSITORY

PICTURE = "node.toDataURL()"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("engines")
    build(REPOSITORY / "content", out, draft=True)
    return out


def test_a_player_steps_and_repaints_by_its_button_and_in_full_screen(site, engine):
    engine.open(site / "why-it-stops.html")
    engine.scroll_to("[data-player]")
    start = engine.wait_for("[data-player] canvas", f"node.width > 300 && {PICTURE}")
    engine.click("[data-player] [data-action=step]")
    assert "Round 1, assign" in engine.wait_for("[data-player][data-step='1'] .status", "node.textContent")
    engine.wait_for("[data-player] canvas", f"{PICTURE} !== {start!r}")
    engine.click("[data-player] [data-tool=screen]")
    engine.wait_for(".presented canvas", "node.clientHeight > innerHeight / 2")
    engine.press(PAGE_DOWN)
    engine.wait_for(".presented[data-step='2']")
    engine.click("[data-leave]")
    engine.wait_for(".site-header", "node.clientHeight > 0")


def test_a_brush_selects_the_rows_in_its_range(site, engine):
    engine.open(site / "real-data.html")
    engine.scroll_to("[data-view=parallel]")
    # The lowest quarter of the petal lengths holds the 50 setosa, and a wide gap follows.
    engine.drag(".axis:has([title='petal length']) .axis-track", (0.5, 0.75), (0.5, 0.9), (0.5, 1.02))
    assert "setosa (50)" in engine.wait_for(".brush-summary", "/^50 rows/.test(node.textContent) && node.textContent")


def test_the_photos_slider_uncovers_the_original(site, engine):
    engine.open(site / "photo.html")
    engine.scroll_to("[data-view=image]")
    engine.drag(".photo-picture", (0.35, 0.5), (0.6, 0.5), (0.8, 0.5))
    share = engine.wait_for(".photo-picture input", "node.valueAsNumber")
    assert 77 <= share <= 83
    assert f"{100 - share}%" in engine.wait_for(".photo .original", "getComputedStyle(node).clipPath")
    colours = "new Set(new Uint32Array(node.getContext('2d').getImageData(0, 0, 999, 99).data.buffer)).size"
    assert engine.wait_for(".photo .redrawn", colours) < 10 < engine.wait_for(".photo .original", colours)


def test_an_answer_is_still_there_after_a_reload(site, engine):
    engine.open(site / "idea.html")
    engine.click(".quiz [data-right] input")
    engine.click(".quiz [data-check]")
    engine.wait_for(".quiz[data-result=right]")
    engine.reload()
    engine.wait_for(".quiz[data-result=right] [data-right] input:checked")


def test_a_drag_across_the_axes_selects_no_text(site, engine):
    engine.open(site / "real-data.html")
    engine.scroll_to("[data-view=parallel]")
    engine.drag(".parallel-axes", (0.01, 0.04), (0.3, 0.04), (0.6, 0.04))
    assert engine.evaluate("String(getSelection())") == ""
