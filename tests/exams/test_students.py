"""Two students sit every kind of question, on four sorts of data. One works carefully, and one never calculates."""

import math
import zipfile
from collections import defaultdict
from dataclasses import replace
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from io import BytesIO

import pytest
from lxml import etree

from explainer.cache import Cache
from explainer.errors import Report
from explainer.exams.moodle import moodle_xml
from explainer.exams.qti import qti_zip
from explainer.exams.reading import read_exam
from explainer.scenarios.generators import GENERATORS, blobs
from explainer.site.held_back import HeldBackLesson
from tests.exams.student import Student, guesses, places
from tests.exams.support import read_bank
from tests.support import Course

VARIANTS = 50
# The generator, the scale, an eps that finds each kind of point, and the decimals that tell two centroids apart.
DATA = {
    "whole numbers": ('"grid"', "none", 2.5, 1),
    "decimals": ('"blobs"\nspread = 2.0', "none", 3.5, 1),
    "standardised": ('"blobs"\nspread = 2.0', "standard", 0.9, 2),
    "large offsets": ('"uniform"', "none", 0.014, 4),
}
SCENARIOS = {
    "s": 'k = 2\ninit = "random"\n[expect]\nties = false\nempty_cluster = false',
    "batches": 'algorithm = "mini-batch"\nk = 2\nbatch = 4\nmax_iter = 3',
    "medoids": 'algorithm = "k-medoids"\nk = 3\ninit = "random"\nmetric = "manhattan"',
    "mixture": 'algorithm = "gaussian-mixture"\nk = 2\nmax_iter = 4\ncovariance = "spherical"',
    "density": 'algorithm = "dbscan"\neps = EPS\nmin_points = 4\n[expect]\nborder.above = 0\nnoise.above = 0',
    "tree": 'algorithm = "hierarchical"\nk = 2\nlinkage = "complete"\n[expect]\nties = false',
    "averages": 'algorithm = "hierarchical"\nk = 2\nlinkage = "average"\nmetric = "chebyshev"',
}
CHALLENGES = {"assign": "s", "move": "s", "switch": "s", "nudge": "batches", "swap": "medoids"}
CHALLENGES |= {"share": "mixture", "core": "density", "merge": "tree"}
MATRIX_KINDS = ["matrix_merge", "matrix_swap", "matrix_core"]
FALL = "FACTOR * (s.steps[2].inertia - s.steps[3].inertia)"
START, MEAN, OTHER = (f"({{{{ s.steps[{step}].centroids[{at}]:.5f }}}})" for step, at in ((0, 0), (2, 0), (2, 1)))
QUIZZES = [
    ("inertia", "    answer: {{ FACTOR * s.steps[1].inertia }}"),
    ("fall", f"    answer: {{{{ {FALL} }}}}"),
    ("fall", f"    answer: {{{{ {FALL} }}}}\n    tolerance: 1%"),
    ("square", "    answer: {{ FACTOR * s.steps[3].squared_distances[0][0] }}"),
    ("centroid", "    answer: {{ s.steps[2].centroids[0][0] }}"),
    ("centroid", "    answer: {{ s.steps[2].centroids[0][0]:.DECIMALSf }}"),
    ("size", "    answer: {{ s.steps[1].sizes[0] }}"),
    ("one", f"    fixed: true\n- [x] {MEAN}\n- [ ] {OTHER}\n- [ ] None of these"),
    ("several", f"- [x] {MEAN}\n- [x] {OTHER}\n- [ ] {START}"),
    ("order", f"1. {START}\n2. {MEAN}"),
]


def one_city(random, n, clusters, spread):
    points, _ = blobs(random, n, 3, 2.0)
    return 0.004 * points + [51.52, -0.1], None


def lesson(data):
    problems = ["## Quizzes\n/// player | s\n///"]
    problems += [f"/// quiz | Multiply by FACTOR. Find the {kind}.\n{body}\n///" for kind, body in QUIZZES]
    problems += ["## heights\n/// player | tree\n///\n/// quiz | How much higher?"]
    problems += ["    answer: {{ tree.heights[-1] - tree.heights[0] }}\n///"]
    kinds = CHALLENGES | ({"table": "s"} if data == "whole numbers" else {})
    problems += [f"## {kind}\n/// challenge | {name}\n    kind: {kind}\n///" for kind, name in kinds.items()]
    for kind, name in zip(MATRIX_KINDS, ["averages", "medoids", "density"], strict=True):
        problems += [f"## {kind}\n/// challenge | {name}\n    show: matrix\n///"]
    problems += ["## matrix_height\n/// data | tree\n    show: matrix\n///\n/// quiz | How high?"]
    problems += ["    answer: {{ tree.heights[-1] }}\n///"]
    # Canvas cannot mark a city's squared distances, in degrees.
    text = "\n".join(problems).replace("FACTOR", "10000" if data == "large offsets" else "1")
    return text.replace("DECIMALS", str(DATA[data][3]))


def sit(folder, data):
    """Each question of a Moodle bank, with the range that Canvas accepts. No picture is drawn, as none is needed."""
    course, (generator, scale, eps, _) = Course(folder), DATA[data]
    for name, settings in SCENARIOS.items():
        rows = f"[data]\nn = {12 if name == 'density' else 8}\ngenerator = {generator}"
        course.scenario(name, f'scale = "{scale}"\n{settings.replace("EPS", str(eps))}\n{rows}')
    held_back = HeldBackLesson.open(course.lesson(lesson(data), "_exam"), Cache(None))
    # With one seed, the same blobs would give the same rows as the answer on three sorts of data.
    seed = 5 + list(DATA).index(data)
    exam, theme = read_exam(held_back, VARIANTS, seed, Report()), held_back.context.theme
    package = zipfile.ZipFile(BytesIO(qti_zip(exam, theme)))
    items = etree.fromstring(package.read(package.namelist()[0])).iter("{*}item")
    for question, item in zip(read_bank(BytesIO(moodle_xml(exam, theme))), items, strict=True):
        question.canvas = [Decimal(end.text) for end in item.iter("{*}vargte", "{*}varlte")]
        quiz = question.stem.partition("Find the ")[2].partition(".")[0]
        yield quiz or question.category.split()[1], question


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    """The questions of each kind."""
    kinds = defaultdict(list)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(GENERATORS, "uniform", replace(GENERATORS["uniform"], draw=one_city))
        for data in DATA:
            for kind, question in sit(tmp_path_factory.mktemp("students"), data):
                kinds[kind].append(question)
    return kinds


def marks(question, number):
    """Whether Moodle accepts it, and whether Canvas does after rounding it to four decimals."""
    low, high = question.canvas
    typed = (number.quantize(Decimal("0.0001"), way) for way in (ROUND_HALF_DOWN, ROUND_HALF_UP))
    return {question.accepts(float(number)), *(low <= rounded <= high for rounded in typed)}


@pytest.mark.parametrize(
    "kind", sorted({*CHALLENGES, *dict(QUIZZES), *MATRIX_KINDS, "matrix_height", "heights", "table"})
)
def test_a_student_who_works_from_the_stem_to_the_stated_digits_gets_full_marks(asked, kind):
    assert len(asked[kind]) >= len(DATA) * VARIANTS
    for question in asked[kind]:
        for way in (ROUND_HALF_DOWN, ROUND_HALF_UP) if question.canvas else [ROUND_HALF_UP]:
            answer = Student(question, way).answer(kind)
            if question.canvas:
                assert marks(question, answer) == {True}, (question.stem, answer, question.canvas)
            else:
                assert answer == question.right if kind == "order" else set(answer) == set(question.right), (
                    question.stem
                )


@pytest.mark.parametrize("kind", ["fall", "centroid", "move", "nudge", "table"])
def test_a_student_who_says_that_nothing_moved_is_right_only_when_nothing_did(asked, kind):
    for question in asked[kind]:
        student = Student(question, ROUND_HALF_UP)
        if kind == "fall":
            answer = Decimal(0)
        elif kind == "centroid":
            answer = student.clustered(student.steps(0)[0][0][0])[0]
        elif kind == "table":
            answer = student.steps(0)[0][0][int(question.stem.partition("of centroid ")[2][0]) - 1][student.column]
        else:
            answer = places(question.stem)[0][student.column]
        is_true = math.isclose(answer, float(question.right[0]), rel_tol=1e-8, abs_tol=1e-6)
        assert is_true or marks(question, answer) == {False}, question.stem


@pytest.mark.parametrize(
    "kind", ["one", "several", "assign", "switch", "swap", "share", "core", "merge", *MATRIX_KINDS]
)
def test_a_student_who_goes_by_the_look_of_the_options_does_no_better_than_chance(asked, kind):
    questions = asked[kind]
    # Anyone can rule out "None of these".
    chances = [len(q.right) / len([x for x in q.options if "None" not in x]) for q in questions]
    luck = 3 * math.sqrt(sum(chance * (1 - chance) for chance in chances))
    for way, chosen in guesses(questions).items():
        right = sum(option in question.right for option, question in zip(chosen, questions, strict=True))
        assert right <= sum(chances) + luck, way


def test_the_words_of_a_question_do_not_depend_on_its_key(asked):
    for wording in ("If you round", "Answer to within 1%."):
        keys = [float(question.right[0]) for question in asked["fall"] if wording in question.stem]
        assert len(keys) == len(DATA) * VARIANTS and 0 in keys and max(keys) > 1


def test_a_switch_says_that_just_one_point_switches_so_there_is_no_count_to_guess(asked):
    for question in asked["switch"]:
        assert "Exactly one" in question.stem and question.element.findtext("single") == "true"
        assert len(question.right) == 1
