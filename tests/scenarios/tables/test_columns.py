import numpy as np

from explainer.scenarios.tables import read_columns


def test_every_column_is_read_by_the_rules_of_a_scenario(course):
    table = "Marks\nname;day;mark;hours\nAnn;01.02.2024;1,5;2\nBo;02.02.2024;ABS;3x\nCy;03.02.2024;4;1\nTotal;;5,5;6\n"
    name, day, mark, hours = read_columns(course.write("t.csv", table), ["MARK"], missing=["abs"])
    assert (name.cells, name.numeric, day.numeric) == (["Ann", "Bo", "Cy"], False, False)
    assert mark.wanted and not mark.problems and np.array_equal(mark.values, [1.5, np.nan, 4], equal_nan=True)
    assert [problem.place.line for problem in hours.problems] == [4]
