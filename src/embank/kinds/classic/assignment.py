"""An assignment of plain nbgrader notebooks, with its tests in cells."""

import math
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from emkit.notebook import Notebook

from ...base.errors import InputError
from ...base.zips import files_under
from ...course import Course
from ...engine.assignment import HandIn, Json, Judging, Question, Review, Variant
from ...engine.results import Result
from ...engine.showing import Answer, Guide
from ...sandbox.isolation import Allowance
from .autotests import expand_autotests
from .choosing import recognise
from .content import SHARED_PROCESS, Content, Problem, SourceCell
from .matching import resemblance
from .source import content_version, read_content
from .syntax import imported
from .transcript import Shown, Transcript

# Slow to import, and safe to import before a fork.
_WARMED = """
    numpy scipy pandas matplotlib sklearn sympy seaborn statsmodels skimage networkx PIL emkit
    pytest unittest
"""


class ClassicAssignment(Variant):
    remark = SHARED_PROCESS
    has_transcript = True

    @classmethod
    def names(cls, course: Course) -> list[str]:
        folders = {path.parent.name for path in course.folder("source").glob("*/*.ipynb")}
        return sorted(name for name in folders - course.left_out() if not name.startswith("."))

    @cached_property
    def content(self) -> Content:
        return read_content(self.course, self.name)

    @cached_property
    def _expanded(self) -> Content:
        """With its AUTOTEST lines written out, which is slow."""
        return read_content(self.course, self.name, expand_autotests)

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {
            cell.exercise: Question(cell.points, place, place)
            for problem in self.content.problems
            for cell in problem.graded
            for place in [(problem.name, cell.name)]
        }

    @cached_property
    def version(self) -> str:
        return content_version(self.course, self.content)

    @property
    def secret(self) -> str:
        return "none"  # A classic test has no hidden inputs to seed.

    @property
    def notebook_names(self) -> list[str]:
        return [problem.name for problem in self.content.problems]

    def gradebook_notebooks(self) -> dict[str, Json]:
        from .autograded import registered_notebook

        return {problem.name: registered_notebook(problem) for problem in self._expanded.problems}

    @property
    def is_for_nbgrader(self) -> bool:
        return bool(self.content.refusal)

    def for_student(self, student: str) -> HandIn:
        return replace(super().for_student(student), refusal=self.content.refusal)

    @cached_property
    def judging(self) -> Judging:
        content, limits = self._expanded, self.course.settings.limits
        code = (s.master for p in content.problems for s in p.slots if s.kind == "code")
        own = {Path(place).parts[0].removesuffix(".py") for place in content.files}
        warmed = set(_WARMED.split()) - own
        modules = {name for text in code for name in imported(text)}
        modules |= {"pandas", "sklearn"}  # which every classic judge loads
        # Room for the instructor's files, the student's, and what the cells write.
        given_mb = math.ceil(sum(each.stat().st_size for each in content.files.values()) / 2**20)
        return Judging(
            f"{__package__}.judging",
            Allowance(limits.memory_mb, given_mb + 2 * limits.disk_mb, limits.message_mb),
            {"content": content.model_dump(), "limits": limits.model_dump()},
            libraries=sorted(name for name in modules if name.partition(".")[0] in warmed),
        )

    def resemblance(self, file_name: str, notebook: Notebook) -> float:
        problem = recognise(self.content.problems, file_name, notebook)
        if not problem:
            return 0
        # Weeks that were copied from each other differ in little but their files' names.
        return resemblance(problem, notebook) + (1e-6 if problem.file == file_name else 0)

    def pages(self, review: Review) -> dict[Path, str]:
        from .autograded import autograded_notebook
        from .feedback import feedback_page

        where, pages = (review.result.student, self.name), {}
        notebooks = self._read_transcript(review.result.student)
        for problem in self.content.problems:
            shown = notebooks.get(problem.name, [])
            others = [each.file for each in self.content.problems if each is not problem]
            page = self.course.feedback(*where).with_name(f"{problem.name}.html")
            pages[page] = feedback_page(problem, others, shown, review)
            notebook = self.course.autograded(*where) / problem.file
            pages[notebook] = autograded_notebook(problem, shown, review)
        return pages

    def guide(self, name: str, result: Result) -> Guide:
        from .showing import guide_to

        return guide_to(*self._cell_of(name))

    def answer_to_show(self, name: str, result: Result) -> Answer:
        from .showing import answer_in

        problem, slot = self._cell_of(name)
        return answer_in(problem, slot, self._read_transcript(result.student).get(problem.name, []))

    def _cell_of(self, name: str) -> tuple[Problem, SourceCell]:
        problems = self.content.problems
        return next((p, slot) for p in problems for slot in p.graded if slot.exercise == name)

    def handout(self, archive: str) -> dict[str, bytes]:
        from .release import require_clean_release

        folder = self.course.folder("release") / self.name
        if not (files := files_under(folder, "")):
            raise InputError(
                f"{folder}: Nothing is released. Run `nbgrader generate_assignment {self.name}`."
            )
        require_clean_release(self.course, self.name)
        return files

    def _read_transcript(self, student: str) -> dict[str, list[Shown]]:
        path = self.course.transcript(student, self.name)
        try:
            return Transcript.model_validate_json(path.read_bytes()).notebooks
        except (FileNotFoundError, ValidationError):
            raise InputError(
                f"{path}: It is missing, damaged or from a later embank. "
                f"Run `embank grade {self.name} --force --student {student}`."
            ) from None
