"""Reduce whatever an answer returns to plain data, so that every right form compares alike."""

import dataclasses
import itertools
import numbers
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

MAX_ITEMS = 200_000
MAX_DEPTH = 20
ARRAY_KINDS = "biufcU"
OPAQUE_KINDS = ("a function", "a figure", "an endless or huge collection", "an object")


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not data."""

    kind: str = "an object"


class _TooLarge(Exception):
    pass


def to_plain(value: object, *, arrays: bool = True) -> Any:
    """Numbers, text, arrays and containers of them. With `arrays`, numeric lists become arrays."""
    try:
        return _Reducer(arrays).reduce(value, 0)
    except _TooLarge:
        return Opaque("an endless or huge collection")


class _Reducer:
    def __init__(self, arrays: bool) -> None:
        self.arrays = arrays
        self.room = MAX_ITEMS

    def reduce(self, value: Any, depth: int) -> Any:
        if value is None or value is ... or type(value) in (bool, int, float, complex, str):
            return value
        if depth > MAX_DEPTH:
            raise _TooLarge
        library = type(value).__module__.partition(".")[0]
        if isinstance(value, np.ndarray | np.generic):
            return self._array(value, depth)
        if isinstance(value, str):
            return str.__str__(value)
        if library == "sympy":
            return float(value) if getattr(value, "is_Number", False) else str(value)
        if isinstance(value, numbers.Real | Decimal):
            return int(value) if isinstance(value, numbers.Integral) else float(value)
        if library == "matplotlib":
            return Opaque("a figure")
        if isinstance(value, type) or callable(value):
            return Opaque("a function")
        if isinstance(value, Mapping):
            return dict(
                zip(self._keys(value, depth), self._items(value.values(), depth), strict=True)
            )
        if isinstance(value, Set):
            return set(self._keys(value, depth))
        if isinstance(value, tuple):
            return tuple(self._items(value, depth))
        if hasattr(value, "toarray"):
            return self._array(value.toarray(), depth)
        if hasattr(value, "__array__"):
            return self._array(np.asarray(value), depth)
        if dataclasses.is_dataclass(value):
            return self.reduce(vars(value), depth + 1)
        if isinstance(value, Iterable) and not isinstance(value, bytes):
            return self._sequence(self._items(value, depth))
        return Opaque()

    def _array(self, value: Any, depth: int) -> Any:
        if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
            value = np.ma.filled(value.astype(float), np.nan)
        array = np.asarray(value)
        if array.dtype.kind in "OT":
            return self.reduce(array.tolist(), depth + 1)
        if array.dtype.kind not in ARRAY_KINDS:
            return Opaque()
        if array.dtype in (np.longdouble, np.float16):
            array = array.astype(float)
        return array.copy() if array.ndim else array.item()

    def _items(self, values: Iterable[Any], depth: int) -> list[Any]:
        items = list(itertools.islice(values, self.room + 1))
        self.room -= len(items)
        if self.room < 0:
            raise _TooLarge
        return [self.reduce(item, depth + 1) for item in items]

    def _keys(self, values: Iterable[Any], depth: int) -> list[Any]:
        keys = self._items(values, depth)
        return [key if _is_key(key) else Opaque() for key in keys]

    def _sequence(self, items: list[Any]) -> Any:
        numeric = all(is_numeric(item) for item in items)
        if self.arrays and numeric and len({np.shape(item) for item in items}) <= 1:
            array = np.array(items)
            return array if array.dtype.kind in ARRAY_KINDS else items
        return items


def _is_key(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_key, value))
    return not isinstance(value, list | dict | set | np.ndarray)


def is_numeric(value: object) -> bool:
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biufc"
    return isinstance(value, int | float | complex)


def describe(value: object) -> str:
    """What kind of thing a plain value is. It repeats nothing of the content."""
    if value is None:
        return "None (is a `return` missing?)"
    if isinstance(value, Opaque):
        return value.kind
    if isinstance(value, np.ndarray):
        if value.dtype.kind == "U":
            return "an array of text"
        if value.ndim > 4:
            return "an array with many axes"
        return f"an array of shape {value.shape}" if value.size else "an empty array"
    if isinstance(value, list | tuple | set | dict):
        return f"a {type(value).__name__} of {len(value)} item{'s' * (len(value) != 1)}"
    if isinstance(value, bool):
        return "a truth value"
    if is_numeric(value):
        return "a single number"
    return "text" if isinstance(value, str) else "the placeholder `...`"


def is_unchanged(before: Any, after: Any) -> bool:
    """Whether an argument still equals the copy that was taken before a call."""
    if isinstance(before, np.ndarray):
        if before.dtype.kind == "O":
            return is_unchanged(before.tolist(), after.tolist())
        return before.shape == after.shape and before.tobytes() == after.tobytes()
    if type(before) is not type(after):
        return False
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(is_unchanged, before, after))
    if isinstance(before, dict):
        return before.keys() == after.keys() and all(
            is_unchanged(before[k], after[k]) for k in before
        )
    if isinstance(before, int | float | str | set):
        return before == after or before != before
    return True


def snapshot(value: Any) -> Any:
    """Copy the data in an argument. Functions, estimators and generators are shared."""
    if isinstance(value, np.ndarray | set):
        return value.copy()
    if type(value) in (list, tuple):
        return type(value)(map(snapshot, value))
    if type(value) is dict:
        return {key: snapshot(item) for key, item in value.items()}
    return value
