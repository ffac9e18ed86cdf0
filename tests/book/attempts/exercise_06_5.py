"""Right and wrong attempts at exercise 6.5: standardized coefficients."""

import numpy as np


def right_broadcast(X, y, beta):
    labels = np.unique(y)
    squares = sum(((X[y == k] - X[y == k].mean(axis=0)) ** 2).sum(axis=0) for k in labels)
    return beta * np.sqrt(squares / (len(y) - len(labels)))[:, np.newaxis]


def right_diagonal_matrix(X, y, beta):
    S_W = sum(np.sum(y == k) * np.atleast_2d(np.cov(X[y == k].T, bias=True)) for k in set(y))
    return np.diag(np.sqrt(np.diag(S_W) / (len(y) - len(set(y))))) @ beta


def right_loop_lists(X, y, beta):
    rows = []
    for column, weights in zip(X.T, beta, strict=True):
        squares = sum(np.sum(y == k) * column[y == k].var() for k in set(y))
        s = (squares / (len(y) - len(set(y)))) ** 0.5
        rows.append([s * weight for weight in weights])
    return rows


def right_einsum(X, y, beta):
    labels, index = np.unique(y, return_inverse=True)
    V = X - np.array([X[y == k].mean(axis=0) for k in labels])[index]
    return np.einsum("jm,j->jm", beta, V.std(axis=0, ddof=len(labels)))


def right_overwrites_arguments(X, y, beta):
    X, beta = np.asarray(X, dtype=float), np.asarray(beta, dtype=float)
    for k in np.unique(y):
        X[y == k] -= X[y == k].mean(axis=0)
    beta *= X.std(axis=0, ddof=len(set(y)))[:, None]
    return beta


def wrong_total_deviation(X, y, beta):
    """Uses the total standard deviations."""
    return beta * X.std(axis=0, ddof=1)[:, None]


def wrong_unweighted_variances(X, y, beta):
    """Averages the class variances without weighting them by class size."""
    variances = np.mean([X[y == k].var(axis=0, ddof=1) for k in np.unique(y)], axis=0)
    return beta * np.sqrt(variances)[:, None]


def wrong_weights_by_size(X, y, beta):
    """Weights the class variances by n_k in place of n_k - 1."""
    variances = sum(np.mean(y == k) * X[y == k].var(axis=0, ddof=1) for k in np.unique(y))
    return beta * np.sqrt(variances)[:, None]


def wrong_two_class_divisor(X, y, beta):
    """Divides by n - 2 for any number of classes."""
    V = X - np.array([X[y == k].mean(axis=0) for k in y])
    return beta * V.std(axis=0, ddof=2)[:, None]


def wrong_classes_from_functions(X, y, beta):
    """Takes K to be M + 1, which fails with fewer than K - 1 features."""
    V = X - np.array([X[y == k].mean(axis=0) for k in y])
    return beta * V.std(axis=0, ddof=beta.shape[1] + 1)[:, None]


def wrong_columns_when_square(X, y, beta):
    """Scales the columns whenever their number allows it, as for a square beta."""
    V = X - np.array([X[y == k].mean(axis=0) for k in y])
    s = V.std(axis=0, ddof=len(set(y)))
    return beta * s if beta.shape[1] == len(s) else (beta.T * s).T


def wrong_lost_sign(X, y, beta):
    """Takes the root of beta squared times the variance, which loses the signs."""
    V = X - np.array([X[y == k].mean(axis=0) for k in y])
    return np.sqrt(beta**2 * V.var(axis=0, ddof=len(set(y)))[:, None])


def wrong_sorted_rows(X, y, beta):
    """Assumes that the rows are sorted by class."""
    groups = np.split(X, np.cumsum(np.unique(y, return_counts=True)[1])[:-1])
    squares = sum(len(g) * g.var(axis=0) for g in groups)
    return beta * np.sqrt(squares / (len(y) - len(groups)))[:, None]
