"""Right and wrong attempts at exercise 10.5: selection inside the loop."""

import numpy as np


def right_mask(X, y, q):
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        rest = np.arange(len(y)) != i
        best = np.argsort(fl.separation(X[rest], y[rest]).ratio)[-q:]
        model = fl.fit(X[rest][:, best], y[rest], priors="equal")
        hits += model.predict(X[[i]][:, best])[0] == y[i]
    return hits / len(y)


def right_delete_and_sorted(X, y, q):
    import fisherlib as fl

    verdicts = []
    for i, case in enumerate(X):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        ratios = [fl.separation(column, b).ratio for column in A.T]
        best = sorted(range(len(ratios)), key=ratios.__getitem__, reverse=True)[:q]
        verdicts.append(fl.fit(A[:, best], b, priors="equal").predict([case[best]])[0])
    return float(np.mean(np.array(verdicts) == y))


def right_nearest_centroid(X, y, q):
    import fisherlib as fl

    errors = 0
    for i, rest in enumerate(~np.eye(len(y), dtype=bool)):
        best = np.argpartition(-fl.separation(X[rest], y[rest]).ratio, q - 1)[:q]
        model = fl.fit(X[np.ix_(rest, best)], y[rest], priors="equal")
        gaps = model.centroids - model.transform(X[i, best].reshape(1, -1))
        errors += model.classes[np.argmin(np.sum(gaps**2, axis=1))] != y[i]
    return 1 - errors / len(y)


def right_swaps_argument_rows(X, y, q):
    import fisherlib as fl

    hits = []
    for i in range(len(y)):
        X[[0, i]], y[[0, i]] = X[[i, 0]], y[[i, 0]]
        best = np.sort(np.argsort(-fl.separation(X[1:], y[1:]).ratio)[:q])
        model = fl.fit(X[1:, best], y[1:], priors="equal")
        hits.append(model.predict(X[:1, best])[0] == y[0])
    return sum(hits) / len(hits)


def wrong_selection_outside(X, y, q):
    """Chooses the features once, from all the cases."""
    import fisherlib as fl

    best = np.argsort(-fl.separation(X, y).ratio)[:q]
    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        model = fl.fit(A[:, best], b, priors="equal")
        hits += model.predict([X[i, best]])[0] == y[i]
    return hits / len(y)


def wrong_fit_on_all(X, y, q):
    """Chooses without the case, but fits with it."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio)[:q]
        model = fl.fit(X[:, best], y, priors="equal")
        hits += model.predict([X[i, best]])[0] == y[i]
    return hits / len(y)


def wrong_default_priors(X, y, q):
    """Uses the class shares as priors."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio)[:q]
        model = fl.fit(A[:, best], b)
        hits += model.predict([X[i, best]])[0] == y[i]
    return hits / len(y)


def wrong_smallest_ratios(X, y, q):
    """Keeps the q smallest ratios."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(fl.separation(A, b).ratio)[:q]
        model = fl.fit(A[:, best], b, priors="equal")
        hits += model.predict([X[i, best]])[0] == y[i]
    return hits / len(y)


def wrong_always_two_features(X, y, q):
    """Keeps two features whatever q is."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio)[:2]
        model = fl.fit(A[:, best], b, priors="equal")
        hits += model.predict([X[i, best]])[0] == y[i]
    return hits / len(y)


def wrong_ranks_for_indices(X, y, q):
    """Mistakes the result of argsort for ranks."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio) < q
        model = fl.fit(A[:, best], b, priors="equal")
        hits += model.predict([X[i, best]])[0] == y[i]
    return hits / len(y)


def wrong_columns_out_of_order(X, y, q):
    """Fits the columns in order of merit, but predicts with them in table order."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio)[:q]
        model = fl.fit(A[:, best], b, priors="equal")
        hits += model.predict([X[i, np.sort(best)]])[0] == y[i]
    return hits / len(y)


def wrong_last_case_skipped(X, y, q):
    """Never leaves out the last case."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y) - 1):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio)[:q]
        model = fl.fit(A[:, best], b, priors="equal")
        hits += model.predict([X[i, best]])[0] == y[i]
    return hits / (len(y) - 1)


def wrong_balanced_accuracy(X, y, q):
    """Averages the accuracies of the classes, which suits only equal sizes."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio)[:q]
        model = fl.fit(A[:, best], b, priors="equal")
        hits += (model.predict([X[i, best]])[0] == y[i]) / np.sum(y == y[i])
    return hits / len(set(y))


def wrong_index_for_label(X, y, q):
    """Compares the index of the likeliest class with the label."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio)[:q]
        model = fl.fit(A[:, best], b, priors="equal")
        hits += model.predict_proba([X[i, best]]).argmax() == y[i]
    return hits / len(y)


def wrong_first_function_only(X, y, q):
    """Classifies by the first function alone, which suits only two classes."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio)[:q]
        model = fl.fit(A[:, best], b, priors="equal")
        gaps = model.centroids[:, 0] - model.transform([X[i, best]])[0, 0]
        hits += model.classes[np.abs(gaps).argmin()] == y[i]
    return hits / len(y)


def wrong_rounded(X, y, q):
    """Rounds the accuracy to two decimals."""
    import fisherlib as fl

    hits = 0
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        best = np.argsort(-fl.separation(A, b).ratio)[:q]
        model = fl.fit(A[:, best], b, priors="equal")
        hits += model.predict([X[i, best]])[0] == y[i]
    return round(hits / len(y), 2)
