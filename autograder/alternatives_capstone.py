"""Right answers to `capstone` in other styles."""

from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

claim_precision = {
    "mse_variance": "(3 sigma^4 - sigma^4)/n",
    "rmse_spread": "sqrt(2/n) sigma^2/(2 sigma)",
    "needed": "0.5 q^-2",
}


def clean(X, y):
    first = {}
    for index, row in enumerate(X):
        first.setdefault(tuple(row), index)
    rows = list(first.values())
    return [rows, [y[row] if y[row] >= 20 else y[row] * 102 for row in rows]]


def lock_away(sessions, n_locked):
    first_locked = sorted(set(sessions), reverse=True)[n_locked - 1]
    rows = range(len(sessions) - 1, -1, -1)
    return [r for r in rows if sessions[r] < first_locked], [
        r for r in rows if sessions[r] >= first_locked
    ]


def ridge_predict(X, y, X_new, alpha):
    mean, scale = X.mean(axis=0), X.std(axis=0)
    stacked = np.vstack([(X - mean) / scale, np.sqrt(alpha) * np.eye(X.shape[1])])
    slopes = np.linalg.lstsq(stacked, np.r_[y - y.mean(), np.zeros(X.shape[1])], rcond=None)[0]
    return ((X_new - mean) / scale @ slopes + y.mean()).astype(np.float32)


def out_of_session(model, X, y, sessions):
    y_hat = {}
    for train, test in LeaveOneGroupOut().split(X, groups=sessions):
        train = train[::-1]
        y_hat.update(zip(test, model(X[train], y[train], sessions[train], X[test]), strict=True))
    return [y_hat[row] for row in range(len(y))]


def tuning_curve(X, y, sessions, alphas):
    errors = []
    for alpha in alphas:
        steps = make_pipeline(StandardScaler(), Ridge(alpha=alpha))
        y_hat = cross_val_predict(steps, X, y, groups=sessions, cv=LeaveOneGroupOut())
        errors.append(np.linalg.norm(y_hat - y) / np.sqrt(len(y)))
    return errors


def _terms(X):
    return np.column_stack([X[:, 0] ** -0.5, X[:, 1], X[:, 2], X[:, 3] ** 0.5, np.ones(len(X))])


def fit_predict(X, y, sessions, X_new):
    return _terms(X_new) @ np.linalg.lstsq(_terms(X), y, rcond=None)[0]


def fit_predict__tuned_inside(X, y, sessions, X_new):
    steps = make_pipeline(StandardScaler(), Ridge())
    search = GridSearchCV(steps, {"ridge__alpha": [0.1, 10]}, cv=GroupKFold(2))
    return search.fit(_terms(X), y, groups=sessions).predict(_terms(X_new))


def error_report(y, y_hat, sessions):
    _, index, sizes = np.unique(sessions, return_inverse=True, return_counts=True)
    sums = np.bincount(index, weights=(y - y_hat) ** 2)
    return np.array([np.sqrt(sums.sum() / sizes.sum()), np.sqrt(sums / sizes).std()])


def plot_residuals(y, y_hat):
    plt.scatter(y_hat, y - y_hat, c=y)
    plt.plot([y_hat.min(), y_hat.max()], [0, 0], "k--")
    plt.xlabel("prediction")
    plt.ylabel("residual")
    plt.show()


def bootstrap_rows(specimens, drawn):
    times = Counter(drawn)
    return np.repeat(np.arange(len(specimens)), [times[specimen] for specimen in specimens])
