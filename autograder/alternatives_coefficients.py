"""Right answers to the assignment `coefficients`, written in other styles."""

import matplotlib.pyplot as plt
import numpy as np


def raw_coefficients(X, y):
    design = np.column_stack([np.ones(len(y)), X])
    intercept, *slopes = np.linalg.inv(design.T @ design) @ design.T @ y
    return slopes, intercept


def standardised_coefficients(X, y):
    weights = np.linalg.pinv(np.c_[X, np.ones(len(y))]) @ y
    return list(weights[:-1] * np.std(X, axis=0))


def standardised_coefficients__single_precision(X, y):
    X, y = X.astype(np.float32), y.astype(np.float32)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.linalg.solve(Z.T @ Z, Z.T @ (y - y.mean()))


def explain_prediction(X, slopes, x_new):
    return np.mean((x_new - X) * slopes, axis=0)


def bootstrap_fits(fit, X, y, resamples):
    table = np.column_stack([X, y])
    return [list(fit(sample[:, :-1], sample[:, -1])) for sample in table[np.sort(resamples)]]


def summarise_spread(refits, level):
    low = [np.percentile(column, 50 - 50 * level) for column in refits.T]
    high = [np.percentile(column, 50 + 50 * level) for column in refits.T]
    return np.array([low, high, np.count_nonzero(refits < 0, axis=0) / len(refits)])


def plot_intervals(names, estimates, low, high):
    places = range(len(names))
    plt.vlines(places, low, high)
    plt.scatter(places, estimates)
    plt.hlines(0, -0.5, len(names) - 0.5)
    plt.xticks(places, names)
    plt.ylabel("coefficient")
    plt.show()


def plot_intervals__loop(names, estimates, low, high):
    _, ax = plt.subplots()
    for j, name in enumerate(names):
        ax.plot([name, name], [low[j], high[j]])
        ax.plot(name, estimates[j], "s")
    ax.plot([0, len(names) - 1], [0, 0], "k:")
    ax.set_ylabel("at% per standard deviation")


def specimen_rows(specimens, drawn):
    return np.repeat(np.arange(len(specimens)), [list(drawn).count(label) for label in specimens])


def vif(X):
    return np.diag(np.linalg.inv(np.corrcoef(X, rowvar=False)))


def vif__single_precision(X):
    X = X.astype(np.float32)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return len(Z) * np.sum(np.linalg.pinv(Z) ** 2, axis=1)


def merge_features(X, groups):
    return [[sum(row[j] for j in group) for group in groups] for row in X]


rescaling = {
    "slope": "s*w",
    "intercept": "m w + b",
    "new_raw": "w k^-1",
    "new_standardised": "(w/k) (k s)",
}
pair_weights = {
    "u": "(r b - a)/((r - 1) (r + 1))",
    "total": "(a - r b + b - r a)/(1 - r^2)",
    "flip": "a/r",
}
ridge_pair = {
    "total": "(b + a)/(r + lam + 1)",
    "difference": "(b - a)/(r - 1 - lam)",
    "u": "((a + b)/(1 + lam + r) + (a - b)/(1 + lam - r))/2",
}
