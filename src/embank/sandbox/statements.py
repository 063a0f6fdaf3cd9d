"""Statements on their way to a student's process. The judge compiles each once for the class."""

import marshal
from collections.abc import Iterable
from dis import opmap
from functools import lru_cache
from types import CodeType

from emkit.notebook import Statement
from emkit.notebook.names import REFLECTIVE
from emkit.notebook.pieces import LONGEST_CACHED
from emkit.notebook.run import compiled

_PATCHING_OPERATIONS = {opmap["STORE_ATTR"], opmap["DELETE_ATTR"]}
_PATCHING_NAMES = REFLECTIVE | {
    *("setattr", "delattr", "getattr", "__setattr__", "__delattr__", "patch", "reload"),
    *("__dict__", "__builtins__", "__globals__"),
}


def pack(statements: Iterable[Statement]) -> list[bytes]:
    return [
        _packed(each) if len(each.source) < LONGEST_CACHED else _packed.__wrapped__(each)
        for each in statements
    ]


@lru_cache(maxsize=4096)
def _packed(statement: Statement) -> bytes:
    fields = statement.source, statement.cell, statement.line, statement.given, statement.problem
    try:
        code = compiled(statement)
        return marshal.dumps((*fields, code, _may_patch(code)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return marshal.dumps((*fields, None, True))  # The student's process meets the same error.


@lru_cache(maxsize=4096)
def unpack(packed: bytes) -> tuple[Statement, bool]:
    """The statement, and whether it may patch a library. Only for bytes from the judge."""
    *fields, may_patch = marshal.loads(packed)
    return Statement(*fields), may_patch


def _may_patch(code: CodeType) -> bool:
    return (
        not _PATCHING_OPERATIONS.isdisjoint(code.co_code[::2])
        or not _PATCHING_NAMES.isdisjoint(code.co_names)
        or any(_may_patch(each) for each in code.co_consts if isinstance(each, CodeType))
    )
