"""What a build makes of a `lab` block. tests/browser/test_lab.py runs it."""

import json
from base64 import b64decode

import pytest

from tests.labs.answers import RIGHT


@pytest.fixture
def course(course):
    course.scenario("four")
    return course


def lab(course, body, name="four"):
    course.lesson(f"/// lab | {name}\n{body}\n///")
    return course.html().select_one("[data-lab]")


def test_the_fences_hints_and_explanation_each_go_to_their_place(course):
    code = "\nx = '</textarea><b>{{ four.k }}'\n\n# Hint: not one"
    fences = f"```python\n{code}\n```\n~~~Python  check\nassert x\n~~~\n```python solution\nx = 1\n```"
    made = lab(course, f"Set *x*.\n{fences}\nThen run.\n\n```text\nshown\n```\n\nHint: Try 1.\n\n> Well done.")
    assert made.textarea.text == f"\n{code}" and not made.select("b:not(template *)")
    assert made.select_one(".lab-prompt").text.split() == [
        "Question",
        "1",
        "·",
        "Lab",
        "Set",
        "x.",
        "Then",
        "run.",
        "shown",
    ]
    assert [fold.text.split()[-2:] for fold in made.select("details:not([hidden])")] == [["HintTry", "1."], ["=", "1"]]
    assert made.select_one(".question-explanation").text.strip() == "Well done."
    assert json.loads(made["data-setup"])["checks"] == "assert x"


def test_a_tasks_key_outlives_its_prompt_and_a_free_lab_is_no_question(course):
    bodies = ["    task: assign\nAsk.", "    task: assign\nAsk again.", "    task: update\nAsk."]
    keys = [lab(course, body)["id"] for body in bodies]
    assert keys[0] == keys[1] != keys[2]
    assert not lab(course, "Play.").has_attr("data-marked")


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        ("    task: asign", 4, "Did you mean 'assign'"),
        ("```python checks\n```", 4, "Did you mean 'check'"),
        ("```python\n```\n```python\n```", 6, "already has a 'python' fence"),
        ("```python check\nx = 1\nassert x ==\n```", 6, "not Python"),
        ("    task: assign\n```python solution\nx = 1\n```", 4, "does not define assign"),
    ],
)
def test_a_mistake_is_named_with_its_line(course, body, line, said):
    course.lesson(f"/// lab | four\n{body}\n///")
    [problem] = course.problems()
    assert problem.startswith(f"lessons/01-intro.md:{line}: ") and said in problem


def test_a_scenario_that_does_not_suit_is_refused(course):
    course.scenario("dense", 'algorithm = "dbscan"\neps = 1\nmin_points = 1\n[data]\npoints = [0, 1, 5]')
    course.scenario("large", 'k = 2\n[data]\ngenerator = "blobs"\nn = 50001')
    course.lesson("/// lab | dense\n    task: assign\n///\n\n/// lab | large\n///")
    first, second = course.problems()
    assert "starts from centroids" in first and "at most 50,000 rows" in second


@pytest.mark.parametrize("task", ["update", "kmeans", None])
def test_the_notebook_runs_by_itself(course, capsys, task):
    course.scenario("many", 'k = 3\nscale = "standard"\n[data]\ngenerator = "blobs"\nn = 60')
    answer = next((code for name, code in RIGHT if name == task), None)
    made = lab(course, f"    task: {task}\n```python\n{answer}```" if task else "", "many")
    names = {}
    for cell in json.loads(b64decode(made.select_one("a[download]")["href"].partition(",")[2]))["cells"]:
        if cell["cell_type"] == "code":
            exec(cell["source"], names)
    assert ("That’s right." if task else "Inertia:") in capsys.readouterr().out
