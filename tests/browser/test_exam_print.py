import re

from explainer.exams.command import write_exam
from tests.browser.support import axe_violations
from tests.exams.support import GRID

PROBLEM = "## Problem\n/// player | g\n///\n/// quiz | Inertia?\n    answer: {{ g.inertia }}\n    points: 3\n///\n"


def test_each_variant_starts_a_page_and_no_page_is_left_empty(visit, course):
    course.scenario("g", GRID)
    written = write_exam(course.lesson(PROBLEM * 2, "_homework"), 2, 1, "html", course.folder / "exam.html")
    for file, pages in zip(written.files, (4, 2), strict=True):
        page = visit(file, dark=True)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
        assert axe_violations(page) == []


def test_short_problems_share_their_sheets(visit, course):
    course.scenario("g", GRID)
    lesson = course.lesson("## Predict\n/// challenge | g\n///\n" * 5, "_homework")
    page = visit(write_exam(lesson, 1, 1, "html", course.folder / "exam.html").files[0])
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2
