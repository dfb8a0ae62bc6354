import re
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from explainer.authoring.worksheet import worksheet
from explainer.errors import AuthorError
from tests.support import FOUR_POINTS, explainer

OWN_POINTS = [[1, 1], [2, 1], [1, 3], [4, 3], [5, 4], [7, 6], [8, 8], [6, 7]]
BY_HAND = f'k = 2\ninit = [[1, 1], [2, 1]]\n[data]\ncolumns = ["hours", "<b>marks</b>"]\npoints = {OWN_POINTS}\n'
BLOBS = 'k = {k}\nseed = {seed}\n[data]\ngenerator = "blobs"\n'


def make(folder, toml, variants):
    (folder / "run.toml").write_text(toml)
    worksheet(folder / "run.toml", variants, folder / "sheet.html")
    return BeautifulSoup((folder / "sheet.html").read_text(encoding="utf-8"), "html.parser")


def numbers(cell):
    return [Fraction(text.replace("−", "-")) for text in re.findall(r"−?\d+(?:\.\d+)?", cell.text)]


def givens(sheet):
    points = [numbers(cell) for cell in sheet.select("th.point span")]
    return points, [numbers(cell) for cell in sheet.select_one("tbody").select("td.centroid")]


def work_by_hand(points, centroids):
    """Each round's centroids, squared distances and labels, in exact fractions."""
    rounds = []
    while len(rounds) < 2 or rounds[-1][2] != rounds[-2][2]:
        squared = [[(x - cx) ** 2 + (y - cy) ** 2 for x, y in points] for cx, cy in centroids]
        columns = list(zip(*squared, strict=True))
        assert all(column.count(min(column)) == 1 for column in columns), "a tie"
        labels = [column.index(min(column)) + 1 for column in columns]
        rounds.append((centroids, squared, labels))
        clusters = [[p for p, label in zip(points, labels, strict=True) if label == c + 1] for c in range(len(squared))]
        centroids = [[sum(values) / len(members) for values in zip(*members, strict=True)] for members in clusters]
    return rounds


def read_key(key):
    rounds = []
    for block in key.select("tbody"):
        *rows, joins = ([numbers(cell) for cell in row.select("td")] for row in block.select("tr"))
        squared = [[value for (value,) in row[1:-1]] for row in rows]
        rounds.append(([row[0] for row in rows], squared, [label for (label,) in joins[:-1]]))
    return rounds


@pytest.mark.parametrize("k", [2, 3, 4])
def test_variants_differ_and_their_keys_match_exact_working_by_hand(tmp_path, k):
    page = make(tmp_path, BLOBS.format(k=k, seed=k), 3)
    sheets, keys = page.select("[data-exercise]"), page.select("[data-answers]")
    assert len({str(givens(sheet)[0]) for sheet in sheets}) == 3
    for sheet, key in zip(sheets, keys, strict=True):
        points, start = givens(sheet)
        rounds = work_by_hand(points, start)
        assert len(start) == k
        assert all(value.denominator == 1 for place in points + start for value in place)
        assert len(rounds) - 1 in (2, 3)
        assert read_key(key) == rounds
        inertia = sum(map(min, zip(*rounds[-1][1], strict=True)))
        assert numbers(key.select_one(".lead")) == [len(rounds) - 1, inertia]


def test_an_exercise_gives_away_nothing_but_the_start(tmp_path):
    for sheet in make(tmp_path, BY_HAND, 3).select("[data-exercise]"):
        assert [cell["class"] for cell in sheet.select("td") if cell.text] == [["centroid"]] * 2
        assert len(sheet.select("tbody")) == 4


def test_the_first_variant_is_the_scenario_itself_when_it_suits(tmp_path):
    page = make(tmp_path, BY_HAND, 2)
    first, second = page.select("[data-exercise]")
    assert givens(first) == (OWN_POINTS, [[1, 1], [2, 1]])
    assert "Round to two decimals" in first.text
    assert "Round to two decimals" not in second.text
    assert "<b>marks</b>" in second.select_one("svg.grid").text
    assert "(5.33, 4.83)" in page.select_one("[data-answers]").text


def test_own_points_get_another_start_when_theirs_meets_a_tie(tmp_path):
    page = make(tmp_path, BY_HAND.replace("[2, 1]]\n", "[3, 1]]\n"), 1)
    points, start = givens(page.select_one("[data-exercise]"))
    assert points == OWN_POINTS
    assert len(work_by_hand(points, start)) - 1 in (2, 3)


@pytest.mark.parametrize("toml", [FOUR_POINTS, "k = 2\n[data]\npoints = [0, 1, 9, 10]\n", BLOBS.format(k=1, seed=0)])
def test_scenarios_that_cannot_be_worked_as_they_are_still_give_an_exercise(tmp_path, toml):
    assert len(work_by_hand(*givens(make(tmp_path, toml, 1).select_one("[data-exercise]")))) - 1 in (2, 3)


def test_the_teacher_is_told_when_k_is_too_large_for_paper(tmp_path):
    assert "k = 9, which does not suit" in make(tmp_path, BLOBS.format(k=9, seed=0), 1).text


def test_the_scenario_seeds_the_variants_and_more_variants_keep_the_earlier_ones(tmp_path):
    def sheets(seed, variants):
        return make(tmp_path, BLOBS.format(k=2, seed=seed), variants).select("[data-exercise]")

    assert sheets(0, 1) == sheets(0, 2)[:1] != sheets(1, 1)


def test_a_scenario_in_a_course_gets_the_language_of_the_course(course):
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"\n')
    worksheet(course.scenario("mano", BY_HAND), 1, course.folder / "hoja.html")
    assert "(5,33; 4,83)" in (course.folder / "hoja.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("variants", "name", "advice"), [(0, "a.html", "1 to 200"), (1, "run.toml", ".html")])
def test_bad_requests_are_refused_and_write_nothing(tmp_path, variants, name, advice):
    (tmp_path / "run.toml").write_text(BY_HAND)
    with pytest.raises(AuthorError, match=advice):
        worksheet(tmp_path / "run.toml", variants, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == [BY_HAND]


def test_the_command_writes_the_same_bytes_as_the_function(tmp_path):
    make(tmp_path, BY_HAND, 2)
    done = explainer("worksheet", "run.toml", "--variants", 2, "-o", "again.html", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "again.html").read_bytes() == (tmp_path / "sheet.html").read_bytes()
