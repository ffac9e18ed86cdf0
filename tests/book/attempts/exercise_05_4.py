"""Right and wrong attempts at exercise 5.4: right for two classes, wrong for three."""

import numpy as np


def right_square_first(scores, centroids):
    gaps = scores[:, np.newaxis, :] - centroids
    gaps **= 2
    return np.argmin(gaps.sum(axis=2), axis=1)


def right_norm(scores, centroids):
    return np.array([np.linalg.norm(scores - c, axis=1) for c in centroids]).argmin(axis=0)


def right_loop_list(scores, centroids):
    result = []
    for case in scores:
        distances = [sum((case - centroid) ** 2) for centroid in centroids]
        result.append(distances.index(min(distances)))
    return result


def right_expanded_square(scores, centroids):
    return np.argmax(2 * scores @ centroids.T - np.einsum("km,km->k", centroids, centroids), axis=1)


def right_shifts_arguments(scores, centroids):
    scores, centroids = np.asarray(scores, dtype=float), np.asarray(centroids, dtype=float)
    origin = centroids[0].copy()
    scores -= origin
    centroids -= origin
    return np.square(scores[:, None] - centroids).sum(axis=-1).argmin(axis=-1)


def wrong_city_block(scores, centroids):
    """Adds absolute gaps in place of squared ones."""
    return np.abs(scores[:, None] - centroids).sum(axis=2).argmin(axis=1)


def wrong_largest_gap(scores, centroids):
    """Takes the largest squared gap in place of their sum."""
    return ((scores[:, None] - centroids) ** 2).max(axis=2).argmin(axis=1)


def wrong_first_function(scores, centroids):
    """Uses only the first function."""
    return np.abs(scores[:, :1] - centroids[:, 0]).argmin(axis=1)


def wrong_two_functions(scores, centroids):
    """Uses at most two functions."""
    return ((scores[:, None, :2] - centroids[:, :2]) ** 2).sum(axis=2).argmin(axis=1)


def wrong_integer_distances(scores, centroids):
    """Stores the squared distances in an integer array."""
    distances = np.zeros((len(scores), len(centroids)), dtype=int)
    for k, centroid in enumerate(centroids):
        distances[:, k] = np.sum((scores - centroid) ** 2, axis=1)
    return distances.argmin(axis=1)


def wrong_classes_from_functions(scores, centroids):
    """Assumes K = M + 1, and so ignores classes when there are few features."""
    K = scores.shape[1] + 1
    return ((scores[:, None] - centroids[:K]) ** 2).sum(axis=2).argmin(axis=1)


def wrong_counted_from_one(scores, centroids):
    """Returns class numbers from 1 in place of indices."""
    return ((scores[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1) + 1


def wrong_small_starting_distance(scores, centroids):
    """Starts the search at a squared distance of 100, so that far cases get index 0."""
    best, result = np.full(len(scores), 100.0), np.zeros(len(scores), dtype=int)
    for k, centroid in enumerate(centroids):
        distances = np.sum((scores - centroid) ** 2, axis=1)
        result[distances < best] = k
        best = np.minimum(best, distances)
    return result
