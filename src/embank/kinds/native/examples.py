"""Find a small public input on which a wrong function and the reference differ.

What a process gives after it has seen a hidden input may hold that input, so it is never shown.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from emkit.compare import Mismatch, assert_close
from emkit.notebook import Outline
from emkit.notebook.outline import FUNCTION_KINDS

from ...base.files import digest
from ...grader.answers import Outcome, independent_copy
from ...grader.assertions import Failure
from ...sandbox.watchdog import Budget
from .call_text import shown, side_by_side
from .evidence import NEARLY_RIGHT, Evidence, replay, value_distance
from .marking import Marker
from .patterns import VAGUE
from .public_inputs import SECONDS, PublicInput, of_notebook, public_inputs
from .sandboxed import CannotBePassed
from .second_try import Try
from .suite import cpu_limit

_NOT_THE_ONLY = "Another result may be right too, if it does all that the task asks."


def add_examples(tries: dict[str, Try]) -> None:
    wrong = {
        name: each
        for name, each in tries.items()
        if each.result.kind in FUNCTION_KINDS and each.result.checks
        if each.result.status in ("failed", "partial")
        if each.result.kind != "plot" or not each.result.hints
    }
    for name, each in wrong.items():
        if not each.marker.answers.process.running:
            break
        _add(each, name, _foreseen)
        if not each.result.example:
            break  # A fresh process is needed after all, and serves the others too.
    wrong = {name: each for name, each in wrong.items() if not each.result.example}
    # They share one process, and any of them may have sent it hidden inputs.
    for each in wrong.values():
        each.marker.answers.restart()
    for name, each in wrong.items():
        _add(each, name, _observed)


def _add(own: Try, name: str, find: Callable[[Try, str], str]) -> None:
    answers, result = own.marker.answers, own.result
    answers.begin(own.marker.budget(name))
    answers.holds_hidden_data = lambda: False
    # Made-up inputs meet code that nobody has tried on them, and no mark may depend on that.
    with suppress(Exception):
        result.example = answers.shortened(find(own, name))
    result.behaviour = digest(result.example) if "\n  gave " in result.example else ""
    answers.finish()


def _foreseen(own: Try, name: str) -> str:
    """The diagnosed mistake's example, if the answer gives the same. It needs no fresh process."""
    marker, examples = own.marker, of_notebook(own.marker.key, name)
    suspect = marker.diagnosed.get(name)
    if not suspect or own.errors or not (_states_values(examples) and _is_quick(examples)):
        return ""
    for given, right in _cases(own, name):
        with cpu_limit(SECONDS):
            foreseen = suspect.predict(Evidence(given.call, right, in_failed_test=True))
        if foreseen.error:
            break
        if _differs(foreseen, right, given):
            seen = _invoke(marker, given)
            is_same = not seen.error and shown(seen.value) == shown(foreseen.value)
            return _as_text(marker, given, foreseen, right) if is_same else ""
    return ""


def _observed(own: Try, name: str) -> str:
    return own.marker.answers.public_failure(name, partial(_complaint, own, name))


def _complaint(own: Try, name: str) -> str:
    marker, result = own.marker, own.result
    visible = partial(marker.answers.visible_check, name, _given_for(name, marker.key.outline))
    if result.kind == "plot":
        return visible()
    small, examples = partial(_small_example, own, name), of_notebook(marker.key, name)
    first, second = (small, visible) if _states_values(examples) else (visible, small)
    if result.mistake in (None, *VAGUE):
        return first() or second()
    return first() if _is_quick(examples) and not (first is visible and result.stood_in) else ""


def _states_values(examples: list[PublicInput]) -> bool:
    """Where the notebook states a property in place of a value, its own words say more."""
    return all(each.is_unique for each in examples)


def _is_quick(examples: list[PublicInput]) -> bool:
    """Beside a hint, an example is not worth a long run."""
    return not examples or any(each.is_small for each in examples)


def _given_for(name: str, outline: Outline) -> list[str]:
    """The given cells that an exercise's visible check needs."""
    wanted = set(next(s.words for s in outline.slots if (s.role, s.name) == ("check", name)))
    needed = []
    for slot in reversed(outline.slots):
        if slot.role == "given" and slot.binds & wanted:
            wanted |= slot.words
            needed.append(slot.cell.source)
    return needed[::-1]


def _small_example(own: Try, name: str) -> str:
    """The first input on which the answer is wrong, with both results."""
    for given, right in _cases(own, name):
        try:
            seen = _invoke(own.marker, given)
        except CannotBePassed:
            continue
        except (Failure, Mismatch):
            break
        if _differs(seen, right, given):
            return _as_text(own.marker, given, seen, right)
    return ""


def _cases(own: Try, name: str) -> Iterator[tuple[PublicInput, Outcome]]:
    """Each input, and what the reference does with it."""
    marker = own.marker
    # A made-up input may keep a wrong loop going for ever.
    marker.answers.budget = Budget(SECONDS, marker.answers.budget.wall_seconds)
    tests = zip(marker.suite.tests[name], own.result.checks, strict=False)
    for given in public_inputs(marker.suite, name, [t for t, check in tests if check.credit < 1]):
        yield given, replay(marker.key.names(marker.typed_id)[name], given.call)


def _invoke(marker: Marker, given: PublicInput) -> Outcome:
    call = given.call
    return marker.answers.invoke(call.name, *independent_copy((call.args, call.kwargs)))


def _as_text(marker: Marker, given: PublicInput, own: Outcome, right: Outcome) -> str:
    text = side_by_side(marker.key.names(marker.typed_id)[given.call.name], given.call, own, right)
    return text if given.is_unique or own.error else f"{text}\n{_NOT_THE_ONLY}"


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
