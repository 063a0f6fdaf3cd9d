"""Commands for whoever writes a course: build and verify."""

from typing import Annotated

import typer

from ..course import Course
from .options import HERE, CourseOption

Assignments = Annotated[
    list[str] | None,
    typer.Argument(metavar="[ASSIGNMENT]...", help="Which assignments. All, if none is given."),
]


def build(
    assignments: Assignments = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and fail if a generated file is stale.")
    ] = False,
    discard_edits: Annotated[
        bool, typer.Option("--discard-edits", help="Overwrite edits to a generated notebook.")
    ] = False,
    course: CourseOption = HERE,
) -> None:
    """Generate the notebooks and solutions from the masters."""
    opened = Course.open(course)
    names = [opened.require(name) for name in assignments or opened.assignments()]
    from ..authoring.build import build_assignment, stale_files

    stale = False
    for name in names:
        if check:
            paths = stale_files(opened, name)
        else:
            paths = build_assignment(opened, name, discard_edits=discard_edits)
        listed = ", ".join(path.relative_to(opened.root).as_posix() for path in paths)
        if check and paths:
            stale = True
            print(f"{name}: stale: {listed}. Run `embank build {name}`.")
        else:
            print(f"{name}: {f'wrote {listed}' if paths else 'up to date'}")
    raise typer.Exit(int(stale))
