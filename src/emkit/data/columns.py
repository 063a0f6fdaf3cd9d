"""Tables with one row for each atomic column, and what a defect detector makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .haadf import COLUMN_CLASSES

_FEATURES = ("intensity", "width", "ellipticity", "shift")
_PRISTINE = np.array([1.0, 0.45, 1.1, 8.0])
_SCATTER = np.array([0.06, 0.02, 0.02, 1.8])
# The way in which each class differs from a pristine column: unit vectors, in units of _SCATTER.
_SIGNATURES = np.array([[0, 0, 0, 0], [-0.8, 0.6, 0, 0], [0.96, 0.28, 0, 0], [0, 0, 0.6, 0.8]])


@dataclass(frozen=True)
class ColumnTable:
    """N columns, a few of them rich in vacancies.

    Attributes:
        X: Intensity relative to a pristine column, width in Å, ratio of the long axis to the
            short, and shift from the lattice site in pm, shape (N, 4).
        y: 1 for a defect, else 0, shape (N,).
        score: The detector's output between 0 and 1, higher for defects, shape (N,).
            It is the probability of a defect given X.
        names: What each column of X is.
    """

    X: np.ndarray
    y: np.ndarray
    score: np.ndarray
    names: tuple[str, ...]


@dataclass(frozen=True)
class ColumnClasses:
    """N columns of K kinds.

    Attributes:
        X: As in `ColumnTable`, shape (N, 4).
        y: The true class, an index into `classes`, shape (N,).
        scores: The probability of each class given X, shape (N, K).
        predicted: The class with the highest score, shape (N,).
        names: What each column of X is.
        classes: The name of each class.
    """

    X: np.ndarray
    y: np.ndarray
    scores: np.ndarray
    predicted: np.ndarray
    names: tuple[str, ...]
    classes: tuple[str, ...]


def column_classes(
    rng: np.random.Generator,
    n: int = 1000,
    fractions: Sequence[float] = (0.08, 0.04, 0.02),
    separation: float = 3.0,
) -> ColumnClasses:
    """Measure n columns, with these fractions of vacancy, dopant and displaced columns.

    Fewer fractions give fewer classes. Each kind of defect occurs at least once, and lies
    `separation` standard deviations from the pristine columns.
    """
    defects = [max(1, round(fraction * n)) for fraction in fractions]
    sizes = np.array([n - sum(defects), *defects])
    if sizes[0] < 1 or len(sizes) > len(COLUMN_CLASSES):
        raise ValueError("Give at most three fractions, and leave room for pristine columns.")
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    means = separation * _SIGNATURES[: len(sizes)]
    deviations = rng.normal(means[y])
    log_odds = deviations @ means.T - (means**2).sum(axis=1) / 2 + np.log(sizes)
    odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    scores = odds / odds.sum(axis=1, keepdims=True)
    X = _PRISTINE + _SCATTER * deviations
    return ColumnClasses(
        X, y, scores, scores.argmax(axis=1), _FEATURES, COLUMN_CLASSES[: len(sizes)]
    )


def column_table(
    rng: np.random.Generator, n: int = 2000, defect_fraction: float = 0.02, separation: float = 2.8
) -> ColumnTable:
    """Measure n columns. Defects lie `separation` standard deviations from the rest."""
    table = column_classes(rng, n, (defect_fraction,), separation)
    return ColumnTable(table.X, table.y, table.scores[:, 1], table.names)
