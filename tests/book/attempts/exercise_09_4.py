"""Right and wrong attempts at exercise 9.4: too significant."""

import numpy as np


def right_refit(X, y, shuffles):
    import fisherlib as fl

    ratios = []
    for labels in [y, *shuffles]:
        scores = fl.fit(X, labels).transform(X)[:, 0]
        ratios.append(fl.separation(scores, labels).ratio)
    b = np.sum(np.array(ratios[1:]) >= ratios[0])
    return float((b + 1) / (len(shuffles) + 1))


def right_eigenvalues(X, y, shuffles):
    import fisherlib as fl

    observed = fl.fit(X, y).eigenvalues[0]
    b = 0
    for labels in shuffles:
        if fl.fit(X, labels).eigenvalues[0] >= observed:
            b += 1
    return (b + 1) / (len(shuffles) + 1)


def right_mean_with_tolerance(X, y, shuffles):
    import fisherlib as fl

    r = np.array([fl.fit(X, labels).canonical_correlations[0] for labels in [y, *shuffles]])
    return np.mean(r >= r[0] - 1e-12)


def right_determinants(X, y, shuffles):
    import fisherlib as fl

    def within(labels):
        return np.linalg.det(fl.scatter_matrices(X, labels).within)

    limit = within(y) * (1 + 1e-11)
    return (1 + sum(within(labels) <= limit for labels in shuffles)) / (1 + len(shuffles))


def right_centres_argument(X, y, shuffles):
    X = np.asarray(X, dtype=float)
    X -= X.mean(axis=0)
    T = (np.vstack([y, shuffles]) == y[0]).T.astype(float)
    explained = np.sum((X @ np.linalg.lstsq(X, T)[0]) ** 2, axis=0)
    return np.mean(explained >= explained[0] * (1 - 1e-11))


def wrong_strictly_better(X, y, shuffles):
    """Does not count shuffles that tie with the true labels."""
    import fisherlib as fl

    ratios = np.array([fl.fit(X, labels).eigenvalues[0] for labels in [y, *shuffles]])
    return (np.sum(ratios[1:] > ratios[0]) + 1) / len(ratios)


def wrong_no_ones(X, y, shuffles):
    """Leaves out both ones of (9.1)."""
    import fisherlib as fl

    ratios = np.array([fl.fit(X, labels).eigenvalues[0] for labels in [y, *shuffles]])
    return np.mean(ratios[1:] >= ratios[0])


def wrong_truth_counted_twice(X, y, shuffles):
    """Counts the true labels among the shuffles, and then adds the ones as well."""
    import fisherlib as fl

    ratios = np.array([fl.fit(X, labels).eigenvalues[0] for labels in [y, *shuffles]])
    return (np.sum(ratios >= ratios[0]) + 1) / (len(ratios) + 1)


def wrong_judged_by_true_labels(X, y, shuffles):
    """Fits each shuffle but measures its scores against the true labels."""
    import fisherlib as fl

    ratios = np.array(
        [fl.separation(fl.fit(X, s).transform(X)[:, 0], y).ratio for s in [y, *shuffles]]
    )
    return np.mean(ratios >= ratios[0])


def wrong_accuracy_statistic(X, y, shuffles):
    """Compares accuracies in place of ratios."""
    import fisherlib as fl

    hits = np.array([np.sum(fl.fit(X, s).predict(X) == s) for s in [y, *shuffles]])
    return np.mean(hits >= hits[0])


def wrong_best_single_feature(X, y, shuffles):
    """Compares the best single features in place of the best directions."""
    import fisherlib as fl

    ratios = np.array([fl.separation(X, s).ratio.max() for s in [y, *shuffles]])
    return np.mean(ratios >= ratios[0])


def wrong_rounded_ratios(X, y, shuffles):
    """Rounds the ratios to two decimals, which makes false ties."""
    import fisherlib as fl

    ratios = np.round([fl.fit(X, labels).eigenvalues[0] for labels in [y, *shuffles]], 2)
    return np.mean(ratios >= ratios[0])


def wrong_repeats_dropped(X, y, shuffles):
    """Drops the shuffles that repeat the true labels."""
    import fisherlib as fl

    others = [s for s in shuffles if not np.array_equal(s, y)]
    ratios = np.array([fl.fit(X, labels).eigenvalues[0] for labels in [y, *others]])
    return np.mean(ratios >= ratios[0])
