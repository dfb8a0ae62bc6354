"""Challenges, comparisons and the form for a new point, on algorithms other than k-means."""

import json
from decimal import Decimal

import numpy as np
import pytest
from playwright.sync_api import expect

import explainer
from explainer.core.gaussian_mixture import Mixture, shares_of
from tests.browser.questions import check, press
from tests.browser.support import axe_violations
from tests.support import Course

POINTS = [[0, 0], [1, 0.2], [0.1, 1.3], [2.2, 1], [8, 8], [9.4, 8.1], [8.2, 9.6], [14, 2]]
START = "k = 2\ninit = [[0, 0], [1, 0.2]]"
SETTINGS = {
    "dbscan": "eps = 1.8\nmin_points = 3",
    "hierarchical": "k = 3",
    "k-medoids": f'{START}\nmetric = "manhattan"',
    "gaussian-mixture": f"{START}\nmax_iter = 2",
    "k-means": START,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("algorithms"))
    for name, settings in SETTINGS.items():
        course.scenario(name, f'algorithm = "{name}"\n{settings}\n[data]\npoints = {POINTS}')
    asked = ["dbscan", "hierarchical\n    step: 6", "k-medoids", "gaussian-mixture"]
    course.lesson("".join(f"/// challenge | {name}\n///\n\n" for name in asked), "1-ask")
    blocks = ["compare | k-means, dbscan, hierarchical", "clusters | k-medoids", "clusters | gaussian-mixture"]
    course.lesson("".join(f"/// {block}\n///\n\n" for block in blocks), "2-show")
    course.scenario("straight", f'algorithm = "k-medoids"\n{START}\n[data]\npoints = {POINTS}')
    course.lesson("/// player | straight\n    step: 1\n///", "3-swaps")
    return course.build()


def test_each_prediction_is_answered_by_keyboard_shows_its_working_and_is_kept(visit, site):
    page = visit(site / "ask.html", phone=True, dark=True, reduced_motion="reduce")
    expect(page.locator(".plot")).to_have_count(4)
    for challenge in page.locator("[data-challenge]").all():
        expect(challenge.locator(".question-explanation")).to_be_hidden()
        challenge.locator("[data-right] input").focus()
        press(page, "Space Enter")
        expect(challenge).to_have_attribute("data-result", "right")
        expect(challenge.locator(".question-explanation")).to_be_visible()
    assert axe_violations(page) == []
    page.reload()
    expect(page.locator("[data-result=right]")).to_have_count(4)


def test_tapping_the_plot_reaches_every_option(visit, site):
    page = visit(site / "ask.html", reduced_motion="reduce")
    expect(page.locator(".plot")).to_have_count(4)
    for challenge in page.locator("[data-challenge]").all()[1:]:
        reached = challenge.locator(".plot").evaluate("""plot => {
            const { left, top, width, height } = plot.getBoundingClientRect(), values = new Set();
            for (let x = 0; x < width; x += 24) for (let y = 0; y < height; y += 24) {
                plot.dispatchEvent(new MouseEvent("click", { clientX: left + x, clientY: top + y }));
                values.add(plot.closest("figure").querySelector("input:checked")?.value);
            }
            return [...values].filter(Boolean).length;
        }""")
        assert reached == challenge.get_by_role("radio").count() > 1
        challenge.locator("li:not([data-right]) input").first.check()
        check(challenge, "wrong")


def test_without_javascript_the_numbers_stand_in_for_the_plot(visit, site):
    page = visit(site / "ask.html", java_script_enabled=False)
    for challenge in page.locator("[data-challenge]").all():
        expect(challenge.locator("div.challenge-numbers")).to_be_visible()
        challenge.get_by_text("Show the answer").click()
        expect(challenge.locator(".question-explanation")).to_be_visible()


def test_different_algorithms_end_together_unranked_and_each_places_a_point_by_its_own_rule(visit, site):
    page = visit(site / "show.html", reduced_motion="reduce")
    compare = page.locator("[data-compare]")
    last = json.loads(compare.get_attribute("data-setup"))["count"] - 1
    compare.get_by_label("History").fill("3")
    expect(compare.get_by_role("status")).to_contain_text(f"Step 3 of {last}.")
    expect(compare.locator(".compare-facts")).to_contain_text(["Round 1, update", "clustered", "Merge 3"])
    compare.get_by_label("History").fill(str(last))
    expect(compare.locator(".compare-facts")).to_contain_text(["2 clusters", "2 clusters · 1 noise", "3 clusters"])
    assert "lowest" not in compare.inner_text()

    medoids, mixture = page.locator("[data-new-point]").all()
    for form in (medoids, mixture):
        for field in form.get_by_role("textbox").all():
            field.fill("3")
        form.get_by_role("button").click()
    # The medoids are (1, 0.2) and (9.4, 8.1).
    expect(medoids.get_by_role("listitem")).to_contain_text([": 4.8", ": 11.5"])
    step = explainer.gaussian_mixture(POINTS, 2, POINTS[:2], max_iter=2).steps[-1]
    [shares] = shares_of(
        np.array([[3.0, 3]]), Mixture(step.marks["weights"], step.centroids, step.marks["covariances"])
    )
    expect(mixture.get_by_role("listitem").first).to_contain_text(f"{shares.argmax() + 1}: {100 * shares.max():.1f}%")


def test_lines_between_clusters_in_a_row_are_bent_apart_and_round_the_points(visit, site):
    paths = visit(site / "ask.html").evaluate("""async () => {
        const { pathsApart } = await $import("blocks/challenge/bows");
        const x = [100, 200, 300, 400], y = [200, 200, 200, 200];
        const lines = [[0, 3], [0, 2], [2, 3], [1, 3]].map((rows) => rows.map((row) => [x[row], y[row]]));
        return pathsApart(lines, { x, y, nameBoxes: [], area: [0, 0, 500, 400], em: 12 });
    }""")
    paths = np.array(paths)
    assert paths[:, [0, -1], 0].tolist() == [[100, 400], [100, 300], [300, 400], [200, 400]]
    assert (paths[2, :, 1] == 200).all()
    for at, path in enumerate(paths):
        others = np.delete(paths, at, axis=0).reshape(-1, 2)
        # Most of each line is clear of all the others.
        assert np.median(np.linalg.norm(path[:, None] - others, axis=2).min(axis=1)) > 8


def test_the_sums_on_a_swap_card_add_up_as_printed(visit, site):
    page = visit(site / "swaps.html")
    page.locator(".plot-card").wait_for(state="attached")
    for key in ["Enter", *["PageDown"] * 7]:
        page.locator(".plot").press(key)
        for line in page.locator(".plot-card .sum > :last-child").all_text_contents()[2:]:
            cost, sign, change, _, after = line.replace(",", "").split()
            assert Decimal(cost) + Decimal(change) * (1 if sign == "+" else -1) == Decimal(after)
    expect(page.locator(".plot-card .sum")).to_have_count(4)
