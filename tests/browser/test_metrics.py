"""The page's metrics, held to those of the numpy core."""

import numpy as np

from explainer.core.distances import METRICS, PRECOMPUTED, distances, reach
from explainer.theme import Theme


def test_the_page_measures_as_the_core_does(browser):
    page, scripts = browser.new_page(), Theme().scripts.elements(["model/other-metrics"], [], [])
    page.set_content(scripts.head + scripts.end)
    script = """async ([metric, points]) => {
        const distance = (await $import("model/metric")).distanceIn({ metric });
        return points.map((one) => points.map((other) => distance(one, other)));
    }"""
    points = np.vstack([np.random.RandomState(0).randint(-2, 3, (20, 6)) / 10, np.outer([1, 3], np.arange(6) / 10)])
    for metric in set(METRICS) - {PRECOMPUTED}:
        measured = page.evaluate(script, [metric, points.tolist()])
        np.testing.assert_allclose(measured, distances(points, points, metric), rtol=1e-12)
    assert page.evaluate('async () => (await $import("model/metric")).reach(0.1)') == reach(0.1)
    page.close()
