"""Find the mistake that behaves as a student's function did, whatever its coding style."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np

from emkit.plain import is_numeric

from ...grader.answer_key import AnswerKey
from ...grader.answers import Outcome
from . import patterns
from .evidence import NEARLY_RIGHT, SAME, Evidence, distance, value_distance
from .pairs import PairSearch
from .phrasing import limited, without_size
from .suite import GraderOverran, cpu_limit
from .suspects import Suspect, Suspects

# A mistake also accounts for a result that lies this much nearer to it than to the right one.
_MUCH_NEARER = 0.01
# Past this error a result is simply wrong, and a larger one must not widen that allowance.
_FAR_OFF = 0.3
# What the gaps of an exact fit may add up to, in single precision.
_ROUNDING_ERRORS = 1e-4
# Nobody has tried the generic mistakes on this reference, and one of them may never end.
_GENERIC_SECONDS = 3
_PAIR_SECONDS = 1
_ONE_OF_TWO = "Two things are wrong. This describes one of them, as if the rest were right:"
_IF_ALONE = "If this mistake were the only one, the following would hold"
_IN_PART = "This holds in some of the failed tests, but not in all"

Hints = dict[str, str]  # by the mistake's name


class Verdict(Enum):
    """What one call says about a suspect."""

    EXPLAINS = auto()  # both go wrong, in the same way
    AGREES = auto()  # both do the same, and it cost no marks or is right
    SILENT = auto()  # they differ too little to tell
    UNEXPLAINED = auto()  # the student goes wrong where the suspect does not
    CONTRADICTS = auto()  # the suspect goes wrong, and the student does something else


class Fit(NamedTuple):
    """Of two fits, the greater is the better."""

    share: float  # of the wrong calls, that the suspect explains
    closeness: float  # minus the sum of the gaps

    @property
    def is_exact(self) -> bool:
        return self.share == 1 and -self.closeness <= _ROUNDING_ERRORS


_PERFECT = Fit(share=1, closeness=-1e-12)  # No later suspect can do better, but for rounding.


class Diagnosis:
    def __init__(
        self, key: AnswerKey, exercise: str, typed_id: Any, evidence: list[Evidence]
    ) -> None:
        self.suspects = Suspects(key, exercise, typed_id)
        # Wrong calls first: most suspects are ruled out by one or two of them.
        self.evidence = sorted(evidence, key=lambda each: not each.is_wrong)
        self.likeliest: Suspect | None = None  # that `hints` found to fit best

    def hints(self, by_symptom: Hints) -> Hints:
        """The author's word comes first, unless others fit exactly where it fits roughly."""
        if not any(each.is_wrong for each in self.evidence):
            return by_symptom
        written = list(self.suspects.written())
        fit, best = max(self._fits(written), key=lambda pair: pair[0], default=(None, None))
        self.likeliest = best
        matched = {best.name: best.hint} if best else {}
        if best and fit and fit.share < 1:
            matched = {best.name: limited(best.hint, _IN_PART)}
        if by_symptom or (fit and fit.is_exact):
            return matched or by_symptom
        # A generic hint speaks of values. Changed arguments are reported by a check of their own.
        values = [_values_of(each) for each in self.evidence]
        first = next((each for each in values if each.is_wrong and not each.right.error), None)
        if first is None:  # The values are right, or the reference itself raises.
            return matched
        generic = list(self.suspects.generic(first))
        with np.errstate(all="ignore"):
            return (
                patterns.constant_result(values)
                or _in_time(_GENERIC_SECONDS, self._first_full_match, generic, values)
                or _in_time(_PAIR_SECONDS, self._two_at_once, [*written, *generic], values)
                or matched
                or patterns.named_pattern(values)
            )

    def _fits(self, suspects: list[Suspect]) -> Iterator[tuple[Fit, Suspect]]:
        for suspect in suspects:
            if fit := fit_of(suspect, self.evidence):
                yield fit, suspect
                if fit >= _PERFECT:
                    return

    def _first_full_match(self, suspects: list[Suspect], evidence: list[Evidence]) -> Hints:
        # Among so many suspects, one could lie near a small error by chance.
        allowed_gap = _MUCH_NEARER * max(each.error for each in evidence)
        if _is_one_round_number(evidence):
            return {}
        for suspect in suspects:
            fit = fit_of(suspect, evidence)
            if fit and fit.is_exact and -fit.closeness <= allowed_gap:
                self.likeliest = suspect
                return {suspect.name: suspect.hint}
        return {}

    def _two_at_once(self, suspects: list[Suspect], evidence: list[Evidence]) -> Hints:
        pair = PairSearch(self.suspects, suspects, evidence).find()
        if len(pair) == 1:
            return {pair[0].name: f"{_ONE_OF_TWO} {pair[0].hint}"}
        if len(pair) == 2 and pair[0].name == pair[1].name:  # as in two items of a tuple
            return {pair[0].name: f"{pair[0].hint} {pair[1].hint}"}
        return {each.name: _in_a_pair(each) for each in pair}


def _in_a_pair(suspect: Suspect) -> str:
    """Its own result is only a step on the way to the student's, so its size is not stated."""
    if suspect.changes_result and suspect.hint.startswith("Your result"):
        return without_size(suspect.hint)
    return limited(suspect.hint, _IF_ALONE)


def _in_time(seconds: float, search: Callable[..., Hints], *arguments: Any) -> Hints:
    with suppress(GraderOverran), cpu_limit(seconds):
        return search(*arguments)
    return {}


def _values_of(evidence: Evidence) -> Evidence:
    call = evidence.call
    if not call.outcome.changed_arguments:
        return evidence
    outcome = replace(call.outcome, changed_arguments=False)
    return replace(evidence, call=replace(call, outcome=outcome))


def _is_one_round_number(evidence: list[Evidence]) -> bool:
    """A test stops at its first failure, and many slips give a lone 0, 1 or 0.5."""
    value, *others = (each.call.outcome.value for each in evidence if each.is_wrong)
    is_lone = all(value_distance(value, other) == 0 for other in others)
    return is_lone and isinstance(value, int | float) and value == round(value, 1)


def fit_of(suspect: Suspect, evidence: list[Evidence]) -> Fit | None:
    """None unless the suspect explains most of the wrong calls, and no call contradicts it."""
    wrong = sum(each.is_wrong for each in evidence)
    explained = unexplained = 0
    is_telling, total_gap = False, 0.0
    for each in evidence:
        predicted = suspect.predict(each)
        gap = distance(each.call.outcome, predicted)
        verdict = _verdict(each, gap, effect=distance(predicted, each.right))
        if verdict is Verdict.EXPLAINS:
            explained += 1
        if verdict is Verdict.UNEXPLAINED:
            unexplained += 1
        if verdict is Verdict.CONTRADICTS or unexplained > wrong / 2:
            return None
        if verdict in (Verdict.EXPLAINS, Verdict.AGREES):
            is_telling = is_telling or _is_telling(each.call.outcome, predicted)
            total_gap += gap
    # Beside calls that stay unexplained, a single match may be chance.
    needed = 2 if unexplained else 1
    if explained < needed or not is_telling:
        return None
    return Fit(explained / (explained + unexplained), -total_gap)


def _verdict(evidence: Evidence, gap: float, effect: float) -> Verdict:
    """`gap` lies between the suspect and the student, `effect` between it and the reference."""
    if gap <= max(SAME, _MUCH_NEARER * min(evidence.error, _FAR_OFF)):
        return Verdict.EXPLAINS if evidence.in_failed_test and effect > SAME else Verdict.AGREES
    if not evidence.in_failed_test and max(evidence.error, effect) < NEARLY_RIGHT:
        return Verdict.SILENT
    if effect > SAME:
        return Verdict.CONTRADICTS
    return Verdict.UNEXPLAINED if evidence.error > NEARLY_RIGHT else Verdict.SILENT


def _is_telling(own: Outcome, other: Outcome) -> bool:
    """Many different slips give NaN, or raise a ValueError."""
    if own.error:
        return own.error == "ZeroDivisionError" or other.error_text in own.error_text
    return not (is_numeric(own.value) and np.size(own.value) and np.isnan(own.value).all())
