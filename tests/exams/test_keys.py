"""Keys and pictures of challenges, on more points than a stem lists."""

import re
from decimal import ROUND_HALF_UP

import pytest

from tests.exams.student import Student
from tests.exams.support import GRID, bank, make, mistakes


@pytest.mark.parametrize("kind", ["assign", "move", "switch"])
def test_a_challenge_on_many_points_follows_from_its_own_stem(course, kind):
    course.scenario("many", 'k = 3\ninit = "random"\n[data]\ngenerator = "blobs"\nspread = 2.0')
    for question in bank(course, f"/// challenge | many\n    kind: {kind}\n///"):
        answer = Student(question, ROUND_HALF_UP).answer(kind)
        assert question.accepts(float(answer)) if kind == "move" else question.right == answer


def test_a_table_is_a_grid_on_paper_and_a_question_for_each_mean_on_a_platform(course):
    course.scenario("g", GRID)
    lesson = "## By hand\n/// challenge | g\n    kind: table\n    points: 6\n///"
    questions = bank(course, lesson, variants=1)
    assert [question.element.findtext("defaultgrade") for question in questions] == ["0.5"] * 12
    papers, key = (path.read_text(encoding="utf-8") for path in make(course, lesson, 1, "html").files)
    x, y = (round(float(question.right[0]), 2) for question in questions[:2])
    assert f'"mean">({x:g}, {y:g})<' in key and papers.count('"mean"></td>') == 8
    course.lesson(lesson)
    assert course.html().select_one("[data-challenge]")["data-script"] == "move"


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ('k = 2\n[data]\ngenerator = "blobs"', "at most 12 points"),
        ("k = 2\ninit = [0, 10]\n[data]\npoints = [0, 1, 9, 10]", "converges in two or three updates"),
        ('algorithm = "k-medoids"\n' + GRID, "'kind: table' needs"),
    ],
)
def test_a_run_that_cannot_be_worked_by_hand_gets_no_table(course, scenario, message):
    course.scenario("run", scenario)
    [mistake] = mistakes(course, "/// challenge | run\n    kind: table\n///")
    assert message in mistake


@pytest.mark.parametrize(("algorithm", "ringed"), [("hierarchical", False), ("k-medoids", True)])
def test_the_letters_in_a_challenges_options_are_on_its_plot(course, algorithm, ringed):
    course.scenario("run", f'algorithm = "{algorithm}"\nk = 3\n[data]\ngenerator = "blobs"\nn = 30\nspread = 2.0')
    [[variant]] = make(course, "## Predict\n\n/// challenge | run\n///", variants=1).exam.problems
    [question], [picture] = variant.questions, variant.pictures.values()
    letters = {letter for option in question.options for letter in re.findall(r"\b[A-H]\b", option.text)}
    assert len(letters) >= 2 and set(picture.drawing.names.values()) == letters
    assert picture.drawing.rings == (list(picture.drawing.names) if ringed else [])
