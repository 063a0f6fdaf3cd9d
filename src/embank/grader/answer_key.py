"""All that marks one assignment: its outline, reference, forms and named mistakes."""

import ast
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from emkit import check
from emkit.drawing import capture
from emkit.forms import Form
from emkit.notebook.outline import STUDENT_ID
from emkit.plain import snapshot

from ..course import Course
from ..course.data import given_files, hidden_files, working_among
from ..course.notebooks import Generated, from_master
from ..course.seen import SeenMistake, read_seen
from .figures import Drawing
from .files import GraderFiles
from .mistakes import Catalogue
from .solution import Solution

Forms = dict[str | None, Form]


class Reference:
    """The master's given names and answers, for one typed id."""

    def __init__(self, names: dict[str, Any], plots: set[str]) -> None:
        self._names = names
        self._plots = plots

    def __getattr__(self, name: str) -> Any:
        if name not in self._names:
            raise AttributeError(f"No given cell or answer of the master defines {name!r}")
        if name in self._plots:
            draw = self._names[name]
            return lambda *args, **kwargs: Drawing.from_data(capture(draw, args, kwargs))
        # A copy, so that one test cannot change the data of the next.
        return snapshot(self._names[name])


class _CheckRecorder:
    """Stands in for `emkit.check` in a check cell, to learn its forms and examples."""

    def __init__(self) -> None:
        self.forms: Forms = {}
        self.examples: list[check.Example] = []

    def function(self, name: str, /, *examples: check.Example) -> None:
        self.examples += examples

    def answer(self, name: str, form: Form | None = None, /, **parts: Form) -> None:
        self.forms.update([(None, form)] if form else [*parts.items()])

    def __getattr__(self, name: str) -> Any:
        return getattr(check, name)


class AnswerKey:
    def __init__(self, course: Course, assignment: str, generated: Generated | None = None) -> None:
        self.course = course
        self.assignment = assignment
        self.generated = generated or from_master(course, assignment)
        self.outline = self.generated.outline
        self.hidden = hidden_files(course, assignment)
        self._data = given_files(course, assignment) | self.hidden
        self.names: Callable[[Any], dict[str, Any]] = lru_cache(8, typed=True)(self._run_solutions)
        self.forms: Callable[[str], Forms] = lru_cache(None)(self._read_forms)

    def among_data(self) -> AbstractContextManager[None]:
        """In this block, a relative path leads to the assignment's files, hidden ones included."""
        return working_among(self._data)

    @cached_property
    def solution(self) -> Callable[[str], Solution]:
        return cache(partial(Solution, self.generated.solutions))

    def examples(self, exercise: str) -> list[check.Example]:
        """The calls of a function's visible check."""
        return self._run_check(exercise).examples

    @cached_property
    def files(self) -> GraderFiles:
        return GraderFiles(self.course, self.assignment, self.outline.exercises)

    @cached_property
    def catalogue(self) -> Catalogue:
        with self.among_data():
            return Catalogue(self.files)

    @cached_property
    def seen(self) -> dict[Path, SeenMistake]:
        return read_seen(self.course, self.assignment)

    def reference(self, typed_id: Any = "") -> Reference:
        plots = {name for name, each in self.outline.exercises.items() if each.kind == "plot"}
        return Reference(self.names(typed_id), plots)

    def is_dropped(self, exercise: str) -> bool:
        """By a setting, or by deleting its cells and leaving its grader."""
        has_grader = self.files.path_for(exercise).exists()
        is_known = exercise in self.generated.dropped or has_grader
        return is_known and exercise not in self.outline.exercises

    def exercise_of(self, test_name: str) -> str | None:
        """The longest id that starts a test's name."""
        rest = test_name.removeprefix("test_") + "_"
        names = (*self.outline.exercises, *self.generated.dropped)
        fitting = (name for name in names if rest.startswith(f"{name}_"))
        return max(fitting, key=len, default=None)

    @cached_property
    def _solutions(self) -> Any:
        path = self.course.solutions(self.assignment)
        module = ast.parse(self.generated.solutions, path)
        module.body = [node for node in module.body if not _assigns_student_id(node)]
        return compile(module, path, "exec")

    def _run_solutions(self, typed_id: Any) -> dict[str, Any]:
        names = {"__name__": f"solutions.{self.assignment}", STUDENT_ID: typed_id}
        with self.among_data():
            exec(self._solutions, names)
        return names

    def _read_forms(self, exercise: str) -> Forms:
        return self._run_check(exercise).forms

    def _run_check(self, exercise: str) -> _CheckRecorder:
        recorder = _CheckRecorder()
        with self.among_data():
            exec(self.outline.exercises[exercise].check, self.names("") | {"check": recorder})
        return recorder


def _assigns_student_id(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == STUDENT_ID


@cache
def key_of(root: Path, assignment: str) -> AnswerKey:
    return AnswerKey(Course(root), assignment)
