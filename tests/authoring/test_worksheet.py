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
    """The exercises followed by their key, with the command's notices as `notices`."""
    (folder / "run.toml").write_text(toml)
    notices = worksheet(folder / "run.toml", variants, folder / "sheet.html", force=True)
    files = [(folder / name).read_text(encoding="utf-8") for name in ("sheet.html", "sheet-key.html")]
    assert ["final inertia is" in text for text in files] == [False, True]
    page = BeautifulSoup("<div id='sheets'>{}</div><div id='keys'>{}</div>".format(*files), "html.parser")
    page.notices = [notice.message for notice in notices]
    return page


def numbers(cell):
    return [Fraction(text.replace("−", "-")) for text in re.findall(r"−?\d+(?:\.\d+)?", cell.text)]


def givens(sheet):
    points = [numbers(cell) for cell in sheet.select("th.point span")]
    return points, [numbers(cell) for cell in sheet.select_one(".by-hand > tbody").select("td.centroid")]


def work_by_hand(points, centroids):
    """Each round's centroids, squared distances and labels, in exact fractions."""
    rounds = []
    while len(rounds) < 2 or rounds[-1][2] != rounds[-2][2]:
        squared = [[sum((a - b) ** 2 for a, b in zip(p, c, strict=True)) for p in points] for c in centroids]
        columns = list(zip(*squared, strict=True))
        assert all(column.count(min(column)) == 1 for column in columns), "a tie"
        labels = [column.index(min(column)) + 1 for column in columns]
        rounds.append((centroids, squared, labels))
        clusters = [[p for p, label in zip(points, labels, strict=True) if label == c + 1] for c in range(len(squared))]
        centroids = [[sum(values) / len(members) for values in zip(*members, strict=True)] for members in clusters]
    return rounds


def read_key(key):
    rounds = []
    for block in key.select(".by-hand > tbody"):
        *rows, joins = ([numbers(cell) for cell in row.select("td")] for row in block.select("tr"))
        squared = [[value for (value,) in row[1:-1]] for row in rows]
        rounds.append(([row[0] for row in rows], squared, [label for (label,) in joins[:-1]]))
    return rounds


@pytest.mark.parametrize("k", [2, 3, 4])
@pytest.mark.parametrize("columns", [1, 2])
def test_variants_differ_and_their_keys_match_exact_working_by_hand(tmp_path, k, columns):
    toml = BLOBS.format(k=k, seed=k) if columns == 2 else f"k = {k}\n[data]\npoints = {list(range(30))}"
    page = make(tmp_path, toml, 3)
    sheets, keys = page.select("#sheets .paper"), page.select("#keys .paper")
    assert len({str(givens(sheet)[0]) for sheet in sheets}) == 3
    for sheet, key in zip(sheets, keys, strict=True):
        points, start = givens(sheet)
        rounds = work_by_hand(points, start)
        assert (len(start), len(start[0])) == (k, columns)
        assert all(value.denominator == 1 for place in points + start for value in place)
        assert len(rounds) - 1 in (2, 3)
        assert read_key(key) == rounds
        inertia = sum(map(min, zip(*rounds[-1][1], strict=True)))
        assert numbers(key.select_one(".figure p b")) == [len(rounds) - 1, inertia]


def test_an_exercise_gives_away_nothing_but_the_start(tmp_path):
    for sheet in make(tmp_path, BY_HAND, 3).select("#sheets .paper"):
        assert [cell["class"] for cell in sheet.select(".by-hand td") if cell.text] == [["centroid"]] * 2
        assert len(sheet.select(".by-hand > tbody")) == 4


def test_the_first_variant_is_the_scenario_itself_when_it_suits(tmp_path):
    page = make(tmp_path, BY_HAND, 2)
    first, second = page.select("#sheets .paper")
    assert givens(first) == (OWN_POINTS, [[1, 1], [2, 1]])
    assert first.ol.text == second.ol.text and "keep two decimals" in first.text
    assert "(5.33, 4.83)" in page.select_one("#keys .paper").text


def test_own_points_get_another_start_when_theirs_meets_a_tie(tmp_path):
    page = make(tmp_path, BY_HAND.replace("[2, 1]]\n", "[3, 1]]\n"), 1)
    points, start = givens(page.select_one("#sheets .paper"))
    assert points == OWN_POINTS
    assert "start is replaced" in page.notices[0]
    assert len(work_by_hand(points, start)) - 1 in (2, 3)


@pytest.mark.parametrize("toml", [FOUR_POINTS, "k = 2\n[data]\npoints = [0, 1, 9, 10]\n", BLOBS.format(k=1, seed=0)])
def test_scenarios_that_cannot_be_worked_as_they_are_still_give_an_exercise(tmp_path, toml):
    assert len(work_by_hand(*givens(make(tmp_path, toml, 1).select_one("#sheets .paper")))) - 1 in (2, 3)


def test_one_column_keeps_its_points_start_and_names(tmp_path):
    points, names = [2, 3, 4, 10, 11, 12, 21, 25, 30], list("PQRSTUVWX")
    page = make(tmp_path, f"k = 2\ninit = [2, 13]\n[data]\npoints = {points}\nnames = {names}", 1)
    sheet = page.select_one("#sheets .paper")
    assert givens(sheet) == ([[point] for point in points], [[2], [13]])
    assert [cell.text[0] for cell in sheet.select("th.point")] == names
    assert page.notices == []


@pytest.mark.parametrize(
    ("toml", "reason"),
    [
        (BLOBS.format(k=2, seed=0), "at most 12 points"),
        (BY_HAND.replace("[8, 8]", "[8.5, 8]"), "whole numbers from −99 to 99"),
        ('scale = "standard"\n' + BY_HAND, "scaled values"),
        ("k = 2\n[data]\npoints = [0, 10]", "no start that was tried"),
    ],
)
def test_replaced_points_are_reported_with_the_reason_and_lose_their_title(tmp_path, toml, reason):
    page = make(tmp_path, f'title = "My own points"\n{toml}', 1)
    [notice] = page.notices
    assert reason in notice and notice in page.text
    assert "My own points" not in page.text


def test_the_title_stands_only_over_the_points_that_it_describes(tmp_path):
    page = make(tmp_path, f'title = "Eight points"\n{BY_HAND}', 4)
    assert ["Eight points" in sheet.text for sheet in page.select("#sheets .paper")] == [True, False, False, False]
    assert page.notices == ["Variant 1 has the scenario's points. Variants 2 to 4 have made-up ones."]


def test_the_teacher_is_told_when_k_is_too_large_for_paper(tmp_path):
    assert "k = 9, which does not suit" in make(tmp_path, BLOBS.format(k=9, seed=0), 1).text


def test_the_scenario_seeds_the_variants_and_more_variants_keep_the_earlier_ones(tmp_path):
    def sheets(seed, variants):
        return make(tmp_path, BLOBS.format(k=2, seed=seed), variants).select("#sheets .paper")

    assert sheets(0, 1) == sheets(0, 2)[:1] != sheets(1, 1)


def test_a_scenario_in_a_course_gets_the_language_of_the_course(course):
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"\n')
    worksheet(course.scenario("mano", BY_HAND), 1, course.folder / "hoja.html")
    assert "(5,33; 4,83)" in (course.folder / "hoja-key.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("variants", "name", "advice"), [(0, "a.html", "1<=x<=200"), (1, "run.toml", ".html")])
def test_bad_requests_are_refused_and_write_nothing(tmp_path, variants, name, advice):
    (tmp_path / "run.toml").write_text(BY_HAND)
    done = explainer("worksheet", "run.toml", "--variants", variants, "-o", name, cwd=tmp_path)
    assert done.returncode and advice in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [BY_HAND]


def test_the_command_writes_the_same_bytes_as_the_function(tmp_path):
    make(tmp_path, BY_HAND, 2)
    done = explainer("worksheet", "run.toml", "--variants", 2, "-o", "again.html", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "again-key.html" in done.stdout and "Variant 2 has made-up" in done.stderr
    assert (tmp_path / "again.html").read_bytes() == (tmp_path / "sheet.html").read_bytes()


def test_a_worksheet_is_kept_out_of_the_site_and_off_the_key_of_another(course):
    scenario = course.scenario("own", BY_HAND)
    with pytest.raises(AuthorError, match="inside the site"):
        worksheet(scenario, 1, course.folder / "build/site/sheet.html")
    for variants in (1, 2):
        worksheet(scenario, variants, course.folder / "sheet.html")
    with pytest.raises(AuthorError, match=r"not the key of this set.*--force"):
        worksheet(course.scenario("own", f"seed = 1\n{BY_HAND}"), 2, course.folder / "sheet.html")
