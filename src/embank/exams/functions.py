"""The source text of a part that asks for code."""

import ast
from typing import Any

import numpy as np

from .model import Part


def split_source(part: Part) -> tuple[str, str]:
    """The signature and docstring, which the student is given, and the body."""
    source = str(part.key)
    function = ast.parse(source).body[0]
    if not isinstance(function, ast.FunctionDef) or not ast.get_docstring(function):
        raise ValueError(f"the code of `{part.name}` must be one function with a docstring")
    lines, end = source.split("\n"), function.body[0].end_lineno
    return "\n".join(lines[:end]), "\n".join(lines[end:])


def arguments_of(case: str) -> tuple[Any, ...]:
    """A case is text that `code()` wrote from the author's own values."""
    return eval(f"({case},)", {"np": np})


def results_of(part: Part, source: str) -> list[Any]:
    """What the author's reference, or one of their wrong answers, returns for each case."""
    names: dict[str, Any] = {"np": np}
    exec(source, names)
    with np.errstate(all="ignore"):
        return [names[part.name](*arguments_of(case)) for case in part.cases]


def example_of(part: Part) -> Any:
    """The result of the first case, in plain Python and to four decimals."""
    return np.round(results_of(part, str(part.key))[0], 4).tolist()
