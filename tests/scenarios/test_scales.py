"""`scale = "range"` and `"log"`, and `tile`: the run, its saved trace, and the mistakes."""

import json
import re

import numpy as np
import pytest
from sklearn.preprocessing import minmax_scale

from explainer.figures.draw.scatter import log_ticks
from explainer.lessons.blocks.code.programs import Listing
from explainer.scenarios import load_run
from explainer.scenarios.trace_json import trace_chunks
from explainer.scenarios.values import lookup
from explainer.theme import Theme

POINTS = [[0.01, 2], [0.04, 8], [1000, 300], [4000, 1200]]
DATA = f"[data]\npoints = {POINTS}"


@pytest.mark.parametrize(("scale", "oracle"), [("range", minmax_scale), ("log", np.log10)])
def test_a_scale_moves_the_points_and_the_start_and_survives_saving(course, scale, oracle):
    run = load_run(course.scenario("a", f'k = 2\nscale = "{scale}"\ninit = {POINTS[::3]}\n{DATA}'))
    assert run.points == pytest.approx(oracle(POINTS))
    assert run.trace.steps[0].centroids == pytest.approx(oracle(POINTS)[::3])
    course.write("a.json", b"".join(trace_chunks(run)))
    saved = load_run(course.scenario("b", '[data]\ntrace = "../a.json"'))
    assert saved.spec.scale == scale
    assert saved.dataset.values == pytest.approx(np.array(POINTS))
    assert run.varied(max_iter=1).points == pytest.approx(run.points)


def test_means_on_a_log_scale_are_geometric(course):
    run = load_run(course.scenario("a", f'k = 2\nscale = "log"\ninit = {POINTS[::3]}\n{DATA}'))
    assert np.array(lookup(run, "means")) == pytest.approx(np.array([[0.02, 4], [2000, 600]]))
    course.lesson("/// clusters | a\n///\n\n/// data | a\n///")
    page = course.html()
    assert [cell.text for cell in page.select(".gauge")] == ["0.02", "4", "2,000", "600"]
    assert "replaced by its logarithm" in page.text


@pytest.mark.parametrize("scale", ["range", "log"])
def test_the_programs_print_what_the_page_says(course, scale, capsys):
    course.scenario("a", f'k = 2\nscale = "{scale}"\ninit = {POINTS[::3]}\n{DATA}')
    run = load_run(course.root / "scenarios/a.toml")
    listing = Listing(run, Theme().strings)
    program = listing.with_explainer()
    exec(listing.whole(program), {})
    assert capsys.readouterr().out == program.output
    assert scale != "log" or re.search(r"0\.02|2\.e-02", program.output)


def test_a_value_with_no_logarithm_is_a_mistake_at_its_line(course):
    course.write("t.csv", "a,b\n1,2\n3,\n\n5,0\n7,9\n-1,4\n")
    course.scenario("a", 'k = 2\n[data]\nfile = "../t.csv"')
    course.scenario("b", 'k = 2\nscale = "log"\n[data]\nlike = "a"')
    course.scenario("c", f'k = 1\nscale = "log"\ninit = [[0, 1]]\n{DATA}')
    course.lesson("{{ b.k }}\n\n{{ c.k }}")
    found = sorted(problem.partition(", ")[0] for problem in course.problems())
    assert found == ["scenarios/c.toml:3: 'init' is in the data's units", "t.csv:5: 'b' is 0", "t.csv:7: 'a' is -1"]


@pytest.mark.parametrize(("low", "high"), [(-2.2, 4.1), (0.9, 2.1), (3.01, 3.2), (-40, 90)])
def test_log_ticks_stand_at_their_own_logarithms(low, high):
    found = log_ticks(low, high, 6, Theme().strings)
    assert 2 <= len(found) <= 8
    assert list(found) == pytest.approx(
        [np.log10(float(text.replace(",", "").replace("−", "-"))) for text in found.values()]
    )


def test_a_tile_changes_no_question_key_and_is_shared_and_saved(course):
    plain = load_run(course.scenario("a", f"k = 2\n{DATA}"))
    tiled = load_run(course.scenario("b", f"k = 2\n{DATA}\ntile = [1, 2]"))
    assert tiled.dataset.fingerprint == plain.dataset.fingerprint
    assert load_run(course.scenario("c", 'k = 1\n[data]\nlike = "b"')).dataset.tile == tiled.dataset.tile
    saved = course.write("b.json", b"".join(trace_chunks(tiled)))
    assert json.loads(saved.read_bytes())["tile"] == [1, 2]
    assert load_run(course.scenario("d", '[data]\ntrace = "../b.json"')).dataset.tile == tiled.dataset.tile


def test_a_tile_needs_a_column_for_each_pixel(course):
    course.scenario("a", f"k = 2\n{DATA}\ntile = [8, 8]")
    course.lesson("{{ a.k }}")
    assert course.problems()[0].startswith("scenarios/a.toml:4: a tile of 8 by 8 has 64 pixels, but 2 columns")
