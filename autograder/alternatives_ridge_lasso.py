"""Right answers to the assignment `ridge_lasso`, in other styles."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Circle, Ellipse, Polygon
from sklearn.linear_model import ElasticNet, Lasso, Ridge
from sklearn.model_selection import LeaveOneGroupOut
from sklearn.preprocessing import StandardScaler

ridge_one_weight = {
    "slope": "2*w*(S/N + lam) - 2*P/N",
    "best_w": "(P/N) / (S/N + lam)",
    "shrinkage": "1/(1 + lam*N/S)",
}
corner_condition = {
    "on_edge": "(a - t + s)**2 + (b - s)**2 + 2*rho*(a - t + s)*(b - s)",
    "diamond_slope": "-2(t - a) + 2 rho (b + t - a) - 2b",
    "largest_t": "-(b - a)",
    "disc_slope": "-2 (b + rho (a - t))",
}


def ridge(X, y, lam):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (s / (s**2 + len(y) * lam) * (U.T @ y))


def ridge__single_precision(X, y, lam):
    X, y = X.astype(np.float32), y.astype(np.float32)
    return (
        np.linalg.inv(X.T @ X / len(y) + lam * np.eye(X.shape[1], dtype=np.float32))
        @ X.T
        @ y
        / len(y)
    )


def ridge__library(X, y, lam):
    return Ridge(alpha=len(y) * lam, fit_intercept=False).fit(X, y).coef_


def plot_contact(X, y, w, p):
    axis = np.linspace(-2, 2, 40)
    mse = [[np.mean((X @ [w1, w2] - y) ** 2) for w1 in axis] for w2 in axis]
    fig, ax = plt.subplots()
    fig.colorbar(ax.contourf(axis, axis, np.log(np.add(mse, 0.01)), 10))
    ax.contour(axis, axis, mse, [np.mean((X @ w - y) ** 2)], colors="r")
    t = np.linalg.norm(w, p)
    ax.add_patch(
        Circle((0, 0), t, fill=False) if p == 2 else Polygon([(t, 0), (0, t), (-t, 0), (0, -t)])
    )
    ax.scatter(*np.transpose([w, np.linalg.pinv(X) @ y]), c=["r", "k"])
    ax.set(xlabel="$w_1$", ylabel="$w_2$")
    return fig


def plot_contact__ellipses(X, y, w, p):
    centre = np.linalg.solve(X.T @ X, X.T @ y)
    values, vectors = np.linalg.eigh(X.T @ X)
    sizes = 2 * np.linalg.norm(X @ (w - centre)) / np.sqrt(values)
    tilt = np.degrees(np.arctan2(vectors[1, 0], vectors[0, 0]))
    for share in (0.4, 0.7, 1):
        plt.gca().add_patch(Ellipse(centre, *share * sizes, angle=tilt, fill=False))
    W1, W2 = np.meshgrid(*[np.linspace(-2, 2, 101)] * 2)
    plt.contour(W1, W2, abs(W1) ** p + abs(W2) ** p, [np.sum(abs(w) ** p)])
    plt.plot(*w, "*")
    plt.plot(*centre, "x")
    plt.xlabel("first weight")
    plt.ylabel("second weight")
    plt.show()


def soft_threshold(z, t):
    return [value - t if value > t else value + t if value < -t else 0 for value in z]


def soft_threshold__clip(z, t):
    return (z - np.clip(z, -t, t)).astype(np.float32)


def project_l1(w, t):
    if np.abs(w).sum() <= t:
        return w
    low, high = 0, np.abs(w).max()
    for _ in range(25):
        theta = (low + high) / 2
        sizes = np.maximum(np.abs(w) - theta, 0)
        low, high = (theta, high) if sizes.sum() > t else (low, theta)
    return np.sign(w) * sizes


def coordinate_sweep(X, y, w, lam):
    weights, residual = list(w), y - X @ w
    for j in range(len(w)):
        residual = residual + weights[j] * X[:, j]
        power, plain = np.mean(X[:, j] ** 2), np.mean(X[:, j] * residual)
        weights[j] = (plain - np.clip(plain, -lam / 2, lam / 2)) / power
        residual = residual - weights[j] * X[:, j]
    return weights


def lasso(X, y, lam):
    step = len(y) / (2 * np.linalg.norm(X, 2) ** 2)
    w = np.zeros(X.shape[1])
    for _ in range(1000):
        w = w - step * 2 * X.T @ (X @ w - y) / len(y)
        w = np.sign(w) * np.maximum(np.abs(w) - step * lam, 0)
    return w


def lasso__library(X, y, lam):
    return Lasso(alpha=lam / 2, fit_intercept=False, tol=1e-8).fit(X, y).coef_


def lasso_lambda_max(X, y):
    return max(abs(np.mean(2 * column * y)) for column in X.T)


def plot_path(lams, path, names):
    for j, name in enumerate(names):
        plt.semilogx(lams, path[:, j], "o-", label=name)
    plt.axhline(0, color="k")
    plt.gca().invert_xaxis()
    plt.xlabel("penalty")
    plt.ylabel("coefficient")
    plt.legend()


def plot_path__symmetric_logarithm(lams, path, names):
    _, ax = plt.subplots()
    ax.semilogx(lams, path)
    ax.set_yscale("symlog", linthresh=0.1)
    ax.set(xlabel="lambda", ylabel="weight")
    ax.legend(names)


def elastic_net(X, y, lam1, lam2):
    model = ElasticNet(
        lam1 / 2 + lam2, l1_ratio=lam1 / (lam1 + 2 * lam2), fit_intercept=False, tol=1e-8
    )
    return model.fit(X, y).coef_


def grouped_error(fit, X, y, groups, lam):
    total = 0
    for train, test in LeaveOneGroupOut().split(X, y, groups):
        scaler = StandardScaler().fit(X[train])
        w = fit(scaler.transform(X[train]), y[train] - y[train].mean(), lam)
        total += np.sum((scaler.transform(X[test]) @ w + y[train].mean() - y[test]) ** 2)
    return total / len(y)
