import re

from explainer.authoring.worksheet import worksheet
from tests.browser.support import axe_violations


def test_the_fullest_exercise_and_its_key_print_on_a_page_each(visit, tmp_path):
    (tmp_path / "run.toml").write_text(f'title = "{"A long title " * 20}"\nk = 4\n[data]\ngenerator = "blobs"\n')
    worksheet(tmp_path / "run.toml", 1, tmp_path / "sheet.html")
    page = visit(tmp_path / "sheet.html", dark=True)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
    assert axe_violations(page) == []
