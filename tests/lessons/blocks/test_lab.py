"""What a build makes of a `lab` block. tests/browser/test_lab.py runs it."""

import ast
import json
import subprocess
import sys

import pytest

from explainer.labs.sources import numpy_only_sources
from explainer.lessons.blocks.lab.notebook import _without_comments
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


def test_a_check_may_ask_for_one_of_pythons_names_if_the_starter_or_solution_defines_it(course):
    made = lab(
        course, "```python\nmax = (\n```\n```python solution\nmax = len([])\n```\n```python check\nassert max\n```"
    )
    assert json.loads(made["data-setup"])["asked"] == ["max"]


def test_a_download_carries_our_code_unchanged_but_for_comments_and_docstrings():
    for name, content in numpy_only_sources().items():
        whole = ast.parse(content)
        for node in ast.walk(whole):
            if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
                node.value.value = ""
        assert ast.dump(ast.parse(_without_comments(content.decode()))) == ast.dump(whole), name


# Isolated, and with every installed package but numpy out of reach.
ONLY_NUMPY = "import numpy, sys; sys.path[:] = [p for p in sys.path if 'lib' in p and 'site-packages' not in p]\n"
KMEANS = next(code for task, code in RIGHT if task == "kmeans")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (f"    task: kmeans\n```python\n{KMEANS}```", "Correcto. Tu kmeans"),
        ("    task: update\n```python\nupdate = lambda p, l, c: c\n```", "Los centroides no se han movido."),
        ("```python\nx = 1\n```\n```python check\nassert not x, f'{points.dtype}'\n```", "no: float64"),
        ("```python\nshow(explainer.dbscan(points, 2, 2))\n```", "ruido"),
        ("```python\nprint(explainer.check('assign', lambda p, c: None))\n```", "no devolvió nada"),
    ],
)
def test_the_notebook_needs_only_numpy_and_marks_itself_in_the_courses_language(course, tmp_path, body, said):
    (course.root / "course.toml").write_text('title = "Curso"\nlanguage = "es"\n')
    address = lab(course, body).select_one("a[download]")["href"]
    cells = json.loads((course.out / address).read_bytes())["cells"]
    script = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    command = [sys.executable, "-I", "-X", "utf8", "-"]
    assert said in subprocess.check_output(command, input=ONLY_NUMPY + script, cwd=tmp_path, encoding="utf-8")
