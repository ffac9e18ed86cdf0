"""Right and wrong attempts at exercise 8.5: posteriors for any number of classes."""

import numpy as np


def right_plain_exponentials(X, means, S, priors):
    """Follows the hint, and so overflows once some h exceeds about 709."""
    h = np.zeros((len(X), len(means)))
    for k, m in enumerate(means):
        a = np.linalg.solve(S, m)
        h[:, k] = X @ a - m @ a / 2 + np.log(priors[k])
    return np.exp(h) / np.exp(h).sum(axis=1, keepdims=True)


def right_shifted_in_place(X, means, S, priors):
    A = means @ np.linalg.inv(S)
    h = X @ A.T
    h += np.log(priors) - np.einsum("kp,kp->k", A, means) / 2
    h -= h.max(axis=1, keepdims=True)
    np.exp(h, out=h)
    h /= h.sum(axis=1, keepdims=True)
    return h


def right_mahalanobis(X, means, S, priors):
    gaps = X[:, None] - means
    h = np.log(priors) - np.einsum("nkp,pq,nkq->nk", gaps, np.linalg.inv(S), gaps) / 2
    return np.exp(h - np.logaddexp.reduce(h, axis=1, keepdims=True))


def right_loop_lists(X, means, S, priors):
    inverse, rows = np.linalg.inv(S), []
    for x in X:
        h = [m @ inverse @ (x - m / 2) + np.log(pi) for m, pi in zip(means, priors, strict=True)]
        odds = [np.exp(value - max(h)) for value in h]
        rows.append([value / sum(odds) for value in odds])
    return rows


def right_centres_arguments(X, means, S, priors):
    X, means = np.asarray(X, dtype=float), np.asarray(means, dtype=float)
    centre = means.mean(axis=0)
    X -= centre
    means -= centre
    A = np.linalg.solve(S, means.T)
    h = X @ A - np.diag(means @ A) / 2
    weights = priors * np.exp(h - h.max(axis=1)[:, None])
    return (weights.T / weights.sum(axis=1)).T


def wrong_no_priors(X, means, S, priors):
    """Leaves out the priors."""
    A = np.linalg.solve(S, means.T)
    h = X @ A - np.diag(means @ A) / 2
    e = np.exp(h - h.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def wrong_priors_without_logarithm(X, means, S, priors):
    """Adds the priors in place of their logarithms."""
    A = np.linalg.solve(S, means.T)
    h = X @ A - np.diag(means @ A) / 2 + priors
    e = np.exp(h - h.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def wrong_common_logarithm(X, means, S, priors):
    """Takes the logarithm of the priors to base 10."""
    A = np.linalg.solve(S, means.T)
    h = X @ A - np.diag(means @ A) / 2 + np.log10(priors)
    e = np.exp(h - h.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def wrong_halved_priors(X, means, S, priors):
    """Halves the logarithms of the priors along with the quadratic term."""
    A = np.linalg.solve(S, means.T)
    h = X @ A - (np.diag(means @ A) - np.log(priors)) / 2
    e = np.exp(h - h.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def wrong_no_half(X, means, S, priors):
    """Leaves out the factor 1/2."""
    A = np.linalg.solve(S, means.T)
    h = X @ A - np.diag(means @ A) + np.log(priors)
    e = np.exp(h - h.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def wrong_diagonal_covariance(X, means, S, priors):
    """Ignores the covariances between the features."""
    A = (means / np.diag(S)).T
    h = X @ A - np.diag(means @ A) / 2 + np.log(priors)
    e = np.exp(h - h.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def wrong_column_sums(X, means, S, priors):
    """Divides by the sums of the columns."""
    A = np.linalg.solve(S, means.T)
    h = X @ A - np.diag(means @ A) / 2 + np.log(priors)
    e = np.exp(h - h.max(axis=1, keepdims=True))
    return e / e.sum(axis=0, keepdims=True)


def wrong_two_class_logistic(X, means, S, priors):
    """Sets each class against the best other one, which suits only two classes."""
    A = np.linalg.solve(S, means.T)
    h = X @ A - np.diag(means @ A) / 2 + np.log(priors)
    rivals = [np.delete(h, k, axis=1).max(axis=1) for k in range(len(means))]
    return 1 / (1 + np.exp(np.column_stack(rivals) - h))


def wrong_guessed_orientation(X, means, S, priors):
    """Guesses the orientation of the means from their shape, which fails when K = p."""
    if len(means) == len(S):
        means = means.T
    A = np.linalg.solve(S, means.T)
    h = X @ A - np.diag(means @ A) / 2 + np.log(priors)
    e = np.exp(h - h.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def wrong_rounded(X, means, S, priors):
    """Rounds the posteriors to three decimals."""
    A = np.linalg.solve(S, means.T)
    h = X @ A - np.diag(means @ A) / 2 + np.log(priors)
    e = np.exp(h - h.max(axis=1, keepdims=True))
    return np.round(e / e.sum(axis=1, keepdims=True), 3)
