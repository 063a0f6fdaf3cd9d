"""Named mistakes that are a student's own answer. Its code runs only in the sandbox."""

import re
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..base.errors import InputError
from ..base.files import read_toml
from . import Course
from .markers import without_link

NAME = re.compile(r"[A-Za-z]\w{0,59}", re.ASCII)


class SeenMistake(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    format: Literal[1] = 1
    exercise: str
    name: str
    hint: str = Field(min_length=1)
    answer: str

    @property
    def hint_and_link(self) -> tuple[str, str]:
        return without_link(self.hint)

    def path(self, course: Course, assignment: str) -> Path:
        return _folder(course, assignment) / f"{self.exercise}.{self.name}.toml"

    def as_toml(self) -> str:
        import tomlkit  # slow, and grading only reads

        is_plain = "'''" not in self.answer and self.answer.replace("\n", "").isprintable()
        answer = tomlkit.string(f"{self.answer}\n", literal=is_plain, multiline=is_plain)
        return tomlkit.dumps(self.model_dump() | {"answer": answer})


def _folder(course: Course, assignment: str) -> Path:
    return course.grader_folder(assignment) / "seen"


def read_seen(course: Course, assignment: str) -> dict[Path, SeenMistake]:
    found = {}
    for path in sorted(_folder(course, assignment).glob("[!.]*.toml")):
        try:
            found[path] = SeenMistake.model_validate(read_toml(path))
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(
                f"{path}: {first['loc'][0]}: {first['msg']}. Correct it, or delete the file."
            ) from error
    return found
