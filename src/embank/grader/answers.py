"""The `student` fixture: answers that take data and return data, wherever they run."""

import builtins
import copy
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from emkit.drawing import capture
from emkit.notebook import Outline
from emkit.notebook.outline import FUNCTION_KINDS
from emkit.plain import holds_table, is_unchanged, snapshot, to_plain

from ..sandbox.wire import Remote
from .assertions import Failure
from .figures import Drawing

if TYPE_CHECKING:
    from .spy import Spy

# `pytest.raises` in a grader sees these as themselves.
_CATCHABLE = (
    "ZeroDivisionError NotImplementedError KeyError IndexError ValueError TypeError RuntimeError"
)


@dataclass(frozen=True)
class Outcome:
    """What a call did. Only `error` and the place are safe to show."""

    value: Any = None
    changed_arguments: bool = False
    error: str = ""
    error_text: str = ""
    cell: str = ""
    line: int = 0
    tables: Any = None  # the value with its DataFrames and Series, if the test is to get them


@dataclass(frozen=True)
class Call:
    name: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    outcome: Outcome


class AnswerRaised(Failure):
    """The student's code raised an exception."""


class Answers(ABC):
    """Calls a set of answers, and records each call."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.calls: list[Call] = []

    @abstractmethod
    def value(self, name: str) -> Any:
        """A typed answer, as plain data."""

    @abstractmethod
    def invoke(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome: ...

    def explain(self, name: str, outcome: Outcome) -> str:
        return f"`{name}` raised {outcome.error}: {outcome.error_text}"

    def is_plot(self, name: str) -> bool:
        return self.outline.exercises[name].kind == "plot"

    def call(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        kept = independent_copy(args), independent_copy(kwargs)
        outcome = self.invoke(name, args, kwargs)
        self.calls.append(Call(name, *kept, outcome))
        if outcome.error:
            raise _raised_type(outcome.error)(self.explain(name, outcome))
        if not self.is_plot(name):
            return snapshot(outcome.value if outcome.tables is None else outcome.tables)
        try:
            return Drawing.from_data(outcome.value)
        except ValueError as error:
            raise Failure(str(error)) from None


class Student:
    """`student.f(…)` calls an answer, and `student.name` is a value."""

    def __init__(
        self,
        answers: Answers,
        dropped: list[str],
        reference: Callable[[], object],
        hidden_files: dict[str, Path],
    ) -> None:
        self._answers = answers
        self._dropped, self._reference = dropped, reference
        self._hidden_files = hidden_files

    def _call(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        for argument in (*args, *kwargs.values()):
            # The reference could open it, so the failure would be taken for the student's.
            if isinstance(argument, str) and argument.removeprefix("./") in self._hidden_files:
                raise ValueError("An answer cannot open a hidden file, so pass its contents")
        return self._answers.call(name, *args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        if name in self._dropped:
            return getattr(self._reference(), name)
        exercise = self._answers.outline.exercises.get(name)
        if exercise is None or exercise.kind == "written":
            raise AttributeError(f"The assignment has no exercise {name!r} that code answers")
        if exercise.kind in FUNCTION_KINDS:
            return partial(self._call, name)
        return self._answers.value(name)


class TrustedAnswers(Answers):
    """The instructor's own code, which needs no sandbox."""

    def __init__(self, outline: Outline, names: dict[str, Any]) -> None:
        super().__init__(outline)
        self.names = names

    def value(self, name: str) -> Any:
        return to_plain(self.names[name], arrays=False)

    def invoke(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome:
        return run_trusted(self.names[name], args, kwargs, draws=self.is_plot(name))


def run_trusted(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    draws: bool = False,
    detach: bool = False,
) -> Outcome:
    """On copies of the arguments. With `detach`, their spies record nothing of this call."""
    given = independent_copy((args, kwargs), detach)
    raw = capture(function, *given) if draws else function(*given[0], **given[1])
    value = raw if draws else to_plain(raw, tables=True)
    changed = not is_unchanged((args, kwargs), given)
    if holds_table(value):
        return Outcome(to_plain(value), changed, tables=value)
    return Outcome(value, changed)


def independent_copy(value: Any, detach: bool = True) -> Any:
    """A copy of arguments, as the sandbox would make. Without `detach`, spies go on recording."""
    if type(value) is np.ndarray:
        return value.copy()
    if isinstance(value, Remote):
        return cast("Spy", value).detached() if detach else value
    if isinstance(value, np.random.Generator):
        return copy.deepcopy(value)
    if type(value) in (list, tuple):
        return type(value)([independent_copy(item, detach) for item in value])
    if type(value) is dict:
        return {key: independent_copy(item, detach) for key, item in value.items()}
    return snapshot(value)


@cache
def _raised_type(error: str) -> type[AnswerRaised]:
    if error not in _CATCHABLE.split():
        return AnswerRaised
    return type(error, (AnswerRaised, getattr(builtins, error)), {"__str__": AnswerRaised.__str__})
