"""Right and wrong attempts at exercise 5.5: the whole method."""

import numpy as np


def right_whitening(X, y):
    labels, index = np.unique(y, return_inverse=True)
    (n, p), K = X.shape, len(labels)
    own = np.array([X[y == k].mean(axis=0) for k in labels])[index]
    V, G = X - own, own - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes @ np.diag(values**-0.5) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1]
    W = A @ U[:, ::-1][:, : min(K - 1, p)] * np.sqrt(n - K)
    return W, -X.mean(axis=0) @ W


def right_eig_sorted(X, y):
    def scatter(rows):
        return len(rows) * np.atleast_2d(np.cov(rows.T, bias=True))

    (n, p), K = X.shape, len(set(y))
    S_W = sum(scatter(X[y == k]) for k in set(y))
    values, vectors = np.linalg.eig(np.linalg.inv(S_W) @ (scatter(X) - S_W))
    W = vectors[:, np.argsort(-values.real)[: min(K - 1, p)]].real
    W /= np.sqrt(np.einsum("pm,pq,qm->m", W, S_W, W) / (n - K))
    return W, -(X @ W).mean(axis=0)


def right_cholesky_lists(X, y):
    (n, p), K, m = X.shape, len(set(y)), X.mean(axis=0)
    means = {k: X[y == k].mean(axis=0) for k in set(y)}
    S = sum(np.outer(x - means[k], x - means[k]) for x, k in zip(X, y, strict=True)) / (n - K)
    S_B = sum(np.outer(means[k] - m, means[k] - m) for k in y)
    A = np.linalg.inv(np.linalg.cholesky(S))
    U = np.linalg.eigh(A @ S_B @ A.T)[1]
    columns = [-A.T @ U[:, p - 1 - j] for j in range(min(K - 1, p))]
    return [np.column_stack(columns).tolist(), [-w @ m for w in columns]]


def right_svd_centres_argument(X, y):
    X = np.asarray(X, dtype=float)
    (n, p), labels, m = X.shape, np.unique(y), X.mean(axis=0)
    gaps = []
    for k in labels:
        mean = X[y == k].mean(axis=0)
        gaps.append(np.sqrt(np.sum(y == k)) * (mean - m))
        X[y == k] -= mean
    _, spreads, axes = np.linalg.svd(X, full_matrices=False)
    A = axes.T / spreads * np.sqrt(n - len(labels))
    W = A @ np.linalg.svd(np.array(gaps) @ A)[2][: min(len(labels) - 1, p)].T
    return W, -m @ W


def wrong_unweighted_between(X, y):
    """Leaves the class sizes out of S_B."""
    labels, index = np.unique(y, return_inverse=True)
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1][:, ::-1]
    W = A @ U[:, : min(K - 1, p)] * np.sqrt(n - K)
    return W, -X.mean(axis=0) @ W


def wrong_between_about_mean_of_means(X, y):
    """Measures S_B from the plain mean of the class means."""
    labels, index = np.unique(y, return_inverse=True)
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - means.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1][:, ::-1]
    W = A @ U[:, : min(K - 1, p)] * np.sqrt(n - K)
    return W, -X.mean(axis=0) @ W


def wrong_constants_from_mean_of_means(X, y):
    """Puts the zero at the plain mean of the class means."""
    labels, index = np.unique(y, return_inverse=True)
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1][:, ::-1]
    W = A @ U[:, : min(K - 1, p)] * np.sqrt(n - K)
    return W, -means.mean(axis=0) @ W


def wrong_two_class_divisor(X, y):
    """Divides by n - 2 for any number of classes."""
    labels, index = np.unique(y, return_inverse=True)
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1][:, ::-1]
    W = A @ U[:, : min(K - 1, p)] * np.sqrt(n - 2)
    return W, -X.mean(axis=0) @ W


def wrong_classes_from_functions(X, y):
    """Takes K to be M + 1 in the divisor, which fails when p < K - 1."""
    labels, index = np.unique(y, return_inverse=True)
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1][:, ::-1]
    W = A @ U[:, : min(K - 1, p)] * np.sqrt(n - min(K - 1, p) - 1)
    return W, -X.mean(axis=0) @ W


def wrong_best_last(X, y):
    """Keeps the best functions, but in ascending order."""
    labels, index = np.unique(y, return_inverse=True)
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1]
    W = A @ U[:, -min(K - 1, p) :] * np.sqrt(n - K)
    return W, -X.mean(axis=0) @ W


def wrong_unsorted_eig(X, y):
    """Trusts np.linalg.eig to return the largest eigenvalues first."""
    labels, index = np.unique(y, return_inverse=True)
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eig(A @ G.T @ G @ A)[1].real
    W = A @ U[:, : min(K - 1, p)] * np.sqrt(n - K)
    return W, -X.mean(axis=0) @ W


def wrong_at_most_two_functions(X, y):
    """Returns no more than two functions."""
    labels, index = np.unique(y, return_inverse=True)
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1][:, ::-1]
    W = A @ U[:, : min(K - 1, p, 2)] * np.sqrt(n - K)
    return W, -X.mean(axis=0) @ W


def wrong_too_few_features(X, y):
    """Assumes that there are at least K - 1 features."""
    labels, index = np.unique(y, return_inverse=True)
    n, K = len(X), len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1][:, ::-1]
    W = A @ U[:, np.arange(K - 1)] * np.sqrt(n - K)
    return W, -X.mean(axis=0) @ W


def wrong_sorted_rows(X, y):
    """Assumes that the rows are sorted by class."""
    labels, counts = np.unique(y, return_counts=True)
    index = np.repeat(np.arange(len(labels)), counts)
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1][:, ::-1]
    W = A @ U[:, : min(K - 1, p)] * np.sqrt(n - K)
    return W, -X.mean(axis=0) @ W


def wrong_labels_from_one(X, y):
    """Assumes the labels 1 to K."""
    labels, index = np.unique(y), y - 1
    (n, p), K = X.shape, len(labels)
    means = np.array([X[y == k].mean(axis=0) for k in labels])
    V, G = X - means[index], means[index] - X.mean(axis=0)
    values, axes = np.linalg.eigh(V.T @ V)
    A = axes / np.sqrt(values) @ axes.T
    U = np.linalg.eigh(A @ G.T @ G @ A)[1][:, ::-1]
    W = A @ U[:, : min(K - 1, p)] * np.sqrt(n - K)
    return W, -X.mean(axis=0) @ W
