"""Make a named mistake of a student's wrong answer."""

import ast
import re
from pathlib import Path

from emkit.notebook import Outline, Unreadable, read_notebook, repair
from emkit.notebook.outline import STUDENT_ID

from ..base.errors import InputError
from ..base.files import write_atomically
from ..course import Course
from ..course.notebooks import from_master
from ..course.seen import NAME, SeenMistake
from ..engine.jobs import Job
from ..engine.pool import Pool
from ..engine.results import Result
from ..kinds.native.assignment import NativeAssignment
from ..records.marks import Records


def name_mistake(
    course: Course, assignment: str, exercise: str, student: str, hint: str, name: str = ""
) -> Path:
    """Write the mistake's file, and keep it only if this student then gets its hint."""
    variant = NativeAssignment(course, course.require(assignment))
    result = _unexplained(variant, exercise, student)
    if not hint.strip():
        raise InputError("--hint is empty. Say what the mistake is, in a sentence or two.")
    name = name or "_".join(re.findall(r"[a-z]+", hint.lower())[:5])[:60] or "seen"
    if not NAME.fullmatch(name):
        raise InputError(f"--name {name}: Use at most 60 letters, digits and `_`, a letter first.")
    folder = course.submitted(student, variant.name)
    code = _code_of(folder / result.provenance.file, variant.outline, exercise)
    seen = SeenMistake(exercise=exercise, name=name, hint=hint, answer=code)
    if (link := seen.hint_and_link[1]) and link not in from_master(course, variant.name).paragraphs:
        raise InputError(f'[see {link}]: No cell has idea="{link}" or that id. Correct the link.')
    path = seen.path(course, variant.name)
    if path.exists():
        raise InputError(
            f"{path}: This mistake exists. Edit its hint there, or give another --name."
        )
    write_atomically(path, seen.as_toml())
    try:
        _require_hint(NativeAssignment(course, variant.name), seen, student)
    except BaseException:
        path.unlink()
        raise
    return path


def _unexplained(variant: NativeAssignment, exercise: str, student: str) -> Result:
    if exercise not in variant.outline.exercises:
        known = ", ".join(variant.outline.exercises)
        raise InputError(f"{variant.name} has no exercise `{exercise}`. It has: {known}.")
    records = Records(variant)
    marks = records.marks([student] if student in records.hand_ins else [])
    result = next((mark.result for mark in marks), None)
    if result is None or exercise not in result.exercises:
        raise InputError(
            f"{student} has no mark for {variant.name}. Check the id, and run "
            f"`embank grade {variant.name}`."
        )
    each = result.exercises[exercise]
    if each.hints:
        raise InputError(f"{student}'s `{exercise}` already has the hint of `{each.mistake}`.")
    if each.status not in ("partial", "failed") or not each.checks:
        raise InputError(
            f"{student}'s `{exercise}` is no wrong answer that ran: its status is {each.status}. "
            "Take a student from the class report's unexplained answers."
        )
    return result


def _code_of(path: Path, outline: Outline, exercise: str) -> str:
    """The answer with the student's code that it needs, but no comment, docstring or id."""
    try:
        answer = repair(read_notebook(path), outline).answers[exercise]
    except Unreadable as unreadable:
        raise InputError(f"{path}: {unreadable}") from None
    own = (each.source for each in answer.statements if not each.given and not each.problem)
    tree = ast.parse("\n".join(own))
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith(f"{STUDENT_ID} =")]
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(tree)


def _require_hint(variant: NativeAssignment, seen: SeenMistake, student: str) -> None:
    job = Job(student, str(variant.course.submitted(student, variant.name)))
    with Pool(variant.course, 1) as pool:
        each = pool.submit(variant, job).result().exercises.get(seen.exercise)
    if each is None or seen.name not in each.hints:
        raise InputError(
            f"{student}'s `{seen.exercise}` does not behave the same way outside its notebook, so "
            "no mistake was made. Grade again, or take another student who gave this answer."
        )
