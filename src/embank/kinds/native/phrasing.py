"""Put an exercise's hints together, so that each is still true and clear beside the others."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Writing pages needs no grader, which is slow to import.
    from ...grader.mistakes import Mistake

_EACH_ALONE = (
    "Your results match more than one mistake. Each hint describes one of them taken alone, as if "
    "the rest were right."
)
# A sentence on the size or the sign of the result, which another mistake would make untrue.
_OF_SIZE = re.compile(
    r"\b(result|value|values|answer)\b[^.?]*\b(half|twice|times|too (large|small|high|low)|"
    r"right (size|value)|opposite sign)\b"
)


def limited(hint: str, condition: str) -> str:
    """A size is stated outright only for a mistake that gives every wrong result by itself."""
    return f"{condition}: {hint}" if _OF_SIZE.search(hint) else hint


def without_size(hint: str) -> str:
    """Only the advice that follows a first sentence on the size."""
    first, _, advice = hint.partition(". ")
    return advice if advice and _OF_SIZE.search(first) else hint


def with_part(mistake: "Mistake") -> str:
    return f"Part `{mistake.part}`: {mistake.hint}" if mistake.part else mistake.hint


def lead_in(kind: str, hints: Iterable[str]) -> str:
    """Two mistakes act on one result, so neither alone says how large it is."""
    return _EACH_ALONE if kind in ("function", "repair") and len(set(hints)) > 1 else ""


def joined(kind: str, hints: list[str]) -> str:
    return " ".join(filter(None, [lead_in(kind, hints), *dict.fromkeys(hints)]))
