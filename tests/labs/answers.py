"""Answers as students write them, for the tests of the marking in Python and in a browser."""

from textwrap import dedent, indent

from explainer.labs.tasks import signature


def function(task, body):
    return f"def {signature(task)}:\n{indent(dedent(body).strip(), '    ')}\n"


GAPS = "(points[:, None] - centroids)"
NEAREST = f"({GAPS} ** 2).sum(axis=2).argmin(axis=1)"
ASSIGN_LOOP = """
labels = []
for point in points:
    best, least = 0, float("inf")
    for j, centroid in enumerate(centroids):
        distance = sum((a - b) ** 2 for a, b in zip(point, centroid)) ** 0.5
        if distance < least:
            best, least = j, distance
    labels.append(best)
return labels
"""


def each_cluster(centre="mine.mean(axis=0)", empty="c"):
    return (
        f"np.array([{centre} if len(mine := points[labels == j]) else {empty} for j, c in enumerate(centroids)])"
        if empty
        else f"np.array([(lambda mine: {centre})(points[labels == j]) for j in range(len(centroids))])"
    )


def loop(assign=NEAREST, update=each_cluster(), rounds=100, record=True):  # noqa: B008
    note = "record(labels, centroids)" if record else "pass"
    return f"""
labels = None
for _ in range({rounds}):
    before, labels = labels, {assign}
    {note}
    if before is not None and (before == labels).all():
        break
    centroids = {update}
    {note}
return labels, centroids
"""


def until_still(update):
    return f"""
while True:
    labels = {NEAREST}
    moved = {update}
    if np.allclose(moved, centroids):
        return labels, moved
    centroids = moved
"""


_RIGHT = {
    "assign": [
        f"return {NEAREST}",
        ASSIGN_LOOP,
        "import math\nreturn [min(range(len(centroids)), key=lambda j: math.dist(p, centroids[j])) for p in points]",
        "return np.argmin([np.linalg.norm(points - c, axis=1) for c in centroids], axis=0).astype(float)",
        "return ((centroids**2).sum(1) - 2 * points @ centroids.T).argmin(1)",
    ],
    "update": [
        f"return {each_cluster()}",
        "for j in set(labels):\n    centroids[j] = points[labels == j].mean(0)\nreturn centroids",
        """
        moved = []
        for j, centroid in enumerate(centroids.tolist()):
            mine = [p for p, label in zip(points.tolist(), labels) if label == j]
            moved.append([sum(column) / len(mine) for column in zip(*mine)] if mine else centroid)
        return moved
        """,
        """
        member = labels[:, None] == np.arange(len(centroids))
        means = member.T @ points / member.sum(0)[:, None]
        return np.where(np.isnan(means), centroids, means).astype(np.float32)
        """,
    ],
    "inertia": [
        "return ((points - centroids[labels]) ** 2).sum()",
        "return sum(sum((a - b) ** 2 for a, b in zip(p, centroids[j])) for p, j in zip(points, labels))",
        "points -= centroids[labels]\nreturn float(np.linalg.norm(points) ** 2)",
    ],
    "kmeans": [
        loop(),
        loop(record=False),
        until_still(each_cluster()),
        f"""
        for _ in range(300):
            labels = {NEAREST}
            for j in set(labels):
                centroids[j] = points[labels == j].mean(0)
            record(labels, centroids)
        return labels.tolist(), centroids.tolist()
        """,
        f"""
        labels, before = {NEAREST}, None
        while not np.array_equal(labels, before):
            centroids = {each_cluster()}
            before, labels = labels, {NEAREST}
            record(labels, centroids)
        return labels, centroids
        """,
    ],
}
RIGHT = [(task, function(task, body)) for task, bodies in _RIGHT.items() for body in bodies]

_FARTHEST, _MANHATTAN = NEAREST.replace("argmin", "argmax"), f"abs{GAPS}.sum(axis=2).argmin(axis=1)"
_MEDIAN, _WHOLE = each_cluster("np.median(mine, axis=0)"), each_cluster("mine.sum(axis=0) // len(mine)")
_NAN = each_cluster(empty=None)
_WRONG = [
    ("assign", "farthest", f"return {_FARTHEST}"),
    ("assign", "axis", f"return {NEAREST.replace('axis=1', 'axis=0')}"),
    ("assign", "axis", f"return {NEAREST.replace('axis=2', 'axis=1')}"),
    ("assign", "manhattan", f"return {_MANHATTAN}"),
    ("assign", "tie", ASSIGN_LOOP.replace("< least", "<= least")),
    ("assign", "from_one", f"return {NEAREST} + 1"),
    ("assign", "signed", f"return {GAPS}.sum(2).argmin(1)"),
    ("assign", "square_of_sum", f"return ({GAPS}.sum(2) ** 2).argmin(1)"),
    ("assign", "two_columns", f"return ({GAPS}[..., :2] ** 2).sum(2).argmin(1)"),
    ("assign", "distances", f"return {NEAREST.replace('argmin', 'min')}"),
    ("assign", "first_only", ASSIGN_LOOP.replace("\nreturn", "\n    return")),
    ("update", "first_only", _RIGHT["update"][1].replace("\nreturn", "\n    return")),
    ("inertia", "first_only", "for p, j in zip(points, labels):\n    return ((p - centroids[j]) ** 2).sum()"),
    ("update", "median", f"return {_MEDIAN}"),
    ("update", "whole", f"return {_WHOLE}"),
    ("update", "whole", f"return {each_cluster()}.astype(int)"),
    ("update", "nan", f"return {_NAN}"),
    ("update", "axis", f"return {each_cluster('mine.mean()', None)}"),
    ("update", "axis", f"return {each_cluster('mine.mean(axis=1)', None)}"),
    ("update", "axis", "for j in set(labels):\n    centroids[j] = points[labels == j].mean(1)\nreturn centroids"),
    ("update", "sum", f"return {each_cluster('mine.sum(axis=0)')}"),
    ("update", "all_points", f"return {each_cluster('mine.sum(axis=0) / len(points)')}"),
    ("update", "unmoved", "return centroids"),
    ("update", "empty_zero", f"return {each_cluster(empty='0 * c')}"),
    ("update", "empty_moved", f"return {each_cluster(empty='points[0]')}"),
    ("update", "empty_dropped", "return [points[labels == j].mean(0) for j in np.unique(labels)]"),
    ("update", "empty_raised", f"return {each_cluster('sum(mine) / len(mine)', None)}"),
    ("inertia", "unsquared", "return np.sqrt(((points - centroids[labels]) ** 2).sum(1)).sum()"),
    ("inertia", "root", "return np.linalg.norm(points - centroids[labels])"),
    ("inertia", "manhattan", "return abs(points - centroids[labels]).sum()"),
    ("inertia", "mean", "return ((points - centroids[labels]) ** 2).sum(1).mean()"),
    ("inertia", "nearest", f"return ({GAPS} ** 2).sum(2).min(1).sum()"),
    ("inertia", "every_centroid", f"return ({GAPS} ** 2).sum()"),
    ("inertia", "axis", "return ((points - centroids[labels]) ** 2).sum(1)"),
    *[
        ("kmeans", slip, loop(record=record, **change))
        for record in (True, False)
        for slip, change in [
            ("early", {"rounds": 1}),
            ("early", {"rounds": 10}),
            ("farthest", {"assign": _FARTHEST}),
            ("manhattan", {"assign": _MANHATTAN}),
            ("tie", {"assign": f"len(centroids) - 1 - {NEAREST.replace('centroids', 'centroids[::-1]')}"}),
            ("median", {"update": _MEDIAN}),
            ("whole", {"update": _WHOLE}),
            ("nan", {"update": _NAN}),
            ("empty_zero", {"update": each_cluster(empty="0 * c")}),
        ]
    ],
]
WRONG = [(task, slip, function(task, body)) for task, slip, body in _WRONG]
ENDLESS_ON_FARTHEST = function("kmeans", until_still(each_cluster()).replace("argmin", "argmax"))
# NaN is never close to anything, so this never returns.
ENDLESS_ON_NAN = function("kmeans", until_still(_NAN))
