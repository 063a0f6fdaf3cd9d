"""What the records need to know about an assignment, whichever way it was written."""

import json
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path

from emkit.notebook import Outline, read_notebook

from ..course import Course
from ..fingerprints import grader_version, require_fresh_build
from ..grading.results import Result
from .lateness import Lateness
from .ledger import CellName


class Paper(ABC):
    def __init__(self, course: Course, assignment: str) -> None:
        self.course = course
        self.assignment = assignment

    @property
    @abstractmethod
    def sources(self) -> list[Path]:
        """nbgrader's source notebooks."""

    @property
    @abstractmethod
    def version(self) -> str:
        """Changes whenever a mark could."""

    @abstractmethod
    def grade_cell(self, exercise: str) -> CellName: ...

    @abstractmethod
    def comment_cell(self, exercise: str) -> CellName: ...

    @abstractmethod
    def pages(self, result: Result, name: str, lateness: Lateness) -> dict[Path, str]:
        """The student's autograded notebooks and feedback pages."""

    def require_ready(self) -> None:  # noqa: B027
        """Refuse to grade an assignment whose files disagree."""

    @cached_property
    def points(self) -> dict[CellName, float]:
        return {
            (path.stem, facts["grade_id"]): float(facts["points"])
            for path in self.sources
            for cell in json.loads(path.read_bytes())["cells"]
            if (facts := cell["metadata"].get("nbgrader", {})).get("grade") or facts.get("task")
        }


class MasterPaper(Paper):
    """An assignment that is built from a master."""

    @cached_property
    def outline(self) -> Outline:
        return Outline.from_notebook(read_notebook(self.course.release_notebook(self.assignment)))

    @property
    def sources(self) -> list[Path]:
        return [self.course.source_notebook(self.assignment)]

    @cached_property
    def version(self) -> str:
        return grader_version(self.course, self.assignment)

    def require_ready(self) -> None:
        require_fresh_build(self.course, self.assignment)

    def grade_cell(self, exercise: str) -> CellName:
        written = (self.assignment, exercise)
        return written if written in self.points else (self.assignment, f"test_{exercise}")

    def comment_cell(self, exercise: str) -> CellName:
        return self.assignment, exercise

    def pages(self, result: Result, name: str, lateness: Lateness) -> dict[Path, str]:
        from ..reports.autograded import autograded_notebook
        from ..reports.feedback import feedback_page

        folder = self.course.autograded(result.student, self.assignment)
        feedback = feedback_page(self.outline, result, name, lateness.days)
        return {
            folder / f"{self.assignment}.ipynb": autograded_notebook(*self._notebooks, result),
            self.course.feedback(result.student, self.assignment): feedback,
        }

    @cached_property
    def _notebooks(self) -> tuple[dict, dict]:
        paths = self.course.release_notebook(self.assignment), self.sources[0]
        return json.loads(paths[0].read_bytes()), json.loads(paths[1].read_bytes())


def open_paper(course: Course, assignment: str) -> Paper:
    return MasterPaper(course, course.require(assignment))
