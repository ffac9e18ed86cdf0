"""Right and wrong attempts at exercise 3.5: it passed the test."""

import numpy as np


def right_mean_of_scores(z, y):
    labels, counts = np.unique(y, return_counts=True)
    centres = np.array([z[y == label].mean() for label in labels])
    return float(counts @ (centres - z.mean()) ** 2 / np.sum((z - z.mean()) ** 2))


def right_weighted_centres(z, y):
    labels, counts = np.unique(y, return_counts=True)
    centres = np.array([z[y == label].mean() for label in labels])
    centres -= np.average(centres, weights=counts)
    return counts @ centres**2 / (len(z) * z.var())


def right_one_less_within(z, y):
    within = 0
    for label in set(y):
        own = [score for score, k in zip(z, y, strict=True) if k == label]
        within += len(own) * np.var(own)
    return 1 - within / (len(z) * np.var(z))


def right_variance_of_centres(z, y):
    return np.var([z[y == label].mean() for label in y]) / np.var(z)


def right_centres_argument(z, y):
    z = np.asarray(z, dtype=float)
    z -= z.mean()
    return sum(z[y == k].sum() ** 2 / np.sum(y == k) for k in np.unique(y)) / (z @ z)


def wrong_only_total_mended(z, y):
    """Mends the total but keeps the unweighted centre in the between sum."""
    labels, counts = np.unique(y, return_counts=True)
    centres = np.array([z[y == label].mean() for label in labels])
    return counts @ (centres - centres.mean()) ** 2 / (len(z) * z.var())


def wrong_only_between_mended(z, y):
    """Mends the between sum but keeps the unweighted centre in the total."""
    labels, counts = np.unique(y, return_counts=True)
    centres = np.array([z[y == label].mean() for label in labels])
    return counts @ (centres - z.mean()) ** 2 / np.sum((z - centres.mean()) ** 2)


def wrong_equal_weights(z, y):
    """Gives every class the same weight in the between sum."""
    centres = np.array([z[y == label].mean() for label in np.unique(y)])
    return np.mean((centres - z.mean()) ** 2) / z.var()


def wrong_mismatched_order(z, y):
    """Pairs centres in order of first appearance with counts in sorted order."""
    counts = np.unique(y, return_counts=True)[1]
    centres = np.array([z[y == label].mean() for label in dict.fromkeys(y)])
    return counts @ (centres - z.mean()) ** 2 / (len(z) * z.var())


def wrong_two_classes(z, y):
    """Uses the formula for two classes, whatever their number."""
    a, b = (z[y == label] for label in np.unique(y)[:2])
    return len(a) * len(b) * (a.mean() - b.mean()) ** 2 / (len(z) ** 2 * z.var())


def wrong_centred_scores(z, y):
    """Assumes that the scores have mean 0."""
    return sum(z[y == k].sum() ** 2 / np.sum(y == k) for k in np.unique(y)) / (z @ z)


def wrong_integer_labels(z, y):
    """Counts with bincount, which fails for text labels."""
    counts = np.bincount(y)
    sums = np.bincount(y, z - z.mean())
    return np.sum(sums[counts > 0] ** 2 / counts[counts > 0]) / (len(z) * z.var())
