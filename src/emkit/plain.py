"""Reduce whatever an answer returns to plain data, so that every right form compares alike."""

import dataclasses
import itertools
import numbers
import sys
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from .tables import is_table, take_apart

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


def to_plain(value: object, *, arrays: bool = True, tables: bool = False) -> Any:
    """Numbers, text, arrays and containers of them.

    With `arrays`, numeric lists become arrays. Without `tables`, so do DataFrames and Series.
    """
    try:
        return _Reducer(arrays, tables).reduce(value, 0)
    except _TooLarge:
        return Opaque("an endless or huge collection")


def holds_table(value: Any) -> bool:
    if "pandas" not in sys.modules:
        return False
    if isinstance(value, dict | list | tuple):
        return any(map(holds_table, value.values() if isinstance(value, dict) else value))
    return is_table(value)


def with_tables_of(model: Any, value: Any) -> Any:
    """A plain value whose tables have become arrays, but for where the model has one too."""
    if is_table(model) and is_table(value):
        return value
    if isinstance(model, dict) and isinstance(value, dict):
        return {key: with_tables_of(model.get(key), item) for key, item in value.items()}
    if holds_table(model) and isinstance(value, list | tuple) and len(model) == len(value):
        return type(value)(map(with_tables_of, model, value))
    return to_plain(value)


class _Reducer:
    def __init__(self, arrays: bool, tables: bool) -> None:
        self.tables = tables
        self.arrays = arrays
        self.room = MAX_ITEMS

    def reduce(self, value: Any, depth: int) -> Any:
        if value is None or value is ... or type(value) in (bool, int, float, complex, str):
            return value
        if depth > MAX_DEPTH:
            raise _TooLarge
        if isinstance(value, (np.ndarray, np.generic)):
            return self._array(value, depth)
        if type(value) is tuple:  # before the abstract classes, which are slow to ask
            return tuple(self._items(value, depth))
        library = type(value).__module__.partition(".")[0]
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
        if self.tables and is_table(value):
            with suppress(TypeError):
                take_apart(value)
                return value.copy()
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
    if isinstance(value, (np.ndarray, np.generic)):
        return value.dtype.kind in "biufc"
    return isinstance(value, (int, float, complex))


def describe(value: object) -> str:
    """What kind of thing a plain value is. It repeats nothing of the content."""
    if value is None:
        return "None (is a `return` missing?)"
    if isinstance(value, Opaque):
        return value.kind
    if is_table(value):
        return f"a {type(value).__name__}"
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
    if is_table(before):
        return bool(before.equals(after))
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
    if isinstance(value, (np.ndarray, set)) or is_table(value):
        return value.copy()
    if type(value) in (list, tuple):
        return type(value)(map(snapshot, value))
    if type(value) is dict:
        return {key: snapshot(item) for key, item in value.items()}
    return value
