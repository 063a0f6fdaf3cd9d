"""Run the statements that an answer needs, surviving the failure of any one."""

import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

from .results import Statement

_FILE_PREFIX = "<notebook "


@dataclass(frozen=True)
class Raised:
    """An exception, and the line of the notebook that was running."""

    error: BaseException
    cell: str
    line: int

    def __str__(self) -> str:
        place = f"{self.cell}, line {self.line}" if self.cell else "the call"
        return f"{place} raised {summary(self.error)}"


class _NoShell:
    """Takes the place of IPython: magics and shell commands do nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return _do_nothing


def _do_nothing(*args: object, **kwargs: object) -> None:
    return None


def fresh_namespace() -> dict[str, Any]:
    return {
        "__name__": "__main__",
        "student_id": "",
        "display": _do_nothing,
        "get_ipython": _NoShell,
    }


def run_statements(
    statements: Iterable[Statement],
    namespace: dict[str, Any],
    before: Callable[[int], None] = _do_nothing,
) -> list[Raised]:
    """Return what was raised. Statements with a `problem` are left out."""
    failures = []
    for index, statement in enumerate(statements):
        if statement.problem:
            continue
        if not statement.given:
            before(index)
        try:
            exec(_compiled(statement), namespace)
        except BaseException as error:
            raised = locate(error)
            failures.append(
                raised if raised.cell else Raised(error, statement.cell, statement.line)
            )
    return failures


@lru_cache(maxsize=4096)
def _compiled(statement: Statement) -> CodeType:
    source = "\n" * max(statement.line - 1, 0) + statement.source
    return compile(source, f"{_FILE_PREFIX}{statement.cell}>", "exec", dont_inherit=True)


def locate(error: BaseException) -> Raised:
    """Find the innermost line of the notebook in an exception's traceback."""
    cell, number = "", 0
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename.startswith(_FILE_PREFIX):
            cell, number = frame.f_code.co_filename[len(_FILE_PREFIX) : -1], line
    return Raised(error, cell, number or 0)


def summary(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error)).strip()
