"""Make a new course from the bundled bank."""

import shutil
from pathlib import Path

from .course import Course, bundled_course
from .errors import InputError
from .files import write_atomically
from .kit import supply_students

_FROM_BANK = ("source", "release", "solutions", "autograder", "exams", "nbgrader_config.py")
_NOT_COPIED = shutil.ignore_patterns("emkit", "__pycache__", ".*")
_TEMPLATES = Path(__file__).with_name("templates") / "course"
# Packaging leaves out names that start with a dot, so the templates spell it.
_DOT = "dot-"


def create_course(folder: Path) -> Course:
    """Nothing that is already in the folder is overwritten."""
    bank, course = bundled_course(), Course(folder.resolve())
    templates = {
        course.root / path.relative_to(_TEMPLATES).as_posix().replace(_DOT, "."): path
        for path in sorted(_TEMPLATES.rglob("*"))
        if path.is_file()
    }
    if folder.is_file():
        raise InputError(f"{folder}: This is a file. Name a new or empty folder.")
    for name in (*_FROM_BANK, "embank.toml", "submitted", "gradebook.db"):
        if (course.root / name).exists():
            raise InputError(f"{folder}: It already holds {name}. Name a new or empty folder.")
    course.root.mkdir(parents=True, exist_ok=True)
    for name in _FROM_BANK:
        if (bank.root / name).is_dir():
            shutil.copytree(bank.root / name, course.root / name, ignore=_NOT_COPIED)
        else:
            shutil.copyfile(bank.root / name, course.root / name)
    for target, template in templates.items():
        if not target.exists():
            write_atomically(target, template.read_bytes())
        elif target.name == ".gitignore":  # It must keep the secret out of the repository.
            write_atomically(target, target.read_bytes() + b"\n" + template.read_bytes())
    for assignment in course.assignments():
        supply_students(course, assignment)
    (course.root / "submitted").mkdir()
    course.stored_secret()
    return course
