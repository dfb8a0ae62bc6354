import re

import pytest

from explainer.authoring.worksheet import worksheet
from tests.browser.support import axe_violations


@pytest.mark.parametrize(("k", "paper"), [(2, "A4"), (4, "Letter")])
def test_each_exercise_and_each_key_prints_on_one_page(visit, tmp_path, k, paper):
    (tmp_path / "run.toml").write_text(f'title = "{"A long title " * 20}"\nk = {k}\n[data]\ngenerator = "blobs"\n')
    worksheet(tmp_path / "run.toml", 2, tmp_path / "sheet.html")
    page = visit(tmp_path / "sheet.html", dark=True)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4
    if k == 2:
        assert axe_violations(page) == []
