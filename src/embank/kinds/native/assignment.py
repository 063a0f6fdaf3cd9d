"""An assignment that is built from a master, with hidden tests in autograder/."""

import json
import re
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

from emkit.notebook import Notebook, Outline, Unreadable, belongs, resemblance

from ...base.errors import InputError
from ...base.files import digest
from ...course import Course
from ...course.data import given_files
from ...course.libraries import names_to_import, require_libraries, requirements
from ...course.master import read_master
from ...course.notebooks import Generated, from_master
from ...course.seen import read_seen
from ...course.versions import file_version, grader_version, require_fresh_build
from ...engine.assignment import Json, Judging, Question, Review, Variant
from ...engine.results import Result
from ...engine.showing import Guide
from ...sandbox.isolation import Allowance
from .choosing import choose_notebook

_IMPORT_OF_LARGE_LIBRARY = re.compile(r"^(?:from|import) (scipy|sklearn|pandas)\b", re.MULTILINE)


class NativeAssignment(Variant):
    @classmethod
    def names(cls, course: Course) -> list[str]:
        return course.assignments()

    @cached_property
    def generated(self) -> Generated:
        return from_master(self.course, self.name)

    @property
    def outline(self) -> Outline:  # type: ignore[override]
        return self.generated.outline

    @property
    def title(self) -> str:
        return self.outline.title

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {
            name: Question(
                each.points,
                grade_cell=(self.name, name if each.kind == "written" else f"test_{name}"),
                comment_cell=(self.name, name),
            )
            for name, each in self.outline.exercises.items()
        }

    @cached_property
    def version(self) -> str:
        built = self.generated.solutions, self.generated.release
        return grader_version(self.course, self.name, built)

    @cached_property
    def stamp(self) -> str:
        """The master stands for what is generated from it, as generating is slow."""
        master = digest(self.course.master(self.name).read_bytes())
        return grader_version(self.course, self.name, [master])

    @property
    def notebook_names(self) -> list[str]:
        return [self.name]

    def gradebook_notebooks(self) -> dict[str, Json]:
        return {self.name: self._notebooks[1]}

    def require_ready(self) -> None:
        require_fresh_build(self.course, self.name)
        require_libraries(self.course.master(self.name), self.outline.libraries)
        notebook = self.course.source_notebook(self.name)
        for place in json.loads(notebook.read_bytes())["metadata"]["embank"].get("data", []):
            if place not in self.outline.data:
                raise InputError(
                    f"{notebook.parent / place}: This data file is missing. Put it back, or run "
                    f"`embank build {self.name}` if the assignment no longer needs it."
                )

    @cached_property
    def engine(self) -> str:
        own = requirements(self.outline.libraries)
        return digest(super().engine, own) if own else super().engine

    @cached_property
    def judging(self) -> Judging:
        read_seen(self.course, self.name)  # A broken file is refused here, before any judge starts.
        limits = self.course.settings.limits
        material: Json = {"course": self.course.root, "assignment": self.name}
        # With the version in it, a warm judge loads the tests again when they have changed.
        material |= {"generated": asdict(self.generated), "version": self.version}
        allowance = Allowance(limits.memory_mb, limits.disk_mb, limits.message_mb)
        used = names_to_import(self.outline.libraries, self.generated.solutions)
        used += sorted(set(_IMPORT_OF_LARGE_LIBRARY.findall(self.generated.solutions)))
        data = given_files(self.course, self.name)
        return Judging(f"{__package__}.judging", allowance, material, used, data)

    def resemblance(self, file_name: str, notebook: Notebook) -> float:
        return resemblance(notebook, self.outline) if belongs(notebook, self.outline) else 0

    def notes_if_chosen(self, result: Result, folder: Path) -> list[str] | None:
        limits = self.course.settings.limits
        largest = int(limits.notebook_mb * 1e6)
        try:
            chosen = choose_notebook(
                folder, self.outline, max_bytes=largest, max_cells=limits.cells
            )
        except Unreadable:
            return [] if result.status == "not_graded" else None
        is_same = file_version(chosen.path, largest) == result.provenance.submission
        return chosen.notes if is_same or result.machine_fault else None

    def pages(self, review: Review) -> dict[Path, str]:
        from .autograded import autograded_notebook
        from .feedback import feedback_page

        where = review.result.student, self.name
        notebook = self.course.autograded(*where) / f"{self.name}.ipynb"
        return {
            notebook: autograded_notebook(*self._notebooks, review),
            self.course.feedback(*where): feedback_page(self.outline, review),
        }

    def guide(self, name: str, result: Result) -> Guide:
        from .showing import guide_to

        cell = next(each for each in self._notebooks[1]["cells"] if each["id"] == name)
        is_tailored = name in dict(self.course.tailoring(self.name).points)
        authors = self._points_in_master[name] if is_tailored else 0
        scale = self.questions[name].points / authors if authors else 1
        return guide_to(self.outline, name, "".join(cell["source"]), scale)

    @cached_property
    def _points_in_master(self) -> dict[str, float]:
        prompts = read_master(self.course.master(self.name)).by_role("exercise")
        return {name: cell.options["points"] for name, cell in prompts.items()}

    def handout(self, archive: str) -> dict[str, bytes]:
        from .handout import handout_files

        return handout_files(self.course, self.name, archive)

    @cached_property
    def _notebooks(self) -> tuple[Json, Json]:
        return json.loads(self.generated.release), json.loads(self.generated.source)
