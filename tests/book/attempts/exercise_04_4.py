"""Right and wrong attempts at exercise 4.4: the two scatter matrices."""

import numpy as np


def right_products(X, y):
    p = X.shape[1]
    S_W, S_B = np.zeros((p, p)), np.zeros((p, p))
    for label in np.unique(y):
        own = X[y == label]
        V, gap = own - own.mean(axis=0), own.mean(axis=0) - X.mean(axis=0)
        S_W += V.T @ V
        S_B += len(own) * np.outer(gap, gap)
    return S_W, S_B


def right_case_by_case(X, y):
    means = {k: X[y == k].mean(axis=0) for k in set(y)}
    m = X.mean(axis=0)
    S_W = S_B = 0
    for x, k in zip(X, y, strict=True):
        S_W = S_W + np.outer(x - means[k], x - means[k])
        S_B = S_B + np.outer(means[k] - m, means[k] - m)
    return [S_W.tolist(), S_B.tolist()]


def right_covariances(X, y):
    def scatter(rows):
        return len(rows) * np.atleast_2d(np.cov(rows.T, bias=True))

    S_W = sum(scatter(X[y == k]) for k in np.unique(y))
    return S_W, scatter(X) - S_W


def right_einsum_stacked(X, y):
    labels, index = np.unique(y, return_inverse=True)
    own = np.array([X[y == k].mean(axis=0) for k in labels])[index]
    parts = np.array([X - own, own - X.mean(axis=0)])
    return np.einsum("sij,sik->sjk", parts, parts)


def right_centres_argument(X, y):
    X = np.asarray(X, dtype=float)
    X -= X.mean(axis=0)
    S_B = X.T @ X
    for k in np.unique(y):
        X[y == k] -= X[y == k].mean(axis=0)
    S_B -= X.T @ X
    return X.T @ X, S_B


def wrong_mean_of_means(X, y):
    """Takes the plain mean of the class means for the overall mean."""
    labels, index = np.unique(y, return_inverse=True)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - means.mean(axis=0)
    return V.T @ V, G.T @ G


def wrong_equal_sizes(X, y):
    """Weights every class by n / K in S_B."""
    labels, index = np.unique(y, return_inverse=True)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means - X.mean(axis=0)
    return V.T @ V, len(y) / len(labels) * G.T @ G


def wrong_sorted_rows(X, y):
    """Assumes that the rows are sorted by class."""
    labels, counts = np.unique(y, return_counts=True)
    own = np.repeat([X[y == k].mean(axis=0) for k in labels], counts, axis=0)
    V, G = X - own, own - X.mean(axis=0)
    return V.T @ V, G.T @ G


def wrong_labels_from_one(X, y):
    """Assumes the labels 1 to K."""
    own = np.array([X[y == k + 1].mean(axis=0) for k in range(len(set(y)))])[y - 1]
    V, G = X - own, own - X.mean(axis=0)
    return V.T @ V, G.T @ G


def right_from_sample_variances(X, y):

    def scatter(rows):
        return (len(rows) - 1) * np.atleast_2d(np.cov(rows.T))

    S_W = sum(scatter(X[y == k]) for k in np.unique(y))
    return S_W, scatter(X) - S_W


def wrong_two_classes(X, y):
    """Uses the formula for two classes in S_B, whatever their number."""
    groups = [X[y == k] for k in np.unique(y)]
    S_W = sum((g - g.mean(axis=0)).T @ (g - g.mean(axis=0)) for g in groups)
    delta = groups[0].mean(axis=0) - groups[1].mean(axis=0)
    return S_W, len(groups[0]) * len(groups[1]) / len(X) * np.outer(delta, delta)


def wrong_shared_array(X, y):
    """Accumulates both matrices in one and the same array."""
    S_W = S_B = np.zeros((X.shape[1], X.shape[1]))
    for k in np.unique(y):
        own = X[y == k]
        V, gap = own - own.mean(axis=0), own.mean(axis=0) - X.mean(axis=0)
        S_W += V.T @ V
        S_B += len(own) * np.outer(gap, gap)
    return S_W, S_B


def wrong_absolute_gaps(X, y):
    """Takes absolute gaps between the means, which hides negative entries of S_B."""
    own = np.array([X[y == k].mean(axis=0) for k in y])
    V, G = X - own, np.abs(own - X.mean(axis=0))
    return V.T @ V, G.T @ G
