"""Typed data as bytes. Reading runs no code and builds no object that the sender chooses."""

import dataclasses
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgpack
import numpy as np

from emkit import data
from emkit.plain import ARRAY_KINDS, MAX_DEPTH, MAX_ITEMS, OPAQUE_KINDS, Opaque
from emkit.tables import is_table, put_together, take_apart

_DEEPEST = MAX_DEPTH + 8
_MOST_VALUES = 3 * MAX_ITEMS
_DTYPE = re.compile(r"[<>|](b1|[iu][1248]|f[248]|c8|c16|U[1-9]\d{0,5})")
_COLLECTIONS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set}
_SCALARS = {type(None), bool, float, str, bytes}
# The first bytes of msgpack's maps, arrays and extensions.
_NOT_SCALARS = {*range(0x80, 0xA0), *range(0xC7, 0xCA), *range(0xD4, 0xD9), *range(0xDC, 0xE0)}
_PACKER = msgpack.Packer(unicode_errors="replace")


class Malformed(ValueError):
    """The bytes are no message."""


@dataclass(frozen=True)
class Handle:
    """Stands for a function or an estimator that stays with the judge."""

    number: int
    role: str = "function"
    methods: str = ""  # that an estimator is known to have, so that nobody needs to ask


class Remote:
    """An estimator that crosses as a handle. `estimators.Forwarding` makes one of it."""

    _lookup: Callable[[str], Any]
    _role: str  # regressor, classifier or transformer
    _methods = ""


def encode(value: Any, export: Callable[[Any], Handle] | None = None) -> bytes:
    """`export` gives a handle for whatever is not data."""
    return _PACKER.pack(_flatten(value, export))


def decode(message: bytes, resolve: Callable[[Handle], Any] | None = None) -> Any:
    """Only a reader that gives `resolve`, and so trusts the sender, accepts more than data."""
    try:
        if resolve:
            return msgpack.unpackb(message, list_hook=partial(_build, resolve))
        unpacker = msgpack.Unpacker(
            max_buffer_size=max(len(message), 1),
            max_array_len=_MOST_VALUES,
            max_map_len=0,
            max_ext_len=0,
        )
        unpacker.feed(message)
        (value,) = _Reader(unpacker, message).read(1, 0)
        if unpacker.tell() != len(message):
            raise ValueError("bytes are left over")
    except (ValueError, TypeError, LookupError, OverflowError, msgpack.UnpackException) as error:
        raise Malformed(str(error)) from error
    return value


def _flatten(value: Any, export: Callable[[Any], Handle] | None) -> Any:
    """A scalar as itself, and anything else as a list that starts with a tag."""

    def tagged(tag: str, *items: Any) -> list[Any]:
        return [tag, *[e if type(e) in _SCALARS else _flatten(e, export) for e in items]]

    if type(value) in (tuple, list):
        return tagged(type(value).__name__, *value)
    if type(value) in _SCALARS:
        return value
    if isinstance(value, np.generic):
        return _flatten(value.item(), export)
    if isinstance(value, int):
        return int(value) if -(2**63) <= value < 2**63 else ["integer", hex(value)]
    if isinstance(value, np.ndarray):
        if value.dtype.kind not in ARRAY_KINDS:
            return tagged("objects", value.tolist())
        return ["array", value.dtype.str, value.tobytes(), *value.shape]
    for tag, kind in (("list", list | range), ("tuple", tuple), ("set", set | frozenset)):
        if isinstance(value, kind):
            return tagged(tag, *value)
    if isinstance(value, dict):
        return tagged("dict", *(item for pair in value.items() for item in pair))
    if isinstance(value, complex):
        return tagged("complex", value.real, value.imag)
    if value is ...:
        return tagged("ellipsis")
    if isinstance(value, Opaque):
        return tagged("opaque", value.kind)
    if is_table(value):
        return tagged("table", *take_apart(value))
    if isinstance(value, np.random.Generator):
        return tagged("generator", value.bit_generator.state)
    if dataclasses.is_dataclass(value) and type(value) is getattr(data, type(value).__name__, None):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return tagged("data", type(value).__name__, fields)
    if export is None or not (callable(value) or hasattr(value, "fit")):
        raise TypeError(f"A {type(value).__name__} cannot be passed to an answer; pass data")
    handle = export(value)
    return tagged("handle", handle.number, handle.role, handle.methods)


class _Reader:
    """Reads value by value, so that a flood of tiny ones is refused before it is built."""

    def __init__(self, unpacker: msgpack.Unpacker, message: bytes) -> None:
        self.unpacker = unpacker
        self.message = message
        self.room = _MOST_VALUES

    def read(self, count: int, depth: int) -> list[Any]:
        unpacker, message, values = self.unpacker, self.message, []
        for _ in range(count):
            first = message[unpacker.tell()]
            if first not in _NOT_SCALARS:
                values.append(unpacker.unpack())
                continue
            length = unpacker.read_array_header()  # which refuses a map or an extension
            self.room -= length
            if self.room < 0 or depth > _DEEPEST:
                raise ValueError("too many values, or nested too deeply")
            values.append(_build(None, self.read(length, depth + 1)))
        return values


def _build(resolve: Callable[[Handle], Any] | None, tagged: list[Any]) -> Any:
    tag, *items = tagged
    if type(tag) is not str:
        raise ValueError("no tag")
    if tag in _COLLECTIONS:
        return _COLLECTIONS[tag](items)
    match tag, items:
        case "array", [str(dtype), bytes(buffer), *shape] if _DTYPE.fullmatch(dtype):
            return _array(dtype, buffer, shape)
        case "dict", _:
            return dict(zip(items[::2], items[1::2], strict=True))
        case "integer", [str(digits)] if len(digits) < 3000:
            return int(digits, 16)
        case "complex", [float(real), float(imaginary)]:
            return complex(real, imaginary)
        case "table", [str(kind), heading, list(index), content]:
            return put_together(kind, heading, index, content)
        case "ellipsis", []:
            return ...
        case "opaque", [str(kind)] if kind in OPAQUE_KINDS:
            return Opaque(kind)
    if resolve:
        return _build_trusted(tag, items, resolve)
    raise ValueError("unknown value")


def _array(dtype: str, buffer: bytes, shape: list[Any]) -> np.ndarray:
    if len(shape) > 32 or not {int}.issuperset(map(type, shape)) or min(shape, default=0) < 0:
        raise ValueError("not a shape")
    # An empty array could otherwise claim 10^18 rows, and a loop over them would never end.
    if math.prod(filter(None, shape)) > max(len(buffer), MAX_ITEMS):
        raise ValueError("more rows than data")
    if "U" in dtype and np.frombuffer(buffer, f"{dtype[0]}u4").max(initial=0) > 0x10FFFF:
        raise ValueError("not text")
    return np.frombuffer(buffer, dtype).reshape(shape).copy()


def _build_trusted(tag: str, items: list[Any], resolve: Callable[[Handle], Any]) -> Any:
    if tag == "handle":
        return resolve(Handle(*items))
    if tag == "objects":
        return np.array(items[0], dtype=object)
    if tag == "data":
        return getattr(data, items[0])(**items[1])
    if tag != "generator":
        raise ValueError("unknown value")
    state = items[0]
    bits = getattr(np.random, state["bit_generator"])(0)
    bits.state = state
    return np.random.Generator(bits)
