"""Right and wrong attempts at exercise 11.4: only for z-scores."""

import numpy as np


def right_ones_first(X, t):
    return np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), t)[0][1:]


def right_ones_last_list(X, t):
    A = np.array([[*row, 1.0] for row in X])
    return list(np.linalg.inv(A.T @ A) @ A.T @ t)[:-1]


def right_centred(X, t):
    return np.linalg.lstsq(X - X.mean(axis=0), t)[0]


def right_z_scores_and_back(X, t):
    s = X.std(axis=0)
    b = np.linalg.lstsq((X - X.mean(axis=0)) / s, t - t.mean())[0]
    b /= s
    return b / np.linalg.norm(b)


def right_covariances_reversed(X, t):
    C = np.cov(X.T, 1 - t)
    return np.linalg.solve(C[:-1, :-1], C[:-1, -1])


def right_centres_argument(X, t):
    X = np.asarray(X, dtype=float)
    X -= X.mean(axis=0)
    return np.linalg.solve(X.T @ X, X.T @ t)


def wrong_only_target_centred(X, t):
    """Centres the target but not the features."""
    return np.linalg.lstsq(X, t - t.mean())[0]


def wrong_left_in_z_scores(X, t):
    """Returns the weights of the z-scores, not those of the raw features."""
    return np.linalg.lstsq((X - X.mean(axis=0)) / X.std(axis=0), t)[0]


def wrong_constant_kept(X, t):
    """Returns the constant along with the weights."""
    return np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), t)[0]


def wrong_end_dropped(X, t):
    """Drops the last weight in place of the constant."""
    return np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), t)[0][:-1]


def wrong_grand_mean(X, t):
    """Subtracts one mean from all the columns."""
    return np.linalg.lstsq(X - X.mean(), t)[0]


def right_centred_at_midpoint(X, t):
    """Any centre on the line through the class means gives Fisher's direction."""
    midpoint = (X[t == 0].mean(axis=0) + X[t == 1].mean(axis=0)) / 2
    return np.linalg.lstsq(X - midpoint, t)[0]


def wrong_two_features(X, t):
    """Returns no more than two weights."""
    return np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), t)[0][1:3]


def wrong_absolute_weights(X, t):
    """Drops the sign of each weight."""
    return np.abs(np.linalg.lstsq(X - X.mean(axis=0), t)[0])
