"""Fillers: answers that have the right type and shape, and no content.

An answer that does no better than one of them has shown nothing, and earns nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from emkit.notebook import Outline
from emkit.plain import is_numeric

from .answers import Outcome, TrustedAnswers, run_trusted

# From an array of the right result, and the call's arguments, to what stands in its place.
Fill = Callable[[np.ndarray, tuple[Any, ...]], Any]


def _noise(right: np.ndarray, arguments: tuple[Any, ...]) -> Any:
    """Values that are plausible, such as shares and indices, and are never right by luck."""
    rng = np.random.default_rng(0)
    if right.dtype.kind == "b":
        return ~right
    if right.dtype.kind not in "iu" or not right.size:
        return rng.uniform(0.1, 0.9, right.shape)
    low, span = right.min(), np.ptp(right)
    if not span:
        return right + 1
    return low + (right - low + rng.integers(1, span + 1, right.shape)) % (span + 1)


def _argument(right: np.ndarray, arguments: tuple[Any, ...]) -> Any:
    fitting = (each for each in arguments if is_numeric(each) and np.shape(each) == right.shape)
    return next(fitting, np.zeros_like(right))


FILLS: dict[str, Fill] = {
    "zeros": lambda right, _: np.zeros_like(right),
    "ones": lambda right, _: np.ones_like(right),
    "random numbers": _noise,
    "an argument, unchanged": _argument,
}


@dataclass(frozen=True)
class _Filling:
    fill: Fill
    arguments: tuple[Any, ...]

    def of(self, right: Any) -> Any:
        if is_numeric(right):
            filled = np.array(self.fill(np.asarray(right), self.arguments))
            return filled if filled.ndim else filled.item()
        if isinstance(right, list | tuple | set):
            return type(right)(map(self.of, right))
        if isinstance(right, dict):
            return {key: self.of(item) for key, item in right.items()}
        return "?"


class Filler(TrustedAnswers):
    """The reference, but for one function, whose results are filled in."""

    def __init__(self, outline: Outline, names: dict[str, Any], exercise: str, fill: Fill) -> None:
        super().__init__(outline, names)
        self.exercise = exercise
        self.fill = fill

    def invoke(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome:
        if name != self.exercise:
            return super().invoke(name, args, kwargs)
        try:
            # On copies, or a spy would credit the filler with the reference's work.
            right = run_trusted(self.names[name], args, kwargs, detach=True).value
        except Exception:  # Refusing a bad input is work too.
            right = 0.0
        return Outcome(_Filling(self.fill, args).of(right))
