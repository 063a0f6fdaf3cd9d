"""Failures whose message a student may read."""

from collections.abc import Callable
from typing import Any

import numpy as np

from emkit.compare import Mismatch, as_array, as_items


class Failure(Mismatch):
    """A failed check that may name its mistakes, and may keep a share of the marks."""

    def __init__(self, message: str, *mistakes: str, credit: float = 0) -> None:
        super().__init__(message)
        self.mistakes = mistakes
        self.credit = credit


def expect(condition: object, message: str, mistake: str | None = None, credit: float = 0) -> None:
    """Fail with a message for the student, which must hold no hidden value."""
    __tracebackhide__ = True
    if not condition:
        raise Failure(message, *([mistake] if mistake else []), credit=credit)


def expect_each(*parts: tuple[float, Callable[[], None]]) -> None:
    """Run every part, each worth its share of the marks, so that one fault hides no other."""
    __tracebackhide__ = True
    failures, credit = [], 0.0
    for share, part in parts:
        try:
            part()
        except Failure as failure:
            failures.append(failure)
            credit += share * failure.credit
        else:
            credit += share
    if failures:
        mistakes = (name for failure in failures for name in failure.mistakes)
        raise Failure(" ".join(map(str, failures)), *mistakes, credit=credit)


def as_indices(value: Any, n: int, what: str = "the result") -> np.ndarray:
    """Whole numbers from 0 to n - 1, as a 1-D array."""
    subject = what[0].upper() + what[1:]
    array = as_array(list(value) if isinstance(value, set) else value, (None,), what)
    expect(array.dtype != bool or not array.size, f"{subject} is a mask; expected row indices.")
    expect(np.all(array == np.round(array)), f"{subject} holds fractions; expected row indices.")
    expect(np.all((array >= 0) & (array < n)), f"{subject} holds an index that no row has.")
    return array.astype(int)


def as_folds(value: Any, n: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Pairs (train, test) of indices into n rows."""
    pairs = [
        as_items(fold, 2, "each fold, a pair (train, test),") for fold in as_items(value, None)
    ]
    return [
        (as_indices(train, n, "a training set"), as_indices(test, n, "a test set"))
        for train, test in pairs
    ]
