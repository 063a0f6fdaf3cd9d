"""pandas' DataFrames and Series as plain data and back. pandas is imported only to make one."""

import re
import sys
from typing import Any

import numpy as np

MAX_COLUMNS = 20_000
_DTYPE = re.compile(
    r"object|str|string|boolean|U?Int\d+|Float\d+"
    r"|timedelta64\[\w+\]|datetime64\[\w+(, [\w/+:-]+)?\]"
)


def is_table(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, (pandas.DataFrame, pandas.Series))


def labels_of(table: Any) -> list[list[str]]:
    return [[*map(str, axis)] for axis in table.axes]


def take_apart(table: Any) -> tuple[Any, ...]:
    """Raises TypeError for a column that holds anything but numbers, text, times or categories."""
    if table.ndim == 1:
        return "series", table.name, _labels(table.index), _column(table)
    columns = [_column(column) for _, column in table.items()]
    return "frame", _labels(table.columns), _labels(table.index), columns


def put_together(kind: str, heading: Any, index: Any, content: Any) -> Any:
    """The parts may come from anybody, so any fault in them is a ValueError."""
    import pandas as pd

    try:
        if kind == "series":
            column = _built_column(*content)
            return pd.Series(column, _built_labels(index), column.dtype, heading)
        if len(content) > MAX_COLUMNS:
            raise ValueError("too many columns")
        arrays = (_built_column(*column) for column in content)
        columns = {n: pd.Series(array, dtype=array.dtype) for n, array in enumerate(arrays)}
        frame = pd.DataFrame(columns) if columns else pd.DataFrame(index=_built_labels(index))
        return frame.set_axis(_built_labels(index)).set_axis(_built_labels(heading), axis=1)
    except Exception as error:
        raise ValueError("not a table") from error


def _labels(index: Any) -> list[tuple[Any, ...]]:
    return [(name, _column(index.get_level_values(n))) for n, name in enumerate(index.names)]


def _built_labels(levels: list[Any]) -> Any:
    import pandas as pd

    built = []
    for name, parts in levels:
        column = _built_column(*parts)
        built.append(pd.Index(column, dtype=column.dtype, name=name))
    return built[0] if len(built) == 1 else pd.MultiIndex.from_arrays(built)


def _column(column: Any) -> tuple[Any, ...]:
    dtype = str(column.dtype)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biufc":
        return "numbers", column.to_numpy()
    if dtype == "category":
        array = column.array
        return dtype, array.codes, _column(array.categories), bool(array.ordered)
    is_time = dtype.startswith(("date", "time"))
    items = [
        None if is_absent else str(item) if is_time else item
        for item, is_absent in zip(column.tolist(), column.isna(), strict=True)
    ]
    is_plain = all(isinstance(item, None | str | int | float | np.number) for item in items)
    if not _DTYPE.fullmatch(dtype) or not is_plain:
        raise TypeError(f"A table with a column of {dtype} values cannot be passed to an answer")
    return dtype, items


def _built_column(dtype: str, items: Any, *categories: Any) -> Any:
    import pandas as pd

    if dtype == "numbers" and isinstance(items, np.ndarray) and items.ndim == 1:
        return items
    if dtype == "category":
        return pd.Categorical.from_codes(items, _built_column(*categories[0]), categories[1])
    if not _DTYPE.fullmatch(dtype) or not isinstance(items, list):
        raise ValueError("not a column")
    return np.array(items, dtype=object) if dtype == "object" else pd.array(items, dtype=dtype)
