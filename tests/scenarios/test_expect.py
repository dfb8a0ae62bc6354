import pytest

from explainer.scenarios import load_run
from tests.support import FOUR_POINTS

EXPECT = FOUR_POINTS + "[expect]\n"


def test_true_claims_pass(run_of):
    run = run_of(
        EXPECT + 'stop = "converged"\ninertia = { above = 8, at_most = 9 }\nbest = false\nsizes = [2, 2]\n'
        '"steps[1]".inertia = 18\n"steps[1].switched" = 4\ndistances.below = 2\n"margins[0]" = { about = 1.0 }'
    )
    assert len(run.spec.expect) == 8


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("iterations = 2", "expected iterations to be 2, but it is 1."),
        ("iterations = true", "to be true, but it is 1."),
        ('stop = "max_iter"', 'but it is "converged".'),
        ("inertia = { below = 9 }", "expected inertia to be below 9, but it is 9."),
        ("inertia = { about = 9.1 }", "about 9.1, but it is 9."),
        ("sizes = { at_least = 3 }", "each of sizes to be at least 3, but it is [2, 2]."),
        ('"distances[0]" = 2', "write { about = 2 }"),
        ("best = true", "Another start reaches an inertia of 4, against 9."),
        ("inertia = { belwo = 9 }", "Did you mean 'below'?"),
        ('inertia = { below = "9" }', "must be a number"),
        ("inertia = { about = nan }", "must be a number"),
        ("inertia = {}", "but it is 9."),
        ("stop = { below = 1 }", "takes no bounds"),
        ("inertai = 9", "Did you mean 'inertia'?"),
    ],
)
def test_a_false_claim_gives_the_truth_at_its_line(run_of, problems_of, claim, words):
    [problem] = problems_of(run_of, EXPECT + "k = 2\n" + claim)
    assert problem.startswith("s.toml:7: ") and words in problem


def test_claims_can_be_left_unchecked(course):
    assert load_run(course.scenario("s", EXPECT + "k = 5"), check_expect=False).trace.k == 2
