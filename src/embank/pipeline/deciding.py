"""A person's decisions: a manual mark, or the settling of what is held."""

import math
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

import psutil

from ..base.errors import InputError
from ..course import Course
from ..engine.assignment import HandIn, Question
from ..kinds import open_assignment
from ..records.gradebook.syncing import change_each, sync
from ..records.lateness import UNDATED
from ..records.manual import Decisions, ManualMark, Work, key_of
from ..records.marks import Records
from ..records.writer import Busy
from .grading import choose_hand_ins, refresh


def mark_by_hand(
    course: Course,
    name: str,
    student: str,
    exercise: str,
    points: float,
    comment: str | None,
    by: str = "",
) -> None:
    """Without `by`, it is recorded under the login that runs the command."""
    records = Records(open_assignment(course, name))
    student = records.work_of(student)
    if student not in records.hand_ins:
        raise InputError(
            f"{course.submitted(student, name)}: There is no such folder. Check the id."
        )
    hand_in = records.hand_ins[student]
    _graded_work(records, hand_in)
    questions = hand_in.variant.questions
    if exercise not in questions:
        raise InputError(
            f"--exercise: {name} has no exercise '{exercise}'. It has: {', '.join(questions)}."
        )
    question = questions[exercise]
    if not (math.isfinite(points) and 0 <= points <= question.points):
        raise InputError(f"--points: Give from 0 to {question.points:g} for {exercise}.")

    given, by = ManualMark(points=points), by or f"{psutil.Process().username()} (embank mark)"

    def change(decisions: Decisions, work: Work) -> None:
        key = key_of(question.grade_cell)
        # A comment on an earlier answer was hidden, and must not come back with the new mark.
        is_stale = key in decisions.marks and work.has_changed_since(key, decisions.marks[key])
        give(decisions, question, given, (comment or "") if is_stale else comment, by)

    change_each(hand_in.variant, {student: change})
    _show(course, name, [student])


def give(
    decisions: Decisions, question: Question, mark: ManualMark | None, comment: str | None, by: str
) -> None:
    """What is None stays as it is, and so does extra credit."""
    grade, remark = key_of(question.grade_cell), key_of(question.comment_cell)
    with decisions.changed_by(by):
        if mark:
            mark.extra = decisions.marks.get(grade, ManualMark()).extra
            decisions.marks[grade] = mark
        if comment or (comment is not None and remark in decisions.comments):
            decisions.comments[remark] = comment


def settle(
    course: Course,
    name: str,
    patterns: list[str],
    time: datetime | None,
    own_id: str | None,
    on_time: bool = False,
) -> list[str]:
    """Give the time or the id; with neither, accept the marks as they stand.

    `on_time` accepts only that work without a time, which no LMS calls late, was on time.

    Returns the students concerned. After an id is given, their work must be graded again.
    """
    records = Records(open_assignment(course, name))
    hand_ins = choose_hand_ins(records, patterns)
    if own_id is not None and len(hand_ins) > 1:
        raise InputError("--id: An id belongs to one student. Name one with --student.")
    changes = {}
    for mark in records.marks(each.student for each in hand_ins):
        causes = [hold.cause for hold in mark.holds if not on_time or hold.cause == UNDATED]
        if causes or time or own_id is not None:
            work = _graded_work(records, mark.hand_in)
            changes[mark.student] = _settling(work, causes, time, own_id)
    for student, change in changes.items():
        sync(records.hand_ins[student].variant, student, change)
    if changes:
        _show(course, name, list(changes))
    return list(changes)


def _settling(
    work: Work, causes: list[str], time: datetime | None, own_id: str | None
) -> Callable[[Decisions], None]:
    def change(decisions: Decisions) -> None:
        decisions.settled = settled = decisions.settlement_for(work)
        if time:
            settled.time = time
        if own_id is not None and work.result:
            typed = work.result.typed_id
            # An earlier ruling has replaced what the notebook says.
            typed = next((t for t, own in decisions.ids_instead.items() if own == typed), typed)
            decisions.ids_instead[typed] = own_id.strip()
            if typed == own_id.strip():
                del decisions.ids_instead[typed]
            settled.accepted = sorted({*settled.accepted, "typed id"})
        if not time and own_id is None:
            settled.accepted = sorted({*settled.accepted, *causes})

    return change


def _graded_work(records: Records, hand_in: HandIn) -> Work:
    """A decision is recorded with the work that it is about."""
    stored = records.stored(hand_in)
    if outdated := hand_in.refusal or records.why_outdated(hand_in, stored):
        raise InputError(f"{hand_in.folder}: {outdated} Then run this again.")
    return Work(hand_in.variant, stored)


def _show(course: Course, name: str, students: list[str]) -> None:
    """The decision is stored. If a run is grading, the next one puts it on the pages."""
    with suppress(Busy):
        refresh(course, name, students, briefly=True)
