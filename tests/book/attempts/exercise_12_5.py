"""Right and wrong attempts at exercise 12.5: a translator."""

import numpy as np


def right_separation(X, y, w):
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - len(labels)))
    if z[y == labels[0]].mean() < z.mean():
        beta = -beta
    return -beta @ X.mean(axis=0), beta


def right_pooled_matrix(X, y, w):
    labels, index = np.unique(y, return_inverse=True)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V = X - means[index]
    beta = w / np.sqrt(w @ (V.T @ V) @ w / (len(y) - len(labels)))
    beta *= np.sign(beta @ (means[0] - X.mean(axis=0)))
    return -np.mean(X @ beta), beta


def right_loop_lists(X, y, w):
    groups = {}
    for row, label in zip(X, y, strict=True):
        groups.setdefault(label, []).append(np.dot(row, w))
    overall = sum(sum(g) for g in groups.values()) / len(y)
    variance = sum(len(g) * np.var(g) for g in groups.values()) / (len(y) - len(groups))
    factor = (1 if np.mean(groups[min(groups)]) > overall else -1) / variance**0.5
    return [float(-factor * overall), [float(factor * weight) for weight in w]]


def right_overwrites_weights(X, y, w):
    import fisherlib as fl

    w = np.asarray(w, dtype=float)
    w /= np.sqrt(fl.separation(X @ w, y).within / (len(y) - len(set(y))))
    z = X @ w
    z -= z.mean()
    if z[y == min(y)].mean() < 0:
        w *= -1
    return -np.mean(X @ w), w


def right_centres_argument(X, y, w):
    import fisherlib as fl

    X = np.asarray(X, dtype=float)
    m = X.mean(axis=0)
    X -= m
    z = X @ w
    s = np.sqrt(fl.separation(z, y).within / (len(y) - len(set(y))))
    beta = w / np.copysign(s, z[y == sorted(y)[0]].mean())
    return -m @ beta, beta


def wrong_sign_before_centring(X, y, w):
    """Reads the sign from the centroid of the uncentred scores."""
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - len(labels)))
    if z[y == labels[0]].mean() < 0:
        beta = -beta
    return -beta @ X.mean(axis=0), beta


def wrong_first_appearance(X, y, w):
    """Takes the class of the first row for the first class."""
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - len(labels)))
    if z[y == y[0]].mean() < z.mean():
        beta = -beta
    return -beta @ X.mean(axis=0), beta


def wrong_against_second_class(X, y, w):
    """Compares the first centroid with the second, not with the overall mean."""
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - len(labels)))
    if z[y == labels[0]].mean() < z[y == labels[1]].mean():
        beta = -beta
    return -beta @ X.mean(axis=0), beta


def wrong_against_last_class(X, y, w):
    """Compares the first centroid with the last, not with the overall mean."""
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - len(labels)))
    if z[y == labels[0]].mean() < z[y == labels[-1]].mean():
        beta = -beta
    return -beta @ X.mean(axis=0), beta


def wrong_sign_from_mean_of_centroids(X, y, w):
    """Compares the first centroid with the plain mean of the centroids."""
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - len(labels)))
    if z[y == labels[0]].mean() < np.mean([z[y == k].mean() for k in labels]):
        beta = -beta
    return -beta @ X.mean(axis=0), beta


def wrong_constant_from_mean_of_centroids(X, y, w):
    """Puts the zero at the plain mean of the centroids."""
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - len(labels)))
    if z[y == labels[0]].mean() < z.mean():
        beta = -beta
    return -np.mean([X[y == k].mean(axis=0) @ beta for k in labels]), beta


def wrong_constant_not_flipped(X, y, w):
    """Turns the weights round but not the constant."""
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - len(labels)))
    beta0 = -beta @ X.mean(axis=0)
    if z[y == labels[0]].mean() < z.mean():
        beta = -beta
    return beta0, beta


def wrong_two_class_divisor(X, y, w):
    """Divides by n - 2 for any number of classes."""
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - 2))
    if z[y == labels[0]].mean() < z.mean():
        beta = -beta
    return -beta @ X.mean(axis=0), beta


def wrong_unweighted_variances(X, y, w):
    """Averages the class variances without weighting them by class size."""
    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(np.mean([z[y == k].var(ddof=1) for k in labels]))
    if z[y == labels[0]].mean() < z.mean():
        beta = -beta
    return -beta @ X.mean(axis=0), beta


def wrong_label_one(X, y, w):
    """Assumes that the first class has the label 1."""
    import fisherlib as fl

    z, labels = X @ w, np.unique(y)
    beta = w / np.sqrt(fl.separation(z, y).within / (len(y) - len(labels)))
    if z[y == 1].mean() < z.mean():
        beta = -beta
    return -beta @ X.mean(axis=0), beta


def wrong_total_variance(X, y, w):
    """Scales the total variance to 1."""
    z, labels = X @ w, np.unique(y)
    beta = w / z.std(ddof=1)
    if z[y == labels[0]].mean() < z.mean():
        beta = -beta
    return -beta @ X.mean(axis=0), beta
