"""Right answers to `leakage` in other styles: loops for pipelines, and pipelines for loops."""

import matplotlib.pyplot as plt
import numpy as np
from scipy.spatial import KDTree
from sklearn.base import clone
from sklearn.metrics import r2_score
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneOut,
    cross_val_predict,
    cross_val_score,
)
from sklearn.pipeline import Pipeline

sibling_odds = {"alone": "f^m / f", "mse": "(1 - p) 0 + p (v + v)", "r2": "1 - 2 p v / v"}


def _pooled(y, y_hat):
    return 1 - np.mean((y - y_hat) ** 2) / np.var(y)


def _flat(crops):
    return crops.reshape(len(crops), -1)


def group_folds(groups, k):
    fold_of = {}
    for label in groups:
        fold_of.setdefault(label, len(fold_of) % k)
    for fold in range(k):
        test = [row for row, label in enumerate(groups) if fold_of[label] == fold]
        yield [row for row in range(len(groups)) if row not in test], test


def group_folds__sklearn(groups, k):
    return list(GroupKFold(k).split(groups, groups=groups))


def plot_collapse(y, shuffled, grouped):
    fig, axes = plt.subplots(1, 2, sharey=True)
    for ax, y_hat, title in zip(axes, [shuffled, grouped], ["Leaky", "Honest"], strict=True):
        ax.scatter(y, y_hat)
        ax.plot([y.min(), y.max()], [y.min(), y.max()], "k--")
        ax.set(title=title, xlabel="measured")
    axes[0].set_ylabel("predicted")
    return fig


def plot_collapse__pyplot(y, shuffled, grouped):
    plt.scatter(y, shuffled, label="random")
    plt.scatter(y, grouped, label="by specimen")
    plt.plot(y, y, "k")
    plt.xlabel("true")
    plt.ylabel("predicted")
    plt.legend()
    plt.show()


def repair_group(model, X, y, specimens):
    y_hat = np.zeros(len(y))
    for name in set(specimens):
        test = specimens == name
        model.fit(X[~test], y[~test])
        y_hat[test] = model.predict(X[test])
    return _pooled(y, y_hat)


def repair_group__pipeline(model, X, y, specimens):
    steps = Pipeline([("model", model)])
    return r2_score(y, cross_val_predict(steps, X, y, groups=specimens, cv=GroupKFold(5)))


def repair_group__watches_training_error(model, X, y, specimens):
    y_hat = np.zeros(len(y))
    for train, test in GroupKFold(2).split(X, y, specimens):
        fitted = clone(model).fit(X[train].astype(np.float32), y[train])
        print("training R²:", fitted.score(X[train], y[train]))
        y_hat[test] = fitted.predict(X)[test]
    return _pooled(y, y_hat)


def guard_band(starts, size, test):
    taken = {column for i in test for column in range(starts[i], starts[i] + size)}
    return [i for i, start in enumerate(starts) if taken.isdisjoint(range(start, start + size))][
        ::-1
    ]


def nearest_train_distance(X_train, X_test):
    return KDTree(X_train).query(X_test)[0]


def nearest_train_distance__expanded(X_train, X_test):
    squares = (X_test**2).sum(1)[:, None] - 2 * X_test @ X_train.T + (X_train**2).sum(1)
    return np.sqrt(np.maximum(squares.min(axis=1), 0)).astype(np.float32)


def repair_duplicate(model, crops, y):
    X = np.vstack([_flat(crops), _flat(np.flip(crops, axis=2))])
    source = np.tile(np.arange(len(y)), 2)
    y_hat = cross_val_predict(model, X, y[source], groups=source, cv=GroupKFold(3))
    return r2_score(y, y_hat[: len(y)])


def repair_duplicate__loop(model, crops, y):
    y_hat = []
    for i, crop in enumerate(crops):
        others, labels = np.delete(crops, i, axis=0), np.delete(y, i)
        model.fit(np.vstack([_flat(others[:, :, ::-1]), _flat(others)]), np.tile(labels, 2))
        y_hat.append(model.predict(crop.reshape(1, -1))[0])
    return _pooled(y, np.array(y_hat))


def chronological_split(times, n_test, gap):
    later = [sum(other > time for other in times) for time in times]
    train = [row for row, count in enumerate(later) if count >= n_test + gap]
    return [train, [row for row, count in enumerate(later) if count < n_test]]


def repair_temporal(model, X, y, times, n_test, delay):
    order = np.argsort(times)
    X, y, times = X[order], y[order], times[order]
    stop = np.searchsorted(times, times[-n_test] - delay, side="right")
    steps = Pipeline([("model", model)]).fit(X[:stop], y[:stop])
    errors = [steps.predict(X[[row]])[0] - y[row] for row in range(-n_test, 0)]
    return np.linalg.norm(errors) / np.sqrt(n_test)


def repair_temporal__scorer(model, X, y, times, n_test, delay):
    test = np.argsort(-times)[:n_test]
    split = np.flatnonzero(times + delay <= times[test[-1]]), test
    return -cross_val_score(model, X, y, cv=[split], scoring="neg_root_mean_squared_error")[0]


def repair_temporal__predicts_every_frame(model, X, y, times, n_test, delay):
    start = sorted(times)[-n_test]
    known = start - times >= delay
    misses = model.fit(X[known], y[known]).predict(X) - y
    return np.sqrt(np.mean(misses[times >= start] ** 2))


def honest_score(X, y, groups):
    y_hat = np.zeros(len(y))
    for name in np.unique(groups):
        train = groups != name
        Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
        centred = y[train] - y[train].mean()
        Z = Z[:, np.argsort(-np.abs(centred @ Z[train]))[:20]]
        w = np.linalg.solve(Z[train].T @ Z[train] + np.eye(20), Z[train].T @ centred)
        y_hat[~train] = Z[~train] @ w + y[train].mean()
    return _pooled(y, y_hat)


def repair_preprocessing(scaler, selector, model, X, y):
    y_hat = np.zeros(len(y))
    for train, test in KFold(3, shuffle=True, random_state=1).split(X):
        chosen = selector.fit_transform(scaler.fit_transform(X[train]), y[train])
        model.fit(chosen, y[train])
        y_hat[test] = model.predict(selector.transform(scaler.transform(X[test])))
    return _pooled(y, y_hat)


def repair_preprocessing__transforms_all_rows(scaler, selector, model, X, y):
    y_hat = np.zeros(len(y))
    for fold in range(2):
        test = np.arange(len(y)) % 2 == fold
        Z = clone(scaler).fit(X[~test]).transform(X)
        Z = clone(selector).fit(Z[~test], y[~test]).transform(Z)
        y_hat[test] = clone(model).fit(Z[~test], y[~test]).predict(Z[test])
    return _pooled(y, y_hat)


def repair_preprocessing__pipeline(scaler, selector, model, X, y):
    steps = Pipeline([("scale", scaler), ("select", selector), ("model", model)])
    score = r2_score(y, cross_val_predict(steps, X, y, cv=KFold(4, shuffle=True, random_state=0)))
    steps.fit(X, y)
    return score


def repair_preprocessing__mask(scaler, selector, model, X, y):
    y_hat = np.zeros(len(y))
    for train, test in KFold(2).split(X):
        Z = scaler.fit(X[train]).transform(X)
        Z = Z[:, selector.fit(Z[train], y[train]).get_support()]
        y_hat[test] = model.fit(Z[train], y[train]).predict(Z[test])
    return _pooled(y, y_hat)


def repair_target(model, X, y, names):
    known = "coating_thickness crack_density nickel_fraction particle_size rated_capacity"
    X = np.column_stack([X[:, names.index(name)] for name in known.split()])
    y_hat = [
        model.fit(X[train], y[train]).predict(X[test])[0] for train, test in LeaveOneOut().split(X)
    ]
    return _pooled(y, np.array(y_hat))


def repair_target__zeroed(model, X, y, names):
    blanked = np.where(np.isin(names, ["rock_salt_depth", "cost_per_mah"]), 0, X)
    return r2_score(y, cross_val_predict(Pipeline([("model", model)]), blanked, y, cv=2))
