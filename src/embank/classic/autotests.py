"""Have nbgrader write out AUTOTEST lines. It runs the instructor's solutions, and nothing else."""

import logging
import shutil
import tempfile
from pathlib import Path

from ..course import Course
from ..errors import InputError
from .assignment import Problem
from .source import setting


def expand_autotests(course: Course, path: Path, problem: Problem) -> list[str]:
    marker = setting(course, "InstantiateTests.autotest_delimiter", "AUTOTEST")
    if not any(slot.kind == "code" and marker in slot.master for slot in problem.slots):
        return [slot.master for slot in problem.slots]
    from nbformat import from_dict
    from nbgrader.preprocessors import InstantiateTests

    cells = [
        {"cell_type": slot.kind, "source": slot.master, "metadata": {"nbgrader": slot.facts}}
        for slot in problem.slots
    ]
    notebook = from_dict({"cells": cells, "metadata": {"kernelspec": problem.kernel}})
    quiet = logging.Logger(__name__, logging.ERROR)
    step = InstantiateTests(config=course.nbgrader_config, log=quiet)
    own = path.parent / step.autotest_filename
    step.autotest_filename = str(own if own.exists() else course.root / step.autotest_filename)
    with tempfile.TemporaryDirectory(prefix="embank-") as folder:
        shutil.copytree(path.parent, folder, dirs_exist_ok=True)
        try:
            step.preprocess(notebook, {"metadata": {"path": folder}})
        except Exception as error:
            if step.kc:
                step.kc.shutdown()
            raise InputError(
                f"{path}: nbgrader cannot write out its {marker} lines ({type(error).__name__}: "
                f"{error}). Mend that, so that `nbgrader generate_assignment` works."
            ) from None
    return [cell.source for cell in notebook.cells]
