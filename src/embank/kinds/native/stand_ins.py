"""Charge a slip once: mark an answer again with the reference in place of a wrong earlier one.

The reference stays in the judge and is called back. Every earlier answer has its mark by then, so
nothing that the student's code learns from the calls can change it.
"""

import json
import re
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from emkit.notebook import Exercise
from emkit.notebook.guard import ban_on
from emkit.notebook.outline import FUNCTION_KINDS
from emkit.notebook.pieces import parse_cell
from emkit.plain import holds_table, to_plain

from ...grader.answer_key import AnswerKey
from ...grader.answers import Call, independent_copy
from ...sandbox.lending import borrow
from .evidence import value_distance
from .marking import Marker
from .sandboxed import SandboxedAnswers
from .second_try import Try
from .suite import cpu_limit

_SLIPS = ("partial", "failed", "timeout", "crashed")
_WORD = re.compile(r"[\w -]*")
_MOST_KEPT_CALLS = 200


class StandIn:
    """A reference function, as a student's code may call it."""

    def __init__(self, name: str, marker: Marker) -> None:
        self.name, self.marker = name, marker
        self.calls: list[tuple[list[Any], Any]] = []  # the first arguments and results

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        key, answers = self.marker.key, self.marker.answers
        args, kwargs = borrow((args, kwargs), answers.process.use_lent)
        # The judge can open files that the student cannot.
        if any(not _WORD.fullmatch(text) or text in key.hidden for text in _texts((args, kwargs))):
            raise ValueError(f"The right `{self.name}` takes no text that could name a file.")
        given = independent_copy([*args, *kwargs.values()])
        # The student chose the arguments, so they pay for the time.
        with cpu_limit(max(answers.budget.cpu_seconds - answers.budget.spent, 0.01)):
            value = key.names(self.marker.typed_id)[self.name](*args, **kwargs)
        value = to_plain(value, arrays=False, tables=True)
        if len(self.calls) < _MOST_KEPT_CALLS:
            self.calls.append((given, value))
        return value


def give_stand_ins(first: Marker, tries: dict[str, Try]) -> None:
    """Replaces each of `tries` that does at least as well with right helpers."""
    slips: list[str] = []
    for name, old in tries.items():
        exercise = old.marker.key.outline.exercises[name]
        if old.result.status not in _SLIPS:
            continue
        if helpers := [each for each in slips if _may_stand_in(tries[each], each, old, exercise)]:
            # As it stood after a run from the top, if that counted, and as its slice defines it.
            for answers in dict.fromkeys([old.marker.answers, first.answers]):
                if tries[name].has_lost:
                    tries[name] = (
                        _tried_with(helpers, tries[name], answers, exercise) or tries[name]
                    )
        if exercise.kind in ("function", "repair") and tries[name].has_lost:
            slips.append(name)


def _may_stand_in(helper: Try, name: str, caller: Try, exercise: Exercise) -> bool:
    key = caller.marker.key
    statements = caller.marker.answers.submission.answers[exercise.id].statements
    if not any(name in _reads(each.source) for each in statements if name in each.source):
        return False
    if exercise.kind not in FUNCTION_KINDS:
        # A number to work out by hand must not come from the reference for nothing.
        is_meant = name in _read_by_reference(key, exercise.id)
        return is_meant and helper.result.mistake != "constant_result"
    # Nor may it bring in a library that this exercise forbids.
    used = _words_used(key.names("")[name], set()) | {name}
    return not any(
        ban.rpartition(".")[2] in used or any(ban_on(word, [ban]) for word in used)
        for ban in exercise.forbid
    )


def _tried_with(
    helpers: list[str], old: Try, answers: SandboxedAnswers, exercise: Exercise
) -> Try | None:
    name = exercise.id
    marker = Marker(old.marker.suite, answers, old.marker.typed_id, old.marker.seed)
    stand_ins = [StandIn(each, marker) for each in helpers]
    if exercise.kind not in FUNCTION_KINDS:  # A value is shown, so no hidden input may reach it.
        answers.restart()
    values = dict(answers.values)
    answers.values.pop(name, None)
    answers.stand_ins[name] = {each.name: each for each in stand_ins}
    new = Try.of(marker, exercise)
    answers.restart()
    called = [each.name for each in stand_ins if each.calls]
    is_as_good = new.result.score is not None and new.result.score >= (old.result.score or 0)
    if called and is_as_good and not _only_passes_on(marker.calls.get(name, []), stand_ins):
        new.result.stood_in = called
        new.result.held = old.result.held if new.has_lost else None
        new.result.message = new.result.message or _remark(called)
        return new
    del answers.stand_ins[name]
    answers.values = values
    return None


def _remark(helpers: list[str]) -> str:
    names = " and ".join(f"`{name}`" for name in helpers)
    return f"It was marked with a right {names} in place of yours, so that slip costs you once."


def _only_passes_on(calls: list[Call], stand_ins: list[StandIn]) -> bool:
    """Whether the answer hands its arguments to a helper and returns the result: no work."""

    def is_passed_on(call: Call) -> bool:
        own = [*call.args, *call.kwargs.values()]
        return any(
            value_distance(to_plain(value), call.outcome.value) < 1e-12
            and all(callable(each) or _is_among(each, own) for each in given)
            for stand_in in stand_ins
            for given, value in stand_in.calls
        )

    return bool(calls) and all(map(is_passed_on, calls))


def _is_among(value: Any, others: list[Any]) -> bool:
    return any(value_distance(to_plain(value), to_plain(other)) == 0 for other in others)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, bytes):
        yield value.decode("latin-1")
    elif isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list | tuple | set):
        for item in value:
            yield from _texts(item)
    elif holds_table(value) or isinstance(value, np.ndarray) and value.dtype.kind == "U":
        yield from (each for each in np.ravel(value).tolist() if isinstance(each, str))


def _reads(source: str) -> set[str]:
    touched = (piece.names for piece in parse_cell(source).pieces)
    return {name for names in touched for name in names.now.reads | names.later.reads}


def _read_by_reference(key: AnswerKey, exercise: str) -> frozenset[str]:
    cells = json.loads(key.generated.source)["cells"]
    return frozenset(_reads("".join(next(c["source"] for c in cells if c["id"] == exercise))))


def _words_used(function: Any, seen: set[Any]) -> set[str]:
    """The names in a reference and its own helpers, and the modules that they come from."""
    module = getattr(function, "__module__", None) or getattr(function, "__name__", "")
    if not isinstance(function, FunctionType) or not module.startswith("solutions."):
        return {str(module)}
    seen.add(function)
    names = set(_names_in(function.__code__))
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    unseen = (each for each in used if not any(each is other for other in seen))
    return names.union(*(_words_used(each, seen) for each in unseen))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _names_in(each)
