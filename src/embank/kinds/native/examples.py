"""Find a small public input on which a wrong function and the reference differ.

The inputs are the notebook's examples, and made-up ones. None depends on the secret or the
student, and the answer meets them in a process that has seen no hidden input.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from emkit.compare import Mismatch, assert_close
from emkit.notebook import Outline
from emkit.notebook.outline import FUNCTION_KINDS
from emkit.plain import Opaque, is_numeric

from ...base.files import digest
from ...grader.answer_key import AnswerKey
from ...grader.answers import Call, Outcome, TrustedAnswers, independent_copy
from ...grader.assertions import Failure
from ...grader.fixtures import Trial
from ...sandbox.watchdog import Budget
from .call_text import MOST_ENTRIES, shown, side_by_side
from .evidence import NEARLY_RIGHT, distance, replay, value_distance
from .lookalikes import NoLookalike, lookalike
from .marking import Marker
from .patterns import VAGUE
from .sandboxed import CannotBePassed
from .second_try import Try
from .suite import GraderOverran, HiddenTest, Suite, cpu_limit

_TURNS = 6
_MOST_MODELS = 6  # of one test's calls
_MOST_INPUTS = 60
_SECONDS = 2
_NOT_THE_ONLY = "Another result may be right too, if it does all that the task asks."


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
            with cpu_limit(_SECONDS), np.errstate(all="ignore"):
                return replay(function, self.call)
        except GraderOverran:
            return Outcome(error="GraderOverran")


def add_examples(tries: dict[str, Try]) -> None:
    wrong = {
        name: each
        for name, each in tries.items()
        if each.result.kind in FUNCTION_KINDS and each.result.checks
        if each.result.status in ("failed", "partial")
        if each.result.kind != "plot" or not each.result.hints
    }
    # They share one process, and any of them may have sent it hidden inputs.
    for each in wrong.values():
        each.marker.answers.restart()
    for name, each in wrong.items():
        answers, result = each.marker.answers, each.result
        answers.begin(each.marker.budget(name))
        answers.holds_hidden_data = lambda: False
        # Made-up inputs meet code that nobody has tried on them, and no mark may depend on that.
        with suppress(Exception):
            result.example = answers.public_failure(name, partial(_complaint, each, name))
        result.behaviour = digest(result.example) if "\n  gave " in result.example else ""
        answers.finish()


def _complaint(own: Try, name: str) -> str:
    marker, result = own.marker, own.result
    visible = partial(marker.answers.visible_check, name, _given_for(name, marker.key.outline))
    if result.kind == "plot":
        return visible()
    tests = zip(marker.suite.tests[name], result.checks, strict=False)
    small = partial(_small_example, marker, name, [t for t, check in tests if check.credit < 1])
    examples = _of_notebook(marker.key, name)
    # Where the notebook states a property in place of a value, its own words say more.
    first, second = (small, visible) if all(e.is_unique for e in examples) else (visible, small)
    if result.mistake in (None, *VAGUE):
        return first() or second()
    # Beside a hint, an example is not worth a long run.
    is_quick = not examples or any(each.is_small for each in examples)
    return first() if is_quick and not (first is visible and result.stood_in) else ""


def _given_for(name: str, outline: Outline) -> list[str]:
    """The given cells that an exercise's visible check needs."""
    wanted = set(next(s.words for s in outline.slots if (s.role, s.name) == ("check", name)))
    needed = []
    for slot in reversed(outline.slots):
        if slot.role == "given" and slot.binds & wanted:
            wanted |= slot.words
            needed.append(slot.cell.source)
    return needed[::-1]


def _small_example(marker: Marker, name: str, failed: list[HiddenTest]) -> str:
    """The first input on which the answer is wrong, with both results."""
    # A made-up input may keep a wrong loop going for ever.
    marker.answers.budget = Budget(_SECONDS, marker.answers.budget.wall_seconds)
    answers, reference = marker.answers, marker.key.names(marker.typed_id)[name]
    for _, each in zip(range(_MOST_INPUTS), _inputs(marker.suite, name, failed), strict=False):
        if not each.is_valid:
            continue
        try:
            own = answers.invoke(name, *independent_copy((each.call.args, each.call.kwargs)))
        except CannotBePassed:
            continue
        except (Failure, Mismatch):
            break
        if _differs(own, right := replay(reference, each.call), each):
            text = side_by_side(reference, each.call, own, right)
            return text if each.is_unique or own.error else f"{text}\n{_NOT_THE_ONLY}"
    return ""


def _differs(own: Outcome, right: Outcome, given: PublicInput) -> bool:
    if right.error:
        return False
    if own.error:
        return given.leeway < np.inf
    with suppress(Mismatch):
        assert_close(own.value, right.value, rtol=NEARLY_RIGHT)
        return False
    is_clear = value_distance(own.value, right.value) > 10 * given.leeway
    return is_clear and shown(own.value) != shown(right.value)


def _inputs(suite: Suite, name: str, failed: list[HiddenTest]) -> Iterator[PublicInput]:
    yield from _of_notebook(suite.key, name)
    models = [*failed, None]
    for turn in range(_TURNS):
        for test in models:
            yield from _made_up(suite, name, test, turn)


@cache
def _of_notebook(key: AnswerKey, name: str) -> list[PublicInput]:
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
    visible = _of_notebook(suite.key, name)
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
    suite.run(test.item, Trial(suite.key, answers), 30 * _SECONDS)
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
