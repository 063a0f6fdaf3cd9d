"""Guess which of the large libraries some work will import, so that no other is loaded.

They take most of the start-up, and make each fork slower. A wrong guess costs only time: a
student's process that lacks one is started again with all of them.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ..sandbox.isolation import LARGE_LIBRARIES, SCIKIT_LEARN
from .jobs import Job

_SMALL = {"numpy", "matplotlib", "emkit", *sys.stdlib_module_names} - {"asyncio"}
_PARTS_OF_SCIPY = {
    f"scipy.{part}" for part in ("linalg", "ndimage", "optimize", "spatial", "special", "stats")
}
# On a notebook's JSON, where a line ends at a quote or a backslash. Parsing would take too long.
_IMPORT = re.compile(r"import +([\w., ]*)")
_FROM = re.compile(r"from +([\w.]+) +$")
_MOST_READ, _LARGEST_FILE = 500, 5_000_000  # Beyond these, loading all is quicker than reading.


def libraries_for(jobs: Sequence[Job]) -> list[str]:
    """Some parts of SciPy, or scikit-learn with its parts of SciPy, or all the large libraries."""
    if len(jobs) > _MOST_READ:
        return LARGE_LIBRARIES
    needed = set()
    for name in (name for job in jobs for text in _texts(job) for name in _imports(text)):
        package, *rest = name.split(".")
        if (part := ".".join([package, *rest[:1]])) in _PARTS_OF_SCIPY:
            needed.add(part)
        elif package in ("scipy", "sklearn"):
            needed.update(SCIKIT_LEARN)
        elif package not in _SMALL:
            return LARGE_LIBRARIES
    return sorted(needed)


def _texts(job: Job) -> Iterator[str]:
    if not job.path:
        yield job.text
        return
    place = Path(job.path)
    with suppress(OSError):  # The judge reports what cannot be read.
        for path in place.glob("*.ipynb") if place.is_dir() else [place]:
            if path.is_file() and not path.is_symlink():
                is_quick = path.stat().st_size <= _LARGEST_FILE
                yield path.read_text("latin-1") if is_quick else "import pandas"


def _imports(text: str) -> Iterator[str]:
    for found in _IMPORT.finditer(text):
        origin = _FROM.search(text, max(found.start() - 80, 0), found.start())
        for imported in found[1].split(","):
            name = imported.strip().partition(" ")[0]
            yield f"{origin[1]}.{name}" if origin else name
