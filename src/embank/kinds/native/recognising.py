"""Give an unexplained answer the hint of an earlier student's answer that behaves as it does."""

import json
from contextlib import suppress
from functools import lru_cache

from emkit.notebook import Exercise, Submission, parse_notebook, repair
from emkit.notebook.outline import FUNCTION_KINDS

from ...course.seen import SeenMistake
from ...engine.results import ExerciseResult
from ...grader.answer_key import AnswerKey
from ...grader.answers import Call
from ...grader.assertions import Failure
from ...grader.typed import TypedAnswer
from .evidence import SAME, distance
from .marking import Marker
from .sandboxed import SandboxedAnswers
from .second_try import Try


def recognise_seen(tries: dict[str, Try]) -> None:
    for name, own in tries.items():
        if own.result.status not in ("partial", "failed") or own.result.hints:
            continue
        key = own.marker.key
        for seen in (each for each in key.seen.values() if each.exercise == name):
            if own.result.checks and _behaves_like(own, seen, key.outline.exercises[name]):
                hint, link = seen.hint_and_link
                own.result.mistake, own.result.message = seen.name, hint
                own.result.hints = {seen.name: hint}
                own.result.see = {seen.name: link} if link else {}
                break


def notebook_with(key: AnswerKey, seen: SeenMistake, typed_id: str = "") -> str:
    """The blank release and this answer, so that no reference shares its process."""
    notebook = json.loads(key.generated.release)
    filled = {seen.exercise: seen.answer, "student_id": f"student_id = {typed_id!r}"}
    for cell in notebook["cells"]:
        cell["source"] = filled.get(cell["id"], cell["source"])
    return json.dumps(notebook)


@lru_cache(maxsize=64)
def _submission(key: AnswerKey, seen: SeenMistake, typed_id: str) -> Submission:
    return repair(parse_notebook(notebook_with(key, seen, typed_id).encode()), key.outline)


def _behaves_like(own: Try, seen: SeenMistake, exercise: Exercise) -> bool:
    """The two meet the same tests with the same data, each in a process of its own."""
    marker, first = own.marker, own.marker.answers
    submission = _submission(marker.key, seen, str(marker.typed_id))
    answers = SandboxedAnswers(first.outline, submission, first.process, first.longest_text)
    other = Marker(marker.suite, answers, marker.typed_id, marker.seed, explains=False)
    first.restart()
    try:
        result = other.mark(exercise)
        if result.status not in ("partial", "failed") or not result.checks:
            return False
        if exercise.kind not in FUNCTION_KINDS:
            return _shares_wrong_parts(marker, other, exercise.id)
    finally:
        answers.restart()
    if exercise.kind == "plot":
        return result.checks == own.result.checks
    calls = marker.calls[exercise.id], other.calls[exercise.id]
    is_as_long = len(calls[0]) == len(calls[1])
    return _credits(result) == _credits(own.result) and is_as_long and all(map(_is_same, *calls))


def _credits(result: ExerciseResult) -> list[float]:
    return [check.credit for check in result.checks]


def _is_same(one: Call, other: Call) -> bool:
    """Many slips raise the same type of error, so its text must agree too."""
    is_same_error = one.outcome.error_text == other.outcome.error_text
    return is_same_error and distance(one.outcome, other.outcome) <= SAME


def _shares_wrong_parts(marker: Marker, other: Marker, exercise: str) -> bool:
    own, seen = (TypedAnswer(m.key, exercise, m.answers, m.typed_id) for m in (marker, other))
    wrong = {}
    for part, form in seen.forms.items():
        with suppress(Failure):  # a blank
            if not form.same(value := seen.read(part), seen.right(part)):
                wrong[part] = value
    with suppress(Failure):
        return bool(wrong) and all(own.form(p).same(own.read(p), v) for p, v in wrong.items())
    return False
