"""What authors and teachers stored with a release still gives the same runs and keys.

The files in tests/release/ were written by 0.1.0 (commit f3fe5df), and those in its folder 0.2.0/ by commit 85801bd.
Never edit or regenerate them.
"""

import json
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from lxml import etree

from explainer.scenarios import load_run, trace_json
from tests.support import REPOSITORY, explainer

RELEASE = REPOSITORY / "tests/release/0.2.0"
COURSE = RELEASE / "course"


def stored(name):
    return json.loads((RELEASE / name).read_text(encoding="utf-8"))


def assert_same(now, then):
    """The last digits of a number may differ between machines. Everything else must be equal."""
    if isinstance(then, dict):
        for key in then:
            assert_same(now[key], then[key])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_same(*pair)
    else:
        assert now == (pytest.approx(then, rel=1e-9) if isinstance(then, float) else then)


def without_captions(trace):
    return trace | {"steps": [{key: step[key] for key in step if key != "caption"} for step in trace["steps"]]}


@pytest.mark.parametrize("name", sorted(path.stem for path in (RELEASE / "traces").iterdir()))
def test_a_scenario_keeps_its_steps(name):
    run = load_run(COURSE / "scenarios" / f"{name}.toml")
    assert_same(json.loads(b"".join(trace_json.trace_chunks(run))), without_captions(stored(f"traces/{name}.json")))


def test_a_recorders_file_keeps_its_captions():
    captions = [step["caption"] for step in stored("course/data/recorded.json")["steps"]]
    assert [step.caption for step in load_run(COURSE / "scenarios/recorded.toml").trace.steps] == captions


@pytest.mark.parametrize("name", ["batches", "medoids", "mixture", "density", "ward"])
def test_a_saved_trace_still_gets_its_algorithms_blocks(course, name):
    course.write("data/saved.json", (RELEASE / f"traces/{name}.json").read_text(encoding="utf-8"))
    course.scenario("saved", '[data]\ntrace = "../data/saved.json"')
    course.lesson("/// challenge | saved\n///")
    assert course.problems() == []


def test_a_seed_gives_the_exam_its_keys_again(tmp_path):
    exam, bank = stored("exam-keys.json"), tmp_path / "bank.xml"
    options = ["--variants", exam["variants"], "--seed", exam["seed"], "--format", "moodle", "-o", bank]
    assert explainer("exam", COURSE / "lessons/_homework.md", *options).returncode == 0
    keys = etree.parse(bank).xpath("question[@type='numerical']/answer[@fraction='100'][1]/text/text()")
    np.testing.assert_allclose(np.array(keys, dtype=float), exam["keys"], rtol=1e-4)


def test_a_scenario_gives_the_worksheet_its_numbers_again(tmp_path):
    sheets = stored("worksheet-keys.json")
    options = ["--variants", len(sheets), "-o", tmp_path / "sheet.html"]
    assert explainer("worksheet", COURSE / "scenarios/shops.toml", *options).returncode == 0
    key = BeautifulSoup((tmp_path / "sheet-key.html").read_text(encoding="utf-8"), "html.parser").body.get_text(" ")
    for part in ("points", "centroids", "means"):
        # The layout may change, so only the order of the places is compared.
        printed = iter(re.findall(r"\([^()]*\)", key))
        assert all(place in printed for sheet in sheets for place in sheet[part])
    assert all(sheet["inertia"] in key for sheet in sheets)
