"""A student who works rightly from the printed numbers gets the marks, and the stem tells nothing of the key."""

import re
from dataclasses import replace

import numpy as np
import pytest

from explainer.scenarios.generators import GENERATORS
from tests.exams.support import GRID, bank, make, mistakes, said

PLAYER = "## One\n/// player | g\n///\n"


@pytest.fixture
def course(course):
    course.scenario("g", GRID)
    return course


def quiz(answer, question="What?", more=""):
    return f"/// quiz | {question}\n    answer: {{{{ {answer} }}}}\n{more}///\n"


def test_a_key_that_happens_to_be_round_is_asked_for_and_marked_like_any_other(course):
    questions = bank(course, PLAYER + quiz("g.steps[2].inertia"), variants=25)
    keys = [float(question.right[0]) for question in questions]
    assert any(key % 0.25 == 0 for key in keys) and min(keys) < 100 < max(keys)
    assert len({question.stem.partition("What?")[2] for question in questions}) == 1
    for question, key in zip(questions, keys, strict=True):
        assert question.accepts(key * 1.001) and not question.accepts(key * 1.003)


def test_a_count_is_exact_and_a_format_accepts_what_rounds_to_it(course):
    count, rounded = bank(course, PLAYER + quiz("g.sizes[0]") + quiz("g.n / 3:.1f"), variants=1)
    assert "exact number" in count.stem and not count.accepts(float(count.right[0]) + 0.001)
    assert rounded.accepts(8 / 3) and rounded.accepts(2.7) and not rounded.accepts(2.6)


def test_a_draw_whose_printed_values_miss_its_key_is_passed_over(course):
    shown = "From {{ g.steps[1].inertia:.0f }} to {{ g.steps[2].inertia:.0f }}?"
    lesson = "## One\n" + quiz("g.steps[1].inertia - g.steps[2].inertia", shown, "    tolerance: 0.2\n")
    for question in bank(course, lesson, variants=15):
        before, after = map(float, re.findall(r"\d+", question.stem)[:2])
        assert question.accepts(before - after)


def test_a_key_that_the_printed_values_never_reach_is_a_mistake(course):
    course.scenario("b", 'k = 2\n[data]\ngenerator = "blobs"\nn = 30')
    lesson = "## One\n" + quiz("b.centroids[0][0] * 1000", "{{ b.centroids:.0f }}", "    tolerance: 0.001\n")
    [mistake] = mistakes(course, lesson)
    assert mistake.startswith("5: the numbers as they are printed give")
    later = quiz("b.centroids[0][0] * 1000", more="    tolerance: 100\n") + quiz("b.n", "{{ b.centroids:.0f }}")
    assert len(bank(course, "## One\n/// player | b\n///\n" + later, variants=1)) == 2


@pytest.mark.parametrize("block", ["player", "data"])
def test_a_table_of_long_numbers_keeps_enough_of_them(course, block):
    rows = np.random.RandomState(0).normal(size=(6, 2)) * 30
    course.write("data/long.csv", "x,y\n" + "".join(f"{x},{y}\n" for x, y in rows))
    course.scenario("long", 'k = 2\n[data]\nfile = "../data/long.csv"')
    [question] = bank(course, f"## One\n/// {block} | long\n///\n" + quiz("long.rows[0][0]"), variants=1)
    shown = np.array(re.findall(r"-?\d+\.\d+", question.stem), float)
    assert all(np.abs(shown - value).min() < 1e-4 for value in rows.ravel())


@pytest.mark.parametrize("scale", ["range", "log"])
def test_an_outlier_does_not_widen_the_tolerance_of_a_small_cluster(course, scale):
    course.write("data/far.csv", "x,y\n97.22,229\n194.9,2733\n1.976,347.1\n12429,2.074\n")
    settings = f'k = 2\nscale = "{scale}"\ninit = [[97.22, 229], [12429, 2.074]]\n'
    course.scenario("far", settings + '[data]\nfile = "../data/far.csv"')
    x, _ = bank(course, "## One\n/// challenge | far\n    kind: move\n///", variants=1)
    given = np.array([97.22, 194.9, 1.976])
    assert x.accepts(given.mean() if scale == "range" else given.prod() ** (1 / 3))
    assert not x.accepts(194.9) and not x.accepts(1.976)


def test_a_key_that_is_partly_typed_is_refused(course):
    [mistake] = mistakes(course, PLAYER + "/// quiz | What?\n    answer: -{{ g.inertia }}\n///")
    assert mistake.startswith("7: in an exam, a computed key is one value")


def test_a_draw_is_replaced_when_rounding_could_put_a_point_in_another_cluster(course, monkeypatch):
    def nearly_midway(random, n, clusters, spread):
        return np.array([[0, 0], [4, 0], [2 + random.choice([0.0002, 0.5]), random.uniform(1, 2)]]), None

    monkeypatch.setitem(GENERATORS, "uniform", replace(GENERATORS["uniform"], draw=nearly_midway))
    course.scenario("g", 'k = 2\ninit = [[0, 0], [4, 0]]\n[data]\ngenerator = "uniform"\nn = 3')
    assert all("2.5" in question.stem for question in bank(course, PLAYER + quiz("g.steps[2].inertia"), variants=6))


@pytest.mark.parametrize(
    ("settings", "key", "is_replaced"),
    [
        ('algorithm = "hierarchical"\nlinkage = "complete"', "heights[1]", True),
        ('algorithm = "hierarchical"\nlinkage = "ward"\n', "steps[2].height", True),
        ('algorithm = "hierarchical"\nlinkage = "single"\nmetric = "chebyshev"', "labels[1]", True),
        ('algorithm = "hierarchical"\nlinkage = "complete"', "heights[0]", False),
        ('algorithm = "hierarchical"\nlinkage = "single"', "heights[1]", False),
        ('algorithm = "k-medoids"\ninit = [[0, 0], [4, 0]]', "steps[1].sizes[0]", True),
        ('algorithm = "k-medoids"\ninit = [[0, 0], [4, 0]]', "steps[1].cost", False),
    ],
)
def test_a_near_tie_replaces_a_draw_only_if_the_key_turns_on_it(course, monkeypatch, settings, key, is_replaced):
    def nearly_midway(random, n, clusters, spread):
        return np.array([[x, 0] for x in (0, 2 + random.choice([0.0002, 0.5]), 4, random.uniform(8, 9))]), None

    monkeypatch.setitem(GENERATORS, "uniform", replace(GENERATORS["uniform"], draw=nearly_midway))
    k = 3 if "hierarchical" in settings else 2
    course.scenario("g", f'k = {k}\n{settings}\n[data]\ngenerator = "uniform"\nn = 4')
    questions = bank(course, "{{ g.rows }}\n" + quiz(f"g.{key}"), variants=8)
    assert any("2.0002" in question.stem for question in questions) != is_replaced


def test_a_near_tie_between_two_swaps_replaces_a_draw(course, monkeypatch):
    def two_good_medoids(random, n, clusters, spread):
        return np.array([[-4, 0], [random.choice([1.0002, 1.5]), 0], [-1, 0], [0, random.uniform(8, 9)], [4, 0]]), None

    monkeypatch.setitem(GENERATORS, "uniform", replace(GENERATORS["uniform"], draw=two_good_medoids))
    course.scenario("g", 'algorithm = "k-medoids"\nk = 1\ninit = [[4, 0]]\n[data]\ngenerator = "uniform"\nn = 5')
    questions = bank(course, "{{ g.rows }}\n" + quiz("g.medoids[0] + 1"), variants=8)
    assert not any("1.0002" in question.stem for question in questions)


def test_an_exact_tie_that_a_key_turns_on_is_pointed_out(course):
    lesson = "{{ g.rows }} {{ g.steps[0].centroids }}\n" + quiz("g.sizes[0]")
    [notice] = said(make(course, lesson, 30).notices)
    assert "two distances are equal" in notice and "ties = false" in notice
    course.scenario("g", GRID + "[expect]\nties = false")
    assert not make(course, lesson, 30).notices


def test_a_small_cosine_distance_can_be_reached_with_four_digits(course):
    course.scenario(
        "c", 'algorithm = "dbscan"\neps = 0.1\nmetric = "cosine"\n[data]\npoints = [[9, 7], [8, 7], [1, 5]]'
    )
    [question] = bank(course, "/// data | c\n///\n" + quiz("c.matrix[0][1]"))
    # 1 - 121 / (11.40 × 10.63) is 1 - 0.9983.
    assert question.accepts(0.0017) and not question.accepts(0)


def test_a_half_may_be_rounded_either_way(course):
    course.scenario("line", "k = 1\n[data]\npoints = [8, 8.5]")
    [question] = bank(course, "/// data | line\n///\n" + quiz("line.centroids[0][0]:.1f"))
    assert [question.accepts(number) for number in (8.1, 8.2, 8.25, 8.3, 8.4)] == [False, True, True, True, False]


@pytest.mark.parametrize("more", ["", "    tolerance: 1%\n"])
def test_a_key_that_is_zero_but_for_noise_is_zero(course, more):
    course.scenario("z", 'k = 1\nscale = "standard"\n[data]\npoints = [0.1, 0.7, 0.3, 1.9, 2.3]')
    explained = f"{more}> It is {{{{ z.centroids[0][0] }}}}.\n"
    [question] = bank(course, "/// data | z\n///\n" + quiz("z.centroids[0][0]", more=explained))
    assert question.right == ["0"] and question.accepts(0.001) and not question.accepts(0.05)
    assert "exact" not in question.stem and "It is 0." in question.element.findtext("generalfeedback/text")


def test_places_in_one_city_keep_their_digits_in_an_exam_and_in_a_lessons_challenge(course):
    points = [[51.5245, -0.101], [51.5012, -0.1419], [51.5081, -0.0759], [51.5313, -0.1233], [51.4994, -0.1273]]
    course.scenario("city", f"k = 2\ninit = {points[:2]}\n[data]\npoints = {points}")
    [question] = bank(course, "{{ city.rows[0] }}\n" + quiz("city.rows[0][0]"))
    assert question.stem.startswith("51.5245, -0.101") and "keep 7 significant digits" in question.stem
    assert question.accepts(51.5245) and not question.accepts(51.52)
    course.lesson("{{ city.rows[0] }}\n/// challenge | city\n    point: 3\n///")
    text = " ".join(course.html().main.get_text().split())
    assert "51.52, −0.101" in text and "(51.5081, −0.0759)" in text and "(51.5245, −0.101)" in text


def test_a_draw_that_would_accept_no_change_is_replaced_and_the_others_keep_their_numbers(course):
    def keys(tolerance):
        lesson = PLAYER + quiz("g.steps[1].inertia - g.steps[2].inertia", more=f"    tolerance: {tolerance}\n")
        return [float(question.right[0]) for question in bank(course, lesson, variants=8)]

    strict, lenient = keys(0.01), keys(45)
    assert min(strict) < 45 < min(lenient)
    assert [before == after for before, after in zip(strict, lenient, strict=True)] == [key > 45 for key in strict]
