"""Named mistakes: wrong answers that students give, each with a hint."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from ..base.tracebacks import blame
from ..course.markers import without_link
from .files import GraderFiles

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Mistake:
    exercise: str
    name: str
    hint: str
    path: Path
    line: int
    function: Callable[..., Any] | None = None
    edit: str = ""  # in place of a function: "old -> new" in the reference
    by_symptom: bool = False
    value: Any = None  # of a typed answer; it may be a function of the reference
    part: str | None = None
    see: str = ""  # the paragraph that teaches the idea, if not the exercise's own

    @property
    def is_code(self) -> bool:
        return bool(self.function or self.edit)

    def value_for(self, reference: object) -> Any:
        return self.value(reference) if callable(self.value) else self.value


class Catalogue:
    """What an assignment's files declare. A file that cannot be run declares nothing."""

    def __init__(self, files: GraderFiles) -> None:
        self._files = files
        self.mistakes: list[Mistake] = []
        self.equivalent_mutants: set[tuple[str, str]] = set()
        self.conditions: dict[str, Callable[..., object]] = {}  # on each function's arguments
        self.faults: dict[Path, str] = {}
        for path in files.in_role("mistakes"):
            earlier = len(self.mistakes)
            _being_read.append((self, path))
            try:
                files.load(path)
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # also `sys.exit` and `pytest.importorskip`
                self.faults[path] = blame(error, path)
                del self.mistakes[earlier:]
            finally:
                _being_read.pop()

    def module(self, path: Path) -> ModuleType:
        """An exercise's file, for its tests. One that could not be run raises its error again."""
        return self._files.load(path)

    def of(self, exercise: str) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if mistake.exercise == exercise]


_being_read: list[tuple[Catalogue, Path]] = []


def _declare(exercise: str, name: str, hint: str, **details: Any) -> None:
    if not _being_read:
        return
    catalogue, path = _being_read[-1]
    hint, details["see"] = without_link(hint)
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename != str(path):
        frame = frame.f_back
    catalogue.mistakes.append(Mistake(exercise, name, hint, path, frame.f_lineno, **details))


def mistake(
    exercise: str, *, hint: str, by_symptom: bool = False
) -> Callable[[Function], Function]:
    """Declare a wrong implementation. Its name is the function's, less the exercise's id."""

    def register(function: Function) -> Function:
        name = function.__name__.removeprefix(f"{exercise}_").lstrip("_")
        _declare(exercise, name, hint, function=function, by_symptom=by_symptom)
        return function

    return register


def wrong_edits(exercise: str, /, **edits: tuple[str, str]) -> None:
    """Declare wrong implementations by an edit of the reference, as `name=("old -> new", hint)`."""
    for name, (edit, hint) in edits.items():
        _declare(exercise, name, hint, edit=edit)


def wrong_answer(
    exercise: str, name: str, value: Any, *, hint: str, part: str | None = None
) -> None:
    """Declare a wrong number, choice or formula."""
    _declare(exercise, name, hint, value=value, part=part)


def wrong_answers(
    exercise: str, part: str | None = None, /, **slips: tuple[Any, str] | str
) -> None:
    """Declare the wrong answers to one part, as `name=(value, hint)` or `label=hint`."""
    for name, slip in slips.items():
        if isinstance(slip, str):
            wrong_answer(exercise, f"{part or 'option'}_{name}", name, hint=slip, part=part)
        else:
            value, hint = slip
            wrong_answer(exercise, f"{part}_{name}" if part else name, value, hint=hint, part=part)


def equivalent_mutant(exercise: str, description: str, *, why: str) -> None:
    """Declare that a mutant, as `verify --deep` describes it, cannot change behaviour."""
    if not why.strip():
        raise ValueError("Say why the mutant is equivalent.")
    if _being_read:
        _being_read[-1][0].equivalent_mutants.add((exercise, description))


def valid_input(exercise: str, condition: Callable[..., object]) -> None:
    """Declare what the docstring promises of the arguments. No example that breaks it is shown."""
    if _being_read:
        _being_read[-1][0].conditions[exercise] = condition
