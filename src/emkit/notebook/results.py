"""What the repair stage hands to the grader and to the self-check."""

from dataclasses import dataclass, field
from types import CodeType


@dataclass(frozen=True)
class Statement:
    """One top-level statement, as plain Python unless `problem` says why it cannot run."""

    source: str
    cell: str
    line: int
    given: bool = False
    problem: str | None = None
    code: CodeType | None = field(default=None, compare=False)  # if it is compiled already


@dataclass(frozen=True)
class Answer:
    """Running `statements` in a fresh namespace defines the answer under the exercise's id."""

    state: str  # found, missing, broken or unplaced
    text: str
    statements: tuple[Statement, ...] = ()
    problem: str | None = None
