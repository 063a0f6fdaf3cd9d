"""Evaluates a formula in scalars, at many points at once."""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np

from emkit.formula.tree import Node


def _factorial(x: float) -> float:
    return math.gamma(x + 1) if -1 < x < 170 else math.nan


ELEMENTWISE: dict[str, Callable[..., Any]] = {
    "neg": np.negative,
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sign": np.sign,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "tanh": np.tanh,
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "factorial": np.vectorize(_factorial, otypes=[float]),
    "pow": np.power,
    "add": lambda *args: reduce(np.add, args),
    "max": lambda *args: reduce(np.maximum, args),
    "min": lambda *args: reduce(np.minimum, args),
}
CONSTANTS = {"pi": math.pi, "e": math.e}


def evaluate_scalars(tree: Node, values: Mapping[str, np.ndarray]) -> Any:
    """All arithmetic is in floats, so 9^9^9 overflows at once instead of taking hours."""
    done: dict[int, Any] = {}

    def value_of(node: Node) -> Any:
        if node.op == "name":
            return values[node.text]
        if not node.args:
            return np.float64(CONSTANTS.get(node.op) or float(node.text))
        if id(node) not in done:
            args = [value_of(arg) for arg in node.args]
            if node.op == "mul":
                result = args[0]
                for sign, factor in zip(node.text[1:], args[1:], strict=True):
                    result = result / factor if sign == "/" else result * factor
            else:
                result = ELEMENTWISE[node.op](*args)
            done[id(node)] = result
        return done[id(node)]

    return value_of(tree)
