"""Inputs that a student may be shown: the notebook's examples, and made-up ones.

None depends on the secret or the student.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, islice
from typing import Any

import numpy as np

from emkit.plain import Opaque, is_numeric

from ...grader.answer_key import AnswerKey
from ...grader.answers import Call, Outcome, TrustedAnswers
from ...grader.fixtures import Trial
from .call_text import MOST_ENTRIES
from .evidence import distance, replay, value_distance
from .lookalikes import NoLookalike, lookalike
from .suite import GraderOverran, HiddenTest, Suite, cpu_limit

_TURNS = 6
_MOST_MODELS = 6  # of one test's calls
_MOST_INPUTS = 60
SECONDS = 2


@dataclass(eq=False)
class PublicInput:
    key: AnswerKey
    call: Call
    is_unique: bool  # whether the notebook says that only one result is right
    is_made_up: bool = False

    @cached_property
    def is_small(self) -> bool:
        given = (*self.call.args, *self.call.kwargs.values())
        return not any(hasattr(e, "fit") or getattr(e, "size", 0) > MOST_ENTRIES for e in given)

    @cached_property
    def is_valid(self) -> bool:
        """A made-up input may be one for which the task states no result."""
        condition = self.key.catalogue.conditions.get(self.call.name)
        if condition and not self._run(lambda *a, **k: bool(condition(*a, **k))).value:
            return False
        right = self._run(self.key.names("")[self.call.name])
        return not right.error and _is_finite_data(right.value)

    @cached_property
    def leeway(self) -> float:
        """How far the instructor's other right answers lie from the reference."""
        if self.is_unique and not self.is_made_up:
            return 0  # The notebook states this result. Some of them take a second to import.
        right = self._run(self.key.names("")[self.call.name])
        others = map(self._run, _other_right_answers(self.key, self.call.name))
        # Some need the notebook's given code, which their file lacks.
        gaps = (distance(each, right) for each in others if each.error != "NameError")
        return max(gaps, default=0)

    def _run(self, function: Callable[..., Any]) -> Outcome:
        try:
            with cpu_limit(SECONDS), np.errstate(all="ignore"):
                return replay(function, self.call)
        except GraderOverran:
            return Outcome(error="GraderOverran")


def public_inputs(suite: Suite, name: str, failed: list[HiddenTest]) -> Iterator[PublicInput]:
    """The valid ones among the first few. Those that are like the `failed` tests' come early."""
    made_up = (
        _made_up(suite, name, test, turn) for turn in range(_TURNS) for test in [*failed, None]
    )
    inputs = chain(of_notebook(suite.key, name), chain.from_iterable(made_up))
    return (each for each in islice(inputs, _MOST_INPUTS) if each.is_valid)


@cache
def of_notebook(key: AnswerKey, name: str) -> list[PublicInput]:
    found = []
    for each in key.examples(name):
        kwargs = {word: _passable(value) for word, value in each.kwargs.items()}
        call = Call(name, tuple(map(_passable, each.args)), kwargs, Outcome())
        found.append(PublicInput(key, call, each.holds is None))
    return found


def _passable(value: Any) -> Any:
    if not hasattr(value, "fit"):
        return value
    from ...grader.spy import Spy  # which needs scikit-learn

    return Spy(value)


@cache
def _made_up(suite: Suite, name: str, test: HiddenTest | None, turn: int) -> list[PublicInput]:
    """Like the calls of a test, or else like the notebook's examples."""
    visible = of_notebook(suite.key, name)
    models = _calls_of(suite, name, test) if test else [each.call for each in visible]
    public = [*visible[0].call.args, *visible[0].call.kwargs.values()] if visible else []
    is_unique, made = any(each.is_unique for each in visible), []
    for model in models:
        with suppress(NoLookalike):
            values = lookalike([*model.args, *model.kwargs.values()], public, turn)
            args, named = values[: len(model.args)], values[len(model.args) :]
            call = Call(name, tuple(args), dict(zip(model.kwargs, named, strict=True)), Outcome())
            made.append(PublicInput(suite.key, call, is_unique, is_made_up=True))
    # A test may state an input outright, and chance must not repeat that one.
    hidden = [each.args for each in models if test]
    return [e for e in made if all(value_distance(e.call.args, args) > 0 for args in hidden)]


@cache
def _calls_of(suite: Suite, name: str, test: HiddenTest) -> list[Call]:
    """On the default data and a seed that is no student's."""
    answers = TrustedAnswers(suite.key.outline, suite.key.names(""))
    suite.run(test.item, Trial(suite.key, answers), 30 * SECONDS)
    calls = [call for call in answers.calls if call.name == name]
    return calls[:: max(1, len(calls) // _MOST_MODELS)]


@cache
def _other_right_answers(key: AnswerKey, name: str) -> list[Callable[..., Any]]:
    found = []
    for path in key.files.in_role("alternatives"):
        if key.files.exercises.get(path, name) == name:
            with suppress(Exception):  # A file of them need run only in the notebook.
                names = vars(key.files.load(path)).items()
                found += [each for its, each in names if its.partition("__")[0] == name]
    return list(filter(callable, found))


def _is_finite_data(value: Any) -> bool:
    if isinstance(value, tuple | list | set | dict):
        return all(map(_is_finite_data, value.values() if isinstance(value, dict) else value))
    if is_numeric(value):
        return bool((np.abs(value * 1.0) < 1e9).all())
    return not isinstance(value, Opaque)
