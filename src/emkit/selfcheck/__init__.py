"""The self-check: read the saved notebook as the grader will, and run its visible checks."""

import os
from pathlib import Path

from ..notebook import Unreadable
from .finding import find_outline, find_saved, read_saved
from .review import review

__all__ = ["check_saved_notebook"]


def check_saved_notebook(path: str | os.PathLike[str] | None = None) -> None:
    """Print the review of a notebook: by default, the one that this kernel belongs to."""
    if os.environ.get("NBGRADER_VALIDATING") or os.environ.get("NBGRADER_EXECUTION"):
        return  # nbgrader has just run every check itself
    try:
        saved = find_saved() if path is None else read_saved(Path(path))
        print(review(saved, find_outline(saved)))
    except Unreadable as error:
        print(f"✗ {error}")
