"""A Gaussian mixture, fitted by EM (Dempster, Laird and Rubin, 1977): repeat the E-step and the M-step in turn.

A component's share of a point is its responsibility: the probability that the point came from that component.
`columns` holds the points as a (d, n) table. gaussians.py has the arithmetic of one component.
"""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, Ints, frozen
from explainer.core.distances import TIE
from explainer.core.fast.moments import QuickSteps, largest_shares
from explainer.core.gaussians import LEAST_SHARE, Mixture, fit, log_density, normalised
from explainer.core.kmeans.starts import place, seeded, start_name
from explainer.core.trace import Recorder, Trace

__all__ = [
    "COVARIANCES",
    "USUAL_REG_COVAR",
    "Mixture",
    "bic",
    "expect",
    "gaussian_mixture",
    "maximise",
    "reg_covar_of",
    "shares_of",
]

COVARIANCES = ("full", "diag", "spherical")
# This is added to every variance, so that a component that collapses on to one point keeps a finite density.
USUAL_REG_COVAR = 1e-6


def expect(columns: Floats, mixture: Mixture) -> tuple[Floats, float]:
    """The E-step: each component's share of each point, as a (k, n) table, and the mean log-likelihood.

    A share is the component's weight times its density at the point, divided by the sum of those for all components.
    """
    components = zip(*mixture, strict=True)
    logs = [math.log(weight) + log_density(columns, mean, covariance) for weight, mean, covariance in components]
    return normalised(np.array(logs))


def maximise(columns: Floats, shares: Floats, before: Mixture, covariance: str, reg_covar: float) -> Mixture:
    """The M-step: fit each component to the points, weighted by its shares. One with no share stays as it was."""
    totals = shares.sum(axis=1) + LEAST_SHARE
    means, covariances = before.means.copy(), before.covariances.copy()
    for component in (totals > 1000 * LEAST_SHARE).nonzero()[0]:
        weights = shares[component] / (totals[component] - LEAST_SHARE)
        means[component], covariances[component] = fit(columns, weights, covariance, reg_covar)
    return Mixture(totals / totals.sum(), means, covariances)


@np.errstate(under="ignore")
def gaussian_mixture(
    points: ArrayLike,
    k: int,
    init: str | ArrayLike = "k-means++",
    seed: int = 0,
    max_iter: int = 100,
    tol: float = 1e-4,
    covariance: str = "full",
    reg_covar: float | None = None,
) -> Trace:
    """Fit k Gaussians to (n, d) points. Each point's label is the component that takes most of it.

    It stops when a round gains less than `tol` in mean log-likelihood, or after `max_iter` rounds. `reg_covar` is
    added to every variance. By default it is 1e-6, or less for small numbers.

    >>> gaussian_mixture([0, 1, 9, 10], 2, init=[0, 10]).centroids.ravel().round(3).tolist()
    [0.5, 9.5]
    """
    recorder = Recorder(points)
    points = recorder.points
    k = checks.cluster_count(k, points)
    max_iter = checks.whole_number("max_iter", max_iter, 1, limits.MAX_ITER)
    tol = checks.tolerance(tol)
    _check_size(points, k, checks.one_of("covariance", covariance, COVARIANCES))
    reg_covar = _reg_covar_for(points, covariance) if reg_covar is None else checks.above_zero("reg_covar", reg_covar)
    means, picks = place(points, k, init, seeded(seed))
    columns = np.ascontiguousarray(points.T)
    # A quick step gives the same numbers as the plain one, or None when it cannot.
    quick = QuickSteps(columns, covariance, k, reg_covar)

    # Every component starts with an equal weight, and as wide as the whole data.
    _, whole = fit(columns, np.full(len(points), 1 / len(points)), covariance, reg_covar)
    mixture = Mixture(np.full(k, 1 / k), means, np.array([whole] * k))
    shares, log_likelihood = quick.expect(mixture) or expect(columns, mixture)
    _record(recorder, "start", mixture, shares, log_likelihood)

    stop, mixtures = "max_iter", [mixture]
    for _ in range(max_iter):
        before = log_likelihood
        mixture = quick.maximise(shares) or maximise(columns, shares, mixture, covariance, reg_covar)
        shares, log_likelihood = quick.expect(mixture) or expect(columns, mixture)
        _record(recorder, "maximise", mixture, shares, log_likelihood)
        mixtures.append(mixture)
        if tol > 0 and log_likelihood - before < tol:
            stop = "tolerance"
            break

    settings = {"init": start_name(init), "seed": int(seed), "max_iter": max_iter, "tol": tol, "covariance": covariance}
    return recorder.trace(
        "gaussian-mixture",
        stop,
        iterations=len(mixtures) - 1,
        # A challenge's key hashes the settings, so the usual value is left out.
        settings=settings | ({} if reg_covar == USUAL_REG_COVAR else {"reg_covar": reg_covar}),
        picks=picks,
        ties=partial(_any_tie, points, mixtures),
        predict=partial(_likeliest, mixture=mixture),
    )


def shares_of(points: Floats, mixture: Mixture) -> Floats:
    """Each of n points' share in each component, as an (n, k) table whose rows add up to 1."""
    return expect(np.ascontiguousarray(points.T), mixture)[0].T


def bic(trace: Trace) -> float:
    """The Bayesian information criterion: -2 × the log-likelihood + the free parameters × ln n. Lower is better."""
    (n, d), k = trace.points.shape, trace.k
    in_covariance = {"full": d * (d + 1) // 2, "diag": d, "spherical": 1}[trace.settings["covariance"]]
    parameters = k * (d + in_covariance) + k - 1
    return float(-2 * n * trace.steps[-1].measures["log_likelihood"] + parameters * math.log(n))


def reg_covar_of(trace: Trace) -> float:
    """What this run added to every variance."""
    return float(trace.settings.get("reg_covar", USUAL_REG_COVAR))


def _reg_covar_for(points: Floats, covariance: str) -> float:
    """The usual amount would hide the groups in a column of small numbers, so there it shrinks with the range."""
    ranges = np.ptp(points, axis=0)
    # A column that is constant but for rounding has no groups to hide.
    ranges = ranges[ranges > TIE * np.abs(points[0])]
    # A spherical component has one variance for all the columns, which the widest of them decides.
    width = ranges.max(initial=0) if covariance == "spherical" else ranges.min(initial=1)
    if not 0 < width < 0.1:
        return USUAL_REG_COVAR
    return float(f"1e{max(math.floor(2 * math.log10(width)) - 6, -300)}")


def _record(recorder: Recorder, phase: str, mixture: Mixture, shares: Floats, log_likelihood: float) -> None:
    """Record new components, and the E-step that follows from them."""
    measures = {"log_likelihood": log_likelihood}
    marks = {"weights": frozen(mixture.weights), "covariances": frozen(mixture.covariances)}
    recorder.add(phase, centroids=mixture.means, measures=measures, marks=marks)
    recorder.add("expect", largest_shares(shares), measures=measures)


def _check_size(points: Floats, k: int, covariance: str) -> None:
    n, d = points.shape
    if n * k > limits.SHARE_CELLS:
        raise ValueError(f"k times the rows is {n * k:,}, but a mixture's limit is {limits.SHARE_CELLS:,}. Lower k.")
    if covariance == "full" and k * d * d > limits.COVARIANCE_CELLS:
        raise ValueError(
            f"covariance is full, which takes {k * d * d:,} numbers for {k} components of {d} columns, "
            f'but the limit is {limits.COVARIANCE_CELLS:,}. Use "diag", or fewer columns.'
        )


def _likeliest(points: Floats, mixture: Mixture) -> Ints:
    return largest_shares(shares_of(points, mixture).T)


def _any_tie(points: Floats, mixtures: list[Mixture]) -> bool:
    tables = (shares_of(points, mixture).T for mixture in mixtures)
    return any(np.count_nonzero(shares >= shares.max(axis=0) * (1 - TIE)) > len(points) for shares in tables)
