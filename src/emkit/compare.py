"""Compare a result with the expected one, and say what is observable without giving values."""

import math
from typing import Any

import numpy as np

from .plain import describe, is_numeric, to_plain
from .tables import is_table, labels_of

Shape = tuple[int | None, ...]

USUAL_RTOL = 1e-5
_FEWEST_DECIMALS = 3
_MOST_DECIMALS = 12
_MOST_LOST_BY_ROUNDING = 0.01  # as a share of the largest expected value


class Mismatch(AssertionError):
    """A result is not what was asked for. The message is for the student."""


def as_number(value: Any, what: str = "the result") -> float:
    """A finite real number."""
    if not is_numeric(value) or np.size(value) != 1:
        raise Mismatch(_sentence(f"{what} is {describe(value)}; expected a single number."))
    return float(as_array(value, what=what).item())


def as_array(value: Any, shape: Shape | None = None, what: str = "the result") -> np.ndarray:
    """An array of finite real numbers. `None` in the shape stands for any length."""
    array = _numeric(value, shape, what)
    _require_finite(np.isfinite(array), array, what)
    return array


def is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def as_items(value: Any, count: int | None, what: str = "the result") -> list[Any]:
    """The items of a tuple, list or array."""
    if not is_sequence(value) or count is not None and len(value) != count:
        wanted = "a sequence" if count is None else f"{count} items"
        raise Mismatch(_sentence(f"{what} is {describe(value)}; expected {wanted}."))
    return [item.item() if isinstance(item, np.generic) else item for item in value]


def assert_close(
    actual: Any,
    expected: Any,
    rtol: float = USUAL_RTOL,
    atol: float | None = None,
    what: str = "the result",
) -> None:
    """Compare type, shape, then values. `atol` defaults to `rtol` times a tenth of the largest."""
    is_pair_of_numbers = isinstance(actual, float) and isinstance(expected, float)
    if is_pair_of_numbers and abs(actual - expected) <= rtol * abs(expected) < math.inf:
        return  # The commonest case, in which numpy would take far longer.
    if is_table(expected):
        _assert_table(actual, expected, rtol, atol, what)
    elif is_table(actual):
        assert_close(to_plain(actual), expected, rtol, atol, what)
    elif isinstance(expected, dict):
        if not isinstance(actual, dict) or not expected.keys() <= actual.keys():
            keys = ", ".join(map(repr, expected))
            raise Mismatch(_sentence(f"{what} should be a dict with the keys {keys}."))
        for key, item in expected.items():
            assert_close(actual[key], item, rtol, atol, f"the entry {key!r} of {what}")
    elif isinstance(expected, set | frozenset):
        items = actual if isinstance(actual, set) else as_items(actual, None, what)
        if not all(isinstance(item, str | int | float | tuple) for item in items) or (
            set(items) != expected
        ):
            raise Mismatch(_sentence(f"{what} does not hold the expected items."))
    elif isinstance(expected, str) or expected is None:
        if type(actual) is not type(expected) and not isinstance(expected, type(actual)):
            raise Mismatch(_sentence(f"{what} is {describe(actual)}; expected text."))
        if actual != expected:
            raise Mismatch(_sentence(f"{what} is not the expected text."))
    elif isinstance(expected, tuple) or not _is_regular(expected):
        pairs = zip(as_items(actual, len(expected), what), expected, strict=True)
        for number, (own, item) in enumerate(pairs, start=1):
            assert_close(own, item, rtol, atol, f"item {number} of {what}")
    else:
        _assert_values(actual, np.asarray(expected), rtol, atol, what)


def _assert_table(actual: Any, expected: Any, rtol: float, atol: float | None, what: str) -> None:
    """An array may stand for a Series, but only a DataFrame has columns."""
    if is_table(actual) and labels_of(actual) != labels_of(expected):
        raise Mismatch(_sentence(f"{what} does not have the expected columns or index."))
    if expected.ndim == 1:
        assert_close(to_plain(actual), to_plain(expected), rtol, atol, what)
        return
    if not is_table(actual):
        raise Mismatch(_sentence(f"{what} is {describe(actual)}; expected a DataFrame."))
    for number, (name, column) in enumerate(expected.items()):
        assert_close(actual.iloc[:, number], column, rtol, atol, f"the column {name!r} of {what}")


def _is_regular(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_is_regular, value)) and len({np.shape(item) for item in value}) <= 1
    return is_numeric(value)


def _assert_values(
    actual: Any, expected: np.ndarray, rtol: float, atol: float | None, what: str
) -> None:
    if expected.ndim == 0 and (not is_numeric(actual) or np.size(actual) != 1):
        raise Mismatch(_sentence(f"{what} is {describe(actual)}; expected a single number."))
    shape = expected.shape if expected.ndim else None
    own = _numeric(actual, shape, what).reshape(expected.shape).astype(float)
    expected = expected.astype(float)
    if (own == expected).all():
        return
    finite = np.isfinite(expected)
    _require_finite(np.isfinite(own) | ~finite, own, what)
    if atol is None:
        atol = max(
            rtol * np.abs(expected[finite]).max(initial=0) / 10, 1e-12 * (not expected.any())
        )
    with np.errstate(all="ignore"):
        close = _close(own, expected, rtol, atol) | (np.isnan(own) & np.isnan(expected))
        # A test that asks for more than the usual accuracy, or states its own, allows no rounding.
        if close.all() or (rtol >= USUAL_RTOL and _is_sensibly_rounded(own, expected, rtol, atol)):
            return
        raise Mismatch(_sentence(f"{what} {_observe(own, expected, close, rtol, atol)}."))


def _rounded_to(own: np.ndarray, expected: np.ndarray, rtol: float, atol: float) -> int | None:
    """The most decimals to which the expected values can be rounded to give these."""
    found = None
    for decimals in range(1, _MOST_DECIMALS + 1):
        if not _close(own, expected, rtol, atol + 0.5 * 10.0**-decimals).all():
            break
        # Compared in single precision, which an answer may have used.
        if np.array_equal(np.float32(own), np.float32(own.round(decimals))):
            found = decimals
    return found


def _close(own: np.ndarray, expected: np.ndarray, rtol: float, atol: float) -> np.ndarray:
    """`np.isclose`, in a quarter of its time."""
    gap = np.abs(own - expected)
    return (gap <= atol + rtol * np.abs(expected)) & np.isfinite(expected) | (own == expected)


def _is_sensibly_rounded(own: np.ndarray, expected: np.ndarray, rtol: float, atol: float) -> bool:
    decimals = _rounded_to(own, expected, rtol, atol) or 0
    loses_little = 0.5 * 10.0**-decimals <= _MOST_LOST_BY_ROUNDING * np.abs(expected).max()
    return decimals >= _FEWEST_DECIMALS and bool(loses_little)


def _observe(
    own: np.ndarray, expected: np.ndarray, close: np.ndarray, rtol: float, atol: float
) -> str:
    def matches(candidate: np.ndarray) -> bool:
        return bool(_close(candidate, expected, rtol, atol).all())

    if matches(-own):
        return "has the right size but the wrong sign"
    if own.ndim == 2 and own.shape == own.T.shape and matches(own.T):
        return "is transposed: rows and columns are swapped"
    if own.ndim and matches(own[::-1]):
        return "has the right values in reverse order"
    if own.ndim == 1 and _close(np.sort(own), np.sort(expected), rtol, atol).all():
        return "has the right values in the wrong order"
    if not own.any():
        return f"is zero{' in every entry' * (own.size > 1)}, which it should not be here"
    if own.size > 2 and any(np.array_equal(own, cut(expected)) for cut in (np.trunc, np.round)):
        return "has lost its decimals, as if rounded or stored in an array of integers"
    if _rounded_to(own, expected, rtol, atol) and not np.array_equal(own, own.round()):
        return "looks rounded too much. If you round it, keep all its digits"
    if np.unique(expected).size > 2:
        factor = np.vdot(own, expected) / np.vdot(expected, expected)
        if abs(factor - 1) > 1e-3 and matches(own / factor):
            return "is off by a constant factor"
        if not close.any() and matches(own - np.mean(own - expected)):
            return "is off by a constant offset"
        if matches(np.copysign(own, expected)):
            return "has the right sizes, but some signs are wrong"
    if _close(own, expected, 0.01, 0.01 * np.abs(expected).max()).all():
        return "is within about 1% of the right value, but not close enough"
    if own.ndim == 0:
        return f"is too {'large' if own > expected else 'small'} in this check"
    if own.ndim == 2 and len(own) > 2 and close[0].all():
        wrong = int(np.argmin(close.all(axis=1)))
        return f"is right at first, and goes wrong in the row with index {wrong}"
    if close.any() and close.size > 2:
        return f"is wrong in {np.count_nonzero(~close)} of its {close.size} entries"
    return "has the right shape, but other values than expected"


def _numeric(value: Any, shape: Shape | None, what: str) -> np.ndarray:
    wanted = "numbers" if shape is None else f"shape {str(shape).replace('None', 'any')}"
    given = value
    if isinstance(value, list | tuple) and _is_regular(list(map(_listed, value))):
        value = np.array(value)
    if not is_numeric(value) or np.asarray(value).dtype.kind == "O":
        raise Mismatch(_sentence(f"{what} is {describe(given)}; expected {wanted}."))
    array = np.asarray(value)
    if shape is not None and not _fits(array.shape, shape):
        seen, advice = describe(given), ""
        is_wrapped = isinstance(given, list | tuple) and array.ndim > 1
        if is_wrapped:
            seen += f" of shape {array.shape[1:]}"
        if is_wrapped and len(given) == 1 and _fits(array.shape[1:], shape):
            advice = " That item has the expected shape."
        elif array.ndim > 1 and _fits(array.shape[::-1], shape):
            advice = " Is it transposed?"
        elif array.ndim > len(shape) and _fits(array.squeeze().shape, shape):
            advice = " Drop the axis of length 1."
        raise Mismatch(_sentence(f"{what} is {seen}; expected {wanted}.{advice}"))
    if array.dtype.kind == "c":
        if np.abs(array.imag).max(initial=0) > 1e-9 * np.abs(array).max(initial=0):
            raise Mismatch(_sentence(f"{what} is complex; expected real numbers."))
        return array.real
    return array


def _listed(value: Any) -> Any:
    return list(map(_listed, value)) if isinstance(value, list | tuple) else value


def _fits(shape: tuple[int, ...], wanted: Shape) -> bool:
    return len(shape) == len(wanted) and all(
        length in (None, own) for own, length in zip(shape, wanted, strict=True)
    )


def _require_finite(acceptable: np.ndarray, array: np.ndarray, what: str) -> None:
    if not acceptable.all():
        verb = "holds" if array.ndim else "is"
        found = "NaN" if np.isnan(array[~acceptable]).any() else "infinity"
        advice = (
            "Possible causes are a division by zero, an overflow, the mean of an empty array, "
            "and a logarithm or root of 0 or less."
        )
        raise Mismatch(_sentence(f"{what} {verb} {found}. {advice}"))


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]
