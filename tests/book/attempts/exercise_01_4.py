"""Right and wrong attempts at exercise 1.4: project and classify."""

import numpy as np


def right_where(X, w, w0):
    return np.where(X @ w - w0 > 0, 1, 2)


def right_loop_list(X, w, w0):
    classes = []
    for row in X:
        score = sum(x * weight for x, weight in zip(row, w, strict=True))
        classes.append(1 if score > w0 else 2)
    return classes


def right_in_place_shift(X, w, w0):
    f = np.dot(X, w).astype(float)
    f -= w0
    return 2 - (f > 0)


def right_float_classes(X, w, w0):
    classes = np.ones(len(X))
    classes[np.einsum("ij,j->i", X, w) <= w0] = 2
    return classes


def right_overwrites_data(X, w, w0):
    X = np.asarray(X, dtype=float)
    X *= w
    return np.where(X.sum(axis=1) > w0, 1, 2)


def wrong_boundary_to_first(X, w, w0):
    """Puts the boundary in class 1."""
    return np.where(X @ w >= w0, 1, 2)


def wrong_boundary_unassigned(X, w, w0):
    """Leaves a case on the boundary with the class 0."""
    f = X @ w - w0
    return 1 * (f > 0) + 2 * (f < 0)


def wrong_two_features(X, w, w0):
    """Uses only the first two features."""
    return np.where(X[:, 0] * w[0] + X[:, 1] * w[1] > w0, 1, 2)


def wrong_abs_threshold(X, w, w0):
    """Drops the sign of the threshold."""
    return np.where(X @ w - abs(w0) > 0, 1, 2)


def wrong_integer_scores(X, w, w0):
    """Stores f in an integer array, so that values between 0 and 1 become 0."""
    f = np.zeros(len(X), dtype=int)
    for i, row in enumerate(X):
        f[i] = row @ w - w0
    return np.where(f > 0, 1, 2)


def wrong_rounded_scores(X, w, w0):
    """Rounds f to two decimals, which moves near cases onto the boundary."""
    return np.where(np.round(X @ w - w0, 2) > 0, 1, 2)


def wrong_unit_weights(X, w, w0):
    """Scales w to length 1 but leaves the threshold as it was."""
    return np.where(X @ w / np.linalg.norm(w) > w0, 1, 2)


def wrong_guessed_orientation(X, w, w0):
    """Guesses the orientation of X from its shape, and transposes a square X."""
    scores = w @ X if len(X) == len(w) else X @ w
    return np.where(scores > w0, 1, 2)
