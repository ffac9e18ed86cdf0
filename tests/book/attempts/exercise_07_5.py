"""Right and wrong attempts at exercise 7.5: learn a box."""

import numpy as np


def right_all(members, X):
    inside = (members.min(axis=0) <= X) & (members.max(axis=0) >= X)
    return np.where(inside.all(axis=1), 1, -1)


def right_loop_list(members, X):
    limits = [(min(column), max(column)) for column in members.T]
    return [
        1 if all(a <= x <= b for x, (a, b) in zip(row, limits, strict=True)) else -1 for row in X
    ]


def right_clip(members, X):
    return 2 * np.all(np.clip(X, members.min(axis=0), members.max(axis=0)) == X, axis=1) - 1


def right_floats_by_feature(members, X):
    g = np.ones(len(X))
    for j in range(X.shape[1]):
        g[(X[:, j] < members[:, j].min()) | (X[:, j] > members[:, j].max())] = -1
    return g


def right_sorts_argument(members, X):
    X = X.copy()
    members.sort(axis=0)
    outside = members[0] > X
    outside |= members[-1] < X
    return np.where(outside.any(axis=1), -1, 1)


def wrong_open_box(members, X):
    """Puts the faces outside."""
    inside = (members.min(axis=0) < X) & (members.max(axis=0) > X)
    return np.where(inside.all(axis=1), 1, -1)


def wrong_open_upper_face(members, X):
    """Puts the upper faces outside."""
    inside = (members.min(axis=0) <= X) & (members.max(axis=0) > X)
    return np.where(inside.all(axis=1), 1, -1)


def wrong_common_limits(members, X):
    """Uses one pair of limits for all features."""
    return np.where(((members.min() <= X) & (members.max() >= X)).all(axis=1), 1, -1)


def wrong_any_feature(members, X):
    """Accepts a case if any one feature is within its limits."""
    inside = (members.min(axis=0) <= X) & (members.max(axis=0) >= X)
    return np.where(inside.any(axis=1), 1, -1)


def wrong_two_features(members, X):
    """Looks at no more than two features."""
    inside = (members.min(axis=0) <= X) & (members.max(axis=0) >= X)
    return np.where(inside[:, :2].all(axis=1), 1, -1)


def wrong_upper_limit_from_zero(members, X):
    """Starts the search for the upper limits at 0, which fails for negative features."""
    high = np.zeros(members.shape[1])
    for row in members:
        high = np.maximum(high, row)
    return np.where(((members.min(axis=0) <= X) & (high >= X)).all(axis=1), 1, -1)


def wrong_sign_of_margin(members, X):
    """Returns the sign of the margin, which is 0 on a face."""
    return np.sign(np.minimum(X - members.min(axis=0), members.max(axis=0) - X).min(axis=1))


def wrong_half_unit_margin(members, X):
    """Widens the box by a half, which is harmless only for whole numbers."""
    inside = (members.min(axis=0) - 0.5 < X) & (members.max(axis=0) + 0.5 > X)
    return np.where(inside.all(axis=1), 1, -1)


def wrong_zero_width(members, X):
    """Divides by the widths, which fails when all members share a value."""
    U = (X - members.min(axis=0)) / np.ptp(members, axis=0)
    return np.where(((U >= 0) & (U <= 1)).all(axis=1), 1, -1)


def wrong_centre_and_radius(members, X):
    """Measures from the centre of the box, so that rounding puts some faces outside."""
    low, high = members.min(axis=0), members.max(axis=0)
    return np.where((np.abs(X - (low + high) / 2) <= (high - low) / 2).all(axis=1), 1, -1)
