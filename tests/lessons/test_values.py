import pytest

THIRDS = """
    k = 1
    [data]
    points = [[0, 1000], [0, 2000], [1, 4000]]
    columns = ["spend_$_per_$ *a*", "<b>x</b> &amp;"]
"""


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{{ bad-start.inertia }} {{bad-start.k}}", "9 2"),
        ("{{ bad-start.inertia:.1f }}", "9.0"),
        ("{{ bad-start.steps[2].centroids[0][0] }} **{{ bad-start.sizes[0] }}**", "2.5 2"),
        ("{{ bad-start.centroids }}", "(2.5, 1), (2.5, 3)"),
        ("{{ bad-start.empty_cluster }}, {{ bad-start.stop }}", "no, converged"),
        ("{{ thirds.centroids[0] }}", "0.3333, 2,333"),
        ("{{ thirds.columns }}", "spend_$_per_$ *a*, <b>x</b> &amp;"),
        ("<p>{{ thirds.columns[1] }}</p>", "<b>x</b> &amp;"),
        ("$J = {{ bad-start.inertia }}$", "J=9"),
        ("\\{{ bad-start.k }}", "{{ bad-start.k }}"),
    ],
)
def test_values_come_from_the_run_and_stay_text(course, written, shown):
    course.scenario("bad-start")
    course.scenario("thirds", THIRDS)
    course.lesson(written)
    assert course.html().h1.find_next("p").text == shown


def test_values_work_in_headings_and_block_arguments(course):
    course.scenario("four")
    course.lesson("# With {{ four.k }} clusters\n/// note | {{ four.n }} points\n///")
    page = course.html()
    assert page.title.text == "With 2 clusters · Test course"
    assert page.select_one(".note-title").text == "4 points"


def test_numbers_follow_the_language(course):
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"')
    course.scenario("four")
    course.lesson("{{ four.centroids[0] }} y {{ four.inertia:.2f }}")
    assert course.html().h1.find_next("p").text == "2,5; 1 y 9,00"
