"""Right answers to the assignment `metrics`, in other styles than the reference's."""

import math
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
from scipy import stats


def rmse(y, y_hat):
    return math.dist(y, y_hat) / math.sqrt(len(y))


def rmse__single_precision(y, y_hat):
    return np.sqrt(np.square(np.float32(y) - np.float32(y_hat)).mean())


def r2(y, y_hat):
    mean = sum(y) / len(y)
    left = sum((true - guess) ** 2 for true, guess in zip(y, y_hat, strict=True))
    return 1 - left / sum((true - mean) ** 2 for true in y)


def r2__variance(y, y_hat):
    y, y_hat = np.float32(y), np.float32(y_hat)
    return 1 - np.mean((y_hat - y) ** 2) / (np.var(y) + 1e-12)


def plot_residuals(y, y_hat):
    plt.scatter(y_hat, y - y_hat, c=abs(y - y_hat))
    plt.colorbar()
    plt.hlines(0, min(y_hat), max(y_hat), linestyles="dashed")
    plt.xlabel("prediction")
    plt.ylabel("residual")
    plt.tight_layout()
    plt.show()


def plot_residuals__stems(y, y_hat):
    figure, ax = plt.subplots()
    ax.stem(y_hat, y - y_hat)
    ax.set(xlabel=r"$\hat y$", ylabel=r"$y - \hat y$")
    return figure


def confusion_matrix(y, y_hat, n_classes):
    pairs = Counter(zip(y.tolist(), y_hat.tolist(), strict=True))
    return [[pairs[true, guess] for guess in range(n_classes)] for true in range(n_classes)]


def confusion_matrix__one_hot(y, y_hat, n_classes):
    return np.eye(n_classes)[y].T @ np.eye(n_classes)[y_hat]


def precision_recall_f1(y, y_hat):
    _, fp, fn, tp = np.bincount(2 * y + y_hat, minlength=4)
    return [tp / max(tp + fp, 1), tp / max(tp + fn, 1), 2 * tp / max(2 * tp + fp + fn, 1)]


def precision_recall_f1__guarded(y, y_hat):
    precision, recall = y @ y_hat / (y_hat.sum() + 1e-8), y @ y_hat / (y.sum() + 1e-8)
    return np.array([precision, recall, 2 * precision * recall / (precision + recall + 1e-8)])


def cheapest_threshold(y, score, alarm_cost, miss_cost):
    levels = np.unique(score)
    between = [levels[0] - 1, *(levels[1:] + levels[:-1]) / 2, levels[-1] + 1]

    def cost(t):
        return alarm_cost * sum(score[y == 0] >= t) + miss_cost * sum(score[y == 1] < t)

    return min(reversed(between), key=cost)


def cheapest_threshold__running_total(y, score, alarm_cost, miss_cost):
    best, least, change = math.inf, 0, 0
    for level in sorted(set(score), reverse=True):
        change += sum(-miss_cost if label else alarm_cost for label in y[score == level])
        if change < least:
            best, least = level, change
    return np.float32(best)


def roc_points(y, score):
    order = np.argsort(-score)
    ends_a_run = np.append(np.diff(score[order]) != 0, True)
    alarms, hits = np.cumsum(1 - y[order])[ends_a_run], np.cumsum(y[order])[ends_a_run]
    return [0, *alarms / alarms[-1]], [0, *hits / hits[-1]]


def _mann_whitney(is_positive, score):
    positives, negatives = is_positive.sum(), (~is_positive).sum()
    rank_sum = stats.rankdata(score)[is_positive].sum()
    return (rank_sum - positives * (positives + 1) / 2) / (positives * negatives)


def roc_auc(y, score):
    return _mann_whitney(y == 1, score)


def roc_auc__trapezia(y, score):
    area = last_x = last_y = 0
    for threshold in np.unique(np.float32(score))[::-1]:
        flagged = np.float32(score) >= threshold
        x, height = flagged[y == 0].mean(), flagged[y == 1].mean()
        area, last_x, last_y = area + (x - last_x) * (height + last_y) / 2, x, height
    return area


def average_precision(y, score):
    total = last_recall = 0
    for threshold in sorted(set(score), reverse=True):
        flagged = y[score >= threshold]
        recall = flagged.sum() / y.sum()
        total, last_recall = total + (recall - last_recall) * flagged.mean(), recall
    return total


def dice(a, b):
    first, second = set(np.flatnonzero(a)), set(np.flatnonzero(b))
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1


def dice__guarded(a, b):
    return (2 * np.sum(a * b) + 1e-7) / (np.sum(a) + np.sum(b) + 1e-7)


def iou(a, b):
    return np.mean((a == b)[a + b]) if a.any() or b.any() else 1


def iou__from_sizes(a, b):
    a, b = np.float32(a).ravel(), np.float32(b).ravel()
    return (a @ b + 1e-7) / (a.sum() + b.sum() - a @ b + 1e-7)


def macro_micro_f1(counts):
    tp = np.diag(counts)
    fp, fn = counts.sum(axis=0) - tp, counts.sum(axis=1) - tp
    each = [2 * t / (2 * t + p + n) if t else 0 for t, p, n in zip(tp, fp, fn, strict=True)]
    return [np.mean(each), 2 * tp.sum() / (2 * tp.sum() + fp.sum() + fn.sum())]


def one_vs_rest_auc(y, scores):
    return [_mann_whitney(y == k, scores[:, k]) for k in range(scores.shape[1])]


precision_from_rates = {
    "flagged": "f + p*(t - f)",
    "precision": "1/(1 + f*(1 - p)/(t*p))",
    "break_even": "t/(1/p - 1)",
}
cost_rule = {"if_flagged": "a - a*s", "if_passed": "m*s", "threshold": "1/(1 + m/a)"}
overlap_identity = {"sizes": "2I + (U - I)", "dice": "2/(1 + 1/J)", "iou": "1/(2/D - 1)"}
