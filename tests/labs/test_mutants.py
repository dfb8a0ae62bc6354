"""A seeded part of the experiment in mutants.py."""

from tests.labs.mutants import judged, mutants


def test_a_mutant_is_marked_right_just_when_it_agrees_with_the_true_run_on_200_seeded_sets():
    results = {code: judged(task, code) for task, code in mutants(10)}
    assert [code for code, (right, verdict) in results.items() if right != verdict.right] == []
    assert {right for right, _ in results.values()} == {True, False}
