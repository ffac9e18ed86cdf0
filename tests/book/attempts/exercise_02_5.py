"""Right and wrong attempts at exercise 2.5: score, rule and confusion table."""

import numpy as np


def right_masks(X, y, beta0, beta):
    verdict = np.where(beta0 + X @ beta > 0, "bad", "good")
    names = ["bad", "good"]
    return np.array([[np.sum((y == a) & (verdict == b)) for b in names] for a in names])


def right_loop_lists(X, y, beta0, beta):
    table = [[0, 0], [0, 0]]
    for row, label in zip(X, y, strict=True):
        d = beta0 + np.dot(row, beta)
        table[0 if label == "bad" else 1][0 if d > 0 else 1] += 1
    return table


def right_bincount(X, y, beta0, beta):
    d = (X @ beta).astype(float)
    d += beta0
    return np.bincount(2 * (y == "good") + (d <= 0), minlength=4).reshape(2, 2)


def right_float_indicators(X, y, beta0, beta):
    d = np.column_stack([np.ones(len(X)), X]) @ np.append(beta0, beta)
    truth = np.array([y == "bad", y == "good"], dtype=float)
    return truth @ np.column_stack([d > 0, d <= 0])


def right_overwrites_data(X, y, beta0, beta):
    X = np.asarray(X, dtype=float)
    X *= beta
    refused = X.sum(axis=1) + beta0 > 0
    return tuple((sum(refused[y == k]), sum(~refused[y == k])) for k in ("bad", "good"))


def wrong_zero_is_bad(X, y, beta0, beta):
    """Calls a customer with d = 0 bad."""
    return np.bincount(2 * (y == "good") + (beta0 + X @ beta < 0), minlength=4).reshape(2, 2)


def wrong_zero_uncounted(X, y, beta0, beta):
    """Leaves out the customers with d = 0."""
    d = beta0 + X @ beta
    return np.array([[np.sum(d[y == k] > 0), np.sum(d[y == k] < 0)] for k in ("bad", "good")])


def wrong_transposed(X, y, beta0, beta):
    """Puts the verdicts in the rows."""
    return np.bincount((y == "good") + 2 * (beta0 + X @ beta <= 0), minlength=4).reshape(2, 2)


def wrong_first_appearance(X, y, beta0, beta):
    """Orders the rows by the first appearance of the classes."""
    d = beta0 + X @ beta
    return np.array([[np.sum(d[y == k] > 0), np.sum(d[y == k] <= 0)] for k in dict.fromkeys(y)])


def wrong_only_seen_verdicts(X, y, beta0, beta):
    """Loses a column when every customer gets the same verdict."""
    verdict = np.where(beta0 + X @ beta > 0, "bad", "good")
    return np.array(
        [[np.sum((y == a) & (verdict == b)) for b in np.unique(verdict)] for a in ("bad", "good")]
    )


def wrong_equal_sizes(X, y, beta0, beta):
    """Finds the errors by assuming that each class is half of the customers."""
    d = beta0 + X @ beta
    bad, good, half = np.sum(d[y == "bad"] > 0), np.sum(d[y == "good"] <= 0), len(y) // 2
    return np.array([[bad, half - bad], [half - good, good]])


def wrong_two_features(X, y, beta0, beta):
    """Uses only the first two features."""
    d = beta0 + X[:, :2] @ beta[:2]
    return np.bincount(2 * (y == "good") + (d <= 0), minlength=4).reshape(2, 2)


def wrong_truncated_verdict(X, y, beta0, beta):
    """Stores the verdicts as three-letter text, so that "good" becomes "goo"."""
    verdict = np.full(len(y), "bad")
    verdict[beta0 + X @ beta <= 0] = "good"
    names = ["bad", "good"]
    return np.array([[np.sum((y == a) & (verdict == b)) for b in names] for a in names])


def wrong_rounded_scores(X, y, beta0, beta):
    """Rounds the scores to two decimals before comparing them with 0."""
    d = np.round(beta0 + X @ beta, 2)
    return np.bincount(2 * (y == "good") + (d <= 0), minlength=4).reshape(2, 2)
