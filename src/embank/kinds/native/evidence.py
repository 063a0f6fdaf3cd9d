"""The calls that a student's function received, and how far two results lie apart."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from emkit.compare import is_sequence
from emkit.plain import is_numeric

from ...grader.answers import Call, Outcome, run_trusted
from .suite import GraderOverran

SAME = 2e-5
# An iterative answer stops near its limit, not on it.
NEARLY_RIGHT = 2e-3
_SMALLEST_SCALE = 1e-7


@dataclass(frozen=True, eq=False)
class Evidence:
    """One call that the student's function received, and what the reference does with it."""

    call: Call
    right: Outcome
    in_failed_test: bool

    @cached_property
    def error(self) -> float:
        return distance(self.call.outcome, self.right)

    @property
    def is_wrong(self) -> bool:
        return self.in_failed_test and self.error > SAME


def replay(function: Callable[..., Any], call: Call) -> Outcome:
    try:
        return run_trusted(function, call.args, call.kwargs, detach=True)
    except GraderOverran:
        raise
    except Exception as error:
        return Outcome(error=type(error).__name__, error_text=str(error))


def distance(one: Outcome, other: Outcome) -> float:
    if one.error or other.error:
        return 0 if one.error == other.error else math.inf
    if one.changed_arguments != other.changed_arguments:
        return math.inf
    return value_distance(one.value, other.value)


def value_distance(one: Any, other: Any) -> float:
    """The largest difference as a share of the largest value; infinite if the forms differ."""
    if type(one) is type(other) is float and math.isfinite(one - other):  # as below, but quick
        return abs(one - other) / max(abs(one), abs(other), _SMALLEST_SCALE)
    if is_numeric(one) and is_numeric(other):
        return _array_distance(np.asarray(one), np.asarray(other))
    if is_sequence(one) and is_sequence(other):
        if len(one) != len(other):
            return math.inf
        return max(map(value_distance, one, other), default=0)
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return max((value_distance(one[key], other[key]) for key in one), default=0)
    containers = list | tuple | np.ndarray | dict
    is_comparable = not isinstance(one, containers) and not isinstance(other, containers)
    return 0 if is_comparable and one == other else math.inf


def _array_distance(one: np.ndarray, other: np.ndarray) -> float:
    if one.shape != other.shape or "O" in (one.dtype.kind, other.dtype.kind):
        return math.inf
    kind = complex if "c" in (one.dtype.kind, other.dtype.kind) else float
    one, other = one.astype(kind, copy=False), other.astype(kind, copy=False)
    if one.tobytes() == other.tobytes():
        return 0
    finite = np.isfinite(one)
    if (finite != np.isfinite(other)).any():
        return math.inf
    if not finite.all():
        one, other = np.where(finite, one, 0), np.where(finite, other, 0)
    sizes = np.maximum(np.abs(one), np.abs(other))
    scale = max(sizes.max(initial=0), _SMALLEST_SCALE)
    if one.ndim == 2:  # Columns are features, and may differ in size by orders of magnitude.
        scale = np.maximum(sizes.max(axis=0, initial=0), 1e-2 * scale)
    gap = float((np.abs(one - other) / scale).max(initial=0))
    return gap if math.isfinite(gap) else math.inf
