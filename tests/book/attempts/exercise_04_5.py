"""Right and wrong attempts at exercise 4.5: direction and threshold."""

import numpy as np


def right_solve(X, y):
    m1, m2 = X[y == 1].mean(axis=0), X[y == 2].mean(axis=0)
    V = np.vstack([X[y == 1] - m1, X[y == 2] - m2])
    w = np.linalg.solve(V.T @ V, m1 - m2)
    return w, w @ (m1 + m2) / 2


def right_inverse_reversed_unit(X, y):
    a, b = X[y == 1], X[y == 2]
    S_W = len(a) * np.cov(a.T, bias=True) + len(b) * np.cov(b.T, bias=True)
    w = np.linalg.inv(np.atleast_2d(S_W)) @ (b.mean(axis=0) - a.mean(axis=0))
    w /= np.linalg.norm(w)
    return w, ((a @ w).mean() + (b @ w).mean()) / 2


def right_loop_lists(X, y):
    means = {k: X[y == k].mean(axis=0) for k in (1, 2)}
    S = sum(np.outer(x - means[k], x - means[k]) for x, k in zip(X, y, strict=True))
    w = np.linalg.solve(S / (len(y) - 2), means[1] - means[2])
    return [w.tolist(), float(w @ (means[1] + means[2]) / 2)]


def right_eigenvector(X, y):
    means = np.array([X[y == k].mean(axis=0) for k in (1, 2)])
    V, delta = X - np.where((y == 1)[:, None], *means), means[0] - means[1]
    values, vectors = np.linalg.eig(np.linalg.inv(V.T @ V) @ np.outer(delta, delta))
    w = vectors[:, np.argmax(values.real)].real
    return w, np.mean(means @ w)


def right_regression(X, y):
    w = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]
    z = X @ w
    return w, (z[y == 1].mean() + z[y == 2].mean()) / 2


def right_centres_argument(X, y):
    X = np.asarray(X, dtype=float)
    m1, m2 = X[y == 1].mean(axis=0), X[y == 2].mean(axis=0)
    X[y == 1] -= m1
    X[y == 2] -= m2
    w = np.linalg.solve(X.T @ X, m1 - m2)
    return w, 0.5 * w @ (m1 + m2)


def wrong_overall_mean(X, y):
    """Puts the threshold at the overall mean, not at the midpoint."""
    m1, m2 = X[y == 1].mean(axis=0), X[y == 2].mean(axis=0)
    V = np.vstack([X[y == 1] - m1, X[y == 2] - m2])
    w = np.linalg.solve(V.T @ V, m1 - m2)
    return w, np.mean(X @ w)


def wrong_unweighted_covariances(X, y):
    """Adds the two covariance matrices without weighting them by class size."""
    a, b = X[y == 1], X[y == 2]
    m1, m2 = a.mean(axis=0), b.mean(axis=0)
    w = np.linalg.solve(np.atleast_2d(np.cov(a.T) + np.cov(b.T)), m1 - m2)
    return w, w @ (m1 + m2) / 2


def wrong_covariance_factors(X, y):
    """Multiplies each sample covariance by n_k in place of n_k - 1."""
    a, b = X[y == 1], X[y == 2]
    m1, m2 = a.mean(axis=0), b.mean(axis=0)
    w = np.linalg.solve(np.atleast_2d(len(a) * np.cov(a.T) + len(b) * np.cov(b.T)), m1 - m2)
    return w, w @ (m1 + m2) / 2


def wrong_absolute_threshold(X, y):
    """Drops the sign of the threshold."""
    m1, m2 = X[y == 1].mean(axis=0), X[y == 2].mean(axis=0)
    V = np.vstack([X[y == 1] - m1, X[y == 2] - m2])
    w = np.linalg.solve(V.T @ V, m1 - m2)
    return w, abs(w @ (m1 + m2)) / 2


def wrong_absolute_gap(X, y):
    """Takes the absolute difference of the means in each feature."""
    m1, m2 = X[y == 1].mean(axis=0), X[y == 2].mean(axis=0)
    V = np.vstack([X[y == 1] - m1, X[y == 2] - m2])
    w = np.linalg.solve(V.T @ V, np.abs(m1 - m2))
    return w, w @ (m1 + m2) / 2


def wrong_scaled_after_threshold(X, y):
    """Scales w to length 1 after computing the threshold."""
    m1, m2 = X[y == 1].mean(axis=0), X[y == 2].mean(axis=0)
    V = np.vstack([X[y == 1] - m1, X[y == 2] - m2])
    w = np.linalg.solve(V.T @ V, m1 - m2)
    return w / np.linalg.norm(w), w @ (m1 + m2) / 2


def wrong_sorted_rows(X, y):
    """Assumes that the rows of class 1 come first."""
    a, b = np.split(X, [np.sum(y == 1)])
    m1, m2 = a.mean(axis=0), b.mean(axis=0)
    V = np.vstack([a - m1, b - m2])
    w = np.linalg.solve(V.T @ V, m1 - m2)
    return w, w @ (m1 + m2) / 2


def right_from_sample_variances(X, y):
    a, b = X[y == 1], X[y == 2]
    m1, m2 = a.mean(axis=0), b.mean(axis=0)
    w = np.linalg.solve((len(a) - 1) * np.cov(a.T) + (len(b) - 1) * np.cov(b.T), m1 - m2)
    return w, w @ (m1 + m2) / 2


def wrong_rounded_weights(X, y):
    """Rounds the weights to four decimals, which ruins small ones."""
    m1, m2 = X[y == 1].mean(axis=0), X[y == 2].mean(axis=0)
    V = np.vstack([X[y == 1] - m1, X[y == 2] - m2])
    w = np.linalg.solve(V.T @ V, m1 - m2).round(4)
    return w, w @ (m1 + m2) / 2
