"""What is wrong with the result of one step: where, by what arithmetic, and which known slip it is."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainer.core.arrays import Floats, Ints
from explainer.core.distances import squared_distances
from explainer.core.kmeans import lloyd
from explainer.labs import slips
from explainer.labs.steps import inertia

# The key of a string in strings/LANGUAGE/verdict.toml, and the values for its blanks.
Sentence = tuple[str, dict[str, object]]

# Wide enough for float32, and for any order of summing.
_CLOSE = 1e-5
_ROUNDING, _FLOAT32_ROUNDING = 1e-12, 2e-7
_TERMS_SHOWN = 4
# The square of anything larger could not be summed.
_LARGEST = 1e149


class Fault(NamedTuple):
    """`row` or `cluster` is what to point at in a picture, and `step` is where it parts from the true run."""

    sentence: Sentence
    slip: str | None = None
    arithmetic: tuple[str, ...] = ()
    row: int | None = None
    cluster: int | None = None
    step: int | None = None


def as_numbers(given: object, shape: tuple[int, ...] | None = None) -> Floats | None:
    """A copy, from an array, a number, or lists of them. It takes `shape` if only axes of length 1 are in the way."""
    with suppress(TypeError, ValueError, OverflowError):
        array = np.asarray(given)
        if array.dtype.kind in "biuf" or (array.dtype.kind == "O" and None not in array.ravel().tolist()):
            fits = shape is not None and array.squeeze().shape == tuple(size for size in shape if size != 1)
            return array.astype(float).reshape(shape if shape is not None and fits else array.shape)
    return None


def as_labels(given: object, n: int, k: int) -> Ints | None:
    labels = as_numbers(given, (n,))
    usable = labels is not None and labels.shape == (n,) and np.isin(labels, np.arange(k)).all()
    return labels.astype(np.intp) if labels is not None and usable else None


def as_centroids(given: object, shape: tuple[int, ...]) -> Floats | None:
    centroids = as_numbers(given, shape)
    usable = centroids is not None and centroids.shape == shape and (np.abs(centroids) < _LARGEST).all()
    return centroids if usable else None


def near(ours: Floats, theirs: Floats, points: Floats) -> NDArray[np.bool_]:
    """For each centroid, whether the two agree on the scale of the points."""
    # float32 is coarser than the range of a column that is constant, or far from zero.
    with np.errstate(over="ignore"):
        rounding = _FLOAT32_ROUNDING if np.array_equal(theirs, theirs.astype(np.float32)) else _ROUNDING
    room = _CLOSE * np.ptp(points, axis=0) + rounding * np.abs(points).max(axis=0)
    return np.asarray((np.abs(ours - theirs) <= room).all(axis=1))


def too_close_to_call(points: Floats, centroids: Floats) -> NDArray[np.bool_]:
    """(n, k): which centroids rounding could make a point's nearest. Among whole numbers there is no rounding."""
    distances = squared_distances(points, centroids)
    room = _ROUNDING * (points**2).sum(axis=1, keepdims=True) + 1e-9 * distances
    close = distances - distances.min(axis=1, keepdims=True) <= room
    whole = (points % 1 == 0).all(axis=1)[:, None] & (centroids % 1 == 0).all(axis=1)
    exact = (whole | ~close).all(axis=1)
    return np.asarray(close & ~exact[:, None] & (close.sum(axis=1) > 1)[:, None])


def assign_fault(given: object, points: Floats, centroids: Floats) -> Fault | None:
    n, k = len(points), len(centroids)
    numbers, labels, true = as_numbers(given, (n,)), as_labels(given, n, k), lloyd.assign(points, centroids)
    if numbers is None:
        return _not_numbers(given)
    if labels is not None:
        wrong = ((labels != true) & ~too_close_to_call(points, centroids)[np.arange(n), labels]).nonzero()[0]
        if not len(wrong):
            return None
    slip = _named(numbers, ((name, slipped(points, centroids)) for name, slipped in slips.ASSIGN))
    if numbers.shape != (n,):
        values: dict[str, object] = {"shape": str(numbers.shape), "wanted": str((n,))}
        return Fault(("labels_shape", values), slip)
    if labels is None:
        row = int(np.isin(numbers, np.arange(k)).argmin())
        values = {"row": str(row), "given": _number(numbers[row]), "last": str(k - 1)}
        return Fault(("label_range", values), slip, row=row)
    row = int(wrong[0])
    theirs, ours = int(labels[row]), int(true[row])
    distances = squared_distances(points[row : row + 1], centroids)[0]
    digits = _digits_to_tell(distances[theirs], distances[ours])
    sums = [f"centroids[{c}]: {_squares(points[row], centroids[c], digits)}" for c in (theirs, ours)]
    values = {"row": str(row), "given": str(theirs), "true": str(ours), "count": len(wrong)}
    return Fault(("tied" if distances[theirs] == distances[ours] else "label", values), slip, tuple(sums), row=row)


def update_fault(given: object, points: Floats, labels: Ints, centroids: Floats) -> Fault | None:
    numbers, true = as_numbers(given, centroids.shape), lloyd.update(points, labels, centroids)
    sizes = np.bincount(labels, minlength=len(centroids))
    if numbers is None:
        one_a_point = isinstance(given, list | tuple) and [np.size(row) for row in given] == sizes.tolist()
        return _not_numbers(given)._replace(slip="axis" if one_a_point else None)
    if numbers.shape != true.shape:
        misshapen = [("empty_dropped", true[sizes > 0]), ("first_only", true[:1]), ("first_only", true[0])]
        slip = _named(numbers, [*misshapen, ("axis", true.T), ("axis", true.mean(axis=1))])
        return Fault(("centroids_shape", {"shape": str(numbers.shape), "wanted": str(true.shape)}), slip)
    if (agree := near(true, numbers, points)).all():
        return None
    cluster = int(agree.argmin())
    values: dict[str, object] = {"cluster": str(cluster), "count": int(sizes[cluster])}
    digits = max(map(_digits_to_tell, numbers[cluster], true[cluster]))
    values |= {"given": _vector(numbers[cluster], digits), "true": _vector(true[cluster], digits)}
    if not sizes[cluster]:
        slip = "nan" if np.isnan(numbers[cluster]).any() else "empty_moved" if numbers[cluster].any() else "empty_zero"
        return Fault(("empty", values), slip, cluster=cluster)
    # An empty cluster may be mishandled as well, which must not hide the slip.
    tried = ((name, slipped(points, labels, centroids)) for name, slipped in slips.UPDATE)
    slip = next((name for name, result in tried if near(result, numbers, points)[sizes > 0].all()), None)
    total = _vector(points[labels == cluster].sum(axis=0), digits)
    return Fault(("centroid", values), slip, (f"{total} / {sizes[cluster]} = {values['true']}",), cluster=cluster)


def inertia_fault(given: object, points: Floats, labels: Ints, centroids: Floats) -> Fault | None:
    number, true = as_numbers(given, ()), inertia(points, labels, centroids)
    if number is None:
        return _not_numbers(given)
    if number.shape:
        return Fault(("one_number", {"shape": str(number.shape)}), _named(number.sum(), [("axis", true)]))
    if abs(number - true) <= _CLOSE * true + _ROUNDING * (points**2).sum() / 100:
        return None
    slip = _named(number, ((name, slipped(points, labels, centroids)) for name, slipped in slips.INERTIA))
    digits = _digits_to_tell(float(number), true)
    terms = ((points - centroids[labels]) ** 2).sum(axis=1)
    row = int((terms > 0).argmax())
    sums = (
        f"points[{row}], centroids[{labels[row]}]: {_squares(points[row], centroids[labels[row]], 4)}",
        f"{_abridged([_number(term) for term in terms[: _TERMS_SHOWN + 1]], ' + ')} = {_number(true, digits)}",
    )
    return Fault(("inertia", {"given": _number(float(number), digits), "true": _number(true, digits)}), slip, sums, row)


def _not_numbers(given: object) -> Fault:
    return Fault(("nothing", {}) if given is None else ("not_numbers", {"type": type(given).__name__}))


def _named(given: Floats, results: Iterable[tuple[str, Floats | Ints | float]]) -> str | None:
    same = (name for name, made in results if np.shape(made) == given.shape and np.allclose(made, given, _CLOSE, 0))
    return next(same, None)


def _digits_to_tell(one: float, other: float) -> int:
    """Enough to show that two numbers differ, if they do by more than rounding."""
    return next((digits for digits in range(4, 13) if _number(one, digits) != _number(other, digits)), 4)


def _number(value: float, digits: int = 4) -> str:
    """As Python writes it, in every language, since it stands beside code."""
    return f"{value:.0f}" if 10**digits <= abs(value) < 1e15 else f"{value + 0.0:.{digits}g}"


def _abridged(terms: list[str], between: str) -> str:
    return between.join(terms if len(terms) <= _TERMS_SHOWN else [*terms[:_TERMS_SHOWN], "…"])


def _vector(values: Floats, digits: int) -> str:
    return f"({_abridged([_number(value, digits) for value in values], ', ')})"


def _squares(point: Floats, centroid: Floats, digits: int) -> str:
    terms = [
        f"({_number(x, digits)} {'+' if c < 0 else '-'} {_number(abs(c), digits)})²"
        for x, c in zip(point, centroid, strict=True)
    ]
    return f"{_abridged(terms, ' + ')} = {_number(((point - centroid) ** 2).sum(), digits)}"
