"""Named mistakes: wrong answers that students give, each with a hint."""

import runpy
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Mistake:
    exercise: str
    name: str
    hint: str
    line: int
    function: Callable[..., Any] | None = None
    by_symptom: bool = False
    value: Any = None  # of a typed answer; it may be a function of the reference
    part: str | None = None

    def value_for(self, reference: object) -> Any:
        return self.value(reference) if callable(self.value) else self.value


@dataclass
class Catalogue:
    mistakes: list[Mistake] = field(default_factory=list)
    equivalent_mutants: set[tuple[str, str]] = field(default_factory=set)

    def of(self, exercise: str) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if mistake.exercise == exercise]


_being_read = [Catalogue()]


def read_catalogue(path: Path) -> Catalogue:
    _being_read[0] = catalogue = Catalogue()
    try:
        if path.exists():
            runpy.run_path(str(path))
    finally:
        _being_read[0] = Catalogue()
    return catalogue


def mistake(
    exercise: str, *, hint: str, by_symptom: bool = False
) -> Callable[[Function], Function]:
    """Declare a wrong implementation. Its name is the function's, less the exercise's id."""

    def register(function: Function) -> Function:
        name = function.__name__.removeprefix(f"{exercise}_").lstrip("_")
        line = function.__code__.co_firstlineno
        _being_read[0].mistakes.append(Mistake(exercise, name, hint, line, function, by_symptom))
        return function

    return register


def wrong_answer(
    exercise: str, name: str, value: Any, *, hint: str, part: str | None = None
) -> None:
    """Declare a wrong number, choice or formula."""
    line = sys._getframe(1).f_lineno
    _being_read[0].mistakes.append(Mistake(exercise, name, hint, line, value=value, part=part))


def equivalent_mutant(exercise: str, description: str, *, why: str) -> None:
    """Declare that a mutant, as `verify --deep` describes it, cannot change behaviour."""
    if not why.strip():
        raise ValueError("Say why the mutant is equivalent.")
    _being_read[0].equivalent_mutants.add((exercise, description))
