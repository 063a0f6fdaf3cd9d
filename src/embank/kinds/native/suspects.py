"""The mistakes that an answer may have made, each as a prediction of what it returns."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from types import CodeType
from typing import Any

import numpy as np

from emkit.plain import to_plain

from ...grader.answer_key import AnswerKey
from ...grader.answers import Outcome
from ...grader.generic import Generic, changed, generic_mistakes
from ...grader.neighbours import neighbours
from ...grader.solution import EditError, Solution
from .evidence import Evidence, replay

DOES_NOT_APPLY = Outcome(error="does not apply")
Predict = Callable[[Evidence], Outcome]


@dataclass(frozen=True, eq=False)
class Suspect:
    """A mistake, and what it would have done with a call."""

    name: str
    hint: str
    predict: Predict
    source: Callable[[], str] | None = None  # of its `def`, if that is the reference's, changed
    edit: str = ""
    generic: Generic | None = None

    @property
    def changes_result(self) -> bool:
        """Whether it only does something to the right result."""
        return bool(self.generic and self.generic.result)


class _Remembered:
    """A prediction that is made once for each call. `functools.cache` is too slow to set up."""

    def __init__(self, predict: Callable[[Any, Evidence], Outcome], mistake: object) -> None:
        self.predict, self.mistake = predict, mistake
        self.outcomes: dict[Evidence, Outcome] = {}

    def __call__(self, evidence: Evidence) -> Outcome:
        if evidence not in self.outcomes:
            self.outcomes[evidence] = self.predict(self.mistake, evidence)
        return self.outcomes[evidence]


class Suspects:
    """Those of one exercise, on one student's data."""

    def __init__(self, key: AnswerKey, exercise: str, typed_id: Any) -> None:
        self.key = key
        self.exercise = exercise
        self.names = key.names(typed_id)
        self.reference = self.names[exercise]
        self._signature = cache(partial(inspect.signature, self.reference))
        self._arguments = cache(self._bind)

    def written(self) -> Iterator[Suspect]:
        reference = self.key.solution(self.exercise).text
        for each in self.key.catalogue.of(self.exercise):
            if each.function and not each.by_symptom:
                yield Suspect(each.name, each.hint, _Remembered(_replayed, each.function))
            # `verify` reports an edit that does not apply, and no mark depends on it.
            elif each.edit and (text := _edited(reference, self.exercise, each.edit)):
                source = partial(str, text)
                predict = _Remembered(self._run, source)
                yield Suspect(each.name, each.hint, predict, source, each.edit)

    def generic(self, evidence: Evidence) -> Iterator[Suspect]:
        """Those that suit this call."""
        solution = self.key.solution(self.exercise)
        for each in generic_mistakes(solution, self._arguments(evidence), evidence.right.value):
            predict = _Remembered(self._predicted, each)
            source = None if each.result else each.source
            yield Suspect(each.name, each.hint, predict, source, generic=each)

    def together(self, first: Suspect, second: Suspect) -> Predict | None:
        """What comes of making the second mistake on top of the first, if that can be done."""
        generic = second.generic
        if generic and generic.result:
            return lambda each: self._changed(generic.result, each, first.predict(each))
        if generic and generic.statement and not first.changes_result:
            return lambda each: first.predict(self._with_statement(generic.statement, each))
        own = first.generic and first.generic.changes
        if own and generic and generic.changes and own.keys().isdisjoint(generic.changes):
            text = changed(self.key.solution(self.exercise), own | generic.changes)
            return partial(self._run, partial(str, text))
        if second.edit and first.source:
            text = _edited(first.source(), self.exercise, second.edit)
            return partial(self._run, partial(str, text)) if text else None
        return None

    def neighbours(self) -> Iterator[Predict]:
        for text in neighbours(self.key.solution(self.exercise)):
            with suppress(SyntaxError):
                function = self.key.solution(self.exercise).function(text, self.names)
                yield partial(_replayed, function)

    def _run(self, source: Callable[[], str], evidence: Evidence) -> Outcome:
        function = self.key.solution(self.exercise).function(source(), self.names)
        return replay(function, evidence.call)

    def _bind(self, evidence: Evidence) -> dict[str, Any]:
        try:
            return self._signature().bind(*evidence.call.args, **evidence.call.kwargs).arguments
        except (TypeError, ValueError):
            return {}

    def _with_statement(self, statement: str, evidence: Evidence) -> Evidence:
        call = evidence.call
        with suppress(TypeError, ValueError, ArithmeticError, NameError):
            bound = self._signature().bind(*call.args, **call.kwargs)
            exec(_compiled(statement, "exec"), {}, bound.arguments)
            call = replace(call, args=bound.args, kwargs=bound.kwargs)
        return replace(evidence, call=call)

    def _changed(self, result: str, evidence: Evidence, before: Outcome) -> Outcome:
        if before.error:
            return before
        scope = self._arguments(evidence) | {"np": np, "value": before.value}
        try:
            return Outcome(to_plain(eval(_compiled(result, "eval"), scope)))
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError, NameError):
            return DOES_NOT_APPLY

    def _predicted(self, generic: Generic, evidence: Evidence) -> Outcome:
        if evidence.right.error or generic.result:
            return self._changed(generic.result, evidence, evidence.right)
        outcome = self._run(generic.source, evidence)
        # A crash says nothing of the values, which are all that a generic hint speaks of.
        return DOES_NOT_APPLY if outcome.error else Outcome(outcome.value)


@cache
def _compiled(text: str, mode: str) -> CodeType:
    return compile(text, "<generic mistake>", mode)


@lru_cache(maxsize=8192)
def _edited(source: str, name: str, edit: str) -> str:
    try:
        return Solution(source, name).edited(edit)
    except EditError:
        return ""


def _replayed(function: Callable[..., Any], evidence: Evidence) -> Outcome:
    return replay(function, evidence.call)
