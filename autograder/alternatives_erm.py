"""Right answers to the assignment `erm`, in other styles than the reference's."""

import math

import matplotlib.pyplot as plt
import numpy as np
from scipy import optimize, special, stats
from sklearn import linear_model, metrics


def mse(y, y_hat):
    total = 0
    for measured, predicted in zip(y, y_hat, strict=True):
        total += (measured - predicted) ** 2
    return total / len(y)


def mse__library(y, y_hat):
    return metrics.mean_squared_error(y, y_hat)


def mse__single_precision(y, y_hat):
    r = np.float32(y) - np.float32(y_hat)
    return r @ r / r.size


def mae(y, y_hat):
    return np.linalg.norm(y - y_hat, 1) / y.size


def mae__loop(y, y_hat):
    return sum(abs(y[i] - y_hat[i]) for i in range(len(y))) / len(y)


def poisson_nll(counts, rate):
    return -np.mean(stats.poisson.logpmf(counts, rate) + special.gammaln(counts + 1))


def poisson_nll__guarded(counts, rate):
    return (rate.sum() - counts @ np.log(rate + 1e-8)) / len(counts)


def cross_entropy(y, p):
    of_truth = [chance if label == 1 else 1 - chance for label, chance in zip(y, p, strict=True)]
    return sum(-math.log(min(max(chance, 0.001), 0.999)) for chance in of_truth) / len(y)


def cross_entropy__library(y, p):
    return metrics.log_loss(y, p.clip(1e-3, 1 - 1e-3))


def mse_gradient(X, y, w):
    r = X.dot(w) - y
    return [2 * np.mean(r * column) for column in X.T]


def mse_gradient__differences(X, y, w):
    def risk(weights):
        return np.mean((X @ weights - y) ** 2)

    return np.array([(risk(w + step) - risk(w - step)) / 2e-4 for step in 1e-4 * np.eye(len(w))])


def least_squares(X, y):
    return np.linalg.inv(X.T @ X) @ X.T @ y


def least_squares__single_precision(X, y):
    q, r = np.linalg.qr(np.float32(X))
    return np.linalg.solve(r, q.T @ np.float32(y))


def least_squares__library(X, y):
    return linear_model.LinearRegression(fit_intercept=False).fit(X, y).coef_


def huber(y, y_hat, delta):
    losses = []
    for r in y - y_hat:
        if -delta < r < delta:
            losses.append(0.5 * r * r)
        else:
            losses.append(delta * abs(r) - 0.5 * delta**2)
    return sum(losses) / len(losses)


def huber__library(y, y_hat, delta):
    return special.huber(delta, y - y_hat).mean()


def plot_losses(r, delta):
    grid = np.linspace(r.min(), r.max(), 400)
    plt.plot(grid, np.column_stack([special.huber(delta, grid), abs(grid), grid * grid]))
    plt.legend(["Huber", "MAE", "MSE"])
    plt.axvline(delta, color="0.8")
    plt.axvline(-delta, color="0.8")
    plt.ylim(0, 10)
    plt.xlabel("r")
    plt.ylabel("L(r)")
    plt.show()


def huber_fit(X, y, delta):
    start = np.zeros(X.shape[1])
    return optimize.least_squares(lambda w: X @ w - y, start, loss="huber", f_scale=delta).x


def huber_fit__scaled_rows(X, y, delta):
    w = np.linalg.pinv(X) @ y
    for _ in range(50):
        root = np.sqrt([1 if abs(r) <= delta else delta / abs(r) for r in y - X @ w])
        w = np.linalg.lstsq(X * root[:, None], y * root, rcond=None)[0]
    return w


gaussian_nll = "0.5 * (r/sigma)**2"
gaussian_to_mse = {
    "total": "N/2 * (log(2*pi*sigma**2) + M/sigma**2)",
    "slope": "N (sigma^2 - M) / sigma^3",
    "best_sigma": "M^0.5",
}
laplace_nll = "-log(exp(-abs(r)/b) / (2*b))"
laplace_to_mae = {"total": "N (log(b) + A/b)", "slope": "N (b - A)/b^2", "best_b": "N A/N"}
poisson_steps = {"nll": "x*w - n*log(w)", "slope": "(w x - n)/w", "best_w": "(C/N)/(S/N)"}
best_constant = {
    "mse_slope": "-2/N * (S - N*c)",
    "mse_best": "1/N * S",
    "mae_slope": "k/N - (N - k)/N",
    "mae_best": "0.5 N",
}
normal_equations = {
    "slope_u": "2/N * (u*A + v*B) - 2*P/N",
    "slope_v": "-2 (Q - u B - v C)/N",
    "best_u": "(P - B Q/C)/(A - B^2/C)",
}
projection = ["e", "b"]
huber_join = {
    "height": "delta**2 * a",
    "slope": "2*delta*a",
    "right": "a delta^2 + 2 a delta (r - delta)",
    "left": "2 a delta abs(r) - a delta^2",
}
