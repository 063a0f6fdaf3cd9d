"""Evaluates a formula in vectors and matrices, at many points at once.

Every value has the shape (points, rows, columns): a vector is a column, and a scalar is 1 by 1.
"""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from emkit.formula.errors import FormError
from emkit.formula.evaluate import CONSTANTS, ELEMENTWISE
from emkit.formula.tree import Node

_STEP = 1e-4


class _Identity(NamedTuple):
    """A multiple of I, whose size is that of whatever it meets."""

    scale: np.ndarray


_Value = np.ndarray | _Identity


class MatrixEvaluator:
    def __init__(self, values: Mapping[str, np.ndarray], sizes: Mapping[str, int]) -> None:
        self.values, self.sizes = values, sizes

    def array(self, node: Node) -> np.ndarray:
        value = self._value(node)
        if isinstance(value, _Identity):
            raise FormError(
                "The size of I is unknown here. Add it to a matrix, or multiply by one."
            )
        return value

    def _value(self, node: Node) -> _Value:
        match node.op:
            case "name":
                return self.values[node.text]
            case "number" | "pi" | "e":
                return np.full((1, 1, 1), CONSTANTS.get(node.op) or float(node.text))
            case "identity":
                return _Identity(np.ones((1, 1, 1)))
            case "add":
                return reduce(self._add, map(self._value, node.args))
            case "mul":
                result = self._value(node.args[0])
                for sign, factor in zip(node.text[1:], node.args[1:], strict=True):
                    result = self._multiply(result, self._value(factor), sign)
                return result
            case "neg":
                return self._multiply(-np.ones((1, 1, 1)), self._value(node.args[0]), "*")
            case "inv":
                return self._inverse(self._value(node.args[0]))
            case "pow":
                return self._power(self._value(node.args[0]), self.array(node.args[1]))
            case "subs":
                return self._with(node.args[1].text, self.array(node.args[2])).array(node.args[0])
            case "diff":
                return self._derivative(node.args[0], node.args[1].text)
        return self._function(node.op, [self.array(arg) for arg in node.args])

    def _function(self, name: str, args: list[np.ndarray]) -> np.ndarray:
        first = args[0]
        if name == "transpose":
            return first.swapaxes(1, 2)
        if name in ("sum", "mean", "max", "min") and len(args) == 1:
            return getattr(first, name)(axis=(1, 2), keepdims=True)
        if name == "trace":
            return np.trace(self._square(first), axis1=1, axis2=2)[:, None, None]
        if name == "norm":
            if not _is_scalar(args[1]):
                raise FormError("The order of a norm must be a number, as in norm(w, 1).")
            return (np.abs(first) ** args[1]).sum(axis=(1, 2), keepdims=True) ** (1 / args[1])
        self._require_alike(*args)
        return ELEMENTWISE[name](*args)

    def _add(self, a: _Value, b: _Value) -> _Value:
        if isinstance(a, _Identity):
            return _Identity(a.scale + b.scale) if isinstance(b, _Identity) else self._add(b, a)
        if isinstance(b, _Identity):
            if _is_scalar(a):
                raise FormError("A number cannot be added to I. Multiply the number by I first.")
            return self._square(a) + b.scale * np.eye(a.shape[1])
        self._require_alike(a, b)
        return a + b

    def _multiply(self, a: _Value, b: _Value, sign: str) -> _Value:
        if sign == "/":
            if isinstance(b, _Identity) or min(b.shape[1:]) > 1:
                raise FormError("One cannot divide by a matrix. Multiply by inv(...) instead.")
            b = 1 / b
        if isinstance(a, _Identity):
            if isinstance(b, _Identity):
                return _Identity(a.scale * b.scale)
            return _Identity(a.scale * b) if _is_scalar(b) else a.scale * b
        if isinstance(b, _Identity):
            return self._multiply(b, a, "*")
        if _is_scalar(a) or _is_scalar(b):
            return a * b
        if sign != "/" and a.shape[2] == b.shape[1]:
            return a @ b
        if sign == "@" and a.shape[2] == 1 and a.shape[1] == b.shape[1]:
            # As in numpy, where a vector has no direction: w @ w, and r @ X.
            return b.swapaxes(1, 2) @ a
        if sign != "@" and a.shape[1:] == b.shape[1:] and (sign != " " or 1 in a.shape[1:]):
            return a * b
        raise FormError(
            f"The shapes do not fit in a product: {self._shape(a)} times {self._shape(b)}. "
            "Check the order and the transposes."
        )

    def _power(self, base: _Value, exponent: np.ndarray) -> _Value:
        if isinstance(base, np.ndarray) and (1 in base.shape[1:] or base.shape[1] != base.shape[2]):
            if min(base.shape[1:]) > 1 and (exponent < 0).any():
                self._square(base)
            self._require_alike(base, exponent)
            return base**exponent
        power = exponent.flat[0]
        if exponent.size > 1 or power not in range(-16, 17):
            raise FormError("A matrix can be raised only to a small whole power, such as -1 or 2.")
        base = self._inverse(base) if power < 0 else base
        if isinstance(base, _Identity):
            return _Identity(base.scale ** abs(power))
        return np.linalg.matrix_power(base, int(abs(power)))

    def _inverse(self, value: _Value) -> _Value:
        if isinstance(value, _Identity):
            return _Identity(1 / value.scale)
        try:
            return np.linalg.inv(self._square(value))
        except np.linalg.LinAlgError:
            raise FormError("The formula inverts a matrix that has no inverse.") from None

    def _with(self, name: str, value: np.ndarray) -> "MatrixEvaluator":
        self._require_alike(self.values[name], value)
        filled = value + np.zeros_like(self.values[name])
        return MatrixEvaluator({**self.values, name: filled}, self.sizes)

    def _derivative(self, node: Node, name: str) -> np.ndarray:
        """By central differences: the gradient of a scalar, or the Jacobian of a vector."""
        at = self.values[name]
        slopes = []
        for step in _STEP * np.eye(at[0].size).reshape(-1, *at.shape[1:]):
            above, below = (self._with(name, at + side * step).array(node) for side in (1, -1))
            slopes.append((above - below) / (2 * _STEP))
        if _is_scalar(at):
            return slopes[0]
        if _is_scalar(slopes[0]):
            return np.concatenate(slopes, axis=1).reshape(-1, *at.shape[1:])
        if at.shape[2] > 1 or min(slopes[0].shape[1:]) > 1:
            raise FormError("diff gives gradients and Jacobians, but nothing with three axes.")
        return np.stack([slope.reshape(len(slope), -1) for slope in slopes], axis=2)

    def _square(self, value: np.ndarray) -> np.ndarray:
        if value.shape[1] != value.shape[2]:
            raise FormError(
                f"A square matrix is needed where the formula has {self._shape(value)}."
            )
        return value

    def _require_alike(self, *values: np.ndarray) -> None:
        arrays = [value for value in values if not _is_scalar(value)]
        for other in arrays[1:]:
            if other.shape[1:] != arrays[0].shape[1:]:
                raise FormError(
                    f"The shapes do not fit: {self._shape(arrays[0])} is combined with "
                    f"{self._shape(other)}. Check the order and the transposes."
                )

    def _shape(self, value: np.ndarray) -> str:
        names = {size: name for name, size in self.sizes.items()}
        return "({}, {})".format(*(names.get(size, size) for size in value.shape[1:]))


def _is_scalar(value: np.ndarray) -> bool:
    return value.shape[1:] == (1, 1)
