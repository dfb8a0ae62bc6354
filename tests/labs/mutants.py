"""Tests the marking by mutation. `python -m tests.labs.mutants` runs all of it, and test_mutants.py a seeded part.

Each right answer is changed in one small way. A second marker, which shares no arithmetic and no data with the first,
runs it on 200 seeded sets. The two must agree on whether it is right.
"""

import ast
import copy
import random
import warnings
from collections import Counter
from contextlib import nullcontext
from functools import cache
from itertools import count
from unittest.mock import patch

import numpy as np

from explainer.labs import marking
from explainer.labs.calling import Endless, time_limit
from explainer.labs.tasks import TASKS
from tests.labs.answers import NEAREST, RIGHT, each_cluster, function, until_still

MOST_ROUNDS = 55
# No right answer below goes round a loop this often.
TURNS = 150
ANSWERS = [(task, code.replace("range(300)", "range(60)")) for task, code in RIGHT]
ANSWERS += [
    ("kmeans", function("kmeans", until_still(each_cluster()).replace("np.allclose(moved, centroids)", test)))
    for test in ("abs(moved - centroids).sum() == 0", "(moved == centroids).all()")
]
BY_ROWS = """
moved = centroids.copy()
for j in range(len(centroids)):
    rows = np.where(labels == j)[0]
    if rows.size > 0:
        moved[j] = points[rows].sum(axis=0) / rows.size
return moved
"""
BY_INERTIA = f"""
least = np.inf
while True:
    labels = {NEAREST}
    centroids = {each_cluster()}
    inertia = ((points - centroids[labels]) ** 2).sum()
    if inertia >= least:
        return labels, centroids
    least = inertia
"""
ANSWERS += [("update", function("update", BY_ROWS)), ("kmeans", function("kmeans", BY_INERTIA))]

OPERATORS = [[ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow], [ast.And, ast.Or]]
OPERATORS += [[ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE], [ast.Is, ast.IsNot]]
WORDS = ["min max", "argmin argmax", "sum mean max", "all any", "points centroids", "labels before", "moved centroids"]
WORDS += ["a b", "float int", "least distance"]
WRAPPERS = ["abs(X)", "-X", "X[0]", "X[1:]", "X[:-1]", "X[::-1]", "X[:, :1]", "X[:, -1:]", "np.round(X)"]
WRAPPERS += ["np.round(X, 2)", "np.sort(X)", "X.astype(int)", "np.sum(X)", "np.any(X)"]


def changes(node):
    """What could stand in the place of this node."""
    yield from (other() for kind in OPERATORS if type(node) in kind for other in kind)
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from map(ast.Constant, [node.value + 1, node.value - 1, node.value * 2, node.value // 2])
    for word, words in ((word, group) for group in map(str.split, WORDS) for word in group):
        if isinstance(node, ast.Name) and node.id in words:
            yield ast.Name(word, node.ctx)
        if isinstance(node, ast.Attribute) and node.attr in words:
            yield ast.Attribute(node.value, word, node.ctx)
    if isinstance(node, ast.Name | ast.Subscript | ast.BinOp | ast.Call) and not is_stored(node):
        yield from (ast.parse(text.replace("X", f"({ast.unparse(node)})"), mode="eval").body for text in WRAPPERS)
    if isinstance(node, ast.Call):
        yield from node.args[:1]
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right, ast.BinOp(node.right, node.op, node.left))
    if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
        yield ast.Pass()
    if isinstance(node, ast.For | ast.While):
        (once := copy.deepcopy(node)).body.append(ast.Break())
        yield once


def is_stored(node):
    return isinstance(getattr(node, "ctx", None), ast.Store)


def places(tree):
    """Each node of a tree, with the list or the fields that hold it, and its key there. Functions' names stay."""
    for parent in ast.walk(tree):
        for name, value in ast.iter_fields(parent):
            if isinstance(value, list):
                yield from ((item, value, index) for index, item in enumerate(value) if isinstance(item, ast.AST))
            elif isinstance(value, ast.AST) and not (name in ("func", "value") and is_callee(name, value)):
                yield value, vars(parent), name


def is_callee(field, node):
    return isinstance(node, ast.Name) and (
        node.id in ("np", "math") or (field == "func" and node.id not in ("min", "sum"))
    )


def mutants(each):
    """A seeded choice of this many for each task."""
    found = {}
    for task, code in ANSWERS:
        tree = ast.parse(code)
        found[ast.unparse(tree)] = task
        for node, holder, key in list(places(tree)):
            for holder[key] in list(changes(node)):
                found[ast.unparse(tree)] = task
            holder[key] = node
    by_task = {task: [code for code in found if found[code] == task] for task in TASKS}
    return [(task, code) for task, codes in by_task.items() for code in random.Random(0).sample(codes, each)]


def textbook(points, centroids):
    """Each round's centroids, labels and means. None if the run is too long, or if rounding settles a tie in it."""
    rounds = []
    while len(rounds) <= MOST_ROUNDS:
        squares = ((points[:, None] - centroids) ** 2).sum(axis=2)
        nearest = (squares <= squares.min(axis=1, keepdims=True) * (1 + 1e-6) + 1e-12).sum(axis=1)
        if nearest.max() > 1 and ((points % 1).any() or (centroids % 1).any()):
            return None
        labels = squares.argmin(axis=1)
        means = np.array([points[labels == j].mean(0) if j in labels else old for j, old in enumerate(centroids)])
        rounds.append((centroids, labels, means))
        if len(rounds) > 1 and np.array_equal(labels, rounds[-2][1]):
            return rounds
        centroids = means
    return None


def drawn(seed):
    generator = np.random.RandomState(1000 + seed)
    n, d, k = generator.randint(4, 40), generator.randint(1, 7), generator.randint(1, 8)
    points = [
        generator.randint(-4, 5, (n, d)),
        generator.normal(0, 1, (n, d)) + generator.normal(0, 4, (k, d))[np.arange(n) % k],
        generator.randint(0, 100, (n, d)),
        generator.uniform(0, 0.05, (n, d)),
        generator.randint(0, 30, (n, d)) * (np.arange(d) == generator.randint(d)),
        generator.exponential(2000, (n, d)).round(),
    ][seed % 6].astype(float)
    beside = generator.uniform(points.min(), points.max(), (k, d))
    start = [points[generator.permutation(n)[:k]], beside.round() if seed % 2 == 0 else beside][seed % 5 == 0]
    return points, start


def slow(seed):
    """The borders creep along a line whose points are ever further apart."""
    generator = np.random.RandomState(seed)
    points = (1000 * generator.uniform(1.02, 1.05) ** np.arange(generator.randint(110, 130)))[:, None].round()
    return points, points[: generator.randint(7, 10)]


@cache
def seeded_sets():
    def runs(draw):
        return ((points, rounds) for points, start in map(draw, count()) if (rounds := textbook(points, start)))

    short, long = runs(drawn), (run for run in runs(slow) if len(run[1]) > MOST_ROUNDS - 3)
    return [next(short) for _ in range(196)] + [next(long) for _ in range(4)]


def equal(given, true, room=0):
    """Lists and spare axes are accepted, as the documentation says."""
    given, true = np.squeeze(np.asarray(given)), np.squeeze(true)
    return given.shape == true.shape and bool((abs(given.astype(float) - true) <= room).all())


def agrees(task, answer, may_not_end, points, rounds):
    def call(*arrays):
        with time_limit(0, TURNS) if may_not_end else nullcontext():
            return answer(*(array.copy() for array in (points, *arrays)))

    room = 1e-5 * np.ptp(points, axis=0) + 2e-7 * abs(points).max(axis=0)
    if task == "kmeans":
        labels, centroids = call(rounds[0][0])
        return equal(labels, rounds[-1][1]) and equal(centroids, rounds[-1][2], room)
    if task == "assign":
        return all(equal(call(old), labels) for old, labels, _ in rounds)
    if task == "update":
        return all(equal(call(labels, old), means, room) for old, labels, means in rounds)
    states = [(labels, centroids) for old, labels, means in rounds for centroids in (old, means)]
    inertias = [((points - centroids[labels]) ** 2).sum() for labels, centroids in states]
    return all(equal(call(*state), true, 1e-5 * true + 1e-14) for state, true in zip(states, inertias, strict=True))


def judged(task, code):
    """Whether the mutant is right on all the seeded sets, and the marking's verdict."""
    names = {"np": np, "record": lambda labels=None, centroids=None: None}
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        exec(compile(code, "mutant.py", "exec"), names)
        try:
            right = all(agrees(task, names[task], "while" in code, *case) for case in seeded_sets())
        except (Exception, Endless):
            right = False
        with patch.multiple(marking, _SECONDS=0, _TURNS=TURNS):
            return right, marking.mark(task, names[task], np.array([[0.0], [1], [5]]), np.array([[0.0], [1]]))


if __name__ == "__main__":
    tally = Counter()
    for task, code in mutants(500):
        right, verdict = judged(task, code)
        tally[task, "right" if right else "wrong", "agreed" if right == verdict.right else "disagreed"] += 1
        if right != verdict.right:
            print(f"{code}\n{verdict.said()}\n", flush=True)
    for kind, number in sorted(tally.items()):
        print(*kind, number)
