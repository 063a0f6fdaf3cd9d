"""Run the statements that an answer needs, surviving the failure of any one."""

import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from .. import progress
from .results import Statement
from .shell import Shell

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


def _do_nothing(*args: object, **kwargs: object) -> None:
    return None


def fresh_namespace() -> dict[str, Any]:
    return _furnished({})


def open_main() -> dict[str, Any]:
    """A fresh namespace that is the module `__main__`, as in a kernel. pickle relies on that."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    return _furnished(vars(module))


def _furnished(namespace: dict[str, Any]) -> dict[str, Any]:
    shell = Shell(namespace)
    namespace.update(__name__="__main__", student_id="", display=_do_nothing)
    namespace.update(get_ipython=lambda: shell)
    return namespace


def open_notebook(files: dict[str, bytes], answers: list[str]) -> dict[str, Any]:
    """Prepare the current folder and this process for a run from the top."""
    for place, content in files.items():
        with suppress(OSError):  # A file of the assignment has that place, and keeps it.
            Path(place).parent.mkdir(parents=True, exist_ok=True)
            with open(place, "xb") as file:
                file.write(content)
    # Last, so that a file of the student's never takes the place of a library.
    sys.path += ["", os.getcwd()]
    progress.passed.update(answers)
    return open_main()


def is_students_module(names: dict[str, Any], folder: str) -> bool:
    """Whether these globals are the notebook's, or those of a file in its folder."""
    return names.get("__name__") == "__main__" or str(names.get("__file__")).startswith(folder)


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
        _keep_source(statement)
        try:
            exec(statement.code or compiled(statement), namespace)
        except BaseException as error:
            raised = locate(error)
            failures.append(
                raised if raised.cell else Raised(error, statement.cell, statement.line)
            )
    return failures


def _keep_source(statement: Statement) -> None:
    """For `inspect.getsource`, and the decorators that use it."""
    name, start = f"{_FILE_PREFIX}{statement.cell}>", max(statement.line - 1, 0)
    lines = linecache.cache.setdefault(name, (0, None, [], name))[2]  # type: ignore[misc]
    own = f"{statement.source}\n".splitlines(keepends=True)
    lines += ["\n"] * (start - len(lines))
    lines[start : start + len(own)] = own


def compiled(statement: Statement) -> CodeType:
    source = "\n" * max(statement.line - 1, 0) + statement.source
    return compile(source, f"{_FILE_PREFIX}{statement.cell}>", "exec", dont_inherit=True)


def locate(error: BaseException) -> Raised:
    """Find the innermost line of the notebook in an exception's traceback."""
    return Raised(error, *place_in(traceback.walk_tb(error.__traceback__)))


def place_in(frames: Iterable[tuple[FrameType, int]]) -> tuple[str, int]:
    """The cell and line of the last of these frames that is the notebook's."""
    cell, number = "", 0
    for frame, line in frames:
        if frame.f_code.co_filename.startswith(_FILE_PREFIX):
            cell, number = frame.f_code.co_filename[len(_FILE_PREFIX) : -1], line
    return cell, number or 0


def summary(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error)).strip()
