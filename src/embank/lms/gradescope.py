"""Build the autograder zip that Gradescope takes."""

import json
import sys
import tempfile
from importlib.metadata import version
from importlib.resources import files as package_files
from pathlib import Path

from ..course import SECRET_FILE, Course
from ..fingerprints import require_fresh_build
from ..packaging import build_wheel
from ..zips import files_under, write_zip

FORMAT = 1
# Hidden inputs and tolerances were proved with these versions.
_PINNED = ("numpy", "scipy", "scikit-learn", "matplotlib")


def build_autograder(
    course: Course, assignment: str, out: Path, *, show_marks: bool = False
) -> Path:
    """The zip holds the solutions and the secret. Marks stay hidden until published, by default."""
    require_fresh_build(course, assignment)
    templates = package_files("embank") / "templates" / "gradescope"
    visibility = "visible" if show_marks else "after_published"
    options = {"format": FORMAT, "assignment": assignment, "visibility": visibility}
    files: dict[str, str | bytes] = {
        name: (templates / name).read_bytes().replace(b"\r\n", b"\n")
        for name in ("setup.sh", "run_autograder")
    }
    files |= {
        "embank.json": json.dumps(options),
        "python-version": f"{sys.version_info.major}.{sys.version_info.minor}\n",
        "constraints.txt": "".join(f"{name}=={version(name)}\n" for name in _PINNED),
        f"course/{SECRET_FILE}": course.secret(),
    }
    for path, place in (
        (course.master(assignment), f"source/{assignment}.py"),
        (course.source_notebook(assignment).parent, f"source/{assignment}"),
        (course.release_notebook(assignment).parent, f"release/{assignment}"),
        (course.solutions(assignment).parent, "solutions"),
        (course.grader(assignment).parent, "autograder"),
        (course.root / "embank.toml", "embank.toml"),
    ):
        files |= files_under(path, f"course/{place}")
    with tempfile.TemporaryDirectory() as scratch:
        wheel = build_wheel(Path(scratch))
        files[wheel.name] = wheel.read_bytes()
    write_zip(out, files)
    return out
