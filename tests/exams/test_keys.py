"""Every key is worked out again from the numbers in its own stem, as a student would, with none of our code."""

import math
import re
import shutil
from itertools import combinations, product

import pytest
from bs4 import BeautifulSoup

from explainer.exams.command import write_exam
from tests.exams.support import EVERY_KIND, make, read_bank

VARIANTS = 6
NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"


def places(text):
    return [(float(x), float(y)) for x, y in re.findall(rf"\(({NUMBER}), ({NUMBER})\)", text)]


def number_after(words, text):
    return float(re.search(rf"{words} ({NUMBER})", text)[1])


def nearest(point, centres):
    return min(range(len(centres)), key=lambda at: math.dist(point, centres[at]))


def mean(points):
    return [sum(column) / len(points) for column in zip(*points, strict=True)]


def table(question):
    rows = BeautifulSoup(question.html, "html.parser").select("tbody tr")
    return [tuple(float(cell.text) for cell in row.select("td")) for row in rows]


def first_round(question):
    points, start = list(zip(*table(question), strict=True)), places(question.stem)[:2]
    return points, start, [nearest(point, start) for point in points]


def inertia(question):
    points, start, labels = first_round(question)
    return sum(math.dist(point, start[label]) ** 2 for point, label in zip(points, labels, strict=True))


def first_mean(question):
    points, _, labels = first_round(question)
    centre = mean([point for point, label in zip(points, labels, strict=True) if label == 0])
    return [option for option in question.options if math.dist(*places(option), centre) < 0.01]


def complete(one, other):
    return max(math.dist(*pair) for pair in product(one, other))


def heights(question):
    clusters, found = [[point] for point in table(question)], []
    while len(clusters) > 1:
        one, other = min(combinations(clusters, 2), key=lambda pair: complete(*pair))
        found.append(complete(one, other))
        clusters = [one + other, *(cluster for cluster in clusters if cluster not in (one, other))]
    return found[-1] - found[0]


def assign(question):
    return [min(question.options, key=lambda option: math.dist(*places(option), *places(question.stem)))]


def column(question):
    return "xy".index(re.search(r"Give only its (\w)", question.stem)[1])


def move(question):
    _, *members = places(question.stem)
    count = number_after("Its", question.stem) if "add up to" in question.stem else len(members)
    return sum(member[column(question)] for member in members) / count


def nudge(question):
    start, *batch = places(question.stem)
    earlier = number_after("It took", question.stem) if "It took" in question.stem else 0
    return mean([start] * int(earlier) + batch)[column(question)]


def switch(question):
    numbers, centroids = re.findall(r"Centroid (\d+)", question.stem), places(question.stem)
    return [
        option
        for option in question.options
        if f"cluster {numbers[nearest(*places(option), centroids)]} " not in option
    ]


def swap(question):
    *points, first, second = places(question.stem)

    def cost(option):
        medoids = [*places(option), second if option.startswith("Medoid 1") else first]
        return sum(min(abs(x - a) + abs(y - b) for a, b in medoids) for x, y in points)

    return [min(question.options, key=cost)]


def share(question):
    given = re.findall(rf"weight ({NUMBER}), and density ({NUMBER})", question.stem)
    products = [float(weight) * float(density) for weight, density in given]
    return [question.options[products.index(max(products))]]


def core(question):
    point, *others = places(question.stem)
    eps, least = number_after("eps is", question.stem), number_after("MinPts is", question.stem)
    counts = [int(count or 1) for count in re.findall(r"with (?:(\d+) points|only itself) within eps", question.stem)]
    reached = [count for other, count in zip(others, counts, strict=True) if math.dist(point, other) <= eps]
    return ["Core" if len(reached) + 1 >= least else "Border" if max(reached, default=0) >= least else "Noise"]


def merge(question):
    lines = BeautifulSoup(question.html, "html.parser").select("p")[-1].get_text().splitlines()
    clusters = {line.partition(":")[0]: places(" ".join(line.split())) for line in lines}
    return [min(question.options, key=lambda option: complete(*(clusters[name] for name in option.split(" and "))))]


SOLVERS = {
    "a. One round": inertia,
    "b. One round": first_mean,
    "Heights": heights,
    **{f"Predict: {solve.__name__}": solve for solve in (assign, move, switch, nudge, swap, share, core, merge)},
}


@pytest.fixture(scope="module")
def questions(tmp_path_factory):
    """With three more challenges, on many points whose coordinates a stem has to round."""
    course = shutil.copytree(EVERY_KIND.parent.parent, tmp_path_factory.mktemp("exam") / "course")
    (course / "scenarios/many.toml").write_text('k = 3\ninit = "random"\n[data]\ngenerator = "blobs"\nspread = 2.0')
    lesson = course / "lessons" / EVERY_KIND.name
    with lesson.open("a", encoding="utf-8") as file:
        for kind in ("assign", "move", "switch"):
            file.write(f"\n## Predict: {kind}\n\n/// challenge | many\n    kind: {kind}\n///\n")
    return read_bank(write_exam(lesson, VARIANTS, 7, "moodle", course.parent / "bank.xml").files[0])


@pytest.mark.parametrize("name", SOLVERS)
def test_a_key_follows_from_its_own_stem(questions, name):
    asked = [question for question in questions if name in question.category]
    assert len({question.html for question in asked}) == len(asked) >= VARIANTS
    for question in asked:
        answer = SOLVERS[name](question)
        assert question.right == answer if isinstance(answer, list) else question.accepts(answer), question.stem


def test_no_question_that_varies_is_left_unsolved(questions):
    unsolved = [q.category for q in questions if not any(name in q.category for name in [*SOLVERS, "whole run"])]
    assert unsolved == [f"02{part}. What always holds" for part in "abc"]


@pytest.mark.parametrize(("algorithm", "ringed"), [("hierarchical", False), ("k-medoids", True)])
def test_the_letters_in_a_challenges_options_are_on_its_plot(course, algorithm, ringed):
    course.scenario("run", f'algorithm = "{algorithm}"\nk = 3\n[data]\ngenerator = "blobs"\nn = 30\nspread = 2.0')
    [[variant]] = make(course, "## Predict\n\n/// challenge | run\n///", variants=1).exam.problems
    [question], [picture] = variant.questions, variant.pictures.values()
    letters = {letter for option in question.options for letter in re.findall(r"\b[A-H]\b", option.text)}
    assert len(letters) >= 2 and set(picture.drawing.names.values()) == letters
    assert picture.drawing.rings == (list(picture.drawing.names) if ringed else [])
