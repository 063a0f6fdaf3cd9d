"""Right answers to the assignment `optimisation`, in other styles than the reference's."""

import math

import matplotlib.pyplot as plt
import numpy as np
from scipy import linalg


def gradient_descent(grad, w0, eta, steps):
    path = np.empty((steps + 1, len(w0)))
    path[0] = w0
    for t in range(steps):
        path[t + 1] = path[t] - eta * grad(path[t])
    return path


def gradient_descent__list_of_copies(grad, w0, eta, steps):
    w = np.array(w0, dtype=np.float32)
    visited = [w.copy()]
    while len(visited) <= steps:
        w -= eta * grad(w)
        visited.append(w.copy())
    return visited


def _heights(X, y, first, second):
    return np.array([[np.mean((X @ [u, v] - y) ** 2) for u in first] for v in second])


def plot_descent(X, y, path):
    first, second = (np.linspace(w.min() - 0.3, w.max() + 0.3, 40) for w in path.T)
    plt.contourf(first, second, np.log10(_heights(X, y, first, second)), levels=12)
    plt.colorbar(label="log MSE")
    for t in range(len(path) - 1):
        plt.plot(path[t : t + 2, 0], path[t : t + 2, 1], "w.-")
    plt.xlabel("$w_1$")
    plt.ylabel("$w_2$")
    plt.show()


def plot_descent__default_levels(X, y, path):
    weights = np.linspace(-1, 2, 40)
    fig, ax = plt.subplots()
    ax.clabel(ax.contour(weights, weights, _heights(X, y, weights, weights)))
    ax.plot(*path.T)
    ax.scatter(*path[0], label="start")
    ax.set(xlabel="first", ylabel="second")
    return fig


def max_learning_rate(X):
    return X.shape[0] / linalg.svdvals(X)[0] ** 2


def max_learning_rate__power_iteration(X):
    hessian, direction = 2 / len(X) * X.T @ X, np.ones(X.shape[1])
    for _ in range(100):
        direction = hessian @ direction / np.linalg.norm(direction)
    return 2 / np.linalg.norm(direction)


def condition_number(X):
    values = np.linalg.eigvals(np.float32(2 * X.T @ X / len(X)))
    return max(values) / min(values)


def standardise(X):
    columns = []
    for column in X.T:
        centred = column - sum(column) / len(column)
        columns.append(centred / math.sqrt(centred @ centred / len(column)))
    return np.column_stack(columns)


def chord_gap(f, a, b, t):
    return np.interp(t, [0, 1], [f(a), f(b)]) - f(a + t * (b - a))


def classify_critical_point(H):
    signs = {0 if abs(value) < 1e-9 else np.sign(value) for value in np.linalg.eigvals(H).real}
    if {1, -1} <= signs:
        return "saddle"
    if 0 in signs:
        return "inconclusive"
    return "minimum" if 1 in signs else "maximum"


def minibatch_gradient(X, y, w, batch):
    return np.mean([2 * (X[i] @ w - y[i]) * X[i] for i in batch], axis=0)


def cosine_schedule(first, last, steps):
    shares = [math.cos(math.pi * t / (2 * steps - 2)) ** 2 for t in range(steps)]
    return [share * first + (1 - share) * last for share in shares]


def momentum(grad, w0, eta, beta, steps):
    path = [w0, w0]
    for _ in range(steps):
        before, now = path[-2:]
        path.append(now - eta * grad(now) + beta * (now - before))
    return np.vstack(path[1:])


def adam(grad, w0, eta, steps):
    path, gradients = [w0], []
    for t in range(steps):
        gradients.append(grad(path[-1]))
        ages = np.arange(t, -1, -1)
        mean = np.average(gradients, axis=0, weights=0.9**ages)
        square = np.average(np.square(gradients), axis=0, weights=0.999**ages)
        path.append(path[-1] - eta * mean / (square**0.5 + 1e-8))
    return np.stack(path)


def adam__single_precision(grad, w0, eta, steps):
    path = np.zeros((steps + 1, w0.size), dtype=np.float32)
    path[0] = w0
    v, s = np.zeros_like(path[0]), np.zeros_like(path[0])
    for t in range(steps):
        g = np.float32(grad(path[t]))
        v += (1 - 0.9) * (g - v)
        s += (1 - 0.999) * (g * g - s)
        v_hat, s_hat = v / (1 - 0.9 ** (t + 1)), s / (1 - 0.999 ** (t + 1))
        path[t + 1] = path[t] - eta * v_hat / (np.sqrt(s_hat) + 1e-8)
    return path


stability = {
    "slope": "2*a*w - 2*a*m",
    "factor": "-(2*eta*a - 1)",
    "one_step": "0.5/a",
    "limit": "2/(2a)",
}
best_rate = {
    "eta": "1/((L + mu)/2)",
    "factor": "1 - 2 mu/(mu + L)",
    "in_kappa": "1 - 2/(kappa + 1)",
}
which_convex = ["f", "c", "b"]
saddle = {
    "slope": "v (v**2 - 2*a)",
    "curvature": "-2a + 3v^2",
    "best_v": "(2a)^(1/2)",
    "depth": "a^2 - 2 a^2",
    "growth": "1 - eta*(-2*a)",
}
batch_noise = {
    "mean": "b G/b",
    "variance": "b (s/b)^2",
    "spread": "sqrt(eta^2 s^2/b)",
    "batch": "eta^2 s^2/d^2",
}
top_speed = {
    "third": "beta*(beta*g + g) + g",
    "along": "-g/(beta - 1)",
    "across": "g (1 - beta)/(1 - beta^2)",
}
