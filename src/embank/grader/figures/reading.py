"""Check captured data field by field: a student's process could have sent anything."""

import re
from typing import Any

import numpy as np

from embank.grader.figures.model import KINDS, Series
from embank.grader.figures.panel import Panel

VERSION = 1
MOST_PANELS = 64
MOST_SERIES = 5_000
MOST_PIECES = 20_000
MOST_NUMBERS = 1_000_000
MOST_TEXTS = 500
LONGEST_TEXT = 500
LARGEST_VALUE = 1e300  # so that the difference of two values is finite


def read_drawing(drawn: Any) -> tuple[list[Panel], str, list[str]]:
    """The panels, the title and the loose texts. Raises ValueError if the data is malformed."""
    if _field(drawn, "version", int) != VERSION:
        raise ValueError("The drawing comes from another version of emkit.")
    panels = _field(drawn, "panels", list)
    _limit(len(panels), MOST_PANELS, "panels")
    series = [item for panel in panels for item in _field(panel, "series", list)]
    _limit(len(series), MOST_SERIES, "separate lines, bars and sets of points")
    arrays = [_field(item, "xy", np.ndarray) for item in series]
    arrays += [_field(item, "values", np.ndarray, np.empty(0)) for item in series]
    _limit(sum(array.size for array in arrays), MOST_NUMBERS, "numbers")
    checked = [_panel(panel) for panel in panels]
    strokes = [item.stroke for panel in checked for item in panel.series]
    gaps = [np.isnan(stroke).any(axis=1) for stroke in strokes]
    _limit(sum(int((gap[1:] > gap[:-1]).sum()) for gap in gaps), MOST_PIECES, "pieces of line")
    return checked, _text(drawn, "title"), _texts(drawn, "texts")


def _panel(data: dict[str, Any]) -> Panel:
    axes: dict[str, Any] = {}
    for name in "xy":
        threshold = _number(data.get(f"{name}threshold"), "threshold")
        if threshold <= 0:
            raise _malformed("threshold")
        axes |= {
            f"{name}label": _text(data, f"{name}label"),
            f"{name}scale": _text(data, f"{name}scale"),
            f"{name}threshold": threshold,
            f"{name}lim": _numbers(data, f"{name}lim", 2),
            f"{name}ticks": dict(map(_tick, _field(data, f"{name}ticks", list)[:MOST_TEXTS])),
        }
    return Panel(
        series=[_series(item) for item in data["series"]],
        title=_text(data, "title"),
        legend=_texts(data, "legend"),
        texts=_texts(data, "texts"),
        labelled=_text(data, "labelled"),
        equal_aspect=_field(data, "equal_aspect", bool),
        figure=_field(data, "figure", int),
        box=_numbers(data, "box", 4),
        **axes,
    )


def _series(data: dict[str, Any]) -> Series:
    kind, xy = _text(data, "kind"), _matrix(data, "xy")
    steps, stride = _text(data, "steps", ""), _field(data, "stride", int, 1)
    if kind not in KINDS or steps not in ("", "pre", "mid", "post") or stride < 1:
        raise _malformed("style")
    has_whole_shapes = {"bars": len(xy) % 5 == 4, "image": len(xy) == 2}.get(kind, True)
    if xy.shape[1] != 2 or not has_whole_shapes:
        raise _malformed("xy")
    return Series(
        kind=kind,
        xy=xy,
        label=_text(data, "label"),
        colour=_colour(data, "colour"),
        low_colour=_colour(data, "low_colour", "#ffffff"),
        marker=_text(data, "marker", "") or None,
        steps=steps or None,
        stride=stride,
        level=_number(data.get("level"), "level") if kind == "contour" else None,
        values=_matrix(data, "values") if kind == "image" else None,
        **{
            flag: _field(data, flag, bool, False)
            for flag in ("hollow", "dashed", "whisker", "horizontal")
        },
    )


def _field(data: Any, name: str, kind: type, default: Any = None) -> Any:
    if not isinstance(data, dict):
        raise _malformed(name)
    value = default if data.get(name) is None else data[name]
    if kind is list and isinstance(value, np.ndarray) and value.ndim == 1:
        return value.tolist()  # the wire sends numeric and empty lists as arrays
    if not isinstance(value, kind):
        raise _malformed(name)
    return value


def _text(data: Any, name: str, default: str | None = None) -> str:
    return _field(data, name, str, default)[:LONGEST_TEXT]


def _texts(data: Any, name: str) -> list[str]:
    return [_text({name: text}, name) for text in _field(data, name, list)[:MOST_TEXTS]]


def _colour(data: Any, name: str, default: str | None = None) -> str:
    colour = _text(data, name, default)
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        raise _malformed(name)
    return colour


def _number(value: Any, name: str) -> float:
    if not isinstance(value, int | float) or value != value:
        raise _malformed(name)
    return float(max(-LARGEST_VALUE, min(value, LARGEST_VALUE)))


def _numbers(data: Any, name: str, count: int) -> tuple[float, ...]:
    values = _field(data, name, list)
    if len(values) != count:
        raise _malformed(name)
    return tuple(_number(value, name) for value in values)


def _tick(tick: Any) -> tuple[float, str]:
    return _number(_field(tick, "at", float), "tick"), _text(tick, "name")


def _matrix(data: Any, name: str) -> np.ndarray:
    array = _field(data, name, np.ndarray)
    if array.ndim != 2 or array.dtype.kind not in "fiub" or not array.size:
        raise _malformed(name)
    array = array.astype(float)
    return np.where(np.abs(array) <= LARGEST_VALUE, array, np.nan)


def _limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise ValueError(f"The figure holds {count:,} {what}; at most {most:,} can be graded.")


def _malformed(name: str) -> ValueError:
    return ValueError(f"The drawing cannot be read: its field '{name}' is malformed.")
