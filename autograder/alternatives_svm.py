"""Right answers to the assignment `svm`, in other styles."""

import math

import matplotlib.pyplot as plt
import numpy as np

slack_to_hinge = {"bound": "-(m - 1)", "least": "(1 - m + abs(1 - m))/2", "depth": "d*L"}
one_pattern_slopes = {"short_w": "w - C x/y", "short_b": "-y*C", "safe_w": "2 w/2"}


def signed_distance(X, w, b):
    return [(np.dot(row, w) + b) / math.hypot(*w) for row in X]


def margin_width(w):
    return np.float32(2 * np.sum(w**2) ** -0.5)


def hinge(y, z):
    return [
        0 if label * score >= 1 else 1 - label * score for label, score in zip(y, z, strict=True)
    ]


def hinge__single_precision(y, z):
    return np.clip(1 - y * z, 0, None).astype(np.float32)


def plot_hinge(m):
    fine = np.linspace(m[0], m[-1], 300)
    plt.plot([m[0], 0, 0, m[-1]], [1, 1, 0, 0], label="errors")
    plt.plot([m[0], 1, m[-1]], [1 - m[0], 0, 0], label="hinge")
    plt.plot(fine, 1 - 2 * fine + fine**2, label="least squares")
    plt.axvline(0, color="0.8")
    plt.ylim(-0.1, 3)
    plt.xlabel("m")
    plt.ylabel("loss")
    plt.legend()
    plt.show()


def plot_hinge__steps(m):
    _, ax = plt.subplots()
    ax.step(m, m <= 0, where="post")
    ax.plot(m, np.clip(1 - m, 0, None), m, (1 - m) ** 2)
    ax.legend(["0-1", "hinge", "squared"])
    ax.set(xlabel="agreement", ylabel="loss")


def svm_objective(X, y, w, b, C):
    total = 0.5 * np.linalg.norm(w) ** 2
    for row, label in zip(X, y, strict=True):
        total += C * max(0, 1 - label * (row @ w + b))
    return total


def svm_subgradient(X, y, w, b, C):
    for_w, for_b = w.copy(), 0
    for row, label in zip(X, y, strict=True):
        if label * (row @ w + b) <= 1:
            for_w -= C * label * row
            for_b -= C * label
    return [list(for_w), for_b]


def svm_subgradient__half_at_the_kink(X, y, w, b, C):
    pulls = C * y * np.heaviside(1 - y * (X @ w + b), 0.5)
    return (w - X.T @ pulls).astype(np.float32), -pulls.sum()


def train_svm(X, y, C):
    """Repeated least squares on a parabola that lies above each hinge."""
    signed = y[:, None] * np.column_stack([X, np.ones(len(y))])
    penalty = np.diag([1.0] * X.shape[1] + [0])
    both = np.zeros(X.shape[1] + 1)
    for _ in range(100):
        gap = np.maximum(np.abs(1 - signed @ both), 1e-6)
        weighted = signed.T * C / (2 * gap)
        both = np.linalg.solve(penalty + weighted @ signed, weighted @ (1 + gap))
    return both[:-1], both[-1]


def train_svm__recipe_with_edges_short(X, y, C):
    w, b = np.zeros(X.shape[1]), 0
    for k in range(600):
        short = y * (X @ w + b) <= 1
        w -= (w - C * y[short] @ X[short]) / (k + 1)
        b += C * y[short].sum() / (k + 1)
    return w, b


def support_vectors(X, y, w, b):
    return [i for i in range(len(y)) if y[i] * (X[i] @ w + b) <= 1 + 1e-3]


def plot_margin(X, y, w, b):
    plt.scatter(X[:, 0], X[:, 1], c=y, cmap="coolwarm")
    first, second = np.meshgrid(np.linspace(-4, 4, 30), np.linspace(-4, 4, 30))
    plt.contour(first, second, w[0] * first + w[1] * second + b, [-1, 0, 1])
    plt.scatter(*X[y * (X @ w + b) <= 1.001].T, s=120, facecolors="none", edgecolors="k")
    plt.xlabel("radius")
    plt.ylabel("intensity")


def plot_margin__point_by_point(X, y, w, b):
    _, ax = plt.subplots()
    for row, label in zip(X, y, strict=True):
        ax.plot(*row, "bo" if label < 0 else "ro")
        if label * (row @ w + b) <= 1.001:
            ax.plot(*row, "kx")
    for z in (-1, 0, 1):
        ax.axline((0, (z - b) / w[1]), slope=-w[0] / w[1])
    ax.set(xlabel="$x_1$", ylabel="$x_2$")


def rbf_kernel(A, B, gamma):
    return np.exp(gamma * (2 * A @ B.T - np.add.outer((A**2).sum(1), (B**2).sum(1))))


def rbf_kernel__loops(A, B, gamma):
    return [[math.exp(-gamma * math.dist(a, b) ** 2) for b in B] for a in A]


def plot_margin__circles(X, y, w, b):
    _, ax = plt.subplots()
    ax.scatter(*X.T, c=np.where(y > 0, "r", "b"))
    for row in X[y * (X @ w + b) <= 1.001]:
        ax.add_patch(plt.Circle(row, 0.12, fill=False))
    heights = np.array([-3, 3])
    for z in (-1, 0, 1):
        ax.plot((z - b - w[1] * heights) / w[0], heights)
    ax.set(xlabel="radius", ylabel="intensity")
