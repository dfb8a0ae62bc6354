from tests.samples import add_iris, add_table, table_text


def test_iris_gives_its_sizes_means_species_and_index(course):
    add_iris(course)
    course.lesson("/// clusters | iris\n    names: Small, Middling, <Large>\n///")
    page = course.html()
    means, species = map(table_text, page.select("table"))
    assert means[1] == ["1 Small", "50", "5.01", "3.43", "1.46", "0.25"]
    assert means[-1] == ["All rows", "150", "5.84", "3.06", "3.76", "1.20"]
    assert species == [
        ["Cluster", "setosa", "versicolor", "virginica"],
        ["1 Small", "50", "0", "0"],
        ["2 Middling", "0", "48", "14"],
        ["3 <Large>", "0", "2", "36"],
    ]
    assert "Adjusted Rand index: 0.730." in page.main.text


def test_means_are_the_members_own_when_a_run_is_cut_short_and_an_empty_cluster_has_none(course):
    course.scenario("line", "k = 3\ninit = [0, 2, 500]\nmax_iter = 1\n[data]\npoints = [0, 2, 3, 10]")
    course.lesson("/// clusters | line\n    form: no\n///")
    page = course.html()
    assert table_text(page.table)[1:4] == [
        ["Cluster 1", "2", "1.0"],
        ["Cluster 2", "2", "6.5"],
        ["Cluster 3", "0", "Empty, so it has no mean"],
    ]
    assert page.main.form is None


def test_the_rarest_of_many_groups_share_a_column(course):
    rows = [f"{i},g{i}" for i in range(40)] + ["41,g39"]
    add_table(course, "many", "\n".join(["x,kind", *rows]), data='label = "kind"')
    course.lesson("/// clusters | many\n///")
    heading, *counts = table_text(course.html().select("table")[1])
    assert len(heading) == 25
    assert "g39" in heading
    assert heading[-1] == "17 others"
    assert sum(int(cell) for row in counts for cell in row[1:]) == 41


def test_the_wrong_number_of_names_is_an_error_on_their_line(course):
    course.scenario("four")
    course.lesson("/// clusters | four\n    names: Low, Middle, High\n///")
    (problem,) = course.problems()
    assert problem.startswith("lessons/01-intro.md:4: 'four' has k = 2, but names lists 3.")
