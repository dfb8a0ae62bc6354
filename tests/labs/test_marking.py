"""`explainer.check`, which is the marking that a page runs too."""

import re
import subprocess
import sys

import numpy as np
import pytest

import explainer
from explainer.labs import marking, slips
from explainer.labs.faults import too_close_to_call
from explainer.labs.steps import true_steps
from explainer.labs.tasks import unseen_sets
from tests.labs.answers import (
    ENDLESS_ON_FARTHEST,
    ENDLESS_ON_NAN,
    GAPS,
    NEAREST,
    RIGHT,
    WRONG,
    each_cluster,
    function,
    loop,
    until_still,
)
from tests.labs.mutants import BY_INERTIA
from tests.support import REPOSITORY

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
FOUR = [[1, 1], [1, 3], [4, 1], [4, 3]], [[1, 1], [4, 2]]
FIRST_ROW_IS_FALSE = "len(mine := points[labels == j]) and np.where(labels == j)[0].any()"
STOPS = ["(moved - centroids).sum() == 0", "(moved[0] == centroids[0]).all()", "(moved[-1] == centroids[-1]).all()"]
STOPS += [f"(moved[:, {column}] == centroids[:, {column}]).all()" for column in (0, -1)]
STOPS += [f"not (moved - centroids).sum(axis={axis}).any()" for axis in (0, 1)]


def check(task, code, *data, **options):
    names = {"np": np}
    exec(compile(code, "cell.py", "exec"), names)
    return explainer.check(task, names[task], *data, **options)


@pytest.mark.parametrize(("task", "code"), RIGHT)
def test_a_right_answer_passes_however_it_is_written(task, code):
    verdict = check(task, code)
    assert verdict and str(verdict).startswith("That’s right.")


@pytest.mark.parametrize(("task", "slip", "code"), WRONG)
def test_a_known_slip_is_named_in_both_languages(task, slip, code):
    for language, data in [("en", ()), ("es", FOUR)]:
        verdict = check(task, code, *data, language=language)
        assert (verdict.right, verdict.slip) == (False, slip), verdict
        assert not re.search(r"\{\w+\}", str(verdict))


@pytest.mark.parametrize(
    ("task", "body"),
    [
        ("assign", f"return ({GAPS} ** 2).sum(2).astype(int).argmin(1)"),
        ("assign", f"return np.linalg.norm({GAPS}, axis=2).round(1).argmin(1)"),
        ("assign", f"return ({GAPS}[..., :3] ** 2).sum(2).argmin(1)"),
        ("assign", f"return ({GAPS}[:, :4] ** 2).sum(2).argmin(1)"),
        ("update", f"points = points.astype(int)\nreturn {each_cluster()}"),
        ("update", f"labels = {NEAREST}\nreturn {each_cluster()}"),
        ("update", f"return {each_cluster('np.unique(mine, axis=0).mean(0)')}"),
        ("update", f"return {each_cluster().replace('len(', 'np.any(')}"),
        ("update", f"moved = {each_cluster(empty='0 * c')}\nreturn np.where(moved == 0, centroids, moved)"),
        ("kmeans", loop().replace("labels = None", "labels = np.zeros(len(points))")),
        ("kmeans", loop().replace("(before == labels).all()", "sorted(before) == sorted(labels)")),
        ("kmeans", until_still(each_cluster()).replace("np.allclose(moved, centroids)", "(moved <= centroids).all()")),
        ("update", f"return {each_cluster()}".replace("len(mine := points[labels == j])", FIRST_ROW_IS_FALSE)),
        *[("kmeans", until_still(each_cluster()).replace("np.allclose(moved, centroids)", test)) for test in STOPS],
        ("kmeans", BY_INERTIA.replace("inertia >= least", "round(inertia) >= round(min(least, 1e99))")),
    ],
)
def test_a_bug_that_the_given_points_hide_is_found(task, body):
    verdict = check(task, function(task, body), *FOUR)
    assert not verdict and "unseen set" in str(verdict), verdict


@pytest.mark.parametrize(
    ("task", "body"),
    [
        ("assign", f"return {NEAREST}[:, None]"),
        ("update", f"return {each_cluster()}[:, None]"),
        ("update", f"return {each_cluster()}.astype(np.float32)"),
        ("inertia", "gaps = (points - centroids[labels]).reshape(-1, 1)\nreturn gaps.T @ gaps"),
        ("kmeans", loop().replace("labels, centroids", "labels[:, None], centroids[:, None]")),
    ],
)
def test_a_spare_axis_or_float32_is_no_fault(task, body):
    years = np.array([[1990.1, 0.1], [1990.3, 0.1], [1990.8, 0.1], [1991.2, 0.1]])
    for points, k in [(years, 2), (years[:, :1], 2), (years, 1)]:
        assert (verdict := check(task, function(task, body), points, points[:k])), verdict


def test_every_listed_slip_has_an_answer_above():
    assert {name for name, _ in slips.ASSIGN + slips.UPDATE + slips.INERTIA} - {"overflow"} <= {s for _, s, _ in WRONG}


@pytest.mark.parametrize("seed", range(6))
def test_right_answers_pass_on_awkward_data(seed):
    """One decimal place makes ties that rounding settles; the data may also be tiny, huge or far from zero."""
    random = np.random.RandomState(seed)
    points = random.randint(0, 9, (40, 1 + seed % 3)) / 10 * [1, 1, 1e-3, 1e9, 1, 1][seed] + 1000 * (seed == 4)
    start = np.unique(points, axis=0)[[0, 2, 4]]
    for task, code in RIGHT:
        if "float32" not in code and "allclose" not in code and "range(300)" not in code:
            assert (verdict := check(task, code, points, start)), (code, verdict)


def test_the_unseen_sets_are_what_they_say_and_leave_nothing_to_rounding():
    for case in unseen_sets("kmeans"):
        steps = true_steps(case.points, case.start)
        assert not any(too_close_to_call(case.points, state.centroids).any() for state in steps)
        if case.name == "varied":
            assert len(steps) < 30
            continue
        trace = explainer.kmeans(case.points, len(case.start), case.start)
        assert [state.labels.tolist() for state in steps[1:]] == [step.labels.tolist() for step in trace.steps[1:]]
        assert (trace.ties, trace.empty_cluster) == (case.name == "tie", case.name == "empty"), case.name
        assert (trace.iterations > 15) == (case.name == "slow")


@pytest.mark.parametrize("record", [True, False])
def test_a_loop_may_be_capped_at_100_rounds_but_not_at_50(record):
    for rounds in (20, 25, 30, 50):
        verdict = check("kmeans", function("kmeans", loop(rounds=rounds, record=record)))
        assert verdict.slip == "early" and "takes many rounds" in str(verdict), verdict
    assert check("kmeans", function("kmeans", loop(rounds=100, record=record)))


def test_a_wrong_answer_gets_the_first_step_and_point_with_the_arithmetic():
    assert str(check("assign", function("assign", f"return {NEAREST.replace('min', 'max')}"), *FOUR)).splitlines() == [
        "That is the farthest centroid, not the nearest.",
        "Your run parts from the true run at step 1, the assign of round 1. "
        "You gave points[0] the label 1, but centroids[0] is nearer. In all, 4 labels differ.",
        "    centroids[1]: (1 - 4)² + (1 - 2)² = 10",
        "    centroids[0]: (1 - 1)² + (1 - 1)² = 0",
    ]


@pytest.mark.parametrize(
    ("task", "body", "said"),
    [
        ("assign", "return [0, 0, 1, 1]", "unseen set"),
        ("kmeans", "return [0, 0, 1, 1], [[1, 2], [4, 2]]", "unseen set"),
        ("assign", "pass", "returned nothing"),
        ("assign", "return 'near'", "str. Return only numbers"),
        ("assign", "return [None] * len(points)", "list. Return only numbers"),
        ("assign", "return np.full(len(points), np.nan)", "the label nan"),
        ("update", "return centroids * np.inf", "inf"),
        ("inertia", "return float('nan')", "You returned nan"),
        ("kmeans", "return centroids", "unseen set|Return two things|labels have the shape"),
        ("kmeans", loop().replace("return labels, centroids", "return centroids, labels"), "in this order"),
        ("kmeans", "centroids = points[: len(centroids)][::-1] + 1e-3\n" + loop(record=False), "unseen|true run"),
    ],
)
def test_other_wrong_answers_are_told_why(task, body, said):
    verdict = check(task, function(task, body), *FOUR)
    assert not verdict and re.search(said, str(verdict)), verdict


@pytest.mark.parametrize("code", [code for task, code in RIGHT if "record" in code])
def test_a_recorded_run_keeps_in_step_with_the_true_one_however_often_it_records(code):
    verdict = check("kmeans", code)
    assert len(verdict.yours) >= len(verdict.true)
    for yours, true in zip(verdict.yours, verdict.true, strict=False):
        assert np.array_equal(yours.labels, true.labels) and np.allclose(yours.centroids, true.centroids)


def test_a_loop_that_a_slip_keeps_going_is_stopped_and_named(monkeypatch):
    monkeypatch.setattr(marking, "_SECONDS", 0.1)
    monkeypatch.setattr(marking, "_TURNS", 100)
    assert check("kmeans", ENDLESS_ON_FARTHEST).slip == "farthest"
    assert check("kmeans", ENDLESS_ON_NAN).slip == "nan"
    assert "does not finish" in str(check("assign", function("assign", "while True:\n    pass")))


@pytest.mark.parametrize("label", ["0", "1", "len(centroids) - 1"])
def test_a_guess_that_happens_to_equal_a_slip_is_not_given_its_name(label):
    for data in [(), FOUR]:
        assert check("assign", function("assign", f"return [{label}] * len(points)"), *data).slip is None


def pasted(assign, update):
    """A right loop round the answers to the two earlier tasks."""
    body = """
    while True:
        labels = assign(points, centroids)
        moved = update(points, labels, centroids)
        if np.array_equal(moved, centroids):
            return labels, moved
        centroids = moved
    """
    return function("assign", assign) + function("update", update) + function("kmeans", body)


IN_PLACE = """
for j in range(len(centroids)):
    if len(mine := points[labels == j]):
        centroids[j] = mine.mean(0)
return centroids
"""


@pytest.mark.parametrize("as_list", [True, False])
@pytest.mark.parametrize("in_place", [True, False])
def test_a_habit_gets_advice_at_its_own_task_and_the_blame_in_the_loop(as_list, in_place):
    code = pasted(f"return {NEAREST}" + ".tolist()" * as_list, IN_PLACE if in_place else f"return {each_cluster()}")
    assign, update, whole = (check(task, code) for task in ("assign", "update", "kmeans"))
    assert assign and ("It returns a list" in str(assign)) == as_list
    assert update and ("It changes an array" in str(update)) == in_place
    assert whole.right == (not as_list and not in_place) and whole.slip is None
    assert ("assign returns a list" in str(whole), "update changes an array" in str(whole)) == (as_list, in_place)


def test_a_habit_is_not_blamed_for_another_fault():
    verdict = check("kmeans", pasted(f"return {NEAREST}[::-1].tolist()", IN_PLACE))
    assert not verdict and not verdict.causes


def test_only_the_call_that_failed_prints(capsys):
    verdict = check("update", function("update", f"print(centroids[0])\nreturn {each_cluster(empty='0 * c')}"), *FOUR)
    assert verdict.case.name == "empty" and capsys.readouterr().out == "[2. 1.]\n"
    assert check("update", function("update", f"print(centroids[0])\nreturn {each_cluster()}"), *FOUR)
    assert capsys.readouterr().out == "[1. 1.]\n"


def test_an_error_is_named_with_its_step_and_not_as_a_slip():
    verdict = check("update", function("update", f"return {each_cluster(empty='centriods[j]')}"))
    assert (verdict.slip, verdict.step) == (None, 2) and str(verdict).startswith("Your update stopped with an error")
    assert check("kmeans", function("kmeans", loop(update="centriods"))).step == 2


def test_a_loop_that_returns_in_its_first_round_or_never_is_told_so(monkeypatch):
    # This one stops after one round on only one set, so neither `return` nor a missing copy is the cause.
    by_sum = until_still(each_cluster()).replace("np.allclose(moved, centroids)", STOPS[0])
    assert "stopping early" in (said := str(check("kmeans", function("kmeans", by_sum)))) and "one round" not in said
    assert "inside the loop" in str(check("kmeans", function("kmeans", loop().replace("\nreturn", "\n    return"))))
    monkeypatch.setattr(marking, "_SECONDS", 0.1)
    monkeypatch.setattr(marking, "_TURNS", 100)
    verdict = check("kmeans", function("kmeans", until_still(each_cluster()).replace("if np", "if 0 and np")))
    assert str(verdict).startswith("Your loop reaches the right result") and verdict.case.name == "given"


@pytest.mark.parametrize("root", ["", " ** 0.5"])
def test_squares_that_overflow_32_bits_are_named(root):
    squares = f"(({GAPS}.astype(np.int32) ** 2).sum(2, dtype=np.int32){root})"
    far = [[0, 0], [1000, 0], [60000, 0], [61000, 0]]
    assert check("assign", function("assign", f"return {squares}.argmin(1)"), far, far[::2]).slip == "overflow"


def test_a_slow_machine_does_not_fail_a_function_that_ends(monkeypatch):
    monkeypatch.setattr(marking, "_SECONDS", 0)
    body = f"for _ in range(100):\n    for _ in range(100):\n        pass\nreturn {NEAREST}"
    assert check("assign", function("assign", body))


def test_an_error_shows_only_the_readers_frames():
    verdict = check("assign", function("assign", "return np.stack([points, centroids[:1]])"))
    assert re.findall(r'File "(.*)", line (\d+)', str(verdict)) == [("cell.py", "2")]


def test_a_mistaken_call_says_what_to_do():
    for arguments, said in [(("asign", len), "Did you mean"), (("assign", 3), "without calling it")]:
        with pytest.raises(ValueError, match=said):
            explainer.check(*arguments)


def test_all_that_a_page_runs_needs_only_numpy():
    code = "import sys, explainer.labs.session, explainer.labs.check; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=REPOSITORY, text=True).split()
    ours = {name.split(".")[1] for name in loaded if name.startswith("explainer.")}
    assert ours == {"core", "errors", "labs", "limits"}
