"""Right and wrong attempts at exercise 9.5: Wilks' test without eigenvalues."""

import numpy as np


def right_determinants(X, y):
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = np.linalg.det(s.within) / np.linalg.det(s.total)
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p * (K - 1)


def right_logarithms_list(X, y):
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(set(y))
    gap = np.linalg.slogdet(s.within + s.between)[1] - np.linalg.slogdet(s.within)[1]
    return [float(np.exp(-gap)), float((n - 1 - (p + K) / 2) * gap), p * K - p]


def right_one_determinant_array(X, y):
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(set(y))
    wilks = 1 / np.linalg.det(np.eye(p) + np.linalg.inv(s.within) @ s.between)
    return np.array([wilks, (1 + (p + K) / 2 - n) * np.log(wilks), p * (K - 1)])


def right_centres_argument(X, y):
    X = np.asarray(X, dtype=float)
    (n, p), K = X.shape, len(set(y))
    X -= X.mean(axis=0)
    total = np.linalg.det(X.T @ X)
    for k in set(y):
        X[y == k] -= X[y == k].mean(axis=0)
    wilks = np.linalg.det(X.T @ X) / total
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p * (K - 1)


def wrong_floor_division(X, y):
    """Rounds (p + K) / 2 down, which matters when p + K is odd."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = np.linalg.det(s.within) / np.linalg.det(s.total)
    return wilks, -(n - 1 - (p + K) // 2) * np.log(wilks), p * (K - 1)


def wrong_two_class_freedom(X, y):
    """Gives p degrees of freedom for any number of classes."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = np.linalg.det(s.within) / np.linalg.det(s.total)
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p


def wrong_freedom_from_functions(X, y):
    """Uses M in place of K - 1, which fails when p < K - 1."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = np.linalg.det(s.within) / np.linalg.det(s.total)
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p * min(K - 1, p)


def wrong_added_freedom(X, y):
    """Counts p + K - 2 degrees of freedom, which suits only K = 2 or p = 1."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = np.linalg.det(s.within) / np.linalg.det(s.total)
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p + K - 2


def wrong_largest_label(X, y):
    """Takes the largest label for the number of classes."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, y.max()
    wilks = np.linalg.det(s.within) / np.linalg.det(s.total)
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p * (K - 1)


def wrong_traces(X, y):
    """Divides traces in place of determinants."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = np.trace(s.within) / np.trace(s.total)
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p * (K - 1)


def wrong_one_plus_trace(X, y):
    """Uses 1 / (1 + the sum of the eigenvalues), which suits only one function."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = 1 / (1 + np.trace(np.linalg.solve(s.within, s.between)))
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p * (K - 1)


def wrong_common_logarithm(X, y):
    """Takes the logarithm to base 10."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = np.linalg.det(s.within) / np.linalg.det(s.total)
    return wilks, -(n - 1 - (p + K) / 2) * np.log10(wilks), p * (K - 1)


def wrong_missing_brackets(X, y):
    """Halves K alone in the factor of V."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = np.linalg.det(s.within) / np.linalg.det(s.total)
    return wilks, -(n - 1 - p + K / 2) * np.log(wilks), p * (K - 1)


def wrong_rounded_lambda(X, y):
    """Rounds lambda to four decimals before taking its logarithm."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = round(np.linalg.det(s.within) / np.linalg.det(s.total), 4)
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p * (K - 1)


def wrong_guarded_denominator(X, y):
    """Adds 1e-10 to the denominator, which swamps it for features in small units."""
    import fisherlib as fl

    s = fl.scatter_matrices(X, y)
    (n, p), K = X.shape, len(np.unique(y))
    wilks = np.linalg.det(s.within) / (np.linalg.det(s.total) + 1e-10)
    return wilks, -(n - 1 - (p + K) / 2) * np.log(wilks), p * (K - 1)
