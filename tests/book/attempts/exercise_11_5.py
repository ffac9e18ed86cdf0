"""Right and wrong attempts at exercise 11.5: the same line without iteration."""

import numpy as np


def right_solve(X, t):
    m1, m0 = X[t == 1].mean(axis=0), X[t == 0].mean(axis=0)
    V = np.vstack([X[t == 1] - m1, X[t == 0] - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - 2), m1 - m0)
    return np.log(t.mean() / (1 - t.mean())) - a @ (m1 + m0) / 2, a


def right_classification_functions(X, t):
    groups = [X[t == 0], X[t == 1]]
    S = sum(len(g) * np.atleast_2d(np.cov(g.T, bias=True)) for g in groups) / (len(t) - 2)
    slopes = [np.linalg.inv(S) @ g.mean(axis=0) for g in groups]
    h = [
        np.log(len(g) / len(t)) - g.mean(axis=0) @ b / 2
        for g, b in zip(groups, slopes, strict=True)
    ]
    return h[1] - h[0], slopes[1] - slopes[0]


def right_loop_lists(X, t):
    means = {k: X[t == k].mean(axis=0) for k in (0, 1)}
    S = np.zeros((X.shape[1], X.shape[1]))
    for x, k in zip(X, t, strict=True):
        S += np.outer(x - means[k], x - means[k])
    S /= len(t) - 2
    a = np.linalg.inv(S) @ (means[1] - means[0])
    a0 = np.log(sum(t == 1) / sum(t == 0))
    a0 -= a @ (means[0] + means[1]) / 2
    return [float(a0), a.tolist()]


def right_centres_argument(X, t):
    X = np.asarray(X, dtype=float)
    m1, m0 = X[t == 1].mean(axis=0), X[t == 0].mean(axis=0)
    X[t == 1] -= m1
    X[t == 0] -= m0
    a = (len(t) - 2) * np.linalg.solve(np.einsum("ij,ik->jk", X, X), m1 - m0)
    return np.log(np.sum(t == 1) / np.sum(t == 0)) - a @ (m1 + m0) / 2, a


def wrong_no_priors(X, t):
    """Leaves out the prior odds."""
    ones, zeros = X[t == 1], X[t == 0]
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    V = np.vstack([ones - m1, zeros - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - 2), m1 - m0)
    return -a @ (m1 + m0) / 2, a


def wrong_reversed_priors(X, t):
    """Turns the prior odds upside down."""
    ones, zeros = X[t == 1], X[t == 0]
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    V = np.vstack([ones - m1, zeros - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - 2), m1 - m0)
    return np.log(len(zeros) / len(ones)) - a @ (m1 + m0) / 2, a


def wrong_absolute_prior_odds(X, t):
    """Drops the sign of the log prior odds."""
    ones, zeros = X[t == 1], X[t == 0]
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    V = np.vstack([ones - m1, zeros - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - 2), m1 - m0)
    return abs(np.log(len(ones) / len(zeros))) - a @ (m1 + m0) / 2, a


def wrong_overall_mean(X, t):
    """Uses the overall mean in place of the midpoint."""
    ones, zeros = X[t == 1], X[t == 0]
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    V = np.vstack([ones - m1, zeros - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - 2), m1 - m0)
    return np.log(len(ones) / len(zeros)) - a @ X.mean(axis=0), a


def wrong_divisor_n_less_one(X, t):
    """Divides the scatter by n - 1."""
    ones, zeros = X[t == 1], X[t == 0]
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    V = np.vstack([ones - m1, zeros - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - 1), m1 - m0)
    return np.log(len(ones) / len(zeros)) - a @ (m1 + m0) / 2, a


def wrong_divisor_from_features(X, t):
    """Divides the scatter by n - p, which suits only two features."""
    ones, zeros = X[t == 1], X[t == 0]
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    V = np.vstack([ones - m1, zeros - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - X.shape[1]), m1 - m0)
    return np.log(len(ones) / len(zeros)) - a @ (m1 + m0) / 2, a


def wrong_unweighted_covariances(X, t):
    """Averages the two covariance matrices without weighting them."""
    ones, zeros = X[t == 1], X[t == 0]
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    S = np.atleast_2d(np.cov(ones.T) + np.cov(zeros.T)) / 2
    a = np.linalg.solve(S, m1 - m0)
    return np.log(len(ones) / len(zeros)) - a @ (m1 + m0) / 2, a


def wrong_first_appearance(X, t):
    """Takes the class of the first row for t == 1."""
    ones, zeros = X[t == t[0]], X[t != t[0]]
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    V = np.vstack([ones - m1, zeros - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - 2), m1 - m0)
    return np.log(len(ones) / len(zeros)) - a @ (m1 + m0) / 2, a


def wrong_target_as_index(X, t):
    """Indexes with the 0-1 target as if it were a mask."""
    ones, zeros = X[t], X[~t]
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    V = np.vstack([ones - m1, zeros - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - 2), m1 - m0)
    return np.log(len(ones) / len(zeros)) - a @ (m1 + m0) / 2, a


def wrong_sorted_rows(X, t):
    """Assumes that the rows with t == 0 come first."""
    zeros, ones = np.split(X, [np.sum(t == 0)])
    m1, m0 = ones.mean(axis=0), zeros.mean(axis=0)
    V = np.vstack([ones - m1, zeros - m0])
    a = np.linalg.solve(V.T @ V / (len(t) - 2), m1 - m0)
    return np.log(len(ones) / len(zeros)) - a @ (m1 + m0) / 2, a
