"""Most typed answers are literals, such as `{"slope": 2}`. Those are read, and nothing is run."""

import ast
from contextlib import suppress
from typing import Any

from emkit.notebook import Answer
from emkit.notebook.pieces import LONGEST_CACHED, parse_cell
from emkit.plain import to_plain

from ...sandbox import wire

NO_LITERAL = object()


def literal_of(name: str, answer: Answer) -> Any:
    """Exactly what the student's process would send as the value, or `NO_LITERAL`."""
    if len(answer.statements) != 1:
        return NO_LITERAL
    (statement,) = answer.statements
    if statement.problem or len(statement.source) > LONGEST_CACHED:
        return NO_LITERAL
    match [piece.node for piece in parse_cell(statement.source).pieces]:
        case [ast.Assign([ast.Name(target)], value)] if target == name:
            with suppress(ValueError, TypeError, OverflowError, RecursionError):
                return wire.decode(wire.encode(to_plain(ast.literal_eval(value), arrays=False)))
    return NO_LITERAL
