"""Right answers to the assignment `generalisation`, written in other styles."""

import random

import matplotlib.pyplot as plt
import numpy as np


def _mse(weights, x, y):
    return sum((np.polyval(weights, a) - b) ** 2 for a, b in zip(x, y, strict=True)) / len(x)


def polynomial_features(x, degree):
    return [[value**power for power in range(degree + 1)] for value in x]


def polynomial_features__single_precision(x, degree):
    return np.vander(x.astype(np.float32), degree + 1, increasing=True)


def fit_polynomial(x, y, degree):
    return np.polyfit(x, y, degree)[::-1]


def fit_polynomial__normal_equations(x, y, degree):
    X = np.vander(x, degree + 1, increasing=True)
    return np.linalg.inv(X.T @ X) @ X.T @ y


def error_curves(x_train, y_train, x_val, y_val, degrees):
    fits = [np.polyfit(x_train, y_train, degree) for degree in degrees]
    return [_mse(w, x_train, y_train) for w in fits], [_mse(w, x_val, y_val) for w in fits]


def plot_error_curves(degrees, train_errors, val_errors, noise):
    plt.scatter(degrees, val_errors)
    plt.scatter(degrees, train_errors)
    plt.plot(degrees, np.full(len(degrees), noise * noise), "k--")
    plt.yscale("log")
    plt.xlabel("d")
    plt.ylabel("error")
    plt.legend(["held out", "fitted"])
    plt.show()


def simulate_refits(measure, x, grid, degree, n_refits):
    shifts = np.column_stack([measure(x) for _ in range(n_refits)])
    return (np.vander(grid, degree + 1) @ np.polyfit(x, shifts, degree)).T


def bias_variance(predictions, truth):
    total = np.mean((predictions - truth) ** 2)
    variance = np.mean((predictions - predictions.mean(axis=0)) ** 2)
    return [total - variance, variance]


def bias_variance__single_precision(predictions, truth):
    misses = (predictions - truth).astype(np.float32)
    return np.array([np.square(misses.mean(axis=0)).mean(), misses.var(axis=0).mean()])


def learning_curve(x_train, y_train, x_val, y_val, degree, sizes):
    errors = np.empty((2, len(sizes)))
    for column, n in enumerate(sizes):
        weights = np.polyfit(x_train[:n], y_train[:n], degree)
        errors[:, column] = _mse(weights, x_train[:n], y_train[:n]), _mse(weights, x_val, y_val)
    return errors


def early_stopping(val_errors, patience):
    for last in range(len(val_errors)):
        best = np.argmin(val_errors[: last + 1])
        if last - best >= patience:
            return best, last
    return np.argmin(val_errors), len(val_errors) - 1


def three_way_split(n, n_val, n_test, seed):
    sets = np.repeat([0, 1, 2], [n - n_val - n_test, n_val, n_test])
    np.random.default_rng(seed).shuffle(sets)
    return [np.flatnonzero(sets == which) for which in range(3)]


def three_way_split__lists(n, n_val, n_test, seed):
    rows = random.Random(seed).sample(range(n), n)
    return rows[n_val + n_test :], rows[n_test : n_val + n_test], rows[:n_test]


def kfold_indices(n, k):
    for fold in range(k):
        yield [row for row in range(n) if row % k != fold], list(range(fold, n, k))


def kfold_indices__shuffled(n, k):
    folds = np.array_split(np.random.default_rng().permutation(n), k)
    return [[np.concatenate(folds[:i] + folds[i + 1 :]), folds[i]] for i in range(k)]


def cross_validate(x, y, degree, folds):
    return [_mse(np.polyfit(x[train], y[train], degree), x[test], y[test]) for train, test in folds]


def choose_degree(degrees, scores):
    best = min(scores, key=np.mean)
    limit = np.mean(best) + (np.var(best) / len(best)) ** 0.5
    return next(d for d, row in zip(degrees, scores, strict=True) if np.mean(row) <= limit)


decomposition = {
    "prediction": "v + m*m",
    "measurement": "(n f**2 + sigma**2)/n",
    "product": "f*m",
    "error": "m^2 - 2 m f + f^2 + v + sigma^2/n",
}
shrinkage = {
    "bias": "c f - f",
    "variance": "(c sigma)^2",
    "slope": "2 c (f^2 + sigma^2) - 2 f^2",
    "best_c": "1/(1 + (sigma/f)^2)",
}
optimism = {
    "train": "(1 - p/n) sigma^2",
    "variance": "p sigma^2/n",
    "fresh": "sigma^2 (n + p)/n",
    "noise": "T/(1 - p/n)",
}
