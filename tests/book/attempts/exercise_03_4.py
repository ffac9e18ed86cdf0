"""Right and wrong attempts at exercise 3.4: the ratio of any direction."""

import numpy as np


def right_loop(X, y, w):
    z = X @ w
    within = between = 0
    for label in np.unique(y):
        own = z[y == label]
        within += np.sum((own - own.mean()) ** 2)
        between += len(own) * (own.mean() - z.mean()) ** 2
    return between / within


def right_dictionary(X, y, w):
    groups = {}
    for row, label in zip(X, y, strict=True):
        groups.setdefault(label, []).append(float(np.dot(row, w)))
    overall = sum(sum(g) for g in groups.values()) / len(y)
    between = sum(len(g) * (np.mean(g) - overall) ** 2 for g in groups.values())
    return float(between / sum(len(g) * np.var(g) for g in groups.values()))


def right_bincount(X, y, w):
    z = np.einsum("ij,j->i", X, w).astype(float)
    z -= z.mean()
    _, index, counts = np.unique(y, return_inverse=True, return_counts=True)
    centres = np.bincount(index, z) / counts
    z -= centres[index]
    return counts @ centres**2 / (z @ z)


def right_total_less_within(X, y, w):
    z = X @ (w / np.linalg.norm(w))
    within = sum(np.sum(y == k) * z[y == k].var() for k in set(y))
    return len(z) * z.var() / within - 1


def right_centres_argument(X, y, w):
    X = np.asarray(X, dtype=float)
    X -= X.mean(axis=0)
    total = X.T @ X
    for label in np.unique(y):
        X[y == label] -= X[y == label].mean(axis=0)
    within = X.T @ X
    return w @ (total - within) @ w / (w @ within @ w)


def wrong_mean_of_centres(X, y, w):
    """Takes the plain mean of the centres for the overall centre."""
    z = X @ w
    groups = [z[y == k] for k in np.unique(y)]
    overall = np.mean([g.mean() for g in groups])
    return sum(len(g) * (g.mean() - overall) ** 2 for g in groups) / sum(
        len(g) * g.var() for g in groups
    )


def wrong_equal_weights(X, y, w):
    """Leaves the class sizes out of both sums, which cancels only for equal sizes."""
    z = X @ w
    groups = [z[y == k] for k in np.unique(y)]
    return sum((g.mean() - z.mean()) ** 2 for g in groups) / sum(g.var() for g in groups)


def wrong_sorted_rows(X, y, w):
    """Assumes that the rows are sorted by class."""
    z = X @ w
    groups = np.split(z, np.cumsum(np.unique(y, return_counts=True)[1])[:-1])
    return len(z) * z.var() / sum(len(g) * g.var() for g in groups) - 1


def wrong_labels_from_zero(X, y, w):
    """Assumes the labels 0 to K - 1."""
    z = X @ w
    groups = [z[y == k] for k in range(len(set(y)))]
    return len(z) * z.var() / sum(len(g) * g.var() for g in groups) - 1


def wrong_numeric_labels(X, y, w):
    """Joins the labels to the scores in one array, which fails for text labels."""
    table = np.column_stack([X @ w, y])
    groups = [table[table[:, 1] == k, 0] for k in np.unique(y)]
    return len(y) * table[:, 0].var() / sum(len(g) * g.var() for g in groups) - 1


def wrong_two_classes(X, y, w):
    """Sets the first class against all the others."""
    z = X @ w
    a, b = z[y == y[0]], z[y != y[0]]
    return len(z) * z.var() / (len(a) * a.var() + len(b) * b.var()) - 1


def right_from_sample_variances(X, y, w):
    z = X @ w
    within = sum((np.sum(y == k) - 1) * z[y == k].var(ddof=1) for k in np.unique(y))
    return len(z) * z.var() / within - 1


def wrong_rounded(X, y, w):
    """Rounds the ratio to three decimals."""
    z = X @ w
    within = sum(np.sum(y == k) * z[y == k].var() for k in np.unique(y))
    return round(len(z) * z.var() / within - 1, 3)
